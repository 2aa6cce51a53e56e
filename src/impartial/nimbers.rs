//! The questions that the solvers ask about nimbers, and the table that outlives them.

use std::hash::Hash;

use super::options::Sum;
use super::search::{Goal, Search};
use super::table::Table;
use crate::error::{Error, Limit, Result};
use crate::game::Game;
use crate::limits::{Budget, Charge, Meter};
use crate::nimber::Nimber;

/// What is known about the positions of one game.
pub(crate) struct Nimbers<P> {
    table: Table<P>,
    charge: Charge,
}

impl<P: Clone + Eq + Hash> Nimbers<P> {
    /// The table is charged to `budget`.
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            table: Table::default(),
            charge: Charge::new(budget),
        }
    }

    /// Whether the player to move wins.
    pub(crate) fn is_win<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        meter: &mut Meter,
    ) -> Result<bool> {
        Ok(!self.equals(game, position, Nimber::ZERO, meter)?)
    }

    pub(super) fn equals<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        nimber: Nimber,
        meter: &mut Meter,
    ) -> Result<bool> {
        let sum = self.ask(game, position, Goal::Test(nimber.get()), meter)?;
        Ok(sum.open.is_empty() && sum.solved == nimber.get())
    }

    pub(super) fn nimber<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        meter: &mut Meter,
    ) -> Result<Nimber> {
        let sum = self.ask(game, position, Goal::Nimber, meter)?;
        Ok(Nimber::new(sum.solved))
    }

    fn ask<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Sum> {
        let held_by_others = meter.memory();
        self.charge.set_exactly(0)?;
        meter.charge(self.table.bytes())?;
        let answer = Search::new(game, &mut self.table, meter).run(position, goal);
        if let Err(Error::Limit(Limit::Memory(_))) = answer {
            self.table = Table::default();
        }
        meter.release(meter.memory().saturating_sub(held_by_others));
        if self.charge.set_exactly(self.table.bytes()).is_err() {
            self.table = Table::default();
        }
        answer
    }
}
