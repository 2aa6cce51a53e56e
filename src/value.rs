//! Results of play: who wins, by how much and how fast.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// One of the two players. [`First`](Player::First) is the one to move at the start.
///
/// ```
/// use treeplay::Player;
///
/// assert_eq!(Player::First.opponent(), Player::Second);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Player {
    /// The player who opens the game.
    First,
    /// The other player.
    Second,
}

impl Player {
    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Second => "second",
        })
    }
}

/// The sign of a [`Score`], ordered from worst to best. Negation gives the opponent's view.
///
/// ```
/// use treeplay::Outcome;
///
/// assert_eq!(-Outcome::Win, Outcome::Loss);
/// assert!(Outcome::Draw > Outcome::Loss);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// The player to move loses.
    Loss,
    /// Nobody wins, or play goes on for ever.
    Draw,
    /// The player to move wins.
    Win,
}

impl Neg for Outcome {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// The result of a finished game for the player to move. The opponent scores its negative.
///
/// A game that ends with a score of `i32::MIN`, which has no negative, is an error wherever that
/// ending is met.
///
/// ```
/// use treeplay::{Outcome, Score};
///
/// assert_eq!(Score::new(7).outcome(), Outcome::Win);
/// assert_eq!(-Score::WIN, Score::LOSS);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Score(i32);

impl Score {
    /// A score of 1.
    pub const WIN: Self = Self(1);
    /// A score of 0.
    pub const DRAW: Self = Self(0);
    /// A score of -1.
    pub const LOSS: Self = Self(-1);

    /// A score of so many points.
    #[inline]
    pub const fn new(points: i32) -> Self {
        Self(points)
    }

    /// The points.
    #[inline]
    pub const fn get(self) -> i32 {
        self.0
    }

    /// The sign.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        match self.0 {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        }
    }
}

impl Neg for Score {
    type Output = Self;

    /// Leaves `i32::MIN` as it is, so that it is still refused after an adapter turns it round.
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The result of best play for the player to move: a score, and how long it takes.
///
/// Values are ordered as that player prefers them: the highest score first, then a quick win over
/// a slow one and a slow loss over a quick one. Negation gives the opponent's view.
///
/// ```
/// use treeplay::Value;
///
/// assert!(Value::win_in(3) > Value::win_in(5));
/// assert!(Value::loss_in(6) > Value::loss_in(2));
/// assert_eq!(Value::DRAW.plies(), None);
/// assert_eq!(Value::win_in(3).to_string(), "win in 3");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    /// `score * 2^32`, moved towards zero by the plies, so that integer order is preference.
    rank: i64,
}

impl Value {
    /// A draw, however long it takes.
    pub const DRAW: Self = Self { rank: 0 };
    const BEST: Self = Self::new(Score::new(i32::MAX), 0);
    const WORST: Self = Self::new(Score::new(-i32::MAX), 0);

    /// A score that is reached after so many single moves. A draw ignores `plies`, and a score of
    /// `i32::MIN` counts as `-i32::MAX`.
    #[inline]
    pub const fn new(score: Score, plies: u32) -> Self {
        let points = if score.0 == i32::MIN {
            -i32::MAX
        } else {
            score.0
        } as i64;
        Self {
            rank: (points << 32) - points.signum() * plies as i64,
        }
    }

    /// [`Score::WIN`] after so many single moves.
    #[inline]
    pub const fn win_in(plies: u32) -> Self {
        Self::new(Score::WIN, plies)
    }

    /// [`Score::LOSS`] after so many single moves.
    #[inline]
    pub const fn loss_in(plies: u32) -> Self {
        Self::new(Score::LOSS, plies)
    }

    /// The final score.
    #[inline]
    pub const fn score(self) -> Score {
        let size = (self.rank.abs() + u32::MAX as i64) >> 32;
        Score((size * self.rank.signum()) as i32)
    }

    /// The sign of the score.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        Score(self.rank.signum() as i32).outcome()
    }

    /// The single moves to the end of the game, or `None` for a draw.
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        match self.rank {
            0 => None,
            rank => Some((rank.unsigned_abs() as u32).wrapping_neg()),
        }
    }

    /// What a move into a position of this value is worth to the player who makes it: one ply more,
    /// and seen from the other side unless the move [keeps the turn](crate::Game::keeps_turn).
    ///
    /// ```
    /// use treeplay::Value;
    ///
    /// assert_eq!(Value::loss_in(2).before_move(false), Value::win_in(3));
    /// assert_eq!(Value::loss_in(2).before_move(true), Value::loss_in(3));
    /// ```
    #[inline]
    #[must_use]
    pub const fn before_move(self, keeps_turn: bool) -> Self {
        let later = self.one_ply_later().rank;
        Self {
            rank: if keeps_turn { later } else { -later },
        }
    }

    /// The worst value with this score: reaching it means scoring at least so much.
    #[inline]
    pub(crate) const fn least_with(score: Score) -> Self {
        Self::new(score, if score.0 > 0 { u32::MAX } else { 0 })
    }

    /// `u32::MAX` plies stay as they are: in a bound they stand for "however long it takes".
    #[inline]
    pub(crate) const fn one_ply_later(self) -> Self {
        let can_last_longer = self.rank.unsigned_abs() as u32 != 1;
        Self {
            rank: self.rank - self.rank.signum() * can_last_longer as i64,
        }
    }

    /// An integer with the order of values, in which negation is the opponent's view.
    #[inline]
    pub(crate) const fn rank(self) -> i64 {
        self.rank
    }

    #[inline]
    pub(crate) const fn from_rank(rank: i64) -> Self {
        Self { rank }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { rank: -self.rank }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.outcome();
        f.pad(&match (self.plies(), self.score().get().abs()) {
            (None, _) => outcome.to_string(),
            (Some(plies), 1) => format!("{outcome} in {plies}"),
            (Some(plies), points) => format!("{outcome} by {points} in {plies}"),
        })
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Value({self})")
    }
}

/// A range that holds a position's [`Value`], both ends included.
///
/// For a win or a loss of unknown length, use `u32::MAX` plies.
///
/// ```
/// use treeplay::{Bounds, Value};
///
/// // The player to move has no room left for a line, and is under no threat.
/// let bounds = Bounds::UNKNOWN.at_most(Value::DRAW).at_least(Value::loss_in(4));
/// assert!(bounds.contains(Value::loss_in(6)));
/// assert!(!bounds.contains(Value::win_in(9)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    lower: Value,
    upper: Value,
}

impl Bounds {
    /// The range of all values.
    pub const UNKNOWN: Self = Self {
        lower: Value::WORST,
        upper: Value::BEST,
    };

    /// The range of a game whose only scores are win, draw and loss.
    ///
    /// This is the cheapest hint of all. Without it the solver must prove, after finding a win,
    /// that no line of play scores 2.
    pub const NO_POINTS: Self = Self {
        lower: Value::loss_in(0),
        upper: Value::win_in(0),
    };

    /// The values whose score lies from `low` to `high`, however long play takes.
    ///
    /// ```
    /// use treeplay::{Bounds, Score, Value};
    ///
    /// // Three points ahead, with five still to be won.
    /// let bounds = Bounds::scores(Score::new(3 - 5), Score::new(3 + 5));
    /// assert!(bounds.contains(Value::new(Score::new(-2), 0)));
    /// assert!(!bounds.contains(Value::new(Score::new(9), 100)));
    /// ```
    #[inline]
    pub const fn scores(low: Score, high: Score) -> Self {
        Self {
            lower: Value::least_with(low),
            upper: Value::new(high, if high.0 < 0 { u32::MAX } else { 0 }),
        }
    }

    /// The range of one value.
    #[inline]
    pub const fn exactly(value: Value) -> Self {
        Self {
            lower: value,
            upper: value,
        }
    }

    #[inline]
    pub(crate) const fn between(lower: Value, upper: Value) -> Self {
        Self { lower, upper }
    }

    /// These bounds, less the values below `lower`.
    #[inline]
    #[must_use]
    pub fn at_least(self, lower: Value) -> Self {
        Self {
            lower: self.lower.max(lower),
            ..self
        }
    }

    /// These bounds, less the values above `upper`.
    #[inline]
    #[must_use]
    pub fn at_most(self, upper: Value) -> Self {
        Self {
            upper: self.upper.min(upper),
            ..self
        }
    }

    /// The worst value in the range.
    #[inline]
    pub const fn lower(self) -> Value {
        self.lower
    }

    /// The best value in the range.
    #[inline]
    pub const fn upper(self) -> Value {
        self.upper
    }

    /// Whether `value` lies in the range.
    #[inline]
    pub fn contains(self, value: Value) -> bool {
        self.lower <= value && value <= self.upper
    }

    /// All that either says.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        self.at_least(other.lower).at_most(other.upper)
    }

    /// All that these say of the outcome alone.
    #[inline]
    pub(crate) fn of_outcome(self) -> Self {
        let least = |value: Value| match value.outcome() {
            Outcome::Loss => Value::WORST,
            Outcome::Draw => Value::DRAW,
            Outcome::Win => Value::least_with(Score::WIN),
        };
        Self::between(least(self.lower), -least(-self.upper))
    }

    /// What these say of the game in which every score is just a win, a draw or a loss.
    #[inline]
    pub(crate) fn without_points(self) -> Self {
        self.of_outcome().and(Self::NO_POINTS)
    }

    /// Only a lower bound, or only an upper one.
    #[inline]
    pub(crate) const fn one_sided(bound: Value, is_lower: bool) -> Self {
        Self {
            lower: if is_lower { bound } else { Value::WORST },
            upper: if is_lower { Value::BEST } else { bound },
        }
    }
}

/// The same bounds, seen by the opponent.
///
/// ```
/// use treeplay::{Bounds, Value};
///
/// let no_loss = Bounds::UNKNOWN.at_least(Value::DRAW);
/// assert_eq!(-no_loss, Bounds::UNKNOWN.at_most(Value::DRAW));
/// ```
impl Neg for Bounds {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::between(-self.upper, -self.lower)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_any_score_and_any_length() {
        for points in [1, -1, 7, -7, i32::MAX, -i32::MAX] {
            for plies in [0, 1, 41, u32::MAX] {
                let value = Value::new(Score::new(points), plies);
                assert_eq!((value.score().get(), value.plies()), (points, Some(plies)));
                assert_eq!((-value).score().get(), -points);
            }
        }
    }

    #[test]
    fn points_count_before_speed() {
        assert!(Value::new(Score::new(2), u32::MAX) > Value::win_in(0));
        assert!(Value::new(Score::new(-2), u32::MAX) < Value::loss_in(0));
        assert!(Value::win_in(u32::MAX) > Value::DRAW);
    }

    #[test]
    fn a_move_adds_a_ply_and_passes_the_turn_unless_it_keeps_it() {
        assert_eq!(Value::loss_in(2).before_move(false), Value::win_in(3));
        assert_eq!(Value::loss_in(2).before_move(true), Value::loss_in(3));
        assert_eq!(Value::DRAW.before_move(false), Value::DRAW);
    }
}
