//! Evidence for a game's score, which anyone can check without trusting the solver or the hints.
//!
//! A [`Proof`] is a strategy for each player that secures the score against every reply. [`prove`]
//! finds it with all the help that it can get, and [`check`] replays it on the plain rules.
//!
//! ```
//! use treeplay::games::LineGame;
//! use treeplay::{Score, proof};
//!
//! let game = LineGame::fifteen();
//! let bytes: Vec<u8> = proof::prove(&game)?.to_bytes();
//! assert_eq!(proof::check(&game, &bytes)?, Score::DRAW);
//! # Ok::<(), treeplay::Error>(())
//! ```

mod check;
mod choice;
mod following;
mod format;
mod memory;
mod prove;
mod strategies;
mod writer;

pub use check::{check, check_within};
pub use following::Following;
pub use prove::{prove, prove_with, prove_within};
pub use strategies::Proof;

#[cfg(doctest)]
#[doc = include_str!("../../docs/proofs.md")]
struct Manual;
