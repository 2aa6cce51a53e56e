//! The part of exploring that needs no rules: the order of the nodes, and batches of look-ups.

use std::hash::Hash;

use super::structure::{Edge, Graph, NodeId};
use crate::error::{Limit, Result};
use crate::limits::Meter;
use crate::store::{DeepList, Fingerprint, Interner, Keys, Positions, Queue};

/// Positions are looked up this many at a time, so that their cache misses overlap.
pub(super) const BATCH: usize = 128;
/// Positions that own more than this are looked up without waiting for a full batch.
pub(super) const BATCH_BYTES: usize = 1 << 16;

/// An [`Explorer`](super::Explorer) of any game.
pub(super) trait Expand {
    fn graph_mut(&mut self) -> &mut Graph;

    /// Plays the moves of the next node that has no ending, and counts them. Their edges are added
    /// by the next `flush` at the latest.
    fn expand(&mut self, node: NodeId, meter: &mut Meter) -> Result<usize>;

    fn flush(&mut self, meter: &mut Meter) -> Result<()>;
}

impl dyn Expand + '_ {
    pub(super) fn expand_to_depth(&mut self, depth: usize, meter: &mut Meter) -> Result<()> {
        while self.graph_mut().layer_count() <= depth && !self.graph_mut().is_complete() {
            self.expand_in_layer(usize::MAX, meter)?;
        }
        Ok(())
    }

    pub(super) fn expand_until(&mut self, found: usize, meter: &mut Meter) -> Result<()> {
        while self.graph_mut().len() < found && !self.graph_mut().is_complete() {
            self.expand_in_layer(found, meter)?;
        }
        Ok(())
    }

    fn expand_in_layer(&mut self, found: usize, meter: &mut Meter) -> Result<()> {
        let mut graph = self.graph_mut();
        for node in graph.expanded() as NodeId..graph.layer(graph.layer_count() - 1).end {
            if graph.len() >= found {
                return self.flush(meter);
            }
            meter.tick()?;
            let mut moves = 0;
            if graph.ending(node).is_none() {
                moves = self.expand(node, meter)?;
                graph = self.graph_mut();
            }
            graph.close_node(moves)?;
        }
        self.flush(meter)?;
        Ok(self.graph_mut().close_layer()?)
    }
}

/// What is known of the moves that were played and have no edge yet.
pub(super) struct Batch {
    pub(super) keep_turn: [bool; BATCH],
    pub(super) prints: Vec<Fingerprint>,
    pub(super) targets: [NodeId; BATCH],
    /// For each position that is new, whether it has no ending.
    pub(super) goes_on: [bool; BATCH],
}

impl Batch {
    pub(super) fn new() -> Self {
        Self {
            keep_turn: [false; BATCH],
            prints: Vec::new(),
            targets: [0; BATCH],
            goes_on: [false; BATCH],
        }
    }

    /// Finds the target of each print. The new positions join the `positions` or, if only keys are
    /// kept, are the `arrivals` that stay.
    #[inline(never)]
    pub(super) fn look_up<P: Eq + Hash>(
        &mut self,
        positions: &mut Positions<P>,
        arrivals: &mut DeepList<P>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        (positions.index()).prefetch(self.prints.iter().map(|print| print.tag));
        match positions {
            Positions::Whole(whole) => self.look_up_whole(whole, arrivals, meter),
            Positions::Keyed(keys) => {
                let mut places = [0; BATCH];
                let newcomers = self.look_up_keys(keys, &mut places, meter)?;
                for (rank, &place) in places[..newcomers].iter().enumerate() {
                    arrivals.reorder().swap(rank, place.into());
                }
                arrivals.truncate(newcomers);
                Ok(())
            }
        }
    }

    fn look_up_whole<P: Eq + Hash>(
        &mut self,
        positions: &mut Interner<P>,
        arrivals: &mut DeepList<P>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        for ((position, print), target) in arrivals.drain().zip(&self.prints).zip(&mut self.targets)
        {
            *target = positions.add_tagged(print.tag, position, meter)?;
        }
        Ok(())
    }

    /// Notes the `places` of the keys that are new, and counts them.
    fn look_up_keys(
        &mut self,
        keys: &mut Keys,
        places: &mut [u8; BATCH],
        meter: &mut Meter,
    ) -> Result<usize, Limit> {
        let known = keys.len();
        for ((place, print), target) in (0..).zip(&self.prints).zip(&mut self.targets) {
            places[keys.len() - known] = place;
            *target = keys.add(print, meter)?;
        }
        Ok(keys.len() - known)
    }

    /// Moves the arrivals in which play goes on into the queue.
    #[inline(never)]
    pub(super) fn enqueue<P: Hash>(
        &self,
        arrivals: &mut DeepList<P>,
        queue: &mut Queue<P>,
    ) -> Result<(), Limit> {
        for (position, &goes_on) in arrivals.drain().zip(&self.goes_on) {
            if goes_on {
                queue.push(position)?;
            }
        }
        Ok(())
    }

    pub(super) fn add_edges(&self, graph: &mut Graph) -> Result<(), Limit> {
        let mut moves = self.targets[..self.prints.len()]
            .iter()
            .zip(&self.keep_turn);
        moves.try_for_each(|(&target, &keeps_turn)| graph.add_edge(Edge::new(target, keeps_turn)))
    }
}
