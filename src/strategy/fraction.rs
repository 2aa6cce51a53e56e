//! Exact shares and chances.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::Ratio;

use crate::count::Count;
use crate::error::Limit;
use crate::limits::Meter;

/// An exact number from 0 to 1, in lowest terms.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::{Game, strategy};
///
/// let game = LineGame::fifteen();
/// let ranking = strategy::rank_moves(&game, &game.start())?;
/// let chance = ranking[0].winning_chance();
/// assert_eq!(chance.to_string(), "191/192");
/// assert!(chance.to_f64() > 0.99);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: Count,
    denominator: Count,
}

impl Fraction {
    pub(crate) fn new(numerator: impl Into<BigUint>, denominator: impl Into<BigUint>) -> Self {
        let (numerator, denominator) = Ratio::new(numerator.into(), denominator.into()).into_raw();
        Self {
            numerator: Count(numerator),
            denominator: Count(denominator),
        }
    }

    /// The mean of at least one fraction. It is reduced once: a sum of `Ratio`s is reduced at each
    /// term, which makes a whole audit three to five times as slow.
    pub(super) fn mean<'a>(
        fractions: impl Iterator<Item = &'a Self> + Clone,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let (mut common, mut sum, mut count) = (BigUint::ONE, BigUint::ZERO, 0_u32);
        for it in fractions.clone() {
            meter.tick()?;
            // Most denominators divide each other, and a division is quicker than `lcm`.
            let (small, large) = (
                (&common).min(&it.denominator.0),
                (&common).max(&it.denominator.0),
            );
            common = match large.is_multiple_of(small) {
                true => large.clone(),
                false => large.lcm(small),
            };
        }
        for it in fractions {
            meter.tick()?;
            sum += &it.numerator.0 * (&common / &it.denominator.0);
            count += 1;
        }
        Ok(Self::new(sum, common * count))
    }

    /// The number above the bar.
    pub fn numerator(&self) -> &Count {
        &self.numerator
    }

    /// The number below the bar.
    pub fn denominator(&self) -> &Count {
        &self.denominator
    }

    /// The number as a float, to within rounding.
    pub fn to_f64(&self) -> f64 {
        let [(above, high), (below, low)] = [&self.numerator, &self.denominator].map(|number| {
            let dropped = number.0.bits().saturating_sub(u64::BITS.into());
            let leading = Count(&number.0 >> dropped).to_u64().unwrap_or(u64::MAX);
            (leading as f64, dropped as f64)
        });
        above / below * (high - low).exp2()
    }
}

/// Not by `Ratio`, which compares and hashes by a recursion as deep as the numbers are long.
impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        let scaled = |a: &Self, b: &Self| &a.numerator.0 * &b.denominator.0;
        scaled(self, other).cmp(&scaled(other, self))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator.to_u64() {
            Some(1) => self.numerator.fmt(f),
            _ => f.pad(&format!("{}/{}", self.numerator, self.denominator)),
        }
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
