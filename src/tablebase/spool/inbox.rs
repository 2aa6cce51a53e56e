//! Records that arrive in any order and are read in the order of their keys.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::record::{Key, Record, records};
use super::{Buffer, Ledger, MOST_BLOB_BYTES, Need, Queue, Spool, radix};
use crate::error::Result;
use crate::limits::Budget;

const MOST_WAYS: usize = 16;
const SAMPLED_BLOBS: usize = 32;
const SAMPLES_PER_BLOB: usize = 8;

/// One thread's room for sorting.
pub(crate) struct Sorter {
    batch: Buffer,
    spare: Buffer,
    batch_bytes: usize,
}

impl Sorter {
    /// It takes up to twice `batch_bytes`.
    pub(crate) fn new(batch_bytes: usize, budget: &Budget) -> Self {
        Self {
            batch: Buffer::new(budget),
            spare: Buffer::new(budget),
            batch_bytes: batch_bytes.max(2 * MOST_BLOB_BYTES),
        }
    }
}

/// A queue that is split at sampled keys, as in quicksort, until a piece can be sorted in memory.
#[derive(Default)]
pub(crate) struct Inbox {
    /// New records, and those with the highest keys.
    pub(crate) queue: Queue,
    /// Pieces with ever lower keys, none empty.
    lower: Vec<Queue>,
}

impl Inbox {
    pub(crate) fn bytes(&self) -> u64 {
        self.queue.bytes() + self.lower.iter().map(Queue::bytes).sum::<u64>()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.lower.is_empty()
    }

    /// Takes some records, sorted by the bits of their keys from `lowest_bit` up.
    ///
    /// If all keys differ and none arrives meanwhile, each batch lies above the one before.
    pub(crate) fn next_batch<'a, K: Key, D: Pod>(
        &mut self,
        lowest_bit: u32,
        sorter: &'a mut Sorter,
        spool: &Spool,
    ) -> Result<&'a [Record<K, D>]> {
        while self.lowest().bytes() > sorter.batch_bytes as u64
            && self.split_lowest::<K, D>(sorter, spool)?
        {}
        let piece = self.lowest();
        let batch = (sorter.batch).first(piece.bytes().min(sorter.batch_bytes as u64) as usize)?;
        let mut len = 0;
        while !piece.is_empty()
            && let Some(bytes) = batch.get_mut(len..len + piece.next_len())
        {
            piece.pop_into(bytes, spool)?;
            len += bytes.len();
        }
        self.lower.pop_if(|piece| piece.is_empty());
        let batch = cast_slice_mut(&mut batch[..len]);
        radix::sort(batch, cast_slice_mut(sorter.spare.first(len)?), lowest_bit);
        Ok(batch)
    }

    fn lowest(&mut self) -> &mut Queue {
        self.lower.last_mut().unwrap_or(&mut self.queue)
    }

    /// Returns false if the sample has one key only.
    fn split_lowest<K: Key, D: Pod>(&mut self, sorter: &mut Sorter, spool: &Spool) -> Result<bool> {
        let splitters = splitters::<K, D>(self.lowest(), sorter, spool)?;
        if splitters.is_empty() {
            return Ok(false);
        }
        let mut whole = std::mem::take(self.lowest());
        let mut pieces = Vec::from_iter((0..=splitters.len()).map(|_| Queue::default()));
        while !whole.is_empty() {
            let chunk = whole.pop(&mut sorter.batch, spool)?;
            let grouped = cast_slice_mut(sorter.spare.first(chunk.len())?);
            let mut start = 0;
            let ends = group(records::<K, D>(chunk), &splitters, grouped);
            for (piece, end) in pieces.iter_mut().zip(ends) {
                piece.push(cast_slice(&grouped[start..end]), Need::Soon, spool)?;
                start = end;
            }
        }
        for piece in &mut pieces {
            piece.seal(spool)?;
        }
        // The highest piece has its splitter, and the lowest the least key of the sample.
        *self.lowest() = pieces.pop().unwrap_or_default();
        self.lower.extend(pieces.into_iter().rev());
        Ok(true)
    }

    pub(crate) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        self.queue.enter(ledger)?;
        ledger.list(&mut self.lower, |ledger, piece| piece.enter(ledger))
    }
}

/// Different keys of the queue, rising and above its least, that cut it into about equal pieces.
fn splitters<K: Key, D: Pod>(queue: &Queue, sorter: &mut Sorter, spool: &Spool) -> Result<Vec<K>> {
    let mut sample = Vec::new();
    for blob in (queue.blobs.iter()).step_by(queue.blobs.len().div_ceil(SAMPLED_BLOBS)) {
        let chunk = records::<K, D>(spool.read(blob, &mut sorter.batch)?);
        let stride = chunk.len().div_ceil(SAMPLES_PER_BLOB);
        sample.extend(chunk.iter().step_by(stride).map(Record::key));
    }
    sample.sort_unstable();
    sample.dedup();
    let ways = (2 * queue.bytes()).div_ceil(sorter.batch_bytes as u64);
    let stride = sample.len().div_ceil(ways.min(MOST_WAYS as u64) as usize);
    Ok(sample.into_iter().step_by(stride).skip(1).collect())
}

/// Puts the records of each piece together, and returns where each group ends.
fn group<K: Key, D: Pod>(
    chunk: &[Record<K, D>],
    splitters: &[K],
    grouped: &mut [Record<K, D>],
) -> [usize; MOST_WAYS] {
    let piece_of = |record: &Record<K, D>| splitters.partition_point(|&key| key <= record.key());
    let (mut ends, mut total) = ([0; MOST_WAYS], 0);
    for record in chunk {
        ends[piece_of(record)] += 1;
    }
    for count in &mut ends {
        (*count, total) = (total, total + *count);
    }
    for record in chunk {
        let place = &mut ends[piece_of(record)];
        grouped[*place] = *record;
        *place += 1;
    }
    ends
}
