//! Ways through a graph: from the leaves up, against the edges, and down to one node.

use super::structure::{Edge, Graph, NodeId};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::{Buckets, List, Step, Walk};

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
pub(crate) struct Predecessors(Buckets<Edge>);

impl Predecessors {
    pub(crate) fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, Limit> {
        let nodes = graph.len() as NodeId;
        // From the last node, so that each node's predecessors stand in rising order.
        let reversed = |from_last| {
            let node = nodes - 1 - from_last;
            (graph.edges(node).iter())
                .map(move |it| (it.target(), Edge::new(node, it.keeps_turn())))
        };
        Buckets::new(nodes, nodes, reversed, meter).map(Self)
    }

    /// One edge for each move into `node`. Its target is where that move is played.
    #[inline]
    pub(crate) fn of(&self, node: NodeId) -> &[Edge] {
        self.0.of(node)
    }
}
