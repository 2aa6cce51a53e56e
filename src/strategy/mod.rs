//! Ways to play, and how good they are.
//!
//! | Question | Answer |
//! |---|---|
//! | What does this rule of thumb guarantee, and how is it beaten? | [`audit`] |
//! | Where did this game go wrong? | [`annotate`] |
//! | Which of these equally good moves sets the most traps? | [`rank_moves`] |
//! | How does this strategy play the same game in disguise? | [`Translated`] |
//!
//! ```
//! use treeplay::games::{FrequencyRule, LineGame};
//! use treeplay::{Player, Value, strategy};
//!
//! let audit = strategy::audit(&LineGame::fifteen(), &mut FrequencyRule, Player::Second)?;
//! assert_eq!(audit.guarantee(), Value::loss_in(7));
//! assert_eq!(audit.losing_lines(), 64);
//! # Ok::<(), treeplay::Error>(())
//! ```

mod annotation;
mod audit;
mod chance;
mod fraction;
mod players;
mod ranking;
mod translated;

pub use annotation::{Annotation, Mistake, annotate, annotate_within};
pub use audit::{Audit, audit, audit_within};
pub use fraction::Fraction;
pub use players::{Perfect, Random};
pub use ranking::{RankedMove, rank_moves, rank_moves_within};
pub use translated::Translated;

use crate::error::Result;
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::store::DeepList;

#[cfg(doctest)]
#[doc = include_str!("../../docs/strategies.md")]
struct Manual;

/// A way to play: in each position, the moves that it allows.
///
/// Any closure from a position to moves is a strategy.
///
/// ```
/// use treeplay::games::NumberGame;
/// use treeplay::{Game, Outcome, Player, strategy};
///
/// let game = NumberGame::new(12)?;
/// let mut greedy = |position: &_| game.moves(position).into_iter().max();
/// let audit = strategy::audit(&game, &mut greedy, Player::First)?;
/// assert_eq!(audit.guarantee().outcome(), Outcome::Loss);
/// # Ok::<(), treeplay::Error>(())
/// ```
pub trait Strategy<G: Game> {
    /// The moves that may be played: at least one, all legal. Several leave the choice open.
    ///
    /// This module asks only where the game is not over.
    ///
    /// # Errors
    ///
    /// If the strategy cannot decide, as when its search meets a limit.
    fn choices(&mut self, game: &G, position: &G::Position) -> Result<Vec<G::Move>>;
}

impl<G, F, I> Strategy<G> for F
where
    G: Game,
    F: FnMut(&G::Position) -> I,
    I: IntoIterator<Item = G::Move>,
{
    fn choices(&mut self, _: &G, position: &G::Position) -> Result<Vec<G::Move>> {
        // The answer may be endless.
        let meter = &mut Meter::start(&Limits::new());
        Ok(DeepList::of_moves(self(position), meter)?.into_vec())
    }
}
