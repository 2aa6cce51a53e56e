//! A partition of numbers into cells, which can be split and joined again.

use super::permutation::identity;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

#[derive(Clone, Copy, Debug)]
struct Cell {
    start: u32,
    len: u32,
    /// The cell that this one was split from.
    parent: u32,
}

/// Cells are numbered in the order of their making.
///
/// In a split the largest piece keeps the cell's number. So a member changes its cell a logarithmic
/// number of times, and refinement, which looks only at new cells, takes `m log n` steps.
#[derive(Debug)]
pub(super) struct Partition {
    /// The members, each cell's side by side.
    order: List<u32>,
    places: List<u32>,
    cell_of: List<u32>,
    cells: List<Cell>,
}

impl Partition {
    /// One cell of the numbers below `count`.
    pub(super) fn new(count: u32, meter: &mut Meter) -> Result<Self, Limit> {
        let mut cells = List::with_capacity(count.max(1) as usize, meter.budget())?;
        cells.push(Cell {
            start: 0,
            len: count,
            parent: 0,
        })?;
        Ok(Self {
            order: identity(count, meter)?,
            places: identity(count, meter)?,
            cell_of: List::filled(0, count as usize, meter)?,
            cells,
        })
    }

    pub(super) fn cells(&self) -> u32 {
        self.cells.len() as u32
    }

    #[inline]
    pub(super) fn cell_of(&self, member: u32) -> u32 {
        self.cell_of[member as usize]
    }

    #[inline]
    pub(super) fn members(&self, cell: u32) -> &[u32] {
        let Cell { start, len, .. } = self.cells[cell as usize];
        &self.order[start as usize..][..len as usize]
    }

    #[inline]
    pub(super) fn is_single(&self, cell: u32) -> bool {
        self.cells[cell as usize].len == 1
    }

    pub(super) fn parent(&self, cell: u32) -> u32 {
        self.cells[cell as usize].parent
    }

    /// Splits cells by the keys of some of their members; those without a key stay together.
    ///
    /// `keyed` holds keys and members, sorted by cell and then by key.
    pub(super) fn split<K: PartialEq>(&mut self, mut keyed: &[(K, u32)]) -> Result<(), Limit> {
        while let Some(&(_, first)) = keyed.first() {
            let cell = self.cell_of(first);
            let count = (keyed.iter())
                .take_while(|(_, member)| self.cell_of(*member) == cell)
                .count();
            self.split_cell(cell, &keyed[..count])?;
            keyed = &keyed[count..];
        }
        Ok(())
    }

    fn split_cell<K: PartialEq>(&mut self, cell: u32, keyed: &[(K, u32)]) -> Result<(), Limit> {
        let Cell { mut start, len, .. } = self.cells[cell as usize];
        let rest = len - keyed.len() as u32;
        let groups = || keyed.chunk_by(|one, other| one.0 == other.0);
        let sizes = || groups().map(|group| group.len() as u32).chain([rest]);
        let mut largest = sizes().max();
        if largest == Some(len) {
            return Ok(());
        }
        for (place, &(_, member)) in (start..).zip(keyed) {
            let (old_place, evicted) = (self.places[member as usize], self.order[place as usize]);
            self.order.swap(place as usize, old_place as usize);
            self.places[evicted as usize] = old_place;
            self.places[member as usize] = place;
        }
        for len in sizes().filter(|&len| len > 0) {
            if largest.take_if(|largest| *largest == len).is_some() {
                let kept = &mut self.cells[cell as usize];
                (kept.start, kept.len) = (start, len);
            } else {
                let parent = cell;
                self.assign(Cell { start, len, parent }, self.cells());
                self.cells.push(Cell { start, len, parent })?;
            }
            start += len;
        }
        Ok(())
    }

    /// Takes back the splits made since there were `cells` cells.
    pub(super) fn undo(&mut self, cells: u32) {
        while let Some(cell) = (self.cells() > cells).then(|| self.cells.pop()).flatten() {
            self.assign(cell, cell.parent);
            let parent = &mut self.cells[cell.parent as usize];
            parent.start = parent.start.min(cell.start);
            parent.len += cell.len;
        }
    }

    fn assign(&mut self, piece: Cell, cell: u32) {
        for &member in &self.order[piece.start as usize..][..piece.len as usize] {
            self.cell_of[member as usize] = cell;
        }
    }
}
