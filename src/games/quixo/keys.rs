//! Numbers the boards from 0 to 3^cells: by which tiles are marked, then by whose they are.
//!
//! Boards with the same marked tiles have the same stage, and mostly need the same symmetry to
//! become canonical. So those that a table holds have long runs of consecutive keys.

use super::QuixoPosition;
use super::byte_table::ByteTable;
use crate::games::word::Word;

#[derive(Clone)]
pub(super) struct Keys {
    cell_count: u32,
    runs: ByteTable<Run>,
    /// For four cells' marks and the mover's tiles among them, the latter with no gaps between.
    packed: [u8; 256],
}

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
        let packed = |index: usize| {
            let marked = (index as u64 >> 4).indices().enumerate();
            marked.fold(0, |all, (rank, cell)| {
                all | (index as u8 >> cell & 1) << rank
            })
        };
        Self {
            cell_count,
            runs: ByteTable::new(cell_count, run),
            packed: std::array::from_fn(packed),
        }
    }

    pub(super) fn bits(&self) -> u32 {
        (self.count() - 1).end()
    }

    #[inline]
    fn count(&self) -> u64 {
        3_u64.pow(self.cell_count)
    }

    #[inline(always)]
    pub(super) fn key(&self, position: QuixoPosition) -> u64 {
        /// A hexadecimal digit for each set of four cells: how many it has.
        const COUNTS: u64 = 0x4332_3221_3221_2110;
        let (marked, mine) = (position.marked(), position.mine());
        let append = |owners: u64, nibble: u32| {
            let (marked, mine) = (marked >> (4 * nibble) & 15, mine >> (4 * nibble) & 15);
            let packed = self.packed[(marked << 4 | mine) as usize];
            owners << (COUNTS >> (4 * marked) & 15) | u64::from(packed)
        };
        let high = match self.cell_count {
            ..=16 => 0,
            _ => [6, 5, 4].into_iter().fold(0, append),
        };
        self.runs.reduce(marked, Run::under).first + [3, 2, 1, 0].into_iter().fold(high, append)
    }

    #[inline]
    pub(super) fn position(&self, key: u128) -> Option<QuixoPosition> {
        let mut boards = self.count();
        let mut rest = u64::try_from(key).ok().filter(|&key| key < boards)?;
        let mut marked = 0;
        for _ in 0..self.cell_count {
            // Of the boards that remain, a third have this cell blank, and they come first.
            let blank = boards / 3;
            let is_marked = rest >= blank;
            rest -= blank * u64::from(is_marked);
            boards = blank << u32::from(is_marked);
            marked = marked << 1 | u32::from(is_marked);
        }
        let mut mine = 0;
        for cell in u64::from(marked).indices() {
            mine |= (rest as u32 & 1) << cell;
            rest >>= 1;
        }
        Some(QuixoPosition::new(marked, mine))
    }
}
