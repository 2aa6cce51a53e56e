//! Which move keeps a proof small.

use std::cell::LazyCell;

use super::check::{Turn, Walk, after, seen_by};
use crate::error::Result;
use crate::game::Game;
use crate::limits::Meter;
use crate::solve::Solver;
use crate::store::{List, sort};
use crate::value::{Score, Value};

/// Only so many replies, and moves of a shortlist, are looked at, or the cost would be quadratic.
const LOOK_AHEAD: usize = 64;

/// Picks the moves of a strategy. They depend on the solver's answers, and not on how it found them.
pub(super) struct Adviser<'g, G: Game> {
    solver: Solver<&'g G>,
    solver_meter: Meter,
    /// Whether a new position must be on a quickest way to the win. That rules out cycles, and
    /// takes more search.
    pub(super) hurries: bool,
}

/// A move to a new position. The least is tried first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    new_replies: u8,
    place_in_shortlist: u8,
    choice: u32,
}

impl<'g, G: Game> Adviser<'g, G> {
    pub(super) fn new(solver: Solver<&'g G>) -> Self {
        Self {
            solver_meter: solver.meter(),
            solver,
            hurries: false,
        }
    }

    /// A move that secures the walk's claim. `None` if there is none, or it is time to hurry.
    pub(super) fn choose(&mut self, walk: &Walk<'_, G>, meter: &mut Meter) -> Result<Option<u32>> {
        let (game, turn) = (walk.game, walk.turn());
        if walk.moves.len() == 1 {
            return Ok(Some(0));
        }
        // A move that ends the game, or leads back into the proof, adds nothing to it.
        let mut candidates = List::new(meter.budget());
        for (choice, mv) in (0..).zip(&*walk.moves) {
            meter.tick()?;
            let next = after(game, turn, mv);
            match walk.may_return_to(&next, walk.line.len()) {
                Some(true) => return Ok(Some(choice)),
                Some(false) if self.hurries => {}
                Some(false) => return Ok(None),
                None => match game.ending(&next.position) {
                    Some(score) if seen_by(next.is_own, score) < walk.claim => {}
                    Some(_) => return Ok(Some(choice)),
                    None => candidates.push(Candidate {
                        choice,
                        ..Candidate::default()
                    })?,
                },
            }
        }
        for candidate in &mut *candidates {
            let mv = &walk.moves[candidate.choice as usize];
            candidate.new_replies = new_replies(walk, &after(game, turn, mv), meter)?;
        }
        sort(&mut candidates, Ord::cmp, meter)?;
        self.first_to_secure(walk, &mut candidates)
    }

    /// The last is taken on trust, as the walk will find it out.
    fn first_to_secure(
        &mut self,
        walk: &Walk<'_, G>,
        candidates: &mut [Candidate],
    ) -> Result<Option<u32>> {
        let (solver, meter) = (&mut self.solver, &mut self.solver_meter);
        let (position, mut left) = (&walk.turn().position, candidates.len());
        let goal = match self.hurries {
            true => solver.value_of(position, meter)?,
            false => Value::least_with(walk.claim),
        };
        let shortlist = LazyCell::new(|| {
            let moves = walk.game.shortlist(position).into_iter().flatten();
            Vec::from_iter(moves.take(LOOK_AHEAD))
        });
        for equals in candidates.chunk_by_mut(|a, b| a.new_replies == b.new_replies) {
            // A shortlist can be slow, so it only breaks ties.
            if equals.len() > 1 {
                for candidate in &mut *equals {
                    meter.tick()?;
                    let mv = &walk.moves[candidate.choice as usize];
                    let place = shortlist.iter().position(|it| it == mv);
                    candidate.place_in_shortlist = place.unwrap_or(LOOK_AHEAD) as u8;
                }
                sort(equals, Ord::cmp, meter)?;
            }
            for &Candidate { choice, .. } in &*equals {
                left -= 1;
                if left == 0
                    || solver.reaches(goal, position, &walk.moves[choice as usize], meter)?
                {
                    return Ok(Some(choice));
                }
            }
        }
        Ok(None)
    }

    /// Whether the solver finds that the player gets at least `claim` from this turn on.
    pub(super) fn promises(&mut self, claim: Score, turn: &Turn<G::Position>) -> Result<bool> {
        let least = Value::least_with(claim);
        let threshold = match turn.is_own {
            true => least,
            false => Value::from_rank(1 - least.rank()),
        };
        let meter = &mut self.solver_meter;
        Ok(self.solver.is_worth(threshold, &turn.position, meter)? == turn.is_own)
    }
}

/// The opponent's moves in this turn that would lead out of the proof so far.
fn new_replies<G: Game>(
    walk: &Walk<'_, G>,
    turn: &Turn<G::Position>,
    meter: &mut Meter,
) -> Result<u8> {
    meter.tick()?;
    let replies = (!turn.is_own).then(|| walk.game.moves(&turn.position));
    let mut count = 0;
    for reply in replies.into_iter().flatten().take(LOOK_AHEAD) {
        meter.tick()?;
        let next = after(walk.game, turn, &reply);
        count += u8::from(walk.may_return_to(&next, 0).is_none());
    }
    Ok(count)
}
