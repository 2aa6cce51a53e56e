//! The processes that share a build, of which there is mostly just one.

use super::lot::SHARDS;
use super::round::Holdings;
use super::site::Site;
use super::tally::Tally;
use super::worker::Flow;
use crate::error::{Error, Result};
use crate::tablebase::spool::Ledger;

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

/// Takes in a letter from another process. False if it makes no sense.
pub(crate) type Recipient<'a> = dyn FnMut(Letter<'_>) -> Result<bool> + Send + 'a;

/// Enters all of a job in a ledger.
pub(crate) type Entries<'a> = dyn FnMut(&mut Ledger<'_>) -> Result<()> + 'a;

/// What a job needs of the other processes. The defaults are right for one that works [`Alone`].
///
/// All processes call the methods from [`together`](Self::together) on in the same order, and each
/// of those returns when all have called it.
pub(crate) trait Crew: Sync {
    fn seat(&self) -> Seat {
        Seat {
            process: Seat::LEADER,
            processes: 1,
        }
    }

    /// Fails once the processes can no longer work together.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Whether another process has broken off this round, and waits.
    fn wants_pause(&self) -> bool {
        false
    }

    /// Whether this error means that the work rests on rules which must be mended.
    fn is_spoilt_by(&self, error: &Error) -> bool {
        error.is_fault_of_rules()
    }

    /// Sends a letter to another process, and waits if that is behind.
    fn send(&self, _process: usize, _letter: Letter<'_>) -> Result<()> {
        Ok(())
    }

    /// Runs `work`, while `recipient` takes what the others send. Stops if any of them does.
    fn together(&self, _recipient: &mut Recipient<'_>, work: &mut dyn FnMut() -> Flow) -> Flow {
        work()
    }

    /// Adds what the others have counted, and what they hold.
    fn pool(&self, _tally: &mut Tally, _holdings: &mut Holdings) -> Result<()> {
        Ok(())
    }

    /// Whether this is so for any process.
    fn any(&self, is_so: bool) -> Result<bool> {
        Ok(is_so)
    }

    /// Fails unless all have this fingerprint of the rules.
    fn agree_on_rules(&self, _fingerprint: u64) -> Result<()> {
        Ok(())
    }

    /// The ledger of the last commit that all have made.
    fn last_commit<'a>(&self, site: &'a Site<'_>) -> Result<Option<Ledger<'a>>> {
        Ledger::to_read(&site.folder.ledger, &site.spool)
    }

    fn commit(&self, site: &Site<'_>, must_sync: bool, entries: &mut Entries<'_>) -> Result<()> {
        let mut ledger = Ledger::to_write(&site.folder.ledger, must_sync, &site.spool);
        entries(&mut ledger)?;
        ledger.save()?;
        site.spool.release_older_commit();
        Ok(())
    }

    /// Agrees that each process may now forget its ledger.
    fn renounce_commits(&self, _site: &Site<'_>) -> Result<()> {
        Ok(())
    }
}

/// The crew of one process, which owns every shard.
pub(crate) struct Alone;

impl Crew for Alone {}
