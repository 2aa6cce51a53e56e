//! From a game's rules to its diagram, a layer at a time, and from numbers back to the game.

use super::diagram::{Diagram, Edge, GOES_ON, NONE};
use super::support::scratch;
use crate::error::{Limit, Result};
use crate::forward::forward;
use crate::game::{Game, broken, final_score};
use crate::graph::{Explorer, Graph, Options};
use crate::limits::{Meter, heap_bytes};
use crate::store::Positions;
use crate::value::Score;

/// A game in which being stuck is an ending, so that it shows as soon as a position is found.
pub(super) struct Explicit<'g, G> {
    game: &'g G,
}

impl<'g, G> Explicit<'g, G> {
    pub(super) fn new(game: &'g G) -> Self {
        Self { game }
    }
}

impl<G: Game> Game for Explicit<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    #[inline]
    fn ending(&self, position: &G::Position) -> Option<Score> {
        final_score(self.game, position)
    }

    forward!(start, moves_and_play, keeps_turn);
    forward!(canonical_and_key, names_and_picture);
}

/// A game that is explored to some depth, with its types hidden.
pub(super) trait Growing {
    /// Expands one more layer, if there is one.
    fn deepen(&mut self, meter: &mut Meter) -> Result<()>;
    /// All that is found. Nodes and labels are numbered breadth first.
    fn diagram(&self) -> &Diagram;
    fn is_complete(&self) -> bool;
    /// Whether each position has one depth, so that the diagram shows no line beyond the last layer.
    fn is_layered(&self) -> bool;
}

pub(super) struct Exploration<'g, G: Game> {
    game: &'g G,
    explorer: Explorer<'g, Explicit<'g, G>>,
    diagram: Diagram,
    /// For each label, the last node that used it.
    users: Vec<u32>,
}

impl<'g, G: Game> Exploration<'g, G> {
    pub(super) fn new(game: &'g Explicit<'g, G>, meter: &mut Meter) -> Result<Self> {
        let options = Options {
            labels: true,
            ..Options::default()
        };
        let explorer = Explorer::new(game, &game.start(), options, meter)?;
        let mut diagram = Diagram::new();
        copy_endings(explorer.graph(), &mut diagram, meter)?;
        Ok(Self {
            game: game.game,
            explorer,
            diagram,
            users: Vec::new(),
        })
    }

    pub(super) fn whole(game: &'g Explicit<'g, G>, meter: &mut Meter) -> Result<Self> {
        let mut exploration = Self::new(game, meter)?;
        while !exploration.is_complete() {
            exploration.deepen(meter)?;
        }
        Ok(exploration)
    }

    /// The move of each label.
    pub(super) fn moves(&self) -> &[G::Move] {
        self.explorer.moves()
    }

    /// The diagram and the move of each label. The memory of the positions is given back.
    pub(super) fn finish(self, meter: &mut Meter) -> (Diagram, Vec<G::Move>) {
        let (graph, moves) = self.explorer.into_graph();
        drop(graph);
        let moves = moves.into_vec();
        meter.free(self.users);
        (self.diagram, moves)
    }

    /// What finds the node of a position.
    pub(super) fn into_positions(self) -> Positions<G::Position> {
        self.explorer.into_graph_and_positions().1
    }

    /// The positions of some nodes, in rising order. The lines to them are played again.
    pub(super) fn positions(&self, nodes: &[u32], meter: &mut Meter) -> Result<Vec<G::Position>> {
        let (steps, wanted) = lines_to(&self.diagram, nodes, meter)?;
        let mut played = vec![self.game.start()];
        for (from, label) in steps {
            meter.tick()?;
            let position = (self.game).play(&played[from as usize], &self.moves()[label as usize]);
            meter.charge(heap_bytes(&position))?;
            meter.push(&mut played, position)?;
        }
        let mut wanted = wanted.into_iter();
        played.retain(|_| wanted.next() == Some(true));
        Ok(played)
    }

    /// The name of each label's move, in the first position that has it.
    pub(super) fn move_names(&self, meter: &mut Meter) -> Result<Vec<String>> {
        scratch(meter, |meter| {
            let (nodes, counts) = first_users(&self.diagram, meter)?;
            let (mut names, mut moves) = (Vec::new(), self.moves().iter());
            for (position, count) in self.positions(&nodes, meter)?.iter().zip(counts) {
                for mv in moves.by_ref().take(count as usize) {
                    meter.tick()?;
                    meter.push(&mut names, self.game.move_name(position, mv))?;
                }
            }
            Ok(names)
        })
    }

    /// The names of the moves of a line.
    pub(super) fn line_names(&self, line: &[u32], meter: &mut Meter) -> Result<Vec<String>> {
        let mut position = self.game.start();
        let named = |&label: &u32| {
            meter.tick()?;
            let mv = &self.moves()[label as usize];
            let name = self.game.move_name(&position, mv);
            position = self.game.play(&position, mv);
            Ok(name)
        };
        line.iter().map(named).collect()
    }
}

impl<G: Game> Growing for Exploration<'_, G> {
    fn deepen(&mut self, meter: &mut Meter) -> Result<()> {
        let depth = self.explorer.graph().layer_count();
        self.explorer.expand_to_depth(depth, meter)?;
        let new_labels = self.moves().len() - self.users.len();
        meter.reserve(&mut self.users, new_labels)?;
        self.users.resize(self.moves().len(), NONE);
        self.diagram.labels = self.users.len() as u32;
        let graph = self.explorer.graph();
        copy_endings(graph, &mut self.diagram, meter)?;
        if let Some((node, label)) = copy_edges(graph, &mut self.diagram, &mut self.users, meter)? {
            let position = &self.positions(&[node], meter)?[0];
            let name = (self.game).move_name(position, &self.moves()[label as usize]);
            return Err(broken(
                self.game,
                "moves",
                position,
                format!("it lists the move {} twice", crate::error::excerpt(&name)),
            ));
        }
        self.explorer.forget_expanded();
        Ok(())
    }

    fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    fn is_complete(&self) -> bool {
        self.explorer.graph().is_complete()
    }

    fn is_layered(&self) -> bool {
        self.explorer.graph().is_layered()
    }
}

fn copy_endings(graph: &Graph, diagram: &mut Diagram, meter: &mut Meter) -> Result<(), Limit> {
    let new = diagram.nodes()..graph.len() as u32;
    meter.reserve(&mut diagram.endings, new.len())?;
    let ending = |node| graph.ending(node).map_or(GOES_ON, Score::get);
    diagram.endings.extend(new.map(ending));
    Ok(())
}

/// Copies the edges of the newly expanded nodes. Stops at a node that has a label twice.
fn copy_edges(
    graph: &Graph,
    diagram: &mut Diagram,
    users: &mut [u32],
    meter: &mut Meter,
) -> Result<Option<(u32, u32)>, Limit> {
    meter.reserve(&mut diagram.edges, graph.edge_count())?;
    for node in diagram.starts.len() as u32 - 1..graph.expanded() as u32 {
        let labels = graph.labels(node);
        meter.advance(1 + labels.len() as u64)?;
        for &label in labels {
            if std::mem::replace(&mut users[label as usize], node) == node {
                return Ok(Some((node, label)));
            }
        }
        let edges = graph.edges(node).iter().zip(labels);
        let labelled = edges.map(|(it, &label)| Edge::new(label, it.keeps_turn(), it.target()));
        diagram.edges.extend(labelled);
        diagram.close_node(meter)?;
    }
    Ok(None)
}

/// The nodes that use a label for the first time, and how many each does.
fn first_users(diagram: &Diagram, meter: &mut Meter) -> Result<(Vec<u32>, Vec<u32>), Limit> {
    let (mut nodes, mut counts) = (Vec::new(), Vec::new());
    let (mut node, mut seen) = (0, 0);
    while seen < diagram.labels {
        let edges = diagram.edges(node);
        meter.advance(1 + edges.len() as u64)?;
        let new = edges.iter().filter(|edge| edge.label() >= seen).count() as u32;
        if new > 0 {
            meter.push(&mut nodes, node)?;
            meter.push(&mut counts, new)?;
        }
        (node, seen) = (node + 1, seen + new);
    }
    Ok((nodes, counts))
}

/// A move that is played again: from which earlier result, counted from 0 for the start, and its
/// label.
type Step = (u32, u32);

/// The steps of shortest lines to the rising `nodes`, and which results are those nodes.
fn lines_to(
    diagram: &Diagram,
    nodes: &[u32],
    meter: &mut Meter,
) -> Result<(Vec<Step>, Vec<bool>), Limit> {
    let count = nodes.last().map_or(1, |&last| last as usize + 1);
    let mut arrivals = vec![(0, 0)];
    meter.reserve(&mut arrivals, count)?;
    let mut node = 0;
    while arrivals.len() < count {
        meter.advance(1 + diagram.span(node).len() as u64)?;
        for edge in diagram.edges(node) {
            if edge.target() as usize == arrivals.len() && arrivals.len() < count {
                arrivals.push((node, edge.label()));
            }
        }
        node += 1;
    }
    // Marks the nodes on the lines with 0, and then numbers them.
    let mut results = meter.filled(NONE, count)?;
    results[0] = 0;
    for &(mut node) in nodes {
        while std::mem::replace(&mut results[node as usize], 0) == NONE {
            node = arrivals[node as usize].0;
        }
    }
    let mut nodes = nodes.iter().peekable();
    let (mut steps, mut wanted) = (Vec::new(), vec![nodes.next_if_eq(&&0).is_some()]);
    for (node, &(from, label)) in (0..).zip(&arrivals).skip(1) {
        meter.tick()?;
        if results[node as usize] == 0 {
            meter.push(&mut steps, (results[from as usize], label))?;
            meter.push(&mut wanted, nodes.next_if_eq(&&node).is_some())?;
            results[node as usize] = steps.len() as u32;
        }
    }
    meter.free(arrivals);
    meter.free(results);
    Ok((steps, wanted))
}
