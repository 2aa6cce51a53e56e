//! A value for each position.

use std::hash::Hash;

use super::key_table::KeyTable;
use super::pages::prefetch;
use super::{List, Map};
use crate::error::Limit;
use crate::limits::{Budget, Meter};

/// An array halves the time for Chomp 12×12, so it may be this many times as large as the hash table.
const ARRAY_ALLOWANCE: usize = 32;
/// An array of this many bytes is quicker to make than a hash table.
const SMALL_ARRAY: usize = 1 << 10;

/// A small value for each position, which is the default until it is set to another.
///
/// A position is kept by its `key` if it has one, and whole if not.
pub(crate) struct PositionMap<P, V> {
    keyed: Keyed<V>,
    whole: Option<Map<P, V>>,
}

/// The part that is the same for all types of position.
struct Keyed<V> {
    bits: u32,
    /// Indexed by key. It takes over from `short` once the keys are crowded enough.
    array: List<V>,
    short: KeyTable<u64, V>,
    long: KeyTable<u128, V>,
}

impl<P: Clone + Eq + Hash, V: Copy + Default + Eq> PositionMap<P, V> {
    pub(crate) fn new(key_bits: u32, budget: &Budget) -> Self {
        Self {
            keyed: Keyed::new(key_bits, budget),
            whole: None,
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: Option<u128>, position: &P) -> V {
        let keyed = &self.keyed;
        match key {
            Some(key) if key < keyed.array.len() as u128 => keyed.array[key as usize],
            Some(key) if key <= u64::MAX.into() => keyed.short.get(key as u64),
            Some(key) => keyed.long.get(key),
            None => self.get_whole(position),
        }
    }

    #[inline(never)]
    fn get_whole(&self, position: &P) -> V {
        let value = self.whole.as_ref().and_then(|whole| whole.get(position));
        value.copied().unwrap_or_default()
    }

    /// Starts to fetch what [`get`](Self::get) will read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Option<u128>) {
        let keyed = &self.keyed;
        match key {
            Some(key) if key < keyed.array.len() as u128 => prefetch(&keyed.array[key as usize]),
            Some(key) if key <= u64::MAX.into() => keyed.short.prefetch(key as u64),
            Some(key) => keyed.long.prefetch(key),
            None => {}
        }
    }

    pub(crate) fn set(
        &mut self,
        key: Option<u128>,
        position: &P,
        value: V,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if let Some(key) = key {
            return self.keyed.set(key, value, meter);
        }
        let whole = (self.whole).get_or_insert_with(|| Map::new(self.keyed.array.budget()));
        whole.insert(position.clone(), value, meter).map(drop)
    }
}

impl<V: Copy + Default + Eq> Keyed<V> {
    #[inline(never)]
    fn new(bits: u32, budget: &Budget) -> Self {
        Self {
            bits,
            array: List::new(budget),
            short: KeyTable::new(budget),
            long: KeyTable::new(budget),
        }
    }

    #[inline(never)]
    fn set(&mut self, key: u128, value: V, meter: &mut Meter) -> Result<(), Limit> {
        if self.array.is_empty() && self.short.is_full() {
            self.consider_array(meter)?;
        }
        if key < self.array.len() as u128 {
            self.array[key as usize] = value;
            return Ok(());
        }
        match u64::try_from(key) {
            Ok(key) => self.short.set(key, value, meter),
            Err(_) => self.long.set(key, value, meter),
        }
    }

    /// Moves the entries with short keys into an array, if that takes a modest share of the memory.
    #[cold]
    fn consider_array(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let slots = 1_usize.checked_shl(self.bits).unwrap_or(usize::MAX);
        let (bytes, budget) = (slots.saturating_mul(size_of::<V>()), self.array.budget());
        if bytes > SMALL_ARRAY.max(self.short.bytes().saturating_mul(ARRAY_ALLOWANCE))
            || !budget.affords(bytes.saturating_mul(2))
        {
            return Ok(());
        }
        let mut array = List::table(slots, budget, meter)?;
        let mut rest = KeyTable::new(budget);
        for (key, value) in self.short.entries() {
            meter.tick()?;
            match key < slots as u64 {
                true => array[key as usize] = value,
                false => rest.set(key, value, meter)?,
            }
        }
        (self.array, self.short) = (array, rest);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn a_value_is_found_in_the_array_by_its_hashed_key_and_by_the_whole_position() {
        for (bits, shift, ends_in_array) in [
            (0, 0, true),
            (8, 0, true),
            (16, 2, true),
            (32, 20, false),
            (64, 52, false),
            (200, 100, false),
        ] {
            let meter = &mut Meter::start(&Limits::new());
            let mut map = PositionMap::<u32, u32>::new(bits, meter.budget());
            // Some positions have no key, and some have one that is too long.
            let key = |position: u32| (position % 7 != 1).then(|| u128::from(position) << shift);
            for position in (0..3000).chain(0..3000) {
                let value = map.get(key(position), &position) + position + 1;
                map.set(key(position), &position, value, meter).unwrap();
            }
            for position in 0..4000 {
                let value = u32::from(position < 3000) * 2 * (position + 1);
                assert_eq!(map.get(key(position), &position), value, "{bits} bits");
            }
            assert_eq!(!map.keyed.array.is_empty(), ends_in_array, "{bits} bits");
        }
    }
}
