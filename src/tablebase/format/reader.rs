//! Finding entries in a file, trusting no byte before its checksum.

use std::path::Path;

use super::Reason;
use super::block::{Block, decode_keys};
use super::cache::Cache;
use super::header::{Header, MOST_WITNESSES, PREAMBLE};
use super::index::{Branch, Part, decode_branches};
use crate::disk::OpenFile;
use crate::error::{Error, FileFault, Result};
use crate::limits::Budget;
use crate::value::Value;

/// Where the bytes of a table are.
pub(crate) enum Source {
    File(OpenFile),
    Bytes(Box<dyn AsRef<[u8]> + Send + Sync>),
}

impl Source {
    pub(crate) fn file(path: &Path) -> Result<Self> {
        OpenFile::to_read(path, PREAMBLE.kind).map(Self::File)
    }

    fn path(&self) -> Option<&Path> {
        match self {
            Self::File(file) => Some(file.path()),
            Self::Bytes(_) => None,
        }
    }

    fn len(&self) -> Result<u64> {
        match self {
            Self::File(file) => file.len(),
            Self::Bytes(bytes) => Ok((**bytes).as_ref().len() as u64),
        }
    }

    fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        let reason = "it is cut short";
        let cut_short = || FileFault::Damaged { offset, reason }.at(self.path());
        match self {
            Self::File(file) => {
                let mut bytes = vec![0; len];
                let is_whole = file.read_if_there(offset, &mut bytes)?;
                is_whole.then_some(bytes).ok_or_else(cut_short)
            }
            Self::Bytes(bytes) => {
                let rest = (**bytes).as_ref().get(offset as usize..);
                Ok(rest
                    .and_then(|rest| rest.get(..len))
                    .ok_or_else(cut_short)?
                    .to_vec())
            }
        }
    }
}

pub(crate) struct Reader {
    source: Source,
    header: Header,
    root: Vec<Branch>,
    nodes: Cache<Vec<Branch>>,
    blocks: Cache<Block>,
}

impl Reader {
    /// The caches take at most `cache_bytes` of the budget.
    pub(crate) fn new(source: Source, budget: &Budget, cache_bytes: usize) -> Result<Self> {
        let len = source.len()?;
        let bytes = source.read(0, len.min(Header::BYTES as u64) as usize)?;
        let mut reader = Self {
            header: Header::read(&bytes, len).map_err(|fault| fault.at(source.path()))?,
            source,
            root: Vec::new(),
            nodes: Cache::new(&budget.share(cache_bytes / 8)),
            blocks: Cache::new(&budget.share(cache_bytes / 8 * 7)),
        };
        if reader.header.levels > 0 {
            reader.root = reader.decode(reader.header.root, decode_branches)?;
        }
        Ok(reader)
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.source.path()
    }

    pub(crate) fn fault(&self, fault: FileFault) -> Error {
        fault.at(self.path())
    }

    pub(crate) fn damaged(&self, offset: u64, reason: Reason) -> Error {
        self.fault(FileFault::Damaged { offset, reason })
    }

    pub(crate) fn witnesses(&self) -> Result<Vec<u128>> {
        self.decode(self.header.witnesses, |mut bytes| {
            decode_keys(&mut bytes, MOST_WITNESSES)
        })
    }

    pub(crate) fn get(&self, key: u128) -> Result<Option<Value>> {
        let towards = |branches: &Vec<Branch>| {
            let after = branches.partition_point(|branch| branch.first <= key);
            Some(branches[after.checked_sub(1)?])
        };
        let mut branch = towards(&self.root);
        for _ in 1..self.header.levels {
            let Some(Branch { part, .. }) = branch else {
                break;
            };
            let load = || Ok((self.decode(part, decode_branches)?, 2 * part.len as usize));
            branch = self.nodes.with(part, load, towards)?;
        }
        let Some(Branch { first, part }) = branch else {
            return Ok(None);
        };
        let load = || {
            let block = self.decode(part, Block::decode)?;
            let bytes = block.bytes();
            Ok((block, bytes))
        };
        self.blocks.with(part, load, |block| block.get(key - first))
    }

    /// Reads every part anew, and shows `visit` each entry in the order of the keys.
    pub(crate) fn for_each(&self, visit: &mut dyn FnMut(u128, Value) -> Result<()>) -> Result<()> {
        let header = self.source.read(0, Header::BYTES)?;
        if header != self.header.to_bytes() || self.source.len()? != self.header.file_bytes {
            return Err(self.damaged(0, "it has changed since it was opened"));
        }
        self.witnesses()?;
        let root = Branch {
            first: self.root.first().map_or(0, |branch| branch.first),
            part: self.header.root,
        };
        let mut waiting =
            Vec::from_iter((self.header.levels > 0).then_some((root, self.header.levels)));
        let mut latest = None;
        while let Some((Branch { first, part }, levels)) = waiting.pop() {
            let out_of_order = || self.damaged(part.offset, "its keys are out of order");
            if levels > 0 {
                let branches = self.decode(part, decode_branches)?;
                if branches[0].first != first {
                    return Err(out_of_order());
                }
                waiting.extend(
                    branches
                        .into_iter()
                        .rev()
                        .map(|branch| (branch, levels - 1)),
                );
                continue;
            }
            for (distance, value) in self.decode(part, Block::decode)?.entries() {
                let key = first
                    .checked_add(distance)
                    .filter(|&key| Some(key) > latest);
                visit(key.ok_or_else(out_of_order)?, value)?;
                latest = key;
            }
        }
        Ok(())
    }

    fn decode<T>(&self, part: Part, decode: impl FnOnce(&[u8]) -> Result<T, Reason>) -> Result<T> {
        let end = part.offset.saturating_add(part.len.into());
        if part.len > Part::MOST_BYTES || end > self.header.file_bytes {
            return Err(self.damaged(part.offset, "a part claims a size that cannot be"));
        }
        let bytes = self.source.read(part.offset, part.len as usize)?;
        if Part::of(&bytes, part.offset) != part {
            return Err(self.damaged(part.offset, "a checksum fails"));
        }
        decode(&bytes).map_err(|reason| self.damaged(part.offset, reason))
    }
}
