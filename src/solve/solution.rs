//! The answer to the question that is asked most.

use crate::Value;

/// A position's value and the moves that reach it, as found by [`solve`](crate::solve).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution<M> {
    pub(super) value: Value,
    pub(super) best_moves: Vec<M>,
}

impl<M> Solution<M> {
    /// The result of best play, for the player to move.
    pub fn value(&self) -> Value {
        self.value
    }

    /// Every move that reaches the value, in the order of [`Game::moves`](crate::Game::moves).
    pub fn best_moves(&self) -> &[M] {
        &self.best_moves
    }
}
