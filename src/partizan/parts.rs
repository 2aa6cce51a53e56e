//! The rules of a game, as the search sees them.

use super::arena::Id;
use super::rules::describe;
use super::search::{Numbered, Search};
use super::{Partizan, Side};
use crate::error::Result;
use crate::limits::Meter;
use crate::store::Interner;

/// A game, and a number for each canonical part of its positions.
pub(super) struct Parts<'a, G: Partizan> {
    pub(super) game: &'a G,
    pub(super) parts: &'a mut Interner<G::Position>,
}

impl<G: Partizan> Parts<'_, G> {
    pub(super) fn value(&mut self, position: G::Position, search: &mut Search) -> Result<Id> {
        search.start_question();
        self.add_position(position, search)?;
        search.answer(self)
    }

    #[inline]
    fn add_position(&mut self, position: G::Position, search: &mut Search) -> Result<()> {
        search.arena.meter.tick()?;
        let mut sum = Id::ZERO;
        if let Some(parts) = self.game.split(&position) {
            for (part, count) in parts.into_iter().zip(1..) {
                search.arena.meter.tick()?;
                Meter::allow_moves(count)?;
                sum = self.add_part(sum, part, search)?;
            }
            return search.push_sum(sum);
        }
        sum = self.add_part(sum, position, search)?;
        search.push_sum(sum)
    }

    #[inline(always)]
    fn add_part(&mut self, sum: Id, part: G::Position, search: &mut Search) -> Result<Id> {
        let part = self.game.canonical(&part).unwrap_or(part);
        let number = self.parts.add(part, &mut search.arena.meter)?;
        search.add_part(sum, number)
    }
}

impl<G: Partizan> Numbered for Parts<'_, G> {
    fn hint(&self, part: u32, search: &mut Search) -> Result<Option<Id>> {
        let (game, part) = (self.game, &self.parts[part as usize]);
        if let Some(value) = game.value(part) {
            return value.copy_into(&mut search.arena).map(Some);
        }
        let Some(negative) = game.negative(part) else {
            return Ok(None);
        };
        let negative = game.canonical(&negative).unwrap_or(negative);
        match self.parts.find(&negative).and_then(|it| search.known(it)) {
            Some(value) => search.arena.negative(value).map(Some),
            None => Ok(None),
        }
    }

    fn add_options(&mut self, part: u32, side: Side, search: &mut Search) -> Result<()> {
        let (game, part) = (self.game, self.parts[part as usize].clone());
        for (mv, count) in game.moves(&part, side).into_iter().zip(1..) {
            Meter::allow_moves(count)?;
            self.add_position(game.play(&part, side, &mv), search)?;
        }
        Ok(())
    }

    fn name(&self, part: u32) -> String {
        describe(self.game, &self.parts[part as usize])
    }
}
