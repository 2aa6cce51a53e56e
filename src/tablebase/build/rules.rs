//! A game as the rounds see it: keys in, keys out. This is all that is compiled for each game.

use super::lot::{Lot, mix};
use crate::disk::Fingerprint;
use crate::error::{Error, Result};
use crate::game::{Game, broken, checked_ending};
use crate::limits::Meter;
use crate::store::List;
use crate::tablebase::identity::{self, UNDOES_KEY, key_of};
use crate::value::{Score, Value};

/// The position at the other end of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbour {
    /// That of its canonical form, if the table is folded.
    pub(super) key: u128,
    pub(super) lot: Lot,
    pub(super) stage: u32,
    pub(super) keeps_turn: bool,
    pub(super) is_over: bool,
    /// Its ending, or a draw if it has none.
    pub(super) score: Score,
}

/// What is known of the rules before the first round.
#[derive(Default)]
pub(crate) struct Outline {
    pub(super) fingerprint: u64,
    pub(super) is_folded: bool,
    pub(super) has_stages: bool,
    pub(super) has_unmoves: bool,
    pub(super) key_bits: u32,
    /// A hash of the roots, in any order.
    roots: u64,
}

impl Outline {
    /// A fingerprint of all that the work files depend on.
    pub(super) fn of_work(&self) -> u64 {
        let mut work = Fingerprint(self.fingerprint);
        let hints = [self.is_folded, self.has_stages, self.has_unmoves].map(u32::from);
        hints
            .into_iter()
            .chain([self.key_bits])
            .for_each(|hint| work.add(hint.into()));
        work.add(self.roots.into());
        work.0
    }
}

pub(crate) trait Rules: Sync {
    fn outline(&self) -> &Outline;

    fn roots(&self) -> Box<dyn Iterator<Item = Result<Neighbour>> + '_>;

    /// Lists where the moves of a position with no ending lead, and checks the hints on the way.
    /// Returns its stage.
    fn children(&self, key: u128, found: &mut List<Neighbour>, meter: &mut Meter) -> Result<u32>;

    /// Lists only the children in which play goes on, and returns the worth of the best other move.
    /// If that is `unbeatable`, it lists none.
    fn open_children(
        &self,
        key: u128,
        unbeatable: Value,
        found: &mut List<Neighbour>,
        meter: &mut Meter,
    ) -> Result<Option<Value>>;

    /// Lists the positions of the same stage from which a move leads here.
    fn parents(&self, key: u128, found: &mut List<Neighbour>, meter: &mut Meter) -> Result<()>;

    /// The fingerprint of the rules on the positions with these keys.
    fn testimony(&self, keys: &[u128], meter: &mut Meter) -> Result<u64>;

    /// The error for a position whose moves or stage have changed since it was first met.
    fn changed(&self, key: u128) -> Error;
}

/// Lists the roots anew, since they may not fit in memory.
pub(crate) type Roots<'a, P> = dyn Fn() -> Box<dyn Iterator<Item = P> + 'a> + Sync + 'a;

pub(crate) struct GameRules<'a, G: Game> {
    game: &'a G,
    roots: &'a Roots<'a, G::Position>,
    outline: Outline,
}

impl<'a, G: Game> GameRules<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        roots: &'a Roots<'a, G::Position>,
        meter: &mut Meter,
    ) -> Result<Self> {
        identity::require_hints(game)?;
        let outline = Outline {
            is_folded: identity::can_fold(game, meter)?,
            fingerprint: identity::of_rules(game, meter)?,
            key_bits: game.key_bits(),
            ..Outline::default()
        };
        let mut rules = Self {
            game,
            roots,
            outline,
        };
        let mut first_open = None;
        for root in roots() {
            meter.tick()?;
            let ending = checked_ending(game, &root)?;
            if first_open.is_none() && ending.is_none() {
                first_open = Some(game.canonical(&root).unwrap_or_else(|| root.clone()));
            }
            let key = rules.neighbour(root, false, ending)?.key;
            rules.outline.roots = rules.outline.roots.wrapping_add(mix(!key));
        }
        if let Some(root) = first_open {
            rules.outline.has_stages = game.stage(&root).is_some();
            rules.outline.has_unmoves = rules.outline.is_folded && game.unmoves(&root).is_some();
        }
        Ok(rules)
    }

    #[inline(always)]
    fn neighbour(
        &self,
        position: G::Position,
        keeps_turn: bool,
        ending: Option<Score>,
    ) -> Result<Neighbour> {
        let stage = self.game.stage(&position).unwrap_or(0);
        let position = match self.outline.is_folded {
            true => self.game.canonical(&position).unwrap_or(position),
            false => position,
        };
        let key = key_of(self.game, &position)?;
        let (is_over, score) = (ending.is_some(), ending.unwrap_or(Score::DRAW));
        Ok(Neighbour {
            key,
            lot: Lot::of(key),
            stage,
            keeps_turn,
            is_over,
            score,
        })
    }

    #[inline]
    fn position(&self, key: u128) -> Result<G::Position> {
        self.game.position_of(key).ok_or_else(|| Error::BrokenLaw {
            method: "position_of",
            position: format!("number {key}"),
            reason: UNDOES_KEY.into(),
        })
    }
}

impl<G: Game + Sync> Rules for GameRules<'_, G> {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn roots(&self) -> Box<dyn Iterator<Item = Result<Neighbour>> + '_> {
        Box::new((self.roots)().map(|root| {
            let ending = checked_ending(self.game, &root)?;
            self.neighbour(root, false, ending)
        }))
    }

    fn children(&self, key: u128, found: &mut List<Neighbour>, meter: &mut Meter) -> Result<u32> {
        let (game, position) = (self.game, &self.position(key)?);
        if game.key(position) != Some(key) || game.ending(position).is_some() {
            let reason = format!("it is given for the key {key} of another position");
            return Err(broken(game, "position_of", position, reason));
        }
        let stage = game.stage(position).unwrap_or(0);
        for mv in game.moves(position) {
            meter.tick_move(found.len() + 1)?;
            let next = game.play(position, &mv);
            let ending = checked_ending(game, &next)?;
            let child = self.neighbour(next, game.keeps_turn(position, &mv), ending)?;
            if child.stage < stage {
                let reason = format!("a move lowers it from {stage} to {}", child.stage);
                return Err(broken(game, "stage", position, reason));
            }
            found.push(child)?;
        }
        Ok(stage)
    }

    fn open_children(
        &self,
        key: u128,
        unbeatable: Value,
        found: &mut List<Neighbour>,
        meter: &mut Meter,
    ) -> Result<Option<Value>> {
        let (game, position, mut best) = (self.game, &self.position(key)?, None);
        for (count, mv) in game.moves(position).into_iter().enumerate() {
            meter.tick_move(count + 1)?;
            let (next, keeps_turn) = (game.play(position, &mv), game.keeps_turn(position, &mv));
            let Some(score) = game.ending(&next) else {
                found.push(self.neighbour(next, keeps_turn, None)?)?;
                continue;
            };
            best = best.max(Some(Value::new(score, 0).before_move(keeps_turn)));
            if best == Some(unbeatable) {
                found.clear();
                break;
            }
        }
        Ok(best)
    }

    fn parents(&self, key: u128, found: &mut List<Neighbour>, meter: &mut Meter) -> Result<()> {
        let (game, position) = (self.game, &self.position(key)?);
        let stage = game.stage(position);
        let Some(unmoves) = game.unmoves(position) else {
            return Err(broken(
                game,
                "unmoves",
                position,
                "it gives none here, but some elsewhere",
            ));
        };
        for (count, (parent, mv)) in unmoves.into_iter().enumerate() {
            meter.tick_move(count + 1)?;
            if game.stage(&parent) != stage || game.ending(&parent).is_some() {
                continue;
            }
            let keeps_turn = game.keeps_turn(&parent, &mv);
            // A position that cannot be reached need not have a key.
            if let Some(key) = game.key(&game.canonical(&parent).unwrap_or(parent)) {
                let (stage, is_over, score) = (stage.unwrap_or(0), false, Score::DRAW);
                found.push(Neighbour {
                    key,
                    lot: Lot::of(key),
                    stage,
                    keeps_turn,
                    is_over,
                    score,
                })?;
            }
        }
        Ok(())
    }

    fn testimony(&self, keys: &[u128], meter: &mut Meter) -> Result<u64> {
        identity::of_witnesses(self.game, keys, meter)
    }

    fn changed(&self, key: u128) -> Error {
        let reason = "its moves or its stage are not what they were when it was first met";
        (self.position(key))
            .map_or_else(|error| error, |it| broken(self.game, "stage", &it, reason))
    }
}
