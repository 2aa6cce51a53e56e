//! Colour refinement of the labels and nodes of two minimal automata at once.

use super::automaton::NONE;
use super::colouring::{Colouring, mix};
use super::incidence::Incidence;
use super::permutation::identity;
use super::sort::sort_by;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// A state of a [`PartitionPair`] to come back to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
    pub(super) cells: u32,
    base: usize,
    /// The length and the top of each worklist.
    worklists: [(usize, u32); 2],
}

/// Two ordered partitions with matching cells: a renaming can only map a vertex into the same cell.
#[derive(Debug)]
pub(super) struct PartitionPair<'a> {
    pub(super) left: Colouring<'a>,
    pub(super) right: Colouring<'a>,
    /// The labels on the right that were individualised, in order.
    pub(super) base: List<u32>,
    /// A hash of what the latest refinement saw on the right. Symmetric choices have equal traces.
    pub(super) trace: u64,
}

impl<'a> PartitionPair<'a> {
    /// The refined pair, or `None` if refinement tells the two apart.
    pub(super) fn new(
        left: &'a Incidence<'a>,
        right: &'a Incidence<'a>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Limit> {
        if left.automaton.labels != right.automaton.labels {
            return Ok(None);
        }
        let mut pair = Self {
            left: Colouring::new(left, meter)?,
            right: Colouring::new(right, meter)?,
            base: List::new(meter.budget()),
            trace: 0,
        };
        if !(pair.split()? && pair.refine(0, meter)?) {
            return Ok(None);
        }
        pair.push_all_labels(meter)?;
        Ok(Some(pair))
    }

    /// An automaton paired with itself, which refinement cannot tell apart.
    pub(super) fn identity(incidence: &'a Incidence<'a>, meter: &mut Meter) -> Result<Self, Limit> {
        Ok(Self::new(incidence, incidence, meter)?.expect("equal sides refine alike"))
    }

    pub(super) fn labels(&self) -> u32 {
        self.left.incidence.automaton.labels
    }

    /// The labels on the right that `label` on the left may still be mapped to.
    pub(super) fn candidates(&self, label: u32) -> &[u32] {
        (self.right.partition).members(self.left.partition.cell_of(label))
    }

    /// The one vertex that `vertex` can be mapped to, or else itself.
    pub(super) fn image(&self, vertex: u32) -> u32 {
        match self.candidates(vertex) {
            &[image] => image,
            _ => vertex,
        }
    }

    /// For a symmetry: the candidate that would close the chain of images that ends in `label`.
    pub(super) fn closing_candidate(&self, label: u32) -> Option<u32> {
        let mut link = label;
        while self.right.partition.cell_of(link) != self.left.partition.cell_of(label) {
            match (self.left.partition).members(self.right.partition.cell_of(link)) {
                &[earlier] => link = earlier,
                _ => return None,
            }
        }
        Some(link)
    }

    /// The vertices that cannot stay in place, sorted, if the sides were equal at `cells` cells.
    pub(super) fn moved_since(&self, cells: u32, meter: &mut Meter) -> Result<List<u32>, Limit> {
        let (left, right) = (&self.left.partition, &self.right.partition);
        let moved = (cells..left.cells())
            .flat_map(|cell| [left.members(cell), right.members(cell)])
            .flatten()
            .copied()
            .filter(|&vertex| left.cell_of(vertex) != right.cell_of(vertex));
        let mut moved = List::collect(moved, meter)?;
        sort_by(&mut moved, Ord::cmp, meter)?;
        moved.dedup();
        Ok(moved)
    }

    /// An exact proof that [`image`](Self::image) is a symmetry, in time for what moves.
    pub(super) fn is_symmetry(&self, moved: &[u32], meter: &mut Meter) -> Result<bool, Limit> {
        if moved.iter().any(|&it| self.candidates(it).len() > 1) {
            return Ok(false);
        }
        let incidence = self.left.incidence;
        for &vertex in moved {
            for link in incidence.links.of(vertex) {
                meter.tick()?;
                let mut triple = [vertex, link.others[0], link.others[1]].map(|it| self.image(it));
                triple.rotate_right(usize::from(link.kind / 2));
                if !incidence.has_triple(triple, link.kind % 2 == 1) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Maps `label` to one of its candidates, and refines. After `false`, only `undo` makes sense.
    pub(super) fn individualise(
        &mut self,
        label: u32,
        image: u32,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let first = self.left.partition.cells();
        self.base.push(image)?;
        self.trace = 0;
        if self.left.partition.cell_of(label) != self.right.partition.cell_of(image) {
            return Ok(false);
        }
        self.left.partition.split(&[((), label)])?;
        self.right.partition.split(&[((), image)])?;
        if !self.refine(first, meter)? {
            return Ok(false);
        }
        for cell in first..self.left.partition.cells() {
            for side in [&mut self.left, &mut self.right] {
                let members = side.partition.members(cell).iter();
                for &label in members.take_while(|&&it| it < side.incidence.automaton.labels) {
                    side.worklist.push(label)?;
                }
            }
        }
        Ok(true)
    }

    fn refine(&mut self, mut first: u32, meter: &mut Meter) -> Result<bool, Limit> {
        while first < self.left.partition.cells() {
            let left = self.left.key_by_cells(first, meter)?;
            let right = self.right.key_by_cells(first, meter)?;
            self.trace = mix(self.trace, right);
            first = self.left.partition.cells();
            if left != right || !self.split()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Splits both sides by their keys, if those agree.
    fn split(&mut self) -> Result<bool, Limit> {
        let [left, right] = [&self.left, &self.right].map(|side| side.keyed.iter().map(|it| it.0));
        let agree = left.eq(right);
        if agree {
            self.left.partition.split(&self.left.keyed)?;
            self.right.partition.split(&self.right.keyed)?;
        }
        Ok(agree)
    }

    /// Puts all labels on the worklist, those with the fewest candidates on top.
    pub(super) fn push_all_labels(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let mut labels = identity(self.labels(), meter)?;
        let rank = |&label: &u32| (self.candidates(label).len(), label);
        sort_by(&mut labels, |a, b| rank(b).cmp(&rank(a)), meter)?;
        for &label in &labels {
            self.left.worklist.push(label)?;
        }
        Ok(())
    }

    pub(super) fn clear_worklist(&mut self) {
        (self.left.worklist.top, self.right.worklist.top) = (NONE, NONE);
    }

    /// The label with several candidates that last changed its cell. Finishing one corner of a
    /// structure before the next finds a wrong choice soon after it is made.
    ///
    /// With `skip_fixed`, which is for a symmetry, only labels that cannot stay in place count.
    pub(super) fn next_open_label(&mut self, skip_fixed: bool) -> Option<u32> {
        let (left, right) = (&self.left.partition, &self.right.partition);
        let is_open = |label| {
            let is_fixed = skip_fixed && left.cell_of(label) == right.cell_of(label);
            !(is_fixed || left.is_single(left.cell_of(label)))
        };
        let displaced = || skip_fixed.then(|| self.right.worklist.next(is_open))?;
        self.left.worklist.next(is_open).or_else(displaced)
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            cells: self.left.partition.cells(),
            base: self.base.len(),
            worklists: [&self.left.worklist, &self.right.worklist]
                .map(|it| (it.entries.len(), it.top)),
        }
    }

    pub(super) fn undo(&mut self, checkpoint: Checkpoint) {
        for (side, (len, top)) in [&mut self.left, &mut self.right]
            .into_iter()
            .zip(checkpoint.worklists)
        {
            side.partition.undo(checkpoint.cells);
            side.worklist.entries.truncate(len);
            side.worklist.top = top;
        }
        self.base.truncate(checkpoint.base);
    }
}
