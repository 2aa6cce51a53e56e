//! A list that is also charged for what its items own.

use std::hash::Hash;
use std::mem::needs_drop;
use std::ops::Deref;

use super::{List, Sealed};
use crate::error::Limit;
use crate::limits::{Budget, Charge, Meter, heap_bytes};

/// A [`List`] that weighs each item by [`heap_bytes`]. Items that own nothing cost nothing more.
#[derive(Debug)]
pub(crate) struct DeepList<T> {
    items: List<T>,
    owned: Charge,
}

impl<T: Hash> DeepList<T> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            items: List::new(budget),
            owned: Charge::new(budget),
        }
    }

    /// A position's moves, which may be endless.
    pub(crate) fn of_moves(
        moves: impl IntoIterator<Item = T>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut list = Self::new(meter.budget());
        list.set_to_moves(moves, meter)?;
        Ok(list)
    }

    /// [`of_moves`](DeepList::of_moves) in the place of the old items.
    #[inline]
    pub(crate) fn set_to_moves(
        &mut self,
        moves: impl IntoIterator<Item = T>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.clear();
        for mv in moves {
            meter.tick()?;
            Meter::allow_moves(self.len() + 1)?;
            self.push(mv)?;
        }
        Ok(())
    }

    pub(crate) fn budget(&self) -> &Budget {
        self.items.budget()
    }

    /// What the items own on the heap.
    #[inline]
    pub(crate) fn owned_bytes(&self) -> usize {
        match needs_drop::<T>() {
            true => self.owned.bytes(),
            false => 0,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) -> Result<(), Limit> {
        if needs_drop::<T>() {
            self.items.reserve(1)?;
            self.owned.add(heap_bytes(&item))?;
        }
        self.items.push(item)
    }

    /// Puts `item` in the place of another. Nothing changes on failure.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, item: T) -> Result<(), Limit> {
        if needs_drop::<T>() {
            self.owned.add(heap_bytes(&item))?;
            self.owned.remove(heap_bytes(&self.items[index]));
        }
        self.items[index] = item;
        Ok(())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let item = self.items.pop()?;
        if needs_drop::<T>() {
            self.owned.remove(heap_bytes(&item));
        }
        Some(item)
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        while needs_drop::<T>() && self.len() > len {
            self.pop();
        }
        self.items.truncate(len);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.drain();
    }

    /// [`List::reset`].
    pub(crate) fn reset(&mut self) {
        self.items.reset();
        self.owned.clear();
    }

    /// Hands over all items. Whoever keeps one charges it again.
    #[inline]
    pub(crate) fn drain(&mut self) -> std::vec::Drain<'_, T> {
        if needs_drop::<T>() {
            self.owned.remove(usize::MAX);
        }
        self.items.drain(..)
    }

    /// For sorting and swapping. To replace an item, use [`set`](DeepList::set).
    #[inline]
    pub(crate) fn reorder(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// The items, no longer charged: for a result that is handed to the user.
    pub(crate) fn into_vec(self) -> Vec<T> {
        self.items.into_vec()
    }

    pub(crate) fn seal(self) -> Sealed<T> {
        let (items, charge) = self.items.into_parts();
        Sealed {
            items,
            _charges: [charge, self.owned],
        }
    }
}

impl<T: Hash> DeepList<Option<T>> {
    /// Adds empty places until there are `len`.
    pub(crate) fn pad_with_none(&mut self, len: usize) -> Result<(), Limit> {
        self.items.reserve_exact(len.saturating_sub(self.len()))?;
        let places = len.saturating_sub(self.len());
        self.owned.add(places * heap_bytes(&None::<T>))?;
        self.items.extend_exact((0..places).map(|_| None))
    }
}

impl<T> Deref for DeepList<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<'a, T> IntoIterator for &'a DeepList<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}
