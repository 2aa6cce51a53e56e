//! A move order that is learned during the search.
//!
//! Two linear models share their [`Features`]: how likely a move is to make a cutoff, and how many
//! nodes that would take. In a game of points an [`Evaluation`] joins them, and a look ahead
//! where the search will be long.

use std::cmp::Ordering;

use super::features::{FEATURES, Features};
use crate::Bounds;
use crate::error::Limit;
use crate::limits::Meter;
use crate::solve::alpha_beta::evaluation::Evaluation;
use crate::solve::alpha_beta::path::{Frame, Node};
use crate::solve::alpha_beta::stack::Stack;
use crate::store::List;

/// The model takes at most one part in so many of the memory that is free.
const SHARE: usize = 8;
/// The log-odds of a cutoff that make up for twice the nodes.
const DOUBLING: f32 = 0.5;

const LEARNING_RATE: f32 = 0.02;
const TRUST_RATE: f32 = 0.0002;
/// A weight's steps shrink after so many, so that the order settles.
const FULL_STEPS: f32 = 200.0;
/// A move that failed within 2 to this power of nodes cost too little to learn from.
const LEAST_WASTE: u8 = 2;
/// Learning from mistakes alone would let the order drift, and lose its transpositions. So a move
/// that cuts off also gains this share of a step on the one after it.
const CONFIRMATION: f32 = 0.3;

/// Replies are counted before a search of so many nodes. After `PATIENCE` positions in a row in
/// which that told nothing, they are counted only in one of so many.
const EFFORT_TO_COUNT: f32 = 4.0;
const PATIENCE: u32 = 16;
const MOST_REPLIES: usize = 62;

/// It looks ahead before a search of 2 to this power of nodes, by so many moves for each.
const COST_TO_LOOK_AHEAD: f32 = 6.0;
const STEPS_PER_NODE: f32 = 1.6;
/// The model seldom meets the longest searches and underrates them, so their depth has a say too.
const STEPS_PER_EFFORT: f32 = 0.03;
const MOST_STEPS: f32 = 1e6;
/// A player who seems so many points short of a cutoff will need every move, in any order.
const HOPELESS: f32 = 4.0;

#[derive(Clone, Copy, Default)]
struct Weight {
    /// In log-odds.
    chance: f32,
    /// In doublings of the nodes.
    cost: f32,
}

impl Weight {
    #[inline(always)]
    fn merit(self) -> f32 {
        self.chance - DOUBLING * self.cost
    }
}

pub(super) struct Model {
    weights: List<[Weight; 256]>,
    steps: List<[u16; 256]>,
    evaluation: Evaluation,
    /// How often in a row all moves have left about as many replies.
    ties: u32,
    /// The log-odds of a cutoff for each point that a move promises.
    trust: f32,
}

impl Model {
    /// `None` if memory is short.
    pub(super) fn new(meter: &mut Meter) -> Option<Self> {
        let bytes = FEATURES * size_of::<([Weight; 256], [u16; 256])>() + Evaluation::BYTES;
        meter.budget().affords(SHARE * bytes).then_some(())?;
        Some(Self {
            weights: List::filled([Weight::default(); 256], FEATURES, meter).ok()?,
            steps: List::filled([0; 256], FEATURES, meter).ok()?,
            evaluation: Evaluation::new(meter).ok()?,
            ties: 0,
            trust: 1.0,
        })
    }

    pub(super) fn has_seen_points(&self) -> bool {
        self.evaluation.is_trained()
    }

    /// Takes over the weights of another.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.weights.copy_from_slice(&other.weights);
        self.steps.copy_from_slice(&other.steps);
        self.trust = other.trust;
        self.evaluation.copy_from(&other.evaluation);
    }

    /// Lets `visit` read or replace all that it has learned.
    pub(super) fn for_each_number(&mut self, visit: &mut dyn FnMut(&mut f32)) {
        visit(&mut self.trust);
        self.evaluation.for_each_number(visit);
        let weights = self.weights.iter_mut().flatten();
        for (weight, steps) in weights.zip(self.steps.iter_mut().flatten()) {
            let mut count = f32::from(*steps);
            [&mut weight.chance, &mut weight.cost, &mut count]
                .into_iter()
                .for_each(&mut *visit);
            *steps = count as u16;
        }
    }

    #[inline(always)]
    pub(super) fn expects_no_cutoff(
        &self,
        parent: &Node,
        frame: &Frame,
        stack: &dyn Stack,
    ) -> bool {
        parent.is_banked && {
            let score = parent.banked as f32 + self.evaluation.points(&stack.sketch(parent.slot));
            score < frame.beta.score().get() as f32 - HOPELESS
        }
    }

    /// Sets the merit of the `moves`, before a search of about `effort` nodes.
    #[inline(never)]
    pub(super) fn rate(
        &mut self,
        parent: &Node,
        frame: &Frame,
        moves: &mut [Node],
        effort: f32,
        stack: &dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if !parent.is_banked && effort >= EFFORT_TO_COUNT {
            self.count_replies(moves, stack, meter)?;
        }
        let set_merits = |moves: &mut [Node]| {
            let weights = moves.iter_mut().map(|node| {
                let weight =
                    self.predict(&Features::of(parent, frame, node, &self.evaluation, stack));
                node.merit = weight.merit();
                weight
            });
            weights.reduce(|best, it| if it.merit() > best.merit() { it } else { best })
        };
        let cost = set_merits(moves).map_or(0.0, |best| best.cost);
        if self.evaluation.is_trained() && cost >= COST_TO_LOOK_AHEAD {
            let steps = (STEPS_PER_NODE * cost.exp2())
                .max(STEPS_PER_EFFORT * effort)
                .min(MOST_STEPS);
            stack.look_ahead(moves, &self.evaluation, steps as u64, meter)?;
            set_merits(moves);
        }
        Ok(())
    }

    #[inline(always)]
    fn count_replies(
        &mut self,
        moves: &mut [Node],
        stack: &dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.ties = self.ties.wrapping_add(1);
        if self.ties >= PATIENCE && !self.ties.is_multiple_of(PATIENCE) {
            return Ok(());
        }
        let (mut fewest, mut most) = (u8::MAX, 0);
        for node in moves {
            meter.tick()?;
            node.replies = 1 + stack.count_moves(node.played(), MOST_REPLIES) as u8;
            (fewest, most) = (fewest.min(node.replies), most.max(node.replies));
        }
        if most.saturating_sub(fewest) > 1 {
            self.ties = 0;
        }
        Ok(())
    }

    #[inline(always)]
    fn predict(&self, features: &Features) -> Weight {
        let weights = &self.weights[..FEATURES];
        // Several sums, since each addition must wait for the one before it.
        let mut sums = [Weight::default(); 4];
        let mut count = 0;
        features.for_each(|feature, value| {
            let (sum, weight) = (&mut sums[count % 4], weights[feature][value]);
            (sum.chance, sum.cost) = (sum.chance + weight.chance, sum.cost + weight.cost);
            count += 1;
        });
        Weight {
            chance: features.prior
                + self.trust * features.promise
                + sums.iter().map(|it| it.chance).sum::<f32>(),
            cost: sums.iter().map(|it| it.cost).sum(),
        }
    }

    /// Learns from a finished search, in which the `winner` of the `moves` made a cutoff, if any.
    #[inline(never)]
    pub(super) fn learn(
        &mut self,
        parent: &Node,
        frame: &Frame,
        moves: &[Node],
        winner: Option<usize>,
        stack: &dyn Stack,
    ) {
        if let Some(winner) = winner {
            self.learn_cutoff(parent, frame, moves, winner, stack);
        }
        let has_points = parent.is_banked || !Bounds::NO_POINTS.contains(frame.best);
        if has_points || self.evaluation.is_trained() {
            let bound = frame.best.score().get() as f32 - parent.banked as f32;
            let sketch = stack.sketch(parent.slot);
            (self.evaluation).learn(&sketch, bound, frame.fails_high(), parent.work.into());
        }
    }

    /// Logistic regression on pairs of moves for the chance, and least squares for the cost.
    #[inline(always)]
    fn learn_cutoff(
        &mut self,
        parent: &Node,
        frame: &Frame,
        moves: &[Node],
        winner: usize,
        stack: &dyn Stack,
    ) {
        let features = Features::of(parent, frame, &moves[winner], &self.evaluation, stack);
        let (predicted, needed) = (self.predict(&features), f32::from(moves[winner].work));
        let mut raise = 0.0;
        for (index, rival) in moves.iter().enumerate().take(winner + 2) {
            let stake = match index.cmp(&winner) {
                Ordering::Less if rival.work >= LEAST_WASTE => f32::from(rival.work),
                Ordering::Greater if needed > 0.0 => CONFIRMATION * needed,
                _ => continue,
            };
            let rival = Features::of(parent, frame, rival, &self.evaluation, stack);
            let step = stake / (1.0 + (predicted.chance - self.predict(&rival).chance).exp());
            self.adjust(&rival, -step, 0.0);
            raise += step;
            let foreseen = (features.promise - rival.promise).clamp(-HOPELESS, HOPELESS);
            self.trust = (self.trust + TRUST_RATE * step * foreseen).clamp(0.0, 2.0);
        }
        self.adjust(&features, raise, needed - predicted.cost);
    }

    #[inline(always)]
    fn adjust(&mut self, features: &Features, chance: f32, cost: f32) {
        let (weights, steps) = (&mut self.weights[..FEATURES], &mut self.steps[..FEATURES]);
        features.for_each(|feature, value| {
            let (weight, steps) = (&mut weights[feature][value], &mut steps[feature][value]);
            *steps = steps.saturating_add(1);
            let rate = LEARNING_RATE / (1.0 + f32::from(*steps) * (1.0 / FULL_STEPS)).sqrt();
            weight.chance += rate * chance;
            weight.cost += rate * cost;
        });
    }
}
