//! The line of play that a search is on, and the moves that wait beside it.

use crate::error::{Error, Limit};
use crate::limits::Budget;
use crate::solve::table::{Address, NoRoom, Overflow, Slot};
use crate::solve::window::{self, settle};
use crate::store::List;
use crate::{Bounds, Score, Value};

/// What recursion would keep on the call stack.
pub(super) struct Path {
    pub(super) frames: List<Frame>,
    /// The root, and then the children of each frame.
    pub(super) nodes: List<Node>,
}

impl Path {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            frames: List::new(budget),
            nodes: List::new(budget),
        }
    }

    pub(super) fn reset(&mut self) {
        self.frames.reset();
        self.nodes.reset();
    }

    /// The children that the frame at `depth` has yet to search.
    #[inline(always)]
    pub(super) fn untried(&self, depth: usize) -> std::ops::Range<usize> {
        let above = self.frames.get(depth + 1);
        self.frames[depth].next..above.map_or(self.nodes.len(), |frame| frame.first)
    }
}

/// A position, and the move that leads to it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Of the position that the tables know it by: the canonical one, without banked points.
    pub(super) slot: Slot,
    pub(super) address: Address,
    /// The points that its player to move is ahead.
    pub(super) banked: i32,
    /// The higher, the sooner the move is tried.
    pub(super) merit: f32,
    /// The score that a look ahead promises to the player who makes the move, if there was one.
    pub(super) promise: Option<f32>,
    /// A hash of the move above the side that makes it. Moves may share one.
    pub(super) signature: u16,
    /// The move's place in the game's order, as far as a byte goes.
    pub(super) index: u8,
    /// One more than the moves of the position, or 0 if they were not counted.
    pub(super) replies: u8,
    /// Which bounds the table has on the move from other tests.
    pub(super) standing: u8,
    /// The logarithm of the nodes that its search took.
    pub(super) work: u8,
    pub(super) keeps_turn: bool,
    /// If so, the position with its points stands in the slot before.
    pub(super) is_banked: bool,
}

impl Node {
    #[inline(always)]
    pub(super) fn new(slot: Slot, banked: Option<Score>, keeps_turn: bool) -> Self {
        Self {
            slot,
            address: Address::default(),
            banked: banked.map_or(0, Score::get),
            merit: 0.0,
            promise: None,
            signature: 0,
            index: 0,
            replies: 0,
            standing: 0,
            work: 0,
            keeps_turn,
            is_banked: banked.is_some(),
        }
    }

    /// The slot of the position that play goes on from.
    #[inline(always)]
    pub(super) fn played(&self) -> Slot {
        self.slot - usize::from(self.is_banked)
    }

    /// The points that the player who made the move is ahead.
    #[inline(always)]
    pub(super) fn lead(&self) -> i64 {
        i64::from(self.banked) * if self.keeps_turn { 1 } else { -1 }
    }

    /// The points that the move from `parent` wins.
    #[inline(always)]
    pub(super) fn gain(&self, parent: &Self) -> i64 {
        self.lead() - i64::from(parent.banked)
    }
}

/// A node that is being searched. Its children are the nodes from `first` up to the next frame's.
pub(super) struct Frame {
    pub(super) node: usize,
    /// The plies from the position that is tested.
    pub(super) depth: usize,
    pub(super) first: usize,
    pub(super) next: usize,
    /// The slots of its children end here.
    pub(super) slots: Slot,
    pub(super) threshold: Value,
    /// What a move must be worth, not counting its own ply, for a cutoff.
    pub(super) beta: Value,
    /// The most that any move is worth so far, on the same scale.
    pub(super) best: Value,
    pub(super) nodes_before: u64,
    /// Tells the players apart, for the history of moves.
    pub(super) side: bool,
    /// Whether the game gave the order of the moves.
    pub(super) has_shortlist: bool,
    /// Whether a move keeps the turn or banks points.
    pub(super) has_gains: bool,
    /// Whether its children are looked up in the table before they are searched.
    pub(super) probes_at_once: bool,
    /// Whether the other threads have been asked to leave it to this one.
    pub(super) is_exclusive: bool,
    /// How many more moves may be deferred because another thread is on them.
    pub(super) deferrals: u8,
}

impl Frame {
    /// The threshold for the position after a move.
    #[inline(always)]
    pub(super) fn threshold_after(&self, keeps_turn: bool) -> Value {
        window::after_move(self.beta, keeps_turn)
    }

    /// Takes in what is known of the position after a move. Returns whether that settles the move.
    #[inline(always)]
    pub(super) fn update(&mut self, after: Bounds, keeps_turn: bool) -> bool {
        let worth = settle(if keeps_turn { after } else { -after }, self.beta);
        self.best = self.best.max(worth.unwrap_or(self.best));
        worth.is_some()
    }

    #[inline(always)]
    pub(super) fn fails_high(&self) -> bool {
        self.best >= self.beta
    }

    /// A lower bound once it fails high, and an upper one once no move is left.
    #[inline(always)]
    pub(super) fn result(&self) -> Bounds {
        Bounds::one_sided(self.best.one_ply_later(), self.fails_high())
    }
}

/// Why a search ended without an answer. What it had proved is in the table.
pub(super) enum Stop {
    /// It has made all the new entries that it was allowed.
    TableFull,
    /// The table's format cannot hold a key or a value of this game.
    Overflow,
    /// A position stands twice on the path, so the search might never end.
    Repetition,
    /// It has proved new bounds on known positions far more often than it has met new ones.
    ReSearch,
    /// It has used up its nodes, or another thread has finished.
    Interrupted,
    Failed(Box<Error>),
}

impl From<Error> for Stop {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

impl From<Limit> for Stop {
    #[cold]
    #[inline(never)]
    fn from(limit: Limit) -> Self {
        Error::from(limit).into()
    }
}

impl From<NoRoom> for Stop {
    fn from(cause: NoRoom) -> Self {
        match cause {
            NoRoom::Overflow => Self::Overflow,
            NoRoom::Limit(limit) => limit.into(),
        }
    }
}

impl From<Overflow> for Stop {
    #[inline]
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}
