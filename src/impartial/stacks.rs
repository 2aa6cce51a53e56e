//! What the search is working on, in a form that is the same for all games.

use std::ops::Range;

use super::knowledge::{Goal, Knowledge};
use crate::error::{Limit, Result};
use crate::limits::{Budget, Meter};
use crate::store::List;

/// A position on the stack of a [`Board`].
#[derive(Clone, Copy)]
pub(super) struct Place(pub(super) usize);

/// A game, its table, and the position of each part on the [`Stacks`]. Behind this seam lies all
/// that is compiled once for each game.
pub(super) trait Board {
    /// Stacks all parts of the position that the question is about.
    fn take_root_apart(&mut self, stacks: &mut Stacks, meter: &mut Meter) -> Result<Sum>;

    /// Notes the nimbers of the options that are solved at first sight, and stacks the others. For
    /// a test it stops at an option that has the nimber.
    fn list_options(
        &mut self,
        place: Place,
        goal: Goal,
        stacks: &mut Stacks,
        meter: &mut Meter,
    ) -> Result<Tally>;

    /// Drops the positions from the `first` on.
    fn truncate(&mut self, first: usize);

    fn probe_table(&self, place: Place) -> Knowledge;

    fn store(&mut self, place: Place, known: Knowledge, meter: &mut Meter) -> Result<()>;

    /// The nimber, if the ending or the game's hint tells it.
    fn nimber_by_rule(&self, place: Place) -> Result<Option<u64>>;

    /// Whether the nimber is 0, as far as the game's `bounds` tell the winner and may be used.
    fn knowledge_by_bounds(&self, place: Place) -> Knowledge;

    fn count_moves(&self, place: Place, meter: &mut Meter) -> Result<u32>;

    /// Shows the size of each option, which is the number of moves in its largest part.
    fn size_options(&self, at: Place, show: &mut dyn FnMut(u32), meter: &mut Meter) -> Result<()>;

    fn are_equal(&self, a: Place, b: Place) -> bool;

    fn describe(&self, place: Place) -> String;
}

/// A canonical part whose nimber was not known when it was met.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) place: Place,
    pub(super) known: Knowledge,
    /// Its number of moves, as a guess at how hard it is.
    pub(super) moves: u32,
}

/// A position that has been taken apart.
#[derive(Clone)]
pub(super) struct Sum {
    /// The nim sum of the parts that are solved.
    pub(super) solved: u64,
    /// The others, in [`Stacks::parts`]. Once it is weighed, the hardest comes first.
    pub(super) open: Range<usize>,
    /// Whether the game vouches that there is no draw, point, extra turn or cycle from here on.
    pub(super) promised: bool,
    /// A guess at how hard it is. The lightest option is tried first.
    pub(super) weight: i64,
}

impl Sum {
    /// Solves the parts whose nimber `find` tells.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        parts: &mut [Part],
        find: impl Fn(&mut Part) -> Result<Option<u64>>,
    ) -> Result<()> {
        for index in self.open.clone().rev() {
            if let Some(nimber) = find(&mut parts[index])? {
                self.solved ^= nimber;
                self.open.end -= 1;
                if index != self.open.end {
                    parts.swap(index, self.open.end);
                }
            }
        }
        Ok(())
    }

    /// Its nimber, once all parts are solved.
    #[inline(always)]
    pub(super) fn nimber(&self) -> Option<u64> {
        self.open.is_empty().then_some(self.solved)
    }
}

/// What the options of one position have shown so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) moves: usize,
    /// The nimbers of the solved options, as bits. Those that do not fit are in [`Stacks::large`].
    pub(super) seen: [u64; 2],
}

impl Tally {
    #[inline(always)]
    pub(super) fn count_move(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        self.moves += 1;
        meter.tick()?;
        Meter::allow_moves(self.moves)
    }

    #[inline(always)]
    pub(super) fn note(&mut self, nimber: u64, large: &mut List<u64>) -> Result<(), Limit> {
        if nimber >= u128::BITS.into() {
            return large.push(nimber);
        }
        let (word, bit) = (nimber / 64, nimber % 64);
        self.seen = [self.seen[0] | (word ^ 1) << bit, self.seen[1] | word << bit];
        Ok(())
    }

    /// The position's nimber, once all options are solved.
    pub(super) fn mex(&self, large: &[u64], meter: &mut Meter) -> Result<u64, Limit> {
        let seen = u128::from(self.seen[1]) << u64::BITS | u128::from(self.seen[0]);
        let least = u64::from(seen.trailing_ones());
        if seen != u128::MAX {
            return Ok(least);
        }
        let mut present = List::filled(false, large.len(), meter)?;
        for &nimber in large {
            if nimber - least < large.len() as u64 {
                present[(nimber - least) as usize] = true;
            }
        }
        Ok(least + present.iter().take_while(|&&found| found).count() as u64)
    }
}

/// What the positions on the search's path still have to work on.
pub(super) struct Stacks {
    pub(super) parts: List<Part>,
    /// The options that were not solved at first sight.
    pub(super) options: List<Sum>,
    pub(super) large: List<u64>,
}

impl Stacks {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            parts: List::new(budget),
            options: List::new(budget),
            large: List::new(budget),
        }
    }

    /// Stacks a part for the position that the board has stacked last.
    #[inline]
    pub(super) fn push_part(&mut self, known: Knowledge) -> Result<(), Limit> {
        self.parts.push(Part {
            place: Place(self.parts.len()),
            known,
            moves: 0,
        })
    }

    /// Stacks the option that was counted last. It first weighs its place among the moves, so that
    /// the game's own order counts where other things are equal.
    #[inline]
    pub(super) fn push_option(
        &mut self,
        sum: Sum,
        promised: bool,
        of: &Tally,
    ) -> Result<(), Limit> {
        self.options.push(Sum {
            promised: sum.promised | promised,
            weight: of.moves as i64,
            ..sum
        })
    }

    /// Drops the solved options from the `first` on.
    pub(super) fn keep_open_options(&mut self, first: usize) {
        let mut kept = first;
        for option in first..self.options.len() {
            if self.options[option].nimber().is_none() {
                self.options.swap(kept, option);
                kept += 1;
            }
        }
        self.options.truncate(kept);
    }
}
