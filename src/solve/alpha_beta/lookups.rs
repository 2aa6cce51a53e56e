//! What the cache and the table know of the nodes of a search.

use super::path::{Frame, Node, Path};
use super::stack::Stack;
use crate::error::Limit;
use crate::limits::Meter;
use crate::solve::table::Table;
use crate::solve::window::settle;
use crate::{Bounds, Value};

/// So many look-ups are one step of the meter, and no more are prefetched at once.
pub(super) const BATCH: usize = 64;

/// Counts the look-up of the child at `index`.
#[inline(always)]
pub(super) fn tick(index: usize, meter: &mut Meter) -> Result<(), Limit> {
    match index % BATCH == BATCH - 1 {
        true => meter.tick(),
        false => Ok(()),
    }
}

#[inline(always)]
pub(super) fn known(node: &Node, table: &Table, stack: &dyn Stack) -> Option<Bounds> {
    Some(
        table
            .probe(node.address, node.slot, stack)?
            .bounds(node.banked),
    )
}

/// The table's result for the frame at `depth`, if it has one.
#[inline(always)]
pub(super) fn probe_frame(
    path: &Path,
    depth: usize,
    table: &Table,
    stack: &dyn Stack,
) -> Option<Bounds> {
    let frame = &path.frames[depth];
    probe_node(&path.nodes[frame.node], frame.threshold, table, stack)
}

/// The one bound in the table that tells whether a node reaches `threshold`, if there is one.
#[inline(always)]
pub(super) fn probe_node(
    node: &Node,
    threshold: Value,
    table: &Table,
    stack: &dyn Stack,
) -> Option<Bounds> {
    let bound = settle(known(node, table, stack)?, threshold)?;
    Some(Bounds::one_sided(bound, bound >= threshold))
}

/// Updates a frame by what `probe` knows of its children, and moves those that stay open to the
/// front. Returns how many they are, or the signature of a move that cuts off.
#[inline(always)]
pub(super) fn sift(
    frame: &mut Frame,
    children: &mut [Node],
    meter: &mut Meter,
    probe: impl Fn(&Node) -> Option<Bounds>,
) -> Result<Result<usize, u16>, Limit> {
    let mut open = 0;
    for index in 0..children.len() {
        tick(index, meter)?;
        let child = &mut children[index];
        if let Some(known) = probe(child) {
            match frame.update(known, child.keeps_turn) {
                true if frame.fails_high() => return Ok(Err(child.signature)),
                true => continue,
                false => child.standing |= standing(known),
            }
        }
        if open < index {
            children[open] = children[index];
        }
        open += 1;
    }
    Ok(Ok(open))
}

/// [`sift`] by the table. The reads from main memory all start at once.
#[inline(never)]
pub(super) fn sift_by_table(
    frame: &mut Frame,
    children: &mut [Node],
    table: &Table,
    stack: &dyn Stack,
    meter: &mut Meter,
) -> Result<Result<usize, u16>, Limit> {
    (children.iter().take(BATCH)).for_each(|it| table.prefetch(it.address));
    sift(frame, children, meter, |child| known(child, table, stack))
}

fn standing(known: Bounds) -> u8 {
    let has_lower = known.lower() > Bounds::UNKNOWN.lower();
    u8::from(has_lower) | u8::from(known.upper() < Bounds::UNKNOWN.upper()) << 1
}
