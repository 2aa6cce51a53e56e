//! A `Vec` and a `HashMap` that count against the memory limit.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Deref;

use foldhash::fast::FixedState;

use crate::error::Limit;
use crate::hash::hash_of;
use crate::limits::{Budget, Charge, heap_bytes};

/// Many small maps grow in short steps, with little to copy at a time.
const MAPS: usize = 64;

pub(super) struct Stack<T> {
    items: Vec<T>,
    charge: Charge,
}

impl<T: Hash> Stack<T> {
    pub(super) fn new(budget: &Budget) -> Self {
        let (items, charge) = (Vec::new(), Charge::new(budget));
        Self { items, charge }
    }

    #[inline]
    pub(super) fn push(&mut self, item: T) -> Result<(), Limit> {
        if self.items.len() == self.items.capacity() {
            let more = self.items.len() / 4 + 4;
            self.charge.add(more * size_of::<T>())?;
            (self.items.try_reserve_exact(more))
                .map_err(|_| self.charge.budget().out_of_memory())?;
        }
        self.charge.add(heap_bytes(&item))?;
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<T> {
        (self.items.pop()).inspect(|item| self.charge.remove(heap_bytes(item)))
    }

    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        let dropped = self.items.drain(len..);
        self.charge.remove(dropped.map(|it| heap_bytes(&it)).sum());
    }
}

impl<T> Deref for Stack<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// How the walk met a position: after so many plies, and with which move it went on.
pub(super) struct Visit {
    pub(super) depth: u32,
    pub(super) choice: u32,
}

pub(super) struct Visits<P> {
    maps: Vec<HashMap<P, Visit, FixedState>>,
    charge: Charge,
}

impl<P: Clone + Eq + Hash> Visits<P> {
    pub(super) fn new(budget: &Budget) -> Self {
        let maps = (0..MAPS).map(|_| HashMap::default()).collect();
        let charge = Charge::new(budget);
        Self { maps, charge }
    }

    #[inline]
    pub(super) fn get(&self, position: &P) -> Option<&Visit> {
        self.maps[hash_of(position) as usize % MAPS].get(position)
    }

    #[inline]
    pub(super) fn add(&mut self, position: &P, depth: usize, choice: u32) -> Result<(), Limit> {
        let (what, most) = ("plies in a line of a proof", u32::MAX.into());
        let depth = depth.try_into().map_err(|_| Limit::Size { what, most })?;
        let map = &mut self.maps[hash_of(position) as usize % MAPS];
        if map.len() == map.capacity() {
            // A map doubles, fills seven slots in eight, and has a byte beside each.
            let slots = map.len() * 8 / 7 + 4;
            self.charge.add(slots * (size_of::<(P, Visit)>() + 1))?;
            (map.try_reserve(1)).map_err(|_| self.charge.budget().out_of_memory())?;
        }
        self.charge.add(heap_bytes(position))?;
        map.insert(position.clone(), Visit { depth, choice });
        Ok(())
    }

    pub(super) fn len(&self) -> u64 {
        self.maps.iter().map(|map| map.len() as u64).sum()
    }
}
