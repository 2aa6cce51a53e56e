//! How a table grows: by steps that lead up to what the memory allows.

use std::ops::RangeInclusive;

use super::address::Overflow;
use super::packed::{self, Packed};
use super::shelves::Storage;
use super::whole::{self, Whole};
use crate::error::Limit;
use crate::limits::Meter;

const FIRST_SLOTS: usize = 128;
const GROWTH: usize = 4;
/// From this size on, a packed table loses less by dropping its cheapest entries for a while than
/// by growing into memory that has never been touched.
const LARGE_BYTES: usize = 8 << 20;

/// The memory that a table may have in all, and that it can get beside what it has.
pub(super) struct Sizes {
    pub(super) most_bytes: usize,
    pub(super) left: usize,
}

impl Sizes {
    /// The next number of buckets, unless the table is at its largest. The sizes lead up to that in
    /// whole steps.
    fn after(
        &self,
        old: usize,
        bucket_bytes: usize,
        allowed: RangeInclusive<usize>,
    ) -> Option<usize> {
        let mut buckets = (self.most_bytes.min(self.left) / bucket_bytes).clamp(1, *allowed.end());
        while buckets / GROWTH >= (2 * old).max(*allowed.start()) {
            buckets /= GROWTH;
        }
        (buckets >= 2 * old).then_some(buckets)
    }

    /// Returns the slots of the table, and the room that it has gained.
    pub(super) fn make_packed_room<E: From<Limit> + From<Overflow>>(
        &self,
        table: &mut Packed,
        meter: &mut Meter,
    ) -> Result<(usize, usize), E> {
        let (old, bucket_bytes) = (table.buckets(), size_of::<packed::Bucket>());
        let fewest = table.fewest_buckets().ok_or(Overflow)?;
        let allowed = fewest.max(FIRST_SLOTS / packed::SLOTS)..=usize::MAX;
        let Some(buckets) = self.after(old, bucket_bytes, allowed) else {
            table.age(meter)?;
            return Ok((old * packed::SLOTS, 0));
        };
        if buckets < fewest {
            return Err(Overflow.into());
        }
        table.resize(buckets, meter)?;
        let added = (buckets - old) * packed::SLOTS;
        let is_large = buckets * bucket_bytes >= LARGE_BYTES;
        Ok((
            buckets * packed::SLOTS,
            if is_large { 2 * added } else { added / 2 },
        ))
    }

    /// The same for a table on shelves.
    pub(super) fn make_whole_room(
        &self,
        index: &mut Whole,
        entries: &mut dyn Storage,
        heap_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(usize, usize), Limit> {
        let (old, bucket_bytes) = (index.buckets(), Whole::bucket_bytes(entries));
        let owned = whole::SLOTS * heap_bytes.max(entries.stock().mean_heap_bytes());
        let allowed = FIRST_SLOTS / whole::SLOTS..=whole::MOST_BUCKETS;
        match self.after(old, bucket_bytes + owned, allowed) {
            Some(buckets) => index.resize(buckets, entries, meter)?,
            None => index.age(meter)?,
        }
        let buckets = index.buckets();
        if owned > 0 {
            let wanted = (2 * owned * buckets).max(self.most_bytes / 64);
            let free = self.most_bytes.saturating_sub(buckets * bucket_bytes);
            entries.stock().allow_heap_bytes(wanted.min(free))?;
        }
        Ok((buckets * whole::SLOTS, (buckets - old) * whole::SLOTS))
    }
}
