//! Exact payoffs.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{One, Signed, Zero};

/// A payoff in an `.efg` file's own units: an exact fraction. It prints as `3` or `-8/5`.
///
/// ```
/// use treeplay::formats::FileGame;
/// use treeplay::{Game, solve};
///
/// let game = FileGame::from_efg(r#"EFG 2 R "" { "Ann" "Bob" } t "" 1 "" { 2.3, .9 }"#)?;
/// let [ann, bob] = game.payoffs(&game.start(), solve(&game)?.value().score()).unwrap();
/// assert_eq!(ann.to_string(), "23/10");
/// assert_eq!(bob.to_f64(), 0.9);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone)]
pub struct Payoff(pub(super) Ratio<BigInt>);

impl Payoff {
    /// The most digits in the numerator or the denominator of a payoff, or of a total along a path.
    /// Every `f64` fits, as programs print it.
    pub const MOST_DIGITS: usize = 1000;

    /// The payoff as a floating-point number, rounded.
    pub fn to_f64(&self) -> f64 {
        // Enough decimals for 40 digits of the result, which the standard parser then rounds.
        let decimals = self.0.denom().bits() as u32 / 3 + 40;
        let digits = self.0.numer() * power_of_ten(decimals) / self.0.denom();
        (format!("{digits}e-{decimals}").parse()).expect("digits and an exponent are a number")
    }

    /// The exact decimal of a fraction, if it has one that is short enough to be read.
    pub(super) fn to_decimal(&self) -> Option<String> {
        let (numerator, denominator) = self.terms();
        // A denominator of twos and fives has fewer of either than it has bits.
        let places = denominator.bits() as usize;
        let (digits, rest) = (numerator.abs() * power_of_ten(places as u32)).div_rem(denominator);
        let digits = format!("{digits:0width$}", width = places + 1);
        let (whole, decimals) = digits.split_at(digits.len() - places);
        let decimals = decimals.trim_end_matches('0');
        let sign = if numerator.is_negative() { "-" } else { "" };
        (rest.is_zero() && whole.len() + decimals.len() <= Self::MOST_DIGITS)
            .then(|| format!("{sign}{whole}.{decimals}"))
    }

    pub(super) fn whole(number: i32) -> Self {
        Self(BigInt::from(number).into())
    }

    /// Reads `-3`, `8/5`, `.90` or `1.5e-3`.
    pub(crate) fn parse(text: &str) -> Result<Self, BadNumber> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (numerator, denominator) = match unsigned.split_once('/') {
            Some((above, below)) => (digits(&[above])?, digits(&[below])?),
            None if !unsigned.contains(['.', 'e', 'E']) => (digits(&[unsigned])?, BigInt::one()),
            None => decimal(unsigned)?,
        };
        let size = match denominator {
            zero if zero.is_zero() => return Err(BadNumber::Malformed),
            one if one.is_one() => Ratio::new_raw(numerator, one),
            denominator => Ratio::new(numerator, denominator),
        };
        Self(if text.starts_with('-') { -size } else { size }).checked()
    }

    pub(super) fn checked(self) -> Result<Self, BadNumber> {
        let bits = self.0.numer().bits().max(self.0.denom().bits());
        // A number of fewer bits has too few digits to be worth the comparison.
        if bits > 3 * Self::MOST_DIGITS as u64 {
            let bound = power_of_ten(Self::MOST_DIGITS as u32);
            if self.0.numer().magnitude() >= bound.magnitude() || *self.0.denom() >= bound {
                return Err(BadNumber::TooLong);
            }
        }
        Ok(self)
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        // `Ratio` would take a greatest common divisor with 1, bit by bit.
        match self.0.is_integer() && other.0.is_integer() {
            true => Self((self.0.numer() + other.0.numer()).into()),
            false => Self(&self.0 + &other.0),
        }
    }

    pub(super) fn minus(&self, other: &Self) -> Self {
        self.plus(&Self(-&other.0))
    }

    fn terms(&self) -> (&BigInt, &BigInt) {
        (self.0.numer(), self.0.denom())
    }
}

pub(crate) enum BadNumber {
    Malformed,
    TooLong,
}

fn power_of_ten(exponent: u32) -> BigInt {
    BigInt::from(10).pow(exponent)
}

/// The number that these pieces spell together.
fn digits(pieces: &[&str]) -> Result<BigInt, BadNumber> {
    let bytes = || pieces.iter().flat_map(|piece| piece.bytes());
    if !bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(BadNumber::Malformed);
    }
    if bytes().count() > Payoff::MOST_DIGITS {
        return Err(BadNumber::TooLong);
    }
    pieces.concat().parse().map_err(|_| BadNumber::Malformed)
}

/// The numerator and denominator of a number with an optional point and exponent.
fn decimal(text: &str) -> Result<(BigInt, BigInt), BadNumber> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let numerator = digits(&[whole, decimals])?;
    let size = digits(&[exponent.strip_prefix(['+', '-']).unwrap_or(exponent)])?;
    let size = u32::try_from(size).ok();
    let size = (size.filter(|&size| size as usize <= 2 * Payoff::MOST_DIGITS))
        .ok_or(BadNumber::TooLong)?;
    Ok(match exponent.starts_with('-') {
        true => (numerator, power_of_ten(decimals.len() as u32 + size)),
        false => (
            numerator * power_of_ten(size),
            power_of_ten(decimals.len() as u32),
        ),
    })
}

// `Ratio` compares and hashes by recursion along a continued fraction, which is thousands deep for a
// payoff of many digits. So these go by the terms, which are in their lowest form.
impl PartialEq for Payoff {
    fn eq(&self, other: &Self) -> bool {
        self.terms() == other.terms()
    }
}

impl Eq for Payoff {}

impl Hash for Payoff {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.terms().hash(hasher);
    }
}

impl Ord for Payoff {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.terms(), other.terms()) {
            ((a, b), (c, d)) if b == d => a.cmp(c),
            ((a, b), (c, d)) => (a * d).cmp(&(c * b)),
        }
    }
}

impl PartialOrd for Payoff {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Payoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_integer() {
            self.0.numer().fmt(f)
        } else {
            f.pad(&self.0.to_string())
        }
    }
}

impl fmt::Debug for Payoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
