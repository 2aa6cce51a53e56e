//! The list of all that a build has done, from which it can go on.

use std::path::Path;

use bytemuck::{Pod, bytes_of, bytes_of_mut};

use super::space::Space;
use super::{BOOKKEEPING_BYTES, Blob, MOST_BLOB_BYTES, Spool};
use crate::disk::{self, OpenFile};
use crate::error::{Error, FileFault, Result};
use crate::preamble::Preamble;

/// Numbers are in the machine's own byte order, and the mark says which that is.
const PREAMBLE: Preamble = Preamble {
    mark: if cfg!(target_endian = "little") {
        *b"treeplay-wl\n"
    } else {
        *b"treeplay-wb\n"
    },
    kind: "the ledger of a tablebase's build",
    version: 1,
};

pub(super) const START_ANEW: &str = "a checksum fails; remove the folder to start anew";

/// Reads or writes, so that one method of each type says how it is stored.
pub(crate) struct Ledger<'a> {
    pub(crate) spool: &'a Spool,
    path: &'a Path,
    /// Whether it must outlast a loss of power, and not just the process.
    must_sync: bool,
    bytes: Vec<u8>,
    /// How far it has been read, unless it is being written.
    read: Option<usize>,
    extents: Vec<(u64, u32)>,
}

impl<'a> Ledger<'a> {
    pub(crate) fn to_write(path: &'a Path, must_sync: bool, spool: &'a Spool) -> Self {
        Self {
            spool,
            path,
            must_sync,
            bytes: PREAMBLE.to_bytes().to_vec(),
            read: None,
            extents: Vec::new(),
        }
    }

    /// `None` if nothing was ever committed.
    pub(crate) fn to_read(path: &'a Path, spool: &'a Spool) -> Result<Option<Self>> {
        if !path
            .try_exists()
            .map_err(|error| Error::io_at(path, error))?
        {
            return Ok(None);
        }
        let file = OpenFile::to_read(path, PREAMBLE.kind)?;
        let len = usize::try_from(file.len()?).unwrap_or(usize::MAX);
        let _bytes = spool.budget.charge(len)?;
        let mut ledger = Self {
            bytes: vec![0; len],
            read: Some(Preamble::BYTES),
            ..Self::to_write(path, false, spool)
        };
        file.read_at(0, &mut ledger.bytes)?;
        PREAMBLE
            .strip(&ledger.bytes)
            .map_err(|fault| fault.at(path))?;
        let checksum = ledger.bytes.split_off(len - size_of::<u32>());
        if checksum != crc32fast::hash(&ledger.bytes).to_ne_bytes() {
            return Err(ledger.damaged());
        }
        Ok(Some(ledger))
    }

    /// Puts the spool in the state that was read.
    pub(crate) fn restore(self) -> Result<()> {
        let (mut books, file) = (self.spool.books(), &self.spool.file);
        (books.bookkeeping).add(self.extents.len() * BOOKKEEPING_BYTES)?;
        books.space = Space::around(self.extents);
        file.truncate(books.space.end().min(file.len()?))
    }

    /// Makes what was written a state to go on from.
    pub(crate) fn save(mut self) -> Result<()> {
        (self.bytes).extend(crc32fast::hash(&self.bytes).to_ne_bytes());
        if self.must_sync {
            self.spool.file.sync()?;
        }
        disk::replace(self.path, |file| file.write_at(0, &self.bytes))
    }

    pub(crate) fn number<T: Pod>(&mut self, number: &mut T) -> Result<()> {
        let Some(start) = self.read else {
            self.bytes.extend(bytes_of(number));
            return Ok(());
        };
        let end = start + size_of::<T>();
        let bytes = self.bytes.get(start..end).ok_or_else(|| self.damaged())?;
        bytes_of_mut(number).copy_from_slice(bytes);
        self.read = Some(end);
        Ok(())
    }

    /// One of a few values, by its place among them.
    pub(crate) fn one_of<T: Copy + Eq>(&mut self, value: &mut T, all: &[T]) -> Result<()> {
        let mut place = all.iter().take_while(|&other| other != value).count() as u8;
        self.number(&mut place)?;
        *value = *all.get(usize::from(place)).ok_or_else(|| self.damaged())?;
        Ok(())
    }

    /// A list that is read into must be empty.
    pub(crate) fn list<T: Default>(
        &mut self,
        items: &mut Vec<T>,
        mut enter: impl FnMut(&mut Self, &mut T) -> Result<()>,
    ) -> Result<()> {
        let mut len = items.len() as u64;
        self.number(&mut len)?;
        for index in 0..len as usize {
            if index == items.len() {
                items.push(T::default());
            }
            enter(self, &mut items[index])?;
        }
        Ok(())
    }

    pub(super) fn blob(&mut self, blob: &mut Blob) -> Result<()> {
        self.spool.persist(blob)?;
        self.number(&mut blob.offset)?;
        for number in [&mut blob.room, &mut blob.len, &mut blob.checksum] {
            self.number(number)?;
        }
        if blob.len as usize > MOST_BLOB_BYTES {
            return Err(self.damaged());
        } else if self.read.is_some() {
            self.extents.push((blob.offset, blob.room));
        }
        Ok(())
    }

    fn damaged(&self) -> Error {
        let (offset, reason) = (0, START_ANEW);
        FileFault::Damaged { offset, reason }.at(self.path)
    }
}
