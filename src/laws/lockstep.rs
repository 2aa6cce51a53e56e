//! Plays the same moves from a position and from the one that `banked` makes of it.

use super::listing::{CHANGES, list_moves, same_position, set_to};
use super::playout::MOST_PLIES;
use super::points::{REPEATS, gets_stuck, other_ending, seen_after};
use crate::error::{Error, Result, quote};
use crate::game::{Game, broken, describe};
use crate::hash::hash_of;
use crate::limits::{Budget, Meter};
use crate::store::{DeepList, Interner};
use crate::value::Score;

/// Lines are followed for so many plies in all, and so many more for each claim. Without a limit,
/// a long game would cost the square of its length.
const FIRST_PLIES: usize = 1 << 16;
const PLIES_PER_CLAIM: usize = 1 << 7;

/// Every line from `with` should end higher by `points` than from `without`.
struct Pair<P> {
    with: P,
    without: P,
    points: i64,
}

pub(super) struct Lockstep<'g, G: Game> {
    game: &'g G,
    plies_left: usize,
    /// The moves of the two positions that were aligned last.
    moves: DeepList<G::Move>,
    others: DeepList<G::Move>,
    places: Interner<G::Move>,
}

impl<'g, G: Game> Lockstep<'g, G> {
    pub(super) fn new(game: &'g G, budget: &Budget) -> Self {
        Self {
            game,
            plies_left: FIRST_PLIES,
            moves: DeepList::new(budget),
            others: DeepList::new(budget),
            places: Interner::new(budget),
        }
    }

    /// What `banked` says of a position, after a test along one line for each of its moves.
    pub(super) fn claim(
        &mut self,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Option<(Score, G::Position)>> {
        let game = self.game;
        let Some((points, rest)) = ask(game, position, meter)? else {
            return Ok(None);
        };
        match ask(game, position, meter)? {
            Some((again, other)) if again == points => {
                same_position(game, "banked", position, [&rest, &other])?;
            }
            _ => return Err(broken(game, "banked", position, CHANGES)),
        }
        let pair = Pair::new(position, points, rest);
        self.goes_on(position, &pair, meter)?;
        self.plies_left = self.plies_left.saturating_add(PLIES_PER_CLAIM);
        let moves = std::mem::replace(&mut self.moves, DeepList::new(meter.budget()));
        // Where the plies run out, it is not always at the cost of the same moves.
        let (early, late) = moves.split_at((hash_of(position) % moves.len() as u64) as usize);
        for mv in late.iter().chain(early) {
            let next = self.play(&pair, mv, meter)?;
            self.follow(position, next, true, meter)?;
        }
        Ok(Some((points, pair.without)))
    }

    /// Follows one line to its end. One that `trusts` stops where `banked` makes the same position
    /// of both, since the rest is then that claim's matter.
    fn follow(
        &mut self,
        origin: &G::Position,
        mut pair: Pair<G::Position>,
        trusts: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let (game, mut landmark) = (self.game, None);
        for plies in 1..=MOST_PLIES {
            if landmark.as_ref() == Some(&pair.with) {
                return Err(broken(game, "banked", origin, REPEATS));
            }
            if trusts && self.meets(origin, &pair, meter)?
                || !self.goes_on(origin, &pair, meter)?
                || trusts && self.plies_left == 0
            {
                break;
            }
            self.plies_left = self.plies_left.saturating_sub(1);
            let dice = hash_of(&(origin, plies));
            let mv = &self.moves[(dice % self.moves.len() as u64) as usize];
            let next = self.play(&pair, mv, meter)?;
            if plies.is_power_of_two() {
                landmark = Some(pair.with);
            }
            pair = next;
        }
        Ok(())
    }

    /// Whether `banked` makes the same position of both. Then their points must differ as expected.
    fn meets(
        &mut self,
        origin: &G::Position,
        pair: &Pair<G::Position>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let game = self.game;
        let claims = [
            ask(game, &pair.with, meter)?,
            ask(game, &pair.without, meter)?,
        ];
        let [Some((ours, rest)), Some((theirs, other))] = claims else {
            return Ok(false);
        };
        let difference = i64::from(ours.get()) - i64::from(theirs.get());
        if rest != other || difference == pair.points {
            return Ok(rest == other);
        }
        // One of three claims is false, and the end of play tells which.
        for (position, points) in [(&pair.with, ours), (&pair.without, theirs)] {
            let claim = Pair::new(position, points, rest.clone());
            self.follow(position, claim, false, meter)?;
        }
        let [with, without] = [&pair.with, &pair.without].map(|it| describe(game, it));
        let reason = format!(
            "the same moves lead to {with} and {without}, whose points differ by {difference}, \
             not {}",
            pair.points
        );
        Err(broken(game, "banked", origin, reason))
    }

    /// Tests that both end as they should, or else have the same moves.
    fn goes_on(
        &mut self,
        origin: &G::Position,
        pair: &Pair<G::Position>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (game, positions) = (self.game, [&pair.with, &pair.without]);
        meter.tick()?;
        match positions.map(|it| game.ending(it).map(|score| i64::from(score.get()))) {
            [None, None] => self.align(origin, positions, meter).map(|()| true),
            [Some(ours), Some(theirs)] if ours - theirs == pair.points => Ok(false),
            endings => {
                let names = positions.map(|it| describe(game, it));
                let reason = other_ending(names, endings, pair.points);
                Err(broken(game, "banked", origin, reason))
            }
        }
    }

    /// Tests that two positions with no ending have moves, and the same ones with the same turns.
    pub(super) fn align(
        &mut self,
        origin: &G::Position,
        [with, without]: [&G::Position; 2],
        meter: &mut Meter,
    ) -> Result<()> {
        let game = self.game;
        let differs = |what: &str, mv: &G::Move, [first, second]: [&G::Position; 2]| -> Error {
            let (mv, first, second) = (quote(mv), describe(game, first), describe(game, second));
            let reason = format!("the move {mv} {what} in {first}, and not in {second}");
            broken(game, "banked", origin, reason)
        };
        list_moves(game, with, &mut self.moves, meter)?;
        list_moves(game, without, &mut self.others, meter)?;
        if self.moves[..] != self.others[..] {
            // Their order may differ.
            for (some, all, positions) in [
                (&self.others, &self.moves, [without, with]),
                (&self.moves, &self.others, [with, without]),
            ] {
                set_to(&mut self.places, all, meter)?;
                if let Some(mv) = some.iter().find(|&mv| self.places.find(mv).is_none()) {
                    return Err(differs("is legal", mv, positions));
                }
            }
        }
        if self.moves.is_empty() {
            let reason = gets_stuck(describe(game, with));
            return Err(broken(game, "banked", origin, reason));
        }
        for mv in &self.moves {
            meter.tick()?;
            match [with, without].map(|it| game.keeps_turn(it, mv)) {
                [true, false] => return Err(differs("keeps the turn", mv, [with, without])),
                [false, true] => return Err(differs("keeps the turn", mv, [without, with])),
                _ => {}
            }
        }
        Ok(())
    }

    /// After [`align`](Self::align), where each move stands among those of both positions.
    pub(super) fn places(&self) -> impl Iterator<Item = [usize; 2]> {
        self.moves.iter().enumerate().map(|(index, mv)| {
            let is_in_place = self.others.get(index) == Some(mv);
            let other = (!is_in_place).then(|| self.places.find(mv)).flatten();
            [index, other.map_or(index, |place| place as usize)]
        })
    }

    fn play(
        &self,
        pair: &Pair<G::Position>,
        mv: &G::Move,
        meter: &mut Meter,
    ) -> Result<Pair<G::Position>> {
        meter.tick()?;
        Ok(Pair {
            with: self.game.play(&pair.with, mv),
            without: self.game.play(&pair.without, mv),
            points: seen_after(pair.points, self.game.keeps_turn(&pair.with, mv)),
        })
    }
}

impl<P: Clone> Pair<P> {
    fn new(position: &P, points: Score, rest: P) -> Self {
        Self {
            with: position.clone(),
            without: rest,
            points: points.get().into(),
        }
    }
}

/// [`Game::banked`], where it may be called.
fn ask<G: Game>(
    game: &G,
    position: &G::Position,
    meter: &mut Meter,
) -> Result<Option<(Score, G::Position)>> {
    meter.tick()?;
    if game.ending(position).is_some() {
        return Ok(None);
    }
    match game.banked(position) {
        Some((points, _)) if points.get() == i32::MIN => {
            let reason = "the points are i32::MIN, which has no negative";
            Err(broken(game, "banked", position, reason))
        }
        claim => Ok(claim),
    }
}
