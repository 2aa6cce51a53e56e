//! A tree as a game.

use super::node::{Branch, Tree};
use crate::game::Game;
use crate::value::Score;

impl Tree {
    /// The branch with this number, counted from 1 in the order of [`Tree::branches`].
    fn branch(&self, number: usize) -> Option<&Branch> {
        let started = self.runs().partition_point(|run| run.earlier < number);
        Some(&self.runs()[started.checked_sub(1)?].branch)
    }
}

/// A position is the subtree that is left, so equal subtrees are one position. A move is the number
/// of a branch, counted from 1 in the order of [`Tree::branches`].
impl Game for Tree {
    type Position = Self;
    type Move = usize;

    fn start(&self) -> Self {
        self.clone()
    }

    fn moves(&self, rest: &Self) -> impl IntoIterator<Item = usize> {
        let last = rest.runs().last();
        1..=last.map_or(0, |run| run.earlier.saturating_add(run.saturated_copies()))
    }

    fn play(&self, rest: &Self, &number: &usize) -> Self {
        rest.branch(number).map_or(rest, Branch::subtree).clone()
    }

    fn ending(&self, rest: &Self) -> Option<Score> {
        rest.score()
    }

    fn keeps_turn(&self, rest: &Self, &number: &usize) -> bool {
        rest.branch(number).is_some_and(Branch::keeps_turn)
    }
}
