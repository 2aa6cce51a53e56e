//! The entries of a thread's cache: one fact for each place.

use crate::error::Limit;
use crate::limits::{Budget, Meter};
use crate::solve::table::{Address, Fact, Floor};
use crate::store::{List, pages};

/// In a tag. The entry's place tells the top bits of the address.
const IS_OPPONENTS: u64 = 1 << 63;
const IS_USED: u64 = 1 << 62;

#[derive(Clone, Copy)]
struct Entry {
    tag: u64,
    floor: Floor,
}

const UNUSED: Entry = Entry {
    tag: 0,
    floor: Floor::NONE,
};

pub(super) struct Entries {
    entries: List<Entry>,
    /// An address without this many low bits is a place.
    shift: u32,
}

impl Entries {
    pub(super) const BYTES_EACH: usize = size_of::<Entry>();

    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            entries: List::new(budget),
            shift: 0,
        }
    }

    pub(super) fn budget(&self) -> &Budget {
        self.entries.budget()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub(super) fn place(&self, address: Address) -> usize {
        (address.0 >> self.shift) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, address: Address) {
        pages::prefetch(&self.entries[self.place(address)]);
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize, address: Address) -> Option<Fact> {
        let Entry { tag, floor } = self.entries[place];
        let is_hit = tag | IS_OPPONENTS == address.0 | IS_OPPONENTS | IS_USED;
        let is_opponents = tag & IS_OPPONENTS != 0;
        is_hit.then_some(Fact {
            floor,
            is_opponents,
        })
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, address: Address, fact: Fact) {
        let side = if fact.is_opponents { IS_OPPONENTS } else { 0 };
        let tag = address.0 & !IS_OPPONENTS | IS_USED | side;
        self.entries[place] = Entry {
            tag,
            floor: fact.floor,
        };
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, place: usize) {
        self.entries[place] = UNUSED;
    }

    pub(super) fn address_at(&self, place: usize) -> Address {
        Address((place as u64) << self.shift | self.entries[place].tag & !(IS_OPPONENTS | IS_USED))
    }

    /// The same entries in `len` places, a power of two.
    pub(super) fn grown(&self, len: usize, meter: &mut Meter) -> Result<Self, Limit> {
        let mut grown = Self {
            entries: List::filled(UNUSED, len, meter)?,
            shift: u64::BITS - len.ilog2(),
        };
        for (old, &entry) in self.entries.iter().enumerate() {
            let place = grown.place(self.address_at(old));
            grown.entries[place] = entry;
        }
        Ok(grown)
    }
}
