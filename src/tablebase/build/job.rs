//! Running the rounds, from the start or from a ledger.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::layout::{Layout, Width};
use super::lot::SHARDS;
use super::plan::Schedule;
use super::post::{Post, Route};
use super::round::{Holdings, Phase, Round};
use super::shard::{Shard, report};
use super::site::Site;
use super::tally::Tally;
use super::threads::share_out;
use super::worker::{Context, Flow, Stop, Worker};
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
    post: Post,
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
            post: Post::new(),
            shards: (0..SHARDS).map(|_| Shard::default()).collect(),
            writer: Writer::new(),
            splitters: Vec::new(),
            schedule: Schedule::new(),
        }
    }

    pub(super) fn run(mut self, ledger: Option<Ledger<'_>>, workers: &mut Vec<Worker>) -> Flow {
        match ledger {
            Some(ledger) => self.enter(ledger)?,
            None => self.begin(&mut workers[0])?,
        }
        // The table had been moved to its path, and its work not yet removed.
        if self.site.folder.table.len()? < self.writer.written() {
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
            folder,
            spool,
            ..
        } = self.site;
        folder.forget_ledger()?;
        spool.clear()?;
        let (hands, post) = (&mut worker.hands, &self.post);
        let route = Route { post, spool };
        let sent = rules.roots().try_for_each(|root| {
            hands.meter.tick()?;
            report::<K>(&root?, &self.layout, &mut hands.outbox, route)
        });
        hands.outbox.flush(route)?;
        sent
    }

    fn go_on(&mut self, workers: &mut Vec<Worker>) -> Flow {
        let spool = &self.site.spool;
        while self.round.phase != Phase::Write {
            self.work_round(workers)?;
            let shards = &mut self.shards;
            (self.post)
                .deliver(|shard, channel, queue| shards[shard].receive(channel, queue, spool))?;
            let holdings = shards
                .iter()
                .map(Shard::holdings)
                .fold(Holdings::default(), Holdings::and);
            self.round
                .advance(holdings, self.layout.is_staged, &mut self.tally);
            if self.round.phase == Phase::Count {
                self.splitters = self.tally.splitters();
            }
        }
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
        let result = share_out(busy, &self.context(), &mut workers[..threads]);
        self.shards = shards;
        for worker in workers {
            self.tally.add(&mut worker.hands.tally);
        }
        result
    }

    fn context(&self) -> Context<'_> {
        Context {
            rules: self.site.rules,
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

    fn write(&mut self, worker: &mut Worker) -> Flow {
        let Site {
            rules,
            folder,
            spool,
            ..
        } = self.site;
        loop {
            self.context().may_go_on(&mut worker.hands.meter)?;
            let mut outputs = Vec::from_iter(self.shards.iter_mut().map(|shard| &mut shard.output));
            if !self
                .writer
                .step(&mut outputs, &folder.table, &mut worker.chunk, spool)?
            {
                break;
            }
        }
        let witnesses = self.tally.witnesses();
        let header = Header {
            rules: rules.outline().fingerprint,
            testimony: rules.testimony(&witnesses, &mut worker.hands.meter)?,
            counts: self.tally.counts,
            is_folded: rules.outline().is_folded,
            ..Header::default()
        };
        Ok(self
            .writer
            .finish(header, &encode_keys(witnesses.into_iter()), &folder.table)?)
    }

    fn commit(&mut self) -> Result<()> {
        let (Site { folder, spool, .. }, began) = (self.site, Instant::now());
        let must_sync = self.schedule.must_sync();
        if must_sync {
            folder.table.sync()?;
        }
        let mut ledger = Ledger::to_write(&folder.ledger, must_sync, spool);
        self.site.enter(&mut self.layout.width, &mut ledger)?;
        self.enter(ledger)?;
        self.schedule.restart(began);
        Ok(())
    }

    fn enter(&mut self, mut ledger: Ledger<'_>) -> Result<()> {
        self.round.enter(&mut ledger)?;
        self.tally.enter(&mut ledger)?;
        self.post.enter(&mut ledger)?;
        for shard in &mut self.shards {
            shard.enter(&mut ledger)?;
        }
        self.writer.enter(&mut ledger)?;
        self.schedule.enter(&mut ledger)?;
        ledger.close()
    }
}
