//! The sparse space of a nim sequence: which heaps are common, and which are rare.
//!
//! Nimbers are sorted by the parity of some of their bits, so two common ones add up to a rare one.
//! Any choice of bits gives the right nimbers; a good one only saves time.

use super::code::OctalCode;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// The method pays if at most one heap in so many is rare.
const RARE_SHARE: usize = 3;

/// The bits whose parity makes a heap common. With none, no heap is, and none is listed as rare.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Space {
    /// The lowest stands for the parity of the heap's size, less what a cut takes. It can only be
    /// used if all cuts agree on that. The others stand for the bits of the nimber.
    bits: usize,
    taken: usize,
}

impl Space {
    /// The space that leaves the fewest of these heaps rare. `bound` is a power of two above them.
    pub(super) fn best(
        code: &OctalCode,
        values: &[u16],
        bound: usize,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let Some(&first_cut) = code.takes(2).first() else {
            return Ok(Self::default());
        };
        let taken = first_cut as usize;
        let mut surplus = List::filled(0_i64, 2 * bound, meter)?;
        for (size, &value) in values.iter().enumerate().skip(1) {
            meter.tick()?;
            surplus[signature(size, value.into(), taken)] += 1;
        }
        walsh_transform(&mut surplus);
        let cuts_agree = (code.takes(2).iter()).all(|taken| (taken ^ first_cut) % 2 == 0);
        let choices = (0..surplus.len()).step_by(if cuts_agree { 1 } else { 2 });
        let bits = choices.min_by_key(|&bits| surplus[bits]).unwrap_or(0);
        let rare = (surplus[0] + surplus[bits]) as usize / 2;
        let pays = rare * RARE_SHARE < values.len();
        Ok(if pays {
            Self { bits, taken }
        } else {
            Self::default()
        })
    }

    #[inline]
    pub(super) fn is_common(self, size: usize, value: usize) -> bool {
        (signature(size, value, self.taken) & self.bits).count_ones() % 2 == 1
    }

    #[inline]
    pub(super) fn is_rare(self, size: usize, value: usize) -> bool {
        self.bits != 0 && !self.is_common(size, value)
    }
}

#[inline]
fn signature(size: usize, value: usize, taken: usize) -> usize {
    value << 1 | (size ^ taken) & 1
}

/// Turns counts by signature into, for each choice of bits, the even signatures less the odd ones.
fn walsh_transform(counts: &mut [i64]) {
    for bit in 0..counts.len().ilog2() {
        for block in counts.chunks_mut(2 << bit) {
            let (even, odd) = block.split_at_mut(1 << bit);
            for (even, odd) in even.iter_mut().zip(odd) {
                (*even, *odd) = (*even + *odd, *even - *odd);
            }
        }
    }
}
