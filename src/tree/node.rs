//! How a tree is stored, and dropped without recursion.

use std::cmp::Ordering;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use crate::count::Count;
use crate::limits::Charge;
use crate::value::Score;

/// A finite game tree: a shape, a score at each leaf, and the branches that keep the turn.
///
/// Branches have no names and no order, so two trees are equal exactly when they are isomorphic.
/// Trees are immutable and share their subtrees, and a clone costs a reference count. They sort
/// by size, as far as 64 bits count it, and then in a fixed order that means nothing.
///
/// A tree is a [`Game`](crate::Game) too, with its scores and extra turns.
/// [`TreeClimbing`](crate::games::TreeClimbing) plays its shape alone.
///
/// ```
/// use treeplay::Tree;
/// use treeplay::games::NumberGame;
///
/// // From 4 the moves lead to 2 and to 1.
/// let one = Tree::leaf();
/// let two = Tree::node([one.clone()]);
/// let four = Tree::node([two, one]);
/// assert_eq!(Tree::of(&NumberGame::new(4)?)?, four);
/// assert_eq!(four.nodes(), 4);
/// assert_eq!(four.distinct_subtrees(), 3);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone)]
pub struct Tree(Arc<Node>);

/// One move of a [`Tree`]: the subtree that it leads to, and who moves there.
///
/// ```
/// use treeplay::tree::Branch;
/// use treeplay::{Score, Tree, Value, solve};
///
/// let tree = Tree::node([Branch::keeping_turn(Tree::scored_leaf(Score::WIN))]);
/// assert_eq!(solve(&tree)?.value(), Value::win_in(1));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Branch {
    pub(super) subtree: Tree,
    pub(super) keeps_turn: bool,
}

impl Branch {
    /// A move after which the same player moves again. An ordinary one is `Branch::from(subtree)`.
    pub fn keeping_turn(subtree: Tree) -> Self {
        Self {
            subtree,
            keeps_turn: true,
        }
    }

    /// The rest of the game.
    pub fn subtree(&self) -> &Tree {
        &self.subtree
    }

    /// Whether the same player moves again.
    pub fn keeps_turn(&self) -> bool {
        self.keeps_turn
    }
}

impl From<Tree> for Branch {
    fn from(subtree: Tree) -> Self {
        Self {
            subtree,
            keeps_turn: false,
        }
    }
}

impl Tree {
    /// A single node, where the player to move has lost.
    pub fn leaf() -> Self {
        Self::scored_leaf(Score::LOSS)
    }

    /// A single node, where the player to move gets `score`.
    pub fn scored_leaf(score: Score) -> Self {
        Self(Arc::new(Node::new(score, Box::default())))
    }

    /// A root with these subtrees or [`Branch`]es; with none, a [`leaf`](Tree::leaf).
    pub fn node(branches: impl IntoIterator<Item: Into<Branch>>) -> Self {
        Self::from_runs(branches.into_iter().map(Run::single).collect())
    }

    /// The result for the player to move at the root, if the root is a leaf.
    pub fn score(&self) -> Option<Score> {
        self.is_leaf().then_some(self.0.score)
    }

    /// Whether the root has no branch.
    pub fn is_leaf(&self) -> bool {
        self.runs().is_empty()
    }

    /// The branches of the root, smallest first.
    pub fn branches(&self) -> impl Iterator<Item = &Branch> {
        let runs = self.runs().iter();
        runs.flat_map(|run| std::iter::repeat_n(&run.branch, run.saturated_copies()))
    }

    /// The different branches of the root, smallest first, and how often each occurs.
    pub fn distinct_branches(&self) -> impl ExactSizeIterator<Item = (&Branch, &Count)> {
        self.runs().iter().map(|run| (&run.branch, &run.copies))
    }

    /// The moves in the longest line of play.
    pub fn height(&self) -> usize {
        self.0.height
    }

    /// A root with these branches, in any order and with any repeats. No run may be empty.
    pub(crate) fn from_runs(mut runs: Vec<Run>) -> Self {
        runs.sort_unstable_by(|a, b| a.branch.cmp(&b.branch));
        runs.dedup_by(|later, kept| {
            let repeats = later.branch == kept.branch;
            if repeats {
                kept.copies.0 += &later.copies.0;
            }
            repeats
        });
        Self(Arc::new(Node::new(Score::LOSS, runs.into())))
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.0.runs
    }

    /// The nodes of the unfolded tree, or `u64::MAX` if there are at least so many.
    pub(crate) fn saturated_nodes(&self) -> u64 {
        self.0.saturated_nodes
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    pub(super) fn address(&self) -> *const Node {
        Arc::as_ptr(&self.0)
    }

    /// Compares all but the subtrees.
    pub(super) fn cmp_roots(&self, other: &Self) -> Ordering {
        fn labels(run: &Run) -> (bool, &Count) {
            (run.branch.keeps_turn, &run.copies)
        }
        let key = |it: &Node| (it.saturated_nodes, it.height, it.score, it.fingerprint);
        let by_runs = || (self.runs().iter().map(labels)).cmp(other.runs().iter().map(labels));
        key(&self.0).cmp(&key(&other.0)).then_with(by_runs)
    }

    /// The memory of the root alone, if nothing else holds it: its two blocks, each with the
    /// allocator's share, and the digits of its runs.
    pub(super) fn unshared_bytes(&self) -> usize {
        let digits = self.runs().iter().map(Run::digit_bytes).sum::<usize>();
        let bytes = size_of::<Node>() + size_of_val(self.runs()) + 6 * size_of::<usize>() + digits;
        bytes * usize::from(Arc::strong_count(&self.0) == 1)
    }

    /// Lets a new root hold the charge for its nodes. An old one brings no new nodes.
    pub(super) fn charged(mut self, charge: Charge) -> Self {
        if let Some(root) = Arc::get_mut(&mut self.0) {
            root.charge = Some(Box::new(Box::new(charge)));
        }
        self
    }
}

pub(super) struct Node {
    /// A loss, unless this is a leaf.
    score: Score,
    /// Sorted, and all different.
    runs: Box<[Run]>,
    saturated_nodes: u64,
    height: usize,
    /// Equal for equal trees. It finds candidates and breaks ties, and identifies nothing.
    fingerprint: u64,
    /// At a root, the [`Charge`] for the nodes that a job made. It is one word, and hides its lock,
    /// for which Clippy would warn whoever takes trees as keys.
    charge: Option<Box<Box<dyn Send + Sync + UnwindSafe + RefUnwindSafe>>>,
}

/// A branch, and how many times over a node has it.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) branch: Branch,
    pub(crate) copies: Count,
    /// The node's branches in earlier runs, saturated.
    pub(super) earlier: usize,
}

impl Run {
    pub(crate) fn new(branch: impl Into<Branch>, copies: Count) -> Self {
        Self {
            branch: branch.into(),
            copies,
            earlier: 0,
        }
    }

    pub(crate) fn single(branch: impl Into<Branch>) -> Self {
        Self::new(branch, Count::from(1))
    }

    pub(crate) fn saturated_copies(&self) -> usize {
        usize::try_from(&self.copies.0).unwrap_or(usize::MAX)
    }

    pub(super) fn digit_bytes(&self) -> usize {
        self.copies.0.bits() as usize / 8
    }
}

impl Node {
    fn new(score: Score, mut runs: Box<[Run]>) -> Self {
        let (mut saturated_nodes, mut height, mut branches) = (1_u64, 0, 0_usize);
        let mut fingerprint = mix(0, score.get() as u64);
        for run in &mut runs {
            run.earlier = branches;
            branches = branches.saturating_add(run.saturated_copies());
            let below = &run.branch.subtree.0;
            let copies = run.copies.to_u64().unwrap_or(u64::MAX);
            saturated_nodes =
                saturated_nodes.saturating_add(below.saturated_nodes.saturating_mul(copies));
            height = height.max(below.height + 1);
            fingerprint = mix(fingerprint, below.fingerprint);
            fingerprint = mix(fingerprint, run.branch.keeps_turn.into());
            fingerprint = run.copies.0.iter_u64_digits().fold(fingerprint, mix);
        }
        Self {
            score,
            runs,
            saturated_nodes,
            height,
            fingerprint,
            charge: None,
        }
    }
}

/// The order of branches, and so the text of an expression, depends on this function. It is spelled
/// out here so that the text is the same on every machine and with every version of a dependency.
fn mix(state: u64, word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = (state.rotate_left(23) ^ word)
        .wrapping_add(1)
        .wrapping_mul(ODD);
    (spread ^ spread >> 32).wrapping_mul(ODD)
}

/// No `Walk`, which could fail: the nodes are taken apart, in any order.
impl Drop for Node {
    fn drop(&mut self) {
        let mut pending = Vec::from(std::mem::take(&mut self.runs));
        while let Some(run) = pending.pop() {
            if let Some(mut node) = Arc::into_inner(run.branch.subtree.0) {
                pending.extend(std::mem::take(&mut node.runs));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trees_whose_fingerprints_collide_still_differ() {
        let forged = |score| {
            let leaf = Tree::scored_leaf(score);
            let mut node = Node::new(Score::LOSS, Box::new([Run::single(leaf)]));
            node.fingerprint = 0;
            Tree(Arc::new(node))
        };
        assert_eq!(forged(Score::WIN), forged(Score::WIN));
        assert_ne!(forged(Score::WIN), forged(Score::DRAW));
        let both = Tree::node([forged(Score::WIN), forged(Score::DRAW)]);
        assert_eq!(both.distinct_subtrees(), 5);
    }
}
