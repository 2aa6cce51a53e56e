//! What a verdict may ask of a game that is explored.

use crate::error::Result;
use crate::graph::{Edge, Graph, NodeId};
use crate::limits::Meter;
use crate::nimber::Nimber;
use crate::store::List;
use crate::value::{Bounds, Value};

/// A complete graph, and what its game says of each node.
pub(super) trait Hints {
    fn graph(&self) -> &Graph;
    fn describe(&self, node: NodeId) -> String;
    fn bounds(&self, node: NodeId, threshold: Value) -> Bounds;
    fn nimber(&self, node: NodeId) -> Option<Nimber>;

    /// The first move whose edge `is_best`, if there is a shortlist and it has no such move.
    fn missed_move(
        &self,
        node: NodeId,
        is_best: &dyn Fn(Edge) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<String>>;

    /// Where each move stands among the edges of both nodes. If they differ in a move or a turn,
    /// `banked` at `origin` is to blame.
    fn pair_moves(
        &mut self,
        origin: NodeId,
        nodes: [NodeId; 2],
        meter: &mut Meter,
    ) -> Result<List<[usize; 2]>>;
}
