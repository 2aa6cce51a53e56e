//! The rules of well-known games, written on the public API alone.
//!
//! Every game on a rectangular grid has a constructor `with_size`, which takes a [`BoardSize`].

mod board_size;
mod byte_rows;
mod cell_names;
mod chomp;
mod climbing;
mod connect_four;
mod cram;
mod dobutsu;
mod domineering;
mod domino;
mod dots_and_boxes;
mod frequency_rule;
mod hackenbush;
mod heap_keys;
mod hex;
mod kalah;
mod lines;
mod nim;
mod number;
mod octal;
mod othello;
mod primes;
mod quixo;
mod ranked;
mod subtraction;
mod ternary;
mod toads_and_frogs;
mod word;
mod wythoff;

pub use board_size::BoardSize;
pub use chomp::{Chomp, ChompMove, ChompPosition};
pub use climbing::TreeClimbing;
pub use connect_four::{ConnectFour, ConnectFourPosition};
pub use cram::{Cram, CramPosition};
pub use dobutsu::{Dobutsu, DobutsuMove, DobutsuPosition};
pub use domineering::{Domineering, DomineeringPosition};
pub use domino::Domino;
pub use dots_and_boxes::{DotsAndBoxes, DotsAndBoxesMove, DotsAndBoxesPosition};
pub use frequency_rule::FrequencyRule;
pub use hackenbush::{EdgeColour, Hackenbush, HackenbushPosition};
pub use hex::{Hex, HexMove, HexPosition};
pub use kalah::{Capture, Kalah, KalahPosition};
pub use lines::{LineGame, LinePosition};
pub use nim::{Nim, NimMove};
pub use number::NumberGame;
pub use octal::{Octal, OctalMove};
pub use othello::{Othello, OthelloMove, OthelloPosition};
pub use quixo::{Quixo, QuixoMove, QuixoPosition};
pub use subtraction::Subtraction;
pub use toads_and_frogs::{ToadsAndFrogs, ToadsAndFrogsPosition};
pub use wythoff::Wythoff;
