//! The transposition table. It may forget, but never mistakes one position for another.
//!
//! Threads share it by reference. It changes size and format only between searches.
//!
//! It is not one of the containers of `store`, which keep all that they are given and serve one
//! thread: a search must go on in any memory, so this one overwrites what cost least.

mod address;
mod fact;
mod packed;
mod records;
mod shelves;
mod sieve;
mod sizes;
mod whole;

use crate::hash::hash_of;
use crate::limits::{Budget, Meter};
use crate::store::pages;
pub(super) use address::{Address, Overflow, Stored};
pub(super) use fact::{Fact, Floor, Floors};
use packed::Packed;
pub(super) use records::Shelved;
pub(super) use shelves::{Shelves, Storage};
pub(super) use sizes::NoRoom;
use sizes::Sizes;
use whole::Whole;

/// A position's place in the stack of a search.
pub(super) type Slot = usize;

/// What tells a search's positions apart where their addresses do not.
pub(super) trait Identity {
    fn key(&self, slot: Slot) -> Option<u128>;
    /// [`Shelves::merge`], on the shelves of whole positions.
    fn merge(&self, entry: usize, slot: Slot, fact: Option<Fact>) -> Option<Floors>;
    /// [`Shelves::put`], on the same.
    fn put(&self, entry: Option<usize>, slot: Slot, fact: Fact) -> Option<usize>;
}

/// From the most compact to the most general.
enum Format {
    Packed(Packed),
    Keys(Whole, Shelves<u128>),
    /// Its shelves have the game's type, so the caller holds them.
    Positions(Whole),
}

pub(super) struct Table {
    format: Format,
    /// The new entries that it takes before it must grow, or age if it cannot.
    room: u64,
    is_largest: bool,
    budget: Budget,
}

impl Table {
    /// An empty table that [is full](Table::is_full), in the most compact format that may do.
    pub(super) fn new(key_bits: Option<u32>, budget: &Budget) -> Self {
        let format = match key_bits {
            Some(bits) => Format::Packed(Packed::new(bits, budget)),
            None => Format::Positions(Whole::new(budget)),
        };
        Self::in_format(format, budget)
    }

    /// An empty table in the next more general format.
    pub(super) fn wider(self, are_keys_smaller: bool) -> Self {
        let (index, budget) = (Whole::new(&self.budget), &self.budget);
        let format = match self.format {
            Format::Packed(_) if are_keys_smaller => Format::Keys(index, Shelves::new(budget)),
            _ => Format::Positions(index),
        };
        Self::in_format(format, budget)
    }

    fn in_format(format: Format, budget: &Budget) -> Self {
        Self {
            format,
            room: 0,
            is_largest: false,
            budget: budget.clone(),
        }
    }

    /// The address of the position with this key, or with this hash.
    #[inline(always)]
    pub(super) fn address(
        &self,
        key: impl FnOnce() -> Option<u128>,
        hash: impl FnOnce() -> u64,
    ) -> Result<Address, Overflow> {
        if let Format::Positions(_) = self.format {
            return Ok(Address(hash()));
        }
        let key = key().ok_or(Overflow)?;
        match &self.format {
            Format::Packed(packed) => packed.address(key),
            _ => Ok(address_of_long_key(key)),
        }
    }

    /// Whether an address alone identifies a position.
    pub(super) fn is_address_exact(&self) -> bool {
        matches!(self.format, Format::Packed(_))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, address: Address) {
        match &self.format {
            Format::Packed(packed) => pages::prefetch(packed.bucket(address)),
            Format::Keys(index, _) | Format::Positions(index) => {
                pages::prefetch(index.bucket(address));
            }
        }
    }

    /// What is known of the position in a slot.
    #[inline(always)]
    pub(super) fn probe(
        &self,
        address: Address,
        slot: Slot,
        stack: &dyn Identity,
    ) -> Option<Floors> {
        match &self.format {
            Format::Packed(packed) => packed.probe(address),
            Format::Keys(index, keys) => {
                index.probe(address, |entry| keys.merge(entry, &stack.key(slot)?, None))
            }
            Format::Positions(index) => {
                index.probe(address, |entry| stack.merge(entry, slot, None))
            }
        }
    }

    /// Adds a `fact`, which took about 2^`work` nodes to prove, to what is known of a position.
    #[inline(always)]
    pub(super) fn store(
        &self,
        address: Address,
        slot: Slot,
        stack: &dyn Identity,
        fact: Fact,
        work: u8,
    ) -> Result<Stored, Overflow> {
        Ok(match &self.format {
            Format::Packed(packed) => packed.store(address, fact, work)?,
            Format::Keys(index, keys) => {
                let key = &stack.key(slot).ok_or(Overflow)?;
                let merge = |entry| keys.merge(entry, key, Some(fact));
                index.store(address, work, merge, |old| keys.put(old, key, fact))
            }
            Format::Positions(index) => {
                let merge = |entry| stack.merge(entry, slot, Some(fact));
                index.store(address, work, merge, |old| stack.put(old, slot, fact))
            }
        })
    }

    /// The new entries that a search may make before it stops for the table to grow.
    pub(super) fn room(&self) -> u64 {
        if self.is_largest { u64::MAX } else { self.room }
    }

    /// It has none until it has first [made room](Table::make_room).
    pub(super) fn has_slots(&self) -> bool {
        match &self.format {
            Format::Packed(packed) => packed.buckets() > 0,
            Format::Keys(index, _) | Format::Positions(index) => index.buckets() > 0,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.room == 0
    }

    pub(super) fn count_new_entries(&mut self, count: u64) {
        self.room = self.room.saturating_sub(count);
    }

    /// Lets a table that had all the memory it could have try to grow again.
    pub(super) fn allow_growth(&mut self) {
        if self.is_largest {
            self.room = 0;
        }
    }

    /// With all that its `positions` may come to own.
    pub(super) fn bytes(&mut self, positions: &mut dyn Storage) -> usize {
        match &mut self.format {
            Format::Packed(packed) => packed.buckets() * size_of::<packed::Bucket>(),
            Format::Keys(index, keys) => index.bytes(keys),
            Format::Positions(index) => index.bytes(positions),
        }
    }

    /// Grows the table or, if it cannot grow, lets its entries age so that those of earlier
    /// questions give way in time. A position owns about `heap_bytes`.
    pub(super) fn make_room(
        &mut self,
        positions: &mut dyn Storage,
        heap_bytes: usize,
        most_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), NoRoom> {
        let peak_bytes = self.bytes(positions).saturating_add(self.budget.left());
        let sizes = Sizes {
            // An eighth stays free for the path.
            most_bytes: peak_bytes.min(most_bytes) / 8 * 7,
            peak_bytes,
        };
        let (slots, added) = match &mut self.format {
            Format::Packed(packed) => sizes.make_packed_room(packed, meter)?,
            Format::Keys(index, keys) => sizes.make_whole_room(index, keys, 0, meter)?,
            Format::Positions(index) => {
                sizes.make_whole_room(index, positions, heap_bytes, meter)?
            }
        };
        self.is_largest = added == 0;
        self.room = if self.is_largest { slots } else { added } as u64;
        Ok(())
    }
}

fn address_of_long_key(key: u128) -> Address {
    Address(hash_of(&key))
}
