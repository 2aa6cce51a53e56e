//! The table as the records of a checkpoint: whole keys and their facts, whatever its format and size.

use super::fact::{Fact, Floor, Floors};
use super::shelves::Shelves;
use super::sieve::{Sieve, WORKS};
use super::sizes::NoRoom;
use super::{Format, Table, address_of_long_key, packed, whole};
use crate::error::{Limit, Result};
use crate::limits::{Budget, Meter};
use crate::solve::checkpoint::{Kind, Reader, Writer, field};

const IS_OPPONENTS: u8 = 1 << 7;
/// How the work is spread over the entries is judged from so many buckets.
const SAMPLED_BUCKETS: usize = 1 << 14;

/// The key and the floors of an entry on the shelves of whole positions.
pub(in crate::solve) type Shelved<'a> = dyn Fn(usize) -> Option<(u128, Floors)> + 'a;

impl Table {
    /// Writes about the `most` facts that took the most work. Other threads may store meanwhile.
    pub(in crate::solve) fn write(
        &self,
        most: u64,
        shelved: &Shelved<'_>,
        writer: &mut Writer<'_>,
    ) -> Result<()> {
        let mut sieve = Sieve::new(&self.estimate_works(), most);
        let (index, read): (_, &Shelved<'_>) = match &self.format {
            Format::Packed(packed) => {
                return packed.for_each(
                    |work| sieve.passes(work),
                    |key, fact, work| write_fact(key, fact, work, writer),
                );
            }
            Format::Keys(index, keys) => (index, &|entry| keys.read(entry, |&key| Some(key))),
            Format::Positions(index) => (index, shelved),
        };
        for (entry, work) in index.entries(usize::MAX) {
            if let Some((key, floors)) = sieve.passes(work).then(|| read(entry)).flatten() {
                floors
                    .facts()
                    .try_for_each(|fact| write_fact(key, fact, work, writer))?;
            }
        }
        Ok(())
    }

    fn estimate_works(&self) -> [u64; WORKS] {
        let mut counts = [0; WORKS];
        let count = |work: u8| counts[usize::from(work)] += 1;
        let buckets = match &self.format {
            Format::Packed(packed) => {
                packed.works(SAMPLED_BUCKETS).for_each(count);
                packed.buckets()
            }
            Format::Keys(index, _) | Format::Positions(index) => {
                index
                    .entries(SAMPLED_BUCKETS)
                    .map(|it| it.1)
                    .for_each(count);
                index.buckets()
            }
        };
        counts.map(|it| it * buckets.max(SAMPLED_BUCKETS) as u64 / SAMPLED_BUCKETS as u64)
    }

    /// A table with the facts of a checkpoint, or the costliest that the memory holds.
    pub(in crate::solve) fn read(
        key_bits: u32,
        is_wide: bool,
        reader: &mut Reader,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut counts = [0; WORKS];
        reader.each(Kind::Fact, meter, &mut |_, fields, _| {
            counts[usize::from(read_fact(fields).1)] += 1;
            Ok(())
        })?;
        // No key need give its position back, so a wide table holds the keys.
        let mut table = Self::new(Some(key_bits), budget);
        if is_wide || !table.grow_for(counts.iter().sum(), meter)? {
            table = table.wider(true);
            table.grow_for(counts.iter().sum(), meter)?;
        }
        let mut sieve = Sieve::new(&counts, table.slots() as u64);
        reader.each(Kind::Fact, meter, &mut |key, fields, _| {
            let (fact, work) = read_fact(fields);
            if sieve.passes(work) {
                table.store_by_key(key, fact, work);
            }
            Ok(())
        })?;
        Ok(table)
    }

    /// Grows as a search with so many facts would have made it. False if its format cannot be had.
    fn grow_for(&mut self, facts: u64, meter: &mut Meter) -> Result<bool, Limit> {
        // A packed table has dropped some of the entries that made it grow.
        let mut entries = if self.is_address_exact() {
            2 * facts
        } else {
            facts
        };
        let no_positions = &mut Shelves::<u128>::new(&self.budget);
        while self.is_full() && !self.is_largest {
            match self.make_room(no_positions, 0, usize::MAX, meter) {
                Ok(()) if self.is_largest => {}
                Ok(()) => {
                    let counted = entries.min(self.room);
                    self.count_new_entries(counted);
                    entries -= counted;
                }
                Err(NoRoom::Overflow) => return Ok(false),
                Err(NoRoom::Limit(Limit::Memory(_))) => break,
                Err(NoRoom::Limit(limit)) => return Err(limit),
            }
        }
        Ok(true)
    }

    fn slots(&self) -> usize {
        match &self.format {
            Format::Packed(packed) => packed.buckets() * packed::SLOTS,
            Format::Keys(index, _) | Format::Positions(index) => index.buckets() * whole::SLOTS,
        }
    }

    /// A fact that the format cannot hold is dropped.
    fn store_by_key(&self, key: u128, fact: Fact, work: u8) {
        match &self.format {
            Format::Packed(packed) => {
                let _ = packed
                    .address(key)
                    .and_then(|at| packed.store(at, fact, work));
            }
            Format::Keys(index, keys) => {
                let merge = |entry| keys.merge(entry, &key, Some(fact));
                let put = |old| keys.put(old, &key, fact);
                index.store(address_of_long_key(key), work, merge, put);
            }
            Format::Positions(_) => {}
        }
    }
}

fn write_fact(key: u128, fact: Fact, work: u8, writer: &mut Writer<'_>) -> Result<()> {
    let mut fields = [work | if fact.is_opponents { IS_OPPONENTS } else { 0 }; 9];
    fields[..4].copy_from_slice(&fact.floor.points.to_le_bytes());
    fields[4..8].copy_from_slice(&fact.floor.plies.to_le_bytes());
    writer.put(Kind::Fact, key, &fields)
}

fn read_fact(mut fields: &[u8]) -> (Fact, u8) {
    let [points, plies] = [(); 2].map(|()| i32::from_le_bytes(field(&mut fields)));
    let fact = Fact {
        floor: Floor { points, plies },
        is_opponents: fields[0] & IS_OPPONENTS != 0,
    };
    (fact, fields[0] % WORKS as u8)
}
