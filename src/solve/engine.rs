//! The seam between the solver and the engines that find values for it.

use super::checkpoint::{Checkpoint, Writer};
use crate::error::Result;
use crate::impartial::Witness;
use crate::limits::Meter;
use crate::{Bounds, Game, Value};

/// One way to find out about one position, which has no ending.
///
/// An engine is its lasting state, [`Asked`] about a position. What it knows outlives the question.
pub(super) trait Engine {
    /// Is the position worth at least `threshold`? The `effort` that it may spend on that is counted
    /// in nodes of alpha-beta: with 0 it only says what it knows, and with `u64::MAX` it goes on
    /// until it has the answer or cannot. If its work can be kept, it offers that to any `checkpoint`.
    fn test(
        &mut self,
        threshold: Value,
        effort: u64,
        checkpoint: Option<&mut Checkpoint>,
        meter: &mut Meter,
    ) -> Result<Answer>;

    /// Gives back all its memory.
    fn forget(&mut self);
}

/// The engine whose nodes the effort of all is counted in.
pub(super) trait Searcher: Engine {
    /// The positions that it has searched, in all tests so far.
    fn nodes(&self) -> u64;

    /// Writes its part of a checkpoint.
    fn write(&mut self, writer: &mut Writer<'_>) -> Result<()>;

    /// Whether its tests are about the game in which every score is just a win, a draw or a loss.
    fn is_ignoring_points(&self) -> bool;

    /// It forgets what it knows if this changes.
    fn ignore_points(&mut self, ignores: bool);
}

/// The engine that tells the winner and no length.
pub(super) trait Referee {
    /// It shows each new finding to any `witness`.
    fn winner(&mut self, witness: Option<&mut Witness<'_>>, meter: &mut Meter) -> Result<Answer>;

    /// Gives back all its memory.
    fn forget(&mut self);
}

/// How a test ended.
#[derive(Clone, Copy, Debug)]
pub(super) enum Answer {
    /// A lower bound that reaches the threshold, an upper one that falls short of it, or both.
    Proved(Bounds),
    /// The effort is spent, or the engine is of no use for this game.
    Unknown,
    /// A position can repeat, so the search might never end.
    Repetition,
    /// The search keeps coming back to the same positions with other thresholds.
    ReSearch,
    /// It needs more memory than the other engines have left it.
    OutOfMemory,
}

/// An engine's lasting `state`, and the position that it is asked about.
pub(super) struct Asked<'a, G: Game, S> {
    pub(super) game: &'a G,
    pub(super) position: &'a G::Position,
    pub(super) state: &'a mut S,
}

impl<'a, G: Game, S> Asked<'a, G, S> {
    pub(super) fn new(game: &'a G, position: &'a G::Position, state: &'a mut S) -> Self {
        Self {
            game,
            position,
            state,
        }
    }
}
