//! Numbers in place of values.

use std::borrow::Borrow;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::Deref;

use super::index::Vacancy;
use super::{DeepList, Index, Sealed};
use crate::error::Limit;
use crate::hash::hash_of;
use crate::limits::{Budget, Meter};

/// Distinct values, numbered in the order of their arrival. It reads as the slice of them.
#[derive(Debug)]
pub(crate) struct Interner<T, L = DeepList<T>> {
    index: Index,
    items: L,
    item: PhantomData<fn() -> T>,
}

pub(crate) type SealedInterner<T> = Interner<T, Sealed<T>>;

impl<T: Eq + Hash, L: Deref<Target = [T]>> Interner<T, L> {
    #[inline]
    pub(crate) fn find<Q: Eq + Hash + ?Sized>(&self, item: &Q) -> Option<u32>
    where
        T: Borrow<Q>,
    {
        self.find_tagged(hash_of(item) as u32, item).ok()
    }

    #[inline]
    pub(super) fn find_tagged<Q: Eq + ?Sized>(&self, tag: u32, item: &Q) -> Result<u32, Vacancy>
    where
        T: Borrow<Q>,
    {
        (self.index).find(tag, |number| self.items[number as usize].borrow() == item)
    }

    #[inline]
    pub(super) fn index(&self) -> &Index {
        &self.index
    }
}

impl<T: Eq + Hash> Interner<T> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            index: Index::new(budget),
            items: DeepList::new(budget),
            item: PhantomData,
        }
    }

    /// See [`Index::sparse`].
    pub(crate) fn sparse(mut self) -> Self {
        self.index = self.index.sparse();
        self
    }

    /// The item's number, which is the next one if it is new.
    #[inline]
    pub(crate) fn add(&mut self, item: T, meter: &mut Meter) -> Result<u32, Limit> {
        self.add_tagged(hash_of(&item) as u32, item, meter)
    }

    /// Adds the item, and returns whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, item: T, meter: &mut Meter) -> Result<bool, Limit> {
        let next = self.len();
        Ok(self.add(item, meter)? as usize == next)
    }

    pub(crate) fn clear(&mut self) {
        self.index.clear();
        self.items.clear();
    }

    pub(crate) fn into_items(self) -> DeepList<T> {
        self.items
    }

    pub(crate) fn seal(self) -> SealedInterner<T> {
        Interner {
            index: self.index,
            items: self.items.seal(),
            item: PhantomData,
        }
    }

    /// [`add`](Interner::add) for an item whose tag, the low half of its hash, is at hand.
    #[inline]
    pub(crate) fn add_tagged(
        &mut self,
        tag: u32,
        item: T,
        meter: &mut Meter,
    ) -> Result<u32, Limit> {
        let vacancy = match self.find_tagged(tag, &item) {
            Ok(number) => return Ok(number),
            Err(vacancy) => vacancy,
        };
        self.items.push(item)?;
        let number = self.index.insert(vacancy, meter);
        if number.is_err() {
            self.items.pop();
        }
        number
    }
}

impl<T, L: Deref<Target = [T]>> Deref for Interner<T, L> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::Limits;

    #[test]
    fn no_value_is_lost_when_a_limit_interrupts_growth() {
        let budget = Budget::new(&Limits::new());
        let cancelled = Limits::new().cancel_flag(Arc::new(AtomicBool::new(true)));
        let mut values = Interner::new(&budget);
        let mut refusals = 0;
        for value in 0..3000_u32 {
            // First no step is allowed, and then ever more memory, so that it fails at each stage.
            let mut meter = Meter::start(&cancelled);
            let mut bytes = budget.used();
            while values.add(value, &mut meter).is_err() {
                refusals += 1;
                assert!((0..value).all(|old| values.find(&old) == Some(old)));
                assert_eq!((values.find(&value), values.len()), (None, value as usize));
                (meter, bytes) = (Meter::unlimited(), bytes + 200);
                budget.set_limits(&Limits::new().memory(bytes));
            }
        }
        assert!(refusals > 100);
    }
}
