//! A tree's different subtrees as a list, so that work on a tree is a loop.

use std::hash::Hash;
use std::iter::Zip;
use std::slice::Iter;

use super::node::{Run, Tree};
use crate::error::{Limit, Result};
use crate::limits::{Limits, Meter};
use crate::store::{DeepList, Index, List, Map, Step, Walk};

/// Does a job for a method that has no way to report a limit.
pub(crate) fn without_limits<T>(job: impl FnOnce(&Limits) -> Result<T>) -> T {
    job(&Limits::none()).expect("the machine is out of memory")
}

/// The different subtrees of a tree, numbered so that each comes after all of its own.
pub(crate) struct Parts<'t> {
    /// Each part, and where its entries in `targets` begin.
    trees: List<(&'t Tree, usize)>,
    /// The part that each run of each part leads to.
    targets: List<u32>,
}

impl<'t> Parts<'t> {
    pub(crate) fn of(whole: &'t Tree, meter: &mut Meter) -> Result<Self, Limit> {
        let budget = meter.budget();
        let mut parts = Self {
            trees: List::new(budget),
            targets: List::new(budget),
        };
        // Equal subtrees of trees that were built apart have different addresses.
        let (mut by_address, mut by_content) = (Map::new(budget), Index::new(budget));
        let (mut walk, mut finished) = (Walk::new(budget), List::new(budget));
        walk.enter(whole, whole.runs().iter())?;
        while let Some(step) = walk.step(meter)? {
            match step {
                Step::Child(run) => {
                    let below = run.branch.subtree();
                    match by_address.get(&below.address()) {
                        Some(&part) => finished.push(part)?,
                        None => walk.enter(below, below.runs().iter())?,
                    }
                }
                Step::Leave(tree) => {
                    let first = finished.len() - tree.runs().len();
                    let part = parts.number(tree, &finished[first..], &mut by_content, meter)?;
                    by_address.insert(tree.address(), part, meter)?;
                    finished.truncate(first);
                    finished.push(part)?;
                }
            }
        }
        Ok(parts)
    }

    fn number(
        &mut self,
        tree: &'t Tree,
        targets: &[u32],
        known: &mut Index,
        meter: &mut Meter,
    ) -> Result<u32, Limit> {
        let is_equal = |part: u32| {
            let part = part as usize;
            self.tree(part).cmp_roots(tree).is_eq() && self.targets(part) == targets
        };
        let found = known.find((tree.fingerprint() >> 32) as u32, is_equal);
        found.or_else(|vacancy| {
            self.trees.push((tree, self.targets.len()))?;
            self.targets.extend_from_slice(targets)?;
            known.insert(vacancy, meter)
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.trees.len()
    }

    /// The number of the whole tree.
    pub(crate) fn whole(&self) -> usize {
        self.len() - 1
    }

    pub(crate) fn tree(&self, part: usize) -> &'t Tree {
        self.trees[part].0
    }

    fn targets(&self, part: usize) -> &[u32] {
        let (tree, first) = self.trees[part];
        &self.targets[first..][..tree.runs().len()]
    }

    /// The runs of a part, each with the part that it leads to.
    pub(crate) fn runs(&self, part: usize) -> impl Iterator<Item = (&'t Run, usize)> {
        let targets = self.targets(part).iter().map(|&target| target as usize);
        self.tree(part).runs().iter().zip(targets)
    }

    /// One of those.
    pub(crate) fn run(&self, part: usize, place: usize) -> Option<(&'t Run, usize)> {
        let run = self.tree(part).runs().get(place)?;
        Some((run, self.targets(part)[place] as usize))
    }

    /// How many runs lead to each part.
    pub(crate) fn uses(&self, meter: &mut Meter) -> Result<List<usize>, Limit> {
        let mut uses = List::filled(0, self.len(), meter)?;
        for &part in &self.targets {
            meter.tick()?;
            uses[part as usize] += 1;
        }
        Ok(uses)
    }

    /// The result for the whole, where `combine` finds a part's from those of its subtrees.
    ///
    /// A result is dropped after its last use, since counts can have millions of digits.
    pub(crate) fn fold<T: Hash>(
        &self,
        meter: &mut Meter,
        mut combine: impl FnMut(&Tree, Below<'_, T>, &mut Meter) -> Result<T, Limit>,
    ) -> Result<T> {
        let (mut uses, mut results) = (self.uses(meter)?, DeepList::new(meter.budget()));
        for part in 0..self.len() {
            let (tree, targets) = (self.tree(part), self.targets(part));
            meter.advance(1 + targets.len() as u64)?;
            let below = Below {
                runs: tree.runs().iter().zip(targets),
                results: &results,
            };
            let result = combine(tree, below, meter)?;
            results.push(Some(result))?;
            for &target in targets {
                uses[target as usize] -= 1;
                if uses[target as usize] == 0 {
                    results.set(target as usize, None)?;
                }
            }
        }
        Ok(results.pop().flatten().expect("the whole comes last"))
    }
}

/// The runs of a part, each with the result for the part that it leads to.
#[derive(Clone)]
pub(crate) struct Below<'a, T> {
    runs: Zip<Iter<'a, Run>, Iter<'a, u32>>,
    results: &'a [Option<T>],
}

impl<'a, T> Iterator for Below<'a, T> {
    type Item = (&'a Run, &'a T);

    fn next(&mut self) -> Option<Self::Item> {
        let (run, &target) = self.runs.next()?;
        Some((run, self.results[target as usize].as_ref()?))
    }
}
