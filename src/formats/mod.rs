//! Games in files: Newick trees, and Gambit's `.efg`.
//!
//! Both formats are read into a [`FileGame`], which is a [`Game`](crate::Game) like any other, and
//! both are written from one. [`decode`] turns a file's bytes into text, and [`read_within`] reads
//! them too.
//!
//! ```
//! use treeplay::formats::FileGame;
//! use treeplay::games::Nim;
//!
//! let text = FileGame::of(&Nim::new([2]))?.efg().to_string();
//! let game = FileGame::from_efg(&text)?;
//! assert_eq!(treeplay::solve(&game)?.value().to_string(), "win in 1");
//! # Ok::<(), treeplay::Error>(())
//! ```

mod builder;
mod decode;
mod efg;
mod file_game;
mod input;
mod newick;
mod payoff;
mod unfold;
mod units;

pub use decode::{Text, decode, read_within};
pub use file_game::{FileGame, FileMove, FilePosition};
pub use payoff::Payoff;
