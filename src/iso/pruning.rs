//! Pruning by symmetry, which keeps the search from repeating a failure in another guise.

use std::cmp::Reverse;

use super::incidence::Incidence;
use super::refine::{Checkpoint, PartitionPair};
use super::sort::sort_by;
use super::union_find::UnionFind;
use crate::error::Limit;
use crate::limits::{Budget, Charge, Meter};
use crate::store::{List, Map};

/// How many failed candidates a new one is tested for symmetry with.
const MOST_PROBES: usize = 4;

/// The right side paired with itself, to find out that a candidate is like one that failed.
///
/// Without it, a failure would be repeated for every order of some unrelated, interchangeable moves.
pub(super) struct Stabiliser<'a> {
    incidence: &'a Incidence<'a>,
    pair: Option<PartitionPair<'a>>,
    /// The state of `pair` before each label of its base.
    checkpoints: List<Checkpoint>,
}

impl<'a> Stabiliser<'a> {
    pub(super) fn new(incidence: &'a Incidence<'a>, budget: &Budget) -> Self {
        Self {
            incidence,
            pair: None,
            checkpoints: List::new(budget),
        }
    }

    /// The pair with just these labels individualised, each as itself.
    pub(super) fn fixing(
        &mut self,
        labels: &[u32],
        meter: &mut Meter,
    ) -> Result<&mut PartitionPair<'a>, Limit> {
        let pair = match self.pair.take() {
            Some(pair) => pair,
            None => PartitionPair::identity(self.incidence, meter)?,
        };
        let pair = self.pair.insert(pair);
        let shared = (labels.iter().zip(&pair.base))
            .take_while(|(one, other)| one == other)
            .count();
        if let Some(checkpoint) = self.checkpoints.drain(shared..).next() {
            pair.undo(checkpoint);
        }
        for &label in &labels[shared..] {
            self.checkpoints.push(pair.checkpoint())?;
            pair.individualise(label, label, meter)?;
        }
        Ok(pair)
    }
}

/// A candidate that is being tried, or has failed.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) image: u32,
    pub(super) trace: u64,
    /// The search's count of nodes before the branch; after a failure, the nodes in it.
    pub(super) nodes: u64,
}

/// The candidates for a label, once the first has failed.
pub(super) struct TargetCell {
    /// Sorted. `first`, `next` and `orbits` hold places in this list.
    candidates: List<u32>,
    first: u32,
    next: u32,
    orbits: UnionFind,
    /// For each trace, the costliest failures.
    failures: Map<u64, [Option<Branch>; MOST_PROBES]>,
    /// For its own box.
    _charge: Charge,
}

impl TargetCell {
    pub(super) fn new(
        candidates: &[u32],
        first: u32,
        meter: &mut Meter,
    ) -> Result<Box<Self>, Limit> {
        let mut candidates = List::collect(candidates.iter().copied(), meter)?;
        sort_by(&mut candidates, Ord::cmp, meter)?;
        Ok(Box::new(Self {
            first: candidates.partition_point(|&it| it < first) as u32,
            next: 0,
            orbits: UnionFind::new(candidates.len() as u32, meter)?,
            candidates,
            failures: Map::new(meter.budget()),
            _charge: meter.budget().charge(size_of::<Self>())?,
        }))
    }

    pub(super) fn note_failure(&mut self, failure: Branch, meter: &mut Meter) -> Result<(), Limit> {
        let alike = (self.failures).get_or_insert_with(failure.trace, Default::default, meter)?;
        let cost = |branch: &Option<Branch>| branch.map(|it| it.nodes);
        let is_costly = failure.nodes > 1 && Some(failure.nodes) > cost(&alike[MOST_PROBES - 1]);
        if is_costly || alike[0].is_none() {
            alike[MOST_PROBES - 1] = Some(failure);
            alike.sort_by_key(|it| Reverse(cost(it)));
        }
        Ok(())
    }

    pub(super) fn failures(&self, trace: u64) -> impl Iterator<Item = &Branch> {
        self.failures.get(&trace).into_iter().flatten().flatten()
    }

    /// The next candidate that no symmetry is known to link to an earlier one.
    pub(super) fn next_candidate(&mut self, symmetric: &[(u32, u32)]) -> Option<u32> {
        for (one, other) in symmetric {
            let place = |label| self.candidates.binary_search(label);
            if let (Ok(one), Ok(other)) = (place(one), place(other)) {
                self.orbits.join(one as u32, other as u32);
            }
        }
        let failed = self.orbits.find(self.first);
        let mut places = self.next..self.candidates.len() as u32;
        let place = places.find(|&place| place != failed && self.orbits.find(place) == place)?;
        self.next = place + 1;
        Some(self.candidates[place as usize])
    }
}
