//! The laws that one position can show without search.

use super::keys::{KeyHints, Keys};
use super::listing::{CHANGES, list, list_moves, same_position, set_to};
use super::lockstep::Lockstep;
use super::report::{Reach, Report};
use super::stages::inspect_stage;
use super::unmoves::Unmoves;
use crate::error::{Result, excerpt, quote};
use crate::game::{Game, broken, checked_ending, describe};
use crate::hash::hash_of;
use crate::limits::{Budget, Meter};
use crate::store::{DeepList, Interner};

/// A start that is dealt at random may well come out the same twice.
const STARTS_COMPARED: usize = 32;

/// What the start gives of the hints that are for every position or for none.
#[derive(Clone, Copy)]
pub(super) struct Given {
    keys: KeyHints,
    has_stage: bool,
}

pub(super) fn inspect_start<G: Game>(game: &G, meter: &mut Meter) -> Result<Given> {
    let start = game.start();
    for _ in 0..STARTS_COMPARED {
        meter.tick()?;
        same_position(game, "start", &start, [&start, &game.start()])?;
    }
    Ok(Given {
        keys: KeyHints::of(game, &start)?,
        has_stage: game.stage(&start).is_some(),
    })
}

/// Tests positions one by one, and remembers their keys.
pub(super) struct Inspector<'g, G: Game> {
    pub(super) game: &'g G,
    pub(super) given: Given,
    pub(super) lockstep: Lockstep<'g, G>,
    pub(super) keys: Keys<'g, G>,
    unmoves: Unmoves<'g, G>,
    // The rest is used anew for each position.
    moves: DeepList<G::Move>,
    others: DeepList<G::Move>,
    legal: Interner<G::Move>,
    names: Interner<String>,
}

impl<'g, G: Game> Inspector<'g, G> {
    pub(super) fn new(game: &'g G, given: Given, budget: &Budget) -> Self {
        Self {
            game,
            given,
            lockstep: Lockstep::new(game, budget),
            keys: Keys::new(game, given.keys, budget),
            unmoves: Unmoves::new(game, budget),
            moves: DeepList::new(budget),
            others: DeepList::new(budget),
            legal: Interner::new(budget),
            names: Interner::new(budget),
        }
    }

    /// Returns a hash of the position's moves, to hold against later answers.
    pub(super) fn inspect(
        &mut self,
        position: &G::Position,
        reach: Reach,
        report: &mut Report,
        meter: &mut Meter,
    ) -> Result<u64> {
        let game = self.game;
        let refuse = |method, reason: &str| Err(broken(game, method, position, reason));
        meter.tick()?;
        same_position(game, "clone", position, [position, &position.clone()])?;
        let ending = checked_ending(game, position)?;
        if game.ending(position) != ending {
            return refuse("ending", CHANGES);
        }
        list_moves(game, position, &mut self.moves, meter)?;
        list_moves(game, position, &mut self.others, meter)?;
        if self.moves[..] != self.others[..] {
            return refuse("moves", CHANGES);
        }
        if let Some(mv) = set_to(&mut self.legal, &self.moves, meter)? {
            return refuse("moves", &format!("it lists {} twice", quote(mv)));
        }
        for mv in &self.moves {
            meter.tick()?;
            let results = [game.play(position, mv), game.play(position, mv)];
            same_position(game, "play", position, results.each_ref())?;
            if game.keeps_turn(position, mv) != game.keeps_turn(position, mv) {
                return refuse("keeps_turn", CHANGES);
            }
        }
        let (answer, shortlist) = (|| game.shortlist(position), &mut self.others);
        if ending.is_none() && list(game, "shortlist", position, answer, shortlist, meter)? {
            report.note("shortlist", reach);
            for mv in &self.others {
                meter.tick()?;
                if self.legal.find(mv).is_none() {
                    return refuse(
                        "shortlist",
                        &format!("it lists the illegal move {}", quote(mv)),
                    );
                }
            }
        }
        self.inspect_names(position, meter)?;
        self.keys.inspect(position, report, meter)?;
        inspect_stage(
            game,
            self.given.has_stage,
            position,
            &self.moves,
            report,
            meter,
        )?;
        (self.unmoves).inspect(position, &self.moves, &mut self.keys, report, meter)?;
        Ok(hash_of(&self.moves[..]))
    }

    fn inspect_names(&mut self, position: &G::Position, meter: &mut Meter) -> Result<()> {
        let game = self.game;
        let refuse = |method, reason: &str| Err(broken(game, method, position, reason));
        if game.position_name(position).contains(['\n', '\r']) {
            return refuse("position_name", "the name takes more than one line");
        }
        self.names.clear();
        for (index, mv) in self.moves.iter().enumerate() {
            meter.tick()?;
            let name = game.move_name(position, mv);
            if game.has_one_letter_moves() && name.chars().count() != 1 {
                let reason = format!("a move is named \"{}\"", excerpt(&name));
                return refuse("has_one_letter_moves", &reason);
            }
            let first = self.names.add(name, meter)? as usize;
            if first != index {
                let name = excerpt(&self.names[first]);
                let (first, second) = (quote(&self.moves[first]), quote(mv));
                let reason = format!("both {first} and {second} are named \"{name}\"");
                return refuse("move_name", &reason);
            }
        }
        Ok(())
    }

    /// Tests that two equal positions, which came about in different ways, go on alike.
    pub(super) fn compare(
        &mut self,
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
        list_moves(game, position, &mut self.moves, meter)?;
        list_moves(game, twin, &mut self.others, meter)?;
        if self.moves[..] != self.others[..] {
            // Their order may differ.
            for [some, all] in [[&self.moves, &self.others], [&self.others, &self.moves]] {
                set_to(&mut self.legal, all, meter)?;
                if some.iter().any(|mv| self.legal.find(mv).is_none()) {
                    return differs("moves");
                }
            }
        }
        for mv in &self.moves {
            meter.tick()?;
            if game.play(position, mv) != game.play(twin, mv) {
                return differs("play");
            } else if game.keeps_turn(position, mv) != game.keeps_turn(twin, mv) {
                return differs("keeps_turn");
            }
        }
        Ok(())
    }
}
