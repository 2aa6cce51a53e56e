//! Numbers the boards from 0 to 3^cells: by which tiles are marked, then by whose they are.
//!
//! Boards with the same marked tiles have the same stage, and mostly need the same symmetry to
//! become canonical. So those that a table holds have long runs of consecutive keys.

use super::QuixoPosition;
use super::byte_table::{ByteTable, byte_of};
use crate::games::word::Word;

#[derive(Clone)]
pub(super) struct Keys {
    cell_count: u32,
    runs: ByteTable<Run>,
    /// For a byte of marks and the mover's tiles among them, the latter with no gaps between.
    packed: ByMarks,
    /// Undoes `packed`.
    spread: ByMarks,
}

type ByMarks = Box<[[u8; 256]; 256]>;

const POWERS_OF_THREE: [u64; 32] = {
    let (mut powers, mut exponent) = ([1; 32], 1);
    while exponent < powers.len() {
        powers[exponent] = 3 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// The keys of the boards with one set of marked tiles.
#[derive(Clone, Copy)]
struct Run {
    first: u64,
    marked: u32,
}

impl Run {
    /// Each mark on a higher cell doubles the boards that come before.
    #[inline(always)]
    fn under(self, higher: Self) -> Self {
        Self {
            first: higher.first + (self.first << higher.marked),
            marked: self.marked + higher.marked,
        }
    }
}

impl Keys {
    pub(super) fn new(cell_count: u32) -> Self {
        let run = |cells: u32, _| {
            let of_cell = |cell| Run {
                first: 3_u64.pow(cell),
                marked: 1,
            };
            let blank = Run {
                first: 0,
                marked: 0,
            };
            (u64::from(cells).indices().map(of_cell)).fold(blank, Run::under)
        };
        let by_marks = || -> ByMarks { vec![[0; 256]; 256].try_into().expect("256 rows") };
        let (mut packed, mut spread) = (by_marks(), by_marks());
        for marks in 0..256 {
            let subsets = (0..256).filter(|mine| mine & !marks == 0);
            for (rank, mine) in subsets.enumerate() {
                (packed[marks][mine], spread[marks][rank]) = (rank as u8, mine as u8);
            }
        }
        Self {
            cell_count,
            runs: ByteTable::new(cell_count, run),
            packed,
            spread,
        }
    }

    pub(super) fn bits(&self) -> u32 {
        (self.count() - 1).end()
    }

    #[inline]
    fn count(&self) -> u64 {
        POWERS_OF_THREE[self.cell_count as usize]
    }

    /// Faster than `count_ones`, unless the build may use an instruction for that.
    #[inline(always)]
    pub(super) fn marked_tiles(&self, position: QuixoPosition) -> u32 {
        self.runs.reduce(position.marked(), Run::under).marked
    }

    #[inline(always)]
    pub(super) fn key(&self, position: QuixoPosition) -> u64 {
        let (marked, mine) = (position.marked(), position.mine());
        let of_byte = |byte: usize| {
            let owners = self.packed[byte_of(marked, byte)][byte_of(mine, byte)];
            (self.runs.get(marked, byte), u64::from(owners))
        };
        let join = |(low, below): (Run, u64), (high, above): (Run, u64)| {
            (low.under(high), below | above << low.marked)
        };
        let (run, owners) = self.runs.reduce_with(of_byte, join);
        run.first + owners
    }

    #[inline]
    pub(super) fn position(&self, key: u128) -> Option<QuixoPosition> {
        let mut rest = u64::try_from(key).ok().filter(|&key| key < self.count())?;
        let (mut marked, mut count) = (0, 0);
        for power in POWERS_OF_THREE[..self.cell_count as usize].iter().rev() {
            // The boards that have this cell blank come first.
            let is_marked = rest >= power << count;
            rest = rest.min(rest.wrapping_sub(power << count));
            marked = marked << 1 | u32::from(is_marked);
            count += u32::from(is_marked);
        }
        let mut mine = 0;
        for byte in 0..self.cell_count.div_ceil(8) as usize {
            let count = self.runs.get(marked, byte).marked;
            let owners = (rest & ((1 << count) - 1)) as u8;
            mine |=
                u32::from(self.spread[byte_of(marked, byte)][usize::from(owners)]) << (8 * byte);
            rest >>= count;
        }
        Some(QuixoPosition::new(marked, mine))
    }
}
