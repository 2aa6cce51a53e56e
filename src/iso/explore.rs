//! From a game's rules to its automaton, a layer at a time.

use super::automaton::{Automaton, Edge, GOES_ON, NONE};
use super::replay::Replay;
use super::rules::Rules;
use crate::error::{Limit, Result};
use crate::limits::Meter;
use crate::store::{DeepList, List};
use crate::value::Score;

/// The automaton of all of a game.
pub(super) fn explore(rules: &mut dyn Rules, meter: &mut Meter) -> Result<Automaton> {
    let mut exploration = Exploration::new(rules, meter)?;
    while !exploration.is_complete() {
        exploration.deepen(meter)?;
    }
    Ok(exploration.automaton)
}

/// A game that is explored to some depth.
pub(super) struct Exploration<'r> {
    pub(super) rules: &'r mut dyn Rules,
    /// All that is found. Nodes and labels are numbered breadth first.
    pub(super) automaton: Automaton,
    /// For each label, the last node that used it.
    users: List<u32>,
}

impl<'r> Exploration<'r> {
    pub(super) fn new(rules: &'r mut dyn Rules, meter: &mut Meter) -> Result<Self> {
        let mut exploration = Self {
            rules,
            automaton: Automaton::new(meter.budget())?,
            users: List::new(meter.budget()),
        };
        exploration.copy_layer(meter)?;
        Ok(exploration)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.rules.graph().is_complete()
    }

    /// Expands one more layer, if there is one.
    pub(super) fn deepen(&mut self, meter: &mut Meter) -> Result<()> {
        self.rules.expand_layer(meter)?;
        self.copy_layer(meter)
    }

    /// Copies the endings of the nodes that are newly found, and the edges of those newly expanded.
    fn copy_layer(&mut self, meter: &mut Meter) -> Result<()> {
        let (graph, automaton) = (self.rules.graph(), &mut self.automaton);
        self.users.lengthen(self.rules.labels(), || NONE, meter)?;
        let users = &mut *self.users;
        automaton.labels = users.len() as u32;
        let found = automaton.nodes()..graph.len() as u32;
        let ending = |node| graph.ending(node).map_or(GOES_ON, Score::get);
        automaton.endings.extend_exact(found.map(ending))?;
        automaton.edges.reserve(graph.edge_count())?;
        for node in automaton.starts.len() as u32 - 1..graph.expanded() as u32 {
            let labels = graph.labels(node);
            meter.advance(1 + labels.len() as u64)?;
            for &label in labels {
                if std::mem::replace(&mut users[label as usize], node) == node {
                    let replay = Replay::to(List::filled(node, 1, meter)?, automaton, meter)?;
                    return Err(self.rules.listed_twice(&replay, label, meter)?);
                }
            }
            let edges = graph.edges(node).iter().zip(labels);
            let edges = edges.map(|(it, &label)| Edge::new(label, it.keeps_turn(), it.target()));
            automaton.edges.extend_exact(edges)?;
            automaton.close_node()?;
        }
        Ok(())
    }

    /// The name of each label's move, in the first position that has it.
    pub(super) fn move_names(&self, meter: &mut Meter) -> Result<DeepList<String>, Limit> {
        let mut first_users = List::with_capacity(self.users.len(), meter.budget())?;
        let mut node = 0;
        while first_users.len() < self.users.len() {
            meter.advance(1 + self.automaton.span(node).len() as u64)?;
            for edge in self.automaton.edges(node) {
                if edge.label() as usize == first_users.len() {
                    first_users.push(node)?;
                }
            }
            node += 1;
        }
        let replay = Replay::to(first_users, &self.automaton, meter)?;
        self.rules.move_names(&replay, meter)
    }
}
