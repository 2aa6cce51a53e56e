//! The bytes of a checkpoint: a header, then blocks of records. `docs/checkpoints.md` specifies them.

use std::path::Path;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::rules::Rules;
use crate::disk::OpenFile;
use crate::error::{Error, FileFault, Limit, Result};
use crate::limits::Meter;
use crate::preamble::Preamble;
use crate::store::List;

const PREAMBLE: Preamble = Preamble {
    mark: *b"treeplay-ck\n",
    kind: "a checkpoint",
    version: 1,
};
/// The preamble, the fingerprint, the length of the file, and a checksum.
const HEADER_BYTES: usize = Preamble::BYTES + 24;
/// A block begins with the kind of its records and their bytes, and ends with a checksum.
const HEAD_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 8;
const MOST_RECORD_BYTES: usize = 1 << 14;
pub(super) const BLOCK_BYTES: usize = HEAD_BYTES + MOST_RECORD_BYTES + CHECKSUM_BYTES;

/// What the records of a block are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solve) enum Kind {
    Question = 1,
    Nimber = 2,
    Mode = 3,
    Fact = 4,
    Order = 5,
}

impl Kind {
    fn numbered(number: u32) -> Option<Self> {
        let all = [
            Self::Question,
            Self::Nimber,
            Self::Mode,
            Self::Fact,
            Self::Order,
        ];
        all.into_iter().find(|&kind| kind as u32 == number)
    }

    /// The bytes of a record's key, and of what follows that.
    pub(super) fn widths(self, rules: Rules) -> (usize, usize) {
        match self {
            Self::Question => (rules.key_bytes(), 32),
            Self::Nimber => (rules.key_bytes(), 4),
            Self::Mode => (0, 1),
            Self::Fact => (rules.key_bytes(), 9),
            Self::Order => (0, 4),
        }
    }
}

/// Takes the next field off a record.
pub(in crate::solve) fn field<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (field, rest) = bytes.split_first_chunk().expect("a record has its width");
    *bytes = rest;
    *field
}

/// A key from its low bytes.
pub(super) fn key_from(low_bytes: &[u8]) -> u128 {
    let mut bytes = [0; 16];
    bytes[..low_bytes.len()].copy_from_slice(low_bytes);
    u128::from_le_bytes(bytes)
}

/// The checksum of a block, which holds only for its own game and place.
fn checksum(block: &[u8], rules: Rules, offset: u64) -> [u8; CHECKSUM_BYTES] {
    xxh3_64_with_seed(block, rules.fingerprint.wrapping_add(offset)).to_le_bytes()
}

/// How much of the search's table a save keeps.
#[derive(Clone, Copy)]
pub(in crate::solve) enum Extent {
    All,
    /// Only what took the most work, so that the search can be saved often.
    Costliest,
}

/// Writes records to a file, a block at a time.
pub(in crate::solve) struct Writer<'a> {
    file: &'a OpenFile,
    rules: Rules,
    extent: Extent,
    block: &'a mut [u8],
    kind: Kind,
    filled: usize,
    offset: u64,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        file: &'a OpenFile,
        rules: Rules,
        extent: Extent,
        block: &'a mut [u8],
    ) -> Self {
        Self {
            file,
            rules,
            extent,
            block,
            kind: Kind::Question,
            filled: HEAD_BYTES,
            offset: HEADER_BYTES as u64,
        }
    }

    pub(in crate::solve) fn extent(&self) -> Extent {
        self.extent
    }

    /// Adds a record, unless its key is longer than the game has promised. A kind with no key takes 0.
    pub(in crate::solve) fn put(&mut self, kind: Kind, key: u128, fields: &[u8]) -> Result<()> {
        if !self.rules.allow(key) {
            return Ok(());
        }
        let (key_bytes, field_bytes) = kind.widths(self.rules);
        let width = key_bytes + field_bytes;
        if kind != self.kind || self.filled + width > HEAD_BYTES + MOST_RECORD_BYTES {
            self.end_block()?;
            self.kind = kind;
        }
        let record = &mut self.block[self.filled..][..width];
        record[..key_bytes].copy_from_slice(&key.to_le_bytes()[..key_bytes]);
        record[key_bytes..].copy_from_slice(fields);
        self.filled += width;
        Ok(())
    }

    fn end_block(&mut self) -> Result<()> {
        let end = std::mem::replace(&mut self.filled, HEAD_BYTES);
        if end > HEAD_BYTES {
            let block = &mut self.block[..end + CHECKSUM_BYTES];
            block[..4].copy_from_slice(&(self.kind as u32).to_le_bytes());
            block[4..8].copy_from_slice(&((end - HEAD_BYTES) as u32).to_le_bytes());
            let checksum = checksum(&block[..end], self.rules, self.offset);
            block[end..].copy_from_slice(&checksum);
            self.file.write_at(self.offset, block)?;
            self.offset += block.len() as u64;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.end_block()?;
        let mut header = PREAMBLE.to_bytes().to_vec();
        header.extend(self.rules.fingerprint.to_le_bytes());
        header.extend(self.offset.to_le_bytes());
        header.extend(xxh3_64(&header).to_le_bytes());
        self.file.write_at(0, &header)
    }
}

/// What takes in the key and the other fields of each record.
pub(in crate::solve) type Visit<'a> = dyn FnMut(u128, &[u8], &mut Meter) -> Result<(), Limit> + 'a;

/// A checkpoint of the right version and rules.
pub(in crate::solve) struct Reader {
    file: OpenFile,
    rules: Rules,
    len: u64,
    block: List<u8>,
}

impl Reader {
    /// `None` if there is no such file.
    pub(super) fn open(path: &Path, rules: Rules, meter: &mut Meter) -> Result<Option<Self>> {
        let Some((file, len)) = recognise(path, rules)? else {
            return Ok(None);
        };
        let block = List::filled(0, BLOCK_BYTES, meter)?;
        Ok(Some(Self {
            file,
            rules,
            len,
            block,
        }))
    }

    /// Checks every block.
    pub(super) fn verify(&mut self, meter: &mut Meter) -> Result<()> {
        self.read_blocks(None, meter, &mut |_, _| Ok(()))
    }

    /// Visits the records of one kind, in the order of the file.
    pub(in crate::solve) fn each(
        &mut self,
        kind: Kind,
        meter: &mut Meter,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        let (key_bytes, field_bytes) = kind.widths(self.rules);
        self.read_blocks(Some(kind), meter, &mut |records, meter| {
            for record in records.chunks_exact(key_bytes + field_bytes) {
                meter.tick()?;
                let (key, fields) = record.split_at(key_bytes);
                visit(key_from(key), fields, meter)?;
            }
            Ok(())
        })
    }

    fn read_blocks(
        &mut self,
        only: Option<Kind>,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&[u8], &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let mut offset = HEADER_BYTES as u64;
        while offset < self.len {
            meter.tick()?;
            let (kind, bytes) = self.read_head(offset)?;
            if only.is_none_or(|wanted| wanted == kind) {
                self.file.read_at(offset, &mut self.block[..bytes])?;
                let (body, found) = self.block[..bytes].split_at(bytes - CHECKSUM_BYTES);
                if found != checksum(body, self.rules, offset) {
                    return Err(self.damaged(offset, "a block does not match its checksum"));
                }
                visit(&body[HEAD_BYTES..], meter)?;
            }
            offset += bytes as u64;
        }
        Ok(())
    }

    /// The kind of the block at `offset`, and its whole size.
    fn read_head(&self, offset: u64) -> Result<(Kind, usize)> {
        let fits = |bytes: usize| match bytes as u64 <= self.len - offset {
            true => Ok(bytes),
            false => Err(self.damaged(offset, "a block runs past the end")),
        };
        let mut head = [0; HEAD_BYTES];
        fits(HEAD_BYTES)?;
        self.file.read_at(offset, &mut head)?;
        let head = &mut &head[..];
        let kind = Kind::numbered(u32::from_le_bytes(field(head)))
            .ok_or_else(|| self.damaged(offset, "a block is of no known kind"))?;
        let bytes = u32::from_le_bytes(field(head)) as usize;
        let (key_bytes, field_bytes) = kind.widths(self.rules);
        if bytes > MOST_RECORD_BYTES || !bytes.is_multiple_of(key_bytes + field_bytes) {
            return Err(self.damaged(offset, "a block has an impossible size"));
        }
        Ok((kind, fits(HEAD_BYTES + bytes + CHECKSUM_BYTES)?))
    }

    fn damaged(&self, offset: u64, reason: &'static str) -> Error {
        FileFault::Damaged { offset, reason }.at(self.file.path())
    }
}

/// The checkpoint at `path` and its length, once its header is checked. `None` if nothing is there.
pub(super) fn recognise(path: &Path, rules: Rules) -> Result<Option<(OpenFile, u64)>> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(None);
    }
    let file = OpenFile::to_read(path, PREAMBLE.kind)?;
    let (len, mut header) = (file.len()?, [0; HEADER_BYTES]);
    let header = &mut header[..len.min(HEADER_BYTES as u64) as usize];
    file.read_at(0, header)?;
    check_header(header, len, rules).map_err(|fault| fault.at(path))?;
    Ok(Some((file, len)))
}

fn check_header(header: &[u8], len: u64, rules: Rules) -> Result<(), FileFault> {
    let damaged = |offset, reason| Err(FileFault::Damaged { offset, reason });
    let fields = &mut PREAMBLE.strip(header)?;
    if header.len() < HEADER_BYTES {
        return damaged(0, "the header is cut short");
    }
    let [fingerprint, claimed, checksum] = [(); 3].map(|()| u64::from_le_bytes(field(fields)));
    if checksum != xxh3_64(&header[..HEADER_BYTES - CHECKSUM_BYTES]) {
        damaged(0, "the header does not match its checksum")
    } else if fingerprint != rules.fingerprint {
        Err(FileFault::OtherRules)
    } else if claimed > len {
        damaged(len, "it is cut short")
    } else if claimed < len {
        damaged(claimed, "it goes on after its end")
    } else {
        Ok(())
    }
}
