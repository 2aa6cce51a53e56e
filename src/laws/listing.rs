//! The answers of a game that is not trusted to end its lists, or to give the same answer twice.

use std::hash::Hash;

use crate::error::Result;
use crate::game::{Game, broken, checked_ending};
use crate::hash::hash_of;
use crate::limits::{Limits, Meter};
use crate::store::{DeepList, Interner};

pub(super) const CHANGES: &str = "its answer changes between calls";

/// Sets `moves` to those of a position; to none if it has an ending.
pub(super) fn list_moves<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &mut DeepList<G::Move>,
    meter: &mut Meter,
) -> Result<()> {
    moves.clear();
    if checked_ending(game, position)?.is_none() {
        let answer = || Some(game.moves(position));
        list(game, "moves", position, answer, moves, meter)?;
    }
    Ok(())
}

/// Sets `items` to what a method lists, and says whether it gave an answer. They are counted first,
/// so that an endless list is named as such and does not just fill the memory.
pub(super) fn list<G: Game, T: Hash, I: IntoIterator<Item = T>>(
    game: &G,
    method: &'static str,
    position: &G::Position,
    answer: impl Fn() -> Option<I>,
    items: &mut DeepList<T>,
    meter: &mut Meter,
) -> Result<bool> {
    meter.tick()?;
    if let Some(listed) = answer() {
        let mut listed = listed.into_iter();
        if let Some(reason) = never_ends(&mut || listed.next().is_some(), meter)? {
            return Err(broken(game, method, position, reason));
        }
    }
    meter.tick()?;
    let Some(listed) = answer() else {
        return Ok(false);
    };
    items.set_to_moves(listed, meter)?;
    Ok(true)
}

fn never_ends(has_next: &mut dyn FnMut() -> bool, meter: &mut Meter) -> Result<Option<String>> {
    for _ in 0..=Limits::MOST_MOVES {
        meter.tick()?;
        if !has_next() {
            return Ok(None);
        }
    }
    let most = Limits::MOST_MOVES;
    Ok(Some(format!("its list has not ended after {most} items")))
}

/// Makes `set` hold just these moves, and returns the first that repeats an earlier one.
pub(super) fn set_to<'m, M: Clone + Eq + Hash>(
    set: &mut Interner<M>,
    moves: &'m [M],
    meter: &mut Meter,
) -> Result<Option<&'m M>> {
    set.clear();
    let mut repeated = None;
    for mv in moves {
        meter.tick()?;
        if !set.insert(mv.clone(), meter)? {
            repeated = repeated.or(Some(mv));
        }
    }
    Ok(repeated)
}

/// Tests that two calls of `method` in `position` made the same position.
pub(super) fn same_position<G: Game>(
    game: &G,
    method: &'static str,
    position: &G::Position,
    [first, second]: [&G::Position; 2],
) -> Result<()> {
    if first != second {
        Err(broken(game, method, position, CHANGES))
    } else if hash_of(first) != hash_of(second) {
        let reason = "an equal position has another hash";
        Err(broken(game, "hash", first, reason))
    } else {
        Ok(())
    }
}
