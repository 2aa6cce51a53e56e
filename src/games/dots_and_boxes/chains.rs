//! What the theory of chains says about the best move and the score.
//!
//! A chain is a run of boxes that lack two sides each. Once it is opened, only two plays matter:
//! take it all, or take all but two boxes (of a loop, four) and hand those over with the turn.

use super::board::{Board, Lacking};
use crate::games::word::Word;

/// What to do about the boxes that can be taken. Lines are sets of one.
enum Capture {
    /// Drawing this line loses nothing.
    Free(u64),
    /// The last boxes on offer: take them, or decline them to keep control.
    Choice { take: u64, decline: u64 },
}

/// Lines in the order in which to try them.
pub(super) struct Lines {
    numbers: [u8; 64],
    count: usize,
}

impl Lines {
    #[inline(always)]
    fn add(&mut self, lines: u64) {
        for number in lines.indices() {
            self.add_if(true, number as u8);
        }
    }

    /// With no branch. The list is never full, as the lines of a corner have one entry.
    #[inline(always)]
    fn add_if(&mut self, is_wanted: bool, number: u8) {
        self.numbers[self.count % 64] = number;
        self.count += usize::from(is_wanted);
    }

    #[inline(always)]
    pub(super) fn numbers(self) -> impl Iterator<Item = u8> {
        (0..self.count).map(move |index| self.numbers[index % 64])
    }
}

impl Board {
    /// Some box must lack one side.
    #[inline]
    fn capture(&self, open: u64, lacking: Lacking) -> Capture {
        // The line out of a box that was entered by `entry`, and the box beyond it, if any.
        let onwards = |from: u64, entry: u64| {
            let exit = self.sides_of_one(from) & open & !entry;
            (exit, self.beside(exit.first()) ^ from)
        };
        let (mut offers, mut dearest, mut has_loop) = (0, (0, 0), false);
        for first in lacking.one.singles() {
            let (take, second) = onwards(first, 0);
            if second & lacking.two == 0 {
                return Capture::Free(take);
            }
            let (decline, third) = onwards(second, take);
            let is_loop = third & lacking.two != 0;
            if third & lacking.one != 0 || is_loop && onwards(third, decline).1 & lacking.one == 0 {
                return Capture::Free(take);
            }
            if is_loop || !has_loop {
                (dearest, has_loop) = ((take, decline), is_loop);
            }
            // A loop is met from both of its ends.
            offers += if is_loop { 1 } else { 2 };
        }
        // One offer is enough to keep control, and a chain is cheaper to decline than a loop.
        match (offers, dearest) {
            (2, (take, decline)) => Capture::Choice { take, decline },
            (_, (take, _)) => Capture::Free(take),
        }
    }

    /// The least and the most by which the player to move can win the boxes that are left.
    #[inline]
    pub(super) fn margins(&self, mut open: u64) -> (i32, i32) {
        let (all, mut has_choice) = (self.touching(open).count() as i32, false);
        let mut lacking = self.lacking(open);
        if lacking.one == 0 {
            return (-all, all);
        }
        while lacking.one != 0 && !has_choice {
            match self.capture(open, lacking) {
                Capture::Free(line) => open ^= line,
                Capture::Choice { .. } => has_choice = true,
            }
            lacking = self.lacking(open);
        }
        let rest = self.touching(open).count() as i32;
        // Who has the choice can take either side of what follows, and so gets half of it.
        (all - rest + if has_choice { rest % 2 } else { -rest }, all)
    }

    /// Captures if there are any. Else the lines that give nothing away, then the sacrifices.
    #[inline]
    pub(super) fn shortlist(&self, open: u64) -> Lines {
        let mut list = Lines {
            numbers: [0; 64],
            count: 0,
        };
        let lacking = self.lacking(open);
        if lacking.one != 0 {
            match self.capture(open, lacking) {
                Capture::Free(line) => list.add(line),
                Capture::Choice { take, decline } => {
                    list.add(take);
                    list.add(decline);
                }
            }
            return list;
        }
        let safe = self.without_twins(open) & !self.sides(lacking.two);
        for &number in &self.order {
            list.add_if(safe >> number & 1 == 1, number);
        }
        for lines in self.sacrifices(open, lacking.two) {
            list.add(lines);
        }
        list
    }

    /// One line of each chain, by the length of the chain. The last set holds all the longest.
    #[inline]
    fn sacrifices(&self, open: u64, mut links: u64) -> [u64; 6] {
        let mut by_length = [0; 6];
        while links != 0 {
            let first = links & links.wrapping_neg();
            let own = self.sides_of_one(first) & open;
            let mut chain = self.touching(own) & links;
            if chain == first {
                by_length[0] |= own & own.wrapping_neg();
                links ^= first;
                continue;
            }
            // A line between two boxes: a chain of two that is opened there cannot be declined.
            let inner = own & self.sides(chain ^ first);
            let mut known = first;
            while chain != known {
                (known, chain) = (chain, self.touching(self.sides(chain) & open) & links);
            }
            by_length[(chain.count() as usize - 1).min(5)] |= inner & inner.wrapping_neg();
            links ^= chain;
        }
        by_length
    }
}
