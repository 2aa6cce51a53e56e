//! Which shard owns a key.

pub(crate) const SHARDS: usize = 32;
/// Keys that differ only in so many low bits share a shard, and a word of a set.
pub(super) const WORD_BITS: u32 = 6;

/// A hash of a key's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lot(u16);

impl Lot {
    #[inline(always)]
    pub(super) fn of(key: u128) -> Self {
        Self((mix(key >> WORD_BITS) >> 48) as u16)
    }

    #[inline(always)]
    pub(super) fn shard(self) -> usize {
        usize::from(self.0) % SHARDS
    }

    /// A hash of the whole key.
    #[inline(always)]
    pub(super) fn with(self, key: u128) -> usize {
        usize::from(self.0) ^ key as usize
    }
}

/// A quick hash whose high bits depend on all others, and that is the same on every machine.
#[inline(always)]
pub(super) fn mix(key: u128) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let folded = (key as u64 ^ ((key >> 64) as u64).wrapping_mul(GOLDEN)).wrapping_mul(GOLDEN);
    (folded ^ folded >> 32).wrapping_mul(GOLDEN)
}
