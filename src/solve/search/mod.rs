//! One probe: alpha-beta with a null window, on a stack of its own.
//!
//! This file walks the tree. `open` generates a position's moves, `order` ranks them, `recent`
//! remembers the latest results, and `glance` does all that is needed only now and then.

mod glance;
mod open;
mod order;
mod recent;

use std::hash::Hash;

use super::table::{Address, Misfit, Stored, Table};
use super::threads::Team;
use super::window::{self, settle};
use crate::error::{Error, Limit};
use crate::limits::Meter;
use crate::{Bounds, Game, Value};
pub(super) use open::bounds_by_rule;
use order::{Order, Rating};
use recent::Recent;

const FIRST_REWORK: u64 = 1024;
const REWORK_PER_ENTRY: u64 = 3;

/// Why a probe ended without an answer. What it had proved is in the table.
pub(super) enum Stop {
    /// It has made all the new entries that it was allowed.
    TableFull,
    /// The table's format cannot hold a key or a value of this game.
    Misfit,
    /// A position stands twice on the path, so the search might never end.
    Repetition,
    /// It has proved new bounds on known positions far more often than it has met new ones.
    Rework,
    /// It has used up its nodes, or another thread has finished.
    Interrupted,
    Failed(Box<Error>),
}

impl From<Error> for Stop {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

impl From<Limit> for Stop {
    #[cold]
    fn from(limit: Limit) -> Self {
        Error::from(limit).into()
    }
}

impl From<Misfit> for Stop {
    fn from(_: Misfit) -> Self {
        Self::Misfit
    }
}

/// Is `position`, which has no ending, worth at least `threshold`?
///
/// The answer is a bound on the value: a lower one if it reaches the threshold, else an upper one.
pub(super) struct Probe<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) table: &'a Table<G::Position>,
    pub(super) position: &'a G::Position,
    pub(super) threshold: Value,
}

/// A canonical position on the path, or one that waits its turn beside it.
struct Node<P> {
    position: P,
    address: Address,
    keeps_turn: bool,
    rating: Rating,
}

/// A position on the path, whose open moves are the nodes from `first` up to the next frame's.
struct Frame {
    node: usize,
    first: usize,
    next: usize,
    /// What a move must be worth, not counting its own ply, to reach the threshold.
    goal: Value,
    /// The most that any move is worth, on the same scale.
    best: Value,
    side: bool,
    /// Whether the other threads have been asked to leave it to this one.
    is_announced: bool,
    /// Whether the order of the moves is ours, not the game's.
    learns: bool,
    /// How many more moves may be put off because another thread is on them.
    deferrals: u8,
    searched_before: u64,
    heap_bytes: usize,
}

impl Frame {
    /// The nodes that cost about as much as a visit to the large table. Those of a game with hints
    /// take longer.
    #[inline(always)]
    fn patience(&self) -> u64 {
        if self.learns { 4 } else { 2 }
    }

    /// Takes in what is known of the position after a move. Returns whether that settles the move.
    #[inline(always)]
    fn settles(&mut self, after: Bounds, keeps_turn: bool) -> bool {
        let worth = settle(if keeps_turn { after } else { -after }, self.goal);
        self.best = self.best.max(worth.unwrap_or(self.best));
        worth.is_some()
    }

    #[inline(always)]
    fn is_reached(&self) -> bool {
        self.best >= self.goal
    }

    /// The answer to the frame's probe, once the goal is reached or no move is left.
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::one_sided(self.best.one_ply_later(), self.is_reached())
    }
}

/// One thread's stack, and what it has learned. It shares no cache line with another's.
#[repr(align(128))]
pub(super) struct Search<P> {
    nodes: Vec<Node<P>>,
    frames: Vec<Frame>,
    order: Order,
    recent: Recent<P>,
    /// The positions whose moves were generated, in all probes so far.
    pub(super) searched: u64,
    /// A probe stops when `searched` gets here.
    pub(super) stop_at: u64,
    /// A probe stops when it has made this many new entries in the table.
    pub(super) room: u64,
    /// A probe stops when it has changed this many entries. Each new entry allows a few more.
    pub(super) rework_left: u64,
    schedule: glance::Schedule,
}

impl<P: Clone + Eq + Hash> Search<P> {
    pub(super) fn new() -> Self {
        Self {
            nodes: Vec::new(),
            frames: Vec::new(),
            order: Order::new(),
            recent: Recent::new(),
            searched: 0,
            stop_at: u64::MAX,
            room: 0,
            rework_left: FIRST_REWORK,
            schedule: glance::Schedule::starting_at(0),
        }
    }

    /// The memory that stays between probes.
    pub(super) fn bytes(&self) -> usize {
        self.recent.bytes()
    }

    /// Drops the latest results, whose addresses belong to one format of the table.
    pub(super) fn forget(&mut self) {
        self.recent = Recent::new();
    }

    /// Answers a probe. It leaves nothing charged to `meter`.
    pub(super) fn run<G: Game<Position = P>>(
        &mut self,
        probe: &Probe<'_, G>,
        team: Option<&Team>,
        meter: &mut Meter,
    ) -> Result<Value, Stop> {
        let memory_before = meter.memory();
        // A panic in the game's rules leaves a stack behind.
        self.nodes.clear();
        self.frames.clear();
        self.schedule = glance::Schedule::starting_at(self.searched);
        self.recent.prepare(probe.table.is_address_exact());
        let answer = self.walk(probe, team, meter);
        (self.nodes, self.frames) = (Vec::new(), Vec::new());
        meter.release(meter.memory().saturating_sub(memory_before));
        Ok(settle(answer?, probe.threshold).expect("the root has been answered"))
    }

    fn walk<G: Game<Position = P>>(
        &mut self,
        probe: &Probe<'_, G>,
        team: Option<&Team>,
        meter: &mut Meter,
    ) -> Result<Bounds, Stop> {
        let Probe { game, table, .. } = *probe;
        let position = game.canonical(probe.position);
        let position = position.unwrap_or_else(|| probe.position.clone());
        let address = table.address(game, &position)?;
        let known = table.bounds(game, &position, address);
        if settle(known, probe.threshold).is_some() {
            return Ok(known);
        }
        let root = Node {
            position,
            address,
            keeps_turn: true,
            rating: Rating::default(),
        };
        meter.push(&mut self.nodes, root)?;

        let (mut node, mut threshold) = (0, probe.threshold);
        loop {
            let goal = window::goal_of_moves(threshold);
            let mut answer = self.open(probe, node, goal, meter)?;
            if answer.is_none() && self.searched >= self.schedule.next_glance {
                answer = self.glance(probe, team, meter)?;
            }
            // Backs up until a move is left that must be searched.
            loop {
                let Some(frame) = self.frames.last_mut() else {
                    return Ok(answer.expect("the root has been answered"));
                };
                if let Some(bounds) = answer {
                    frame.settles(bounds, self.nodes[frame.next - 1].keeps_turn);
                }
                if frame.is_reached() || frame.next == self.nodes.len() {
                    answer = Some(self.close(probe, team, meter)?);
                    continue;
                }
                let is_first = frame.next == frame.first;
                if frame.learns && !is_first {
                    self.order.answer_refutation(&mut self.nodes[frame.next..]);
                }
                if team.is_some_and(|team| glance::defer(team, frame, &mut self.nodes)) {
                    self.schedule.last_encounter = self.searched;
                }
                node = frame.next;
                frame.next += 1;
                let Node {
                    position,
                    address,
                    keeps_turn,
                    ..
                } = &self.nodes[node];
                // The search of its elder siblings may have settled a move.
                if is_first || !frame.settles(self.recent.bounds(position, *address), *keeps_turn) {
                    threshold = window::after_move(frame.goal, *keeps_turn);
                    break;
                }
                answer = None;
            }
        }
    }

    /// Pops the top frame, and stores and returns its answer.
    #[inline(always)]
    fn close<G: Game<Position = P>>(
        &mut self,
        probe: &Probe<'_, G>,
        team: Option<&Team>,
        meter: &mut Meter,
    ) -> Result<Bounds, Stop> {
        let depth = self.frames.len() - 1;
        let frame = &self.frames[depth];
        let (bounds, work) = (frame.bounds(), self.searched - frame.searched_before);
        if frame.learns {
            let tried = &self.nodes[frame.first..frame.next];
            self.order.learn(tried, frame.is_reached(), depth, work);
        }
        let node = &mut self.nodes[frame.node];
        node.rating.note_work(work);
        self.recent.store(&node.position, node.address, bounds);
        // A quicker result is cheaper to find again than to keep in the large table.
        if work >= 2 * frame.patience() {
            let Probe { game, table, .. } = *probe;
            match table.store(game, &node.position, node.address, bounds, work)? {
                Stored::AsNew => {
                    self.rework_left += REWORK_PER_ENTRY;
                    self.room = self.room.checked_sub(1).ok_or(Stop::TableFull)?;
                }
                Stored::InPlace => {
                    self.rework_left = self.rework_left.checked_sub(1).ok_or(Stop::Rework)?;
                }
            }
        }
        self.pop(team, meter);
        meter.tick()?;
        Ok(bounds)
    }

    #[inline(always)]
    fn pop(&mut self, team: Option<&Team>, meter: &mut Meter) {
        let frame = self.frames.pop().expect("a frame is open");
        self.schedule.back_up_to(self.frames.len());
        if let Some(team) = team.filter(|_| frame.is_announced) {
            team.set_mark(self.nodes[frame.node].address, false);
        }
        self.nodes.truncate(frame.first);
        if std::mem::needs_drop::<P>() {
            meter.release(frame.heap_bytes);
        }
    }
}
