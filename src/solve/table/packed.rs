//! Entries of one word, for games of win, draw and loss that have a short key.
//!
//! A key is scrambled one to one into an address. The addresses of one bucket form a range that is
//! shorter than 2^[`REST_BITS`], so the bucket and that many low bits determine the key. An entry
//! is read and written whole, so threads need no lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::address::{Address, Overflow, Stored};
use crate::error::Limit;
use crate::limits::{Budget, Meter};
use crate::store::List;
use crate::{Bounds, Value};

pub(super) const SLOTS: usize = 4;
const REST_BITS: u32 = 42;
const REST: u64 = (1 << REST_BITS) - 1;
const CODE_BITS: u32 = 9;
const CODE: u64 = (1 << CODE_BITS) - 1;
const LOWER_SHIFT: u32 = REST_BITS;
const UPPER_SHIFT: u32 = LOWER_SHIFT + CODE_BITS;
const WORK_SHIFT: u32 = UPPER_SHIFT + CODE_BITS;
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
    pub(super) fn probe(&self, address: Address) -> Bounds {
        let rest = address.0 >> self.spare_bits & REST;
        let mut found = 0;
        // No early exit, since the branch would be a coin toss. A race can enter a key twice, and
        // then either entry will do.
        for slot in &self.bucket(address).0 {
            let entry = slot.load(Relaxed);
            found = std::hint::select_unpredictable(entry & REST == rest, entry.max(found), found);
        }
        let lower = VALUES[(found >> LOWER_SHIFT & CODE) as usize];
        let upper = -VALUES[(found >> UPPER_SHIFT & CODE) as usize];
        Bounds::between(lower, upper)
    }

    #[inline(always)]
    pub(super) fn store(
        &self,
        address: Address,
        bounds: Bounds,
        work: u8,
    ) -> Result<Stored, Overflow> {
        let entry = address.0 >> self.spare_bits & REST
            | encode(bounds.lower())? << LOWER_SHIFT
            | encode(-bounds.upper())? << UPPER_SHIFT
            | u64::from(work).min(MOST_WORK) << WORK_SHIFT;
        Ok(self.insert(address, entry))
    }

    /// Merges `entry` with the one of its key, or else puts it in place of the cheapest.
    #[inline(always)]
    fn insert(&self, address: Address, entry: u64) -> Stored {
        let slots = &self.bucket(address).0;
        let (mut cheapest, mut place) = (u64::MAX, 0);
        for (index, slot) in slots.iter().enumerate() {
            let old = slot.load(Relaxed);
            if old & REST == entry & REST && old != 0 {
                let larger = |field: u64| (old & field).max(entry & field);
                let bounds = larger(CODE << LOWER_SHIFT) | larger(CODE << UPPER_SHIFT);
                slot.store(
                    entry & REST | bounds | larger(MOST_WORK << WORK_SHIFT),
                    Relaxed,
                );
                return Stored::InPlace;
            }
            (cheapest, place) =
                std::hint::select_unpredictable(old < cheapest, (old, index), (cheapest, place));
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

/// The lower bound of each code, in rising order. An upper bound is stored as its negative.
const VALUES: [Value; 1 << CODE_BITS] = {
    let mut values = [Value::DRAW; 1 << CODE_BITS];
    values[0] = Bounds::UNKNOWN.lower();
    let mut length = 0;
    while length <= ANY_LENGTH {
        let plies = if length == ANY_LENGTH {
            u32::MAX
        } else {
            length
        };
        values[1 + length as usize] = Value::loss_in(plies);
        values[CODE as usize - length as usize] = Value::win_in(plies);
        length += 1;
    }
    values
};

/// The length that stands for `u32::MAX` plies. Shorter ones stand for themselves.
const ANY_LENGTH: u32 = CODE as u32 / 2 - 1;

#[inline(always)]
fn encode(value: Value) -> Result<u64, Overflow> {
    let length = u64::from(value.plies().unwrap_or(0).min(ANY_LENGTH));
    let code = match value.rank() {
        _ if value == VALUES[0] => return Ok(0),
        ..0 => 1 + length,
        0 => CODE / 2 + 1,
        1.. => CODE - length,
    };
    if VALUES[code as usize] == value {
        Ok(code)
    } else {
        Err(Overflow)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Score};

    #[test]
    fn codes_rise_with_their_values_and_read_back() {
        assert!(VALUES.is_sorted_by(|a, b| a < b));
        for (code, &value) in VALUES.iter().enumerate() {
            assert_eq!(encode(value).ok(), Some(code as u64));
        }
        assert!(encode(Value::win_in(300)).is_err());
        assert!(encode(Value::new(Score::new(2), 1)).is_err());
    }

    #[test]
    fn keys_that_share_their_stored_bits_stay_apart_as_the_table_grows() {
        let meter = &mut Meter::start(&Limits::new());
        let mut table = Packed::new(50, meter.budget());
        let address = |high: u64| Address((high << REST_BITS | 12_345) << 14);
        let bounds = |high: u64| Bounds::exactly(Value::win_in(high as u32 / 2));
        table
            .resize(table.fewest_buckets().unwrap(), meter)
            .unwrap();
        for high in (0..256).step_by(2) {
            assert!(table.store(address(high), bounds(high), 1).is_ok());
        }
        for buckets in [257, 1000, 4096] {
            table.resize(buckets, meter).unwrap();
            for high in 0..256 {
                let stored = if high % 2 == 0 {
                    bounds(high)
                } else {
                    Bounds::UNKNOWN
                };
                assert_eq!(table.probe(address(high)), stored);
            }
        }
    }
}
