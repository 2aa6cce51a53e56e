//! Which process owns a shard, and how messages get there.

use super::lot::SHARDS;
use crate::error::Result;

/// A process's place among those of a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seat {
    pub(crate) process: usize,
    pub(crate) processes: usize,
}

impl Seat {
    /// The process that writes the table.
    pub(crate) const LEADER: usize = 0;

    pub(crate) fn leads(self) -> bool {
        self.process == Self::LEADER
    }

    /// Shards are dealt in turn, since a small table has its ranges in the first few.
    pub(crate) fn owner_of(self, shard: usize) -> usize {
        shard % self.processes
    }

    pub(crate) fn owns(self, shard: usize) -> bool {
        shard < SHARDS && self.owner_of(shard) == self.process
    }
}

/// Whole records for one queue of a shard.
#[derive(Clone, Copy)]
pub(crate) struct Letter<'a> {
    pub(crate) shard: usize,
    pub(crate) channel: usize,
    pub(crate) bytes: &'a [u8],
}

impl Letter<'_> {
    pub(crate) const MOST_BYTES: usize = 4 << 10;
}

/// The way from this process to the others.
pub(crate) trait Carrier: Sync {
    fn seat(&self) -> Seat;

    /// Sends a letter to another process, and waits if that is behind.
    fn send(&self, process: usize, letter: Letter<'_>) -> Result<()>;
}
