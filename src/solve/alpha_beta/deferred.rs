//! Deferred probes of the transposition table.
//!
//! A read from main memory takes longer than a plain node does, and most frames are left within a few
//! nodes. So only a frame that has lasted is prefetched, and probed a few nodes later, together with
//! its children. That wastes those few nodes where the table knew the answer.

use super::cache::Cache;
use super::lookups::{self, probe_frame, probe_node};
use super::path::Path;
use super::stack::Stack;
use crate::Bounds;
use crate::error::Limit;
use crate::limits::Meter;
use crate::solve::table::Table;

/// The nodes that take about as long as a read from main memory.
pub(super) const NODES_PER_READ: u64 = 4;

/// How many frames have had their entries prefetched, and how many probed.
#[derive(Default)]
pub(super) struct Deferred {
    prefetched: usize,
    probed: usize,
}

impl Deferred {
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
            && now - frame.nodes_before >= NODES_PER_READ
        {
            if !frame.probes_at_once {
                table.prefetch(path.nodes[frame.node].address);
                let children = &path.nodes[path.untried(self.prefetched)];
                for child in children.iter().take(lookups::BATCH) {
                    table.prefetch(child.address);
                }
            }
            self.prefetched += 1;
        }
    }

    /// Probes what was prefetched. Returns the depth and the result of the first frame that the
    /// table settles.
    #[inline(always)]
    pub(super) fn probe(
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
            if path.frames[depth].probes_at_once {
                continue;
            } else if let Some(bounds) = probe_frame(path, depth, table, stack) {
                return Ok(Some((depth, bounds)));
            }
            let children = &path.nodes[path.untried(depth)];
            let frame = &mut path.frames[depth];
            for (index, child) in children.iter().enumerate() {
                lookups::tick(index, meter)?;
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
