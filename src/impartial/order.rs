//! Which option to try first. A proof is cheapest for the option whose hardest part is smallest.

use super::stacks::{Board, Part, Place, Sum};
use crate::error::{Limit, Result};
use crate::limits::{Budget, Meter};
use crate::store::{List, sort};

/// What one more move in an option's hardest part weighs, in places of the game's order of moves.
/// A closer look takes the same number of replies, so that their sizes need only be added.
const WEIGHT_OF_A_MOVE: usize = 4;
/// A closer look is taken where a search is expected to take this many times its steps.
const WORTH_A_LOOK: u64 = 8;
/// What a search is expected to take at a depth at which none has ended yet.
const FIRST_GUESS: u64 = 1 << 17;

/// How many steps the searches at each depth have lately taken.
pub(super) struct Effort(List<u64>);

impl Effort {
    pub(super) fn new(budget: &Budget) -> Self {
        Self(List::new(budget))
    }

    pub(super) fn record(&mut self, depth: usize, steps: u64) -> Result<(), Limit> {
        while self.0.len() <= depth {
            self.0.push(0)?;
        }
        self.0[depth] = match self.0[depth] {
            0 => steps,
            before => before - before / 8 + steps / 8,
        };
        Ok(())
    }

    /// Whether it pays to look at the replies to so many options, of a position with so many moves.
    pub(super) fn warrants_a_look(&self, depth: usize, options: usize, moves: usize) -> bool {
        let expected = self.0.get(depth).copied().filter(|&steps| steps > 0);
        options > 1
            && expected.unwrap_or(FIRST_GUESS) / WORTH_A_LOOK > options as u64 * moves as u64
    }
}

/// Adds to a sum's weight, and puts its hardest part first.
///
/// That part's size is its number of moves or, `closely`, how small a reply can make it.
pub(super) fn weigh(
    sum: &mut Sum,
    parts: &mut [Part],
    closely: bool,
    board: &dyn Board,
    meter: &mut Meter,
) -> Result<()> {
    let parts = &mut parts[sum.open.clone()];
    for part in parts.iter_mut() {
        part.moves = board.count_moves(part.place, meter)?;
    }
    if parts.len() > 1 {
        sort(parts, |a, b| b.moves.cmp(&a.moves), meter)?;
    }
    if let Some(hardest) = parts.first() {
        let size = match closely && hardest.moves as usize >= WEIGHT_OF_A_MOVE {
            true => size_after_replies(hardest.place, board, meter)?,
            false => i64::from(hardest.moves) * WEIGHT_OF_A_MOVE as i64,
        };
        // A nimber that has been ruled out is work done, and makes the others more likely.
        sum.weight += size - i64::from(hardest.known.ruled_out()) * WEIGHT_OF_A_MOVE as i64;
    }
    Ok(())
}

/// The sizes of the few smallest options, added up.
fn size_after_replies(place: Place, board: &dyn Board, meter: &mut Meter) -> Result<i64> {
    let mut least = [u32::MAX; WEIGHT_OF_A_MOVE];
    let mut keep_least = |mut size: u32| {
        for held in &mut least {
            (*held, size) = (size.min(*held), size.max(*held));
        }
    };
    board.size_options(place, &mut keep_least, meter)?;
    Ok(least.map(i64::from).iter().sum())
}
