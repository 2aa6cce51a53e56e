//! One thread's latest results, in a transposition table that fits its processor's cache.
//!
//! Most positions that come back do so soon. This table catches those for a tenth of the time that
//! a read from main memory takes. A new result always replaces the old one in its place.

use super::cache_entries::Entries;
use super::path::Node;
use super::stack::Stack;
use crate::Bounds;
use crate::error::Limit;
use crate::limits::{Budget, Meter};
use crate::solve::table::Fact;

const FIRST_ENTRIES: usize = 16;
const MOST_ENTRIES: usize = 1 << 14;
const GROWTH: usize = 4;
/// A cache takes at most one part in so many of the memory that is free.
const SHARE: usize = 4;

pub(super) struct Cache {
    pub(super) entries: Entries,
    /// If not, the [`Stack`] holds a copy of each entry's position.
    is_address_exact: bool,
    /// What those copies may own on the heap.
    most_heap_bytes: usize,
    stores: usize,
}

impl Cache {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            entries: Entries::new(budget),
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
        if self.entries.len() == 0 {
            self.is_address_exact = is_address_exact;
            self.resize(FIRST_ENTRIES, stack, meter)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn probe(&self, node: &Node, stack: &dyn Stack) -> Option<Bounds> {
        let place = self.entries.place(node.address);
        let fact = self.entries.get(place, node.address)?;
        (self.is_address_exact || stack.is_copy_at(place, node.slot))
            .then(|| fact.bounds(node.banked))
    }

    #[inline(always)]
    pub(super) fn store(&mut self, node: &Node, bounds: Bounds, stack: &mut dyn Stack) {
        let place = self.entries.place(node.address);
        self.stores += 1;
        if !self.is_address_exact {
            // Unused first, so that a panic in the game's `Clone` leaves no wrong entry.
            self.entries.clear(place);
            if !stack.copy_to(place, node.slot, self.most_heap_bytes) {
                return;
            }
        }
        self.entries
            .set(place, node.address, Fact::of(bounds, node.banked));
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
        len.saturating_mul(Entries::BYTES_EACH + copy)
    }

    #[cold]
    fn resize(
        &mut self,
        len: usize,
        stack: &mut dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let entries = self.entries.grown(len, meter)?;
        if !self.is_address_exact {
            stack.grow_copies(len, &|old| entries.place(self.entries.address_at(old)))?;
        }
        let wanted = self.bytes_at(len, stack);
        self.most_heap_bytes = match meter.budget().affords(wanted.saturating_mul(SHARE)) {
            true => wanted,
            false => meter.budget().left() / SHARE,
        };
        self.entries = entries;
        Ok(())
    }
}
