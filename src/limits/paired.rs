//! Charging by paired calls, for the code that does not use the containers of `store` yet.
#![allow(dead_code)]

use std::hash::Hash;

use super::{Limits, Meter};
use crate::error::{Error, Limit};
use crate::store::heap_bytes;

impl Meter {
    /// Runs another job as a part of this one, on the time and memory that are left.
    pub(crate) fn lend<T>(
        &mut self,
        job: impl FnOnce(Limits) -> Result<T, Error>,
    ) -> Result<T, Error> {
        job(self.limits())
    }

    /// Books memory that is about to be allocated. Nothing is booked on failure.
    #[inline]
    pub(crate) fn charge(&mut self, bytes: usize) -> Result<(), Limit> {
        self.paired.add(bytes)
    }

    /// Gives back memory that was charged.
    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.paired.remove(bytes);
    }

    /// Whether `bytes` more would stay within the limit.
    #[inline]
    pub(crate) fn affords(&self, bytes: usize) -> bool {
        self.budget().affords(bytes)
    }

    /// The bytes that are charged now.
    pub(crate) fn memory(&self) -> usize {
        self.paired.bytes()
    }

    /// The bytes that may still be charged.
    pub(crate) fn memory_left(&self) -> usize {
        self.budget().left()
    }

    #[cold]
    pub(crate) fn out_of_memory(&self) -> Limit {
        self.budget().out_of_memory()
    }

    /// Makes room for `extra` more items, and charges the growth.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() >= extra {
            Ok(())
        } else {
            self.grow(items, extra)
        }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), Limit> {
        let needed = extra - (items.capacity() - items.len());
        // Doubling a large vector would book much that is never used.
        let large = items.capacity() * size_of::<T>() > 1 << 24;
        let mut growth = needed
            .max(items.capacity() / if large { 8 } else { 1 })
            .max(8);
        while growth > needed && !self.affords(growth.saturating_mul(size_of::<T>())) {
            growth = needed.max(growth / 2);
        }
        let bytes = growth.saturating_mul(size_of::<T>());
        self.charge(bytes)?;
        let spare = items.capacity() - items.len();
        items.try_reserve_exact(spare + growth).map_err(|_| {
            self.release(bytes);
            self.out_of_memory()
        })
    }

    /// Pushes an item, and charges the growth of the vector.
    #[inline]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// A charged vector of `len` copies of `item`.
    pub(crate) fn filled<T: Clone>(&mut self, item: T, len: usize) -> Result<Vec<T>, Limit> {
        let mut items = Vec::new();
        self.reserve(&mut items, len)?;
        while items.len() < len {
            // In pieces, because touching a gibibyte takes longer than a cancel may wait.
            let piece = (len - items.len()).min(1 << 18);
            self.advance(piece as u64 / 64)?;
            items.resize(items.len() + piece, item.clone());
        }
        Ok(items)
    }

    /// Drops a vector whose growth was charged, and gives its memory back.
    pub(crate) fn free<T>(&mut self, items: Vec<T>) {
        self.release(items.capacity() * size_of::<T>());
    }

    /// Replaces the contents of `list` by a position's moves, which may be endless.
    #[inline]
    pub(crate) fn list_moves<M: Hash>(
        &mut self,
        moves: impl IntoIterator<Item = M>,
        list: &mut Vec<M>,
    ) -> Result<(), Limit> {
        list.clear();
        let mut owned = 0;
        for mv in moves {
            self.tick()?;
            Self::allow_moves(list.len() + 1)?;
            owned += heap_bytes(&mv);
            if owned > 0 && !self.affords(owned) {
                return Err(self.out_of_memory());
            }
            self.push(list, mv)?;
        }
        Ok(())
    }
}
