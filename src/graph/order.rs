//! Ways through a graph: from the leaves up, against the edges, and down to one node.

use super::structure::{Edge, Graph, NodeId};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::{List, Step, Walk};

/// A node from which play can come back to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cycle(pub(crate) NodeId);

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Ahead,
    Open,
    Done,
}

impl Graph {
    /// Every node after all of its targets, or else a cycle.
    pub(crate) fn bottom_up(
        &self,
        meter: &mut Meter,
    ) -> Result<Result<List<NodeId>, Cycle>, Limit> {
        if self.is_layered() {
            return List::collect(self.nodes().rev(), meter).map(Ok);
        }
        let mut order = List::with_capacity(self.len(), meter.budget())?;
        let mut visits = List::filled(Visit::Ahead, self.len(), meter)?;
        let mut walk = Walk::new(meter.budget());
        visits[Self::ROOT as usize] = Visit::Open;
        walk.enter(Self::ROOT, self.edges(Self::ROOT).iter())?;
        while let Some(step) = walk.step(meter)? {
            match step {
                Step::Child(edge) => match visits[edge.target() as usize] {
                    Visit::Done => {}
                    Visit::Open => return Ok(Err(Cycle(edge.target()))),
                    Visit::Ahead => {
                        visits[edge.target() as usize] = Visit::Open;
                        walk.enter(edge.target(), self.edges(edge.target()).iter())?;
                    }
                },
                Step::Leave(node) => {
                    visits[node as usize] = Visit::Done;
                    order.push(node)?;
                }
            }
        }
        Ok(Ok(order))
    }

    /// A shortest line from the root to `goal`: each node on the way, and which of its edges to
    /// take. It may scan the whole graph.
    pub(crate) fn line_to(
        &self,
        mut goal: NodeId,
        meter: &mut Meter,
    ) -> Result<List<(NodeId, usize)>, Limit> {
        let mut line = List::new(meter.budget());
        for depth in (0..self.depth(goal)).rev() {
            for node in self.layer(depth) {
                let edges = self.edges(node);
                meter.advance(1 + edges.len() as u64)?;
                if let Some(choice) = edges.iter().position(|edge| edge.target() == goal) {
                    line.push((node, choice))?;
                    goal = node;
                    break;
                }
            }
        }
        line.reverse();
        Ok(line)
    }
}

/// The edges of a graph, turned round.
#[derive(Debug)]
pub(crate) struct Predecessors {
    starts: List<u32>,
    edges: List<Edge>,
}

impl Predecessors {
    pub(crate) fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, Limit> {
        let mut starts = List::filled(0_u32, graph.len() + 1, meter)?;
        for edge in graph.nodes().flat_map(|node| graph.edges(node)) {
            meter.tick()?;
            starts[edge.target() as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            meter.tick()?;
            total += *start;
            *start = total;
        }
        // Each entry now is where its node's edges end, and counts down to where they start.
        let mut edges = List::filled(Edge::new(0, false), graph.edge_count(), meter)?;
        for node in graph.nodes().rev() {
            meter.advance(1 + graph.edges(node).len() as u64)?;
            for edge in graph.edges(node) {
                let start = &mut starts[edge.target() as usize];
                *start -= 1;
                edges[*start as usize] = Edge::new(node, edge.keeps_turn());
            }
        }
        Ok(Self { starts, edges })
    }

    /// One edge for each move into `node`. Its target is where that move is played.
    #[inline]
    pub(crate) fn of(&self, node: NodeId) -> &[Edge] {
        let node = node as usize;
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}
