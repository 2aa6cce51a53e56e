//! The data of a build, in memory as far as that goes and else in a work file.
//!
//! Nothing here knows of games. Data lives in [`Blob`]s of bounded size, which make up the unordered
//! [`Queue`]s and the sorted [`Pages`]. A [`Ledger`] lists them all, and writing one *commits* the
//! work: no byte that the last ledger names is overwritten before the next one is safe.

mod inbox;
mod ledger;
mod pages;
mod queue;
mod radix;
mod record;
mod space;
mod waste;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use inbox::{Inbox, Sorter};
pub(crate) use ledger::Ledger;
pub(crate) use pages::{PageBuffers, Pages, skip_below};
pub(crate) use queue::{Appender, Queue};
pub(crate) use record::{Key, Record, records};
use space::Space;
use waste::Waste;

use crate::disk::OpenFile;
use crate::error::{FileFault, Result};
use crate::limits::{Budget, Charge};
use crate::store::List;

/// Any build can load a blob, whatever memory the one that wrote it had.
const MOST_BLOB_BYTES: usize = 256 << 10;
/// What it takes to keep track of a blob: its place in a list that doubles, and in a ledger.
const BOOKKEEPING_BYTES: usize = 96;

/// How soon a blob will be read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// In this round or the next.
    Soon,
    /// In a later phase, so that it should leave most of the memory to others.
    Later,
}

/// Bytes that are in memory, on disk or both. Hand it back to its [`Spool`] to free the disk.
#[derive(Default)]
pub(crate) struct Blob {
    #[allow(
        clippy::box_collection,
        reason = "most blobs of a large build have none"
    )]
    memory: Option<Box<List<u8>>>,
    offset: u64,
    /// The bytes that it owns on disk; 0 if it is not there.
    room: u32,
    len: u32,
    checksum: u32,
    /// The commits that had been made when it got its room.
    born: u32,
}

/// The memory and the file that hold blobs, shared by the threads of a build.
pub(crate) struct Spool {
    file: OpenFile,
    books: Mutex<Books>,
    budget: Budget,
    cache: Budget,
    cache_bytes: usize,
    waste: Waste,
    /// How much a queue gathers before it makes a blob.
    chunk_bytes: usize,
}

struct Books {
    space: Space,
    bookkeeping: Charge,
    /// The bytes written since the last commit.
    unsynced: u64,
}

impl Spool {
    /// Blobs stay in memory while they take less than `cache_bytes` together.
    pub(super) fn new(
        file: OpenFile,
        budget: &Budget,
        cache_bytes: usize,
        chunk_bytes: usize,
    ) -> Self {
        Self {
            file,
            books: Mutex::new(Books {
                space: Space::default(),
                bookkeeping: Charge::new(budget),
                unsynced: 0,
            }),
            budget: budget.clone(),
            cache: budget.share(cache_bytes),
            waste: Waste::new(budget.left()),
            cache_bytes,
            chunk_bytes,
        }
    }

    /// The size of the work file.
    pub(super) fn disk_bytes(&self) -> u64 {
        self.books().space.end()
    }

    /// The bytes in memory, and those that are written but may not have reached the disk.
    pub(super) fn bytes_at_risk(&self) -> (u64, u64) {
        (self.cache.used() as u64, self.books().unsynced)
    }

    /// Forgets every blob, which no ledger may name any more.
    pub(super) fn clear(&self) -> Result<()> {
        let mut books = self.books();
        books.space = Space::default();
        books.bookkeeping.clear();
        self.file.truncate(0)
    }

    /// Frees the room that only the ledger before the one just saved has named.
    pub(super) fn release_older_commit(&self) {
        let mut books = self.books();
        books.space.commit();
        books.unsynced = 0;
    }

    fn put(&self, bytes: &[u8], need: Need) -> Result<Blob> {
        match self.put_in_memory(bytes, need)? {
            Some(blob) => Ok(blob),
            None => self.put_on_disk(bytes, bytes.len()),
        }
    }

    fn put_in_memory(&self, bytes: &[u8], need: Need) -> Result<Option<Blob>> {
        let is_welcome = need == Need::Soon || self.cache.used() < self.cache_bytes / 2;
        let Some(memory) = is_welcome.then(|| self.copy_in_memory(bytes)).flatten() else {
            return Ok(None);
        };
        self.books().bookkeeping.add(BOOKKEEPING_BYTES)?;
        Ok(Some(Blob {
            memory: Some(Box::new(memory)),
            len: bytes.len() as u32,
            ..Blob::default()
        }))
    }

    /// Allocators are slow with blocks of very many sizes, so there are four to each doubling.
    fn copy_in_memory(&self, bytes: &[u8]) -> Option<List<u8>> {
        let capacity = (bytes.len()).next_multiple_of(bytes.len().next_power_of_two().div_ceil(8));
        let mut memory = List::with_capacity(capacity, &self.cache).ok()?;
        memory.extend_from_slice(bytes).ok()?;
        self.waste.after_allocating(capacity);
        Some(memory)
    }

    fn put_on_disk(&self, bytes: &[u8], room: usize) -> Result<Blob> {
        self.books().bookkeeping.add(BOOKKEEPING_BYTES)?;
        let mut blob = Blob::default();
        self.give_room(&mut blob, room);
        self.extend_on_disk(&mut blob, bytes)?;
        Ok(blob)
    }

    fn give_room(&self, blob: &mut Blob, bytes: usize) {
        let space = &mut self.books().space;
        (blob.offset, blob.room) = space.allocate(bytes);
        (blob.born, blob.len, blob.checksum) = (space.commits(), 0, 0);
    }

    fn extend_on_disk(&self, blob: &mut Blob, bytes: &[u8]) -> Result<()> {
        (self.file).write_at(blob.offset + u64::from(blob.len), bytes)?;
        self.books().unsynced += bytes.len() as u64;
        let mut checksum = crc32fast::Hasher::new_with_initial(blob.checksum);
        checksum.update(bytes);
        blob.checksum = checksum.finalize();
        blob.len += bytes.len() as u32;
        Ok(())
    }

    /// Makes sure that a blob is on disk.
    fn persist(&self, blob: &mut Blob) -> Result<()> {
        if let Some(memory) = blob.memory.take_if(|_| blob.room == 0) {
            self.give_room(blob, memory.len());
            self.extend_on_disk(blob, &memory)?;
            blob.memory = Some(memory);
        }
        Ok(())
    }

    /// Fills `bytes`, which is as long as the blob.
    fn copy(&self, blob: &Blob, bytes: &mut [u8]) -> Result<()> {
        if let Some(memory) = &blob.memory {
            bytes.copy_from_slice(memory);
            return Ok(());
        }
        if !self.file.read_if_there(blob.offset, bytes)? || crc32fast::hash(bytes) != blob.checksum
        {
            let (offset, reason) = (blob.offset, ledger::START_ANEW);
            return Err(FileFault::Damaged { offset, reason }.at(self.file.path()));
        }
        Ok(())
    }

    /// The blob's bytes, by way of `buffer` if they are on disk.
    fn read<'a>(&self, blob: &'a Blob, buffer: &'a mut Buffer) -> Result<&'a [u8]> {
        if let Some(memory) = &blob.memory {
            return Ok(memory);
        }
        let bytes = buffer.first(blob.len as usize)?;
        self.copy(blob, bytes)?;
        Ok(bytes)
    }

    /// Lets `change` rewrite a blob, and keeps as many of its first bytes as that returns.
    fn edit(
        &self,
        mut blob: Blob,
        buffer: &mut Buffer,
        change: &mut dyn FnMut(&mut [u8]) -> Result<usize>,
    ) -> Result<Option<Blob>> {
        let Some(memory) = &mut blob.memory else {
            let bytes = buffer.first(blob.len as usize)?;
            self.copy(&blob, bytes)?;
            self.discard(blob);
            let len = change(bytes)?;
            return (len > 0)
                .then(|| self.put(&bytes[..len], Need::Soon))
                .transpose();
        };
        let len = change(memory)?;
        if len == 0 {
            self.discard(blob);
            return Ok(None);
        }
        memory.truncate(len);
        if len < memory.bytes() / 2
            && let Some(smaller) = self.copy_in_memory(memory)
        {
            **memory = smaller;
        }
        blob.len = len as u32;
        self.free_room(&mut blob);
        Ok(Some(blob))
    }

    fn discard(&self, mut blob: Blob) {
        self.free_room(&mut blob);
        self.books().bookkeeping.remove(BOOKKEEPING_BYTES);
    }

    fn free_room(&self, blob: &mut Blob) {
        if blob.room > 0 {
            (self.books().space).release(blob.offset, blob.room, blob.born);
            blob.room = 0;
        }
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Bytes to work in, which grow as needed and keep what they held.
pub(crate) struct Buffer(List<u8>);

impl Buffer {
    pub(super) fn new(budget: &Budget) -> Self {
        Self(List::new(budget))
    }

    pub(super) fn first(&mut self, len: usize) -> Result<&mut [u8]> {
        if let Some(missing @ 1..) = len.checked_sub(self.0.len()) {
            self.0.reserve_exact(missing)?;
            self.0.extend_exact(std::iter::repeat_n(0, missing))?;
        }
        Ok(&mut self.0[..len])
    }
}
