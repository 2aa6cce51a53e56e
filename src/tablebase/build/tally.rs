//! What the shards report at the end of a round. The order in which reports add up does not matter.

use std::collections::BTreeSet;

use bytemuck::{Pod, Zeroable};

use super::lot::{SHARDS, mix};
use super::post::Rank;
use crate::error::Result;
use crate::tablebase::format::{Counts, MOST_WITNESSES};
use crate::tablebase::spool::Ledger;
use crate::value::{Score, Value};

/// A range of the table ends with a short block, so there should be several in each.
const LEAST_ENTRIES_OF_RANGE: u64 = 1 << 18;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) counts: Counts,
    pub(crate) figures: Figures,
    /// Of the positions in which play goes on.
    pub(crate) open: Sample<512>,
    /// Of those in which it is over.
    pub(crate) over: Sample<{ MOST_WITNESSES / 2 }>,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Figures {
    /// The positions that were found with no ending.
    pub(super) open: u64,
    /// The moves within the present stage.
    pub(super) inner_moves: u64,
    /// The most that a piece of news of this round wins or loses.
    pub(super) urgency: Rank,
    /// The most points of any ending.
    pub(super) stake: u32,
    /// The most stages that one move goes up by.
    pub(super) leap: u32,
}

impl Tally {
    pub(crate) fn add(&mut self, other: &mut Self) {
        self.counts.add(std::mem::take(&mut other.counts));
        let (all, more) = (&mut self.figures, std::mem::take(&mut other.figures));
        all.open += more.open;
        all.inner_moves += more.inner_moves;
        all.urgency = all.urgency.max(more.urgency);
        all.stake = all.stake.max(more.stake);
        all.leap = all.leap.max(more.leap);
        self.open.add(&mut other.open);
        self.over.add(&mut other.over);
    }

    /// An empty tally, whose samples take only what this one's would.
    pub(super) fn blank(&self) -> Self {
        let mut blank = Self::default();
        (blank.open.margin, blank.over.margin) = (self.open.margin, self.over.margin);
        blank
    }

    /// The best that any move can be worth.
    pub(super) fn unbeatable(&self) -> Value {
        Value::new(Score::new(self.figures.stake.max(1).cast_signed()), 1)
    }

    /// The keys at which the table is cut into ranges, of which each shard compresses one.
    pub(super) fn splitters(&self) -> Vec<u128> {
        let ranges = (self.figures.open / LEAST_ENTRIES_OF_RANGE).clamp(1, SHARDS as u64) as usize;
        let mut keys = Vec::from_iter(self.open.keys());
        keys.sort_unstable();
        (1..ranges)
            .filter_map(|range| keys.get(range * keys.len() / ranges).copied())
            .collect()
    }

    pub(super) fn witnesses(&self) -> Vec<u128> {
        let keys = self
            .open
            .keys()
            .take(MOST_WITNESSES / 2)
            .chain(self.over.keys());
        Vec::from_iter(BTreeSet::from_iter(keys))
    }

    pub(super) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        ledger.number(&mut self.counts)?;
        ledger.number(&mut self.figures)?;
        self.open.enter(ledger)?;
        self.over.enter(ledger)
    }
}

/// The keys with the least hashes: a fair sample that depends on the set of keys alone.
#[derive(Default)]
pub(crate) struct Sample<const SIZE: usize> {
    lots: BTreeSet<(u64, u128)>,
    /// No key whose hash lies less far below the top can be in the sample.
    margin: u64,
}

impl<const SIZE: usize> Sample<SIZE> {
    #[inline(always)]
    pub(crate) fn offer(&mut self, key: u128) {
        if mix(key) <= u64::MAX - self.margin {
            self.take(key);
        }
    }

    #[cold]
    fn take(&mut self, key: u128) {
        self.lots.insert((mix(key), key));
        if self.lots.len() > SIZE {
            self.margin = self.lots.pop_last().map_or(0, |(lot, _)| u64::MAX - lot);
        }
    }

    /// Empties the other, which from now on takes only what this one would.
    fn add(&mut self, other: &mut Self) {
        while let Some((_, key)) = other.lots.pop_first() {
            self.offer(key);
        }
        other.margin = self.margin;
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = u128> {
        self.lots.iter().map(|&(_, key)| key)
    }

    fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        let mut keys = Vec::from_iter(self.keys());
        ledger.list(&mut keys, Ledger::number)?;
        keys.into_iter().for_each(|key| self.offer(key));
        Ok(())
    }
}
