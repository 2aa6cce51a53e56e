//! Random lines of play.

use super::listing::list_moves;
use crate::error::{Error, Limit, Result};
use crate::game::{Game, describe, final_score};
use crate::hash::hash_of;
use crate::limits::{Charge, Meter, heap_bytes};
use crate::store::DeepList;

/// Play that has neither ended nor repeated a position after this many moves is taken to be
/// endless. So is a line whose positions own [`MOST_LINE_BYTES`] in all.
pub const MOST_PLIES: usize = 1 << 22;
/// The most heap memory that the positions along one line of play may add up to.
pub const MOST_LINE_BYTES: u64 = 1 << 31;

/// How many moves are tried for one that puts off the end, and how many answers to each.
const ATTEMPTS: u8 = 12;
const ANSWERS: usize = 64;
/// How many positions a playout may hold at one time.
const COPIES_HELD: usize = 6;
/// A line that goes round in a circle is followed at least this far.
const LEAST_CIRCLING: usize = 1 << 10;

type Visit<'a, P> = dyn FnMut(&P, &mut Meter) -> Result<()> + 'a;

/// One line from the start. Its move depends on the position alone, so a line that repeats a
/// position goes round for ever, which can be seen without keeping it.
#[derive(Clone, Copy)]
pub(super) struct Playout {
    seed: (u64, usize),
    /// It avoids positions that are fewer than this many plies from an end.
    caution: usize,
}

impl Playout {
    pub(super) fn new(seed: u64, number: usize) -> Self {
        Self {
            seed: (seed, number),
            caution: 2 - number % 3,
        }
    }

    /// Shows each position to `visit`, until play ends or goes round in a circle. Returns
    /// whether it does that.
    pub(super) fn follow<G: Game>(
        self,
        game: &G,
        meter: &mut Meter,
        visit: &mut Visit<'_, G::Position>,
    ) -> Result<bool> {
        let (mut position, mut landmark, mut bytes) = (game.start(), None, 0);
        let (mut moves, mut held) = (DeepList::new(meter.budget()), Charge::new(meter.budget()));
        for plies in 0.. {
            visit(&position, meter)?;
            list_moves(game, &position, &mut moves, meter)?;
            let is_circling = plies > LEAST_CIRCLING && landmark.as_ref() == Some(&position);
            if is_circling || moves.is_empty() {
                break;
            }
            let next = self.step(game, &position, &moves, meter)?;
            let owned = heap_bytes(&next);
            bytes += owned as u64;
            if plies == MOST_PLIES || bytes > MOST_LINE_BYTES {
                return Err(never_ends(describe(game, &position), plies));
            }
            held.set_exactly(owned.saturating_mul(COPIES_HELD))?;
            if plies.is_power_of_two() {
                landmark = Some(position);
            }
            position = next;
        }
        Ok(!moves.is_empty())
    }

    fn step<G: Game>(
        self,
        game: &G,
        from: &G::Position,
        moves: &[G::Move],
        meter: &mut Meter,
    ) -> Result<G::Position, Limit> {
        let dice = hash_of(&(self.seed, from));
        let mut safest: Option<(usize, G::Position)> = None;
        for attempt in 0..ATTEMPTS {
            meter.tick()?;
            let pick = hash_of(&(dice, attempt)) % moves.len() as u64;
            let next = game.play(from, &moves[pick as usize]);
            if moves.len() == 1 {
                return Ok(next);
            }
            let distance = distance_from_an_end(game, &next, meter)?;
            if distance >= self.caution {
                return Ok(next);
            } else if safest.as_ref().is_none_or(|(most, _)| distance > *most) {
                safest = Some((distance, next));
            }
        }
        Ok(safest.expect("there was an attempt").1)
    }
}

/// 0 if the game is over, 1 if a move ends it, and otherwise 2.
fn distance_from_an_end<G: Game>(
    game: &G,
    position: &G::Position,
    meter: &mut Meter,
) -> Result<usize, Limit> {
    if final_score(game, position).is_some() {
        return Ok(0);
    }
    for mv in game.moves(position).into_iter().take(ANSWERS) {
        meter.tick()?;
        if final_score(game, &game.play(position, &mv)).is_some() {
            return Ok(1);
        }
    }
    Ok(2)
}

pub(super) fn never_ends(position: String, plies: usize) -> Error {
    Error::BrokenLaw {
        method: "moves",
        position,
        reason: format!("play shows no sign of ending or repeating after {plies} moves"),
    }
}
