//! Bounds on the score from the discs that can never be turned over, and from the last moves.

use super::board::{Board, Discs, STEPS};
use crate::games::word::Word;

/// So few empty squares are played out in less time than a table takes to look them up.
const MOST_EMPTY_TO_PLAY_OUT: u32 = 6;

impl Board {
    /// Some of `own` that stay so to the end.
    #[inline]
    pub(super) fn stable(&self, own: u64, empty: u64) -> u64 {
        if own & self.corners == 0 {
            return 0;
        }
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

    /// A lower bound on the score that reaches `wanted`, or else an upper bound that does not.
    fn played_out(&self, discs: Discs, wanted: i32, after_pass: bool) -> i32 {
        let (empty, mut best) = (self.empty(discs), None);
        let children = empty.indices().map(|cell| discs.after(cell));
        for child in children.filter(|child| child.mine != discs.theirs) {
            let score = match empty.several() {
                true => -self.played_out(child, 1 - wanted, false),
                false => -child.lead(),
            };
            if score >= wanted {
                return score;
            }
            best = best.max(Some(score));
        }
        best.unwrap_or_else(|| match after_pass {
            true => discs.lead(),
            false => -self.played_out(discs.passed(), 1 - wanted, true),
        })
    }

    /// The least and the most that the player to move can score. A side that cannot tell whether
    /// the score reaches `wanted` is not worked out.
    #[inline]
    pub(super) fn margins(&self, discs: Discs, wanted: i32) -> (i32, i32) {
        let (all, empty) = ((self.rows * self.columns) as i32, self.empty(discs));
        let wanted = wanted.clamp(-all, all + 1);
        if empty.count() <= MOST_EMPTY_TO_PLAY_OUT {
            return match self.played_out(discs, wanted, false) {
                least if least >= wanted => (least, all),
                most => (-all, most),
            };
        }
        let sure_of = |own: u64, needed: i32| {
            let margin = |kept: u64| 2 * kept.count_ones() as i32 - all;
            match margin(own) >= needed {
                true => margin(self.stable(own, empty)),
                false => -all,
            }
        };
        let most = -sure_of(discs.theirs, 1 - wanted);
        (sure_of(discs.mine, wanted), most)
    }
}
