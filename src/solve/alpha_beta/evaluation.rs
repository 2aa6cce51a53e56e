//! A guess at the score of a position beyond its banked points, learned during the search.
//!
//! Each byte of the position's sketch adds a weight, and a multiple of its value in case it is a
//! count. Tests give only bounds, so those are fitted by
//! logistic regression to which side of its bound each score lay on.

use super::sketch::{self, SKETCH_BYTES, Sketch};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

const LEARNING_RATE: f32 = 0.02;
const SLOPE_RATE: f32 = 0.06;
/// The steps shrink after so many, so that the guesses settle.
const FULL_STEPS: f32 = 2000.0;
/// About the points by which a guess is off.
const SPREAD: f32 = 2.0;

/// Each byte as a small signed count. A large one is more likely a pattern of bits.
static COUNTS: [f32; 256] = {
    let (mut counts, mut count) = ([0.0; 256], -48_i8);
    while count <= 48 {
        counts[count as u8 as usize] = count as f32;
        count += 1;
    }
    counts
};

pub(super) struct Evaluation {
    weights: List<[f32; 256]>,
    /// What each byte adds for each unit of the count that it may be.
    slopes: [f32; SKETCH_BYTES],
    steps: f32,
}

impl Evaluation {
    pub(super) const BYTES: usize = SKETCH_BYTES * size_of::<[f32; 256]>();

    pub(super) fn new(meter: &mut Meter) -> Result<Self, Limit> {
        Ok(Self {
            weights: List::filled([0.0; 256], SKETCH_BYTES, meter)?,
            slopes: [0.0; SKETCH_BYTES],
            steps: 0.0,
        })
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.weights.copy_from_slice(&other.weights);
        (self.slopes, self.steps) = (other.slopes, other.steps);
    }

    /// Lets `visit` read or replace all that it has learned.
    pub(super) fn for_each_number(&mut self, visit: &mut dyn FnMut(&mut f32)) {
        visit(&mut self.steps);
        let weights = self.weights.iter_mut().flatten();
        weights.chain(&mut self.slopes).for_each(visit);
    }

    /// It learns only in a game that has shown points.
    #[inline(always)]
    pub(super) fn is_trained(&self) -> bool {
        self.steps > 0.0
    }

    /// For the player to move.
    #[inline(always)]
    pub(super) fn points(&self, sketch: &Sketch) -> f32 {
        // Several sums, since each addition must wait for the one before it.
        let (weights, mut sums) = (&self.weights[..SKETCH_BYTES], [0.0; 4]);
        sketch::for_each_byte(sketch, |place, byte| {
            sums[place % 4] += weights[place][byte] + self.slopes[place] * COUNTS[byte];
        });
        sums.iter().sum()
    }

    /// Learns that the score is at least `bound`, or else at most that.
    #[inline(always)]
    pub(super) fn learn(&mut self, sketch: &Sketch, bound: f32, is_lower: bool, stake: f32) {
        let sign = if is_lower { 1.0 } else { -1.0 };
        let margin = sign * (self.points(sketch) - bound) + 0.5;
        self.steps += 1.0;
        let rate = LEARNING_RATE / (1.0 + self.steps / FULL_STEPS).sqrt();
        let step = sign * rate * stake / (1.0 + (margin / SPREAD).exp());
        sketch::for_each_byte(sketch, |place, byte| {
            self.weights[place][byte] += step;
            self.slopes[place] += step * SLOPE_RATE * COUNTS[byte];
        });
    }
}
