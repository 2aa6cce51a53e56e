//! The first bytes of a table.

use xxhash_rust::xxh3::xxh3_64;

use super::index::{Part, take};
use crate::error::FileFault;
use crate::preamble::Preamble;
use crate::value::{Outcome, Value};

pub(super) const PREAMBLE: Preamble = Preamble {
    mark: *b"treeplay-tb\n",
    kind: "a tablebase",
    version: 1,
};

/// More levels of the index than 2<sup>64</sup> entries need.
const MOST_LEVELS: u8 = 8;
pub(crate) const MOST_WITNESSES: usize = 64;

/// What the positions of a table are worth to the player to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Counts {
    pub(crate) losses: u64,
    pub(crate) draws: u64,
    pub(crate) wins: u64,
    /// The positions that are stored: those in which play goes on.
    pub(crate) entries: u64,
    /// The most plies of any value.
    pub(crate) longest: u64,
}

impl Counts {
    #[inline]
    pub(crate) fn count(&mut self, outcome: Outcome, positions: u64) {
        self.losses += u64::from(outcome == Outcome::Loss) * positions;
        self.draws += u64::from(outcome == Outcome::Draw) * positions;
        self.wins += u64::from(outcome == Outcome::Win) * positions;
    }

    #[inline]
    pub(crate) fn count_entry(&mut self, value: Value) {
        self.count(value.outcome(), 1);
        self.entries += 1;
        self.longest = self.longest.max(value.plies().unwrap_or(0).into());
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.losses += other.losses;
        self.draws += other.draws;
        self.wins += other.wins;
        self.entries += other.entries;
        self.longest = self.longest.max(other.longest);
    }

    fn is_possible(self) -> bool {
        let positions = [self.losses, self.draws]
            .into_iter()
            .try_fold(self.wins, u64::checked_add);
        positions.is_some_and(|all| self.entries <= all) && self.longest <= u32::MAX.into()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Header {
    pub(crate) file_bytes: u64,
    /// The fingerprint of the rules on some lines of play from the start.
    pub(crate) rules: u64,
    /// Their fingerprint on the witnesses.
    pub(crate) testimony: u64,
    pub(crate) counts: Counts,
    /// Keys from all over the table, since lines from the start may never get there.
    pub(crate) witnesses: Part,
    pub(crate) root: Part,
    /// The nodes on the way from the root to a block; 0 if there is no block.
    pub(crate) levels: u8,
    /// Whether entries are found by `canonical`.
    pub(crate) is_folded: bool,
}

impl Header {
    pub(crate) const BYTES: usize = Preamble::BYTES + 8 * 8 + 2 * size_of::<Part>() + 2 + 8;

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let mut bytes = PREAMBLE.to_bytes().to_vec();
        let Counts {
            losses,
            draws,
            wins,
            entries,
            longest,
        } = self.counts;
        bytes.extend(
            [self.file_bytes, self.rules, self.testimony]
                .map(u64::to_le_bytes)
                .concat(),
        );
        bytes.extend(
            [losses, draws, wins, entries, longest]
                .map(u64::to_le_bytes)
                .concat(),
        );
        self.witnesses.write(&mut bytes);
        self.root.write(&mut bytes);
        bytes.extend([self.levels, self.is_folded.into()]);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the first [`BYTES`](Self::BYTES) of a file of `file_bytes`, or all if it has fewer.
    pub(super) fn read(bytes: &[u8], file_bytes: u64) -> Result<Self, FileFault> {
        let damaged = |offset, reason| Err(FileFault::Damaged { offset, reason });
        let fields = Self::read_fields(PREAMBLE.strip(bytes)?);
        let Some(header) = fields.filter(|_| bytes.len() == Self::BYTES) else {
            return damaged(file_bytes, "it is cut short");
        };
        if header.to_bytes() != bytes {
            damaged(0, "the header's checksum fails")
        } else if file_bytes < header.file_bytes {
            damaged(file_bytes, "it is cut short")
        } else if file_bytes > header.file_bytes {
            damaged(header.file_bytes, "it goes on past its end")
        } else if header.levels > MOST_LEVELS || !header.counts.is_possible() {
            damaged(0, "the header claims sizes that cannot be")
        } else {
            Ok(header)
        }
    }

    fn read_fields(mut bytes: &[u8]) -> Option<Self> {
        let mut number = || take(&mut bytes).map(u64::from_le_bytes);
        Some(Self {
            file_bytes: number()?,
            rules: number()?,
            testimony: number()?,
            counts: Counts {
                losses: number()?,
                draws: number()?,
                wins: number()?,
                entries: number()?,
                longest: number()?,
            },
            witnesses: Part::read(&mut bytes)?,
            root: Part::read(&mut bytes)?,
            levels: *bytes.split_off_first()?,
            is_folded: *bytes.split_off_first()? != 0,
        })
    }
}
