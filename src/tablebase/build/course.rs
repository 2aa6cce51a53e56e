//! A build from claiming its path to clearing its work away.

use std::path::Path;

use super::folder::Folder;
use super::job::Job;
use super::layout::Width;
use super::plan::MemoryPlan;
use super::rules::Rules;
use super::site::Site;
use super::worker::{Stop, Worker};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::tablebase::spool::{Ledger, Spool};

pub(super) fn build(rules: &dyn Rules, path: &Path, threads: usize, meter: Meter) -> Result<()> {
    let plan = MemoryPlan::new(meter.budget().left(), threads);
    let (folder, file) = Folder::claim(path)?;
    let spool = Spool::new(file, meter.budget(), plan.cache_bytes, plan.chunk_bytes);
    let site = Site {
        rules,
        folder,
        spool,
        plan,
    };
    let result = solve(&site, meter).and_then(|()| site.folder.table.rename(path));
    match result {
        Ok(()) => site.folder.remove(),
        Err(error) => {
            // Work that rests on rules which must be mended is worth nothing.
            let is_spoilt = matches!(error, Error::BrokenLaw { .. } | Error::InvalidScore { .. });
            if is_spoilt || site.folder.ledger.try_exists().is_ok_and(|exists| !exists) {
                // The first error is the one to report.
                let _ = site.folder.remove();
            }
            Err(error)
        }
    }
}

/// Runs the job, and runs it anew in a wider layout if it must.
fn solve(site: &Site<'_>, meter: Meter) -> Result<()> {
    let workers = &mut vec![Worker::new(&site.plan, meter)?];
    let mut ledger = Ledger::to_read(&site.folder.ledger, &site.spool)?;
    let mut width = Width::Narrow;
    if let Some(ledger) = &mut ledger {
        site.enter(&mut width, ledger)?;
    }
    loop {
        let result = match width {
            Width::Narrow => Job::<u64>::new(site, width).run(ledger.take(), workers),
            _ => Job::<u128>::new(site, width).run(ledger.take(), workers),
        };
        match result {
            Ok(()) | Err(Stop::Pause) => return Ok(()),
            Err(Stop::Limit(limit)) => return Err(limit.into()),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::TooWide) => width = Width::ALL[width as usize + 1],
        }
    }
}
