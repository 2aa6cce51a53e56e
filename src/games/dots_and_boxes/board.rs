//! Lines and boxes as the bits of one word.
//!
//! The lines are numbered in reading order: a row of level ones, then a row of upright ones. A box
//! has the number of the line above it. So the four sides of every box lie at the same distances.

use std::cmp::Ordering;

use super::images::Images;
use crate::games::word::Word;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) lines: u64,
    pub(super) boxes: u64,
    /// The sides of box 0.
    first_sides: u64,
    /// The one or two boxes beside each line.
    beside: [u64; 64],
    /// The two outer lines of each corner box, which play alike: the level one, and both.
    corners: [(u64, u64); 4],
    /// The lines, from the middle of the board outwards.
    pub(super) order: Vec<u8>,
    symmetries: Symmetries,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Symmetries {
    Oblong(Images<3>),
    Square(Images<7>),
}

/// The boxes that lack one side, and those that lack two.
#[derive(Clone, Copy)]
pub(super) struct Lacking {
    pub(super) one: u64,
    pub(super) two: u64,
}

impl Board {
    pub(super) fn new(rows: u32, columns: u32) -> Self {
        let count = 2 * rows * columns + rows + columns;
        let (bottom, right) = (2 * rows, 2 * columns);
        let line = |y, x| line_at(columns, y, x);
        let first_sides = 1 | 0b11 << columns | 1 << (2 * columns + 1);

        let (mut boxes, mut beside) = (0, [0; 64]);
        for place in (0..rows * columns).map(|n| line(n / columns * 2, n % columns * 2 + 1)) {
            boxes |= 1 << place;
            for side in Word::indices(first_sides << place) {
                beside[side as usize] |= 1 << place;
            }
        }

        let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)].map(|(y, x)| {
            let level = 1 << line(y, x.abs_diff(1));
            (level, level | 1 << line(y.abs_diff(1), x))
        });

        // Cutting the board across its long side leaves halves whose positions meet again.
        let mut order = Vec::from_iter((0..count as u8).rev());
        order.sort_by_key(|&number| {
            let (y, x) = middle_of(columns, number.into());
            let (down, across) = (y.abs_diff(rows).pow(2), x.abs_diff(columns).pow(2));
            match rows.cmp(&columns) {
                Ordering::Less => 8 * across + down,
                Ordering::Equal => across + down,
                Ordering::Greater => across + 8 * down,
            }
        });

        let mirrored = |y, x| [(y, right - x), (bottom - y, x), (bottom - y, right - x)];
        let symmetries = if rows == columns && rows > 1 {
            Symmetries::Square(Images::new(count, |number| {
                let (y, x) = middle_of(columns, number);
                // The outer lines of a corner stay level or upright, as `canonical` has left them.
                let is_corner = corners.iter().any(|(_, both)| both >> number & 1 == 1);
                let inwards = |at: u32| at.min(right - at);
                let carried = |at: u32, depth: u32| if at < rows { depth } else { right - depth };
                let (v, u) = match is_corner {
                    true => (carried(x, inwards(y)), carried(y, inwards(x))),
                    false => (x, y),
                };
                let ([a, b, c], [d, e, f]) = (mirrored(y, x), mirrored(v, u));
                [a, b, c, (v, u), d, e, f].map(|(y, x)| line(y, x))
            }))
        } else {
            Symmetries::Oblong(Images::new(count, |number| {
                let (y, x) = middle_of(columns, number);
                mirrored(y, x).map(|(y, x)| line(y, x))
            }))
        };

        Self {
            rows,
            columns,
            lines: u64::MAX >> (u64::BITS - count),
            boxes,
            first_sides,
            beside,
            corners,
            order,
            symmetries,
        }
    }

    /// The boxes that have one of `lines` at the top, on the left, on the right and at the bottom.
    #[inline(always)]
    fn by_side(&self, lines: u64) -> [u64; 4] {
        let left = lines >> self.columns;
        [lines, left, left >> 1, left >> 1 >> self.columns]
    }

    /// The boxes that have a side among `lines`.
    #[inline(always)]
    pub(super) fn touching(&self, lines: u64) -> u64 {
        let [top, left, right, bottom] = self.by_side(lines);
        (top | left | right | bottom) & self.boxes
    }

    #[inline(always)]
    pub(super) fn lacking(&self, open: u64) -> Lacking {
        let [top, left, right, bottom] = self.by_side(open);
        let (level, upright) = (top ^ bottom, left ^ right);
        let twos = (top & bottom) ^ (left & right) ^ (level & upright);
        let odd = level ^ upright;
        Lacking {
            one: odd & !twos & self.boxes,
            two: twos & !odd & self.boxes,
        }
    }

    #[inline(always)]
    pub(super) fn sides(&self, boxes: u64) -> u64 {
        let left = boxes << self.columns;
        boxes | left | left << 1 | left << 1 << self.columns
    }

    /// The sides of a set that holds one box.
    #[inline(always)]
    pub(super) fn sides_of_one(&self, single: u64) -> u64 {
        single.wrapping_mul(self.first_sides)
    }

    #[inline(always)]
    pub(super) fn beside(&self, line: u32) -> u64 {
        self.beside[line as usize % 64]
    }

    /// The boxes that drawing an open line completes.
    #[inline(always)]
    pub(super) fn completed_by(&self, open: u64, line: u32) -> u64 {
        self.beside(line) & !self.touching(open ^ 1 << line)
    }

    /// The open lines, less one of the two in each corner that has both.
    #[inline(always)]
    pub(super) fn without_twins(&self, open: u64) -> u64 {
        let twin = |&(level, both): &(u64, u64)| if open & both == both { level } else { 0 };
        open & !self.corners.iter().map(twin).fold(0, |all, one| all | one)
    }

    #[inline]
    pub(super) fn canonical(&self, mut open: u64) -> u64 {
        for (level, both) in self.corners {
            open ^= if open & both == level { both } else { 0 };
        }
        match &self.symmetries {
            Symmetries::Oblong(images) => images.least(open),
            Symmetries::Square(images) => images.least(open),
        }
    }
}

/// The line whose middle is at a place of the picture, in which dots have even coordinates.
pub(super) fn line_at(columns: u32, y: u32, x: u32) -> u32 {
    (y * (2 * columns + 1) + x) / 2
}

/// The inverse of [`line_at`].
pub(super) fn middle_of(columns: u32, line: u32) -> (u32, u32) {
    let (place, width) = (2 * line + 1, 2 * columns + 1);
    (place / width, place % width)
}
