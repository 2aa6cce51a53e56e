//! The value of every position of a game, solved once and kept in a file.
//!
//! | To | Take |
//! |---|---|
//! | solve a game that may be larger than memory | [`Builder`] |
//! | share that work among several machines | `Cluster`, with the feature `cluster` |
//! | look up values and best moves, or play by them | [`Tablebase`] |
//! | search down to a table of endings | [`Consulting`] |
//!
//! A game needs the hints [`key`](crate::Game::key) and [`position_of`](crate::Game::position_of).
//!
//! ```
//! use treeplay::games::ConnectFour;
//! use treeplay::tablebase::{Builder, Tablebase};
//! use treeplay::{Game, Value};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("connect4.table");
//! let game = ConnectFour::new(4, 4)?;
//! Builder::new(&game).build(&path)?;
//!
//! let table = Tablebase::open(&game, &path)?;
//! assert_eq!(table.value(&game.start())?, Some(Value::DRAW));
//! table.verify()?;
//! # Ok::<(), treeplay::Error>(())
//! ```

mod build;
mod builder;
#[cfg(feature = "cluster")]
mod cluster;
mod consulting;
mod format;
mod identity;
mod spool;
mod table;
mod verify;

pub use builder::Builder;
#[cfg(feature = "cluster")]
pub use cluster::Cluster;
pub use consulting::Consulting;
pub use table::Tablebase;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tablebases.md")]
struct Manual;
