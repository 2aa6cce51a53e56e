//! The nodes of a growing analysis, and those among them that the present question needs.

use std::ops::Range;

use crate::error::Limit;
use crate::graph::structure::{Edge, NodeId, edge_number};
use crate::limits::{Budget, Meter};
use crate::store::List;
use crate::value::{Score, Value};

const NO_PLACE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) enum Node {
    /// Its position is kept, or waits in the queue.
    Open,
    /// It was open when the question changed, and its position lies at this place.
    Parked(u32),
    /// Where its edges start and end.
    Expanded(u32, u32),
    /// A value in parts, which need no padding.
    Solved(Score, u32),
}

/// All nodes so far. The *members* are those that the root is known to lead to: all that were found
/// since it became the root, and the older ones that they reach.
pub(super) struct Region {
    nodes: List<Node>,
    edges: List<Edge>,
    /// The first node and edge that were found for this root.
    first: NodeId,
    first_edge: usize,
    older: List<NodeId>,
    /// By node, its place in `older`. A question may reach nearly all, so they are not hashed.
    older_places: List<u32>,
    /// The members before these have had their visit.
    next: NodeId,
    next_older: usize,
    unsolved: usize,
}

impl Region {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            nodes: List::new(budget),
            edges: List::new(budget),
            first: 0,
            first_edge: 0,
            older: List::new(budget),
            older_places: List::new(budget),
            next: 0,
            next_older: 0,
            unsolved: 0,
        }
    }

    /// Drops all members, and the edges that no node needs.
    pub(super) fn restart(&mut self) {
        if self.is_solved() {
            self.edges = List::new(self.edges.budget());
        }
        (self.first, self.first_edge) = (self.nodes.len() as NodeId, self.edges.len());
        (self.next, self.next_older) = (self.first, 0);
        for node in self.older.drain(..) {
            self.older_places[node as usize] = NO_PLACE;
        }
    }

    /// [`restart`](Self::restart) once all members are solved.
    pub(super) fn finish(&mut self) {
        self.edges.truncate(self.first_edge);
        self.restart();
    }

    pub(super) fn is_solved(&self) -> bool {
        self.unsolved == 0
    }

    /// Whether it has nodes that were found for another root.
    pub(super) fn has_older_nodes(&self) -> bool {
        self.first > 0
    }

    #[inline]
    pub(super) fn node(&self, node: NodeId) -> Node {
        self.nodes[node as usize]
    }

    #[inline]
    pub(super) fn value(&self, node: NodeId) -> Option<Value> {
        match self.node(node) {
            Node::Solved(score, plies) => Some(Value::new(score, plies)),
            _ => None,
        }
    }

    #[inline]
    fn span(&self, node: NodeId) -> Range<usize> {
        match self.node(node) {
            Node::Expanded(start, end) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    /// None unless the node is expanded and not solved.
    #[inline]
    pub(super) fn edges(&self, node: NodeId) -> &[Edge] {
        &self.edges[self.span(node)]
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub(super) fn members(&self) -> usize {
        self.older.len() + self.nodes.len() - self.first as usize
    }

    /// The member at a place. The older ones come first.
    #[inline]
    pub(super) fn member(&self, place: usize) -> NodeId {
        match place.checked_sub(self.older.len()) {
            Some(place) => self.first + place as NodeId,
            None => self.older[place],
        }
    }

    /// What finds the place of a member.
    #[inline]
    pub(super) fn places(&self) -> impl Fn(NodeId) -> usize + Copy {
        let (first, older) = (self.first, self.older.len());
        move |member| match member.checked_sub(first) {
            Some(place) => older + place as usize,
            None => self.older_places[member as usize] as usize,
        }
    }

    /// After this, [`admit`](Self::admit) cannot fail for a new node.
    #[inline]
    pub(super) fn reserve_node(&mut self) -> Result<(), Limit> {
        self.nodes.reserve(1)
    }

    /// Makes a node a member. The next number is a new node.
    #[inline]
    pub(super) fn admit(&mut self, node: NodeId, meter: &mut Meter) -> Result<(), Limit> {
        if node as usize == self.nodes.len() {
            self.nodes.push(Node::Open)?;
            self.unsolved += 1;
        } else if node < self.first {
            self.admit_older(node, meter)?;
        }
        Ok(())
    }

    #[inline]
    fn admit_older(&mut self, node: NodeId, meter: &mut Meter) -> Result<(), Limit> {
        let index = node as usize;
        if index >= self.older_places.len() {
            self.older_places.lengthen(index + 1, || NO_PLACE, meter)?;
        }
        if self.older_places[index] == NO_PLACE {
            self.older.push(node)?;
            self.older_places[index] = self.older.len() as u32 - 1;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn add_edge(&mut self, edge: Edge) -> Result<(), Limit> {
        self.edges.push(edge)
    }

    /// The next new node that has had no visit.
    #[inline]
    pub(super) fn next_new(&mut self) -> Option<NodeId> {
        let node = ((self.next as usize) < self.nodes.len()).then_some(self.next)?;
        self.next += 1;
        Some(node)
    }

    /// The next member whose moves are not known. Known ones are followed on the way.
    pub(super) fn next_open(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, Limit> {
        while let Some(&node) = self.older.get(self.next_older) {
            meter.advance(1 + self.span(node).len() as u64)?;
            for edge in self.span(node) {
                self.admit_older(self.edges[edge].target(), meter)?;
            }
            self.next_older += 1;
            if let Node::Open | Node::Parked(_) = self.node(node) {
                return Ok(Some(node));
            }
        }
        Ok(self.next_new())
    }

    pub(super) fn park(&mut self, node: NodeId, place: usize) {
        self.nodes[node as usize] = Node::Parked(place as u32);
    }

    /// Gives a node its edges, the last of which may be added later. With none it is lost.
    pub(super) fn close(&mut self, node: NodeId, edges: Range<usize>) -> Result<(), Limit> {
        if edges.is_empty() {
            self.solve(node, Value::loss_in(0));
        } else {
            let (start, end) = (edge_number(edges.start)?, edge_number(edges.end)?);
            self.nodes[node as usize] = Node::Expanded(start, end);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn solve(&mut self, node: NodeId, value: Value) {
        self.nodes[node as usize] = Node::Solved(value.score(), value.plies().unwrap_or(0));
        self.unsolved -= 1;
    }
}
