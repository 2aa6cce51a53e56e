//! What all formats of the table have in common.

/// Where a position's entry would be.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solve) struct Address(pub(in crate::solve) u64);

impl Address {
    /// Its best mixed bits.
    #[inline(always)]
    pub(in crate::solve) fn tag(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// A key or a value does not fit the table's format.
pub(in crate::solve) struct Overflow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solve) enum Stored {
    InPlace,
    AsNew,
}
