//! The layout of a tree, after Reingold and Tilford: each subtree is drawn on its own, and pushed
//! against its siblings until their outlines touch. It takes time in proportion to the nodes.

use super::slot::{SPACING, Size};
use crate::draw::diagram::Diagram;
use crate::error::Limit;
use crate::limits::{Budget, Meter};
use crate::store::List;

/// The centre of each node, and then of each branch's label.
pub(super) fn centres(
    diagram: &Diagram,
    nodes: &[Size],
    labels: &[Size],
    meter: &mut Meter,
) -> Result<List<f64>, Limit> {
    // Packing from one side crowds small subtrees against that side. The mean of both is symmetric.
    let from_left = pack(diagram, nodes, labels, false, meter)?;
    let from_right = pack(diagram, nodes, labels, true, meter)?;
    let mut centres = List::filled(0.0, nodes.len(), meter)?;
    for branch in &diagram.branches {
        let offset = (from_left[branch.target] - from_right[branch.target]) / 2.0;
        centres[branch.target] = centres[branch.source] + offset;
    }
    let over_targets = diagram.branches.iter().map(|branch| centres[branch.target]);
    List::collect(centres.iter().copied().chain(over_targets), meter)
}

/// How far each node stands to the right of its parent.
fn pack(
    diagram: &Diagram,
    nodes: &[Size],
    labels: &[Size],
    mirror: bool,
    meter: &mut Meter,
) -> Result<List<f64>, Limit> {
    let mut offsets = List::filled(0.0, nodes.len(), meter)?;
    let budget = meter.budget().clone();
    let mut outlines = List::collect(nodes.iter().map(|_| Outline::new(&budget)), meter)?;
    for (index, node) in diagram.nodes.iter().enumerate().rev() {
        let mut branches = node.branches.clone();
        let (mut forest, mut last) = (Outline::new(&budget), 0.0);
        while let Some(branch) = if mirror {
            branches.next_back()
        } else {
            branches.next()
        } {
            meter.tick()?;
            let child = diagram.branches[branch].target;
            let mut subtree = std::mem::replace(&mut outlines[child], Outline::new(&budget));
            subtree.crown(labels[branch])?;
            last = forest.append(subtree);
            offsets[child] = last;
        }
        for branch in diagram.branches_of(index) {
            offsets[branch.target] -= last / 2.0;
        }
        forest.shift -= last / 2.0;
        forest.crown(nodes[index])?;
        outlines[index] = forest;
    }
    Ok(offsets)
}

/// The left and right ends of each row of a subtree, the deepest row first.
struct Outline {
    rows: List<[f64; 2]>,
    /// To be added to all of them, so that moving a subtree costs nothing.
    shift: f64,
}

impl Outline {
    fn new(budget: &Budget) -> Self {
        let rows = List::new(budget);
        Self { rows, shift: 0.0 }
    }

    /// Adds a row on top, with one slot at 0.
    fn crown(&mut self, size: Size) -> Result<(), Limit> {
        let half = size.width as f64 / 2.0;
        self.rows.push([-half - self.shift, half - self.shift])
    }

    /// Puts a subtree as close as it can stand on the right, and says where that is.
    fn append(&mut self, mut right: Self) -> f64 {
        let shared_rows = self.rows.iter().rev().zip(right.rows.iter().rev());
        let needed = shared_rows.map(|(a, b)| a[1] + self.shift + SPACING - b[0] - right.shift);
        let place = needed.reduce(f64::max).unwrap_or(0.0);
        right.shift += place;

        // The deeper outline is kept, and takes one side of the other's rows.
        let (other, side) = match right.rows.len() > self.rows.len() {
            true => (std::mem::replace(self, right), 0),
            false => (right, 1),
        };
        for (kept, row) in self.rows.iter_mut().rev().zip(other.rows.iter().rev()) {
            kept[side] = row[side] + other.shift - self.shift;
        }
        place
    }
}
