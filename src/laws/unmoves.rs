//! The laws of `unmoves`.

use super::keys::Keys;
use super::listing::{CHANGES, list, list_moves};
use super::report::{Reach, Report};
use crate::error::{Result, quote};
use crate::game::{Game, broken, describe};
use crate::limits::{Budget, Meter};
use crate::store::{DeepList, Interner};

/// A move between two canonical positions, given by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Link {
    from: u32,
    to: u32,
    keeps_turn: bool,
}

/// The moves that the game has taken back, to hold against those that it makes.
pub(super) struct Unmoves<'g, G: Game> {
    game: &'g G,
    /// Whether the first position that was asked gave any answer.
    are_given: Option<bool>,
    positions: Interner<G::Position>,
    /// The positions whose unmoves are among the links.
    asked: Interner<u32>,
    links: Interner<Link>,
}

impl<'g, G: Game> Unmoves<'g, G> {
    pub(super) fn new(game: &'g G, budget: &Budget) -> Self {
        Self {
            game,
            are_given: None,
            positions: Interner::new(budget),
            asked: Interner::new(budget),
            links: Interner::new(budget),
        }
    }

    /// Tests the unmoves of a position, and that each of its `moves` is taken back.
    pub(super) fn inspect(
        &mut self,
        position: &G::Position,
        moves: &[G::Move],
        keys: &mut Keys<'g, G>,
        report: &mut Report,
        meter: &mut Meter,
    ) -> Result<()> {
        let game = self.game;
        if game.ending(position).is_some() {
            return Ok(());
        }
        let Some(from) = self.ask(canonical(game, position), keys, meter)? else {
            return Ok(());
        };
        // No law of unmoves looks further than one move.
        report.note("unmoves", Reach::EndOfPlay);
        for mv in moves {
            meter.tick()?;
            let next = game.play(position, mv);
            if game.ending(&next).is_some() || game.stage(&next) != game.stage(position) {
                continue;
            }
            let keeps_turn = game.keeps_turn(position, mv);
            if let Some(to) = self.ask(canonical(game, &next), keys, meter)?
                && self
                    .links
                    .find(&Link {
                        from,
                        to,
                        keeps_turn,
                    })
                    .is_none()
            {
                let (mv, origin) = (quote(mv), describe(game, position));
                let reason = format!("it lacks the move {mv} from position {origin}");
                return Err(broken(
                    game,
                    "unmoves",
                    &self.positions[to as usize],
                    reason,
                ));
            }
        }
        Ok(())
    }

    /// Tests and keeps the unmoves of a canonical position. Returns its number, if it has any answer.
    fn ask(
        &mut self,
        position: G::Position,
        keys: &mut Keys<'g, G>,
        meter: &mut Meter,
    ) -> Result<Option<u32>> {
        let game = self.game;
        // Then `canonical` is at fault, which another law finds.
        if game.ending(&position).is_some() {
            return Ok(None);
        }
        let refuse = |reason: &str| Err(broken(game, "unmoves", &position, reason));
        let is_given = game.unmoves(&position).is_some();
        match (is_given, *self.are_given.get_or_insert(is_given)) {
            (false, false) => return Ok(None),
            (false, true) => return refuse("it gives no answer, and does in other positions"),
            (true, false) => return refuse("it gives an answer, and none in other positions"),
            (true, true) => {}
        }
        let to = self.positions.add(position.clone(), meter)?;
        if !self.asked.insert(to, meter)? {
            return Ok(Some(to));
        }
        let [mut unmoves, mut again] = [(); 2].map(|()| DeepList::new(meter.budget()));
        for items in [&mut unmoves, &mut again] {
            list(
                game,
                "unmoves",
                &position,
                || game.unmoves(&position),
                items,
                meter,
            )?;
        }
        if unmoves[..] != again[..] {
            return refuse(CHANGES);
        }
        for (before, mv) in &unmoves {
            meter.tick()?;
            if game.ending(before).is_none() {
                try_unmove(game, &position, before, mv, meter)?;
                let origin = canonical(game, before);
                keys.record(&origin, meter)?;
                let (from, keeps_turn) = (
                    self.positions.add(origin, meter)?,
                    game.keeps_turn(before, mv),
                );
                self.links.add(
                    Link {
                        from,
                        to,
                        keeps_turn,
                    },
                    meter,
                )?;
            }
        }
        Ok(Some(to))
    }
}

/// Tests that a move is legal `before`, and leads to the position.
fn try_unmove<G: Game>(
    game: &G,
    position: &G::Position,
    before: &G::Position,
    mv: &G::Move,
    meter: &mut Meter,
) -> Result<()> {
    let mut moves = DeepList::new(meter.budget());
    list_moves(game, before, &mut moves, meter)?;
    let fault = match moves.contains(mv).then(|| game.play(before, mv)) {
        None => "is not legal there".to_owned(),
        Some(next) => {
            let twin = canonical(game, &next);
            if twin == *position || twin == canonical(game, position) {
                return Ok(());
            }
            format!("leads to position {}", describe(game, &next))
        }
    };
    let (mv, origin) = (quote(mv), describe(game, before));
    let reason = format!("it lists the move {mv} from position {origin}, which {fault}");
    Err(broken(game, "unmoves", position, reason))
}

fn canonical<G: Game>(game: &G, position: &G::Position) -> G::Position {
    game.canonical(position).unwrap_or_else(|| position.clone())
}
