//! Keys for a board with a side over 8, whose canonical positions have rows of any length.

use super::region::{DomineeringPosition, MOST_CELLS};

/// A key is the length of a row, or 0 for the small layout, above the cells.
#[derive(Clone, Copy)]
pub(super) struct LargeKeys {
    rows: u32,
    columns: u32,
}

impl LargeKeys {
    /// `None` if keys would not fit.
    #[inline]
    pub(super) fn new(rows: u32, columns: u32) -> Option<Self> {
        Some(Self { rows, columns }).filter(|keys| keys.bits() < u128::BITS)
    }

    #[inline]
    pub(super) fn bits(self) -> u32 {
        self.cell_bits() + self.columns.ilog2() + 1
    }

    #[inline]
    fn cell_bits(self) -> u32 {
        self.span(0).max(self.span(self.columns))
    }

    /// The bits that the board's rows take at this length.
    #[inline]
    fn span(self, stride: u32) -> u32 {
        match stride {
            0 => 8 * self.rows.min(8),
            _ => stride * self.rows,
        }
    }

    #[inline]
    fn fits(self, stride: u128, cells: u128) -> bool {
        stride <= self.columns.into() && cells >> self.span(stride as u32) == 0
    }

    /// `None` for a position of a larger board.
    #[inline]
    pub(super) fn key(self, position: DomineeringPosition) -> Option<u128> {
        let (stride, cells) = split(position.pack(), MOST_CELLS as u32);
        (self.fits(stride, cells)).then(|| stride << self.cell_bits() | cells)
    }

    #[inline]
    pub(super) fn position(self, key: u128) -> Option<DomineeringPosition> {
        let (stride, cells) = split(key, self.cell_bits());
        (self.fits(stride, cells))
            .then(|| DomineeringPosition::unpack(stride << MOST_CELLS | cells))
    }
}

#[inline]
fn split(packed: u128, cell_bits: u32) -> (u128, u128) {
    (packed >> cell_bits, packed & ((1 << cell_bits) - 1))
}
