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
use crate::error::Limit;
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

/// Longer keys would need more than 2 MiB for the smallest table.
const MOST_KEY_BITS: u32 = REST_BITS + 16;

#[derive(Default)]
#[repr(align(32))]
pub(super) struct Bucket([AtomicU64; SLOTS]);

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
        let folded = key as u64 ^ key as u64 >> 23;
        Ok(Address(
            folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) << self.spare_bits,
        ))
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
        let addresses_per_bucket = |index: usize| {
            let first = (index as u128) << (u64::BITS - self.spare_bits);
            first.div_ceil(self.buckets.len() as u128) as u64
        };
        for (index, bucket) in self.buckets.iter().enumerate() {
            meter.tick()?;
            let first = addresses_per_bucket(index);
            for entry in bucket
                .0
                .iter()
                .map(|slot| slot.load(Relaxed))
                .filter(|&entry| entry != 0)
            {
                let scrambled = first + (entry.wrapping_sub(first) & REST);
                resized.insert(Address(scrambled << self.spare_bits), entry);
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
