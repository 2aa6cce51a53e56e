//! One boundary of a thermograph.
//!
//! A game's wall is that of an option, cut off or extended at the top. So walls are changed in place
//! and from the top down, and a long chain of options does not copy its corners at every link.

use super::Dyadic;
use crate::error::Result;
use crate::limits::{Budget, Meter};
use crate::store::List;

/// A side's stop as the temperature rises from 0, counted in that side's favour.
///
/// It either stays level or falls as fast as the temperature rises, and ends level.
pub(super) struct Wall {
    /// The temperatures above 0 at which it changes between the two, in rising order.
    turns: List<Dyadic>,
    /// The stops at 0 and after the last turn.
    foot: Dyadic,
    pub(super) mast: Dyadic,
}

/// A wall without its part above the temperature `at`.
struct Descent {
    wall: Wall,
    at: Dyadic,
    stop: Dyadic,
    /// Of the stretch just below `at`.
    is_level: bool,
}

impl Descent {
    fn new(wall: Wall) -> Self {
        Self {
            at: Dyadic::ZERO,
            stop: wall.mast,
            is_level: true,
            wall,
        }
    }

    /// The lower end of the stretch.
    fn next_turn(&self) -> Dyadic {
        self.wall.turns.last().copied().unwrap_or_default()
    }

    /// The stop at a temperature within the stretch.
    fn stop_at(&self, temperature: Dyadic) -> Result<Dyadic> {
        match self.is_level {
            true => Ok(self.stop),
            false => self.stop.checked_add(self.at.checked_sub(temperature)?),
        }
    }

    /// Goes down to a temperature within the stretch.
    fn descend(&mut self, temperature: Dyadic) -> Result<()> {
        (self.stop, self.at) = (self.stop_at(temperature)?, temperature);
        if self.wall.turns.last() == Some(&temperature) {
            self.wall.turns.pop();
            self.is_level = !self.is_level;
        }
        Ok(())
    }

    /// What a side gets by moving, less the tax, if this is the opponent's wall after the move.
    fn gain(&self, tax: Dyadic) -> Result<Dyadic> {
        (-self.stop_at(tax)?).checked_sub(tax)
    }

    /// The wall of those gains, up to a temperature within the stretch. It falls where this is level.
    fn into_gains(mut self, temperature: Dyadic) -> Result<Wall> {
        (self.wall.foot, self.wall.mast) = (-self.wall.foot, self.gain(temperature)?);
        if self.is_level && temperature > Dyadic::ZERO {
            self.wall.turns.push(temperature)?;
        }
        Ok(self.wall)
    }
}

impl Wall {
    pub(super) fn level(stop: Dyadic, budget: &Budget) -> Self {
        Self {
            turns: List::new(budget),
            foot: stop,
            mast: stop,
        }
    }

    pub(super) fn copy(&self, meter: &mut Meter) -> Result<Self> {
        let turns = List::collect(self.turns.iter().copied(), meter)?;
        Ok(Self { turns, ..*self })
    }

    /// Each a temperature and the stop there, from temperature 0 up.
    pub(super) fn into_corners(self, meter: &mut Meter) -> Result<List<(Dyadic, Dyadic)>> {
        let mut corners = List::filled(Default::default(), self.turns.len() + 1, meter)?;
        let mut wall = Descent::new(self);
        for corner in corners.iter_mut().rev() {
            meter.tick()?;
            wall.descend(wall.next_turn())?;
            *corner = (wall.at, wall.stop);
        }
        Ok(corners)
    }

    /// The lower of the two walls at each temperature.
    pub(super) fn lowest(self, other: Self, meter: &mut Meter) -> Result<Self> {
        let (foot, mast) = (self.foot.min(other.foot), self.mast.min(other.mast));
        let (mut low, mut high) = (Descent::new(self), Descent::new(other));
        let (mut turns_above, mut is_level) = (List::new(meter.budget()), true);
        let mut at = low.next_turn().max(high.next_turn());
        while at > Dyadic::ZERO {
            meter.tick()?;
            low.descend(at)?;
            high.descend(at)?;
            if (high.stop, !high.is_level) < (low.stop, !low.is_level) {
                std::mem::swap(&mut low, &mut high);
            }
            if std::mem::replace(&mut is_level, low.is_level) != is_level {
                turns_above.push(at)?;
            }
            // A straight line that is above a wall at both ends is above it all the way.
            if high.wall.turns.is_empty() && low.wall.foot <= high.wall.foot {
                break;
            }
            at = low.next_turn().max(high.next_turn());
            if low.stop_at(at)? > high.stop_at(at)? {
                // The lower wall crosses the higher, which is level.
                at = low.at.checked_sub(high.stop.checked_sub(low.stop)?)?;
            }
        }
        let mut turns = low.wall.turns;
        turns.extend(turns_above.iter().rev().copied())?;
        Ok(Self { turns, foot, mast })
    }

    /// A game's temperature and Left's and Right's walls, from the opponent's lowest wall among
    /// Left's options and among Right's. The game must not be a number.
    pub(super) fn of_game(replies: [Self; 2], meter: &mut Meter) -> Result<(Dyadic, [Self; 2])> {
        let [mut left, mut right] = replies.map(Descent::new);
        // The least temperature at which the tax leaves neither side a gain from moving.
        let temperature = loop {
            meter.tick()?;
            let from = left.next_turn().max(right.next_turn());
            if (-left.stop_at(from)?).exceeds_by_twice(right.stop_at(from)?, from) {
                let gains = (left.gain(from)?, right.gain(from)?);
                break from.checked_add(match left.is_level && right.is_level {
                    true => gains.0.midpoint(gains.1)?,
                    // Only one side's gain falls, so it has the whole gap to close.
                    false => gains.0.checked_add(gains.1)?,
                })?;
            } else if from == Dyadic::ZERO {
                break from;
            }
            left.descend(from)?;
            right.descend(from)?;
        };
        let walls = [
            left.into_gains(temperature)?,
            right.into_gains(temperature)?,
        ];
        Ok((temperature, walls))
    }
}
