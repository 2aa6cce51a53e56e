//! The values of all positions after one, for where search is of no use.

use std::hash::Hash;

use super::engine::{Answer, Asked, Engine};
use crate::error::{Error, Limit, Result};
use crate::game::broken;
use crate::graph::Analysis;
use crate::limits::Meter;
use crate::{Bounds, Game, Value};

/// An analysis takes about as long as it has bytes, so its effort is a share of the memory: this
/// much, and so much more for each node.
const LEAST_BYTES: usize = 1 << 20;
const BYTES_PER_NODE: usize = 32;

/// What retrograde analysis has found out.
pub(super) struct Retrograde<P> {
    analysis: Option<Analysis<P>>,
}

impl<P: Clone + Eq + Hash> Retrograde<P> {
    pub(super) fn new() -> Self {
        Self { analysis: None }
    }

    /// Gives back all its memory.
    pub(super) fn forget(&mut self) {
        self.analysis = None;
    }

    /// The position's value, if it is solved.
    pub(super) fn known<G: Game<Position = P>>(&self, game: &G, position: &P) -> Option<Value> {
        self.analysis.as_ref()?.get(game, position)
    }
}

impl<G: Game> Engine for Asked<'_, G, Retrograde<G::Position>> {
    fn test(&mut self, _: Value, effort: u64, meter: &mut Meter) -> Result<Answer> {
        let (game, position) = (self.game, self.position);
        let look_up = |analysis: &Analysis<_>| {
            let value = analysis.get(game, position)?;
            Some(Answer::Proved(Bounds::exactly(value)))
        };
        if let Some(value) = self.state.known(game, position) {
            return Ok(Answer::Proved(Bounds::exactly(value)));
        } else if effort == 0 {
            return Ok(Answer::Unknown);
        }
        let analysis = Analysis::of(game, position, true, &mut meter.share(bytes_for(effort)));
        match analysis {
            Ok(analysis) => look_up(self.state.analysis.insert(analysis)).ok_or_else(|| {
                let reason = "its answer, or that of `key`, changes between calls";
                broken(game, "canonical", position, reason)
            }),
            Err(error) => given_up(error, effort, meter),
        }
    }

    fn forget(&mut self) {
        self.state.forget();
    }
}

fn bytes_for(effort: u64) -> usize {
    let nodes = usize::try_from(effort).unwrap_or(usize::MAX);
    nodes
        .saturating_mul(BYTES_PER_NODE)
        .saturating_add(LEAST_BYTES)
}

fn given_up(error: Error, effort: u64, meter: &Meter) -> Result<Answer> {
    match error {
        _ if effort == u64::MAX => Err(error),
        Error::Limit(Limit::Memory(_)) if !meter.budget().affords(bytes_for(effort)) => {
            Ok(Answer::OutOfMemory)
        }
        Error::Limit(Limit::Memory(_) | Limit::Size { .. }) => Ok(Answer::Unknown),
        error => Err(error),
    }
}
