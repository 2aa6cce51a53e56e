//! What the model knows of a move: a few facts about it, and each byte of the position after it.

use super::greed;
use crate::solve::alpha_beta::evaluation::Evaluation;
use crate::solve::alpha_beta::path::{Frame, Node};
use crate::solve::alpha_beta::sketch::{self, SKETCH_BYTES, Sketch};
use crate::solve::alpha_beta::stack::Stack;

const FACTS: usize = 7;
/// Each feature takes one of 256 values.
pub(super) const FEATURES: usize = FACTS + 2 * SKETCH_BYTES;

/// What a move loses by each reply that it leaves, in log-odds.
const REPLY: f32 = 0.2;
/// What a point of the evaluation counts for, where a point that a look ahead finds counts 1.
const EVALUATED_POINT: f32 = 0.5;

pub(super) struct Features {
    /// The log-odds of a cutoff, before any weight is learned.
    pub(super) prior: f32,
    /// The score that the move seems to lead to, but for a constant.
    pub(super) promise: f32,
    facts: [u8; FACTS],
    sketch: Sketch,
    /// A position means the opposite where the turn passes, so there it has other weights.
    keeps_turn: bool,
}

impl Features {
    #[inline(always)]
    pub(super) fn of(
        parent: &Node,
        frame: &Frame,
        node: &Node,
        evaluation: &Evaluation,
        stack: &dyn Stack,
    ) -> Self {
        let sketch = stack.sketch(node.slot);
        let (sign, replies) = match node.keeps_turn {
            true => (1.0, 0.0),
            false => (-1.0, f32::from(node.replies)),
        };
        let promise = match node.promise {
            Some(points) => points,
            None if evaluation.is_trained() => sign * EVALUATED_POINT * evaluation.points(&sketch),
            None => 0.0,
        };
        let turn = u8::from(node.keeps_turn) << 7;
        let small = |points: i64| (points.clamp(-63, 63) + 63) as u8 | turn;
        let wanted = i64::from(frame.beta.score().get()) - node.lead();
        let [low, high] = node.signature.to_le_bytes();
        Self {
            prior: greed(parent, node) - REPLY * replies,
            promise,
            facts: [
                node.index,
                small(node.gain(parent)),
                small(wanted),
                node.replies | turn,
                node.standing | turn,
                low,
                high & !1 | low & 1,
            ],
            sketch,
            keeps_turn: node.keeps_turn,
        }
    }

    /// Visits each feature that the move has, with its value.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, usize)) {
        for (feature, &value) in self.facts.iter().enumerate() {
            visit(feature, value.into());
        }
        let first = FACTS + SKETCH_BYTES * usize::from(self.keeps_turn);
        sketch::for_each_byte(&self.sketch, |place, byte| visit(first + place, byte));
    }
}
