//! Trees made from trees.

use super::forest::{Draft, Forest};
use super::node::{Branch, Run, Tree};
use super::parts::{Below, Parts, without_limits};
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::value::Score;

impl Tree {
    /// The tree of the [`Choice`](crate::adapters::Choice): a new root with the two trees above it.
    ///
    /// The product `a * b` merges the two roots instead.
    ///
    /// ```
    /// use treeplay::Tree;
    ///
    /// let x = Tree::node([Tree::leaf()]);
    /// assert_eq!(x.choice(&x).nodes(), 5);
    /// assert_eq!((&x * &x).nodes(), 3);
    /// ```
    #[must_use]
    pub fn choice(&self, other: &Self) -> Self {
        Self::node([self.clone(), other.clone()])
    }

    /// The tree of the [`Exponential`](crate::adapters::Exponential): the root of `exponent` is
    /// merged with the end of every branch of the root.
    ///
    /// This is no operator, because Rust's `^` binds less tightly than `*`.
    ///
    /// ```
    /// use treeplay::Tree;
    ///
    /// let x = Tree::node([Tree::leaf()]);
    /// let (a, b, c) = (&x * &x, x.pow(&x), x.choice(&x));
    /// assert_eq!(a.pow(&c) * b.pow(&c), (&a * &b).pow(&c));
    /// assert_eq!(a.pow(&b).pow(&c), a.pow(&(&b * &c)));
    /// ```
    #[must_use]
    pub fn pow(&self, exponent: &Self) -> Self {
        if self.is_leaf() {
            return self.clone();
        }
        let raised = |run: &Run| {
            let subtree = run.branch.subtree.merged_with(exponent);
            Run::new(
                Branch {
                    subtree,
                    ..run.branch
                },
                run.copies.clone(),
            )
        };
        Self::from_runs(self.runs().iter().map(raised).collect())
    }

    pub(crate) fn merged_with(&self, other: &Self) -> Self {
        match (self.score(), other.score()) {
            (Some(own), Some(others)) if own >= others => self.clone(),
            (Some(_), _) => other.clone(),
            (None, Some(_)) => self.clone(),
            (None, None) => Self::from_runs([self.runs(), other.runs()].concat()),
        }
    }

    /// The tree with every leaf a loss and no extra turn: what is left for a climb to see.
    #[must_use]
    pub fn shape(&self) -> Self {
        without_limits(|limits| self.shape_within(limits))
    }

    pub(crate) fn shape_within(&self, limits: &Limits) -> Result<Self> {
        let meter = &mut Meter::start(limits);
        let (mut forest, mut draft) = (Forest::new(meter.budget()), Draft::new(meter.budget()));
        let shape =
            Parts::of(self, meter)?.fold(meter, |tree, below: Below<'_, Self>, meter| {
                let is_plain = |(run, shape): (&Run, &Self)| {
                    !run.branch.keeps_turn && run.branch.subtree.address() == shape.address()
                };
                // What is a shape already is not stored a second time.
                if tree.score().is_none_or(|it| it == Score::LOSS) && below.clone().all(is_plain) {
                    return forest.share(tree.clone(), meter);
                }
                for (run, shape) in below {
                    meter.tick()?;
                    draft.push(Run::new(shape.clone(), run.copies.clone()))?;
                }
                forest.node(&mut draft, meter)
            })?;
        Ok(forest.finish(shape))
    }

    /// A shape whose climb the first player wins exactly if, in this tree, that player can force a
    /// score of at least `goal`.
    ///
    /// So its expression at 0 answers "can the first player force a win?" for [`Score::WIN`], and
    /// "at least a draw?" for [`Score::DRAW`]. The second player aims to keep the first below the
    /// goal. A leaf where the player to move has their way grows one more branch, and an extra turn
    /// becomes a forced move of the opponent.
    ///
    /// ```
    /// use treeplay::games::LineGame;
    /// use treeplay::{Score, Tree};
    ///
    /// let tree = Tree::of(&LineGame::tic_tac_toe())?;
    /// assert_eq!(tree.climb_for(Score::WIN).expression().at_zero(), 1);
    /// assert_eq!(tree.climb_for(Score::DRAW).expression().at_zero(), 0);
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    #[must_use]
    pub fn climb_for(&self, goal: Score) -> Self {
        without_limits(|limits| self.climb_for_within(goal, limits))
    }

    /// [`climb_for`](Tree::climb_for), within limits.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn climb_for_within(&self, goal: Score, limits: &Limits) -> Result<Self> {
        let meter = &mut Meter::start(limits);
        let (mut forest, mut draft) = (Forest::new(meter.budget()), Draft::new(meter.budget()));
        let mut climb =
            |tree: &Self, below: Below<'_, [Self; 2]>, mover: usize, meter: &mut Meter| {
                for (run, climbs) in below {
                    meter.tick()?;
                    let next = match run.branch.keeps_turn {
                        true => forest.share(Self::node([climbs[mover].clone()]), meter)?,
                        false => climbs[1 - mover].clone(),
                    };
                    draft.push(Run::new(next, run.copies.clone()))?;
                }
                let is_content = |score: Score| match mover {
                    0 => score >= goal,
                    _ => -i64::from(score.get()) < i64::from(goal.get()),
                };
                if tree.score().is_some_and(is_content) {
                    draft.push(Run::single(forest.share(Self::leaf(), meter)?))?;
                }
                forest.node(&mut draft, meter)
            };
        // Each subtree has two climbs: with the first player to move, and with the second.
        let [first, second] = Parts::of(self, meter)?.fold(meter, |tree, below, meter| {
            let first = climb(tree, below.clone(), 0, meter)?;
            Ok([first, climb(tree, below, 1, meter)?])
        })?;
        drop(second);
        Ok(forest.finish(first))
    }
}

/// Implements `*` on values and references, for a type with a method `merged_with`.
macro_rules! product_operators {
    ($kind:ty, $doc:literal) => {
        product_operators!(@ $kind, $doc, $kind, $kind);
        product_operators!(@ $kind, $doc, $kind, &$kind);
        product_operators!(@ $kind, $doc, &$kind, $kind);
        product_operators!(@ $kind, $doc, &$kind, &$kind);
    };
    (@ $kind:ty, $doc:literal, $left:ty, $right:ty) => {
        #[doc = $doc]
        impl std::ops::Mul<$right> for $left {
            type Output = $kind;

            fn mul(self, other: $right) -> $kind {
                self.merged_with(&other)
            }
        }
    };
}

pub(crate) use product_operators;

product_operators!(
    Tree,
    "The tree of the [`Product`](crate::adapters::Product): the roots are merged."
);
