//! Records that wait for their turn.

use std::collections::VecDeque;

use bytemuck::{Pod, cast_slice};

use super::{Blob, Buffer, Ledger, MOST_BLOB_BYTES, Need, Spool};
use crate::error::Result;
use crate::store::List;

/// Records of one size, first in and first out.
#[derive(Default)]
pub(crate) struct Queue {
    pub(super) blobs: VecDeque<Blob>,
    /// The latest records, until there are enough for a blob.
    tail: Option<List<u8>>,
    bytes: u64,
}

impl Queue {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    /// Adds whole records, of no more bytes than a blob may have.
    pub(crate) fn push(&mut self, bytes: &[u8], need: Need, spool: &Spool) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.bytes += bytes.len() as u64;
        let tail = self.tail.get_or_insert_with(|| List::new(&spool.budget));
        if tail.len() + bytes.len() > spool.chunk_bytes {
            add_blob(&mut self.blobs, tail, need, spool)?;
            tail.clear();
            if bytes.len() > spool.chunk_bytes / 2 {
                return add_blob(&mut self.blobs, bytes, need, spool);
            }
        }
        tail.reserve_exact((tail.len() + bytes.len()).next_power_of_two() - tail.len())?;
        Ok(tail.extend_from_slice(bytes)?)
    }

    /// Adds any number of records.
    pub(crate) fn extend<R: Pod>(
        &mut self,
        records: &[R],
        need: Need,
        spool: &Spool,
    ) -> Result<()> {
        let mut chunks = records.chunks(spool.chunk_bytes / size_of::<R>());
        chunks.try_for_each(|chunk| self.push(cast_slice(chunk), need, spool))
    }

    pub(crate) fn append(&mut self, mut other: Self, need: Need, spool: &Spool) -> Result<()> {
        if self.is_empty() {
            *self = other;
            return Ok(());
        }
        let tail = other.tail.as_deref().unwrap_or_default();
        self.bytes += other.bytes - tail.len() as u64;
        self.blobs.append(&mut other.blobs);
        self.push(tail, need, spool)
    }

    /// How many bytes the next [`pop`](Self::pop) gives.
    pub(super) fn next_len(&self) -> usize {
        match self.blobs.front() {
            Some(blob) => blob.len as usize,
            None => self.bytes as usize,
        }
    }

    /// Takes the first few records; none if the queue is empty.
    pub(crate) fn pop<'a>(&mut self, buffer: &'a mut Buffer, spool: &Spool) -> Result<&'a [u8]> {
        let bytes = buffer.first(self.next_len())?;
        self.pop_into(bytes, spool)?;
        Ok(bytes)
    }

    pub(super) fn pop_into(&mut self, bytes: &mut [u8], spool: &Spool) -> Result<()> {
        self.bytes -= bytes.len() as u64;
        if let Some(blob) = self.blobs.pop_front() {
            spool.copy(&blob, bytes)?;
            spool.discard(blob);
        } else if let Some(tail) = &self.tail {
            bytes.copy_from_slice(tail);
        }
        if self.is_empty() {
            *self = Self::default();
        }
        Ok(())
    }

    /// Turns the tail into a blob.
    pub(super) fn seal(&mut self, spool: &Spool) -> Result<()> {
        let tail = self.tail.take();
        add_blob(
            &mut self.blobs,
            tail.as_deref().unwrap_or_default(),
            Need::Soon,
            spool,
        )
    }

    pub(crate) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        self.seal(ledger.spool)?;
        let mut blobs = Vec::from(std::mem::take(&mut self.blobs));
        ledger.list(&mut blobs, Ledger::blob)?;
        self.bytes = blobs.iter().map(|blob| u64::from(blob.len)).sum();
        self.blobs = blobs.into();
        Ok(())
    }
}

/// Adds single records to a queue, a few dozen at a time.
pub(crate) struct Appender<'a, R> {
    queue: &'a mut Queue,
    spool: &'a Spool,
    waiting: [R; 64],
    len: usize,
}

impl<'a, R: Pod> Appender<'a, R> {
    pub(crate) fn new(queue: &'a mut Queue, spool: &'a Spool) -> Self {
        let waiting = [R::zeroed(); 64];
        Self {
            queue,
            spool,
            waiting,
            len: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, record: R) -> Result<()> {
        self.waiting[self.len] = record;
        self.len += 1;
        match self.len == self.waiting.len() {
            true => self.finish(),
            false => Ok(()),
        }
    }

    pub(crate) fn finish(&mut self) -> Result<()> {
        let waiting = &self.waiting[..std::mem::take(&mut self.len)];
        self.queue.push(cast_slice(waiting), Need::Soon, self.spool)
    }
}

/// On disk a blob is filled chunk by chunk, so that little memory does not mean many blobs.
fn add_blob(blobs: &mut VecDeque<Blob>, bytes: &[u8], need: Need, spool: &Spool) -> Result<()> {
    if bytes.is_empty() {
        return Ok(());
    } else if let Some(blob) = spool.put_in_memory(bytes, need)? {
        blobs.push_back(blob);
        return Ok(());
    }
    let has_room = |last: &&mut Blob| {
        last.memory.is_none() && last.len as usize + bytes.len() <= last.room as usize
    };
    if let Some(last) = blobs.back_mut().filter(has_room) {
        return spool.extend_on_disk(last, bytes);
    }
    let room = match bytes.len() >= spool.chunk_bytes / 2 {
        true => MOST_BLOB_BYTES,
        false => bytes.len(),
    };
    blobs.push_back(spool.put_on_disk(bytes, room)?);
    Ok(())
}
