//! The positions of one thread's search, in the types of their game.

use std::hash::Hash;

use super::advice;
use super::cache_entries::Entries;
use super::evaluation::Evaluation;
use super::path::{Frame, Node, Stop};
use super::sketch::{Sketch, sketch_of};
use super::stack::{Stack, Tables};
use crate::error::Limit;
use crate::game::checked_ending;
use crate::hash::hash_of;
use crate::limits::{Budget, Meter, heap_bytes};
use crate::solve::table::{Fact, Floors, Identity, Shelves, Slot, Table};
use crate::solve::window;
use crate::store::{DeepList, List};
use crate::{Bounds, Game, Score, Value};

/// The positions that one thread holds. It shares no cache line with another's.
#[repr(align(128))]
pub(super) struct ThreadPositions<P> {
    stack: DeepList<P>,
    cache: DeepList<Option<P>>,
}

impl<P: Hash> ThreadPositions<P> {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            stack: DeepList::new(budget),
            cache: DeepList::new(budget),
        }
    }

    pub(super) fn forget(&mut self) {
        *self = Self::new(self.stack.budget());
    }
}

pub(super) struct GameStack<'a, G: Game> {
    game: &'a G,
    root: &'a G::Position,
    positions: &'a mut DeepList<G::Position>,
    shelves: &'a Shelves<G::Position>,
    copies: &'a mut DeepList<Option<G::Position>>,
    ignores_points: bool,
}

impl<G: Game> Drop for GameStack<'_, G> {
    fn drop(&mut self) {
        self.positions.reset();
    }
}

impl<'a, G: Game> GameStack<'a, G> {
    pub(super) fn new(
        game: &'a G,
        root: &'a G::Position,
        shelves: &'a Shelves<G::Position>,
        own: &'a mut ThreadPositions<G::Position>,
        ignores_points: bool,
    ) -> Self {
        Self {
            game,
            root,
            positions: &mut own.stack,
            shelves,
            copies: &mut own.cache,
            ignores_points,
        }
    }

    /// The loop of [`Stack::expand`].
    #[inline(always)]
    fn play_all<const IS_SHORTLIST: bool>(
        &mut self,
        position: &G::Position,
        moves: impl IntoIterator<Item = G::Move>,
        frame: &mut Frame,
        nodes: &mut List<Node>,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Stop> {
        let game = self.game;
        let (mut last, mut count) = (None, 0);
        for mv in moves {
            count += 1;
            meter.tick_move(count)?;
            let (child, keeps_turn) = (game.play(position, &mv), game.keeps_turn(position, &mv));
            // A shortlist is followed as it stands, so its moves need no signatures.
            let signature = *last.insert(match IS_SHORTLIST {
                true => 0,
                false => advice::signature(&mv, frame.side),
            });
            let threshold = || window::in_range(frame.threshold_after(keeps_turn));
            let bounds = match (checked_ending(game, &child)?, self.ignores_points) {
                (Some(score), false) => Bounds::exactly(Value::new(score, 0)),
                (Some(score), true) => as_ending(score),
                (None, false) => game.bounds(&child, threshold()),
                (None, true) => for_outcome(game.bounds(&child, Value::DRAW)),
            };
            if bounds == Bounds::UNKNOWN || !frame.update(bounds, keeps_turn) {
                let node = self.push(child, keeps_turn)?;
                frame.has_gains |= keeps_turn || node.is_banked;
                let index = (count - 1).min(u8::MAX.into()) as u8;
                nodes.push(Node {
                    signature,
                    index,
                    ..node
                })?;
            } else if frame.fails_high() {
                break;
            }
        }
        Ok(last)
    }

    #[inline(always)]
    fn push(&mut self, position: G::Position, keeps_turn: bool) -> Result<Node, Limit> {
        let banked = self.game.banked(&position).filter(|_| !self.ignores_points);
        let (points, stripped) = banked.unzip();
        self.positions.push(position)?;
        if let Some(stripped) = stripped {
            self.positions.push(stripped)?;
        }
        Ok(Node::new(self.positions.len() - 1, points, keeps_turn))
    }

    /// Replaces the positions of the nodes by canonical ones, and finds their addresses.
    #[inline(never)]
    fn locate(
        &mut self,
        nodes: &mut [Node],
        table: &Table,
        cache: Option<&Entries>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for node in nodes {
            if let Some(canonical) = self.game.canonical(&self.positions[node.slot]) {
                meter.tick()?;
                self.positions.set(node.slot, canonical)?;
            }
            let position = &self.positions[node.slot];
            node.address = table.address(|| self.game.key(position), || hash_of(position))?;
            cache.inspect(|it| it.prefetch(node.address));
        }
        Ok(())
    }
}

/// An ending with this winner, where points are ignored.
fn as_ending(score: Score) -> Bounds {
    Bounds::exactly(Value::new(Score::new(score.get().signum()), 0))
}

/// Only the winner is asked for then, so play may as well end where that is known.
fn for_outcome(bounds: Bounds) -> Bounds {
    match bounds.lower().outcome() == bounds.upper().outcome() {
        true => as_ending(bounds.lower().score()),
        false => bounds.without_points(),
    }
}

impl<G: Game> Stack for GameStack<'_, G> {
    fn push_root(&mut self, table: &Table, meter: &mut Meter) -> Result<Node, Stop> {
        let mut root = [self.push(self.root.clone(), true)?];
        self.locate(&mut root, table, None, meter)?;
        Ok(root[0])
    }

    fn expand(
        &mut self,
        parent: Slot,
        frame: &mut Frame,
        nodes: &mut List<Node>,
        tables: &Tables<'_>,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Stop> {
        let game = self.game;
        self.positions.truncate(frame.slots);
        let position = self.positions[parent].clone();
        meter.tick()?;
        let last = if let Some(moves) = game.shortlist(&position) {
            frame.has_shortlist = true;
            self.play_all::<true>(&position, moves, frame, nodes, meter)?
        } else {
            self.play_all::<false>(&position, game.moves(&position), frame, nodes, meter)?
        };
        if !frame.fails_high() {
            frame.slots = self.positions.len();
            self.locate(
                &mut nodes[frame.first..],
                tables.table,
                Some(tables.cache),
                meter,
            )?;
        }
        Ok(last)
    }

    fn count_moves(&self, slot: Slot, most: usize) -> usize {
        let moves = self.game.moves(&self.positions[slot]);
        moves.into_iter().take(most).count()
    }

    fn are_equal(&self, slot: Slot, other: Slot) -> bool {
        self.positions[slot] == self.positions[other]
    }

    fn sketch(&self, slot: Slot) -> Sketch {
        sketch_of(&self.positions[slot])
    }

    fn play_out(
        &self,
        slot: Slot,
        seed: &mut u64,
        line: &mut [u16],
        meter: &mut Meter,
    ) -> Result<(usize, Score), Limit> {
        advice::play_out(self.game, self.positions[slot].clone(), seed, line, meter)
    }

    fn look_ahead(
        &self,
        moves: &mut [Node],
        evaluation: &Evaluation,
        steps: u64,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        advice::look_ahead(self.game, self.positions, moves, evaluation, steps, meter)
    }

    fn ignores_points(&self) -> bool {
        self.ignores_points
    }

    fn shelved(&self, entry: usize) -> Option<(u128, Floors)> {
        self.shelves.read(entry, |position| self.game.key(position))
    }

    fn bytes_of_a_copy(&self) -> usize {
        size_of::<Option<G::Position>>() + heap_bytes(self.positions.last().unwrap_or(self.root))
    }

    fn grow_copies(&mut self, len: usize, place: &dyn Fn(usize) -> usize) -> Result<(), Limit> {
        let old_len = self.copies.len();
        self.copies.pad_with_none(len)?;
        for old in (0..old_len).rev() {
            if self.copies[old].is_some() {
                self.copies.reorder().swap(old, place(old));
            }
        }
        Ok(())
    }

    fn copy_to(&mut self, place: usize, slot: Slot, most_bytes: usize) -> bool {
        let position = &self.positions[slot];
        let fits = self.copies.owned_bytes() + heap_bytes(position) <= most_bytes;
        // Making way even so keeps a full cache from going stale.
        self.copies
            .set(place, fits.then(|| position.clone()))
            .is_ok()
            && fits
    }

    fn is_copy_at(&self, place: usize, slot: Slot) -> bool {
        self.copies[place].as_ref() == Some(&self.positions[slot])
    }
}

impl<G: Game> Identity for GameStack<'_, G> {
    fn key(&self, slot: Slot) -> Option<u128> {
        self.game.key(&self.positions[slot])
    }

    fn merge(&self, entry: usize, slot: Slot, fact: Option<Fact>) -> Option<Floors> {
        self.shelves.merge(entry, &self.positions[slot], fact)
    }

    fn put(&self, entry: Option<usize>, slot: Slot, fact: Fact) -> Option<usize> {
        self.shelves.put(entry, &self.positions[slot], fact)
    }
}
