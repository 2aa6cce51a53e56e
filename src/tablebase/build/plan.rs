//! How a build spends its memory, and when it commits its work.

use std::time::{Duration, Instant};

use super::lot::SHARDS;
use super::post::Outbox;
use crate::error::Result;
use crate::tablebase::spool::{Ledger, Spool};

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
const WORK_PER_COMMIT: u32 = 16;
const LEAST_WORK: Duration = Duration::from_millis(200);
/// Waiting for the disk guards only against a loss of power, and less work is not worth that.
const PRECIOUS_WORK: Duration = Duration::from_secs(120);
const COPIED_BYTES_PER_MICROSECOND: u64 = 2000;
const SYNCED_BYTES_PER_MICROSECOND: u64 = 500;
/// The system writes out by itself what is beyond this.
const MOST_UNSYNCED_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    committed: Instant,
    /// Until then, in this call and all before it.
    worked: Duration,
    least_work: Duration,
}

impl Schedule {
    pub(super) fn new() -> Self {
        Self {
            committed: Instant::now(),
            worked: Duration::ZERO,
            least_work: LEAST_WORK,
        }
    }

    /// Whether a commit must outlast a loss of power.
    pub(super) fn must_sync(&self) -> bool {
        self.worked + self.committed.elapsed() > PRECIOUS_WORK
    }

    pub(super) fn is_due(&self, spool: &Spool) -> bool {
        let work = self.committed.elapsed();
        work > self.least_work && {
            let (in_memory, unsynced) = spool.bytes_at_risk();
            let cost = match self.must_sync() {
                true => {
                    (in_memory + unsynced.min(MOST_UNSYNCED_BYTES)) / SYNCED_BYTES_PER_MICROSECOND
                }
                false => in_memory / COPIED_BYTES_PER_MICROSECOND,
            };
            work > Duration::from_micros(cost) * WORK_PER_COMMIT
        }
    }

    /// Takes note of a commit that began at `began`.
    pub(super) fn restart(&mut self, began: Instant) {
        self.worked += began - self.committed;
        self.committed = Instant::now();
        self.least_work = LEAST_WORK.max((self.committed - began) * WORK_PER_COMMIT);
    }

    pub(super) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        let now = self.committed.elapsed();
        let mut microseconds = (self.worked + now).as_micros() as u64;
        ledger.number(&mut microseconds)?;
        self.worked = Duration::from_micros(microseconds).saturating_sub(now);
        Ok(())
    }
}
