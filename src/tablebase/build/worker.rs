//! What a thread works with, and what all threads of a round share.

use std::sync::atomic::{AtomicBool, Ordering};

use super::crew::Crew;
use super::layout::Layout;
use super::plan::{MemoryPlan, Schedule};
use super::post::{Outbox, Route};
use super::round::Round;
use super::rules::{Neighbour, Rules};
use super::stop::{Flow, Stop};
use super::tally::{Figures, Tally};
use crate::limits::Meter;
use crate::store::List;
use crate::tablebase::spool::{Buffer, PageBuffers, Sorter};
use crate::value::Value;

/// So many positions are expanded between two looks at the schedule.
pub(super) const POSITIONS_PER_LOOK: usize = 256;

/// What is the same for every shard in a round.
pub(super) struct Context<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) crew: &'a dyn Crew,
    pub(super) route: Route<'a>,
    pub(super) layout: Layout,
    pub(super) round: Round,
    /// As they were when the round before ended, or later.
    pub(super) figures: Figures,
    pub(super) unbeatable: Value,
    pub(super) splitters: &'a [u128],
    pub(super) schedule: Schedule,
    pub(super) has_stopped: AtomicBool,
}

impl Context<'_> {
    /// Only a call of the rules and this may meet a limit, and only between whole steps.
    pub(super) fn may_go_on(&self, meter: &mut Meter) -> Flow {
        meter.describe(self.round.phase.name(), || self.route.spool.disk_bytes());
        meter.check_now()?;
        self.crew.check()?;
        let is_awaited = self.has_stopped.load(Ordering::Relaxed) || self.crew.wants_pause();
        match is_awaited || self.schedule.is_due(self.route.spool) {
            true => Err(Stop::Pause),
            false => Ok(()),
        }
    }
}

pub(super) struct Worker {
    pub(super) sorter: Sorter,
    pub(super) pages: PageBuffers,
    /// For the keys that are being expanded.
    pub(super) chunk: Buffer,
    pub(super) hands: Hands,
}

/// The part of a worker that deals with single positions.
pub(super) struct Hands {
    /// The shard that it works for now.
    pub(super) shard: usize,
    /// The range of the last entry that it sent.
    pub(super) range: usize,
    pub(super) meter: Meter,
    pub(super) outbox: Outbox,
    pub(super) tally: Tally,
    pub(super) neighbours: List<Neighbour>,
}

impl Worker {
    pub(super) fn new(plan: &MemoryPlan, meter: Meter) -> crate::Result<Self> {
        let budget = &meter.budget().clone();
        Ok(Self {
            sorter: Sorter::new(plan.batch_bytes, budget),
            pages: PageBuffers::new(budget),
            chunk: Buffer::new(budget),
            hands: Hands {
                shard: 0,
                range: 0,
                meter,
                outbox: Outbox::new(budget)?,
                tally: Tally::default(),
                neighbours: List::new(budget),
            },
        })
    }
}

/// Leaves one of equal neighbours. Moves are counted that way from both ends, since with symmetry
/// a position may have two moves to a child that has only one move back.
#[inline]
pub(super) fn keep_distinct(neighbours: &mut List<Neighbour>) {
    const SLOT_BITS: u32 = 9;
    if neighbours.len() > 1 << (SLOT_BITS - 2) {
        neighbours.sort_unstable();
        return neighbours.dedup();
    }
    // A slot is 0, or tells the neighbour that is in it, counted from 1.
    let (all, mut slots, mut kept) = (&mut neighbours[..], [0_u8; 1 << SLOT_BITS], 0);
    for index in 0..all.len() {
        let Neighbour {
            key,
            lot,
            keeps_turn,
            ..
        } = all[index];
        let is_other = |it: &Neighbour| it.key != key || it.keeps_turn != keeps_turn;
        let mut slot = lot.with(key) % slots.len();
        while slots[slot] != 0 && is_other(&all[usize::from(slots[slot]) - 1]) {
            slot = (slot + 1) % slots.len();
        }
        if slots[slot] == 0 {
            all[kept] = all[index];
            kept += 1;
            slots[slot] = kept as u8;
        }
    }
    neighbours.truncate(kept);
}
