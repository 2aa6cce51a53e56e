//! Counts the lines of play from the root, by handing each node's count on along its edges.
//!
//! One position may be reached with either player to move, so a node has a count for each seat.

use super::cardinal::Cardinal;
use super::counters::{Amount, Counters};
use super::structure::{Edge, Graph, NodeId};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;
use crate::value::Outcome;

/// Who is to move: 0 for the first player, 1 for the second.
type Seat = usize;

#[inline]
fn seat_after(edge: Edge, seat: Seat) -> Seat {
    seat ^ usize::from(!edge.keeps_turn())
}

/// The nodes of the game tree: first the leaves by the first player's [`Outcome`], then the rest.
#[derive(Debug, Default)]
pub(super) struct Tally {
    counts: [Amount; 4],
    is_infinite: [bool; 4],
}

impl Tally {
    const INNER: usize = 3;

    #[inline]
    fn kind(graph: &Graph, node: NodeId, seat: Seat) -> usize {
        let outcome = graph.final_score(node).map(|score| score.outcome());
        let for_first = |outcome: Outcome| if seat == 0 { outcome } else { -outcome };
        outcome.map_or(Self::INNER, |outcome| for_first(outcome) as usize)
    }

    /// The leaves, indexed by the first player's [`Outcome`], and the inner nodes.
    pub(super) fn finish(mut self) -> ([Cardinal; 3], Cardinal) {
        let mut total = |kind: usize| match self.is_infinite[kind] {
            true => Cardinal::Infinite,
            false => Cardinal::Finite(std::mem::take(&mut self.counts[kind]).into_count()),
        };
        ([0, 1, 2].map(&mut total), total(Self::INNER))
    }

    /// Counts the lines of a complete graph of any shape.
    ///
    /// A node is counted once all the lines into it are. Those that wait for ever lie on a cycle or
    /// behind one.
    pub(super) fn of(graph: &Graph, meter: &mut Meter) -> Result<Self, Limit> {
        let mut awaited = entries(graph, meter)?;
        let mut lines = [0, 1].map(|_| Counters::new(graph.len(), meter.budget()));
        let mut tally = Self::default();
        let mut ready = List::new(meter.budget());
        lines[0].add(Graph::ROOT as usize, &Amount::ONE, meter)?;
        awaited[Graph::ROOT as usize][0] -= 1;
        if awaited[Graph::ROOT as usize][0] == 0 {
            ready.push((Graph::ROOT, 0))?;
        }
        while let Some((node, seat)) = ready.pop() {
            let amount = lines[seat].take(node as usize);
            tally.counts[Self::kind(graph, node, seat)].add(&amount);
            meter.tick()?;
            for &edge in graph.edges(node) {
                meter.tick()?;
                let (target, seat) = (edge.target() as usize, seat_after(edge, seat));
                lines[seat].add(target, &amount, meter)?;
                awaited[target][seat] -= 1;
                if awaited[target][seat] == 0 {
                    ready.push((edge.target(), seat))?;
                }
            }
        }
        for node in graph.nodes() {
            meter.tick()?;
            for seat in (0..2).filter(|&seat| awaited[node as usize][seat] > 0) {
                tally.is_infinite[Self::kind(graph, node, seat)] = true;
            }
        }
        Ok(tally)
    }
}

/// For each node and seat, the moves that lead there in play. The start counts as one.
fn entries(graph: &Graph, meter: &mut Meter) -> Result<List<[u32; 2]>, Limit> {
    let mut entries = List::filled([0; 2], graph.len(), meter)?;
    let mut found = List::new(meter.budget());
    entries[Graph::ROOT as usize][0] = 1;
    found.push((Graph::ROOT, 0))?;
    while let Some((node, seat)) = found.pop() {
        for &edge in graph.edges(node) {
            meter.tick()?;
            let seat = seat_after(edge, seat);
            let count = &mut entries[edge.target() as usize][seat];
            *count += 1;
            if *count == 1 {
                found.push((edge.target(), seat))?;
            }
        }
    }
    Ok(entries)
}

/// Counts the lines of a layered graph while it is explored, holding the counts of two layers.
#[derive(Debug)]
pub(super) struct Wave {
    tally: Tally,
    /// The lines to each node of the layer that is counted next.
    lines: [Counters; 2],
}

impl Wave {
    pub(super) fn new(meter: &mut Meter) -> Result<Self, Limit> {
        let mut lines = [0, 1].map(|_| Counters::new(1, meter.budget()));
        lines[0].add(0, &Amount::ONE, meter)?;
        let tally = Tally::default();
        Ok(Self { tally, lines })
    }

    /// Counts the next layer, which is at `depth` and expanded.
    pub(super) fn advance(
        &mut self,
        graph: &Graph,
        depth: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let below = graph.layer(depth + 1);
        let next = [0, 1].map(|_| Counters::new(below.len(), meter.budget()));
        let current = std::mem::replace(&mut self.lines, next);
        for (seat, mut lines) in current.into_iter().enumerate() {
            if lines.is_unused() {
                continue;
            }
            for (index, node) in graph.layer(depth).enumerate() {
                let (amount, edges) = (lines.take(index), graph.edges(node));
                meter.advance(1 + edges.len() as u64)?;
                if amount.is_zero() {
                    continue;
                }
                self.tally.counts[Tally::kind(graph, node, seat)].add(&amount);
                for &edge in edges {
                    let index = (edge.target() - below.start) as usize;
                    self.lines[seat_after(edge, seat)].add(index, &amount, meter)?;
                }
            }
        }
        Ok(())
    }

    /// The counts so far.
    pub(super) fn finish(self) -> Tally {
        self.tally
    }
}
