//! From a game to its tree.

use super::forest::{Draft, Forest};
use super::node::{Branch, Run, Tree};
use crate::error::{Limit, Result};
use crate::game::Game;
use crate::graph::{Explorer, Graph, NodeId, Options};
use crate::limits::{Limits, Meter};
use crate::store::List;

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

    /// [`Tree::of`], within limits. The tree counts against [shared](Limits::shared) ones for as
    /// long as its root lives.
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
    let (mut forest, mut draft) = (Forest::new(meter.budget()), Draft::new(meter.budget()));
    let mut trees = List::filled(None::<Tree>, graph.len(), meter)?;
    for &node in bottom_up {
        for edge in graph.edges(node) {
            meter.tick()?;
            let subtree = trees[edge.target() as usize].clone();
            draft.push(Run::single(Branch {
                subtree: subtree.expect("a target comes before its source"),
                keeps_turn: edge.keeps_turn(),
            }))?;
        }
        meter.tick()?;
        trees[node as usize] = Some(match graph.ending(node) {
            Some(score) => forest.share(Tree::scored_leaf(score), meter)?,
            None => forest.node(&mut draft, meter)?,
        });
    }
    let root = trees.swap_remove(Graph::ROOT as usize);
    drop(trees);
    Ok(forest.finish(root.expect("the root comes last")))
}
