//! The nodes and branches of a picture, apart from any game and any format.

use std::fmt;
use std::ops::Range;

use super::options::Options;
use crate::limits::Charge;
use crate::picture::Picture;
use crate::store::List;
use crate::value::{Outcome, Value};

pub(super) const MOST_NODES: usize = 20_000;
pub(super) const MOST_DETOURS: usize = 500_000;
pub(super) const MOST_CELLS: usize = 1024;

#[derive(Debug)]
pub(super) struct Diagram {
    /// Breadth first, from the root.
    pub(super) nodes: List<Node>,
    pub(super) branches: List<Branch>,
    /// For the names and boards that they own.
    pub(super) owned: Charge,
    pub(super) options: Options,
    /// Whether results are shown for the player to move, because that can be either of them.
    pub(super) for_mover: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// Its number among the rules, while the diagram is made.
    pub(super) position: usize,
    /// The plies of the shortest line to it.
    pub(super) depth: u32,
    /// The row of nodes that it stands in.
    pub(super) layer: usize,
    pub(super) name: String,
    pub(super) board: Option<Picture>,
    /// For the player to move.
    pub(super) value: Option<Value>,
    /// Whether it is the turn of the player who does not move at the root.
    pub(super) other_moves: bool,
    pub(super) cut: Option<Cut>,
    pub(super) branches: Range<usize>,
}

/// What lies beyond a node at the greatest depth.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cut {
    Nodes(u64),
    Moves(u64),
}

#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub(super) source: usize,
    pub(super) target: usize,
    pub(super) name: String,
    /// How many moves it stands for.
    pub(super) folded: usize,
    pub(super) keeps_turn: bool,
}

impl Diagram {
    pub(super) fn branches_of(&self, node: usize) -> &[Branch] {
        &self.branches[self.nodes[node].branches.clone()]
    }

    pub(super) fn is_tree(&self) -> bool {
        self.branches.len() + 1 == self.nodes.len()
    }

    /// A node's value as it is shown.
    pub(super) fn verdict(&self, node: &Node) -> Option<Value> {
        let turned = node.other_moves && !self.for_mover;
        node.value.map(|value| if turned { -value } else { value })
    }

    /// What a node says is cut off.
    pub(super) fn cut_mark(&self, node: &Node) -> Option<String> {
        let cut = node.cut.filter(|_| self.options.cut_marks);
        cut.map(|cut| cut.to_string())
    }

    pub(super) fn is_best(&self, branch: &Branch) -> bool {
        let (before, after) = (&self.nodes[branch.source], &self.nodes[branch.target]);
        let worth = (after.value).map(|value| value.before_move(branch.keeps_turn));
        worth.is_some() && worth == before.value
    }

    /// Takes the names off the branches if they only repeat those of the nodes, as in a Newick tree.
    pub(super) fn drop_repeated_names(&mut self) {
        let target = |branch: &Branch| &self.nodes[branch.target];
        let repeats =
            |branch: &Branch| target(branch).board.is_none() && target(branch).name == branch.name;
        let is_unnamed = |branch: &Branch| target(branch).name.is_empty();
        if self.is_tree() && (self.branches.iter()).all(|it| repeats(it) || is_unnamed(it)) {
            for branch in self.branches.iter_mut().filter(|branch| repeats(branch)) {
                branch.name.clear();
            }
        }
    }

    /// What a branch is labelled with, given its move's name as it is to be shown.
    pub(super) fn label(&self, branch: &Branch, name: &str) -> String {
        let name = if self.options.move_names { name } else { "" };
        match branch.folded {
            1 => name.to_owned(),
            count => format!("{name} ×{count}").trim_start().to_owned(),
        }
    }

    /// An outcome in words, as `first wins`.
    pub(super) fn meaning(&self, outcome: Outcome) -> String {
        let [at_root, other] = &self.options.players;
        match (outcome, self.for_mover) {
            (Outcome::Draw, _) => "draw".to_owned(),
            (Outcome::Win, false) => format!("{at_root} wins"),
            (Outcome::Loss, false) => format!("{other} wins"),
            (Outcome::Win, true) => "mover wins".to_owned(),
            (Outcome::Loss, true) => "mover loses".to_owned(),
        }
    }

    /// A verdict in words, as `first wins by 7 in 3`.
    pub(super) fn sentence(&self, verdict: Value) -> String {
        let sentence = format!("{} {}", self.meaning(verdict.outcome()), margin(verdict));
        sentence.trim_end().to_owned()
    }

    /// What stands beside a verdict's mark. Without positions, nodes are kept small.
    pub(super) fn caption(&self, verdict: Value) -> String {
        match self.options.positions {
            true => margin(verdict),
            false => String::new(),
        }
    }

    /// The marks that the legend explains: those that the picture uses.
    pub(super) fn legend(&self) -> Vec<(Mark, String)> {
        let occurs = |&outcome: &Outcome| {
            let mut verdicts = self.nodes.iter().filter_map(|node| self.verdict(node));
            verdicts.any(|verdict| verdict.outcome() == outcome)
        };
        let outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw].into_iter();
        let mut legend: Vec<_> = (outcomes.filter(occurs))
            .map(|outcome| (Mark::Outcome(outcome), self.meaning(outcome)))
            .collect();
        if self.branches.iter().any(|branch| self.is_best(branch)) {
            legend.push((Mark::BestMove, "best move".to_owned()));
        }
        if self.branches.iter().any(|branch| branch.keeps_turn) {
            legend.push((Mark::KeepsTurn, "moves again".to_owned()));
        }
        legend.retain(|_| self.options.legend);
        legend
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Mark {
    Outcome(Outcome),
    BestMove,
    KeepsTurn,
}

impl Node {
    pub(super) fn is_final(&self) -> bool {
        self.branches.is_empty() && self.cut.is_none()
    }
}

/// By how much and how soon, as `by 7 in 3`. Either part is left out where it says nothing.
fn margin(verdict: Value) -> String {
    match (verdict.score().get().abs(), verdict.plies().unwrap_or(0)) {
        (..=1, 0) => String::new(),
        (..=1, plies) => format!("in {plies}"),
        (points, 0) => format!("by {points}"),
        (points, plies) => format!("by {points} in {plies}"),
    }
}

pub(super) fn glyph(outcome: Outcome) -> char {
    match outcome {
        Outcome::Win => '▲',
        Outcome::Loss => '▼',
        Outcome::Draw => '●',
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, noun) = match *self {
            Self::Nodes(count) => (count, "node"),
            Self::Moves(count) => (count, "move"),
        };
        write!(f, "+{count} {noun}{}", if count == 1 { "" } else { "s" })
    }
}
