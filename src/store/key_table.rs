//! A hash table of integer keys, in which a look-up touches one place in memory.
//!
//! [`Positions`](super::Positions) with a list of values beside it touches three. That took 1.6
//! times as long for the nimber of Wythoff's game from heaps of 300 and 310.

use std::hash::Hash;

use super::List;
use super::pages::prefetch;
use crate::error::Limit;
use crate::hash::hash_of;
use crate::limits::{Budget, Meter};

const FEWEST_SLOTS: usize = 16;

/// Without the key's alignment, which would pad it from 12 bytes to 16, or from 20 to 32.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Slot<K, V> {
    key: K,
    value: V,
}

/// An entry lies in the first free slot from the one that its hash picks. A slot with the default
/// value is free.
pub(super) struct KeyTable<K, V> {
    /// None, or a power of two.
    slots: List<Slot<K, V>>,
    len: usize,
}

impl<K: Copy + Default + Eq + Hash, V: Copy + Default + Eq> KeyTable<K, V> {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            slots: List::new(budget),
            len: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> V {
        if self.slots.is_empty() {
            return V::default();
        }
        self.slots[self.place(key)].value
    }

    #[inline]
    pub(super) fn prefetch(&self, key: K) {
        if let Some(slot) = self.slots.get(self.home(key)) {
            prefetch(slot);
        }
    }

    pub(super) fn set(&mut self, key: K, value: V, meter: &mut Meter) -> Result<(), Limit> {
        debug_assert!(value != V::default());
        if self.is_full() {
            self.grow(meter)?;
        }
        let place = self.place(key);
        self.len += usize::from({ self.slots[place].value } == V::default());
        self.slots[place] = Slot { key, value };
        Ok(())
    }

    /// Whether the next entry makes the table grow.
    pub(super) fn is_full(&self) -> bool {
        self.len >= self.slots.len() / 8 * 5
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (K, V)> {
        let entries = self.slots.iter().map(|slot| (slot.key, slot.value));
        entries.filter(|&(_, value)| value != V::default())
    }

    #[inline]
    fn home(&self, key: K) -> usize {
        hash_of(&key) as usize & self.slots.len().wrapping_sub(1)
    }

    /// The slot that holds the key, or would take it.
    #[inline]
    fn place(&self, key: K) -> usize {
        let mut place = self.home(key);
        loop {
            let Slot { key: held, value } = self.slots[place];
            if held == key || value == V::default() {
                return place;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let count = FEWEST_SLOTS.max(2 * self.slots.len());
        let mut larger = Self {
            slots: List::table(count, self.slots.budget(), meter)?,
            len: self.len,
        };
        for (key, value) in self.entries() {
            meter.tick()?;
            let place = larger.place(key);
            larger.slots[place] = Slot { key, value };
        }
        *self = larger;
        Ok(())
    }
}
