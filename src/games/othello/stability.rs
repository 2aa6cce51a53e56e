//! Bounds on the score from the discs that can never be turned over.

use super::board::{Board, Discs, STEPS};

impl Board {
    /// Some of `own` that stay so to the end.
    #[inline]
    pub(super) fn stable(&self, own: u64, empty: u64) -> u64 {
        // A disc is safe along a line that is full, or that it ends.
        let safe: [u64; 4] = std::array::from_fn(|axis| {
            let (mut open, mut step, mut has_next) = (empty, STEPS[axis], self.has_next[axis]);
            for _ in 0..3 {
                open |= (open & has_next) << step | open >> step & has_next;
                (has_next, step) = (has_next & has_next >> step, 2 * step);
            }
            !(open & self.has_next[axis] & self.has_previous[axis])
        });
        let mut stable = 0;
        loop {
            let held = |axis: usize| safe[axis] | stable << STEPS[axis] | stable >> STEPS[axis];
            let more = own & held(0) & held(1) & held(2) & held(3);
            if more == stable {
                return stable;
            }
            stable = more;
        }
    }

    /// The least and the most that the player to move can score. A side that cannot tell whether
    /// the score reaches `wanted` is not worked out.
    #[inline]
    pub(super) fn margins(&self, discs: Discs, wanted: i32) -> (i32, i32) {
        let (all, empty) = ((self.rows * self.columns) as i32, self.empty(discs));
        let sure_of = |own: u64, needed: i32| {
            let margin = |kept: u64| 2 * kept.count_ones() as i32 - all;
            match own & self.corners != 0 && margin(own) >= needed {
                true => margin(self.stable(own, empty)),
                false => -all,
            }
        };
        let most = -sure_of(discs.theirs, 1_i32.saturating_sub(wanted));
        (sure_of(discs.mine, wanted), most)
    }
}
