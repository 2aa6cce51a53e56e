//! The file in which a solver keeps its work, and when that is saved.
//!
//! A search is not ended to be saved, which would lose its path. It offers its table every few nodes.

mod format;
mod journal;
mod lock;
mod questions;
mod rules;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::disk::replace;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::store::List;
use format::{BLOCK_BYTES, recognise};
pub(super) use format::{Extent, Kind, Reader, Writer, field};
use journal::Journal;
use lock::Lock;
use questions::Questions;
pub(super) use questions::{Note, Shortfall};
pub(super) use rules::Rules;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/checkpoints.md")]
struct Manual;

/// An engine offers its work after so many nodes, which makes the look at the clock cheap.
pub(super) const NODES_PER_OFFER: u64 = 64;
/// The next save is due after so many times as long as the last one took, and no sooner than this.
const WORK_PER_SAVE: u32 = 30;
const LEAST_INTERVAL: Duration = Duration::from_millis(250);

/// What writes the records of alpha-beta.
pub(super) type WriteSearch<'a> = dyn FnMut(&mut Writer<'_>) -> Result<()> + 'a;

pub(super) struct Checkpoint {
    pub(super) questions: Questions,
    pub(super) nimbers: Journal,
    path: PathBuf,
    rules: Rules,
    /// Held from the start, since a save may come when the memory is full.
    block: List<u8>,
    due: Instant,
    _lock: Lock,
}

impl Checkpoint {
    /// Takes over a path. If a checkpoint is there, checks all of it and returns it too.
    pub(super) fn open(
        path: &Path,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<(Self, Option<Reader>)> {
        let path = resolve(path)?;
        // Nothing is made beside a file that is refused.
        recognise(&path, rules)?;
        let lock = Lock::take(&path)?;
        let mut reader = Reader::open(&path, rules, meter)?;
        let mut questions = Questions::new(meter.budget());
        if let Some(reader) = &mut reader {
            reader.verify(meter)?;
            questions.read(reader, meter)?;
        }
        let checkpoint = Self {
            questions,
            nimbers: Journal::new(rules, meter.budget()),
            path,
            rules,
            block: List::filled(0, BLOCK_BYTES, meter)?,
            due: Instant::now() + LEAST_INTERVAL,
            _lock: lock,
        };
        Ok((checkpoint, reader))
    }

    /// Puts the first save off, so that it does not come straight after a long load.
    pub(super) fn start_clock(&mut self) {
        self.due = Instant::now() + LEAST_INTERVAL;
    }

    /// Saves if a limit has stopped a question, or if one has been answered and a save is due.
    pub(super) fn save_after(
        &mut self,
        error: Option<&Error>,
        search: &mut WriteSearch<'_>,
    ) -> Result<()> {
        match error {
            Some(Error::Limit(_)) => self.save(Extent::All, search),
            Some(_) => Ok(()),
            None => self.save_if_due(search),
        }
    }

    pub(super) fn save_if_due(&mut self, search: &mut WriteSearch<'_>) -> Result<()> {
        match Instant::now() >= self.due {
            true => self.save(Extent::Costliest, search),
            false => Ok(()),
        }
    }

    /// No limit stops this, since a limit is what it is for.
    pub(super) fn save(&mut self, extent: Extent, search: &mut WriteSearch<'_>) -> Result<()> {
        let started = Instant::now();
        // Something else may have been put there meanwhile.
        recognise(&self.path, self.rules)?;
        replace(&self.path, |file| {
            let mut writer = Writer::new(file, self.rules, extent, &mut self.block);
            self.questions.write(&mut writer)?;
            self.nimbers.write(&mut writer)?;
            search(&mut writer)?;
            writer.finish()
        })?;
        self.due = Instant::now() + (started.elapsed() * WORK_PER_SAVE).max(LEAST_INTERVAL);
        Ok(())
    }
}

/// The file that a path means now, even if the current folder changes. A link stays a link.
fn resolve(path: &Path) -> Result<PathBuf> {
    let resolved = match path.is_symlink() {
        true => path.canonicalize(),
        false => std::path::absolute(path),
    };
    resolved.map_err(|error| Error::io_at(path, error))
}
