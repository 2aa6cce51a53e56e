//! One boundary of a thermograph.

use super::Dyadic;
use crate::error::Result;

/// A side's stop as the temperature rises from 0, counted in that side's favour.
///
/// It is given by its corners, each a temperature and a stop. From one to the next it stays level
/// or falls as fast as the temperature rises, and after the last it stays level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wall(Vec<(Dyadic, Dyadic)>);

impl Wall {
    pub(super) fn level(stop: Dyadic) -> Self {
        Self(vec![(Dyadic::ZERO, stop)])
    }

    pub(super) fn corners(&self) -> &[(Dyadic, Dyadic)] {
        &self.0
    }

    /// The stop at a temperature of 0 or more.
    pub(super) fn at(&self, temperature: Dyadic) -> Result<Dyadic> {
        let next = self.0.partition_point(|corner| corner.0 <= temperature);
        let (from, stop) = self.0[next - 1];
        match self.0.get(next) {
            Some(corner) if corner.1 != stop => stop.checked_sub(temperature.checked_sub(from)?),
            _ => Ok(stop),
        }
    }

    /// Extends the wall to a point, and keeps only true corners.
    fn push(&mut self, temperature: Dyadic, stop: Dyadic) {
        match self.0[..] {
            [.., last] if last.0 == temperature => return,
            [.., before, last] if (before.1 == last.1) == (last.1 == stop) => drop(self.0.pop()),
            _ => {}
        }
        self.0.push((temperature, stop));
    }

    fn without_level_end(mut self) -> Self {
        if matches!(self.0[..], [.., before, last] if before.1 == last.1) {
            self.0.pop();
        }
        self
    }

    /// The temperatures at which either wall has a corner, in rising order.
    fn turns_with(&self, other: &Self) -> Vec<Dyadic> {
        let mut turns: Vec<_> = self.0.iter().chain(&other.0).map(|c| c.0).collect();
        turns.sort();
        turns.dedup();
        turns
    }

    /// The lower of the two walls at each temperature.
    pub(super) fn lowest(&self, other: &Self) -> Result<Self> {
        let mut lowest = Self(Vec::new());
        let mut previous = None;
        for turn in self.turns_with(other) {
            let stops = (self.at(turn)?, other.at(turn)?);
            if let Some((from, (a, b))) = previous.replace((turn, stops))
                && (a < b && stops.0 > stops.1 || a > b && stops.0 < stops.1)
            {
                // The higher wall falls through the lower, which is level.
                let gap = a.max(b).checked_sub(a.min(b))?;
                lowest.push(from.checked_add(gap)?, a.min(b));
            }
            lowest.push(turn, stops.0.min(stops.1));
        }
        Ok(lowest.without_level_end())
    }

    /// What a side gets by moving, less the tax, if this is the opponent's wall after the move.
    fn taxed_move(&self, temperature: Dyadic) -> Result<Dyadic> {
        (-self.at(temperature)?).checked_sub(temperature)
    }

    /// A game's temperature and Left's and Right's walls, from the opponent's lowest wall among
    /// Left's options and among Right's. The game must not be a number.
    pub(super) fn of_game(replies: [&Self; 2]) -> Result<(Dyadic, [Self; 2])> {
        let turns = replies[0].turns_with(replies[1]);
        let temperature = freezing_point(replies, &turns)?;
        let wall = |reply: &Self| -> Result<Self> {
            let mut wall = Self(Vec::new());
            let below = turns.iter().take_while(|&&turn| turn < temperature);
            for &turn in below.chain([&temperature]) {
                wall.push(turn, reply.taxed_move(turn)?);
            }
            Ok(wall.without_level_end())
        };
        Ok((temperature, [wall(replies[0])?, wall(replies[1])?]))
    }
}

/// The least temperature at which the tax leaves neither side a gain from moving.
fn freezing_point(replies: [&Wall; 2], turns: &[Dyadic]) -> Result<Dyadic> {
    let gains =
        |turn| -> Result<_> { Ok([replies[0].taxed_move(turn)?, replies[1].taxed_move(turn)?]) };
    let mut last_hot = None;
    for &turn in turns {
        let now = gains(turn)?;
        if now[0] > -now[1] {
            last_hot = Some((turn, now));
        } else if let Some((from, then)) = last_hot
            && (then[0] == now[0] || then[1] == now[1])
        {
            // Only one side's gain falls, so it has the whole gap to close.
            return from.checked_add(then[0].checked_add(then[1])?);
        } else {
            break;
        }
    }
    match last_hot {
        Some((from, [left, right])) => from.checked_add(left.midpoint(right)?),
        None => Ok(Dyadic::ZERO),
    }
}
