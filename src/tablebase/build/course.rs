//! A build from claiming its path to clearing its work away.

use std::path::Path;

use super::crew::Crew;
use super::folder::Folder;
use super::job::Job;
use super::layout::Width;
use super::plan::MemoryPlan;
use super::rules::Rules;
use super::site::Site;
use super::stop::Stop;
use super::worker::Worker;
use crate::error::Result;
use crate::limits::Meter;
use crate::tablebase::spool::Spool;

pub(crate) fn build(
    rules: &dyn Rules,
    crew: &dyn Crew,
    path: &Path,
    threads: usize,
    meter: Meter,
) -> Result<()> {
    crew.agree_on_rules(rules.outline().of_work())?;
    let plan = MemoryPlan::new(meter.budget().left(), threads);
    let (folder, file) = Folder::claim(path, crew.seat())?;
    let spool = Spool::new(file, meter.budget(), plan.cache_bytes, plan.chunk_bytes);
    let site = Site {
        rules,
        crew,
        folder,
        spool,
        plan,
    };
    match solve(&site, meter).and_then(|()| put_in_place(&site, path)) {
        Ok(()) => site.folder.remove(),
        Err(error) => {
            if crew.is_spoilt_by(&error) || site.folder.has_no_ledger() {
                // The first error is the one to report.
                let _ = site.folder.remove();
            }
            Err(error)
        }
    }
}

/// Once this has succeeded in any process, the table is at its path.
fn put_in_place(site: &Site<'_>, path: &Path) -> Result<()> {
    let crew = site.crew;
    crew.renounce_commits(site.files())?;
    if !crew.seat().leads() {
        return crew.any(false).map(drop);
    }
    site.folder.table.rename(path)?;
    // The table is there, whether or not the others get to hear it.
    let _ = crew.any(true);
    Ok(())
}

/// Runs the job, and runs it anew in a wider layout if it must.
fn solve(site: &Site<'_>, meter: Meter) -> Result<()> {
    let workers = &mut vec![Worker::new(&site.plan, meter)?];
    let mut ledger = site.crew.last_commit(site.files())?;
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
