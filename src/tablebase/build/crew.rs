//! The processes that share a build, of which there is mostly just one.

use super::folder::Folder;
use super::round::Holdings;
use super::seat::{Carrier, Letter, Seat};
use super::stop::Flow;
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::tablebase::spool::{Ledger, Spool};

/// Takes in a letter from another process. False if it makes no sense.
pub(crate) type Recipient<'a> = dyn FnMut(Letter<'_>) -> Result<bool> + Send + 'a;

/// Enters all of a job in a ledger.
pub(crate) type Entries<'a> = dyn FnMut(&mut Ledger<'_>) -> Result<()> + 'a;

/// Where a process keeps its work.
#[derive(Clone, Copy)]
pub(crate) struct WorkFiles<'a> {
    pub(crate) folder: &'a Folder,
    pub(crate) spool: &'a Spool,
}

/// What a job needs of the other processes. The defaults are right for one that works [`Alone`].
///
/// All processes call the methods from [`together`](Self::together) on in the same order, and each
/// of those returns when all have called it.
pub(crate) trait Crew: Carrier {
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
    fn last_commit<'a>(&self, files: WorkFiles<'a>) -> Result<Option<Ledger<'a>>> {
        Ledger::to_read(&files.folder.ledger, files.spool)
    }

    fn commit(
        &self,
        files: WorkFiles<'_>,
        must_sync: bool,
        entries: &mut Entries<'_>,
    ) -> Result<()> {
        let mut ledger = Ledger::to_write(&files.folder.ledger, must_sync, files.spool);
        entries(&mut ledger)?;
        ledger.save()?;
        files.spool.release_older_commit();
        Ok(())
    }

    /// Agrees that each process may now forget its ledger.
    fn renounce_commits(&self, _files: WorkFiles<'_>) -> Result<()> {
        Ok(())
    }
}

/// The crew of one process, which owns every shard.
pub(crate) struct Alone;

impl Crew for Alone {}

impl Carrier for Alone {
    fn seat(&self) -> Seat {
        Seat {
            process: Seat::LEADER,
            processes: 1,
        }
    }

    fn send(&self, _: usize, _: Letter<'_>) -> Result<()> {
        unreachable!("there is no other process")
    }
}
