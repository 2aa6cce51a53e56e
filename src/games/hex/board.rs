//! The cells of a rhombus as the bits of one word, row after row.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) side: u32,
    pub(super) cells: u64,
    /// The two edges of the first player, and of the second.
    pub(super) edges: [[u64; 2]; 2],
    /// The neighbours of each cell.
    pub(super) neighbours: [u64; 64],
}

/// The board as one player sees it.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) own: u64,
    pub(super) empty: u64,
    pub(super) edges: [u64; 2],
}

impl Board {
    pub(super) fn new(side: u32) -> Self {
        let top = (1 << side) - 1;
        let left = (0..side).fold(0, |all, row| all | 1 << (row * side));
        let mut board = Self {
            side,
            cells: top * left,
            edges: [
                [top, top << (side * (side - 1))],
                [left, left << (side - 1)],
            ],
            neighbours: [0; 64],
        };
        board.neighbours = std::array::from_fn(|cell| board.around(1 << cell));
        board
    }

    /// The cells that have a neighbour in the set.
    #[inline(always)]
    pub(super) fn around(&self, cells: u64) -> u64 {
        let [left, right] = self.edges[1];
        let (east, west) = ((cells & !right) << 1, (cells & !left) >> 1);
        (east | west | (cells | east) >> self.side | (cells | west) << self.side) & self.cells
    }

    /// The `stones` that are connected to one in `from`.
    #[inline(always)]
    pub(super) fn connected(&self, stones: u64, from: u64) -> u64 {
        let (mut known, mut group) = (0, stones & from);
        while group != known {
            (known, group) = (group, group | self.around(group) & stones);
        }
        group
    }

    #[inline]
    pub(super) fn has_joined(&self, View { own, edges, .. }: View) -> bool {
        own & edges[1] != 0 && self.connected(own, edges[0]) & edges[1] != 0
    }

    /// The fewest further stones that join the edges, unless the way is shut.
    #[inline]
    pub(super) fn stones_needed(&self, View { own, empty, edges }: View) -> Option<u32> {
        let (mut reached, mut needed) = (self.connected(own, edges[0]), 0);
        while reached & edges[1] == 0 {
            let next = (edges[0] | self.around(reached)) & empty & !reached;
            if next == 0 {
                return None;
            }
            reached |= self.connected(own & !reached | next, next);
            needed += 1;
        }
        Some(needed)
    }

    #[inline]
    pub(super) fn half_turn(&self, cells: u64) -> u64 {
        cells.reverse_bits() >> self.cells.leading_zeros()
    }
}
