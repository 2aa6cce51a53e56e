//! What the tables keep of a value: a bound that holds whatever points are banked.
//!
//! Points carry over from one position to another that differs only in its banked points. Plies do
//! so only where the same player wins, since that decides who hurries and who stalls.

use crate::{Bounds, Score, Value};

/// The least that one player gets from a position, beyond the points that are banked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) struct Floor {
    pub(super) points: i32,
    /// If it is just those points, the player can make play last at least so long or, if this is
    /// negative, at most so long. 0 says nothing.
    pub(super) plies: i32,
}

impl Floor {
    pub(in crate::solve) const NONE: Self = Self {
        points: -i32::MAX,
        plies: 0,
    };

    #[inline(always)]
    fn of(least: Value, banked: i64) -> Self {
        let score = i64::from(least.score().get());
        let plies = i32::try_from(least.rank() - (score << 32)).unwrap_or(0);
        i32::try_from(score - banked).map_or(Self::NONE, |points| Self { points, plies })
    }

    #[inline(always)]
    fn value(self, banked: i64) -> Value {
        let most = i64::from(i32::MAX);
        let score = i64::from(self.points) + banked;
        match i64::from(self.plies) {
            _ if self == Self::NONE || !(-most..=most).contains(&score) => Bounds::UNKNOWN.lower(),
            plies if plies * score < 0 => Value::from_rank((score << 32) + plies),
            _ => Value::least_with(Score::new(score as i32)),
        }
    }
}

/// The result of one test: a floor for the player to move, or for the opponent.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Fact {
    pub(in crate::solve) floor: Floor,
    pub(in crate::solve) is_opponents: bool,
}

impl Fact {
    /// One end of `bounds`: the lower, if it says anything.
    #[inline(always)]
    pub(in crate::solve) fn of(bounds: Bounds, banked: i32) -> Self {
        let is_opponents = bounds.lower() == Bounds::UNKNOWN.lower();
        let (least, banked) = match is_opponents {
            true => (-bounds.upper(), -i64::from(banked)),
            false => (bounds.lower(), i64::from(banked)),
        };
        Self {
            floor: Floor::of(least, banked),
            is_opponents,
        }
    }

    #[inline(always)]
    pub(in crate::solve) fn bounds(self, banked: i32) -> Bounds {
        match self.is_opponents {
            true => Bounds::one_sided(-self.floor.value(-i64::from(banked)), false),
            false => Bounds::one_sided(self.floor.value(banked.into()), true),
        }
    }

    pub(in crate::solve) fn without_plies(mut self) -> Self {
        self.floor.plies = 0;
        self
    }
}

/// The latest floor of each player, that of the player to move first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) struct Floors(pub(super) [Floor; 2]);

impl Floors {
    pub(super) const NONE: Self = Self([Floor::NONE; 2]);

    /// A position is tested only where what was known fell short, so the new floor is the better.
    #[inline(always)]
    pub(super) fn with(mut self, fact: Fact) -> Self {
        self.0[usize::from(fact.is_opponents)] = fact.floor;
        self
    }

    pub(super) fn facts(self) -> impl Iterator<Item = Fact> {
        let floors = self.0.into_iter().zip([false, true]);
        let facts = floors.map(|(floor, is_opponents)| Fact {
            floor,
            is_opponents,
        });
        facts.filter(|fact| fact.floor != Floor::NONE)
    }

    #[inline(always)]
    pub(in crate::solve) fn bounds(self, banked: i32) -> Bounds {
        let (Self([own, other]), banked) = (self, i64::from(banked));
        Bounds::between(own.value(banked), -other.value(-banked))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plies_carry_over_only_to_a_position_with_the_same_winner() {
        let value = |score, plies| Value::new(Score::new(score), plies);
        let at_least = |value| Bounds::UNKNOWN.at_least(value);
        let quick_win = Fact::of(at_least(value(3, 7)), 5);
        assert_eq!(quick_win.bounds(5), at_least(value(3, 7)));
        assert_eq!(quick_win.bounds(3), at_least(value(1, 7)));
        assert_eq!(quick_win.bounds(2), at_least(Value::DRAW));
        assert_eq!(quick_win.bounds(0), at_least(value(-2, 0)));
        let slow_loss = Fact::of(-at_least(value(-3, 7)), 5);
        assert_eq!(slow_loss.bounds(4), -at_least(value(-2, 7)));
        assert_eq!(slow_loss.bounds(0), -at_least(value(2, u32::MAX)));
    }
}
