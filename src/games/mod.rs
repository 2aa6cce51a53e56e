//! The rules of well-known games, written on the public API alone.
//!
//! Every game on a grid has a constructor `with_size`, which takes a [`BoardSize`].

mod board_size;
mod byte_rows;
mod cell_names;
mod chomp;
mod climbing;
mod connect_four;
mod cram;
mod domineering;
mod domino;
mod dots_and_boxes;
mod frequency_rule;
mod hackenbush;
mod kalah;
mod lines;
mod nim;
mod number;
mod octal;
mod primes;
mod subtraction;
mod toads_and_frogs;
mod word;
mod wythoff;

pub use board_size::BoardSize;
pub use chomp::{Chomp, ChompMove, ChompPosition};
pub use climbing::TreeClimbing;
pub use connect_four::{ConnectFour, ConnectFourPosition};
pub use cram::{Cram, CramPosition};
pub use domineering::{Domineering, DomineeringPosition};
pub use domino::Domino;
pub use dots_and_boxes::{DotsAndBoxes, DotsAndBoxesMove, DotsAndBoxesPosition};
pub use frequency_rule::FrequencyRule;
pub use hackenbush::{EdgeColour, Hackenbush, HackenbushPosition};
pub use kalah::{Capture, Kalah, KalahPosition};
pub use lines::{LineGame, LinePosition};
pub use nim::{Nim, NimMove};
pub use number::NumberGame;
pub use octal::{Octal, OctalMove};
pub use subtraction::Subtraction;
pub use toads_and_frogs::{ToadsAndFrogs, ToadsAndFrogsPosition};
pub use wythoff::Wythoff;
