//! Entries of one word, for games that have a short key and small values.
//!
//! A key is scrambled one to one into an address. The addresses of one bucket form a range that is
//! shorter than 2^[`REST_BITS`], so the bucket and that many low bits determine the key. An entry
//! is read and written whole, so threads need no lock. It holds one fact, so a position may have two.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::address::{Address, Overflow, Stored};
use super::fact::{Fact, Floor, Floors};
use crate::error::{Limit, Result};
use crate::limits::{Budget, Meter};
use crate::store::List;

pub(super) const SLOTS: usize = 4;
const REST_BITS: u32 = 42;
const REST: u64 = (1 << REST_BITS) - 1;
/// Above the rest of the key: whose floor it is, its points, its plies, and the work that it took.
const IS_OPPONENTS: u64 = 1 << REST_BITS;
const NAME: u64 = REST | IS_OPPONENTS;
const POINTS_SHIFT: u32 = REST_BITS + 1;
const PLIES_SHIFT: u32 = POINTS_SHIFT + 8;
const WORK_SHIFT: u32 = PLIES_SHIFT + 9;
const MOST_POINTS: i32 = 127;
const MOST_PLIES: i32 = 255;
const MOST_WORK: u64 = u64::MAX >> WORK_SHIFT;

/// What scrambles a key, and the factor that undoes it modulo 2^64.
const FOLD: u32 = 23;
const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
const INVERSE: u64 = 0xf1de_83e1_9937_733d;

/// Longer keys would need more than 2 MiB for the smallest table.
const MOST_KEY_BITS: u32 = REST_BITS + 16;

#[derive(Default)]
#[repr(align(32))]
pub(super) struct Bucket([AtomicU64; SLOTS]);

impl Bucket {
    #[inline]
    fn entries(&self) -> impl Iterator<Item = u64> {
        let entries = self.0.iter().map(|slot| slot.load(Relaxed));
        entries.filter(|&entry| entry != 0)
    }
}

pub(super) struct Packed {
    buckets: List<Bucket>,
    key_bits: u32,
    /// The bits of an address below the key's.
    spare_bits: u32,
}

impl Packed {
    /// The fewest buckets that tell all keys apart, if the keys are short enough.
    pub(super) fn fewest_buckets(&self) -> Option<usize> {
        (self.key_bits <= MOST_KEY_BITS).then(|| 1 << self.key_bits.saturating_sub(REST_BITS))
    }

    pub(super) fn new(key_bits: u32, budget: &Budget) -> Self {
        Self {
            buckets: List::new(budget),
            key_bits,
            spare_bits: u64::BITS - key_bits.clamp(REST_BITS, u64::BITS),
        }
    }

    pub(super) fn buckets(&self) -> usize {
        self.buckets.len()
    }

    #[inline(always)]
    pub(super) fn address(&self, key: u128) -> Result<Address, Overflow> {
        if key > u128::from(u64::MAX >> self.spare_bits) {
            return Err(Overflow);
        }
        // Both steps can be undone: a shift into lower bits, and a product with an odd number.
        let folded = key as u64 ^ key as u64 >> FOLD;
        Ok(Address(folded.wrapping_mul(FACTOR) << self.spare_bits))
    }

    /// The least scrambled key of the bucket at `index`.
    #[inline]
    fn first_in(&self, index: usize) -> u64 {
        let first = (index as u128) << (u64::BITS - self.spare_bits);
        first.div_ceil(self.buckets.len() as u128) as u64
    }

    /// The address of an entry, given the [`first_in`](Self::first_in) its bucket.
    #[inline]
    fn address_from(&self, first: u64, entry: u64) -> Address {
        Address((first + (entry.wrapping_sub(first) & REST)) << self.spare_bits)
    }

    fn key_at(&self, address: Address) -> u128 {
        let folded = address.0.wrapping_mul(INVERSE) >> self.spare_bits;
        (folded ^ folded >> FOLD ^ folded >> (2 * FOLD)).into()
    }

    /// The work of each entry in the first `buckets`.
    pub(super) fn works(&self, buckets: usize) -> impl Iterator<Item = u8> {
        let entries = self.buckets.iter().take(buckets).flat_map(Bucket::entries);
        entries.map(|entry| (entry >> WORK_SHIFT) as u8)
    }

    /// Visits the key, the fact and the work of each entry whose work is `wanted`.
    pub(super) fn for_each(
        &self,
        mut wanted: impl FnMut(u8) -> bool,
        mut visit: impl FnMut(u128, Fact, u8) -> Result<()>,
    ) -> Result<()> {
        for (index, bucket) in self.buckets.iter().enumerate() {
            for entry in bucket.entries() {
                let work = (entry >> WORK_SHIFT) as u8;
                if wanted(work) {
                    let fact = Fact {
                        floor: decode(entry),
                        is_opponents: entry & IS_OPPONENTS != 0,
                    };
                    let address = self.address_from(self.first_in(index), entry);
                    visit(self.key_at(address), fact, work)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn bucket(&self, address: Address) -> &Bucket {
        &self.buckets[((u128::from(address.0) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn probe(&self, address: Address) -> Option<Floors> {
        let rest = address.0 >> self.spare_bits & REST;
        let (mut own, mut other) = (0, 0);
        // No early exit, since the branch would be a coin toss. A race can enter a key twice, and
        // then either entry will do.
        for slot in self.bucket(address).0.iter().rev() {
            let entry = slot.load(Relaxed);
            own = select_unpredictable(entry & NAME == rest, entry, own);
            other = select_unpredictable(entry & NAME == rest | IS_OPPONENTS, entry, other);
        }
        (own | other != 0).then(|| Floors([own, other].map(decode)))
    }

    #[inline(always)]
    pub(super) fn store(&self, address: Address, fact: Fact, work: u8) -> Result<Stored, Overflow> {
        let entry = address.0 >> self.spare_bits & REST
            | if fact.is_opponents { IS_OPPONENTS } else { 0 }
            | encode(fact.floor)?
            | u64::from(work).min(MOST_WORK) << WORK_SHIFT;
        Ok(self.insert(address, entry))
    }

    /// Puts `entry` in place of the one of its name, or else of the cheapest.
    #[inline(always)]
    fn insert(&self, address: Address, entry: u64) -> Stored {
        let slots = &self.bucket(address).0;
        let (mut cheapest, mut place) = (u64::MAX, 0);
        for (index, slot) in slots.iter().enumerate() {
            let old = slot.load(Relaxed);
            if old & NAME == entry & NAME && old != 0 {
                let work = MOST_WORK << WORK_SHIFT;
                slot.store(entry & !work | old.max(entry) & work, Relaxed);
                return Stored::InPlace;
            }
            // Entries of equal work give way by their keys, so that no score is favoured.
            let worth = old & (MOST_WORK << WORK_SHIFT) | (old ^ entry) & REST;
            let worth = select_unpredictable(old == 0, 0, worth);
            (cheapest, place) =
                select_unpredictable(worth < cheapest, (worth, index), (cheapest, place));
        }
        slots[place].store(entry, Relaxed);
        Stored::AsNew
    }

    pub(super) fn resize(&mut self, buckets: usize, meter: &mut Meter) -> Result<(), Limit> {
        let resized = Self {
            buckets: List::table(buckets, self.buckets.budget(), meter)?,
            ..*self
        };
        for (index, bucket) in self.buckets.iter().enumerate() {
            meter.tick()?;
            let first = self.first_in(index);
            for entry in bucket.entries() {
                resized.insert(self.address_from(first, entry), entry);
            }
        }
        *self = resized;
        Ok(())
    }

    pub(super) fn age(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        for buckets in self.buckets.chunks_mut(64) {
            meter.advance(16)?;
            for entry in buckets
                .iter_mut()
                .flat_map(|bucket| &mut bucket.0)
                .map(AtomicU64::get_mut)
            {
                *entry -= (*entry >> WORK_SHIFT).min(1) << WORK_SHIFT;
            }
        }
        Ok(())
    }
}

/// The points are never stored as 0, which marks an unused entry.
#[inline(always)]
fn encode(Floor { points, plies }: Floor) -> Result<u64, Overflow> {
    if !(-MOST_POINTS..=MOST_POINTS).contains(&points)
        || !(-MOST_PLIES..=MOST_PLIES).contains(&plies)
    {
        return Err(Overflow);
    }
    let (points, plies) = (
        (points + MOST_POINTS + 1) as u64,
        (plies + MOST_PLIES) as u64,
    );
    Ok(points << POINTS_SHIFT | plies << PLIES_SHIFT)
}

#[inline(always)]
fn decode(entry: u64) -> Floor {
    let floor = Floor {
        points: (entry >> POINTS_SHIFT & 0xff) as i32 - MOST_POINTS - 1,
        plies: (entry >> PLIES_SHIFT & 0x1ff) as i32 - MOST_PLIES,
    };
    select_unpredictable(entry == 0, Floor::NONE, floor)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn a_floor_reads_back_or_is_refused() {
        for points in [-128, -127, -1, 0, 1, 127, 128, i32::MAX] {
            for plies in [i32::MIN, -256, -255, 0, 1, 255, 256] {
                let floor = Floor { points, plies };
                let fits = points.abs() < 128 && plies.unsigned_abs() < 256;
                assert_eq!(encode(floor).ok().map(decode), fits.then_some(floor));
            }
        }
    }

    #[test]
    fn an_entry_gives_its_key_back() {
        let meter = &mut Meter::start(&Limits::new());
        for bits in [1, 23, 42, 47, MOST_KEY_BITS] {
            let mut table = Packed::new(bits, meter.budget());
            let buckets = table.fewest_buckets().unwrap() + 1000;
            table.resize(buckets, meter).unwrap();
            let mut keys = Vec::from_iter((1..40).map(|it| ((1 << bits) - 1) / it));
            keys.dedup();
            let floor = Floor {
                points: 1,
                plies: -3,
            };
            for &key in &keys {
                let fact = Fact {
                    floor,
                    is_opponents: true,
                };
                assert!(
                    table
                        .address(key)
                        .and_then(|at| table.store(at, fact, 5))
                        .is_ok()
                );
            }
            let mut found = Vec::new();
            let visit = |key, fact: Fact, work| {
                assert_eq!((fact.floor, fact.is_opponents, work), (floor, true, 5));
                found.insert(found.partition_point(|&it| it > key), key);
                Ok(())
            };
            table.for_each(|_| true, visit).unwrap();
            assert_eq!(found, keys);
        }
    }

    #[test]
    fn keys_that_share_their_stored_bits_stay_apart_as_the_table_grows() {
        let meter = &mut Meter::start(&Limits::new());
        let mut table = Packed::new(50, meter.budget());
        let address = |high: u64| Address((high << REST_BITS | 12_345) << 14);
        let fact = |high: u64| Fact {
            floor: Floor {
                points: 1,
                plies: high as i32,
            },
            is_opponents: high.is_multiple_of(4),
        };
        table
            .resize(table.fewest_buckets().unwrap(), meter)
            .unwrap();
        for high in (0..256).step_by(2) {
            assert!(table.store(address(high), fact(high), 1).is_ok());
        }
        for buckets in [257, 1000, 4096] {
            table.resize(buckets, meter).unwrap();
            for high in 0..256 {
                let stored = (high % 2 == 0).then(|| Floors::NONE.with(fact(high)));
                assert_eq!(table.probe(address(high)), stored);
            }
        }
    }
}
