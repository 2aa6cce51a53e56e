//! A hash table that numbers its entries in the order of their arrival.

use super::List;
use super::pages::prefetch;
use crate::error::Limit;
use crate::limits::{Budget, Meter};

/// A number leaves one bit of its 32 to the edge that holds it.
const MOST_ENTRIES: usize = i32::MAX as usize;
const EMPTY: u64 = 0;
const FIRST_HOMES: usize = 32;
/// A table with fewer homes stays in the cache.
const CACHED_HOMES: usize = 1 << 15;
/// Growth is metered in pieces of this many slots.
const PIECE: usize = 1 << 8;

/// Finds an entry's number by a 32-bit tag. The caller holds the entries, and tells apart those
/// with the same tag.
///
/// A slot is a tag above its number plus one. Probing is linear and does not wrap, and a tag's home
/// slot rises with the tag. So the table grows in place, in one sweep that never looks at an entry.
#[derive(Debug)]
pub(crate) struct Index {
    slots: List<u64>,
    /// The slots that can be a home. Those after them take what runs over the end.
    homes: usize,
    len: usize,
    /// The table grows before it takes more entries than this.
    most: usize,
    is_sparse: bool,
    /// A growth that a limit has interrupted. The next insertion finishes it.
    sweep: Option<Box<Sweep>>,
}

#[derive(Debug)]
struct Sweep {
    old_homes: usize,
    /// The slots before this one are still as they were.
    unswept: usize,
    /// Entries that belong among the unswept slots, or after the last.
    waiting: List<u64>,
}

/// Where an entry that was not found belongs, until the index changes.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    place: usize,
    tag: u32,
}

impl Index {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            slots: List::new(budget),
            homes: 0,
            len: 0,
            most: 0,
            is_sparse: false,
            sweep: None,
        }
    }

    /// Fills the table only half as far while it stays in the cache. There a look-up costs little
    /// but its mispredicted probes: a sum of Conway values takes a tenth less time.
    pub(crate) fn sparse(mut self) -> Self {
        self.is_sparse = true;
        self
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Forgets all entries, and gives back the memory unless that is little.
    pub(crate) fn clear(&mut self) {
        if self.homes > PIECE || self.sweep.is_some() {
            *self = Self {
                is_sparse: self.is_sparse,
                ..Self::new(self.slots.budget())
            };
        } else if std::mem::take(&mut self.len) > 0 {
            self.slots.fill(EMPTY);
        }
    }

    /// Starts to fetch the slots of a batch of tags.
    ///
    /// A fetch holds up the processor until its address is translated. So the waits overlap only if
    /// the fetches follow each other closely.
    #[inline]
    pub(crate) fn prefetch(&self, tags: impl IntoIterator<Item = u32>) {
        if self.homes < CACHED_HOMES {
            return;
        }
        for tag in tags {
            if let Some([home, .., further]) =
                self.slots[home(tag, self.homes)..].first_chunk::<9>()
            {
                prefetch(home);
                prefetch(further);
            }
        }
    }

    /// The number of the entry with this tag that `is_match` accepts, or else a free slot for it.
    #[inline(always)]
    pub(crate) fn find(&self, tag: u32, is_match: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let mut place = home(tag, self.homes);
        while let Some(&slot) = self.slots.get(place)
            && slot != EMPTY
        {
            if tag_of(slot) == tag && is_match(number_of(slot)) {
                return Ok(number_of(slot));
            }
            place += 1;
        }
        if let Some(sweep) = &self.sweep
            && let Some(number) = self.find_unswept(sweep, tag, &{ is_match })
        {
            return Ok(number);
        }
        Err(Vacancy { place, tag })
    }

    #[cold]
    fn find_unswept(&self, sweep: &Sweep, tag: u32, is_match: &dyn Fn(u32) -> bool) -> Option<u32> {
        let unswept = self.slots[..sweep.unswept].iter();
        let run = unswept.skip(home(tag, sweep.old_homes));
        let slots = run.take_while(|&&slot| slot != EMPTY).chain(&sweep.waiting);
        let tagged = slots.filter(|&&slot| tag_of(slot) == tag);
        tagged.map(|&slot| number_of(slot)).find(|&it| is_match(it))
    }

    /// Gives the next number to the entry that was not found. On failure it gets none.
    #[inline(always)]
    pub(crate) fn insert(&mut self, vacancy: Vacancy, meter: &mut Meter) -> Result<u32, Limit> {
        let slot = u64::from(vacancy.tag) << 32 | (self.len as u64 + 1);
        match self.slots.get_mut(vacancy.place) {
            Some(free) if self.len < self.most => *free = slot,
            _ => self.make_room_for(slot, meter)?,
        }
        self.len += 1;
        Ok(number_of(slot))
    }

    #[cold]
    fn make_room_for(&mut self, slot: u64, meter: &mut Meter) -> Result<(), Limit> {
        if self.len == MOST_ENTRIES {
            return Err(Limit::Size {
                what: "positions",
                most: MOST_ENTRIES as u64,
            });
        }
        if self.len >= self.most {
            self.grow(meter)?;
        }
        put(&mut self.slots, home(tag_of(slot), self.homes), slot)
    }

    fn grow(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        if self.sweep.is_none() {
            self.add_homes(meter)?;
        }
        if let Some(sweep) = &mut self.sweep {
            sweep.finish(&mut self.slots, self.homes, meter)?;
        }
        let parts = if self.is_sparse && self.homes < CACHED_HOMES {
            8
        } else {
            4
        };
        (self.sweep, self.most) = (None, MOST_ENTRIES.min(self.homes / parts * 3));
        Ok(())
    }

    fn add_homes(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let (unswept, old_homes) = (self.slots.len(), self.homes);
        let homes = match old_homes {
            0 => FIRST_HOMES,
            small @ ..0x40_0000 => small * 2,
            large => large + large / 2,
        };
        let room = homes + homes / 256 + 8;
        self.slots.reserve_exact(room.saturating_sub(unswept))?;
        self.slots.lengthen(homes, || EMPTY, meter)?;
        self.homes = homes;
        self.sweep = (self.len > 0).then(|| {
            Box::new(Sweep {
                old_homes,
                unswept,
                waiting: List::new(self.slots.budget()),
            })
        });
        Ok(())
    }
}

impl Sweep {
    /// Entries move up into the part that is already swept. The few that move down must wait.
    fn finish(
        &mut self,
        slots: &mut List<u64>,
        homes: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let mut lifted = [EMPTY; PIECE];
        while self.unswept > 0 {
            let piece = self.unswept.saturating_sub(PIECE)..self.unswept;
            meter.advance(piece.len() as u64 / 16)?;
            // Nothing may fail while entries are in the air.
            self.waiting.reserve(piece.len())?;
            self.unswept = piece.start;
            let mut count = 0;
            for slot in &mut slots[piece] {
                // No branch, since none could be predicted.
                lifted[count] = std::mem::replace(slot, EMPTY);
                count += usize::from(lifted[count] != EMPTY);
            }
            for &slot in &lifted[..count] {
                let home = home(tag_of(slot), homes);
                if home < self.unswept || put(slots, home, slot).is_err() {
                    self.waiting.push(slot)?;
                }
            }
        }
        while let Some(&slot) = self.waiting.last() {
            meter.tick()?;
            put(slots, home(tag_of(slot), homes), slot)?;
            self.waiting.pop();
        }
        Ok(())
    }
}

/// Fills the first free slot from `place` on.
#[inline(always)]
fn put(slots: &mut List<u64>, place: usize, slot: u64) -> Result<(), Limit> {
    match slots[place..].iter_mut().find(|slot| **slot == EMPTY) {
        Some(free) => *free = slot,
        None => slots.push(slot)?,
    }
    Ok(())
}

#[inline]
fn home(tag: u32, homes: usize) -> usize {
    ((u64::from(tag) * homes as u64) >> 32) as usize
}

#[inline]
fn tag_of(slot: u64) -> u32 {
    (slot >> 32) as u32
}

#[inline]
fn number_of(slot: u64) -> u32 {
    slot as u32 - 1
}
