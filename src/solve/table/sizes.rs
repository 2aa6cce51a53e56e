//! How a table grows: by steps that lead up to what the memory allows.

use std::ops::RangeInclusive;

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

/// The memory for a table.
pub(super) struct Sizes {
    /// What it may have once it has grown.
    pub(super) most_bytes: usize,
    /// What the old table and the new may have together, while the entries move.
    pub(super) peak_bytes: usize,
}

/// Why a table could not grow.
pub(in crate::solve) enum NoRoom {
    Overflow,
    Limit(Limit),
}

impl From<Limit> for NoRoom {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Sizes {
    /// The next number of buckets, unless the table is at its largest. The sizes lead up to that in
    /// whole steps.
    fn after(
        &self,
        old: usize,
        bucket_bytes: usize,
        bytes_beside: usize,
        allowed: RangeInclusive<usize>,
    ) -> Option<usize> {
        let bytes = (self.peak_bytes.saturating_sub(bytes_beside)).min(self.most_bytes);
        let mut buckets = (bytes / bucket_bytes).clamp(1, *allowed.end());
        while buckets / GROWTH >= (2 * old).max(*allowed.start()) {
            buckets /= GROWTH;
        }
        (buckets >= 2 * old).then_some(buckets)
    }

    /// Returns the slots of the table, and the room that it has gained.
    pub(super) fn make_packed_room(
        &self,
        table: &mut Packed,
        meter: &mut Meter,
    ) -> Result<(usize, usize), NoRoom> {
        let (old, bucket_bytes) = (table.buckets(), size_of::<packed::Bucket>());
        let fewest = table.fewest_buckets().ok_or(NoRoom::Overflow)?;
        let allowed = fewest.max(FIRST_SLOTS / packed::SLOTS)..=usize::MAX;
        let Some(buckets) = self.after(old, bucket_bytes, old.min(fewest) * bucket_bytes, allowed)
        else {
            table.age(meter)?;
            return Ok((old * packed::SLOTS, 0));
        };
        if buckets < fewest {
            return Err(NoRoom::Overflow);
        }
        // If both tables do not fit, the old one first drops its cheapest entries.
        let beside = (self.peak_bytes / bucket_bytes).saturating_sub(buckets);
        if (fewest..old).contains(&beside) {
            table.resize(beside, meter)?;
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
        match self.after(
            old,
            bucket_bytes + owned,
            old * size_of::<whole::Bucket>(),
            allowed,
        ) {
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
