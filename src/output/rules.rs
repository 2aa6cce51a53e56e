//! A game whose positions and moves are numbers, so that what uses it is compiled once.

use std::ops::Range;

use crate::error::{Limit, Result};
use crate::game::{Game, checked_ending};
use crate::hash::hash_of;
use crate::limits::{Budget, Meter};
use crate::picture::Picture;
use crate::store::{DeepList, Index, List};
use crate::value::Score;

/// A [`Game`] with a stack of positions and one of moves. Each is known by its place there, and
/// position 0 is the start.
pub(crate) trait Rules {
    fn ending(&self, position: usize) -> Result<Option<Score>>;
    /// Pushes a position's moves, but no more than `most`.
    fn moves(&mut self, position: usize, most: usize, meter: &mut Meter) -> Result<Range<usize>>;
    /// Pushes the next position, and says whether the move keeps the turn.
    fn play(&mut self, position: usize, mv: usize) -> Result<(usize, bool), Limit>;
    /// Pushes the canonical position, if the game gives one.
    fn canonical(&mut self, position: usize) -> Result<usize, Limit>;
    fn truncate_positions(&mut self, len: usize);
    fn truncate_moves(&mut self, len: usize);
    fn hash(&self, position: usize) -> u64;
    fn are_equal(&self, a: usize, b: usize) -> bool;
    fn move_name(&self, position: usize, mv: usize) -> String;
    fn position_name(&self, position: usize) -> String;
    fn picture(&self, position: usize) -> Option<Picture>;
}

/// The [`Rules`] of any game.
pub(crate) struct Stacks<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) positions: DeepList<G::Position>,
    pub(crate) moves: DeepList<G::Move>,
}

impl<'a, G: Game> Stacks<'a, G> {
    pub(crate) fn new(game: &'a G, budget: &Budget) -> Result<Self, Limit> {
        let mut stacks = Self {
            game,
            positions: DeepList::new(budget),
            moves: DeepList::new(budget),
        };
        stacks.push(game.start())?;
        Ok(stacks)
    }

    fn push(&mut self, position: G::Position) -> Result<usize, Limit> {
        self.positions.push(position)?;
        Ok(self.positions.len() - 1)
    }
}

impl<G: Game> Rules for Stacks<'_, G> {
    fn ending(&self, position: usize) -> Result<Option<Score>> {
        checked_ending(self.game, &self.positions[position])
    }

    fn moves(&mut self, position: usize, most: usize, meter: &mut Meter) -> Result<Range<usize>> {
        let first = self.moves.len();
        let moves = self.game.moves(&self.positions[position]);
        for mv in moves.into_iter().take(most) {
            meter.tick()?;
            self.moves.push(mv)?;
        }
        Ok(first..self.moves.len())
    }

    fn play(&mut self, position: usize, mv: usize) -> Result<(usize, bool), Limit> {
        let (position, mv) = (&self.positions[position], &self.moves[mv]);
        let keeps_turn = self.game.keeps_turn(position, mv);
        Ok((self.push(self.game.play(position, mv))?, keeps_turn))
    }

    fn canonical(&mut self, position: usize) -> Result<usize, Limit> {
        match self.game.canonical(&self.positions[position]) {
            Some(canonical) => self.push(canonical),
            None => Ok(position),
        }
    }

    fn truncate_positions(&mut self, len: usize) {
        self.positions.truncate(len);
    }

    fn truncate_moves(&mut self, len: usize) {
        self.moves.truncate(len);
    }

    fn hash(&self, position: usize) -> u64 {
        hash_of(&self.positions[position])
    }

    fn are_equal(&self, a: usize, b: usize) -> bool {
        self.positions[a] == self.positions[b]
    }

    fn move_name(&self, position: usize, mv: usize) -> String {
        (self.game).move_name(&self.positions[position], &self.moves[mv])
    }

    fn position_name(&self, position: usize) -> String {
        self.game.position_name(&self.positions[position])
    }

    fn picture(&self, position: usize) -> Option<Picture> {
        self.game.picture(&self.positions[position])
    }
}

/// Distinct pairs of a position and a flag, numbered in the order of their arrival.
pub(crate) struct Distinct {
    index: Index,
    pairs: List<(usize, bool)>,
}

impl Distinct {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            index: Index::new(budget),
            pairs: List::new(budget),
        }
    }

    /// The number of an equal pair. If there is none, this one is added, and its position must stay.
    pub(crate) fn find_or_add(
        &mut self,
        (position, flag): (usize, bool),
        rules: &dyn Rules,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Limit> {
        let is_equal = |number: u32| {
            let known = self.pairs[number as usize];
            known.1 == flag && rules.are_equal(known.0, position)
        };
        match self.index.find(rules.hash(position) as u32, is_equal) {
            Ok(number) => Ok(Some(number as usize)),
            Err(vacancy) => {
                self.pairs.push((position, flag))?;
                self.index.insert(vacancy, meter).map(|_| None)
            }
        }
    }
}
