//! The shape of a game, with its positions and moves reduced to numbers.

use std::ops::Range;

use crate::error::Limit;
use crate::limits::Budget;
use crate::store::List;
use crate::value::Score;

/// The most moves, summed over all positions, that a graph can hold.
const MOST_EDGES: u64 = u32::MAX as u64;

/// A position's number. Nodes are numbered breadth first, from [`Graph::ROOT`].
pub(crate) type NodeId = u32;

/// No ending has this score, since it has no negative.
const NO_ENDING: i32 = i32::MIN;

/// One move: where it leads, and whether the same player moves again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edge(u32);

impl Edge {
    #[inline]
    pub(crate) fn new(target: NodeId, keeps_turn: bool) -> Self {
        Self(target << 1 | u32::from(keeps_turn))
    }

    #[inline]
    pub(crate) fn target(self) -> NodeId {
        self.0 >> 1
    }

    #[inline]
    pub(crate) fn keeps_turn(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The positions that an [`Explorer`](super::Explorer) has found, and the moves between them.
///
/// A node's ending is known as soon as it is found, and its edges once it is *expanded*. The
/// expanded nodes are the first [`expanded`](Graph::expanded) ones.
#[derive(Debug)]
pub(crate) struct Graph {
    /// The first nodes, of which a census has dropped the endings and edges.
    forgotten: usize,
    endings: List<i32>,
    /// Where the edges of each expanded node end.
    edge_ends: List<u32>,
    edges: List<Edge>,
    labels: List<u32>,
    /// Where the nodes of each depth end, as far as all of them are found.
    layer_ends: List<NodeId>,
    has_shortcuts: bool,
}

impl Graph {
    /// The position from which the exploration began.
    pub(crate) const ROOT: NodeId = 0;

    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            forgotten: 0,
            endings: List::new(budget),
            edge_ends: List::new(budget),
            edges: List::new(budget),
            labels: List::new(budget),
            layer_ends: List::new(budget),
            has_shortcuts: false,
        }
    }

    /// The number of nodes found.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.forgotten + self.endings.len()
    }

    /// The nodes found.
    #[inline]
    pub(crate) fn nodes(&self) -> Range<NodeId> {
        0..self.len() as NodeId
    }

    /// The number of nodes whose edges are known.
    #[inline]
    pub(crate) fn expanded(&self) -> usize {
        self.forgotten + self.edge_ends.len()
    }

    /// Whether every reachable position is found and expanded.
    #[inline]
    pub(crate) fn is_complete(&self) -> bool {
        self.expanded() == self.len()
    }

    /// Whether every edge leads one layer down, which also rules out cycles.
    #[inline]
    pub(crate) fn is_layered(&self) -> bool {
        !self.has_shortcuts
    }

    /// The number of edges of all expanded nodes.
    #[inline]
    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The numbers of a node's edges, for tables with an entry for each edge.
    #[inline]
    pub(crate) fn edge_range(&self, node: NodeId) -> Range<usize> {
        let node = node as usize - self.forgotten;
        match self.edge_ends.get(node) {
            None => 0..0,
            Some(&end) if node == 0 => 0..end as usize,
            Some(&end) => self.edge_ends[node - 1] as usize..end as usize,
        }
    }

    /// A node's edges in the order of `moves`; none if it is not expanded.
    #[inline]
    pub(crate) fn edges(&self, node: NodeId) -> &[Edge] {
        &self.edges[self.edge_range(node)]
    }

    /// For each of a node's edges, its move's place in [`Explorer::moves`](super::Explorer::moves).
    /// Needs [`Options::labels`](super::Options::labels).
    #[inline]
    pub(crate) fn labels(&self, node: NodeId) -> &[u32] {
        &self.labels[self.edge_range(node)]
    }

    /// What [`Game::ending`](crate::Game::ending) says of a node.
    #[inline]
    pub(crate) fn ending(&self, node: NodeId) -> Option<Score> {
        let points = self.endings[node as usize - self.forgotten];
        (points != NO_ENDING).then_some(Score::new(points))
    }

    /// The score where play is known to be over: the ending, or a loss with no move.
    #[inline]
    pub(crate) fn final_score(&self, node: NodeId) -> Option<Score> {
        let is_stuck = || (node as usize) < self.expanded() && self.edge_range(node).is_empty();
        self.ending(node)
            .or_else(|| is_stuck().then_some(Score::LOSS))
    }

    /// The number of depths, from 0 on, at which every node is found.
    #[inline]
    pub(crate) fn layer_count(&self) -> usize {
        self.layer_ends.len()
    }

    /// The nodes whose shortest line from the root has `depth` moves; none from
    /// [`layer_count`](Graph::layer_count) on.
    #[inline]
    pub(crate) fn layer(&self, depth: usize) -> Range<NodeId> {
        match self.layer_ends.get(depth) {
            None => 0..0,
            Some(&end) if depth == 0 => 0..end,
            Some(&end) => self.layer_ends[depth - 1]..end,
        }
    }

    /// The moves in a shortest line from the root to a node.
    pub(crate) fn depth(&self, node: NodeId) -> usize {
        self.layer_ends.partition_point(|&end| end <= node)
    }

    pub(super) fn has_forgotten(&self) -> bool {
        self.forgotten > 0
    }

    /// Drops the endings and edges of the expanded nodes, which may not be asked for again.
    pub(super) fn forget_expanded(&mut self) {
        self.endings.drain(..self.edge_ends.len());
        self.forgotten += self.edge_ends.len();
        self.edge_ends.clear();
        self.edges.clear();
        self.labels.clear();
    }

    #[inline]
    pub(super) fn add_node(&mut self, ending: Option<Score>) -> Result<(), Limit> {
        self.endings.push(ending.map_or(NO_ENDING, Score::get))
    }

    /// Adds the next edge out of the last layer.
    #[inline]
    pub(super) fn add_edge(&mut self, edge: Edge) -> Result<(), Limit> {
        self.has_shortcuts |= Some(&edge.target()) < self.layer_ends.last();
        self.edges.push(edge)
    }

    #[inline]
    pub(super) fn add_label(&mut self, label: u32) -> Result<(), Limit> {
        self.labels.push(label)
    }

    /// Marks the next node as expanded. The last of its `edges` may be added later.
    #[inline]
    pub(super) fn close_node(&mut self, edges: usize) -> Result<(), Limit> {
        let start = self.edge_ends.last().map_or(0, |&end| end as usize);
        self.edge_ends.push(edge_number(start + edges)?)
    }

    /// Makes the nodes that are found and not expanded a layer, if there are any.
    pub(super) fn close_layer(&mut self) -> Result<(), Limit> {
        if self.is_complete() {
            return Ok(());
        }
        let end = self.len() as NodeId;
        self.layer_ends.push(end)
    }
}

/// The number of an edge, if a graph can hold so many.
#[inline]
pub(super) fn edge_number(edges: usize) -> Result<u32, Limit> {
    u32::try_from(edges).map_err(|_| Limit::Size {
        what: "moves in all positions of a game",
        most: MOST_EDGES,
    })
}
