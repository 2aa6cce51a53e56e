//! Keys for lists of heaps.
//!
//! Any list is a position, so not all can have a key. Those that have one keep it through every
//! move, and when their heaps are sorted or left out.

use super::word::Word;

/// For lists that are no longer than a given one, and have no larger heap: a digit for each heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digits {
    most_heaps: usize,
    radix: u128,
    count: u128,
}

impl Digits {
    /// `None` if the lists are too many.
    pub(super) fn up_to(heaps: &[u64]) -> Option<Self> {
        let radix = u128::from(heaps.iter().copied().max().unwrap_or(0)) + 1;
        let longer = |count: u128, _| count.checked_mul(radix)?.checked_add(1);
        Some(Self {
            most_heaps: heaps.len(),
            radix,
            count: heaps.iter().try_fold(1, longer)?,
        })
    }

    pub(super) fn bits(&self) -> u32 {
        self.count.end()
    }

    /// The digits run from 1 to the radix, so that an empty heap differs from none.
    #[inline]
    pub(super) fn key(&self, heaps: &[u64]) -> Option<u128> {
        let append = |key: u128, &size: &u64| {
            (u128::from(size) < self.radix).then(|| key * self.radix + u128::from(size) + 1)
        };
        (heaps.len() <= self.most_heaps).then(|| heaps.iter().try_fold(0, append))?
    }

    pub(super) fn heaps(&self, key: u128) -> Option<Vec<u64>> {
        let (mut rest, mut heaps) = ((key < self.count).then_some(key)?, Vec::new());
        while let Some(less) = rest.checked_sub(1) {
            heaps.push((less % self.radix) as u64);
            rest = less / self.radix;
        }
        heaps.reverse();
        Some(heaps)
    }
}

/// For lists of up to so many counters, with no empty heap: a bit for each counter, which is set for
/// the first of a heap.
#[derive(Clone, Copy)]
pub(super) struct Tally(u32);

impl Tally {
    /// `None` if the counters are too many.
    #[inline]
    pub(super) fn up_to(counters: u64) -> Option<Self> {
        (counters <= u128::BITS.into()).then_some(Self(counters as u32))
    }

    pub(super) fn bits(self) -> u32 {
        self.0.max(1)
    }

    #[inline]
    pub(super) fn key(self, heaps: &[u64]) -> Option<u128> {
        let mut left = u64::from(self.0);
        heaps.iter().try_fold(0, |key: u128, &size| {
            left = left.checked_sub(size)?;
            Some((key << 1 | 1) << size.checked_sub(1)?)
        })
    }

    pub(super) fn heaps(self, key: u128) -> Option<Vec<u64>> {
        let (mut rest, mut heaps) = ((key.end() <= self.0).then_some(key)?, Vec::new());
        while rest != 0 {
            let size = rest.trailing_zeros() + 1;
            heaps.push(size.into());
            rest = rest.unbounded_shr(size);
        }
        heaps.reverse();
        Some(heaps)
    }
}
