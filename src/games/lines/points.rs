//! Sets of points, as the bits of an integer.

use crate::games::word::Word;

/// A set of points: point `p` is bit `p - 1`.
pub(super) type Points = u128;

/// The set of one point; empty if there is no such point.
#[inline]
pub(super) fn single(point: u8) -> Points {
    Points::checked_shl(1, u32::from(point).wrapping_sub(1)).unwrap_or(0)
}

/// The points of a set, in rising order.
#[inline]
pub(super) fn members(set: Points) -> impl Iterator<Item = u8> {
    set.indices().map(|index| index as u8 + 1)
}
