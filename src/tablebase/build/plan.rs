//! How a build spends its memory, and when it commits its work.

use std::time::{Duration, Instant};

use super::layout::SHARDS;
use super::post::Outbox;
use crate::tablebase::spool::Spool;

const MEMORY_PER_THREAD: usize = 8 << 20;
/// The queues of a shard that fill at the same time.
const BUSY_QUEUES: usize = 8;
/// A thread's room for pages and for compression.
const DESK_BYTES: usize = 3 << 19;

#[derive(Clone, Copy, Debug)]
pub(super) struct MemoryPlan {
    pub(super) threads: usize,
    /// What a queue gathers before it makes a blob.
    pub(super) chunk_bytes: usize,
    /// What a thread sorts at once.
    pub(super) batch_bytes: usize,
    /// What blobs may take.
    pub(super) cache_bytes: usize,
}

impl MemoryPlan {
    pub(super) fn new(memory: usize, threads: usize) -> Self {
        let threads = threads.min(SHARDS).min(memory / MEMORY_PER_THREAD).max(1);
        let chunk_bytes = 1
            << (memory / 4 / SHARDS / BUSY_QUEUES)
                .clamp(4 << 10, 64 << 10)
                .ilog2();
        let batch_bytes = (memory / 16 / threads).min(32 << 20);
        let desks = threads * (2 * batch_bytes + Outbox::BYTES + DESK_BYTES);
        // The rest is for the lists of blobs, and for what the allocator wastes.
        let taken = chunk_bytes * SHARDS * BUSY_QUEUES + desks + memory / 8;
        Self {
            threads,
            chunk_bytes,
            batch_bytes,
            cache_bytes: memory.saturating_sub(taken),
        }
    }
}

/// A build works so many times as long as a commit will take, and then commits.
const WORK_PER_COMMIT: u32 = 20;
const LEAST_WORK: Duration = Duration::from_millis(200);
const DISK_BYTES_PER_MICROSECOND: u64 = 500;
/// The system writes out by itself what is beyond this.
const MOST_UNSYNCED_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    committed: Instant,
    least_work: Duration,
}

impl Schedule {
    /// The schedule after a commit that began at `began`.
    pub(super) fn after(began: Instant) -> Self {
        let committed = Instant::now();
        let least_work = LEAST_WORK.max((committed - began) * WORK_PER_COMMIT);
        Self {
            committed,
            least_work,
        }
    }

    pub(super) fn is_due(&self, spool: &Spool) -> bool {
        let work = self.committed.elapsed();
        work > self.least_work && {
            let (in_memory, unsynced) = spool.bytes_at_risk();
            let bytes = in_memory + unsynced.min(MOST_UNSYNCED_BYTES);
            work > Duration::from_micros(bytes / DISK_BYTES_PER_MICROSECOND) * WORK_PER_COMMIT
        }
    }
}
