//! Running the rounds, from the start or from a ledger.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::gather;
use super::layout::{Layout, Width};
use super::lot::SHARDS;
use super::plan::Schedule;
use super::post::{Post, Route};
use super::round::{Holdings, Phase, Round};
use super::shard::{Shard, report};
use super::site::Site;
use super::stop::{Flow, Stop};
use super::tally::Tally;
use super::threads::share_out;
use super::worker::{Context, Worker};
use super::writer::Writer;
use crate::error::Result;
use crate::tablebase::format::{Header, encode_keys};
use crate::tablebase::spool::{Key, Ledger};

/// A round with less work is over before a thread has started.
const LEAST_SHARED_WORKLOAD: u64 = 4 << 10;

/// All that a ledger holds.
pub(super) struct Job<'a, K> {
    site: &'a Site<'a>,
    layout: Layout,
    round: Round,
    tally: Tally,
    post: Post<'a>,
    shards: Vec<Shard<K>>,
    writer: Writer,
    splitters: Vec<u128>,
    schedule: Schedule,
}

impl<'a, K: Key> Job<'a, K> {
    pub(super) fn new(site: &'a Site<'a>, width: Width) -> Self {
        Self {
            site,
            layout: Layout::new(width, site.rules.outline()),
            round: Round::FIRST,
            tally: Tally::default(),
            post: Post::new(site.crew),
            shards: (0..SHARDS).map(|_| Shard::default()).collect(),
            writer: Writer::new(),
            splitters: Vec::new(),
            schedule: Schedule::new(),
        }
    }

    pub(super) fn run(mut self, ledger: Option<Ledger<'_>>, workers: &mut Vec<Worker>) -> Flow {
        match ledger {
            Some(mut ledger) => {
                self.enter(&mut ledger)?;
                ledger.restore()?;
            }
            None => self.begin(&mut workers[0])?,
        }
        // The table had been moved to its path, and its work not yet removed.
        let is_table_gone = self.site.folder.table.len()? < self.writer.written();
        if self.site.crew.any(is_table_gone)? {
            return Self::new(self.site, self.layout.width).run(None, workers);
        }
        self.splitters = self.tally.splitters();
        loop {
            match self.go_on(workers) {
                Err(Stop::Pause) => self.commit()?,
                Err(Stop::Limit(limit)) => {
                    self.commit()?;
                    return Err(Stop::Limit(limit));
                }
                result => return result,
            }
        }
    }

    fn begin(&mut self, worker: &mut Worker) -> Flow {
        let Site {
            rules,
            crew,
            folder,
            spool,
            ..
        } = self.site;
        crew.renounce_commits(self.site.files())?;
        folder.forget_ledgers()?;
        spool.clear()?;
        let (hands, post) = (&mut worker.hands, &self.post);
        let route = Route { post, spool };
        let sent = rules.roots().try_for_each(|root| {
            hands.meter.tick()?;
            let root = root?;
            match crew.seat().owns(root.lot.shard()) {
                true => report::<K>(&root, &self.layout, &mut hands.outbox, route),
                // Its owner lists it too, and all must find out if it does not fit.
                false => self.layout.place::<K>(&root).map(drop).ok_or(Stop::TooWide),
            }
        });
        hands.outbox.flush(route)?;
        sent
    }

    fn go_on(&mut self, workers: &mut Vec<Worker>) -> Flow {
        while self.round.phase != Phase::Write {
            let worked = self.work_round(workers);
            let holdings = self.take_stock(worked, workers)?;
            self.round
                .advance(holdings, self.layout.is_staged, &mut self.tally);
            if self.round.phase == Phase::Count {
                self.splitters = self.tally.splitters();
            }
        }
        self.gather(&mut workers[0])?;
        self.write(&mut workers[0])
    }

    fn work_round(&mut self, workers: &mut Vec<Worker>) -> Flow {
        let mut shards = std::mem::take(&mut self.shards);
        let (mut busy, mut workload) = (Vec::new(), 0);
        for (number, shard) in shards.iter_mut().enumerate() {
            if let work @ 1.. = shard.workload(self.round) {
                busy.push((number, shard));
                workload += work;
            }
        }
        let threads = match workload >= LEAST_SHARED_WORKLOAD {
            true => self.site.plan.threads.min(busy.len()),
            false => 1,
        };
        while workers.len() < threads {
            let meter = workers[0].hands.meter.for_another_thread();
            workers.push(Worker::new(&self.site.plan, meter)?);
        }
        let (context, spool) = (&self.context(), &self.site.spool);
        let result = self.site.crew.together(
            &mut |letter| self.post.take::<K>(letter, spool),
            &mut || share_out(std::mem::take(&mut busy), context, &mut workers[..threads]),
        );
        self.shards = shards;
        result
    }

    /// Adds up what all threads and processes have counted, and ends the round if it is complete.
    fn take_stock(&mut self, worked: Flow, workers: &mut [Worker]) -> Result<Holdings, Stop> {
        let (shards, spool) = (&mut self.shards, &self.site.spool);
        match worked {
            Ok(()) => (self.post)
                .deliver(|shard, channel, queue| shards[shard].receive(channel, queue, spool))?,
            Err(Stop::Failed(error)) => return Err(Stop::Failed(error)),
            Err(_) => {}
        }
        let mut holdings =
            (shards.iter().map(Shard::holdings)).fold(Holdings::default(), Holdings::and);
        let mut counted = self.tally.blank();
        for worker in workers {
            counted.add(&mut worker.hands.tally);
        }
        self.site.crew.pool(&mut counted, &mut holdings)?;
        self.tally.add(&mut counted);
        worked.map(|()| holdings)
    }

    fn context(&self) -> Context<'_> {
        Context {
            rules: self.site.rules,
            crew: self.site.crew,
            route: Route {
                post: &self.post,
                spool: &self.site.spool,
            },
            layout: self.layout,
            round: self.round,
            figures: self.tally.figures,
            unbeatable: self.tally.unbeatable(),
            splitters: &self.splitters,
            schedule: self.schedule,
            has_stopped: AtomicBool::new(false),
        }
    }

    fn gather(&mut self, worker: &mut Worker) -> Flow {
        let (Site { crew, spool, .. }, mut shards) = (self.site, std::mem::take(&mut self.shards));
        let outputs = &mut Vec::from_iter(shards.iter_mut().map(|shard| &mut shard.output));
        let result = match crew.seat().leads() {
            true => crew.together(&mut |it| gather::take(outputs, it, spool), &mut || Ok(())),
            false => crew.together(&mut |_| Ok(false), &mut || {
                gather::hand_in(outputs, &self.context(), worker)
            }),
        };
        self.shards = shards;
        result
    }

    fn write(&mut self, worker: &mut Worker) -> Flow {
        let Site {
            rules,
            crew,
            folder,
            ..
        } = self.site;
        let (witnesses, mut testimony) = (self.tally.witnesses(), 0);
        crew.together(&mut |_| Ok(false), &mut || {
            self.write_outputs(worker)?;
            testimony = rules.testimony(&witnesses, &mut worker.hands.meter)?;
            Ok(())
        })?;
        // The witnesses are from all over the game, where lines of play may have missed a difference.
        crew.agree_on_rules(testimony)?;
        if crew.seat().leads() {
            let header = Header {
                rules: rules.outline().fingerprint,
                testimony,
                counts: self.tally.counts,
                is_folded: rules.outline().is_folded,
                ..Header::default()
            };
            (self.writer).finish(header, &encode_keys(witnesses.into_iter()), &folder.table)?;
        }
        Ok(())
    }

    fn write_outputs(&mut self, worker: &mut Worker) -> Flow {
        let (table, spool) = (&self.site.folder.table, &self.site.spool);
        loop {
            self.context().may_go_on(&mut worker.hands.meter)?;
            let mut outputs = Vec::from_iter(self.shards.iter_mut().map(|shard| &mut shard.output));
            if !(self.writer).step(&mut outputs, table, &mut worker.chunk, spool)? {
                return Ok(());
            }
        }
    }

    fn commit(&mut self) -> Result<()> {
        let (site, began) = (self.site, Instant::now());
        let must_sync = self.schedule.must_sync();
        if must_sync {
            site.folder.table.sync()?;
        }
        site.crew.commit(site.files(), must_sync, &mut |ledger| {
            site.enter(&mut self.layout.width, ledger)?;
            self.enter(ledger)
        })?;
        self.schedule.restart(began);
        Ok(())
    }

    fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        self.round.enter(ledger)?;
        self.tally.enter(ledger)?;
        self.post.enter(ledger)?;
        for shard in &mut self.shards {
            shard.enter(ledger)?;
        }
        self.writer.enter(ledger)?;
        self.schedule.enter(ledger)
    }
}
