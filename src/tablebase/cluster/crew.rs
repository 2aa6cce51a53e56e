//! One process's part in a crew of several.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering;
use std::thread;

use super::commit::Commits;
use super::dataflow::Order;
use super::link::Link;
use super::parcel::Kind;
use super::report;
use crate::error::{Error, Limit, PeerFault, Result, excerpt};
use crate::tablebase::build::crew::{Crew, Entries, Recipient, WorkFiles};
use crate::tablebase::build::round::Holdings;
use crate::tablebase::build::seat::{Carrier, Letter, Seat};
use crate::tablebase::build::stop::{Flow, Stop};
use crate::tablebase::build::tally::Tally;
use crate::tablebase::spool::Ledger;

pub(super) struct Member {
    link: Link,
    commits: Commits,
}

impl Member {
    pub(super) fn new(link: Link) -> Self {
        let commits = Commits::default();
        Self { link, commits }
    }

    /// Tells the others how the job has ended here.
    pub(super) fn leave(self, error: Option<&Error>) {
        let Some(error) = error else {
            return self.link.order(Order::Finish);
        };
        let kind = match self.is_spoilt_by(error) {
            true => Kind::LastWordsOnRules,
            false => Kind::LastWords,
        };
        (self.link).tell_all(kind, excerpt(&error.to_string()).as_bytes());
    }

    fn work_together(
        &self,
        recipient: &mut Recipient<'_>,
        work: &mut dyn FnMut() -> Flow,
    ) -> Result<Flow> {
        let link = &self.link;
        thread::scope(|scope| {
            let listener = thread::Builder::new().spawn_scoped(scope, || link.listen(recipient));
            let listener = listener.map_err(Error::io)?;
            let flow = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
                // The scope waits for the listener.
                link.state.fail(Limit::Cancelled.into());
                resume_unwind(panic)
            });
            let gravity = match &flow {
                Ok(()) => 0,
                Err(Stop::Pause | Stop::Limit(_)) => 1,
                Err(Stop::TooWide) => 2,
                Err(Stop::Failed(error)) => return Err(link.state.fail(error.clone())),
            };
            if flow.is_err() {
                link.hurry();
            }
            link.close_sitting(&[gravity])?;
            let notes = listener.join().unwrap_or_else(|it| resume_unwind(it))?;
            let others = link.decode::<u8>(notes)?.into_iter();
            let stops = others.filter_map(|(_, gravity)| match gravity {
                0 => None,
                1 => Some(Stop::Pause),
                _ => Some(Stop::TooWide),
            });
            Ok(stops
                .chain(flow.err())
                .reduce(Stop::graver)
                .map_or(Ok(()), Err))
        })
    }
}

impl Carrier for Member {
    fn seat(&self) -> Seat {
        self.link.state.cluster.seat()
    }

    fn send(&self, process: usize, letter: Letter<'_>) -> Result<()> {
        self.link.send(process, letter)
    }
}

impl Crew for Member {
    fn check(&self) -> Result<()> {
        self.link.state.check()
    }

    fn wants_pause(&self) -> bool {
        self.link.is_hurried()
    }

    fn is_spoilt_by(&self, error: &Error) -> bool {
        error.is_fault_of_rules() || self.link.state.are_rules_faulty.load(Ordering::Relaxed)
    }

    fn together(&self, recipient: &mut Recipient<'_>, work: &mut dyn FnMut() -> Flow) -> Flow {
        self.work_together(recipient, work).map_err(Stop::Failed)?
    }

    fn pool(&self, tally: &mut Tally, holdings: &mut Holdings) -> Result<()> {
        for (process, note) in self.link.meet(&report::write(tally, *holdings))? {
            let malformed = || self.link.state.blame(process, PeerFault::Malformed);
            let (mut counted, held) = report::read(&note).ok_or_else(malformed)?;
            tally.add(&mut counted);
            *holdings = holdings.and(held);
        }
        Ok(())
    }

    fn any(&self, is_so: bool) -> Result<bool> {
        let others = self.link.compare(u8::from(is_so))?;
        Ok(is_so || others.iter().any(|&(_, is_so)| is_so != 0))
    }

    fn agree_on_rules(&self, fingerprint: u64) -> Result<()> {
        let others = self.link.compare(fingerprint)?;
        let subject = "the game: its rules, its hints or where it starts";
        match others.into_iter().find(|&(_, other)| other != fingerprint) {
            Some((process, _)) => {
                let cluster = &self.link.state.cluster;
                Err(cluster.blame(process, PeerFault::Disagrees { subject }))
            }
            None => Ok(()),
        }
    }

    fn last_commit<'a>(&self, files: WorkFiles<'a>) -> Result<Option<Ledger<'a>>> {
        self.commits.last(&self.link, files)
    }

    fn commit(
        &self,
        files: WorkFiles<'_>,
        must_sync: bool,
        entries: &mut Entries<'_>,
    ) -> Result<()> {
        self.commits.make(&self.link, files, must_sync, entries)
    }

    fn renounce_commits(&self, files: WorkFiles<'_>) -> Result<()> {
        Commits::renounce(&self.link, files)
    }
}
