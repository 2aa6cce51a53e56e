//! Which test to make next, and what a test becomes one move further on.

use crate::{Bounds, Score, Value};

/// A test that overshoots a score costs about as much as the last one does, so a guess goes only one
/// part in so many beyond what is known.
const GALLOP: i64 = 8;

/// A threshold that splits the bounds, which must hold more than one value.
///
/// The score is settled first, then the plies. Both are mostly small, so the guesses move away
/// from zero until they overshoot, and only then halve the range.
pub(super) fn next_threshold(bounds: Bounds) -> Value {
    let (lower, upper) = (bounds.lower(), bounds.upper());
    let (low, high) = (
        i64::from(lower.score().get()),
        i64::from(upper.score().get()),
    );
    if low < high {
        let score = match (low, high) {
            (..=0, 1..) => 1,
            (1.., _) => (low + 1 + low / GALLOP).min((low + high + 1) / 2),
            _ => (high + high / GALLOP).max((low + high + 1) / 2),
        };
        return Value::least_with(Score::new(score as i32));
    }
    let (quick, slow) = if low > 0 {
        (upper, lower)
    } else {
        (lower, upper)
    };
    let plies = |value: Value| u64::from(value.plies().unwrap_or(0));
    let (quick, slow) = (plies(quick), plies(slow));
    let within = (2 * quick + 16).min((quick + slow) / 2) as u32;
    Value::new(lower.score(), if low > 0 { within } else { within + 1 })
}

/// The test for the shortest win or loss that the bounds allow, while the winner is not known.
///
/// There is none in a game that may have points: no length rules those out, so no test is short.
pub(super) fn nearest_horizon(bounds: Bounds) -> Option<Value> {
    let (lower, upper) = (bounds.lower(), bounds.upper());
    let win = (upper.score() == Score::WIN).then_some((upper.plies(), upper));
    let escape = Value::from_rank(lower.rank() + 1);
    let loss = (lower.score() == Score::LOSS).then_some((lower.plies(), escape));
    let (_, threshold) = win.into_iter().chain(loss).min()?;
    (lower.outcome() < upper.outcome()).then_some(threshold)
}

/// Whether a threshold asks for a score, however long it takes.
pub(super) fn is_of_score(threshold: Value) -> bool {
    threshold == Value::least_with(threshold.score())
}

/// A threshold can lie a rank or two beyond all values, which a game must not get to see.
#[inline(always)]
pub(super) fn in_range(threshold: Value) -> Value {
    threshold.clamp(Bounds::UNKNOWN.lower(), Bounds::UNKNOWN.upper())
}

/// What a move must be worth, not counting its own ply, to reach `threshold`.
#[inline(always)]
pub(super) fn beta_of_moves(threshold: Value) -> Value {
    let rank = threshold.rank();
    // One ply less to win in, or to hold out for, unless the length is at the end of its range.
    Value::from_rank(match rank > 0 {
        true => rank + i64::from(rank as u32 != 1),
        false => rank - i64::from(rank as u32 != 0),
    })
}

/// The threshold for the position after a move.
///
/// The move reaches `beta` exactly if that position reaches the result, or, where the turn passes,
/// fails to.
#[inline(always)]
pub(super) fn after_move(beta: Value, keeps_turn: bool) -> Value {
    if keeps_turn {
        beta
    } else {
        Value::from_rank(1 - beta.rank())
    }
}

/// The end of `bounds` that answers a test, if one does.
#[inline(always)]
pub(super) fn settle(bounds: Bounds, threshold: Value) -> Option<Value> {
    if bounds.lower() >= threshold {
        Some(bounds.lower())
    } else {
        (bounds.upper() < threshold).then_some(bounds.upper())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples() -> Vec<Value> {
        let lengths = [0, 1, 2, 3, 100, u32::MAX - 1, u32::MAX];
        let scores = [-i32::MAX, -5, -2, -1, 0, 1, 2, 5, i32::MAX].map(Score::new);
        scores
            .iter()
            .flat_map(|&score| lengths.map(|plies| Value::new(score, plies)))
            .collect()
    }

    #[test]
    fn a_test_means_the_same_one_move_on() {
        for (threshold, value) in samples()
            .into_iter()
            .flat_map(|a| samples().into_iter().map(move |b| (a, b)))
        {
            for keeps_turn in [false, true] {
                let reached = value >= after_move(beta_of_moves(threshold), keeps_turn);
                assert_eq!(
                    value.before_move(keeps_turn) >= threshold,
                    reached == keeps_turn
                );
            }
        }
    }

    #[test]
    fn every_test_splits_its_bounds() {
        for lower in samples() {
            for upper in samples().into_iter().filter(|&upper| lower < upper) {
                let threshold = next_threshold(Bounds::UNKNOWN.at_least(lower).at_most(upper));
                assert!(
                    lower < threshold && threshold <= upper,
                    "{lower} {threshold} {upper}"
                );
            }
        }
    }
}
