//! Keys made of the keys of other games.

use crate::game::Game;

/// The width of a game's keys, or `None` if it gives none.
pub(super) fn width_of<G: Game>(game: &G) -> Option<u32> {
    game.key(&game.start())?;
    Some(game.key_bits().min(u128::BITS))
}

/// Whether a game has keys, and `position_of` to undo them.
pub(super) fn can_undo<G: Game>(game: &G) -> bool {
    (game.key(&game.start())).is_some_and(|key| game.position_of(key).is_some())
}

/// The width of a combined key, or `None` if that is too wide.
pub(super) fn fitting(width: u32) -> Option<u32> {
    (width <= u128::BITS).then_some(width)
}

/// `high` written before the `low_width` bits of `low`.
#[inline]
pub(super) fn join(high: u128, low: u128, low_width: u32) -> u128 {
    high.unbounded_shl(low_width) | low
}

/// Undoes [`join`].
#[inline]
pub(super) fn split(key: u128, low_width: u32) -> (u128, u128) {
    (
        key.unbounded_shr(low_width),
        key & !u128::MAX.unbounded_shl(low_width),
    )
}

/// A key one bit wider than the game's own, so that the lack of a position has one too.
#[inline]
pub(super) fn of_optional<G: Game>(game: &G, position: Option<&G::Position>) -> Option<u128> {
    position.map_or(Some(0), |position| Some(join(game.key(position)?, 1, 1)))
}

/// Undoes [`of_optional`].
#[inline]
pub(super) fn optional_position<G: Game>(game: &G, key: u128) -> Option<Option<G::Position>> {
    match split(key, 1) {
        (0, 0) => Some(None),
        (_, 0) => None,
        (key, _) => game.position_of(key).map(Some),
    }
}
