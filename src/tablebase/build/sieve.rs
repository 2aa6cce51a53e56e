//! The positions that a thread has reported lately, which it need not report again.

use super::lot::WORD_BITS;
use super::rules::Neighbour;
use crate::error::Result;
use crate::limits::Budget;
use crate::store::List;

/// Looking pays only if it spares one message in three. If a trial shows less, the sieve rests.
const TRIAL_MOVES: usize = 1 << 18;
const RESTING_MOVES: usize = 1 << 22;

pub(super) struct Sieve {
    /// The high bits of some keys, and a bit for each of those keys that was reported.
    words: List<(u64, u64)>,
    tried: usize,
    spared: usize,
    resting: usize,
}

impl Sieve {
    pub(super) fn new(bytes: usize, budget: &Budget) -> Result<Self> {
        let len = 1 << (bytes / size_of::<(u64, u64)>()).max(1).ilog2();
        let mut words = List::with_capacity(len, budget)?;
        words.extend_exact(std::iter::repeat_n((0, 0), len))?;
        Ok(Self {
            words,
            tried: 0,
            spared: 0,
            resting: 0,
        })
    }

    pub(super) fn clear(&mut self) {
        self.words.fill((0, 0));
    }

    /// Shows `report` the positions that it may not have seen.
    #[inline(always)]
    pub(super) fn sift<E>(
        &mut self,
        positions: &[Neighbour],
        mut report: impl FnMut(&Neighbour) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.resting > 0 {
            self.resting = self.resting.saturating_sub(positions.len());
            return positions.iter().try_for_each(report);
        }
        for position in positions {
            match self.knows(position) {
                true => self.spared += 1,
                false => report(position)?,
            }
        }
        self.tried += positions.len();
        if self.tried >= TRIAL_MOVES {
            self.resting = if 3 * self.spared < self.tried {
                RESTING_MOVES
            } else {
                0
            };
            (self.tried, self.spared) = (0, 0);
        }
        Ok(())
    }

    #[inline(always)]
    fn knows(&mut self, position: &Neighbour) -> bool {
        let Ok(high) = u64::try_from(position.key >> WORD_BITS) else {
            return false;
        };
        let (slot, bit) = (
            position.lot.get() & (self.words.len() - 1),
            1 << (position.key % 64),
        );
        let word = &mut self.words[slot];
        let bits = if word.0 == high { word.1 } else { 0 };
        if bits & bit == 0 {
            *word = (high, bits | bit);
        }
        bits & bit != 0
    }
}
