//! A vector that is charged to a budget.

use std::fmt;
use std::ops::{Deref, DerefMut, RangeBounds};

use super::pages;
use crate::error::Limit;
use crate::limits::{Budget, Charge, Meter};

/// A list grows by so much without first asking what is left.
const SMALL_BYTES: usize = 1 << 10;
/// Doubling a larger list would book much that is never used.
const MOST_BYTES_DOUBLED: usize = 1 << 24;
/// Up to this size, making a list anew takes longer than a small job does.
const MOST_BYTES_KEPT: usize = 1 << 13;
/// Touching a gibibyte takes longer than a cancel may wait, so lists are filled in pieces.
const PIECE_BYTES: usize = 1 << 18;

/// A `Vec` whose capacity is charged. For what its items own, see [`DeepList`](super::DeepList).
pub(crate) struct List<T> {
    items: Vec<T>,
    charge: Charge,
}

impl<T> List<T> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            items: Vec::new(),
            charge: Charge::new(budget),
        }
    }

    pub(crate) fn with_capacity(capacity: usize, budget: &Budget) -> Result<Self, Limit> {
        let mut list = Self::new(budget);
        list.reserve_exact(capacity)?;
        Ok(list)
    }

    /// `len` copies of `item`.
    pub(crate) fn filled(item: T, len: usize, meter: &mut Meter) -> Result<Self, Limit>
    where
        T: Clone,
    {
        let mut list = Self::with_capacity(len, meter.budget())?;
        list.lengthen(len, || item.clone(), meter)?;
        Ok(list)
    }

    /// `len` default items that will be read at random, on huge pages if the system has them.
    pub(crate) fn table(len: usize, budget: &Budget, meter: &mut Meter) -> Result<Self, Limit>
    where
        T: Default,
    {
        let mut list = Self::with_capacity(len, budget)?;
        pages::ask_for_huge_pages(list.items.spare_capacity_mut());
        list.lengthen(len, T::default, meter)?;
        Ok(list)
    }

    /// The items, with a step for each.
    pub(crate) fn collect(
        items: impl IntoIterator<Item = T>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let items = items.into_iter();
        let mut list = Self::with_capacity(items.size_hint().0, meter.budget())?;
        for item in items {
            meter.tick()?;
            list.push(item)?;
        }
        Ok(list)
    }

    #[inline]
    pub(crate) fn budget(&self) -> &Budget {
        self.charge.budget()
    }

    /// The bytes that are charged.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.charge.bytes()
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) -> Result<(), Limit> {
        if self.items.len() == self.items.capacity() {
            self.grow(1)?;
        }
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub(crate) fn extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), Limit> {
        items.into_iter().try_for_each(|item| self.push(item))
    }

    /// [`extend`](List::extend) with one check for room, so that the loop can be vectorised.
    #[inline]
    pub(crate) fn extend_exact(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Result<(), Limit> {
        self.reserve(items.len())?;
        self.items.extend(items);
        Ok(())
    }

    #[inline]
    pub(crate) fn extend_from_slice(&mut self, items: &[T]) -> Result<(), Limit>
    where
        T: Clone,
    {
        self.reserve(items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Adds new items until there are `len`.
    pub(crate) fn lengthen(
        &mut self,
        len: usize,
        mut item: impl FnMut() -> T,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.reserve(len.saturating_sub(self.len()))?;
        while self.len() < len {
            let piece = (len - self.len()).min(1 + PIECE_BYTES / size_of::<T>().max(1));
            meter.advance(piece as u64 / 64)?;
            self.items.resize_with(self.len() + piece, &mut item);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// Keeps the capacity, and so the charge.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.items.clear();
    }

    /// Empties the list, and gives back its memory unless that is little.
    pub(crate) fn reset(&mut self) {
        match self.bytes() <= MOST_BYTES_KEPT && self.budget().affords(64 * self.bytes()) {
            true => self.clear(),
            false => *self = Self::new(self.budget()),
        }
    }

    #[inline]
    pub(crate) fn drain(&mut self, range: impl RangeBounds<usize>) -> std::vec::Drain<'_, T> {
        self.items.drain(range)
    }

    #[inline]
    pub(crate) fn swap_remove(&mut self, index: usize) -> T {
        self.items.swap_remove(index)
    }

    #[inline]
    pub(crate) fn retain_mut(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.items.retain_mut(keep);
    }

    #[inline]
    pub(crate) fn dedup_by(&mut self, is_same: impl FnMut(&mut T, &mut T) -> bool) {
        self.items.dedup_by(is_same);
    }

    #[inline]
    pub(crate) fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.items.dedup();
    }

    /// Leaves an empty list behind.
    pub(crate) fn take(&mut self) -> Self {
        let empty = Self::new(self.budget());
        std::mem::replace(self, empty)
    }

    /// The items, no longer charged: for a result that is handed to the user.
    pub(crate) fn into_vec(mut self) -> Vec<T> {
        std::mem::take(&mut self.items)
    }

    pub(super) fn into_parts(mut self) -> (Vec<T>, Charge) {
        let no_charge = Charge::new(self.budget());
        let charge = std::mem::replace(&mut self.charge, no_charge);
        (self.into_vec(), charge)
    }

    /// Makes room for `extra` more items, and perhaps for many more.
    #[inline]
    pub(crate) fn reserve(&mut self, extra: usize) -> Result<(), Limit> {
        if self.items.capacity() - self.items.len() < extra {
            self.grow(extra)?;
        }
        Ok(())
    }

    /// Makes room for just `extra` more items.
    pub(crate) fn reserve_exact(&mut self, extra: usize) -> Result<(), Limit> {
        let capacity = self.len().saturating_add(extra);
        if capacity <= self.items.capacity() {
            return Ok(());
        }
        let before = self.charge.bytes();
        (self.charge).set_exactly(capacity.saturating_mul(size_of::<T>()))?;
        if self.items.try_reserve_exact(extra).is_err() {
            self.charge.set_exactly(before)?;
            return Err(self.budget().out_of_memory());
        }
        Ok(())
    }

    /// Gives back the spare capacity.
    pub(crate) fn shrink_to_fit(&mut self) {
        let spare = self.items.capacity() - self.items.len();
        self.items.shrink_to_fit();
        self.charge.remove(spare * size_of::<T>());
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, extra: usize) -> Result<(), Limit> {
        let spare = self.items.capacity() - self.len();
        let growth = growth(&self.charge, size_of::<T>(), extra - spare);
        (self.reserve_exact(spare.saturating_add(growth))).or_else(|_| self.reserve_exact(extra))
    }
}

/// How many items to add to a list's capacity: ever fewer as the memory runs out, down to `needed`.
fn growth(charge: &Charge, item_bytes: usize, needed: usize) -> usize {
    let bytes = match charge.bytes() {
        0 => (16 * item_bytes).min(SMALL_BYTES),
        small @ ..=MOST_BYTES_DOUBLED => small,
        large => large / 8,
    };
    let wanted = match bytes <= SMALL_BYTES || charge.budget().affords(4 * bytes) {
        true => bytes,
        false => bytes.min(charge.budget().left() / 4),
    };
    needed.max(wanted / item_bytes.max(1))
}

impl<T> Drop for List<T> {
    fn drop(&mut self) {
        if pages::must_shrink_before_freeing(&self.charge) {
            self.items.clear();
            self.items.shrink_to(1);
        }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut List<T> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.items.iter_mut()
    }
}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn a_list_fills_its_budget_to_the_last_item_and_gives_it_back() {
        let budget = Budget::new(&Limits::new().memory(10_000));
        let mut list = List::new(&budget);
        assert_eq!(list.extend(0_u64..), Err(Limit::Memory(10_000)));
        assert_eq!((list.len(), budget.left()), (1250, 0));
        drop(list);
        assert_eq!(budget.used(), 0);
    }
}
