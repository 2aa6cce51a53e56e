//! From any game to a [`FileGame`].
//!
//! The walk goes depth first and counts the nodes of the tree as it goes, so a game that is too
//! large is refused long before all its positions are seen.

use std::ops::Range;

use super::builder::{Builder, TOO_MANY_NODES};
use super::file_game::{Branch, FileGame};
use crate::error::{Error, Result, excerpt};
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::output::{Distinct, Rules, Stacks};
use crate::store::{List, Step, Walk};

impl FileGame {
    /// The whole tree of a game, with the names of its moves and positions.
    ///
    /// # Errors
    ///
    /// [`Error::EndlessPlay`] if a position can repeat, and
    /// [`Error::Limit`] past [`MOST_NODES`](Self::MOST_NODES) or the default
    /// [`Limits`].
    pub fn of<G: Game>(game: &G) -> Result<Self> {
        Self::within(game, &Limits::new())
    }

    /// [`of`](Self::of), within limits.
    ///
    /// # Errors
    ///
    /// As for [`of`](Self::of).
    pub fn within<G: Game>(game: &G, limits: &Limits) -> Result<Self> {
        let meter = Meter::start(limits);
        unfold(&mut Stacks::new(game, meter.budget())?, meter)
    }
}

/// A node on the path. Its number is that of its position among the [`Rules`].
struct Open {
    node: usize,
    second_moves: bool,
    first_move: usize,
    first_branch: usize,
    nodes_before: usize,
}

struct Unfolding<'a> {
    rules: &'a mut dyn Rules,
    builder: Builder,
    /// A position need not know whose turn it is, and gets a node for each player who meets it.
    known: Distinct,
    /// For each node, the nodes of the tree beyond it; `None` while it is on the path.
    descendants: List<Option<u32>>,
    walk: Walk<Open, Range<usize>>,
    /// The branches that the nodes on the path have followed.
    branches: List<Branch>,
    /// The root, a node for each move that was listed, and the descendants of shared nodes.
    tree_nodes: usize,
}

fn unfold(rules: &mut dyn Rules, meter: Meter) -> Result<FileGame> {
    let budget = meter.budget();
    let mut it = Unfolding {
        rules,
        known: Distinct::new(budget),
        descendants: List::new(budget),
        walk: Walk::new(budget),
        branches: List::new(budget),
        tree_nodes: 1,
        builder: Builder::new(meter)?,
    };
    (it.known).find_or_add((0, false), it.rules, &mut it.builder.meter)?;
    it.enter(false)?;
    while let Some(step) = it.walk.step(&mut it.builder.meter)? {
        match step {
            Step::Child(mv) => it.follow(mv)?,
            Step::Leave(open) => {
                it.descendants[open.node] = Some((it.tree_nodes - open.nodes_before) as u32);
                it.rules.truncate_moves(open.first_move);
                (it.builder).set_branches(open.node as u32, &mut it.branches, open.first_branch)?;
            }
        }
    }
    // Named last, so that no time goes into the names of a game that is refused.
    let mut builder = it.builder;
    for node in 0..builder.nodes.len() {
        builder.nodes[node].name = builder.word(&it.rules.position_name(node))?;
    }
    let heading = builder.plain_heading()?;
    builder.finish(heading, None)
}

impl Unfolding<'_> {
    fn follow(&mut self, mv: usize) -> Result<()> {
        let from = self.walk.top().expect("a move has a node");
        let label = self.builder.word(&self.rules.move_name(from.node, mv))?;
        let (next, keeps_turn) = self.rules.play(from.node, mv)?;
        let second_moves = from.second_moves == keeps_turn;
        let meter = &mut self.builder.meter;
        let known = (self.known).find_or_add((next, second_moves), self.rules, meter)?;
        let target = known.unwrap_or(next) as u32;
        self.branches.push(Branch::new(label, target, keeps_turn))?;
        let Some(known) = known else {
            return self.enter(second_moves);
        };
        let descendants = self.descendants[known].ok_or_else(|| Error::EndlessPlay {
            position: excerpt(&self.rules.position_name(next)),
        })?;
        self.rules.truncate_positions(next);
        self.count(descendants as usize)
    }

    /// Goes into the position that was pushed last.
    fn enter(&mut self, second_moves: bool) -> Result<()> {
        let node = self.builder.add_node()? as usize;
        let ending = self.rules.ending(node)?;
        self.builder.nodes[node].ending = ending;
        if ending.is_some() {
            return Ok(self.descendants.push(Some(0))?);
        }
        self.descendants.push(None)?;
        let too_many = FileGame::MOST_NODES + 1 - self.tree_nodes;
        let moves = self.rules.moves(node, too_many, &mut self.builder.meter)?;
        let open = Open {
            node,
            second_moves,
            first_move: moves.start,
            first_branch: self.branches.len(),
            nodes_before: self.tree_nodes,
        };
        self.count(moves.len())?;
        Ok(self.walk.enter(open, moves)?)
    }

    fn count(&mut self, nodes: usize) -> Result<()> {
        self.tree_nodes += nodes;
        match self.tree_nodes {
            ..=FileGame::MOST_NODES => Ok(()),
            _ => Err(TOO_MANY_NODES.into()),
        }
    }
}
