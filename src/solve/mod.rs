//! Exact values by search.
//!
//! Every question comes down to null-window *tests*: is this position worth at least that value?
//! `window` picks the tests, and `portfolio` hands each to an `engine`: `alpha_beta`, `nimbers` or
//! `retrograde`.

mod alpha_beta;
mod checkpoint;
mod engine;
mod nimbers;
mod portfolio;
mod retrograde;
mod solution;
mod solver;
mod table;
mod window;

use crate::{Game, Limits, Result};
pub use solution::Solution;
pub use solver::Solver;

#[cfg(doctest)]
#[doc = include_str!("../../docs/making-it-fast.md")]
struct Manual;

/// Who wins a game, how fast, and with which first moves.
///
/// Endless play counts as a draw. To ask about other positions, or only for the winner, use a
/// [`Solver`].
///
/// ```
/// use treeplay::games::NumberGame;
/// use treeplay::{Outcome, solve};
///
/// let solution = solve(&NumberGame::new(12)?)?;
/// assert_eq!(solution.value().outcome(), Outcome::Win);
/// assert_eq!(solution.best_moves(), [2]);
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
///
/// If the default [`Limits`] are reached, or the game scores `i32::MIN`.
pub fn solve<G: Game>(game: &G) -> Result<Solution<G::Move>> {
    solve_within(game, &Limits::new())
}

/// [`solve`] within the given limits.
///
/// # Errors
///
/// If a limit is reached, or the game scores `i32::MIN`.
pub fn solve_within<G: Game>(game: &G, limits: &Limits) -> Result<Solution<G::Move>> {
    Solver::within(game, limits).solution(&game.start())
}
