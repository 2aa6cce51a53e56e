//! Every reachable position: how many there are, and what each is worth.
//!
//! [`census`] counts a game's positions and the nodes of its tree, and a [`ValueTable`] holds the
//! value of every position. Both take less memory for a game with a short [`key`](crate::Game::key).
//!
//! ```
//! use treeplay::games::Nim;
//! use treeplay::graph::ValueTable;
//! use treeplay::{Game, Outcome, census};
//!
//! let nim = Nim::new([1, 2, 3]);
//! assert_eq!(census(&nim)?.positions(), 24);
//!
//! let table = ValueTable::of(&nim)?;
//! assert_eq!(table.value(&nim.start()).unwrap().outcome(), Outcome::Loss);
//! # Ok::<(), treeplay::Error>(())
//! ```

mod analysis;
mod archive;
mod cardinal;
mod census;
mod counters;
mod expansion;
mod explorer;
mod growing;
mod lines;
mod order;
mod retrograde;
mod structure;
mod table;
mod values;

pub use cardinal::Cardinal;
pub use census::{Census, census, census_within};
pub use table::ValueTable;

pub(crate) use explorer::{Explorer, Options};
pub(crate) use growing::GrowingAnalysis;
pub(crate) use order::{Cycle, Predecessors};
pub(crate) use structure::{Edge, Graph, NodeId};
