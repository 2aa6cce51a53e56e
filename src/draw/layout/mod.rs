//! Places nodes and labels so that nothing overlaps.
//!
//! Everything stands in rows: a row of nodes, a row of labels, a row of nodes. A branch has a slot
//! of its own in every row that it passes, runs straight through it, and bends only between rows.

mod merged;
mod slot;
mod tidy;

pub(super) use slot::{Route, Size, Slot};

use super::diagram::Diagram;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// `y` grows away from the root.
#[derive(Debug)]
pub(super) struct Layout {
    /// Those of the nodes come first, in their order.
    pub(super) slots: List<Slot>,
    pub(super) routes: List<Route>,
    /// Where each row begins and ends.
    pub(super) rows: List<[i64; 2]>,
    pub(super) size: Size,
}

impl Layout {
    pub(super) fn new(
        diagram: &Diagram,
        nodes: &[Size],
        labels: &[Size],
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let row_of = |node: usize| 2 * diagram.nodes[node].layer;
        let slot = |size, row| Slot { size, row, x: 0 };
        let of_nodes = (nodes.iter().enumerate()).map(|(node, &size)| slot(size, row_of(node)));
        let mut slots = List::collect(of_nodes, meter)?;
        let mut routes = List::with_capacity(labels.len(), meter.budget())?;
        for (branch, &label_size) in diagram.branches.iter().zip(labels) {
            let mut ends = [branch.source, branch.target];
            ends.sort_by_key(|&node| row_of(node));
            let [first_row, last_row] = ends.map(row_of);
            let rows = first_row + 1..last_row.max(first_row + 2);
            let between = slots.len()..slots.len() + rows.len();
            meter.advance(rows.len() as u64)?;
            slots.extend(rows.map(|row| slot(Size::default(), row)))?;
            let label = match ends[0] == branch.source {
                true => between.start,
                false => between.end - 1,
            };
            slots[label].size = label_size;
            routes.push(Route {
                first: ends[0],
                between,
                last: Some(ends[1]).filter(|&last| last != ends[0]),
                label,
            })?;
        }
        slots.shrink_to_fit();

        let centres = match diagram.is_tree() {
            true => tidy::centres(diagram, nodes, labels, meter)?,
            false => merged::centres(&slots, &routes, meter)?,
        };
        let left_edge = |(slot, x): (&Slot, &f64)| x - slot.size.width as f64 / 2.0;
        let left = slots
            .iter()
            .zip(&centres)
            .map(left_edge)
            .fold(f64::MAX, f64::min);
        for (slot, x) in slots.iter_mut().zip(&centres) {
            slot.x = (x - left).round() as i64;
        }

        let rows = stack_rows(&slots, &routes, meter)?;
        let right_edges = slots.iter().map(|slot| slot.x + slot.size.width / 2);
        let size = Size {
            width: right_edges.max().unwrap_or(0),
            height: rows.last().map_or(0, |row| row[1]),
        };
        Ok(Self {
            slots,
            routes,
            rows,
            size,
        })
    }

    /// The centre of a slot.
    pub(super) fn y(&self, slot: &Slot) -> i64 {
        let [start, end] = self.rows[slot.row];
        (start + end) / 2
    }
}

/// Makes each row as high as its slots, and leaves more room where branches spread far.
fn stack_rows(
    slots: &[Slot],
    routes: &[Route],
    meter: &mut Meter,
) -> Result<List<[i64; 2]>, Limit> {
    let count = slots.iter().map(|slot| slot.row + 1).max().unwrap_or(0);
    let mut heights = List::filled(0, count, meter)?;
    let mut spreads = List::filled(0, count, meter)?;
    for slot in slots {
        heights[slot.row] = slot.size.height.max(heights[slot.row]);
    }
    for pair in routes.iter().flat_map(Route::links) {
        meter.tick()?;
        let (from, to) = (slots[pair[0]], slots[pair[1]]);
        spreads[from.row] = (to.x - from.x).abs().max(spreads[from.row]);
    }
    let mut start = 0;
    let place = |(&height, spread): (&i64, &i64)| {
        let row = [start, start + height];
        start += height + 8 + (2 * spread.isqrt()).min(200);
        row
    };
    List::collect(heights.iter().zip(&spreads).map(place), meter)
}
