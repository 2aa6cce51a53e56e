//! From a game to its tree.

use super::{Branch, Forest, Run, Tree};
use crate::error::{Limit, Result};
use crate::game::Game;
use crate::graph::{Explorer, Graph, NodeId, Options};
use crate::limits::{Limits, Meter};

impl Tree {
    /// The tree of all lines of play. The work grows with the positions, not with the nodes.
    ///
    /// ```
    /// use treeplay::Tree;
    /// use treeplay::games::LineGame;
    ///
    /// let tree = Tree::of(&LineGame::tic_tac_toe())?;
    /// assert_eq!(tree.nodes(), 549_946);
    /// assert_eq!(tree.distinct_subtrees(), 223);
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`EndlessPlay`](crate::Error::EndlessPlay) if a position can repeat,
    /// [`InvalidScore`](crate::Error::InvalidScore) for a score of `i32::MIN`, and
    /// [`Limit`](crate::Error::Limit) if the positions do not fit the default memory limit.
    pub fn of<G: Game>(game: &G) -> Result<Self> {
        Self::within(game, &Limits::new())
    }

    /// [`Tree::of`], within limits.
    ///
    /// # Errors
    ///
    /// As for [`Tree::of`], and [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn within<G: Game>(game: &G, limits: &Limits) -> Result<Self> {
        let meter = &mut Meter::start(limits);
        // `canonical` keeps the choices but not the number of equal ones, so it cannot help here.
        let explorer = Explorer::whole(game, &game.start(), Options::default(), meter)?;
        let order = explorer.bottom_up(meter)?;
        let (graph, _) = explorer.into_graph();
        Ok(unfold(&graph, &order, meter)?)
    }
}

fn unfold(graph: &Graph, bottom_up: &[NodeId], meter: &mut Meter) -> Result<Tree, Limit> {
    let mut forest = Forest::default();
    let mut trees = meter.filled(Tree::leaf(), graph.len())?;
    for &node in bottom_up {
        let edges = graph.edges(node);
        meter.advance(1 + edges.len() as u64)?;
        let draft_bytes = edges.len() * size_of::<Run>();
        meter.charge(draft_bytes)?;
        let runs = edges.iter().map(|edge| {
            Run::single(Branch {
                subtree: trees[edge.target() as usize].clone(),
                keeps_turn: edge.keeps_turn(),
            })
        });
        let draft = match graph.ending(node) {
            Some(score) => Tree::scored_leaf(score),
            None => Tree::from_runs(runs.collect()),
        };
        meter.release(draft_bytes);
        let known = forest.len();
        let tree = forest.share(draft);
        if forest.len() > known {
            meter.charge(tree.root_bytes() + Forest::BYTES_PER_TREE)?;
        }
        trees[node as usize] = tree;
    }
    Ok(trees.swap_remove(Graph::ROOT as usize))
}
