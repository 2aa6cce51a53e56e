//! Puts a [`FileGame`] together, node by node from the root.

use std::sync::Arc;

use super::file_game::{Branch, FileGame, Heading, Node, Tree, Word};
use super::units::Units;
use crate::error::{Limit, Result};
use crate::limits::Meter;
use crate::store::{Interner, List, sort};
use crate::value::Player;

pub(super) const TOO_MANY_NODES: Limit = Limit::Size {
    what: "nodes in a file's tree",
    most: FileGame::MOST_NODES as u64,
};

pub(super) struct Builder {
    pub(super) meter: Meter,
    pub(super) nodes: List<Node>,
    branches: List<Branch>,
    by_move: List<u32>,
    words: Interner<Box<str>>,
    /// For each word, the last node that gave it to a move.
    taken_at: List<u32>,
}

impl Builder {
    pub(super) fn new(meter: Meter) -> Result<Self, Limit> {
        let budget = meter.budget();
        let mut builder = Self {
            nodes: List::new(budget),
            branches: List::new(budget),
            by_move: List::new(budget),
            words: Interner::new(budget),
            taken_at: List::new(budget),
            meter,
        };
        builder.start()?;
        Ok(builder)
    }

    /// Begins a game: the first, or another after [`finish`](Self::finish).
    pub(super) fn start(&mut self) -> Result<(), Limit> {
        self.taken_at.clear();
        self.word("").map(drop)
    }

    pub(super) fn word(&mut self, text: &str) -> Result<Word, Limit> {
        self.meter.tick()?;
        if let Some(known) = self.words.find(text) {
            return Ok(Word(known));
        }
        // The interner would charge the copy only once it is made.
        drop(self.meter.budget().charge(text.len())?);
        self.taken_at.push(u32::MAX)?;
        self.words.add(text.into(), &mut self.meter).map(Word)
    }

    /// Adds a leaf with no name. It must come after the first node that leads to it.
    pub(super) fn add_node(&mut self) -> Result<u32, Limit> {
        if self.nodes.len() == FileGame::MOST_NODES {
            return Err(TOO_MANY_NODES);
        }
        self.nodes.push(Node {
            name: Word::EMPTY,
            mover: Player::First,
            ending: None,
            branches: 0..0,
        })?;
        Ok(self.nodes.len() as u32 - 1)
    }

    /// Moves the `pending` branches from `first` on to a node, each with a name that no sibling has.
    pub(super) fn set_branches(
        &mut self,
        node: u32,
        pending: &mut List<Branch>,
        first: usize,
    ) -> Result<(), Limit> {
        self.name_apart(node, &mut pending[first..])?;
        let start = self.branches.len();
        self.branches.extend_from_slice(&pending[first..])?;
        pending.truncate(first);

        let span = start as u32..self.branches.len() as u32;
        self.by_move.extend(span.clone())?;
        self.nodes[node as usize].branches = span;
        let name = |&index: &u32| self.branches[index as usize].name;
        let by_name = |a: &u32, b: &u32| name(a).cmp(&name(b));
        sort(&mut self.by_move[start..], by_name, &mut self.meter)
    }

    fn name_apart(&mut self, node: u32, branches: &mut [Branch]) -> Result<(), Limit> {
        // Labels from the file are served first, so that a made-up name never displaces one.
        for branch in branches.iter_mut() {
            if self.take(branch.label, node) {
                branch.name = branch.label;
            }
        }
        for (branch, place) in branches.iter_mut().zip(1_usize..) {
            if branch.name != Word::EMPTY {
                continue;
            }
            let label = &*self.words[branch.label.0 as usize];
            let _copy = self.meter.budget().charge(label.len())?;
            let mut name = match label {
                "" => place.to_string(),
                _ => format!("{label}#{place}"),
            };
            branch.name = self.word(&name)?;
            while !self.take(branch.name, node) {
                name.push('\'');
                branch.name = self.word(&name)?;
            }
        }
        Ok(())
    }

    /// Whether the word was still free for a move of this node.
    fn take(&mut self, word: Word, node: u32) -> bool {
        std::mem::replace(&mut self.taken_at[word.0 as usize], node) != node
    }

    /// The heading of a game that has none.
    pub(super) fn plain_heading(&mut self) -> Result<Heading, Limit> {
        Ok(Heading {
            title: Word::EMPTY,
            comment: Word::EMPTY,
            players: [self.word("First")?, self.word("Second")?],
            opener: 0,
        })
    }

    pub(super) fn finish(&mut self, heading: Heading, units: Option<Units>) -> Result<FileGame> {
        for index in 0..self.nodes.len() {
            self.meter.tick()?;
            let node = self.nodes[index].clone();
            for branch in &self.branches[node.span()] {
                self.nodes[branch.target as usize].mover = branch.next_mover(node.mover);
            }
        }
        // The game stays charged, and its spare room is better left to the next job.
        self.nodes.shrink_to_fit();
        self.branches.shrink_to_fit();
        self.by_move.shrink_to_fit();
        let budget = self.meter.budget();
        let tree = Arc::new(Tree {
            _charge: budget.charge(size_of::<Tree>())?,
            nodes: self.nodes.take(),
            branches: self.branches.take(),
            by_move: self.by_move.take(),
            words: std::mem::replace(&mut self.words, Interner::new(budget)).into_items(),
            heading,
            units,
        });
        Ok(FileGame { tree, title: None })
    }
}
