//! The laws that one position can show without search.

use std::hash::Hash;

use super::{Report, broken, quote};
use crate::error::{Result, excerpt};
use crate::game::{Game, checked_ending, describe};
use crate::hash::{FastSet, hash_of};
use crate::limits::{Limits, Meter, heap_bytes};
use crate::store::Interner;

pub(super) const CHANGES: &str = "its answer changes between calls";

/// A start that is dealt at random may well come out the same twice.
const STARTS_COMPARED: usize = 32;

/// A position's moves in a charged vector; none if it has an ending.
pub(super) fn legal_moves<G: Game>(
    game: &G,
    position: &G::Position,
    meter: &mut Meter,
) -> Result<Vec<G::Move>> {
    if checked_ending(game, position)?.is_some() {
        return Ok(Vec::new());
    }
    let answer = || Some(game.moves(position));
    Ok(listed(game, "moves", position, answer, meter)?.unwrap_or_default())
}

/// What a method lists, in a charged vector. It is counted first, so that an endless list is named
/// as such and does not just fill the memory.
pub(super) fn listed<G: Game, T: Hash, I: IntoIterator<Item = T>>(
    game: &G,
    method: &'static str,
    position: &G::Position,
    answer: impl Fn() -> Option<I>,
    meter: &mut Meter,
) -> Result<Option<Vec<T>>> {
    meter.tick()?;
    for (earlier, _) in answer().into_iter().flatten().enumerate() {
        meter.tick()?;
        if earlier == Limits::MOST_MOVES {
            let reason = format!("its list has not ended after {earlier} items");
            return Err(broken(game, method, position, reason));
        }
    }
    let Some(items) = answer() else {
        return Ok(None);
    };
    let mut list = Vec::new();
    meter.list_moves(items, &mut list)?;
    Ok(Some(list))
}

/// Tests positions one by one, and remembers their keys.
pub(super) struct Inspector<'g, G: Game> {
    pub(super) game: &'g G,
    pub(super) report: Report,
    /// The game's `key_bits`, if the start has a key.
    key_bits: Option<u32>,
    keys: Interner<u128>,
    key_owners: Vec<G::Position>,
}

impl<'g, G: Game> Inspector<'g, G> {
    pub(super) fn new(game: &'g G) -> Result<Self> {
        let start = game.start();
        for _ in 0..STARTS_COMPARED {
            same_position(game, "start", &start, [&start, &game.start()])?;
        }
        if game.key_bits() > u128::BITS {
            let reason = format!("a key has at most 128 bits, not {}", game.key_bits());
            return Err(broken(game, "key_bits", &start, reason));
        }
        Ok(Self {
            game,
            report: Report::default(),
            key_bits: game.key(&start).map(|_| game.key_bits()),
            keys: Interner::new(&crate::limits::Budget::new(&crate::Limits::new())),
            key_owners: Vec::new(),
        })
    }

    /// Drops the keys seen so far.
    pub(super) fn forget(&mut self) {
        (self.keys, self.key_owners) = (
            Interner::new(&crate::limits::Budget::new(&crate::Limits::new())),
            Vec::new(),
        );
    }

    /// Returns a hash of the position's moves, to hold against later answers.
    pub(super) fn inspect(&mut self, position: &G::Position, meter: &mut Meter) -> Result<u64> {
        let game = self.game;
        same_position(game, "clone", position, [position, &position.clone()])?;
        let ending = checked_ending(game, position)?;
        if game.ending(position) != ending {
            return Err(broken(game, "ending", position, CHANGES));
        }
        let moves = legal_moves(game, position, meter)?;
        let again = legal_moves(game, position, meter)?;
        if moves != again {
            return Err(broken(game, "moves", position, CHANGES));
        }
        meter.free(again);

        let mut legal = Interner::new(meter.budget());
        for (index, mv) in moves.iter().enumerate() {
            meter.tick()?;
            if legal.add(mv, meter)? as usize != index {
                let reason = format!("it lists {} twice", quote(mv));
                return Err(broken(game, "moves", position, reason));
            }
            let results = [game.play(position, mv), game.play(position, mv)];
            same_position(game, "play", position, results.each_ref())?;
            if game.keeps_turn(position, mv) != game.keeps_turn(position, mv) {
                return Err(broken(game, "keeps_turn", position, CHANGES));
            }
        }
        if ending.is_none() {
            self.inspect_shortlist(position, &legal, meter)?;
        }
        self.inspect_names(position, &moves, meter)?;
        self.inspect_key(position, meter)?;
        let digest = hash_of(&moves);
        drop(legal);
        meter.free(moves);
        Ok(digest)
    }

    fn inspect_shortlist(
        &mut self,
        position: &G::Position,
        legal: &Interner<&G::Move>,
        meter: &mut Meter,
    ) -> Result<()> {
        let game = self.game;
        let answer = || game.shortlist(position);
        let Some(shortlist) = listed(game, "shortlist", position, answer, meter)? else {
            return Ok(());
        };
        self.report.note("shortlist");
        if let Some(mv) = shortlist.iter().find(|mv| legal.find(mv).is_none()) {
            let reason = format!("it lists the illegal move {}", quote(mv));
            return Err(broken(game, "shortlist", position, reason));
        }
        meter.free(shortlist);
        Ok(())
    }

    fn inspect_names(
        &self,
        position: &G::Position,
        moves: &[G::Move],
        meter: &mut Meter,
    ) -> Result<()> {
        let game = self.game;
        if game.position_name(position).contains(['\n', '\r']) {
            let reason = "the name takes more than one line";
            return Err(broken(game, "position_name", position, reason));
        }
        let mut names = Interner::new(meter.budget());
        for (index, mv) in moves.iter().enumerate() {
            meter.tick()?;
            let name = game.move_name(position, mv);
            if game.has_one_letter_moves() && name.chars().count() != 1 {
                let reason = format!("a move is named \"{}\"", excerpt(&name));
                return Err(broken(game, "has_one_letter_moves", position, reason));
            }
            let first = names.add(name, meter)? as usize;
            if first != index {
                let name = excerpt(&names[..][first]);
                let (first, second) = (quote(&moves[first]), quote(mv));
                let reason = format!("both {first} and {second} are named \"{name}\"");
                return Err(broken(game, "move_name", position, reason));
            }
        }
        Ok(())
    }

    fn inspect_key(&mut self, position: &G::Position, meter: &mut Meter) -> Result<()> {
        let game = self.game;
        let refuse = |reason: &str| Err(broken(game, "key", position, reason));
        let key = match (game.key(position), self.key_bits) {
            (key, _) if key != game.key(position) => return refuse(CHANGES),
            (None, None) => return Ok(()),
            (None, Some(_)) => return refuse("it has no key, and the start has one"),
            (Some(_), None) => return refuse("it has a key, and the start has none"),
            (Some(key), Some(bits)) if u128::BITS - key.leading_zeros() > bits => {
                return refuse(&format!("the key {key} is not below 2^{bits}"));
            }
            (Some(key), Some(_)) => key,
        };
        self.report.note("key");
        match self.key_owners.get(self.keys.add(key, meter)? as usize) {
            Some(owner) if owner == position => Ok(()),
            Some(owner) => {
                let owner = describe(game, owner);
                refuse(&format!("position {owner} has the same key, {key}"))
            }
            None => {
                meter.charge(heap_bytes(position))?;
                Ok(meter.push(&mut self.key_owners, position.clone())?)
            }
        }
    }

    /// Tests that two equal positions, which came about in different ways, go on alike.
    pub(super) fn compare(
        &self,
        position: &G::Position,
        twin: &G::Position,
        meter: &mut Meter,
    ) -> Result<()> {
        let game = self.game;
        let differs = |method: &str| {
            let twin = describe(game, twin);
            let reason = format!("it equals position {twin}, where `{method}` answers otherwise");
            Err(broken(game, "eq", position, reason))
        };
        if game.ending(position) != game.ending(twin) {
            return differs("ending");
        }
        let moves = legal_moves(game, position, meter)?;
        let others = legal_moves(game, twin, meter)?;
        if moves != others && FastSet::from_iter(&moves) != FastSet::from_iter(&others) {
            return differs("moves");
        }
        for mv in &moves {
            meter.tick()?;
            if game.play(position, mv) != game.play(twin, mv) {
                return differs("play");
            } else if game.keeps_turn(position, mv) != game.keeps_turn(twin, mv) {
                return differs("keeps_turn");
            }
        }
        meter.free(moves);
        meter.free(others);
        Ok(())
    }
}

/// Tests that two calls of `method` in `position` made the same position.
fn same_position<G: Game>(
    game: &G,
    method: &'static str,
    position: &G::Position,
    [first, second]: [&G::Position; 2],
) -> Result<()> {
    if first != second {
        Err(broken(game, method, position, CHANGES))
    } else if hash_of(first) != hash_of(second) {
        Err(broken(
            game,
            "hash",
            first,
            "an equal position has another hash",
        ))
    } else {
        Ok(())
    }
}
