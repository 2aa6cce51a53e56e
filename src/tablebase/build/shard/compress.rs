//! Turning the entries of a range of keys into blocks.

use bytemuck::bytes_of;

use super::Shard;
use crate::error::Result;
use crate::store::List;
use crate::tablebase::build::post::{self, Rank};
use crate::tablebase::build::stop::Flow;
use crate::tablebase::build::worker::{Context, Worker};
use crate::tablebase::format::{BLOCK_ENTRIES, Branch, Part, encode_block};
use crate::tablebase::spool::{Buffer, Key, Ledger, Need, Queue, Record, Spool, records};
use crate::value::Value;

/// A shard's part of the file.
#[derive(Default)]
pub(in crate::tablebase::build) struct Output {
    /// The bytes of its blocks.
    pub(in crate::tablebase::build) blocks: Queue,
    /// A [`Branch`] for each, with no offset yet.
    pub(in crate::tablebase::build) branches: Queue,
    /// The entries that wait for the next batch, so that no block depends on the memory.
    unfinished: Queue,
}

impl<K: Key> Shard<K> {
    pub(super) fn compress(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        let spool = context.route.spool;
        self.solved.drop_while(|_| true, spool);
        self.inboxes
            .drain::<K, _>(post::SOLVED, context, worker, |_, _, _| Ok(()))?;

        let mut block = List::new(worker.hands.meter.budget());
        self.output
            .take_unfinished(&mut block, &mut worker.chunk, spool)?;
        let drained = self
            .inboxes
            .drain(post::ENTRIES, context, worker, |mut batch, _, _| {
                while let Some(rest) = batch.split_off(..BLOCK_ENTRIES - block.len()) {
                    block.extend_from_slice(rest)?;
                    self.output.add_block::<K>(&block, spool)?;
                    block.clear();
                }
                Ok(block.extend_from_slice(batch)?)
            });
        match drained {
            Ok(()) => self.output.add_block(&block, spool)?,
            Err(_) => self.output.unfinished.extend(&block, Need::Soon, spool)?,
        }
        drained
    }
}

impl Output {
    fn take_unfinished<K: Key>(
        &mut self,
        block: &mut List<Record<K, Rank>>,
        buffer: &mut Buffer,
        spool: &Spool,
    ) -> Result<()> {
        while !self.unfinished.is_empty() {
            block.extend_from_slice(records(self.unfinished.pop(buffer, spool)?))?;
        }
        Ok(())
    }

    fn add_block<K: Key>(&mut self, entries: &[Record<K, Rank>], spool: &Spool) -> Result<()> {
        let Some(first) = entries.first() else {
            return Ok(());
        };
        let bytes = encode_block(
            entries
                .iter()
                .map(|it| (it.key().into(), Value::from_rank(it.data))),
        );
        let (first, part) = (first.key().into(), Part::of(&bytes, 0));
        self.blocks.extend(&bytes, Need::Soon, spool)?;
        self.branches
            .push(bytes_of(&Branch { first, part }), Need::Soon, spool)
    }

    pub(super) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        let queues = [&mut self.blocks, &mut self.branches, &mut self.unfinished];
        queues.into_iter().try_for_each(|queue| queue.enter(ledger))
    }
}
