//! One thread's latest results, in a transposition table that fits its processor's cache.
//!
//! Most positions that come back do so soon. This table catches those for a tenth of the time that
//! a read from main memory takes. A new result always replaces the old one in its place.

use super::path::Node;
use super::stack::Stack;
use crate::error::Limit;
use crate::limits::{Budget, Meter};
use crate::store::List;
use crate::{Bounds, Value};

const FIRST_ENTRIES: usize = 16;
const MOST_ENTRIES: usize = 1 << 14;
const GROWTH: usize = 4;
/// A cache takes at most one part in so many of the memory that is free.
const SHARE: usize = 4;

/// In a tag. The entry's place tells the top bits of the address.
const IS_LOWER: u64 = 1 << 63;
const IS_USED: u64 = 1 << 62;

#[derive(Clone, Copy)]
struct Entry {
    tag: u64,
    bound: Value,
}

const UNUSED: Entry = Entry {
    tag: 0,
    bound: Value::DRAW,
};

pub(super) struct Cache {
    entries: List<Entry>,
    /// An address without this many low bits is a place.
    shift: u32,
    /// If not, the [`Stack`] holds a copy of each entry's position.
    is_address_exact: bool,
    /// What those copies may own on the heap.
    most_heap_bytes: usize,
    stores: usize,
}

impl Cache {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            entries: List::new(budget),
            shift: 0,
            is_address_exact: false,
            most_heap_bytes: 0,
            stores: 0,
        }
    }

    pub(super) fn forget(&mut self) {
        *self = Self::new(self.entries.budget());
    }

    pub(super) fn prepare(
        &mut self,
        is_address_exact: bool,
        stack: &mut dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.entries.is_empty() {
            self.is_address_exact = is_address_exact;
            self.resize(FIRST_ENTRIES, stack, meter)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn probe(&self, node: &Node, stack: &dyn Stack) -> Option<Bounds> {
        let place = (node.address.0 >> self.shift) as usize;
        let Entry { tag, bound } = self.entries[place];
        let is_hit = tag | IS_LOWER == node.address.0 | IS_LOWER | IS_USED
            && (self.is_address_exact || stack.is_copy_at(place, node.slot));
        is_hit.then(|| Bounds::one_sided(bound, tag & IS_LOWER != 0))
    }

    /// Keeps one end of `bounds`: the lower, if it says anything.
    #[inline(always)]
    pub(super) fn store(&mut self, node: &Node, bounds: Bounds, stack: &mut dyn Stack) {
        let place = (node.address.0 >> self.shift) as usize;
        self.stores += 1;
        if !self.is_address_exact {
            // Unused first, so that a panic in the game's `Clone` leaves no wrong entry.
            self.entries[place] = UNUSED;
            if !stack.copy_to(place, node.slot, self.most_heap_bytes) {
                return;
            }
        }
        let (side, bound) = match bounds.lower() > Bounds::UNKNOWN.lower() {
            true => (IS_LOWER, bounds.lower()),
            false => (0, bounds.upper()),
        };
        let tag = node.address.0 & !IS_LOWER | IS_USED | side;
        self.entries[place] = Entry { tag, bound };
    }

    #[inline(always)]
    pub(super) fn grow_if_crowded(
        &mut self,
        stack: &mut dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.stores > self.entries.len() / 2 && self.entries.len() < MOST_ENTRIES {
            self.stores = 0;
            let len = GROWTH * self.entries.len();
            if (meter.budget()).affords(self.bytes_at(len, stack).saturating_mul(SHARE)) {
                return self.resize(len, stack, meter);
            }
        }
        Ok(())
    }

    /// With room for positions to be twice as large as the latest.
    fn bytes_at(&self, len: usize, stack: &dyn Stack) -> usize {
        let copy = match self.is_address_exact {
            true => 0,
            false => 2 * stack.bytes_of_a_copy(),
        };
        len.saturating_mul(size_of::<Entry>() + copy)
    }

    #[cold]
    fn resize(
        &mut self,
        len: usize,
        stack: &mut dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let mut entries = List::filled(UNUSED, len, meter)?;
        let shift = u64::BITS - len.ilog2();
        let new_place = |old: usize| {
            let low_bits = self.entries[old].tag & !(IS_LOWER | IS_USED);
            (((old as u64) << self.shift | low_bits) >> shift) as usize
        };
        if !self.is_address_exact {
            stack.grow_copies(len, &new_place)?;
        }
        for (old, &entry) in self.entries.iter().enumerate() {
            entries[new_place(old)] = entry;
        }
        let wanted = self.bytes_at(len, stack);
        self.most_heap_bytes = match meter.budget().affords(wanted.saturating_mul(SHARE)) {
            true => wanted,
            false => meter.budget().left() / SHARE,
        };
        (self.entries, self.shift) = (entries, shift);
        Ok(())
    }
}
