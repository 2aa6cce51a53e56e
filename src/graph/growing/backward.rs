//! Solves the members of a region from those that are solved, in steps that a limit can interrupt.
//!
//! The order is that of [`Graph::values`](crate::graph::Graph::values), except that the values to begin
//! with may have any length.

use std::cmp::Reverse;

use super::region::Region;
use crate::error::Limit;
use crate::graph::structure::Edge;
use crate::limits::{Budget, Meter};
use crate::store::List;
use crate::value::{Outcome, Value};

type Stage = fn(&mut Backward, &mut Region, &mut Meter) -> Result<(), Limit>;

const STAGES: [Stage; 6] = [
    Backward::sweep,
    Backward::count,
    Backward::add_up,
    Backward::turn_round,
    Backward::spread,
    Backward::call_draws,
];

/// Members are known by their places. A step that fails changes nothing.
pub(super) struct Backward {
    stage: usize,
    /// The steps of this stage that are done.
    done: usize,
    /// Where each member's predecessors start.
    starts: List<u32>,
    predecessors: List<Edge>,
    /// The moves of each member that are not known to lose; 0 once it is solved.
    hopes: List<u32>,
    /// The wins and losses to begin with, the first to be spread last.
    seeds: List<u32>,
    settled: List<u32>,
}

impl Backward {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            stage: 0,
            done: 0,
            starts: List::new(budget),
            predecessors: List::new(budget),
            hopes: List::new(budget),
            seeds: List::new(budget),
            settled: List::new(budget),
        }
    }

    /// Goes on where it stopped. Every member must be expanded or solved.
    pub(super) fn run(&mut self, region: &mut Region, meter: &mut Meter) -> Result<(), Limit> {
        while let Some(stage) = STAGES.get(self.stage) {
            stage(self, region, meter)?;
            let is_swept = self.stage == 0 && self.done == region.members();
            self.stage += if is_swept { STAGES.len() } else { 1 };
            self.done = 0;
        }
        Ok(())
    }

    /// As long as every edge leads to a later member, no predecessors are needed.
    fn sweep(&mut self, region: &mut Region, meter: &mut Meter) -> Result<(), Limit> {
        for place in (0..region.members() - self.done).rev() {
            let node = region.member(place);
            meter.advance(1 + region.edges(node).len() as u64)?;
            let mut best = None;
            for edge in region.edges(node) {
                let Some(after) = region.value(edge.target()) else {
                    return Ok(());
                };
                best = best.max(Some(after.before_move(edge.keeps_turn())));
            }
            if let Some(best) = best {
                region.solve(node, best);
            }
            self.done += 1;
        }
        Ok(())
    }

    fn count(&mut self, region: &mut Region, meter: &mut Meter) -> Result<(), Limit> {
        fill(&mut self.starts, region.members() + 1, meter)?;
        fill(&mut self.hopes, region.members(), meter)?;
        let (starts, place_of) = (&mut self.starts[..], region.places());
        for place in self.done..region.members() {
            let node = region.member(place);
            let edges = region.edges(node);
            meter.advance(1 + edges.len() as u64)?;
            if region.value(node).is_some_and(|value| value != Value::DRAW) {
                self.seeds.push(place as u32)?;
            }
            self.hopes[place] = edges.len() as u32;
            for edge in edges {
                starts[place_of(edge.target())] += 1;
            }
            self.done += 1;
        }
        (self.seeds).sort_unstable_by_key(|&place| Reverse(urgency(value_at(region, place))));
        Ok(())
    }

    fn add_up(&mut self, region: &mut Region, meter: &mut Meter) -> Result<(), Limit> {
        for place in self.done..region.members() {
            meter.tick()?;
            self.starts[place + 1] += self.starts[place];
            self.done += 1;
        }
        Ok(())
    }

    fn turn_round(&mut self, region: &mut Region, meter: &mut Meter) -> Result<(), Limit> {
        let total = self.starts[region.members()] as usize;
        fill(&mut self.predecessors, total, meter)?;
        // The shorter this loop, the more of its cache misses overlap.
        let (starts, predecessors) = (&mut self.starts[..], &mut self.predecessors[..]);
        let place_of = region.places();
        for place in self.done..region.members() {
            let edges = region.edges(region.member(place));
            meter.advance(1 + edges.len() as u64)?;
            for edge in edges {
                let start = &mut starts[place_of(edge.target())];
                *start -= 1;
                predecessors[*start as usize] = Edge::new(place as u32, edge.keeps_turn());
            }
            self.done += 1;
        }
        Ok(())
    }

    /// Takes the seeds and what they settle by falling stakes, and at equal stakes by rising length.
    fn spread(&mut self, region: &mut Region, meter: &mut Meter) -> Result<(), Limit> {
        loop {
            let waiting = [self.seeds.last(), self.settled.get(self.done)];
            let (is_seed, place, value) =
                match waiting.map(|it| it.map(|&it| (it as usize, value_at(region, it)))) {
                    [None, None] => return Ok(()),
                    [Some(seed), Some(other)] if urgency(seed.1) < urgency(other.1) => {
                        (true, seed.0, seed.1)
                    }
                    [_, Some((place, value))] => (false, place, value),
                    [Some((place, value)), None] => (true, place, value),
                };
            let span = self.starts[place] as usize..self.starts[place + 1] as usize;
            meter.advance(1 + span.len() as u64)?;
            self.settled.reserve(span.len().min(region.members()))?;
            match is_seed {
                true => _ = self.seeds.pop(),
                false => self.done += 1,
            }
            for edge in &self.predecessors[span] {
                let hopes = &mut self.hopes[edge.target() as usize];
                if *hopes == 0 {
                    continue;
                }
                let value = value.before_move(edge.keeps_turn());
                *hopes = match value.outcome() {
                    Outcome::Win => 0,
                    _ => *hopes - 1,
                };
                if *hopes == 0 {
                    region.solve(region.member(edge.target() as usize), value);
                    self.settled.push(edge.target())?;
                }
            }
        }
    }

    fn call_draws(&mut self, region: &mut Region, meter: &mut Meter) -> Result<(), Limit> {
        for place in self.done..region.members() {
            meter.tick()?;
            if self.hopes[place] > 0 {
                region.solve(region.member(place), Value::DRAW);
            }
            self.done += 1;
        }
        Ok(())
    }
}

/// Goes on to fill a list with `len` default items.
fn fill<T: Default>(list: &mut List<T>, len: usize, meter: &mut Meter) -> Result<(), Limit> {
    list.reserve_exact(len - list.len())?;
    list.lengthen(len, T::default, meter)
}

#[inline]
fn value_at(region: &Region, place: u32) -> Value {
    let value = region.value(region.member(place as usize));
    value.expect("only what is solved is spread")
}

/// The least is spread first.
#[inline]
fn urgency(value: Value) -> Reverse<u64> {
    Reverse(value.rank().unsigned_abs())
}
