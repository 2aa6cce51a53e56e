//! The geometry of a Quixo board: its pushes, lines and symmetries. Cells run row by row.

use std::array::from_fn;

use super::QuixoPosition;
use super::byte_table::ByteTable;
use crate::games::word::Word;

#[derive(Clone)]
pub(super) struct Board {
    pub(super) side: u32,
    pushes: Box<[Push]>,
    /// The pushes that take out one of these cells, a bit for each.
    taking: ByteTable<u64>,
    /// The pushes that end in one of these cells.
    ending: ByteTable<u64>,
    /// The lines that lack no cell of this byte.
    lines: ByteTable<u16>,
    images: ByteTable<[u64; 8]>,
}

/// A tile leaves one cell and comes in at another, and the tiles between slide along.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub(super) from: u32,
    pub(super) to: u32,
    /// The rotation of a position's word that slides a tile one cell towards `from`.
    slide: u32,
    /// In both halves of a position's word, the cells from `from` to `to`.
    span: u64,
}

/// The same cell in both halves of a position's word.
const BOTH: u64 = 1 << 32 | 1;

impl Push {
    fn new(side: u32, from: u32, to: u32) -> Self {
        let step = if from / side == to / side { 1 } else { side };
        let cells = (from.min(to)..=from.max(to)).step_by(step as usize);
        Self {
            from,
            to,
            slide: if to < from { step } else { u64::BITS - step },
            span: cells.map(|cell| BOTH << cell).sum(),
        }
    }

    #[inline(always)]
    pub(super) fn make(&self, QuixoPosition(tiles): QuixoPosition) -> QuixoPosition {
        let slid = (tiles & self.span).rotate_left(self.slide) & self.span;
        QuixoPosition(tiles & !self.span | slid | BOTH << self.to).for_opponent()
    }

    /// The position before, if the tile was marked already.
    #[inline(always)]
    pub(super) fn take_back(&self, position: QuixoPosition) -> QuixoPosition {
        let QuixoPosition(tiles) = position.for_opponent();
        let slid = (tiles & self.span).rotate_right(self.slide) & self.span;
        QuixoPosition(tiles & !self.span | slid | BOTH << self.from)
    }
}

impl Board {
    pub(super) fn new(side: u32) -> Self {
        let (cell_count, pushes, lines) = (side * side, pushes(side), lines(side));
        let pushes_at = |end: fn(&Push) -> u32| {
            ByteTable::new(cell_count, |cells, _| {
                set_of(&pushes, |push| cells >> end(push) & 1 == 1)
            })
        };
        Self {
            side,
            taking: pushes_at(|push| push.from),
            ending: pushes_at(|push| push.to),
            lines: ByteTable::new(cell_count, |cells, byte| {
                set_of(&lines, |line| line & byte & !cells == 0) as u16
            }),
            images: ByteTable::new(cell_count, |cells, _| images(side, cells)),
            pushes: pushes.into(),
        }
    }

    #[inline(always)]
    pub(super) fn push(&self, number: u8) -> &Push {
        &self.pushes[usize::from(number)]
    }

    #[inline(always)]
    pub(super) fn pushes_from(&self, cells: u32) -> impl Iterator<Item = u8> + use<> {
        numbers(self.taking.reduce(cells, |low, high| low | high))
    }

    #[inline(always)]
    pub(super) fn pushes_to(&self, cells: u32) -> impl Iterator<Item = u8> + use<> {
        numbers(self.ending.reduce(cells, |low, high| low | high))
    }

    #[inline(always)]
    pub(super) fn has_line(&self, cells: u32) -> bool {
        self.lines.reduce(cells, |low, high| low & high) != 0
    }

    /// Of the eight images, the one with the least key.
    #[inline(always)]
    pub(super) fn least_image(&self, position: QuixoPosition) -> QuixoPosition {
        /// Makes the words normal floating-point numbers, which are ordered as their bits are. Every
        /// processor takes the least of several such at once, and not all can do so for integers.
        const NORMAL: u64 = 1 << 62;
        let of_byte = |byte| {
            let marked = self.images.get(position.marked(), byte);
            let mine = self.images.get(position.mine(), byte);
            from_fn(|at| marked[at] << 32 | mine[at])
        };
        let union = |low: [u64; 8], high: [u64; 8]| from_fn(|at| low[at] | high[at]);
        let images = self.images.reduce_with(of_byte, union);
        let image = |at: usize| f64::from_bits(images[at] | NORMAL);
        let min = |one: f64, other: f64| if one < other { one } else { other };
        let least = |at| {
            min(
                min(image(at), image(at + 2)),
                min(image(at + 4), image(at + 6)),
            )
        };
        QuixoPosition(min(least(0), least(1)).to_bits() ^ NORMAL)
    }
}

#[inline(always)]
fn numbers(mut pushes: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = pushes.any().then(|| pushes.first())?;
        pushes &= pushes - 1;
        Some(first as u8)
    })
}

/// A bit for each item that passes the test.
fn set_of<T>(items: &[T], test: impl Fn(&T) -> bool) -> u64 {
    (items.iter().rev()).fold(0, |set, item| set << 1 | u64::from(test(item)))
}

fn pushes(side: u32) -> Vec<Push> {
    let mut pushes = Vec::new();
    for from in 0..side * side {
        let (row, column) = (from / side, from % side);
        let (top, left) = (column, row * side);
        let ends = [top, left, left + side - 1, top + side * (side - 1)];
        if ends.contains(&from) {
            let others = ends.into_iter().filter(|&to| to != from);
            pushes.extend(others.map(|to| Push::new(side, from, to)));
        }
    }
    pushes
}

fn lines(side: u32) -> Vec<u32> {
    let line = |first: u32, step: u32| (0..side).map(|at| 1 << (first + at * step)).sum();
    let straight = (0..side).flat_map(|at| [line(at * side, 1), line(at, side)]);
    (straight.chain([line(0, side + 1), line(side - 1, side - 1)])).collect()
}

/// The cells under each symmetry of the square, the identity first.
fn images(side: u32, cells: u32) -> [u64; 8] {
    from_fn(|symmetry| {
        let reflected = |at: u32, bit: usize| [at, side - 1 - at][symmetry >> bit & 1];
        let image = |cell: u32| {
            let (row, column) = (reflected(cell / side, 0), reflected(cell % side, 1));
            1 << [row * side + column, column * side + row][symmetry >> 2]
        };
        u64::from(cells).indices().map(image).sum()
    })
}
