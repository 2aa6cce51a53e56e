//! A list that is finished.

use std::ops::Deref;

use crate::limits::Charge;

/// The items of a [`DeepList`](super::DeepList), still charged, for a result that the user keeps.
///
/// A list has a `Drop` of its own, for which the compiler wants all that its items borrow to outlive
/// it. This has none, so the user may declare the result before the data that its positions borrow.
#[derive(Debug)]
pub(crate) struct Sealed<T> {
    pub(super) items: Vec<T>,
    pub(super) _charges: [Charge; 2],
}

impl<T> Deref for Sealed<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}
