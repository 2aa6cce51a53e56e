//! The laws of `key`, `key_bits` and `position_of`.

use super::listing::CHANGES;
use super::report::{Reach, Report};
use crate::error::Result;
use crate::game::{Game, broken, describe};
use crate::hash::hash_of;
use crate::limits::{Budget, Meter};
use crate::store::{DeepList, Interner};

/// What the start shows of a game's keys.
#[derive(Clone, Copy)]
pub(super) struct KeyHints {
    /// `None` if it has no key.
    bits: Option<u32>,
    has_position_of: bool,
}

impl KeyHints {
    pub(super) fn of<G: Game>(game: &G, start: &G::Position) -> Result<Self> {
        let (key, bits) = (game.key(start), game.key_bits());
        if bits > u128::BITS {
            let reason = format!("a key has at most 128 bits, not {bits}");
            return Err(broken(game, "key_bits", start, reason));
        }

        Ok(Self {
            bits: key.map(|_| bits),
            has_position_of: key.is_some_and(|key| game.position_of(key).is_some()),
        })
    }
}

/// The keys that have been seen, each with its position.
pub(super) struct Keys<'g, G: Game> {
    game: &'g G,
    hints: KeyHints,
    keys: Interner<u128>,
    owners: DeepList<G::Position>,
}

impl<'g, G: Game> Keys<'g, G> {
    pub(super) fn new(game: &'g G, hints: KeyHints, budget: &Budget) -> Self {
        Self {
            game,
            hints,
            keys: Interner::new(budget),
            owners: DeepList::new(budget),
        }
    }

    pub(super) fn inspect(
        &mut self,
        position: &G::Position,
        report: &mut Report,
        meter: &mut Meter,
    ) -> Result<()> {
        let Some(key) = self.record(position, meter)? else {
            return Ok(());
        };
        // No law of keys looks ahead.
        report.note("key", Reach::EndOfPlay);
        if self.hints.has_position_of {
            report.note("position_of", Reach::EndOfPlay);
        }
        self.undo(position, key, meter)
    }

    /// Tests the key of a position that `position_of` need not know, and returns it.
    pub(super) fn record(
        &mut self,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Option<u128>> {
        let game = self.game;
        let refuse = |reason: &str| Err(broken(game, "key", position, reason));
        let key = match (game.key(position), self.hints.bits) {
            (key, _) if key != game.key(position) => return refuse(CHANGES),
            (None, None) => return Ok(None),
            (None, Some(_)) => return refuse("it has no key, and the start has one"),
            (Some(_), None) => return refuse("it has a key, and the start has none"),
            (Some(key), Some(bits)) if u128::BITS - key.leading_zeros() > bits => {
                return refuse(&format!("the key {key} is not below 2^{bits}"));
            }
            (Some(key), Some(_)) => key,
        };
        match self.owners.get(self.keys.add(key, meter)? as usize) {
            Some(owner) if owner == position => {}
            Some(owner) => {
                let owner = describe(game, owner);
                return refuse(&format!("position {owner} has the same key, {key}"));
            }
            None => self.owners.push(position.clone())?,
        }
        Ok(Some(key))
    }

    fn undo(&self, position: &G::Position, key: u128, meter: &mut Meter) -> Result<()> {
        let game = self.game;
        let refuse = |reason: &str| Err(broken(game, "position_of", position, reason));
        meter.tick()?;
        match (game.position_of(key), self.hints.has_position_of) {
            (None, false) => Ok(()),
            (None, true) => refuse(&format!("its key {key} gives no position")),
            (Some(_), false) => refuse("it undoes this key, and not that of the start"),
            (Some(found), true) if found != *position => {
                let name = describe(game, &found);
                match game.key(&found) == Some(key) {
                    true => {
                        let reason = format!("position {name} has the same key, {key}");
                        Err(broken(game, "key", position, reason))
                    }
                    false => refuse(&format!("its key {key} gives position {name}")),
                }
            }
            (Some(found), true) if hash_of(&found) != hash_of(position) => Err(broken(
                game,
                "hash",
                position,
                "an equal position has another hash",
            )),
            (Some(_), true) => Ok(()),
        }
    }
}
