//! Whether a game can have a table, and whether a table is this game's.

use crate::disk::{Fingerprint, sample_of_play};
use crate::error::{Error, Result};
use crate::game::{Game, broken, legal_moves};
use crate::limits::Meter;
use crate::store::List;

const JOB: &str = "a tablebase";

/// The fingerprint of the rules on some lines of play from the start.
pub(super) fn of_rules<G: Game>(game: &G, meter: &mut Meter) -> Result<u64> {
    let mut fingerprint = Fingerprint::default();
    sample_of_play(game, JOB, meter, &mut |position, meter| {
        fingerprint.add_position(game, position, meter)
    })?;
    Ok(fingerprint.0)
}

/// The fingerprint of the rules on the positions with these keys.
pub(super) fn of_witnesses<G: Game>(game: &G, keys: &[u128], meter: &mut Meter) -> Result<u64> {
    let mut fingerprint = Fingerprint::default();
    for position in keys.iter().filter_map(|&key| game.position_of(key)) {
        meter.tick()?;
        fingerprint.add_position(game, &position, meter)?;
    }
    Ok(fingerprint.0)
}

/// Refuses a game without the two hints that every table needs.
pub(super) fn require_hints<G: Game>(game: &G) -> Result<()> {
    let missing = |hint| Error::MissingHint { job: JOB, hint };
    let key = game.key(&game.start()).ok_or(missing("key"))?;
    game.position_of(key)
        .map(drop)
        .ok_or(missing("position_of"))
}

/// Whether play from canonical positions seems to reach the canonical form of every position.
///
/// A lawful hint may pick several representatives for positions that play alike, and a table of
/// only those that it meets would then have gaps.
pub(super) fn can_fold<G: Game>(game: &G, meter: &mut Meter) -> Result<bool> {
    let mut is_closed = true;
    sample_of_play(game, JOB, meter, &mut |position, meter| {
        let key = key_of(game, position)?;
        if game.position_of(key).as_ref() != Some(position) {
            return Err(broken(game, "position_of", position, UNDOES_KEY));
        }
        if let Some(twin) = game.canonical(position).filter(|twin| twin != position) {
            is_closed &= folded_children(game, position, meter)?[..]
                == folded_children(game, &twin, meter)?[..];
        }
        Ok(())
    })?;
    Ok(is_closed)
}

pub(super) const UNDOES_KEY: &str = "it does not give this position for its key";

fn folded_children<G: Game>(
    game: &G,
    position: &G::Position,
    meter: &mut Meter,
) -> Result<List<u128>> {
    let mut keys = List::new(meter.budget());
    for mv in legal_moves(game, position) {
        meter.tick_move(keys.len() + 1)?;
        let next = game.play(position, &mv);
        if game.ending(&next).is_none() {
            keys.push(key_of(game, &game.canonical(&next).unwrap_or(next))?)?;
        }
    }
    keys.sort_unstable();
    keys.dedup();
    Ok(keys)
}

#[inline(always)]
pub(super) fn key_of<G: Game>(game: &G, position: &G::Position) -> Result<u128> {
    (game.key(position)).ok_or_else(|| {
        broken(
            game,
            "key",
            position,
            "it gives none here, but one at the start",
        )
    })
}
