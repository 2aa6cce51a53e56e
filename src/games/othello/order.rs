//! The order in which to try the moves: first those that leave the opponent the least freedom.

use super::board::{Board, Discs, STEPS};
use crate::games::ranked::Ranked;
use crate::games::word::Word;

/// With fewer empty squares, a look ahead costs more than the search that it saves.
const LEAST_EMPTY_TO_LOOK_AHEAD: u32 = 11;
const EMPTY_PER_PLY: u32 = 3;
const MOST_PLIES_AHEAD: u32 = 6;
const ABOVE_ANY_GUESS: i32 = 1 << 16;

impl Board {
    #[inline(always)]
    fn around(&self, cells: u64) -> u64 {
        (0..4).fold(0, |all, axis| {
            let (step, has_next) = (STEPS[axis], self.has_next[axis]);
            all | (cells & has_next) << step | cells >> step & has_next
        })
    }

    /// How much room the player to move has, now and later.
    #[inline(always)]
    fn freedom(&self, discs: Discs) -> i32 {
        let (moves, empty) = (self.moves(discs), self.empty(discs));
        let count = |cells: u64| cells.count() as i32;
        let lead = |cells: u64| count(discs.mine & cells) - count(discs.theirs & cells);
        4 * count(moves)
            + 2 * count(moves & self.corners)
            + count(self.around(discs.theirs) & empty)
            + 5 * lead(self.corners)
            - lead(self.around(empty & self.corners))
    }

    /// Freedom, stable discs and moves that offer no corner, less the discs that lie exposed.
    #[inline(always)]
    fn assets(&self, discs: Discs) -> i32 {
        let (empty, count) = (self.empty(discs), |cells: u64| cells.count() as i32);
        let risky = self.around(empty & self.corners);
        self.freedom(discs)
            + 6 * count(self.stable(discs.mine, empty))
            + 2 * count(self.moves(discs) & !risky)
            - count(discs.mine & self.around(empty))
            - count(discs.mine & risky)
    }

    /// A guess at the worth of a position for the player to move, by a search of a few plies.
    fn guess(&self, discs: Discs, plies: u32, mut alpha: i32, beta: i32) -> i32 {
        if plies == 0 {
            return self.assets(discs) - self.assets(discs.passed());
        }
        let moves = self.moves(discs);
        if moves == 0 {
            return -self.guess(discs.passed(), plies - 1, -beta, -alpha);
        }
        for cell in moves.indices() {
            alpha = alpha.max(-self.guess(discs.after(cell), plies - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    #[inline]
    pub(super) fn ranked(&self, discs: Discs, moves: u64) -> Ranked {
        let spare = (self.empty(discs).count()).checked_sub(LEAST_EMPTY_TO_LOOK_AHEAD);
        Ranked::new(moves, |cell| match spare {
            _ if !moves.several() => 0,
            None => -self.freedom(discs.after(cell)),
            Some(spare) => {
                let (child, plies) = (
                    discs.after(cell),
                    (spare / EMPTY_PER_PLY).min(MOST_PLIES_AHEAD),
                );
                let guess = self.guess(child, plies, -ABOVE_ANY_GUESS, ABOVE_ANY_GUESS);
                -guess - 4 * self.moves(child).count() as i32
            }
        })
    }
}
