//! The values of all positions after one, for where search is of no use.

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

impl<G: Game> Engine for Asked<'_, G, Option<Analysis<G::Position>>> {
    fn test(&mut self, _: Value, effort: u64, meter: &mut Meter) -> Result<Answer> {
        let (game, position) = (self.game, self.position);
        let mut may_analyse = effort > 0;
        loop {
            if let Some(value) = self.state.as_ref().and_then(|it| it.get(game, position)) {
                return Ok(Answer::Proved(Bounds::exactly(value)));
            } else if effort == 0 {
                return Ok(Answer::Unknown);
            } else if !std::mem::take(&mut may_analyse) {
                let reason = "its answer, or that of `key`, changes between calls";
                return Err(broken(game, "canonical", position, reason));
            }
            match Analysis::of(game, position, true, &mut meter.share(bytes_for(effort))) {
                Ok(analysis) => *self.state = Some(analysis),
                Err(error) => return given_up(error, effort, meter),
            }
        }
    }

    fn forget(&mut self) {
        *self.state = None;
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
