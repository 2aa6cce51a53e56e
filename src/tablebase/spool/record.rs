//! The rows of all queues and pages.

use bytemuck::{Pod, Zeroable};

/// The integer that records are sorted by. Most games get by with 64 bits, which halves the work.
pub(crate) trait Key: Pod + Ord + Default + Send + Sync + Into<u128> {
    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;

    /// As many of the bits from `shift` up as fit.
    fn bits_from(self, shift: u32) -> usize;

    /// These bits, with `high` above them from `shift` up.
    fn under(self, high: u32, shift: u32) -> Self;
}

macro_rules! keys {
    ($($integer:ty),+) => {$(
        impl Key for $integer {
            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn bits_from(self, shift: u32) -> usize {
                (self >> shift) as usize
            }

            #[inline(always)]
            fn under(self, high: u32, shift: u32) -> Self {
                Self::from(high) << shift | self
            }
        }
    )+};
}

keys!(u64, u128);

/// A key and what is said of it. It has no padding, so any bytes can be seen as records.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Record<K, D> {
    pub(crate) key: K,
    pub(crate) data: D,
}

impl<K: Key, D: Pod> Record<K, D> {
    #[inline(always)]
    pub(crate) fn new(key: K, data: D) -> Self {
        Self { key, data }
    }

    /// A copy, since a packed field cannot be borrowed.
    #[inline(always)]
    pub(crate) fn key(&self) -> K {
        self.key
    }
}

#[inline]
pub(crate) fn records<K: Key, D: Pod>(bytes: &[u8]) -> &[Record<K, D>] {
    bytemuck::cast_slice(bytes)
}
