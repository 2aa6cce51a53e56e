//! Domineering.

mod large_keys;
mod region;

pub use region::DomineeringPosition;

use super::{BoardSize, Domino};
use crate::partizan::{Partizan, Side};
use crate::{Cell, Error, Picture, Result};
use large_keys::LargeKeys;

/// Left lays dominoes upright and Right lays them flat, each on two free cells of a grid.
///
/// A move is a [`Domino`].
///
/// ```
/// use treeplay::games::Domineering;
/// use treeplay::partizan::value;
///
/// assert_eq!(value(&Domineering::new(2, 3)?)?.to_string(), "{2|-1/2}");
/// assert_eq!(value(&Domineering::from_rows(".#/.#/..")?)?.to_string(), "1/2");
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domineering {
    rows: usize,
    columns: usize,
    start: DomineeringPosition,
}

impl Domineering {
    /// The most cells that a board may have.
    pub const MOST_CELLS: usize = region::MOST_CELLS;

    /// An empty board of this size.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_size(size: BoardSize) -> Result<Self> {
        Self::new(size.rows, size.columns)
    }

    /// An empty board.
    ///
    /// The rows come first; [`with_size`](Self::with_size) names both sides.
    ///
    /// # Errors
    /// If the board has no cell, or more than [`MOST_CELLS`](Self::MOST_CELLS).
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        Self::with_free_cells(rows, columns, |_, _| true)
    }

    /// A board from its rows, separated by `/`, in which `.` is a free cell and `#` a taken one.
    ///
    /// # Errors
    /// If the text holds anything else, if its rows differ in length, or as [`new`](Self::new).
    pub fn from_rows(text: &str) -> Result<Self> {
        let mut letters = text.chars().zip(1..);
        if let Some((letter, place)) = letters.find(|&(letter, _)| !".#/".contains(letter)) {
            let reason = format!("character {place} is {letter:?}, and not `.`, `#` or `/`");
            return Err(Error::invalid_parameter("board", reason));
        }
        let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
        let columns = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != columns) {
            let reason = format!("row {} is not as long as row 1", row + 1);
            return Err(Error::invalid_parameter("board", reason));
        }
        Self::with_free_cells(rows.len(), columns, |row, column| rows[row][column] == b'.')
    }

    fn with_free_cells(
        rows: usize,
        columns: usize,
        is_free: impl Fn(usize, usize) -> bool,
    ) -> Result<Self> {
        if !(1..=Self::MOST_CELLS).contains(&rows.saturating_mul(columns)) {
            let most = Self::MOST_CELLS;
            let reason = format!("{rows} by {columns} is not between 1 and {most} cells");
            return Err(Error::invalid_parameter("board", reason));
        }
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let free = cells.filter(|&(row, column)| is_free(row, column));
        Ok(Self {
            rows,
            columns,
            start: DomineeringPosition::from_cells(rows, columns, free),
        })
    }

    #[inline]
    fn large_keys(&self) -> Option<LargeKeys> {
        LargeKeys::new(self.rows as u32, self.columns as u32)
    }

    /// The board's rows and columns, or more where a turned position sticks out.
    fn frame(&self, position: &DomineeringPosition) -> (usize, usize) {
        let (rows, columns) = position.extent();
        (rows.max(self.rows), columns.max(self.columns))
    }
}

impl Partizan for Domineering {
    type Position = DomineeringPosition;
    type Move = Domino;

    fn start(&self) -> DomineeringPosition {
        self.start
    }

    #[inline]
    fn moves(&self, position: &Self::Position, side: Side) -> impl IntoIterator<Item = Domino> {
        position.dominoes(side).map(move |(row, column)| Domino {
            row: row + 1,
            column: column + 1,
            vertical: side == Side::Left,
        })
    }

    #[inline]
    fn play(&self, position: &Self::Position, side: Side, mv: &Domino) -> Self::Position {
        position.without_domino(side, (mv.row - 1, mv.column - 1))
    }

    #[inline]
    fn split(&self, position: &Self::Position) -> Option<impl IntoIterator<Item = Self::Position>> {
        Some(position.parts())
    }

    #[inline]
    fn canonical(&self, position: &Self::Position) -> Option<Self::Position> {
        Some(position.least_image())
    }

    #[inline]
    fn negative(&self, position: &Self::Position) -> Option<Self::Position> {
        Some(position.transposed())
    }

    #[inline]
    fn key(&self, position: &Self::Position) -> Option<u128> {
        match self.start.small() {
            Some(_) => position.small().map(u128::from),
            None => self.large_keys()?.key(*position),
        }
    }

    fn key_bits(&self) -> u32 {
        match self.start.small() {
            Some(_) => 8 * self.rows as u32,
            None => self.large_keys().map_or(u128::BITS, LargeKeys::bits),
        }
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<Self::Position> {
        match self.start.small() {
            Some(_) => (key >> self.key_bits() == 0).then(|| DomineeringPosition::unpack(key)),
            None => self.large_keys()?.position(key),
        }
    }

    /// The cells that no domino can cover any more.
    #[inline]
    fn stage(&self, position: &Self::Position) -> Option<u32> {
        Some(((self.rows * self.columns) as u32).saturating_sub(position.playable_cells()))
    }

    fn move_name(&self, _: &Self::Position, _: Side, mv: &Domino) -> String {
        mv.to_string()
    }

    fn position_name(&self, position: &Self::Position) -> String {
        let (rows, columns) = self.frame(position);
        position.text(rows, columns)
    }

    fn picture(&self, position: &Self::Position) -> Option<Picture> {
        let (rows, columns) = self.frame(position);
        Some(Picture::from_fn(columns, rows, |column, row| {
            if position.is_free(row + 1, column + 1) {
                Cell::Empty
            } else {
                Cell::Filled
            }
        }))
    }
}
