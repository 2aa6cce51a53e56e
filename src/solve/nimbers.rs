//! Who wins an impartial position, by the nimbers of its parts.

use super::checkpoint::{Checkpoint, Kind, Reader, field};
use super::engine::{Answer, Asked, Referee};
use crate::error::{Error, Limit, Result};
use crate::impartial::{Nimbers, Witness};
use crate::limits::Meter;
use crate::{Bounds, Game, Value};

impl<G: Game> Referee for Asked<'_, G, Nimbers<G::Position>> {
    fn winner(&mut self, witness: Option<&mut Witness<'_>>, meter: &mut Meter) -> Result<Answer> {
        let (game, position) = (self.game, self.position);
        if game.nimber(position).is_none() && game.split(position).is_none() {
            return Ok(Answer::Unknown);
        }
        answer(self.state.is_win(game, position, witness, meter))
    }

    fn forget(&mut self) {
        self.state.forget();
    }
}

/// Takes in the findings that a checkpoint holds, unless they do not fit the memory.
pub(super) fn read<G: Game>(
    nimbers: &mut Nimbers<G::Position>,
    game: &G,
    reader: &mut Reader,
    checkpoint: &mut Checkpoint,
    meter: &mut Meter,
) -> Result<()> {
    let start = game.start();
    let read = reader.each(Kind::Nimber, meter, &mut |key, mut fields, meter| {
        let finding = u32::from_le_bytes(field(&mut fields));
        checkpoint.nimbers.add(key, finding)?;
        nimbers.recall(game, &start, (key, finding), meter)
    });
    if !matches!(read, Err(Error::Limit(Limit::Memory(_)))) {
        return read;
    }
    nimbers.forget();
    checkpoint.nimbers.forget();
    Ok(())
}

fn answer(is_win: Result<bool>) -> Result<Answer> {
    let win = Bounds::NO_POINTS.at_least(Value::win_in(u32::MAX));
    match is_win {
        Ok(is_win) => Ok(Answer::Proved(if is_win { win } else { -win })),
        Err(Error::Limit(Limit::Memory(_))) => Ok(Answer::OutOfMemory),
        Err(error) => Err(error),
    }
}
