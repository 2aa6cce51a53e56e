//! A game tree with a name on every node and branch.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::payoff::Payoff;
use super::units::Units;
use crate::game::Game;
use crate::limits::Charge;
use crate::store::{DeepList, List};
use crate::value::{Player, Score};

/// A game as a file holds it: a tree with a name on every node and branch.
///
/// Moves with the same name are the same move, wherever they stand, so
/// [`compare`](crate::iso::compare) can rename them. A branch with no label is named by its place
/// among its siblings, as `2`, and one that repeats a sibling's label as `label#2`.
///
/// Clones share the tree, which counts against [shared](crate::Limits::shared) limits while it lives.
///
/// ```
/// use treeplay::formats::FileGame;
/// use treeplay::{Game, solve};
///
/// let game = FileGame::from_newick("((twig)limb,leaf);")?;
/// let best = solve(&game)?.best_moves()[0];
/// assert_eq!(game.move_name(&game.start(), &best), "leaf");
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone)]
pub struct FileGame {
    pub(super) tree: Arc<Tree>,
    /// In the place of the heading's.
    pub(super) title: Option<String>,
}

pub(super) struct Tree {
    /// The root comes first. A game that was unfolded shares the nodes of equal positions.
    pub(super) nodes: List<Node>,
    pub(super) branches: List<Branch>,
    /// For each node, the indices of its branches in the order of their moves.
    pub(super) by_move: List<u32>,
    /// Every name, each stored once.
    pub(super) words: DeepList<Box<str>>,
    pub(super) heading: Heading,
    /// `None` if scores are payoffs as they stand.
    pub(super) units: Option<Units>,
    /// For this struct, which is most of a small tree, and a file may hold millions of those.
    pub(super) _charge: Charge,
}

/// A text among the words of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Word(pub(super) u32);

impl Word {
    pub(super) const EMPTY: Self = Self(0);
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) name: Word,
    pub(super) mover: Player,
    pub(super) ending: Option<Score>,
    pub(super) branches: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) label: Word,
    /// The label, made to differ from those of its siblings.
    pub(super) name: Word,
    pub(super) target: u32,
    pub(super) keeps_turn: bool,
}

pub(super) struct Heading {
    pub(super) title: Word,
    pub(super) comment: Word,
    pub(super) players: [Word; 2],
    /// The index in `players` of the one who moves first.
    pub(super) opener: usize,
}

/// A position of a [`FileGame`]: one of its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FilePosition(u32);

/// A move of a [`FileGame`]. [`Game::move_name`] gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileMove(Word);

impl FileGame {
    /// The most nodes of a tree that is read or written.
    pub const MOST_NODES: usize = 10_000_000;

    /// The title of an `.efg` file.
    pub fn title(&self) -> &str {
        (self.title.as_deref()).unwrap_or(self.word(self.tree.heading.title))
    }

    /// The same game under another title.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// The names of the players, in the file's order. The first one need not move first.
    pub fn players(&self) -> [&str; 2] {
        self.tree.heading.players.map(|name| self.word(name))
    }

    /// The index in [`players`](Self::players) of the one to move.
    pub fn player_to_move(&self, position: &FilePosition) -> usize {
        self.seat(self.node(position).mover)
    }

    /// What both [`players`](Self::players) get, in the file's own units, if the one to move in
    /// `position` scores `score`. `None` if the score stands for no payoff of this file.
    pub fn payoffs(&self, position: &FilePosition, score: Score) -> Option<[Payoff; 2]> {
        self.payoffs_of(self.node(position).mover, score)
    }

    pub(super) fn payoffs_of(&self, mover: Player, score: Score) -> Option<[Payoff; 2]> {
        let mut payoffs = match &self.tree.units {
            Some(units) => units.payoffs(score)?,
            None => [score, -score].map(|score| Payoff::whole(score.get())),
        };
        payoffs.rotate_left(self.seat(mover));
        Some(payoffs)
    }

    pub(super) fn seat(&self, player: Player) -> usize {
        self.tree.heading.opener ^ usize::from(player == Player::Second)
    }

    pub(super) fn word(&self, word: Word) -> &str {
        &self.tree.words[word.0 as usize]
    }

    #[inline]
    pub(super) fn branches(&self, node: &Node) -> &[Branch] {
        &self.tree.branches[node.span()]
    }

    fn node(&self, position: &FilePosition) -> &Node {
        &self.tree.nodes[position.0 as usize]
    }

    fn branch(&self, position: &FilePosition, mv: &FileMove) -> &Branch {
        let order = &self.tree.by_move[self.node(position).span()];
        let found =
            order.binary_search_by_key(&mv.0, |&index| self.tree.branches[index as usize].name);
        &self.tree.branches[order[found.expect("the move must be legal")] as usize]
    }
}

impl Node {
    pub(super) fn span(&self) -> Range<usize> {
        self.branches.start as usize..self.branches.end as usize
    }
}

impl Branch {
    /// A branch that gets its name when it is given to a node.
    pub(super) fn new(label: Word, target: u32, keeps_turn: bool) -> Self {
        Self {
            label,
            name: Word::EMPTY,
            target,
            keeps_turn,
        }
    }

    pub(super) fn next_mover(&self, mover: Player) -> Player {
        match self.keeps_turn {
            true => mover,
            false => mover.opponent(),
        }
    }
}

impl Game for FileGame {
    type Position = FilePosition;
    type Move = FileMove;

    fn start(&self) -> FilePosition {
        FilePosition(0)
    }

    fn moves(&self, position: &FilePosition) -> impl IntoIterator<Item = FileMove> {
        let branches = self.branches(self.node(position));
        branches.iter().map(|branch| FileMove(branch.name))
    }

    fn play(&self, position: &FilePosition, mv: &FileMove) -> FilePosition {
        FilePosition(self.branch(position, mv).target)
    }

    fn ending(&self, position: &FilePosition) -> Option<Score> {
        self.node(position).ending
    }

    fn keeps_turn(&self, position: &FilePosition, mv: &FileMove) -> bool {
        self.branch(position, mv).keeps_turn
    }

    fn key(&self, position: &FilePosition) -> Option<u128> {
        Some(position.0.into())
    }

    fn key_bits(&self) -> u32 {
        usize::BITS - self.tree.nodes.len().leading_zeros()
    }

    fn position_of(&self, key: u128) -> Option<FilePosition> {
        (key < self.tree.nodes.len() as u128).then_some(FilePosition(key as u32))
    }

    fn move_name(&self, _: &FilePosition, mv: &FileMove) -> String {
        self.word(mv.0).to_owned()
    }

    fn position_name(&self, position: &FilePosition) -> String {
        self.word(self.node(position).name).to_owned()
    }
}

impl fmt::Debug for FileGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FileGame")
            .field("title", &self.title())
            .field("players", &self.players())
            .finish_non_exhaustive()
    }
}
