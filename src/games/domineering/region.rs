//! A set of free cells, as the bits of an integer.

use std::fmt;
use std::iter::from_fn;
use std::ops::{BitAnd, BitOr, Shl, Shr};

use crate::games::byte_rows;
use crate::partizan::Side;

/// The other seven bits of a `u128` hold the length of a row.
pub(super) const MOST_CELLS: usize = 121;
const SMALL_SIDE: usize = 8;
const SMALL_LAST_COLUMN: u64 = 0x8080_8080_8080_8080;

/// The cells of the last column, for each length of a row.
static LAST_COLUMN: [u128; MOST_CELLS + 1] = {
    let mut masks = [0; MOST_CELLS + 1];
    let mut stride = 1;
    while stride <= MOST_CELLS {
        let mut end = stride;
        while end <= MOST_CELLS {
            masks[stride] |= 1 << (end - 1);
            end += stride;
        }
        stride += 1;
    }
    masks
};

/// The free cells of a [`Domineering`](super::Domineering) board.
///
/// ```
/// use treeplay::games::{Domineering, Domino};
/// use treeplay::partizan::{Partizan, Side};
///
/// let game = Domineering::new(2, 2)?;
/// let position = game.play(&game.start(), Side::Left, &Domino::vertical(1, 1));
/// assert!(!position.is_free(2, 1) && position.is_free(2, 2));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DomineeringPosition {
    /// The first 64 cells, row by row.
    low: u64,
    /// The other cells, and the length of a row. It is 0 in the *small* layout of 8 by 8 cells,
    /// where a byte is a row and mirror images take a few instructions.
    high: u64,
}

impl DomineeringPosition {
    /// Whether a cell is free. Rows and columns are counted from 1 at the top left.
    pub fn is_free(&self, row: usize, column: usize) -> bool {
        (self.cells()).any(|(above, before)| (above + 1, before + 1) == (row, column))
    }

    pub(super) fn from_cells(
        rows: usize,
        columns: usize,
        cells: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let is_small = rows.max(columns) <= SMALL_SIDE;
        let stride = if is_small { SMALL_SIDE } else { columns };
        let bits = cells.fold(0, |bits, (row, column)| bits | 1 << (row * stride + column));
        let layout = if is_small { 0 } else { stride as u128 };
        Self::unpack(layout << MOST_CELLS | bits)
    }

    #[inline]
    pub(super) fn unpack(packed: u128) -> Self {
        Self {
            low: packed as u64,
            high: (packed >> 64) as u64,
        }
    }

    #[inline]
    pub(super) fn pack(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    /// The cells, if they are in the small layout.
    #[inline]
    pub(super) fn small(self) -> Option<u64> {
        (self.high == 0).then_some(self.low)
    }

    #[inline]
    fn bits(self) -> u128 {
        self.pack() & ((1 << MOST_CELLS) - 1)
    }

    /// Other cells in the same layout.
    #[inline]
    fn with_bits(self, bits: u128) -> Self {
        Self::unpack(self.pack() ^ self.bits() | bits)
    }

    #[inline]
    fn stride(self) -> usize {
        match self.high {
            0 => SMALL_SIDE,
            _ => (self.pack() >> MOST_CELLS) as usize,
        }
    }

    /// The row and column of each free cell.
    #[inline]
    fn cells(mut self) -> impl Iterator<Item = (usize, usize)> + Clone {
        from_fn(move || {
            if let Some(cells) = self.small() {
                self.low &= cells.checked_sub(1)?;
                let index = cells.trailing_zeros() as usize;
                return Some((index / SMALL_SIDE, index % SMALL_SIDE));
            }
            let (bits, stride) = (self.bits(), self.stride());
            self = self.with_bits(bits & bits.checked_sub(1)?);
            let index = bits.trailing_zeros() as usize;
            Some((index / stride, index % stride))
        })
    }

    /// The rows and columns up to the last free cell.
    pub(super) fn extent(self) -> (usize, usize) {
        self.cells().fold((0, 0), |(rows, columns), (row, column)| {
            (rows.max(row + 1), columns.max(column + 1))
        })
    }

    /// The upper or left cell of each domino that fits.
    #[inline]
    pub(super) fn dominoes(self, side: Side) -> impl Iterator<Item = (u8, u8)> {
        let corners = match self.small() {
            Some(cells) => Links::small(cells).corners(side).into(),
            None => Links::large(self).corners(side),
        };
        let cells = self.with_bits(corners).cells();
        cells.map(|(row, column)| (row as u8, column as u8))
    }

    #[inline]
    pub(super) fn without_domino(self, side: Side, (row, column): (u8, u8)) -> Self {
        let stride = self.stride();
        let step = if side == Side::Left { stride } else { 1 };
        let corner = usize::from(row) * stride + usize::from(column);
        match self.small() {
            Some(cells) => Self::unpack((cells & !((1 | 1 << step) << corner)).into()),
            None => self.with_bits(self.bits() & !((1 | 1 << step) << corner)),
        }
    }

    /// The connected parts of more than one cell.
    #[inline]
    pub(super) fn parts(self) -> impl Iterator<Item = Self> {
        let mut rest = self.without_single_cells();
        from_fn(move || {
            let bits = rest.bits();
            let first = bits & !bits.checked_sub(1)?;
            let part = match rest.small() {
                Some(cells) => Links::small(cells).flood(first as u64, cells).into(),
                None => Links::large(rest).flood(first, bits),
            };
            rest = rest.with_bits(bits ^ part);
            Some(rest.with_bits(part))
        })
    }

    #[inline]
    pub(super) fn playable_cells(self) -> u32 {
        self.without_single_cells().bits().count_ones()
    }

    #[inline]
    fn without_single_cells(self) -> Self {
        self.with_bits(match self.small() {
            Some(cells) => Links::small(cells).neighbours(cells).into(),
            None => Links::large(self).neighbours(self.bits()),
        })
    }

    /// The least of the four mirror images of the playable cells, each pushed into the corner.
    #[inline]
    pub(super) fn least_image(self) -> Self {
        let playable = self.without_single_cells();
        match playable.small() {
            Some(cells) => Self::unpack(byte_rows::least_image(cells).into()),
            None => playable.least_large_image(),
        }
    }

    fn least_large_image(self) -> Self {
        let top = self.cells().next().map_or(0, |(row, _)| row);
        let left = self.cells().map(|(_, column)| column).min().unwrap_or(0);
        let (bottom, right) = self.extent();
        let image = |upside_down: bool, mirrored: bool| {
            let cells = self.cells().map(|(row, column)| {
                let across = |flip, at, from, to| if flip { to - 1 - at } else { at - from };
                (
                    across(upside_down, row, top, bottom),
                    across(mirrored, column, left, right),
                )
            });
            Self::from_cells(bottom - top, right - left, cells).pack()
        };
        let plain = image(false, false);
        Self::unpack(match u64::try_from(plain) {
            Ok(cells) => byte_rows::least_image(cells).into(),
            Err(_) => {
                (plain.min(image(false, true))).min(image(true, false).min(image(true, true)))
            }
        })
    }

    /// The cells with rows and columns exchanged.
    #[inline]
    pub(super) fn transposed(self) -> Self {
        let Some(cells) = self.small() else {
            let (rows, columns) = self.extent();
            return Self::from_cells(columns, rows, self.cells().map(|(r, c)| (c, r)));
        };
        Self::unpack(byte_rows::transposed(cells).into())
    }

    pub(super) fn text(self, rows: usize, columns: usize) -> String {
        let mut lines = vec![vec!['#'; columns]; rows];
        for (row, column) in self.cells() {
            lines[row][column] = '.';
        }
        lines.join(&'/').into_iter().collect()
    }
}

impl fmt::Debug for DomineeringPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = self.extent();
        write!(f, "DomineeringPosition({})", self.text(rows, columns))
    }
}

/// The free cells that have a free cell below them, and those that have one to their right.
#[derive(Clone, Copy)]
struct Links<Bits> {
    down: Bits,
    right: Bits,
    stride: usize,
}

impl Links<u64> {
    #[inline]
    fn small(cells: u64) -> Self {
        Self::new(cells, !SMALL_LAST_COLUMN, SMALL_SIDE)
    }
}

impl Links<u128> {
    fn large(position: DomineeringPosition) -> Self {
        let stride = position.stride();
        Self::new(position.bits(), !LAST_COLUMN[stride], stride)
    }
}

impl<Bits> Links<Bits>
where
    Bits: Copy + Eq + BitAnd<Output = Bits> + BitOr<Output = Bits>,
    Bits: Shl<usize, Output = Bits> + Shr<usize, Output = Bits>,
{
    #[inline]
    fn new(cells: Bits, all_but_last_column: Bits, stride: usize) -> Self {
        Self {
            down: cells & cells >> stride,
            right: cells & cells >> 1 & all_but_last_column,
            stride,
        }
    }

    #[inline]
    fn corners(self, side: Side) -> Bits {
        match side {
            Side::Left => self.down,
            Side::Right => self.right,
        }
    }

    #[inline]
    fn neighbours(self, cells: Bits) -> Bits {
        let vertical = (cells & self.down) << self.stride | cells >> self.stride & self.down;
        vertical | (cells & self.right) << 1 | cells >> 1 & self.right
    }

    /// The cells of `all` that are connected to `part`.
    #[inline]
    fn flood(self, mut part: Bits, all: Bits) -> Bits {
        loop {
            let grown = part | self.neighbours(part);
            if grown == part || grown == all {
                return grown;
            }
            part = grown;
        }
    }
}
