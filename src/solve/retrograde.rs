//! The values of all positions after one, for where search is of no use.

use std::hash::Hash;

use super::checkpoint::Checkpoint;
use super::engine::{Answer, Asked, Engine};
use crate::error::{Error, Limit, Result};
use crate::graph::GrowingAnalysis;
use crate::limits::Meter;
use crate::{Bounds, Game, Value};

/// An analysis takes about as long as it has bytes, so an effort lets it grow by this much, and by
/// so much more for each node.
const LEAST_BYTES: u64 = 1 << 20;
const BYTES_PER_NODE: u64 = 32;

/// What retrograde analysis has solved, and the work that it has not finished.
pub(super) struct Retrograde<P> {
    analysis: Option<GrowingAnalysis<P>>,
    /// Whether its last work ended for want of memory.
    is_starved: bool,
}

impl<P: Clone + Eq + Hash> Retrograde<P> {
    pub(super) fn new() -> Self {
        Self {
            analysis: None,
            is_starved: false,
        }
    }

    /// Gives back all its memory.
    pub(super) fn forget(&mut self) {
        *self = Self::new();
    }

    /// The position's value, if it is solved.
    pub(super) fn known<G: Game<Position = P>>(&self, game: &G, position: &P) -> Option<Value> {
        self.analysis.as_ref()?.get(game, position)
    }

    /// Work that has filled the memory is kept for more memory, but not in the way of another
    /// question.
    fn make_way<G: Game<Position = P>>(&mut self, game: &G, position: &P, meter: &Meter) {
        if let Some(analysis) = self.analysis.as_ref().filter(|_| self.is_starved)
            && !analysis.is_about(game, position)
            && !meter.budget().affords(analysis.bytes())
        {
            self.forget();
        }
    }

    fn analyse<G>(
        &mut self,
        game: &G,
        position: &P,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<Answer>
    where
        G: Game<Position = P>,
    {
        let bytes = (effort.saturating_mul(BYTES_PER_NODE)).saturating_add(LEAST_BYTES);
        let (is_unlimited, mut is_retry) = (effort == u64::MAX, false);
        self.analysis.take_if(|it| !it.can_hold(game, position));
        loop {
            let new = || GrowingAnalysis::new(game, position, meter.budget());
            // A panic in the rules drops it, rather than leave it in the middle of a step.
            let mut analysis = self.analysis.take().unwrap_or_else(new);
            self.is_starved = false;
            let value = analysis.solve(game, position, bytes, meter);
            let analysis = self.analysis.insert(analysis);
            let error = match value {
                Ok(Some(value)) => return Ok(Answer::Proved(Bounds::exactly(value))),
                Ok(None) => return Ok(Answer::Unknown),
                Err(error) => error,
            };
            match error {
                Error::Limit(Limit::Time(_) | Limit::Cancelled) => return Err(error),
                Error::Limit(Limit::Memory(_)) => self.is_starved = true,
                _ => {
                    self.forget();
                    let is_too_large = matches!(error, Error::Limit(Limit::Size { .. }));
                    return (is_too_large && !is_unlimited)
                        .then_some(Answer::Unknown)
                        .ok_or(error);
                }
            }
            // The other engines may yet make room.
            if !is_unlimited && analysis.bytes() < meter.budget().used() / 8 * 7 {
                return Ok(Answer::OutOfMemory);
            } else if !is_retry && analysis.has_other_work(game, position) {
                is_retry = true;
                self.forget();
            } else if is_unlimited {
                return Err(error);
            } else {
                // Search goes on, and needs the memory.
                self.forget();
                return Ok(Answer::OutOfMemory);
            }
        }
    }
}

impl<G: Game> Engine for Asked<'_, G, Retrograde<G::Position>> {
    fn test(
        &mut self,
        _: Value,
        effort: u64,
        _: Option<&mut Checkpoint>,
        meter: &mut Meter,
    ) -> Result<Answer> {
        let (game, position) = (self.game, self.position);
        if let Some(value) = self.state.known(game, position) {
            return Ok(Answer::Proved(Bounds::exactly(value)));
        }
        self.state.make_way(game, position, meter);
        match effort {
            0 => Ok(Answer::Unknown),
            _ => self.state.analyse(game, position, effort, meter),
        }
    }

    fn forget(&mut self) {
        self.state.forget();
    }
}
