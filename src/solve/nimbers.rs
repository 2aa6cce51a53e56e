//! Who wins an impartial position, by the nimbers of its parts.

use super::engine::{Answer, Asked, Engine};
use crate::error::{Error, Limit, Result};
use crate::impartial::Nimbers;
use crate::limits::Meter;
use crate::{Bounds, Game, Value};

/// It tells the winner and no length, so it answers only a test against a draw.
impl<G: Game> Engine for Asked<'_, G, Nimbers<G::Position>> {
    fn test(&mut self, _: Value, _: u64, meter: &mut Meter) -> Result<Answer> {
        let (game, position) = (self.game, self.position);
        if game.nimber(position).is_none() && game.split(position).is_none() {
            return Ok(Answer::Unknown);
        }
        answer(self.state.is_win(game, position, meter))
    }

    fn forget(&mut self) {
        self.state.forget();
    }
}

fn answer(is_win: Result<bool>) -> Result<Answer> {
    let win = Bounds::NO_POINTS.at_least(Value::win_in(u32::MAX));
    match is_win {
        Ok(is_win) => Ok(Answer::Proved(if is_win { win } else { -win })),
        Err(Error::Limit(Limit::Memory(_))) => Ok(Answer::OutOfMemory),
        Err(error) => Err(error),
    }
}
