//! What one thread keeps between tests.

use super::abdada::Abdada;
use super::order::{MoveOrder, Race};
use super::path::Stop;
use super::records::Experience;
use super::search::Search;
use super::stack::Stack;
use super::track::Track;
use crate::limits::{Budget, Meter};
use crate::solve::checkpoint::Checkpoint;
use crate::solve::table::Table;
use crate::{Bounds, Value};

/// It shares no cache line with another thread's.
#[repr(align(128))]
pub(super) struct Worker {
    pub(super) track: Track,
    pub(super) order: MoveOrder,
    /// Only the first thread has one. The others follow its order.
    race: Option<Race>,
}

impl Worker {
    pub(super) fn new(is_first: bool, budget: &Budget) -> Self {
        Self {
            track: Track::new(budget),
            order: MoveOrder::new(),
            race: is_first.then(Race::new),
        }
    }

    /// Only the first thread has any that is kept.
    pub(super) fn experience(&mut self) -> Option<Experience<'_>> {
        Some(Experience {
            track: &mut self.track,
            order: &mut self.order,
            race: self.race.as_mut()?,
        })
    }

    /// Is the root of `stack` worth at least `threshold`?
    pub(super) fn search(
        &mut self,
        threshold: Value,
        table: &Table,
        stack: &mut dyn Stack,
        abdada: Option<&Abdada>,
        checkpoint: Option<&mut Checkpoint>,
        meter: &mut Meter,
    ) -> Result<Bounds, Stop> {
        (self.track.cache).prepare(table.is_address_exact(), stack, meter)?;
        Search::new(&mut self.track, &mut self.order, table, stack, meter).test_root(
            threshold,
            self.race.as_mut(),
            abdada,
            checkpoint,
        )
    }
}
