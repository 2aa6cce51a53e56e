//! Deferred probes of the transposition table.
//!
//! A read from main memory takes longer than a node does, and most frames are left within a few
//! nodes. So only a frame that has lasted is prefetched, and probed a few nodes later, together with
//! its children. That wastes those few nodes where the table knew the answer.

use super::cache::Cache;
use super::path::{Node, Path};
use super::stack::Stack;
use crate::error::Limit;
use crate::limits::Meter;
use crate::solve::table::Table;
use crate::solve::window::settle;
use crate::{Bounds, Value};

/// How many frames have had their entries prefetched, and how many probed.
#[derive(Default)]
pub(super) struct Lookups {
    prefetched: usize,
    probed: usize,
}

impl Lookups {
    #[inline(always)]
    pub(super) fn probed(&self) -> usize {
        self.probed
    }

    /// Notes that only `depth` frames are left.
    #[inline(always)]
    pub(super) fn back_up_to(&mut self, depth: usize) {
        self.prefetched = self.prefetched.min(depth);
        self.probed = self.probed.min(depth);
    }

    /// Starts to read the entries of the frames that have lasted until `now`, a count of nodes.
    #[inline(always)]
    pub(super) fn prefetch(&mut self, path: &Path, table: &Table, now: u64) {
        while let Some(frame) = path.frames.get(self.prefetched)
            && now - frame.nodes_before >= frame.nodes_per_probe()
        {
            table.prefetch(path.nodes[frame.node].address);
            for child in &path.nodes[path.untried(self.prefetched)] {
                table.prefetch(child.address);
            }
            self.prefetched += 1;
        }
    }

    /// Probes what was prefetched. Returns the depth and the result of the first frame that the
    /// table settles.
    #[inline(always)]
    pub(super) fn probe_table(
        &mut self,
        path: &mut Path,
        table: &Table,
        cache: &mut Cache,
        stack: &mut dyn Stack,
        meter: &mut Meter,
    ) -> Result<Option<(usize, Bounds)>, Limit> {
        while self.probed < self.prefetched {
            let depth = self.probed;
            self.probed += 1;
            if let Some(bounds) = probe_frame(path, depth, table, stack) {
                return Ok(Some((depth, bounds)));
            }
            let children = &path.nodes[path.untried(depth)];
            let frame = &mut path.frames[depth];
            meter.advance(children.len() as u64)?;
            for child in children {
                let threshold = frame.threshold_after(child.keeps_turn);
                if let Some(known) = probe_node(child, threshold, table, stack) {
                    frame.update(known, child.keeps_turn);
                    if frame.fails_high() {
                        return Ok(Some((depth, frame.result())));
                    }
                    // The move is dropped when its turn comes.
                    cache.store(child, known, stack);
                }
            }
        }
        Ok(None)
    }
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
    // No value lies between this and the threshold that beta came from.
    probe_node(
        &path.nodes[frame.node],
        frame.beta.one_ply_later(),
        table,
        stack,
    )
}

/// The one bound in the table that tells whether a node reaches `threshold`, if there is one.
#[inline(always)]
fn probe_node(node: &Node, threshold: Value, table: &Table, stack: &dyn Stack) -> Option<Bounds> {
    let known = table.probe(node.address, node.slot, stack);
    settle(known, threshold).map(|bound| Bounds::one_sided(bound, bound >= threshold))
}
