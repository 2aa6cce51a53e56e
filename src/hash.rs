//! The one fast hash function of the crate. It is fixed, so that runs repeat exactly.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// A hash whose bits are all well mixed. It finds candidates; only `Eq` identifies them.
#[inline]
pub(crate) fn hash_of<T: Hash + ?Sized>(value: &T) -> u64 {
    FixedState::default().hash_one(value)
}
