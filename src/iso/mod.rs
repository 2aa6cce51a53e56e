//! Are two games the same? Exact verdicts, each with evidence.
//!
//! | Question | Answer |
//! |---|---|
//! | Is this game that one in disguise, in each [`Meaning`], and why? | [`compare`] |
//! | Is this list of pairs really a renaming? | [`verify`] |
//! | In how many ways are they the same? | [`renamings`], [`symmetries`] |
//! | How does this record of play read in the other game? | [`translate`] |
//! | Which of these many games are the same? | [`Classifier`] |
//! | Can the symmetries make the game smaller? | [`Folded`] |
//!
//! ```
//! use treeplay::games::LineGame;
//! use treeplay::iso;
//!
//! let (board, numbers) = (LineGame::tic_tac_toe(), LineGame::fifteen());
//! let sameness = iso::compare(&board, &numbers)?;
//! let magic_square = sameness.renaming().expect("the 15 game is tic-tac-toe");
//! assert!(iso::verify(&board, &numbers, magic_square)?.holds());
//!
//! // As many lines and as many positions, and yet another game.
//! assert!(!iso::compare(&board, &LineGame::sum(9, 3, 14)?)?.same_choices());
//! # Ok::<(), treeplay::Error>(())
//! ```
//!
//! The verdicts are about play, not about how positions are stored, and hold with points, extra
//! turns and positions that repeat. Of the hints for speed only [`key`](crate::Game::key) is used.
//!
//! # Method
//!
//! Both games are explored breadth first and compared as they grow, so a difference near the start
//! is found without visiting the rest. Each is an automaton whose labels are its moves. Merging
//! the positions with the same future decides trees and choices. A renaming is searched for by
//! individualisation and colour refinement, and proved by playing the whole games side by side.

mod answer;
mod automaton;
mod classify;
mod colouring;
mod compare;
mod decide;
mod difference;
mod explore;
mod fold;
mod frontier;
mod group;
mod incidence;
mod lockstep;
mod matching;
mod meaning;
mod partition;
mod permutation;
mod pruning;
mod quotient;
mod refine;
mod replay;
mod rules;
mod search;
mod sort;
mod symmetries;
mod union_find;
mod verify;
mod witness;

pub use classify::Classifier;
pub use compare::{Evidence, Sameness, compare, compare_within};
pub use difference::{Difference, Line, Sight, State};
pub use fold::Folded;
pub use matching::Matching;
pub use meaning::Meaning;
pub use symmetries::{Renamings, renamings, renamings_within, symmetries, symmetries_within};
pub use verify::{Fault, Verification, translate, verify, verify_within};

#[cfg(doctest)]
#[doc = include_str!("../../docs/sameness.md")]
struct Manual;
