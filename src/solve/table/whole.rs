//! The index of a table whose entries hold a whole position or a long key, and any bounds.
//!
//! One word for each entry answers most misses by itself. The index is only a guide, so races on it
//! do no harm: a key is compared under the lock of its shelf.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::address::{Address, Stored};
use super::fact::Floors;
use super::shelves::Storage;
use crate::error::Limit;
use crate::limits::{Budget, Meter};
use crate::store::List;

/// The entries for each bucket. Its other words keep short the runs of full buckets.
pub(super) const SLOTS: usize = 6;
const WORDS: usize = 8;

/// A word is an entry's number, then the top bits of its address, then its work, which is not 0.
const NUMBER_BITS: u32 = 29;
const NUMBER: u64 = (1 << NUMBER_BITS) - 1;
const TAG_BITS: u32 = 30;
const WORK_SHIFT: u32 = NUMBER_BITS + TAG_BITS;
const TAG: u64 = (1 << WORK_SHIFT) - 1 - NUMBER;
const MOST_WORK: u64 = u64::MAX >> WORK_SHIFT;

pub(super) const MOST_BUCKETS: usize = (1 << NUMBER_BITS) / WORDS;

#[derive(Default)]
#[repr(align(64))]
pub(super) struct Bucket([AtomicU64; WORDS]);

pub(super) struct Whole {
    index: List<Bucket>,
}

impl Whole {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            index: List::new(budget),
        }
    }

    pub(super) fn buckets(&self) -> usize {
        self.index.len()
    }

    /// A bucket and its entries, without what they own.
    pub(super) fn bucket_bytes(entries: &dyn Storage) -> usize {
        size_of::<Bucket>() + SLOTS * entries.entry_bytes()
    }

    pub(super) fn bytes(&self, entries: &mut dyn Storage) -> usize {
        let entry_bytes = entries.entry_bytes();
        self.index.bytes() + entries.stock().bytes(entry_bytes)
    }

    #[inline(always)]
    pub(super) fn bucket(&self, address: Address) -> &Bucket {
        &self.index[home(tag_of(address), self.index.len())]
    }

    /// The floors of the first entry at this address that `read` accepts.
    #[inline(always)]
    pub(super) fn probe(
        &self,
        address: Address,
        read: impl Fn(usize) -> Option<Floors>,
    ) -> Option<Floors> {
        let tag = tag_of(address);
        for slot in slots_from(&self.index, tag) {
            let word = slot.load(Relaxed);
            if word == 0 {
                break;
            } else if word & TAG == tag
                && let Some(floors) = read(entry_of(word))
            {
                return Some(floors);
            }
        }
        None
    }

    /// Lets `merge` try the entries at this address. If none is the position's, lets `put` add one,
    /// or else replace the cheapest one near.
    #[inline(never)]
    pub(super) fn store(
        &self,
        address: Address,
        work: u8,
        merge: impl Fn(usize) -> Option<Floors>,
        put: impl Fn(Option<usize>) -> Option<usize>,
    ) -> Stored {
        let tag = tag_of(address);
        let head = tag | u64::from(work).clamp(1, MOST_WORK) << WORK_SHIFT;
        let mut cheapest = None;
        for slot in slots_from(&self.index, tag) {
            let word = slot.load(Relaxed);
            if word == 0 {
                let Some(entry) = put(None) else { break };
                slot.store(head | entry as u64, Relaxed);
                return Stored::AsNew;
            } else if word & TAG == tag && merge(entry_of(word)).is_some() {
                slot.store(word.max(head | word & NUMBER), Relaxed);
                return Stored::InPlace;
            } else if cheapest.is_none_or(|(_, other)| word < other) {
                cheapest = Some((slot, word));
            }
        }
        if let Some((slot, word)) = cheapest
            && put(Some(entry_of(word))).is_some()
        {
            slot.store(head | word & NUMBER, Relaxed);
        }
        Stored::AsNew
    }

    /// The number and the work of each entry in the first `buckets`.
    pub(super) fn entries(&self, buckets: usize) -> impl Iterator<Item = (usize, u8)> {
        let slots = self.index.iter().take(buckets).flat_map(|it| &it.0);
        let words = slots.map(|it| it.load(Relaxed)).filter(|&it| it != 0);
        words.map(|word| (entry_of(word), (word >> WORK_SHIFT) as u8))
    }

    /// Makes room for more entries. If a limit stops that, the table keeps those that it has.
    pub(super) fn resize(
        &mut self,
        buckets: usize,
        entries: &mut dyn Storage,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let index = List::<Bucket>::table(buckets, self.index.budget(), meter)?;
        for bucket in &self.index {
            meter.tick()?;
            for word in bucket
                .0
                .iter()
                .map(|slot| slot.load(Relaxed))
                .take_while(|&word| word != 0)
            {
                if let Some(slot) =
                    slots_from(&index, word & TAG).find(|slot| slot.load(Relaxed) == 0)
                {
                    slot.store(word, Relaxed);
                }
            }
        }
        entries.reserve(buckets * SLOTS)?;
        self.index = index;
        Ok(())
    }

    pub(super) fn age(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        for bucket in &mut self.index {
            meter.tick()?;
            for word in bucket.0.iter_mut().map(AtomicU64::get_mut) {
                *word -= u64::from(*word >> WORK_SHIFT > 1) << WORK_SHIFT;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn entry_of(word: u64) -> usize {
    (word & NUMBER) as usize
}

#[inline(always)]
fn tag_of(address: Address) -> u64 {
    address.0 >> (u64::BITS - TAG_BITS) << NUMBER_BITS
}

#[inline(always)]
fn home(tag: u64, buckets: usize) -> usize {
    (((tag >> NUMBER_BITS) * buckets as u64) >> TAG_BITS) as usize
}

/// The words from a tag's bucket on. A full bucket spills into the next, so that a poor `Hash`
/// loses no entry.
#[inline(always)]
fn slots_from(index: &[Bucket], tag: u64) -> impl Iterator<Item = &AtomicU64> {
    let (mut bucket, mut word) = (home(tag, index.len()), 0);
    (0..index.len() * WORDS).map(move |_| {
        if word == WORDS {
            (bucket, word) = (
                if bucket + 1 == index.len() {
                    0
                } else {
                    bucket + 1
                },
                0,
            );
        }
        word += 1;
        &index[bucket].0[word - 1]
    })
}
