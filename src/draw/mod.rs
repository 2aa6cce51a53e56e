//! Pictures of games: as SVG, as Graphviz DOT, and as text.
//!
//! [`Options`] say what to show, and a [`Drawing`] writes it in any of the three forms.
//!
//! ```
//! use treeplay::draw::{Drawing, Options};
//! use treeplay::games::NumberGame;
//!
//! let drawing = Drawing::of(&NumberGame::new(12)?, &Options::new().merge_positions(true))?;
//! assert_eq!(drawing.nodes(), 6); // One for each divisor.
//! println!("{}", drawing.text());
//! # Ok::<(), treeplay::Error>(())
//! ```

mod annotate;
mod diagram;
mod dot;
mod drawing;
mod layers;
mod layout;
mod options;
mod select;
mod subject;
mod svg;
mod text;
mod thermograph;
mod xml;

pub use drawing::Drawing;
pub use options::Options;
pub use thermograph::thermograph;

#[cfg(doctest)]
#[doc = include_str!("../../docs/pictures-and-files.md")]
struct Manual;
