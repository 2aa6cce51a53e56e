//! Finds values by whatever suits the game: search, nimbers or retrograde analysis.

use super::prober::{Answer, Prober};
use super::search::bounds_by_rule;
use super::window::{self, settle};
use crate::error::{Error, Limit, Result};
use crate::game::broken;
use crate::graph::Analysis;
use crate::impartial::Nimbers;
use crate::limits::Meter;
use crate::{Bounds, Game, Limits, Outcome, Value};

/// The nodes of the first turn of a search with no horizon. Each later one is twice as long.
const FIRST_TURN: u64 = 4096;
/// The search for a short win or loss gets one node for so many of the other's.
const SHORT_SHARE: u64 = 8;
/// It gets so many nodes before a large game with cycles is analysed whole.
const SHORT_NODES_BEFORE_ANALYSIS: u64 = 1 << 20;
/// A trial of retrograde analysis gets this much memory, and so much more for each node searched.
const TRIAL_BYTES: usize = 1 << 20;
const TRIAL_BYTES_PER_NODE: usize = 32;

/// All that a solver remembers between questions.
pub(super) struct Engine<G: Game> {
    pub(super) prober: Prober<G>,
    /// The values of all positions after one, where search was of no use.
    retrograde: Option<Analysis<G::Position>>,
    /// Tells who wins a position that the game can split.
    nimbers: Option<Nimbers<G::Position>>,
}

impl<G: Game> Engine<G> {
    pub(super) fn new() -> Self {
        Self {
            prober: Prober::new(),
            retrograde: None,
            nimbers: None,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.prober.bytes() + self.retrograde_bytes()
    }

    fn retrograde_bytes(&self) -> usize {
        0
    }

    /// Gives back all the memory.
    pub(super) fn forget(&mut self, meter: &mut Meter) {
        self.prober.forget(meter);
        meter.release(self.retrograde_bytes());
        self.retrograde = None;
        self.nimbers = None;
    }

    pub(super) fn outcome(
        &mut self,
        game: &G,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        let is_impartial = || game.nimber(position).is_some() || game.split(position).is_some();
        if game.ending(position).is_none() && is_impartial() {
            let nimbers = (self.nimbers).get_or_insert_with(|| Nimbers::new(meter.budget()));
            match nimbers.is_win(game, position, meter) {
                Ok(true) => return Ok(Outcome::Win),
                Ok(false) => return Ok(Outcome::Loss),
                // Search can forget, so it gets by with less memory.
                Err(Error::Limit(Limit::Memory(_))) => self.forget(meter),
                Err(error) => return Err(error),
            }
        }
        let is_known = |bounds: Bounds| bounds.lower().outcome() >= bounds.upper().outcome();
        Ok(self.narrow(game, position, is_known, meter)?.outcome())
    }

    pub(super) fn value(
        &mut self,
        game: &G,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Value> {
        self.narrow(
            game,
            position,
            |bounds| bounds.lower() >= bounds.upper(),
            meter,
        )
    }

    /// Whether `mv` is worth at least `threshold` to the player who makes it.
    pub(super) fn reaches(
        &mut self,
        game: &G,
        position: &G::Position,
        mv: &G::Move,
        threshold: Value,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (next, keeps_turn) = (game.play(position, mv), game.keeps_turn(position, mv));
        let threshold = window::after_move(window::goal_of_moves(threshold), keeps_turn);
        let bound = match settle(bounds_by_rule(game, &next, threshold)?, threshold) {
            None => self.probe(game, &next, threshold, u64::MAX, meter)?,
            settled => settled,
        };
        Ok((bound >= Some(threshold)) == keeps_turn)
    }

    /// Probes until the bounds on the value are `narrow_enough`, and returns the lower one.
    ///
    /// A search with no horizon can lose itself in long lines while a short win lies beside them.
    /// So it takes turns with a search whose horizon moves out ply by ply.
    fn narrow(
        &mut self,
        game: &G,
        position: &G::Position,
        narrow_enough: fn(Bounds) -> bool,
        meter: &mut Meter,
    ) -> Result<Value> {
        let mut bounds = bounds_by_rule(game, position, Value::DRAW)?;
        let (mut turn, mut is_short) = (FIRST_TURN, false);
        let mut turn_ends = self.prober.nodes() + turn;
        while !narrow_enough(bounds) {
            let (threshold, stop_at) = match window::nearest_horizon(bounds) {
                Some(horizon) if is_short => (horizon, turn_ends),
                Some(_) => (window::next_threshold(bounds), turn_ends),
                None => (window::next_threshold(bounds), u64::MAX),
            };
            match self.probe(game, position, threshold, stop_at, meter)? {
                Some(bound) => bounds = window::narrowed(bounds, threshold, bound),
                None => {
                    is_short = !is_short;
                    turn = if is_short {
                        turn / SHORT_SHARE
                    } else {
                        turn * SHORT_SHARE * 2
                    };
                    turn_ends = self.prober.nodes() + turn;
                }
            }
        }
        Ok(bounds.lower())
    }

    /// A bound that answers the probe, unless the count of nodes gets to `stop_at` first.
    fn probe(
        &mut self,
        game: &G,
        position: &G::Position,
        threshold: Value,
        stop_at: u64,
        meter: &mut Meter,
    ) -> Result<Option<Value>> {
        loop {
            if let Some(value) = self.look_up(game, position) {
                return Ok(Some(value));
            }
            match self
                .prober
                .probe(game, position, threshold, stop_at, meter)?
            {
                Answer::Bound(bound) => return Ok(Some(bound)),
                Answer::OutOfNodes => return Ok(None),
                Answer::Rework => {
                    self.try_analysis(game, position, meter)?;
                    self.prober.allow_rework(self.prober.nodes());
                }
                Answer::Repetition if self.try_analysis(game, position, meter)? => {
                    return self.analysed(game, position).map(Some);
                }
                Answer::Repetition => match self.look_nearby(game, position, threshold, meter)? {
                    None => break,
                    bound => return Ok(bound),
                },
                // A graph holds a move in less memory than the path does.
                Answer::OutOfMemory => break,
            }
        }
        self.forget(meter);
        self.retrograde = Some(Analysis::of(game, position, true, meter)?);
        self.analysed(game, position).map(Some)
    }

    /// Answers a probe by a short win or loss, if a limited search finds one.
    fn look_nearby(
        &mut self,
        game: &G,
        position: &G::Position,
        threshold: Value,
        meter: &mut Meter,
    ) -> Result<Option<Value>> {
        let mut bounds = bounds_by_rule(game, position, Value::DRAW)?;
        let stop_at = self.prober.nodes() + SHORT_NODES_BEFORE_ANALYSIS;
        while let Some(horizon) = window::nearest_horizon(bounds) {
            match self.prober.probe(game, position, horizon, stop_at, meter)? {
                Answer::Bound(bound) => bounds = window::narrowed(bounds, horizon, bound),
                Answer::Rework => self.prober.allow_rework(SHORT_NODES_BEFORE_ANALYSIS),
                _ => break,
            }
        }
        Ok(settle(bounds, threshold))
    }

    /// Analyses all positions after this one, if that costs no more than search has so far.
    fn try_analysis(
        &mut self,
        game: &G,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<bool> {
        let nodes = usize::try_from(self.prober.nodes()).unwrap_or(usize::MAX);
        let bytes = nodes
            .saturating_mul(TRIAL_BYTES_PER_NODE)
            .saturating_add(TRIAL_BYTES);
        let bytes = bytes.min(meter.memory_left());
        let trial = |limits: Limits| {
            Analysis::of(
                game,
                position,
                true,
                &mut Meter::start(&limits.memory(bytes)),
            )
        };
        match meter.lend(trial) {
            Ok(values) => {
                meter.release(self.retrograde_bytes());
                self.retrograde = Some(values);
                Ok(true)
            }
            Err(Error::Limit(Limit::Memory(_) | Limit::Size { .. })) => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn look_up(&self, game: &G, position: &G::Position) -> Option<Value> {
        self.retrograde.as_ref()?.get(game, position)
    }

    /// The value of the position that the analysis began with.
    fn analysed(&self, game: &G, position: &G::Position) -> Result<Value> {
        self.look_up(game, position).ok_or_else(|| {
            broken(
                game,
                "canonical",
                position,
                "its answer, or that of `key`, changes between calls",
            )
        })
    }
}
