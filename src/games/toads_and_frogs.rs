//! Toads and Frogs.

use std::fmt;
use std::iter::from_fn;

use super::word::Word;
use crate::partizan::{Partizan, Side};
use crate::{Cell, Error, Picture, Result};

/// On a strip of squares, Left's toads move to the right and Right's frogs to the left.
///
/// A piece steps onto the next square if that is empty, or hops over one piece of the other kind
/// onto an empty square. A move is the square of the piece, counted from 1 at the left.
///
/// ```
/// use treeplay::games::ToadsAndFrogs;
/// use treeplay::partizan::value;
///
/// assert_eq!(value(&ToadsAndFrogs::new("T.TFF")?)?.to_string(), "^");
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToadsAndFrogs {
    start: ToadsAndFrogsPosition,
}

/// A strip of [`ToadsAndFrogs`]. It prints as the text that [`ToadsAndFrogs::new`] reads.
///
/// ```
/// use treeplay::games::ToadsAndFrogs;
/// use treeplay::partizan::{Partizan, Side};
///
/// let game = ToadsAndFrogs::new("TF.")?;
/// assert_eq!(game.play(&game.start(), Side::Left, &1).to_string(), ".FT");
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ToadsAndFrogsPosition {
    /// The lowest bit is the leftmost square.
    toads: u64,
    frogs: u64,
    length: u8,
}

impl ToadsAndFrogs {
    /// The most squares that a strip may have.
    pub const MOST_SQUARES: usize = 64;

    /// A strip such as `TT..FF`, in which `.` is an empty square. Letter case does not matter.
    ///
    /// # Errors
    /// If the text holds anything else, or more than [`MOST_SQUARES`](Self::MOST_SQUARES) squares.
    pub fn new(strip: &str) -> Result<Self> {
        let (mut toads, mut frogs) = (0, 0);
        for (square, letter) in strip.chars().enumerate() {
            if square == Self::MOST_SQUARES {
                let reason = format!("it has more than {square} squares");
                return Err(Error::invalid_parameter("strip", reason));
            }
            match letter {
                'T' | 't' => toads |= 1 << square,
                'F' | 'f' => frogs |= 1 << square,
                '.' => {}
                _ => {
                    let place = square + 1;
                    let reason = format!("square {place} is {letter:?}, and not `T`, `F` or `.`");
                    return Err(Error::invalid_parameter("strip", reason));
                }
            }
        }
        let start = ToadsAndFrogsPosition {
            toads,
            frogs,
            length: strip.len() as u8,
        };
        Ok(Self { start })
    }
}

impl ToadsAndFrogsPosition {
    fn empty(&self) -> u64 {
        first_squares(self.length.into()) & !(self.toads | self.frogs)
    }

    /// The squares that do not hold a piece that is stuck for good.
    ///
    /// No piece can hop over a stuck one, since the square that it would start from is stuck too.
    fn lively_squares(&self) -> u64 {
        let mut lively = self.empty();
        loop {
            let toads = self.toads & (lively >> 1 | self.frogs >> 1 & lively >> 2);
            let frogs = self.frogs & (lively << 1 | self.toads << 1 & lively << 2);
            if (toads | frogs) & !lively == 0 {
                return lively;
            }
            lively |= toads | frogs;
        }
    }

    fn letter(&self, square: usize) -> Option<char> {
        let pieces = [(self.toads, 'T'), (self.frogs, 'F')];
        let piece = pieces.iter().find(|(bits, _)| bits >> square & 1 == 1);
        piece.map(|&(_, letter)| letter)
    }
}

fn first_squares(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

impl Partizan for ToadsAndFrogs {
    type Position = ToadsAndFrogsPosition;
    type Move = u8;

    fn start(&self) -> Self::Position {
        self.start
    }

    fn moves(&self, strip: &Self::Position, side: Side) -> impl IntoIterator<Item = u8> {
        let empty = strip.empty();
        let mut movers = match side {
            Side::Left => strip.toads & (empty >> 1 | strip.frogs >> 1 & empty >> 2),
            Side::Right => strip.frogs & (empty << 1 | strip.toads << 1 & empty << 2),
        };
        from_fn(move || {
            let square = movers.trailing_zeros() as u8 + 1;
            movers &= movers.checked_sub(1)?;
            Some(square)
        })
    }

    fn play(&self, strip: &Self::Position, side: Side, square: &u8) -> Self::Position {
        let from: u64 = 1 << (square - 1);
        let mut after = *strip;
        let (pieces, step, hop) = match side {
            Side::Left => (&mut after.toads, from << 1, from << 2),
            Side::Right => (&mut after.frogs, from >> 1, from >> 2),
        };
        *pieces ^= from | if strip.empty() & step != 0 { step } else { hop };
        after
    }

    fn split(&self, strip: &Self::Position) -> Option<impl IntoIterator<Item = Self::Position>> {
        let mut rest = strip.lively_squares();
        Some(from_fn(move || {
            let from = rest.trailing_zeros();
            let length = rest.checked_shr(from)?.trailing_ones();
            let squares = first_squares(length);
            rest ^= squares << from;
            Some(ToadsAndFrogsPosition {
                toads: strip.toads >> from & squares,
                frogs: strip.frogs >> from & squares,
                length: length as u8,
            })
        }))
    }

    fn negative(&self, strip: &Self::Position) -> Option<Self::Position> {
        let spare = u64::BITS - u32::from(strip.length);
        Some(ToadsAndFrogsPosition {
            toads: strip.frogs.reverse_bits().unbounded_shr(spare),
            frogs: strip.toads.reverse_bits().unbounded_shr(spare),
            length: strip.length,
        })
    }

    fn key(&self, strip: &Self::Position) -> Option<u128> {
        Some(u128::from(strip.toads) << self.start.length | u128::from(strip.frogs))
    }

    fn key_bits(&self) -> u32 {
        2 * u32::from(self.start.length)
    }

    fn position_of(&self, key: u128) -> Option<Self::Position> {
        let length = self.start.length;
        let squares = first_squares(length.into());
        let (toads, frogs) = (u64::try_from(key >> length).ok()?, key as u64 & squares);
        (toads & (frogs | !squares) == 0).then_some(ToadsAndFrogsPosition {
            toads,
            frogs,
            length,
        })
    }

    /// The squares that lie behind each piece, added up.
    fn stage(&self, strip: &Self::Position) -> Option<u32> {
        let frogs = strip
            .frogs
            .indices()
            .map(|square| u32::from(strip.length) - 1 - square);
        Some(strip.toads.indices().chain(frogs).sum())
    }

    fn position_name(&self, strip: &Self::Position) -> String {
        strip.to_string()
    }

    fn picture(&self, strip: &Self::Position) -> Option<Picture> {
        let cell = |square, _| strip.letter(square).map_or(Cell::Empty, Cell::Symbol);
        Some(Picture::from_fn(strip.length.into(), 1, cell))
    }
}

impl fmt::Display for ToadsAndFrogsPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = (0..self.length.into()).map(|square| self.letter(square).unwrap_or('.'));
        f.pad(&letters.collect::<String>())
    }
}

impl fmt::Debug for ToadsAndFrogsPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ToadsAndFrogsPosition({self})")
    }
}
