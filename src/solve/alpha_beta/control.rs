//! Runs one test to its end: on more threads once it lasts, and with a larger table once it fills.

use super::lookups;
use super::path::Stop;
use super::records::Mode;
use super::stack::Stack;
use super::threads::run_together;
use super::worker::Worker;
use crate::error::{Error, Limit, Result};
use crate::limits::{Budget, Meter};
use crate::solve::checkpoint::{Checkpoint, Reader, Writer};
use crate::solve::engine::Answer;
use crate::solve::table::{Shelved, Storage, Table};
use crate::{Bounds, Value};

/// A test gets other threads only after this many nodes, since starting them takes time.
const NODES_ALONE: u64 = 1000;

/// The position that is tested, with all that must know its type.
pub(super) trait Root {
    /// `None` if the game has no keys.
    fn key_bits(&self) -> Option<u32>;
    fn is_larger_than_a_key(&self) -> bool;
    fn heap_bytes(&self) -> usize;
    /// Where the table keeps whole positions.
    fn storage(&mut self) -> &mut dyn Storage;
    /// Drops the positions of the table and of the caches.
    fn forget_copies(&mut self);
    /// Runs a search on the first thread's stack.
    fn with_stack(&mut self, search: &mut SearchOn<'_>) -> Result<Bounds, Stop>;
    fn stacks_for_threads(&mut self) -> Vec<Box<dyn Stack + Send + '_>>;
}

pub(super) type SearchOn<'a> = dyn FnMut(&mut dyn Stack) -> Result<Bounds, Stop> + 'a;

/// The table, and a worker for each thread.
pub(super) struct Control {
    table: Option<Table>,
    workers: Vec<Worker>,
    /// Lowered when the path needs the memory.
    most_table_bytes: usize,
    /// A table that has made way for the path forgets its entries before it sees them searched
    /// again. So re-search is then reported at this count of nodes, and whenever that has doubled.
    presume_re_search_at: u64,
    budget: Budget,
}

impl Control {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            table: None,
            workers: vec![Worker::new(true, budget)],
            most_table_bytes: usize::MAX,
            presume_re_search_at: u64::MAX,
            budget: budget.clone(),
        }
    }

    pub(super) fn set_threads(&mut self, threads: usize) {
        let nodes = self.nodes();
        (self.workers).resize_with(threads, || Worker::new(false, &self.budget));
        self.workers[0].track.nodes += nodes - self.nodes();
    }

    pub(super) fn nodes(&self) -> u64 {
        let counts = self.workers.iter().map(|worker| worker.track.nodes);
        counts.sum::<u64>() - self.workers[0].track.inherited_nodes
    }

    /// Writes its part of a checkpoint.
    pub(super) fn write(
        &mut self,
        ignores_points: bool,
        shelved: &Shelved<'_>,
        writer: &mut Writer<'_>,
    ) -> Result<()> {
        match (&self.table, self.workers[0].experience()) {
            (Some(table), Some(mut it)) => it.write(table, ignores_points, shelved, writer),
            _ => Ok(()),
        }
    }

    /// Takes in its part of a checkpoint, after it has forgotten all else.
    pub(super) fn read(
        &mut self,
        key_bits: u32,
        mode: Mode,
        reader: &mut Reader,
        meter: &mut Meter,
    ) -> Result<()> {
        if let Some(mut experience) = self.workers[0].experience() {
            experience.read(reader, &self.budget, meter)?;
        }
        self.table = Some(Table::read(
            key_bits,
            mode.is_wide,
            reader,
            &self.budget,
            meter,
        )?);
        Ok(())
    }

    /// What the table has on the root of a stack.
    pub(super) fn known(&self, stack: &mut dyn Stack) -> Option<Bounds> {
        let table = self.table.as_ref().filter(|it| it.has_slots())?;
        let root = stack.push_root(table, &mut Meter::unlimited()).ok()?;
        lookups::known(&root, table, stack)
    }

    pub(super) fn allow_growth(&mut self) {
        (self.most_table_bytes, self.presume_re_search_at) = (usize::MAX, u64::MAX);
        self.table.iter_mut().for_each(Table::allow_growth);
    }

    /// The caller forgets the copies of positions too.
    pub(super) fn forget(&mut self) {
        (self.table, self.most_table_bytes) = (None, usize::MAX);
        for worker in &mut self.workers {
            worker.track.cache.forget();
            worker.order.forget();
        }
    }

    pub(super) fn test(
        &mut self,
        root: &mut dyn Root,
        threshold: Value,
        effort: u64,
        mut checkpoint: Option<&mut Checkpoint>,
        meter: &mut Meter,
    ) -> Result<Answer> {
        let stop_at = self.nodes().saturating_add(effort);
        let mut alone_until = self.nodes() + NODES_ALONE;
        while self.nodes() < stop_at {
            meter.tick()?;
            if self.nodes() >= self.presume_re_search_at {
                self.presume_re_search_at = 2 * self.nodes() + 1;
                return Ok(Answer::ReSearch);
            }
            let (threads, stop_at) = match self.workers.len() {
                2.. if self.nodes() < alone_until => (1, stop_at.min(alone_until)),
                threads => (threads, stop_at),
            };
            let checkpoint = checkpoint.as_deref_mut();
            match self.search(root, threshold, threads, stop_at, checkpoint, meter) {
                Ok(bounds) => return Ok(Answer::Proved(bounds)),
                Err(Stop::Repetition) => return Ok(Answer::Repetition),
                Err(Stop::ReSearch) => {
                    let nodes = self.nodes();
                    for worker in &mut self.workers {
                        worker.track.re_searches_left = worker.track.re_searches_left.max(nodes);
                    }
                    return Ok(Answer::ReSearch);
                }
                Err(Stop::TableFull | Stop::Interrupted) => {}
                Err(Stop::Overflow) => {
                    let wider = self
                        .table
                        .take()
                        .map(|it| it.wider(root.is_larger_than_a_key()));
                    self.start_afresh(wider, self.most_table_bytes, root);
                }
                Err(Stop::Failed(error)) => match *error {
                    // One path may fit where several do not.
                    Error::Limit(Limit::Memory(_)) if threads > 1 => alone_until = u64::MAX,
                    Error::Limit(Limit::Memory(_)) if self.shrink_table(root) => {}
                    Error::Limit(Limit::Memory(_)) => return Ok(Answer::OutOfMemory),
                    error => return Err(error),
                },
            }
        }
        Ok(Answer::Unknown)
    }

    fn search(
        &mut self,
        root: &mut dyn Root,
        threshold: Value,
        threads: usize,
        stop_at: u64,
        mut checkpoint: Option<&mut Checkpoint>,
        meter: &mut Meter,
    ) -> Result<Bounds, Stop> {
        let nodes = (stop_at - self.nodes()).div_ceil(threads as u64);
        let table = (self.table).get_or_insert_with(|| Table::new(root.key_bits(), &self.budget));
        if table.is_full() {
            let heap_bytes = root.heap_bytes();
            table.make_room(root.storage(), heap_bytes, self.most_table_bytes, meter)?;
        }
        let room = table.room() / threads as u64;
        let workers = &mut self.workers[..threads];
        for worker in workers.iter_mut() {
            worker.track.entries_left = room;
            worker.track.stop_at = worker.track.nodes.saturating_add(nodes);
        }
        let answer = match workers {
            [worker] => root.with_stack(&mut |stack| {
                let checkpoint = checkpoint.as_deref_mut();
                worker.search(threshold, table, stack, None, checkpoint, meter)
            }),
            _ => {
                let stacks = root.stacks_for_threads();
                run_together(workers, stacks, threshold, table, checkpoint, meter)
            }
        };
        table.count_new_entries(match answer {
            Err(Stop::TableFull) => u64::MAX,
            _ => workers.iter().map(|it| room - it.track.entries_left).sum(),
        });
        answer
    }

    /// Leaves most of the memory to the path, once. Returns whether that freed much.
    fn shrink_table(&mut self, root: &mut dyn Root) -> bool {
        let bytes = self.table.as_mut().map_or(0, |it| it.bytes(root.storage()));
        let is_large = bytes > self.budget.left() / 4 && self.most_table_bytes == usize::MAX;
        if is_large {
            self.start_afresh(None, (bytes + self.budget.left()) / 8, root);
            self.presume_re_search_at = self.nodes();
        }
        is_large
    }

    /// Another table has other addresses, so the caches go too.
    fn start_afresh(&mut self, table: Option<Table>, most_bytes: usize, root: &mut dyn Root) {
        self.forget();
        root.forget_copies();
        (self.table, self.most_table_bytes) = (table, most_bytes);
    }
}
