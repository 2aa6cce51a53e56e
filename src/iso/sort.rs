//! Sorting within the limits.

use std::cmp::Ordering;

use crate::error::Limit;
use crate::limits::Meter;

/// Sorts in pieces, between which the job can be cancelled.
///
/// The order of ties decides which renaming is found, so the random pivots of `store::sort`
/// will not do.
#[inline]
pub(super) fn sort_by<T>(
    items: &mut [T],
    compare: impl Fn(&T, &T) -> Ordering + Copy,
    meter: &mut Meter,
) -> Result<(), Limit> {
    meter.advance(items.len() as u64)?;
    if items.len() <= 1 << 17 {
        items.sort_unstable_by(compare);
        return Ok(());
    }
    let (low, _, high) = items.select_nth_unstable_by(items.len() / 2, compare);
    sort_by(low, compare, meter)?;
    sort_by(high, compare, meter)
}
