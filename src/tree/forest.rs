//! One copy of each tree, while many are built.

use super::node::{Run, Tree};
use crate::error::Limit;
use crate::limits::{Budget, Charge, Meter};
use crate::store::{Interner, List, sort};

pub(crate) struct Forest {
    trees: Interner<Tree>,
    /// The nodes that were made for it.
    nodes: Charge,
}

impl Forest {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            trees: Interner::new(budget),
            nodes: Charge::new(budget),
        }
    }

    /// The first tree that was shared here and equals `tree`. Quick if its subtrees were shared.
    pub(crate) fn share(&mut self, tree: Tree, meter: &mut Meter) -> Result<Tree, Limit> {
        let known = self.trees.len();
        let number = self.trees.add(tree, meter)? as usize;
        if number == known {
            self.nodes.add(self.trees[number].unshared_bytes())?;
        }
        Ok(self.trees[number].clone())
    }

    /// Shares the root that has the draft's branches, and empties the draft.
    pub(crate) fn node(&mut self, draft: &mut Draft, meter: &mut Meter) -> Result<Tree, Limit> {
        sort(&mut draft.runs, |a, b| a.branch.cmp(&b.branch), meter)?;
        // A short list is copied, so that the next draft need not grow one.
        let runs = match draft.runs.len() {
            ..=1024 => draft.runs.drain(..).collect(),
            _ => draft.runs.take().into_vec(),
        };
        draft.digits.remove(usize::MAX);
        self.share(Tree::from_runs(runs), meter)
    }

    /// Ends the job. Its nodes stay charged for as long as the root of its result lives.
    pub(crate) fn finish(self, result: Tree) -> Tree {
        drop(self.trees);
        result.charged(self.nodes)
    }
}

/// The branches of a node that is being built.
pub(crate) struct Draft {
    runs: List<Run>,
    digits: Charge,
}

impl Draft {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            runs: List::new(budget),
            digits: Charge::new(budget),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, run: Run) -> Result<(), Limit> {
        self.digits.add(run.digit_bytes())?;
        self.runs.push(run)
    }
}
