//! The entries of a table that holds whole positions or long keys.
//!
//! They stand in the order of their making, so the table touches only the memory that it needs.

use std::hash::Hash;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::fact::{Fact, Floors};
use crate::error::Limit;
use crate::limits::{Budget, Charge, heap_bytes};
use crate::store::List;

/// Each has a lock of its own.
const SHELVES: usize = 16;
/// So many entries in a row go to one shelf.
const BATCH: usize = 64;

#[repr(align(64))]
struct Shelf<K>(Mutex<List<(K, Floors)>>);

pub(in crate::solve) struct Shelves<K> {
    shelves: Vec<Shelf<K>>,
    stock: Stock,
}

/// How full the shelves are.
pub(in crate::solve) struct Stock {
    len: AtomicUsize,
    capacity: usize,
    /// What the keys own on the heap.
    heap_bytes: AtomicUsize,
    /// What they may own. It is set aside beforehand, so that threads need not ask the budget.
    heap_allowance: Charge,
}

/// [`Shelves`] of any kind of key, as far as their size goes.
pub(in crate::solve) trait Storage {
    fn entry_bytes(&self) -> usize;
    fn stock(&mut self) -> &mut Stock;
    /// Makes room for so many entries in all.
    fn reserve(&mut self, capacity: usize) -> Result<(), Limit>;
}

impl<K: Clone + Eq + Hash> Shelves<K> {
    pub(in crate::solve) fn new(budget: &Budget) -> Self {
        Self {
            shelves: Vec::new(),
            stock: Stock::new(budget),
        }
    }

    pub(in crate::solve) fn clear(&mut self) {
        *self = Self::new(self.stock.heap_allowance.budget());
    }

    /// If the entry is that of `key`, adds any `fact` to its floors and returns them.
    #[inline]
    pub(in crate::solve) fn merge(
        &self,
        entry: usize,
        key: &K,
        fact: Option<Fact>,
    ) -> Option<Floors> {
        let mut shelf = self.lock(entry);
        let (_, floors) = shelf.get_mut(entry / SHELVES).filter(|it| it.0 == *key)?;
        if let Some(fact) = fact {
            *floors = floors.with(fact);
        }
        Some(*floors)
    }

    /// The floors of an entry, and the key that `name` gives it.
    pub(in crate::solve) fn read(
        &self,
        entry: usize,
        name: impl FnOnce(&K) -> Option<u128>,
    ) -> Option<(u128, Floors)> {
        let shelf = self.lock(entry);
        let (key, floors) = shelf.get(entry / SHELVES)?;
        Some((name(key)?, *floors))
    }

    /// Replaces an entry, or adds one. Returns its number, unless there is no room.
    #[inline]
    pub(in crate::solve) fn put(&self, old: Option<usize>, key: &K, fact: Fact) -> Option<usize> {
        let needed = heap_bytes(key);
        let number = old.or_else(|| self.stock.next_shelf(needed))?;
        let (new, mut shelf) = ((key.clone(), Floors::NONE.with(fact)), self.lock(number));
        if old.is_none() {
            shelf.push(new).ok()?;
            return Some((shelf.len() - 1) * SHELVES + number);
        }
        let entry = shelf.get_mut(number / SHELVES)?;
        self.stock.exchange(heap_bytes(&entry.0), needed).then(|| {
            *entry = new;
            number
        })
    }

    #[inline]
    fn lock(&self, entry: usize) -> MutexGuard<'_, List<(K, Floors)>> {
        // An entry is replaced in one step, so a panic in the game's `Eq` leaves it whole.
        let shelf = self.shelves[entry % SHELVES].0.lock();
        shelf.unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K> Storage for Shelves<K> {
    fn entry_bytes(&self) -> usize {
        size_of::<(K, Floors)>()
    }

    fn stock(&mut self) -> &mut Stock {
        &mut self.stock
    }

    fn reserve(&mut self, capacity: usize) -> Result<(), Limit> {
        for number in 0..SHELVES {
            if number == self.shelves.len() {
                let entries = List::new(self.stock.heap_allowance.budget());
                self.shelves.push(Shelf(Mutex::new(entries)));
            }
            let shelf = self.shelves[number].0.get_mut();
            let shelf = shelf.unwrap_or_else(PoisonError::into_inner);
            shelf.reserve_exact(share(capacity, number).saturating_sub(shelf.len()))?;
        }
        self.stock.capacity = capacity;
        Ok(())
    }
}

/// How many of the first `entries` go to a shelf.
fn share(entries: usize, shelf: usize) -> usize {
    let (rounds, rest) = (entries / (BATCH * SHELVES), entries % (BATCH * SHELVES));
    rounds * BATCH + rest.saturating_sub(shelf * BATCH).min(BATCH)
}

impl Stock {
    fn new(budget: &Budget) -> Self {
        Self {
            len: AtomicUsize::new(0),
            capacity: 0,
            heap_bytes: AtomicUsize::new(0),
            heap_allowance: Charge::new(budget),
        }
    }

    /// What is charged for entries of this size.
    pub(super) fn bytes(&self, entry_bytes: usize) -> usize {
        self.capacity * entry_bytes + self.heap_allowance.bytes()
    }

    pub(super) fn mean_heap_bytes(&self) -> usize {
        self.heap_bytes.load(Relaxed) / self.len.load(Relaxed).max(1)
    }

    /// Lets the keys own so much, or as much of it as the budget has.
    pub(super) fn allow_heap_bytes(&mut self, bytes: usize) -> Result<(), Limit> {
        let allowance = &mut self.heap_allowance;
        let most = allowance.bytes().saturating_add(allowance.budget().left());
        allowance.set_exactly(bytes.min(most).max(*self.heap_bytes.get_mut()))
    }

    /// The shelf for one more entry, if there is room for it and for what it owns.
    #[inline]
    fn next_shelf(&self, heap_bytes: usize) -> Option<usize> {
        let fits = self.len.load(Relaxed) < self.capacity && self.exchange(0, heap_bytes);
        fits.then(|| self.len.fetch_add(1, Relaxed) / BATCH % SHELVES)
    }

    /// Accounts for one key in place of another, if what it owns fits.
    #[inline]
    fn exchange(&self, freed: usize, needed: usize) -> bool {
        let fits = needed <= freed
            || self.heap_bytes.load(Relaxed) + needed - freed <= self.heap_allowance.bytes();
        if fits && needed != freed {
            (self.heap_bytes).fetch_add(needed.wrapping_sub(freed), Relaxed);
        }
        fits
    }
}
