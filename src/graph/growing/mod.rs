//! A retrograde analysis that keeps its work from question to question, and after a limit error.
//!
//! An [`Explorer`](super::Explorer) is leaner, but borrows its game and is lost after an error.

mod backward;
mod region;

use std::hash::Hash;

use super::expansion::{BATCH, BATCH_BYTES};
use super::structure::{Edge, NodeId};
use crate::error::Result;
use crate::game::{Game, checked_ending};
use crate::limits::{Budget, Meter};
use crate::store::{DeepList, Fingerprint, Positions, Queue};
use crate::value::Value;
use backward::Backward;
use region::{Node, Region};

/// An analysis takes about as long as it has bytes, so that is how its work is counted.
const BYTES_PER_POSITION: u64 = 32;
const BYTES_PER_MOVE: u64 = 8;

/// The values of all that follows the positions that it was asked about. A move that has been
/// stored is not played again, whatever the questions and wherever a limit strikes.
///
/// After an error other than one of time, memory or a cancel, it may only be dropped.
pub(crate) struct GrowingAnalysis<P> {
    budget: Budget,
    positions: Positions<P>,
    region: Region,
    /// What the members of the region follow from, unless they are being dropped.
    root: Option<NodeId>,
    /// If only keys are kept: the positions of the new nodes that are open, up to node `queued`,
    /// and those of the older ones.
    queue: Queue<P>,
    queued: NodeId,
    parked: DeepList<P>,
    visit: Option<Visit<P>>,
    /// The position after each move that has no edge yet, and whether it keeps the turn. The first
    /// `numbered` have got theirs.
    arrivals: DeepList<(P, bool)>,
    prints: Vec<Fingerprint>,
    numbered: usize,
    backward: Option<Backward>,
    work: u64,
}

/// The node that is being expanded, and how many of its moves have been played.
struct Visit<P> {
    node: NodeId,
    position: P,
    played: usize,
}

impl<P: Clone + Eq + Hash> GrowingAnalysis<P> {
    /// An analysis of nothing yet. `position` shows whether the game has keys.
    pub(crate) fn new<G: Game<Position = P>>(game: &G, position: &P, budget: &Budget) -> Self {
        let budget = budget.share(usize::MAX);
        Self {
            positions: Positions::new(game.key(position).map(|_| game.key_bits()), &budget),
            region: Region::new(&budget),
            root: None,
            queue: Queue::new(&budget),
            queued: 0,
            parked: DeepList::new(&budget),
            visit: None,
            arrivals: DeepList::new(&budget),
            prints: Vec::new(),
            numbered: 0,
            backward: None,
            work: 0,
            budget,
        }
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.budget.used()
    }

    /// A position's value, if that or its `canonical` one is solved.
    pub(crate) fn get<G: Game<Position = P>>(&self, game: &G, position: &P) -> Option<Value> {
        let value = |position: &P| self.region.value(self.positions.find(game, position)?);
        (game.canonical(position).and_then(|it| value(&it))).or_else(|| value(position))
    }

    /// Whether it can keep this position. A game may have no key for one beyond its start.
    pub(crate) fn can_hold<G: Game<Position = P>>(&self, game: &G, position: &P) -> bool {
        self.positions.fingerprint(game, position).is_ok()
    }

    /// Whether its unfinished work is on this position.
    pub(crate) fn is_about<G: Game<Position = P>>(&self, game: &G, position: &P) -> bool {
        self.root.is_some() && self.root == self.positions.find(game, position)
    }

    /// Whether it holds anything that was found for another position.
    pub(crate) fn has_other_work<G: Game<Position = P>>(&self, game: &G, position: &P) -> bool {
        self.region.has_older_nodes() || self.region.members() > 0 && !self.is_about(game, position)
    }

    /// Solves all that follows a position, or stops when it has grown by about `bytes`.
    pub(crate) fn solve<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        bytes: u64,
        meter: &mut Meter,
    ) -> Result<Option<Value>> {
        let root = match self.root {
            Some(root) if self.is_about(game, position) => root,
            _ => self.turn_to(game, position, meter)?,
        };
        let most_work = self.work.saturating_add(bytes);
        // An error may have come between finding a node and queueing it.
        self.number_arrivals(game, meter)?;
        while self.backward.is_none() {
            if self.work > most_work {
                return Ok(None);
            }
            self.expand(game, meter)?;
            if let Some(node) = self.region.next_open(meter)? {
                self.begin_visit(node);
            } else if self.arrivals.is_empty() {
                self.backward = Some(Backward::new(&self.budget));
            } else {
                self.number_arrivals(game, meter)?;
            }
        }
        self.finish(meter)?;
        Ok(self.region.value(root))
    }

    /// Sets the unfinished work aside, and makes `position` the root.
    fn turn_to<G>(&mut self, game: &G, position: &P, meter: &mut Meter) -> Result<NodeId>
    where
        G: Game<Position = P>,
    {
        self.finish(meter)?;
        self.expand(game, meter)?;
        self.number_arrivals(game, meter)?;
        self.root = None;
        self.park_open_nodes(meter)?;
        self.region.restart();
        self.region.reserve_node()?;
        let print = self.positions.fingerprint(game, position)?;
        let root = self.positions.add(&print, position, meter)?;
        self.region.admit(root, meter)?;
        if let Some(node) = self.region.next_new() {
            let (position, played) = (position.clone(), 0);
            self.queued = node + 1;
            self.visit = Some(Visit {
                node,
                position,
                played,
            });
        }
        self.root = Some(root);
        Ok(root)
    }

    /// Moves the queue to where its positions can be reached in any order.
    fn park_open_nodes(&mut self, meter: &mut Meter) -> Result<()> {
        while let Some(position) = self.queue.front() {
            meter.tick()?;
            self.parked.push(position.clone())?;
            self.queue.pop();
            let node = self.region.next_new().expect("a queued node is open");
            self.region.park(node, self.parked.len() - 1);
        }
        Ok(())
    }

    /// Runs the backward pass to its end, if it has begun.
    fn finish(&mut self, meter: &mut Meter) -> Result<()> {
        if let Some(backward) = &mut self.backward {
            backward.run(&mut self.region, meter)?;
            (self.backward, self.root) = (None, None);
            self.region.finish();
            self.queue = Queue::new(&self.budget);
            if self.region.is_solved() {
                self.parked = DeepList::new(&self.budget);
            }
        }
        Ok(())
    }

    fn begin_visit(&mut self, node: NodeId) {
        let kept = self.positions.kept().get(node as usize);
        let position = match (self.region.node(node), kept) {
            (Node::Parked(place), _) => self.parked[place as usize].clone(),
            (_, Some(position)) => position.clone(),
            _ => self.queue.pop().expect("an open node is queued"),
        };
        self.work += BYTES_PER_POSITION;
        self.visit = Some(Visit {
            node,
            position,
            played: 0,
        });
    }

    /// Ends the visit, if there is one.
    fn expand<G: Game<Position = P>>(&mut self, game: &G, meter: &mut Meter) -> Result<()> {
        let Some(mut visit) = self.visit.take() else {
            return Ok(());
        };
        (self.play_moves(game, &mut visit, meter)).inspect_err(|_| self.visit = Some(visit))
    }

    fn play_moves<G>(&mut self, game: &G, visit: &mut Visit<P>, meter: &mut Meter) -> Result<()>
    where
        G: Game<Position = P>,
    {
        let from = &visit.position;
        meter.tick()?;
        if visit.played == 0
            && let Some(value) = value_by_rule(game, from)?
        {
            self.region.solve(visit.node, value);
            return Ok(());
        }
        for mv in game.moves(from).into_iter().skip(visit.played) {
            if self.arrivals.len() == BATCH || self.arrivals.owned_bytes() > BATCH_BYTES {
                self.number_arrivals(game, meter)?;
            }
            meter.tick()?;
            Meter::allow_moves(visit.played + 1)?;
            let next = game.play(from, &mv);
            let next = game.canonical(&next).unwrap_or(next);
            self.arrivals.push((next, game.keeps_turn(from, &mv)))?;
            visit.played += 1;
        }
        self.work += BYTES_PER_MOVE * visit.played as u64;
        let end = self.region.edge_count() + self.arrivals.len() - self.numbered;
        Ok(self.region.close(visit.node, end - visit.played..end)?)
    }

    /// Finds the node of each arrival, and adds the edge to it. A step that fails can be repeated.
    #[inline(never)]
    fn number_arrivals<G>(&mut self, game: &G, meter: &mut Meter) -> Result<()>
    where
        G: Game<Position = P>,
    {
        let arrivals = &self.arrivals[self.numbered..];
        let prints = &mut self.prints;
        for (position, _) in &self.arrivals[prints.len()..] {
            meter.tick()?;
            prints.push(self.positions.fingerprint(game, position)?);
        }
        let prints = &prints[self.numbered..];
        (self.positions.index()).prefetch(prints.iter().map(|print| print.tag));
        for (print, (position, keeps_turn)) in prints.iter().zip(arrivals) {
            self.region.reserve_node()?;
            let node = self.positions.add(print, position, meter)?;
            self.region.admit(node, meter)?;
            if node == self.queued && self.positions.kept().is_empty() {
                self.queue.push(position.clone())?;
                self.queued += 1;
            }
            self.region.add_edge(Edge::new(node, *keeps_turn))?;
            self.numbered += 1;
        }
        self.arrivals.clear();
        self.prints.clear();
        self.numbered = 0;
        Ok(())
    }
}

/// A position's value if it has an ending or exact `bounds`, as one that is in a table has.
fn value_by_rule<G: Game>(game: &G, position: &G::Position) -> Result<Option<Value>> {
    if let Some(score) = checked_ending(game, position)? {
        return Ok(Some(Value::new(score, 0)));
    }
    let bounds = game.bounds(position, Value::DRAW);
    Ok((bounds.lower() == bounds.upper()).then_some(bounds.lower()))
}

#[cfg(test)]
mod tests;
