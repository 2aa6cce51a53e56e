//! A game with its positions and moves replaced by numbers: what all algorithms here work on.

use std::hash::Hash;
use std::ops::Range;

use crate::error::Limit;
use crate::limits::{Budget, Meter};
use crate::store::List;
use crate::value::Score;

/// The most moves, summed over its positions, that a game may have to be compared or folded.
const MOST_EDGES: usize = 1 << 30;

/// Stands for no node, label or class.
pub(super) const NONE: u32 = u32::MAX;

/// The ending of a node where play goes on. No game may end with this score.
pub(super) const GOES_ON: i32 = i32::MIN;

/// A move: its label, whether it keeps the turn, and the node it leads to. Sorts in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge(u64);

impl Edge {
    #[inline]
    pub(super) fn new(label: u32, keeps_turn: bool, target: u32) -> Self {
        Self(u64::from(label) << 33 | u64::from(keeps_turn) << 32 | u64::from(target))
    }

    #[inline]
    pub(super) fn label(self) -> u32 {
        (self.0 >> 33) as u32
    }

    #[inline]
    pub(super) fn keeps_turn(self) -> bool {
        self.0 >> 32 & 1 == 1
    }

    #[inline]
    pub(super) fn target(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(super) fn leading_to(self, target: u32) -> Self {
        Self(self.0 >> 32 << 32 | u64::from(target))
    }

    #[inline]
    pub(super) fn unlabelled(self) -> Self {
        Self::new(0, self.keeps_turn(), self.target())
    }
}

/// Nodes with endings, joined by labelled edges.
///
/// A stuck position has the ending of a loss, since play cannot tell the two apart. So a node that
/// [`GOES_ON`] and has no edges is one where the automaton was cut off.
#[derive(Debug)]
pub(super) struct Automaton {
    pub(super) root: u32,
    /// The labels are the numbers below this one, and each is in use.
    pub(super) labels: u32,
    pub(super) endings: List<i32>,
    /// Where the edges of each node start, and last where they end. Nodes past it have no edges.
    pub(super) starts: List<u32>,
    pub(super) edges: List<Edge>,
}

impl Automaton {
    pub(super) fn new(budget: &Budget) -> Result<Self, Limit> {
        let mut automaton = Self {
            root: 0,
            labels: 0,
            endings: List::new(budget),
            starts: List::new(budget),
            edges: List::new(budget),
        };
        automaton.starts.push(0)?;
        Ok(automaton)
    }

    /// A copy on the meter's budget, with no spare capacity.
    pub(super) fn copy(&self, meter: &mut Meter) -> Result<Self, Limit> {
        Ok(Self {
            endings: List::collect(self.endings.iter().copied(), meter)?,
            starts: List::collect(self.starts.iter().copied(), meter)?,
            edges: List::collect(self.edges.iter().copied(), meter)?,
            ..*self
        })
    }

    /// All that it holds, to compare or to hash.
    pub(super) fn contents(&self) -> impl Eq + Hash {
        let lists = (&*self.endings, &*self.starts, &*self.edges);
        (self.root, self.labels, lists)
    }

    pub(super) fn nodes(&self) -> u32 {
        self.endings.len() as u32
    }

    /// Nodes and edges together.
    pub(super) fn size(&self) -> usize {
        self.endings.len() + self.edges.len()
    }

    #[inline]
    pub(super) fn ending(&self, node: u32) -> i32 {
        self.endings[node as usize]
    }

    pub(super) fn score(&self, node: u32) -> Option<Score> {
        (self.ending(node) != GOES_ON).then(|| Score::new(self.ending(node)))
    }

    #[inline(always)]
    pub(super) fn span(&self, node: u32) -> Range<usize> {
        match self.starts.get(node as usize..node as usize + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    #[inline(always)]
    pub(super) fn edges(&self, node: u32) -> &[Edge] {
        &self.edges[self.span(node)]
    }

    /// Gives the edges pushed since the last call to the first node that has none yet.
    #[inline]
    pub(super) fn close_node(&mut self) -> Result<(), Limit> {
        if self.edges.len() > MOST_EDGES {
            return Err(Limit::Size {
                what: "moves in all positions of a game",
                most: MOST_EDGES as u64,
            });
        }
        self.starts.push(self.edges.len() as u32)
    }

    /// Adds a whole node.
    #[inline]
    pub(super) fn push(&mut self, ending: i32, edges: &[Edge]) -> Result<(), Limit> {
        self.endings.push(ending)?;
        self.edges.extend_from_slice(edges)?;
        self.close_node()
    }

    /// The nodes, each after all that it leads to. `None` if there is a cycle.
    pub(super) fn leaves_first(&self, meter: &mut Meter) -> Result<Option<List<u32>>, Limit> {
        // One more than the nodes, since each is written before it is known to be next.
        let mut order = List::filled(0, self.endings.len() + 1, meter)?;
        let mut incoming = List::filled(0_u32, self.endings.len(), meter)?;
        for edges in self.edges.chunks(1 << 10) {
            meter.advance(edges.len() as u64)?;
            for edge in edges {
                incoming[edge.target() as usize] += 1;
            }
        }
        let (mut next, mut len) = (0, 0);
        for node in (0..self.nodes()).filter(|&node| incoming[node as usize] == 0) {
            (order[len], len) = (node, len + 1);
        }
        while next < len {
            let edges = self.edges(order[next]);
            meter.advance(1 + edges.len() as u64)?;
            for edge in edges {
                // No branch, since none could be predicted.
                let waits_for = &mut incoming[edge.target() as usize];
                *waits_for -= 1;
                (order[len], len) = (edge.target(), len + usize::from(*waits_for == 0));
            }
            next += 1;
        }
        if len < self.endings.len() {
            return Ok(None);
        }
        order.truncate(len);
        order.reverse();
        Ok(Some(order))
    }

    /// The lines of at most `plies` moves, with a node for each position at each depth.
    ///
    /// Unlike the nodes within some distance of the root, this does not depend on how positions are
    /// stored. Stops at a smaller depth once `most_size` is passed, and returns the depth reached.
    pub(super) fn unroll(
        &self,
        plies: usize,
        most_size: usize,
        meter: &mut Meter,
    ) -> Result<(Self, usize), Limit> {
        let mut unrolled = Self::new(meter.budget())?;
        let mut latest_copy = List::filled(0_u32, self.endings.len(), meter)?;
        let mut originals = List::filled(self.root, 1, meter)?;
        unrolled.endings.push(self.ending(self.root))?;
        let (mut depth, mut layer) = (0, 0..1);
        while depth < plies && !layer.is_empty() && unrolled.size() <= most_size {
            for node in layer.clone() {
                let edges = self.edges(originals[node as usize]);
                meter.advance(1 + edges.len() as u64)?;
                for edge in edges {
                    let copy = &mut latest_copy[edge.target() as usize];
                    if *copy < layer.end {
                        *copy = unrolled.nodes();
                        originals.push(edge.target())?;
                        unrolled.endings.push(self.ending(edge.target()))?;
                    }
                    unrolled.edges.push(edge.leading_to(*copy))?;
                    // Labels are numbered in the order of their first use, so none is skipped.
                    unrolled.labels = unrolled.labels.max(edge.label() + 1);
                }
                unrolled.close_node()?;
            }
            (depth, layer) = (depth + 1, layer.end..unrolled.nodes());
        }
        Ok((unrolled, if layer.is_empty() { plies } else { depth }))
    }
}
