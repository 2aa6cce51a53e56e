//! How a file's payoffs turn into scores, and back.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::payoff::Payoff;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::{DeepList, Interner, List, sort};
use crate::value::Score;

pub(super) struct Units {
    even_share: Payoff,
    /// Every distance of a payoff from the even share, 0 first.
    margins: DeepList<Payoff>,
    /// The numbers of the margins, from the smallest up.
    rising: List<u32>,
    /// The score of each margin.
    points: List<i32>,
}

impl Units {
    /// The units of a game whose payoffs add up to `constant`, from all that one player can get, and
    /// that player's score for each of those.
    pub(super) fn new<'a>(
        constant: &Payoff,
        payoffs: impl Iterator<Item = &'a Payoff>,
        meter: &mut Meter,
    ) -> Result<(Self, List<Score>), Limit> {
        let even_share = Payoff(&constant.0 / BigInt::from(2));
        let (mut margins, mut gains) = (Interner::new(meter.budget()), List::new(meter.budget()));
        margins.add(Payoff::whole(0), meter)?;
        for payoff in payoffs {
            meter.tick()?;
            let gain = payoff.minus(&even_share).0;
            let sign = if gain.is_negative() { -1 } else { 1 };
            gains.push((sign, margins.add(Payoff(gain.abs()), meter)?))?;
        }
        let margins = margins.into_items();
        let mut rising = List::collect(0..margins.len() as u32, meter)?;
        let by_size = |&a: &u32, &b: &u32| margins[a as usize].cmp(&margins[b as usize]);
        sort(&mut rising, by_size, meter)?;

        let mut points = List::filled(0, margins.len(), meter)?;
        if !scale(&margins, &mut points, meter)? {
            for (&margin, rank) in rising.iter().zip(0..) {
                points[margin as usize] = rank;
            }
        }
        let score = |&(sign, margin): &(i32, u32)| Score::new(sign * points[margin as usize]);
        let scores = List::collect(gains.iter().map(score), meter)?;
        let units = Self {
            even_share,
            margins,
            rising,
            points,
        };
        Ok((units, scores))
    }

    /// What the player who scores this gets, and what the other one gets.
    pub(super) fn payoffs(&self, score: Score) -> Option<[Payoff; 2]> {
        let points = |&margin: &u32| self.points[margin as usize];
        let rank = (self.rising).binary_search_by_key(&score.get().checked_abs()?, points);
        let margin = &self.margins[self.rising[rank.ok()?] as usize];
        let mut payoffs = [self.even_share.plus(margin), self.even_share.minus(margin)];
        if score.get() < 0 {
            payoffs.reverse();
        }
        Some(payoffs)
    }
}

/// Sets `points` to the margins times their common denominator, and says whether all fit.
fn scale(margins: &[Payoff], points: &mut [i32], meter: &mut Meter) -> Result<bool, Limit> {
    let mut common = BigInt::one();
    for Payoff(margin) in &margins[1..] {
        meter.tick()?;
        if !margin.is_integer() {
            common = common.lcm(margin.denom());
        }
        // It must not grow without end, and no score fits once it is this far past a denominator.
        if common.bits() > margin.denom().bits() + 32 {
            return Ok(false);
        }
    }
    for (Payoff(margin), points) in margins.iter().zip(points) {
        meter.tick()?;
        match i32::try_from(margin.numer() * &common / margin.denom()) {
            Ok(scaled) => *points = scaled,
            Err(_) => return Ok(false),
        }
    }
    Ok(true)
}
