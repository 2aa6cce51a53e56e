//! A minimal automaton as a relation, which each of its members can look along.
//!
//! A renaming between minimal automata is an isomorphism of their triples of node, label and
//! target. Labels and nodes are the *vertices* of that relation, the labels first.

use super::automaton::{Automaton, Edge};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::Buckets;

/// A triple as one of its vertices sees it: the next two, going round from source over label to
/// target.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    pub(super) others: [u32; 2],
    /// Twice the vertex's own place in the triple, plus 1 if the move keeps the turn.
    pub(super) kind: u8,
}

/// A minimal automaton, with the triples of each vertex.
#[derive(Debug)]
pub(super) struct Incidence<'a> {
    pub(super) automaton: &'a Automaton,
    pub(super) links: Buckets<Link>,
}

impl<'a> Incidence<'a> {
    pub(super) fn new(automaton: &'a Automaton, meter: &mut Meter) -> Result<Self, Limit> {
        let links_from = |node| {
            automaton.edges(node).iter().flat_map(move |edge| {
                let (source, label) = (automaton.labels + node, edge.label());
                let target = automaton.labels + edge.target();
                let link = |place: u8, others| Link {
                    others,
                    kind: 2 * place + u8::from(edge.keeps_turn()),
                };
                [
                    (source, link(0, [label, target])),
                    (label, link(1, [target, source])),
                    (target, link(2, [source, label])),
                ]
            })
        };
        let vertices = automaton.labels + automaton.nodes();
        let links = Buckets::new(vertices, automaton.nodes(), links_from, meter)?;
        Ok(Self { automaton, links })
    }

    pub(super) fn vertices(&self) -> u32 {
        self.automaton.labels + self.automaton.nodes()
    }

    pub(super) fn has_triple(&self, [source, label, target]: [u32; 3], keeps_turn: bool) -> bool {
        let edge = Edge::new(label, keeps_turn, target - self.automaton.labels);
        let edges = self.automaton.edges(source - self.automaton.labels);
        edges.binary_search(&edge).is_ok()
    }
}
