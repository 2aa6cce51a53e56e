//! Commits that all processes make, or none.
//!
//! Each writes its *next* ledger beside its last, and lets that take the last one's place only when
//! all have written theirs. So whenever they are stopped, there is a commit that all still have.
//! Work is given up in the same two steps, by a next ledger that stands for no work.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use bytemuck::{Pod, Zeroable};

use super::link::Link;
use crate::error::{Error, PeerFault, Result};
use crate::tablebase::build::crew::{Entries, WorkFiles};
use crate::tablebase::build::folder::remove;
use crate::tablebase::spool::Ledger;

/// Names a commit. It stands at the start of each process's ledger.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Stamp {
    number: u64,
    /// Drawn by lot each time that the processes start, so that a folder of another attempt shows.
    run: u64,
}

const NO_WORK: Stamp = Stamp { number: 0, run: 0 };

/// What a process can go on from.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Offer {
    last: Stamp,
    /// The last again, if there is no next.
    next: Stamp,
    lot: u64,
}

impl Offer {
    fn has(&self, stamp: Stamp) -> bool {
        stamp == self.last || stamp == self.next
    }
}

/// The number of the last commit, with this run's lot.
#[derive(Default)]
pub(super) struct Commits(Mutex<Stamp>);

impl Commits {
    /// Finds the latest commit that all have, and forgets any other.
    pub(super) fn last<'a>(&self, link: &Link, files: WorkFiles<'a>) -> Result<Option<Ledger<'a>>> {
        let folder = files.folder;
        let stamp_of = |path| Ok::<_, Error>(open(path, files)?.map(|(stamp, _)| stamp));
        let last = stamp_of(&folder.ledger)?.unwrap_or(NO_WORK);
        let own = Offer {
            last,
            next: stamp_of(&folder.next_ledger)?.unwrap_or(last),
            lot: RandomState::new().hash_one(()),
        };
        let others = link.compare(own)?;
        let lacking = |stamp| others.iter().find(|(_, offer)| !offer.has(stamp));
        let (older, newer) = (own.last.min(own.next), own.last.max(own.next));
        let common = match (lacking(newer), lacking(older)) {
            (None, _) => newer,
            (_, None) => older,
            (_, Some(&(process, _))) => {
                return Err(link.state.cluster.blame(process, PeerFault::OtherWork));
            }
        };
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Stamp {
            number: common.number,
            run: others.iter().fold(own.lot, |all, (_, it)| all ^ it.lot),
        };
        if common == NO_WORK {
            folder.forget_ledgers()?;
        } else if common == own.last {
            remove(&folder.next_ledger)?;
        } else {
            promote(files)?;
        }
        Ok(open(&folder.ledger, files)?.map(|(_, ledger)| ledger))
    }

    pub(super) fn make(
        &self,
        link: &Link,
        files: WorkFiles<'_>,
        must_sync: bool,
        entries: &mut Entries<'_>,
    ) -> Result<()> {
        // After a failure, letters may have been lost.
        link.state.check()?;
        let mut stamp = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stamp.number += 1;
        let mut ledger = Ledger::to_write(&files.folder.next_ledger, must_sync, files.spool);
        ledger.number(&mut *stamp)?;
        entries(&mut ledger)?;
        ledger.save()?;
        link.meet(&[])?;
        promote(files)?;
        files.spool.release_older_commit();
        Ok(())
    }

    pub(super) fn renounce(link: &Link, files: WorkFiles<'_>) -> Result<()> {
        if !files.folder.has_no_ledger() {
            let mut ledger = Ledger::to_write(&files.folder.next_ledger, false, files.spool);
            ledger.number(&mut { NO_WORK })?;
            ledger.save()?;
        }
        link.meet(&[]).map(drop)
    }
}

fn open<'a>(path: &'a Path, files: WorkFiles<'a>) -> Result<Option<(Stamp, Ledger<'a>)>> {
    let (Some(mut ledger), mut stamp) = (Ledger::to_read(path, files.spool)?, NO_WORK) else {
        return Ok(None);
    };
    ledger.number(&mut stamp)?;
    Ok(Some((stamp, ledger)))
}

/// If a loss of power undoes this, the next ledger is still there, and all have it.
fn promote(files: WorkFiles<'_>) -> Result<()> {
    let folder = files.folder;
    fs::rename(&folder.next_ledger, &folder.ledger).map_err(|it| Error::io_at(&folder.ledger, it))
}
