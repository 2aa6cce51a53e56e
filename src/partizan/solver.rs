//! From the rules of a game to the values of its positions.

use std::fmt;

use super::arena::Id;
use super::parts::Parts;
use super::rules::describe;
use super::search::Search;
use super::{Conway, Partizan, Side};
use crate::error::{Error, Limit, Result};
use crate::limits::{Budget, Limits, Meter};
use crate::store::{DeepList, Interner};

/// The value of a partizan game's starting position.
///
/// ```
/// use treeplay::games::Domineering;
/// use treeplay::partizan::value;
///
/// assert_eq!(value(&Domineering::new(3, 3)?)?.to_string(), "+-1");
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
/// If a position can repeat, a number overflows, or a limit is met.
pub fn value<G: Partizan>(game: &G) -> Result<Conway> {
    value_within(game, &Limits::new())
}

/// [`value`] under limits.
///
/// # Errors
/// If a position can repeat, a number overflows, or a limit is met.
pub fn value_within<G: Partizan>(game: &G, limits: &Limits) -> Result<Conway> {
    ConwaySolver::within(game, limits).value(&game.start())
}

/// Finds the values of a game's positions, and keeps what it learns between questions.
///
/// It holds at most the memory that its limits allow, and gives it back when it is dropped. A
/// question that runs out of memory empties it, so that the next one has room.
///
/// ```
/// use treeplay::games::{Domineering, Domino};
/// use treeplay::partizan::{ConwaySolver, Partizan, Side};
///
/// let game = Domineering::new(3, 3)?;
/// let mut solver = ConwaySolver::new(&game);
/// assert_eq!(solver.value(&game.start())?.to_string(), "+-1");
/// let middle = [Domino::vertical(1, 2), Domino::vertical(2, 2)];
/// assert_eq!(solver.winning_moves(&game.start(), Side::Left)?, middle);
/// # Ok::<(), treeplay::Error>(())
/// ```
pub struct ConwaySolver<G: Partizan> {
    game: G,
    limits: Limits,
    budget: Budget,
    /// The positions that the search has numbers for.
    parts: Interner<G::Position>,
    /// From the first question on.
    search: Option<Search>,
}

impl<G: Partizan> ConwaySolver<G> {
    /// A solver with the default limits.
    pub fn new(game: G) -> Self {
        Self::within(game, &Limits::new())
    }

    /// A solver whose memory, and the time for each question, are limited.
    pub fn within(game: G, limits: &Limits) -> Self {
        let budget = Budget::new(limits);
        Self {
            game,
            limits: limits.clone(),
            parts: Interner::new(&budget).sparse(),
            search: None,
            budget,
        }
    }

    /// Sets the limits for later questions. What was learned stays, if it fits the memory limit.
    ///
    /// ```
    /// use std::time::Duration;
    /// use treeplay::Limits;
    /// use treeplay::games::Domineering;
    /// use treeplay::partizan::{ConwaySolver, Partizan};
    ///
    /// let game = Domineering::new(3, 3)?;
    /// let mut solver = ConwaySolver::within(&game, &Limits::new().time(Duration::ZERO));
    /// assert!(solver.value(&game.start()).is_err());
    /// solver.set_limits(&Limits::new());
    /// assert_eq!(solver.value(&game.start())?.to_string(), "+-1");
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    pub fn set_limits(&mut self, limits: &Limits) {
        self.limits = limits.clone();
        if !self.budget.set_limits(limits) {
            self.forget();
        }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The value of a position.
    ///
    /// # Errors
    /// If a position can repeat, a number overflows, or a limit is met.
    pub fn value(&mut self, position: &G::Position) -> Result<Conway> {
        self.ask(position, |parts, search| {
            let id = parts.value(position.clone(), search)?;
            Conway::copy_from(&mut search.arena, id)
        })
    }

    /// The moves with which `side` wins the position, played by itself, in the order of `moves`.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn winning_moves(&mut self, position: &G::Position, side: Side) -> Result<Vec<G::Move>> {
        self.ask(position, |parts, search| {
            let (game, meter) = (parts.game, &mut search.arena.meter);
            let moves = DeepList::of_moves(game.moves(position, side), meter)?;
            let mut winning = DeepList::new(meter.budget());
            for mv in &moves {
                let after = parts.value(game.play(position, side, mv), search)?;
                if search.arena.as_good_for(side, after, Id::ZERO)? {
                    winning.push(mv.clone())?;
                }
            }
            Ok(winning.into_vec())
        })
    }

    fn ask<T>(
        &mut self,
        position: &G::Position,
        question: impl FnOnce(&mut Parts<'_, G>, &mut Search) -> Result<T>,
    ) -> Result<T> {
        let meter = Meter::resume(&self.limits, &self.budget);
        let search = match &mut self.search {
            Some(search) => {
                search.arena.meter = meter;
                search
            }
            none => none.insert(Search::new(meter)?),
        };
        let (game, parts) = (&self.game, &mut self.parts);
        let answer = question(&mut Parts { game, parts }, search);
        if let Err(Error::Limit(Limit::Memory(_))) = answer {
            self.forget();
        }
        let game = &self.game;
        let twin = || Some(describe(game, &game.canonical(position)?));
        answer.map_err(|error| error.about(&|| describe(game, position), &twin))
    }

    fn forget(&mut self) {
        self.parts = Interner::new(&self.budget).sparse();
        self.search = None;
    }
}

impl<G: Partizan> fmt::Debug for ConwaySolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known = self.search.as_ref().map_or(0, Search::known_count);
        f.debug_struct("ConwaySolver")
            .field("known_positions", &known)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each side takes one of its amounts from a heap.
    struct Subtraction([&'static [u32]; 2]);

    impl Partizan for Subtraction {
        type Position = u32;
        type Move = u32;

        fn start(&self) -> u32 {
            0
        }
        fn moves(&self, heap: &u32, side: Side) -> impl IntoIterator<Item = u32> {
            (self.0[side as usize].iter().copied()).filter(move |take| take <= heap)
        }
        fn play(&self, heap: &u32, _: Side, take: &u32) -> u32 {
            heap - take
        }
    }

    #[test]
    fn a_chain_ten_times_as_long_takes_about_ten_times_the_steps() {
        let games: [[&[u32]; 2]; 6] = [
            [&[1], &[]],
            [&[1, 3], &[2]],
            [&[1, 2], &[2, 4]],
            [&[1, 2], &[1, 2, 3]],
            [&[1, 3], &[3, 4]],
            [&[1, 3, 4], &[1, 2, 3, 4]],
        ];
        for [left, right] in games {
            for amounts in [[left, right], [right, left]] {
                let [short, long] = [100, 1000].map(|heap| {
                    let mut solver = ConwaySolver::new(Subtraction(amounts));
                    solver.value(&heap).unwrap();
                    solver.search.unwrap().arena.meter.steps()
                });
                assert!(long < 13 * short, "{amounts:?}: {short}, then {long}");
            }
        }
    }
}
