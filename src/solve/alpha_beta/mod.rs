//! Alpha-beta with a null window and a transposition table, on any number of threads.
//!
//! Start with `search`. Only this file, `game_stack` and `advice` are compiled for each game: the rest
//! sees a position as a slot in a `dyn Stack`.

mod abdada;
mod advice;
mod cache;
mod cache_entries;
mod control;
mod deferred;
mod evaluation;
mod game_stack;
mod lookups;
mod order;
mod path;
mod records;
mod repetition;
mod search;
mod sketch;
mod stack;
mod threads;
mod track;
mod worker;

use super::checkpoint::{Checkpoint, Reader, Writer};
use super::engine::{Answer, Asked, Engine, Searcher};
use super::table::{Shelves, Storage};
use crate::error::Result;
use crate::limits::{Budget, Meter, heap_bytes};
use crate::{Bounds, Game, Limits, Value};
use control::{Control, Root, SearchOn};
use game_stack::{GameStack, ThreadPositions};
use path::Stop;
use records::Mode;
use stack::Stack;

/// What the search keeps between tests.
pub(super) struct AlphaBeta<G: Game> {
    control: Control,
    copies: Copies<G>,
}

/// The copies of positions that the tables hold, in a game whose keys cannot stand for them.
struct Copies<G: Game> {
    table: Shelves<G::Position>,
    threads: Vec<ThreadPositions<G::Position>>,
    /// Whether every score counts as just a win, a draw or a loss.
    ignores_points: bool,
    /// Holding this as a pointer keeps `Send` and `Sync` out of the rest.
    stacks_for_threads: Option<StacksForThreads<G>>,
}

type StacksForThreads<G> =
    for<'a> fn(&'a mut Asked<'_, G, Copies<G>>) -> Vec<Box<dyn Stack + Send + 'a>>;

impl<G: Game> AlphaBeta<G> {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            control: Control::new(budget),
            copies: Copies {
                table: Shelves::new(budget),
                threads: vec![ThreadPositions::new(budget)],
                ignores_points: false,
                stacks_for_threads: None,
            },
        }
    }

    pub(super) fn set_threads(&mut self, threads: usize, budget: &Budget)
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        self.control.set_threads(threads);
        (self.copies.threads).resize_with(threads, || ThreadPositions::new(budget));
        self.copies.stacks_for_threads = Some(|asked| {
            let mut stacks: Vec<Box<dyn Stack + Send>> = Vec::new();
            for own in &mut asked.state.threads {
                let (table, ignores) = (&asked.state.table, asked.state.ignores_points);
                stacks.push(Box::new(GameStack::new(
                    asked.game,
                    asked.position,
                    table,
                    own,
                    ignores,
                )));
            }
            stacks
        });
    }

    pub(super) fn nodes(&self) -> u64 {
        self.control.nodes()
    }

    /// What the table has on a position.
    pub(super) fn known(&self, game: &G, position: &G::Position) -> Bounds {
        let Copies {
            table,
            ignores_points,
            ..
        } = &self.copies;
        let own = &mut ThreadPositions::new(&Budget::new(&Limits::none()));
        let stack = &mut GameStack::new(game, position, table, own, *ignores_points);
        match self.control.known(stack) {
            Some(bounds) if *ignores_points => bounds.of_outcome(),
            bounds => bounds.unwrap_or(Bounds::UNKNOWN),
        }
    }

    /// Writes its part of a checkpoint.
    pub(super) fn write(&mut self, game: &G, writer: &mut Writer<'_>) -> Result<()> {
        let shelved = &|entry| self.copies.table.read(entry, |position| game.key(position));
        self.control
            .write(self.copies.ignores_points, shelved, writer)
    }

    /// Takes in its part of a checkpoint, in place of what it knows.
    pub(super) fn read(&mut self, game: &G, reader: &mut Reader, meter: &mut Meter) -> Result<()> {
        self.forget();
        let Some(mode) = Mode::read(reader, meter)? else {
            return Ok(());
        };
        self.copies.ignores_points = mode.ignores_points;
        self.control.read(game.key_bits(), mode, reader, meter)
    }

    /// Lets a table that had all the memory it could have grow again.
    pub(super) fn allow_growth(&mut self) {
        self.control.allow_growth();
    }

    pub(super) fn forget(&mut self) {
        self.control.forget();
        self.copies.forget();
    }
}

impl<G: Game> Copies<G> {
    fn forget(&mut self) {
        self.table.clear();
        self.threads.iter_mut().for_each(ThreadPositions::forget);
    }
}

impl<G: Game> Engine for Asked<'_, G, AlphaBeta<G>> {
    fn test(
        &mut self,
        threshold: Value,
        effort: u64,
        checkpoint: Option<&mut Checkpoint>,
        meter: &mut Meter,
    ) -> Result<Answer> {
        let root = &mut Asked::new(self.game, self.position, &mut self.state.copies);
        self.state
            .control
            .test(root, threshold, effort, checkpoint, meter)
    }

    fn forget(&mut self) {
        self.state.forget();
    }
}

impl<G: Game> Searcher for Asked<'_, G, AlphaBeta<G>> {
    fn nodes(&self) -> u64 {
        self.state.nodes()
    }

    fn write(&mut self, writer: &mut Writer<'_>) -> Result<()> {
        self.state.write(self.game, writer)
    }

    fn is_ignoring_points(&self) -> bool {
        self.state.copies.ignores_points
    }

    fn ignore_points(&mut self, ignores: bool) {
        if std::mem::replace(&mut self.state.copies.ignores_points, ignores) != ignores {
            self.state.forget();
        }
    }
}

impl<G: Game> Root for Asked<'_, G, Copies<G>> {
    fn key_bits(&self) -> Option<u32> {
        self.game.key(self.position).map(|_| self.game.key_bits())
    }

    fn is_larger_than_a_key(&self) -> bool {
        size_of::<G::Position>() > size_of::<u128>() || std::mem::needs_drop::<G::Position>()
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(self.position)
    }

    fn storage(&mut self) -> &mut dyn Storage {
        &mut self.state.table
    }

    fn forget_copies(&mut self) {
        self.state.forget();
    }

    fn with_stack(&mut self, search: &mut SearchOn<'_>) -> Result<Bounds, Stop> {
        let Copies {
            table,
            threads,
            ignores_points,
            ..
        } = &mut *self.state;
        search(&mut GameStack::new(
            self.game,
            self.position,
            table,
            &mut threads[0],
            *ignores_points,
        ))
    }

    fn stacks_for_threads(&mut self) -> Vec<Box<dyn Stack + Send + '_>> {
        match self.state.stacks_for_threads {
            Some(stacks) => stacks(self),
            None => Vec::new(),
        }
    }
}
