//! The search for a renaming: individualise one label, refine, and backtrack where that fails.
//!
//! Refinement only guides. What the search returns has been checked exactly.

use std::iter::{Once, once};

use super::automaton::Automaton;
use super::incidence::Incidence;
use super::lockstep::is_renaming;
use super::permutation::{Permutation, identity, images};
use super::pruning::{Branch, Stabiliser, TargetCell};
use super::refine::{Checkpoint, PartitionPair};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::{List, Step, Walk};

/// The nodes that a test for symmetry with a failure may visit beyond twice those of the failure.
const SPARE_NODES: u64 = 64;

/// The image of each label under some renaming of one minimal automaton into another.
pub(super) fn find_renaming(
    [a, b]: [&Automaton; 2],
    meter: &mut Meter,
) -> Result<Option<List<u32>>, Limit> {
    if (a.labels, a.nodes(), a.edges.len()) != (b.labels, b.nodes(), b.edges.len()) {
        return Ok(None);
    }
    let (left, right) = (Incidence::new(a, meter)?, Incidence::new(b, meter)?);
    let Some(mut pair) = PartitionPair::new(&left, &right, meter)? else {
        return Ok(None);
    };
    let stabiliser = &mut Stabiliser::new(&right, meter.budget());
    let effort = Effort::Complete(stabiliser);
    let found = Search::run(&mut pair, Goal::Renaming, effort, meter)?;
    found.map(|it| images(a.labels, &it, meter)).transpose()
}

/// A symmetry that maps `label` to `image`, and fixes the base of `pair`, whose sides are equal.
pub(super) fn find_symmetry<'a>(
    pair: &mut PartitionPair<'a>,
    (label, image): (u32, u32),
    effort: Effort<'_, 'a>,
    meter: &mut Meter,
) -> Result<Option<Permutation>, Limit> {
    let before = pair.checkpoint();
    pair.clear_worklist();
    let mut found = None;
    if pair.individualise(label, image, meter)? {
        let since = before.cells;
        found = Search::run(pair, Goal::Symmetry { since }, effort, meter)?;
    }
    pair.undo(before);
    Ok(found)
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Renaming,
    /// Both sides were equal when there were `since` cells. Most symmetries move few labels, so the
    /// search first leaves alone all that it can.
    Symmetry {
        since: u32,
    },
}

/// How hard a search tries.
pub(super) enum Effort<'s, 'a> {
    /// It finds a solution if there is one.
    Complete(&'s mut Stabiliser<'a>),
    /// It gives up after so many nodes.
    Bounded(u64),
}

/// A level of the search tree: a label for which one candidate after another is tried.
struct Level {
    label: u32,
    before: Checkpoint,
    /// The latest candidate, unless it was pruned.
    branch: Option<Branch>,
    /// How much of [`Search::symmetric`] is taken into account, or does not apply here.
    known: usize,
    cell: Option<Box<TargetCell>>,
}

/// Each level is entered with one candidate at a time, since a failure decides which is next.
type Path = Walk<Level, Once<u32>>;

struct Search<'s, 'a> {
    pair: &'s mut PartitionPair<'a>,
    goal: Goal,
    effort: Effort<'s, 'a>,
    nodes: u64,
    /// The depth at which leaving labels alone failed, so that all must be individualised.
    eager_from: Option<usize>,
    /// Labels on the right that a symmetry links. It fixes the base at which it was found.
    symmetric: List<(u32, u32)>,
}

impl<'s, 'a> Search<'s, 'a> {
    fn run(
        pair: &'s mut PartitionPair<'a>,
        goal: Goal,
        effort: Effort<'s, 'a>,
        meter: &mut Meter,
    ) -> Result<Option<Permutation>, Limit> {
        let mut search = Self {
            pair,
            goal,
            effort,
            nodes: 0,
            eager_from: None,
            symmetric: List::new(meter.budget()),
        };
        let mut path = Path::new(meter.budget());
        loop {
            let is_lazy = search.eager_from.is_none() && goal != Goal::Renaming;
            if let Some(label) = search.pair.next_open_label(is_lazy) {
                search.open_level(label, &mut path)?;
            } else if let Some(permutation) = search.checked_solution(meter)? {
                return Ok(Some(permutation));
            } else if is_lazy {
                search.eager_from = Some(path.path().len());
                search.pair.push_all_labels(meter)?;
                continue;
            }
            if !search.next_node(&mut path, meter)? {
                return Ok(None);
            }
        }
    }

    fn open_level(&self, label: u32, path: &mut Path) -> Result<(), Limit> {
        let image = match self.goal {
            Goal::Renaming => None,
            Goal::Symmetry { .. } => self.pair.closing_candidate(label),
        };
        let level = Level {
            label,
            before: self.pair.checkpoint(),
            branch: None,
            known: self.symmetric.len(),
            cell: None,
        };
        path.enter(level, once(image.unwrap_or(self.pair.candidates(label)[0])))
    }

    /// Goes on to the next node that refinement accepts, if there is one.
    fn next_node(&mut self, path: &mut Path, meter: &mut Meter) -> Result<bool, Limit> {
        while let Some(step) = path.step(meter)? {
            match step {
                Step::Child(image) => {
                    let level = path.top().expect("a child has a parent");
                    if self.try_candidate(level, image, meter)? {
                        return Ok(true);
                    }
                }
                Step::Leave(mut level) => {
                    self.eager_from.take_if(|depth| *depth > path.path().len());
                    if let Some(image) = self.backtrack(&mut level, meter)? {
                        path.enter(level, once(image))?;
                    }
                }
            }
        }
        Ok(false)
    }

    fn try_candidate(
        &mut self,
        level: &mut Level,
        image: u32,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let fits = self.pair.individualise(level.label, image, meter)?;
        let branch = Branch {
            image,
            trace: self.pair.trace,
            nodes: self.nodes,
        };
        self.nodes += 1;
        if let Some(cell) = &level.cell
            && self.is_like_a_failure(branch, cell, meter)?
        {
            return Ok(false);
        }
        level.branch = Some(branch);
        Ok(fits)
    }

    /// Takes back the level's candidate, which has failed, and returns the next.
    fn backtrack(&mut self, level: &mut Level, meter: &mut Meter) -> Result<Option<u32>, Limit> {
        self.pair.undo(level.before);
        if let Some(mut failure) = level.branch.take() {
            let candidates = self.pair.candidates(level.label);
            let cell = match &mut level.cell {
                Some(cell) => cell,
                none => none.insert(TargetCell::new(candidates, failure.image, meter)?),
            };
            failure.nodes = self.nodes - failure.nodes;
            cell.note_failure(failure, meter)?;
        }
        if matches!(self.effort, Effort::Bounded(most) if self.nodes >= most) {
            return Ok(None);
        }
        let news = &self.symmetric[std::mem::replace(&mut level.known, self.symmetric.len())..];
        Ok(level.cell.as_mut().and_then(|it| it.next_candidate(news)))
    }

    /// Whether a symmetry of the right side turns a failure into the `branch` just taken.
    fn is_like_a_failure(
        &mut self,
        branch: Branch,
        cell: &TargetCell,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let Effort::Complete(stabiliser) = &mut self.effort else {
            return Ok(false);
        };
        let earlier = &self.pair.base[..self.pair.base.len() - 1];
        for failure in cell.failures(branch.trace) {
            let pair = stabiliser.fixing(earlier, meter)?;
            let effort = Effort::Bounded(2 * failure.nodes + SPARE_NODES);
            if let Some(moved) = find_symmetry(pair, (failure.image, branch.image), effort, meter)?
            {
                self.symmetric.extend_from_slice(&moved)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The map that the cells stand for, if it is a renaming.
    fn checked_solution(&self, meter: &mut Meter) -> Result<Option<Permutation>, Limit> {
        let pair = &*self.pair;
        let (moved, is_proven) = match self.goal {
            Goal::Renaming => (identity(pair.labels(), meter)?, false),
            Goal::Symmetry { since } => {
                let moved = pair.moved_since(since, meter)?;
                let is_proven = pair.is_symmetry(&moved, meter)?;
                (moved, is_proven)
            }
        };
        let labels = &moved[..moved.partition_point(|&vertex| vertex < pair.labels())];
        let found = List::collect(labels.iter().map(|&it| (it, pair.image(it))), meter)?;
        let automata = [&pair.left, &pair.right].map(|side| side.incidence.automaton);
        let holds =
            is_proven || is_renaming(automata, &mut images(pair.labels(), &found, meter)?, meter)?;
        Ok(holds.then_some(found))
    }
}
