//! Sets of cells as the bits of one word, row after row: their regions and their symmetries.

use crate::games::byte_rows;
use crate::games::word::Word;

/// A board that is at least as wide as it is high. With `BYTES` a row is a byte of a `u64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid<W, const BYTES: bool> {
    height: u32,
    width: u32,
    top_row: W,
    /// The cells that have a neighbour to their right.
    inner: W,
}

impl<W: Word, const BYTES: bool> Grid<W, BYTES> {
    pub(super) fn new(height: u32, width: u32) -> Self {
        let top_row = !W::NONE >> (W::BITS - width);
        let inner = (0..height).fold(W::NONE, |all, row| all | (top_row >> 1) << (row * width));
        Self {
            height,
            width,
            top_row,
            inner,
        }
    }

    fn width(&self) -> u32 {
        if BYTES { u8::BITS } else { self.width }
    }

    // A row may fill the whole word, so a shift by a row is made in two steps.
    fn raised(&self, cells: W) -> W {
        cells >> 1 >> (self.width() - 1)
    }

    fn lowered(&self, cells: W) -> W {
        cells << 1 << (self.width() - 1)
    }

    /// The cells whose neighbour to the right is in the set too.
    fn across(&self, cells: W) -> W {
        cells & cells >> 1 & self.inner
    }

    /// The cells whose neighbour below is in the set too.
    fn down(&self, cells: W) -> W {
        cells & self.raised(cells)
    }

    /// The cells that some domino covers.
    pub(super) fn coverable(&self, cells: W) -> W {
        let (across, down) = (self.across(cells), self.down(cells));
        across | across << 1 | down | self.lowered(down)
    }

    /// How many dominoes fit.
    pub(super) fn count(&self, cells: W) -> u32 {
        self.across(cells).count() + self.down(cells).count()
    }

    /// Lists the dominoes that fit, each as twice its first bit, and 1 more if it points down.
    ///
    /// They come from the middle outwards: a search does best to try first what breaks a region up.
    pub(super) fn list(&self, cells: W, list: &mut [u8; 256]) {
        let mut left = [self.across(cells), self.down(cells)];
        let (mut reach, mut count) = (self.middle(cells), 0_u8);
        while left != [W::NONE; 2] {
            for (down, within) in [(0, self.across(reach)), (1, self.down(reach))] {
                let mut near = left[down] & within;
                left[down] = left[down] ^ near;
                while near != W::NONE {
                    list[usize::from(count)] = 2 * near.first() as u8 + down as u8;
                    (near, count) = (near ^ W::ONE << near.first(), count + 1);
                }
            }
            reach = self.widened(reach);
        }
    }

    /// The cells, and their neighbours.
    fn widened(&self, cells: W) -> W {
        let sideways = (cells & self.inner) << 1 | cells >> 1 & self.inner;
        cells | sideways | self.raised(cells) | self.lowered(cells)
    }

    /// The one, two or four places in the middle of the rectangle around some cells.
    fn middle(&self, cells: W) -> W {
        let halves = |first: u32, last: u32| [(first + last) / 2, (first + last).div_ceil(2)];
        let columns = self.columns(cells);
        let [left, right] = halves(columns.first(), columns.end() - 1);
        let [top, bottom] = halves(
            cells.first() / self.width(),
            (cells.end() - 1) / self.width(),
        );
        let row = W::ONE << left | W::ONE << right;
        row << (top * self.width()) | row << (bottom * self.width())
    }

    /// The columns that hold a cell, as cells of the top row.
    fn columns(&self, cells: W) -> W {
        if let Some(cells) = self.as_byte_rows(cells) {
            return u64::from(byte_rows::columns(cells)).into();
        }
        let rows = (0..self.height).map(|row| cells >> (row * self.width()));
        rows.fold(W::NONE, W::bitor) & self.top_row
    }

    fn as_byte_rows(&self, cells: W) -> Option<u64> {
        BYTES.then(|| cells.low())
    }

    /// The cells that are connected to the first one.
    pub(super) fn first_region(&self, cells: W) -> W {
        let across = self.across(cells);
        let mut region = W::ONE << cells.first();
        loop {
            // A carry runs to the right end of each stretch of cells.
            let rightwards = |cells: W| cells | ((cells & across) + across) ^ across;
            let downwards = |from: W| from | self.lowered(from) & cells;
            let wider = rightwards(downwards(downwards(rightwards(region))));
            let wider = downwards(wider | wider >> 1 & across);
            let grown = wider | wider >> 1 & across | self.raised(wider) & cells;
            if grown == region || grown == cells {
                return grown;
            }
            region = grown;
        }
    }

    /// Whether a half turn maps the cells onto themselves, and no domino onto one that it meets.
    pub(super) fn can_mirror(&self, cells: W) -> bool {
        if cells == W::NONE {
            return true;
        }
        // The half turn maps bit `n` to `ends - n`, unless that wraps round the edge of the grid.
        let ends = cells.first() + cells.end() - 1;
        if cells.reversed() >> (W::BITS - cells.end()) != cells >> cells.first() {
            return false;
        }
        let (shape, width) = self.in_corner(cells);
        let height = shape.end().div_ceil(self.width());
        let has = |doubled: Option<u32>, set: W| {
            doubled.is_some_and(|bit| bit % 2 == 0 && set >> (bit / 2) & W::ONE != W::NONE)
        };
        self.half_turn(shape, height, width) == shape
            && match (height % 2, width % 2) {
                (1, 1) => !has(Some(ends), cells),
                (1, _) => !has(ends.checked_sub(1), cells),
                (_, 1) => !has(ends.checked_sub(self.width()), cells),
                _ => true,
            }
    }

    /// One set for all that differ by a shift, a reflection, or cells that make no difference.
    pub(super) fn canonical(&self, cells: W) -> W {
        let cells = self.essential(cells);
        if let Some(cells) = self.as_byte_rows(cells) {
            let images = [cells, byte_rows::transposed(cells)].map(byte_rows::least_image);
            return images[0].min(images[1]).into();
        }
        if cells == W::NONE {
            return cells;
        }
        let (shape, width) = self.in_corner(cells);
        let height = shape.end().div_ceil(self.width());
        if height < width {
            return self.least_image(shape, height, width);
        }
        let lying = self.least_image(self.transposed(shape, height), width, height);
        if height > width {
            return lying;
        }
        lying.min(self.least_image(shape, height, width))
    }

    /// Drops lone cells. Of the dead ends next to one cell it keeps one, as only one can be covered.
    pub(super) fn essential(&self, cells: W) -> W {
        let (right, below) = (self.across(cells), self.down(cells));
        let (left, above) = (right << 1, self.lowered(below));
        let (sideways, upright) = (left | right, above | below);
        let ends = (left ^ right) & !upright | (above ^ below) & !sideways;
        // The cells that have a dead end on each of their sides.
        let end_right = (ends & left) >> 1;
        let end_left = (ends & right) << 1;
        let end_below = self.raised(ends & above);
        let end_above = self.lowered(ends & below);
        let spare = (end_left & end_right) >> 1
            | self.lowered(end_below & (end_left | end_right))
            | self.raised(end_above & (end_left | end_right | end_below));
        (sideways | upright) & !spare
    }

    /// The cells moved to the top left, and the width that they span.
    fn in_corner(&self, cells: W) -> (W, u32) {
        let cells = cells >> (cells.first() / self.width() * self.width());
        let columns = self.columns(cells);
        (cells >> columns.first(), columns.end() - columns.first())
    }

    fn least_image(&self, shape: W, height: u32, width: u32) -> W {
        let rows = (0..self.height).map(|row| shape >> (row * self.width()) & self.top_row);
        let flipped = rows.fold(W::NONE, |image, row| self.lowered(image) | row)
            >> ((self.height - height) * self.width());
        let turned = |shape| self.half_turn(shape, height, width);
        shape.min(flipped).min(turned(shape)).min(turned(flipped))
    }

    fn half_turn(&self, shape: W, height: u32, width: u32) -> W {
        shape.reversed() >> (W::BITS - (height - 1) * self.width() - width)
    }

    fn transposed(&self, shape: W, height: u32) -> W {
        let mut image = W::NONE;
        for row in 0..height {
            let cells = shape >> (row * self.width());
            for column in 0..height {
                image = image | (cells >> column & W::ONE) << (column * self.width() + row);
            }
        }
        image
    }
}
