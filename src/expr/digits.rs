//! Powers and decimal digits of numbers so long that one call of `num-bigint` would outlast a
//! deadline. They are halved until a piece takes about a millisecond, so the recursion is as deep
//! as the logarithm of their length.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::count::Count;
use crate::error::{Limit, Result};
use crate::limits::{Limits, Meter};
use crate::store::List;

const PIECE_BITS: u64 = 1 << 18;
const PIECE_DIGITS: usize = PIECE_BITS as usize * 3 / 10;
/// The halves, their sums and their products take about this many times the number's own room.
const WORKING_COPIES: usize = 6;

impl Count {
    /// The decimal digits that `Display` gives, within limits. Millions of them take seconds.
    ///
    /// ```
    /// use treeplay::{Count, Limits};
    ///
    /// assert_eq!(Count::from(255_168).to_string_within(&Limits::new())?, "255168");
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn to_string_within(&self, limits: &Limits) -> Result<String> {
        let (bits, meter) = (self.0.bits() as usize, &mut Meter::start(limits));
        let _work = meter.budget().charge(WORKING_COPIES * bits / 8)?;
        let most_digits = bits * 302 / 1000 + 1;
        let mut text = List::with_capacity(most_digits, meter.budget())?;
        let halvings = most_digits
            .div_ceil(PIECE_DIGITS)
            .next_power_of_two()
            .ilog2();
        let piece = most_digits.div_ceil(1 << halvings);
        let mut powers = Vec::new();
        for _ in 0..halvings {
            powers.push(match powers.last() {
                None => BigUint::from(10_u8).pow(piece as u32),
                Some(last) => multiply(last, last, meter)?,
            });
        }
        write_digits(&self.0, &powers, piece, &mut text, meter)?;
        if text.is_empty() {
            text.push(b'0')?;
        }
        Ok(String::from_utf8(text.into_vec()).expect("digits are ASCII"))
    }
}

/// Appends a number below the square of the last of `powers`, with leading zeros unless the text
/// is still empty. Those are 10 to the power of `piece`, its square, and so on.
fn write_digits(
    number: &BigUint,
    powers: &[BigUint],
    piece: usize,
    text: &mut List<u8>,
    meter: &mut Meter,
) -> Result<(), Limit> {
    meter.tick()?;
    let Some((power, smaller)) = powers.split_last() else {
        let digits = number.to_string();
        let digits = digits.trim_start_matches('0');
        if !text.is_empty() {
            text.extend(std::iter::repeat_n(b'0', piece - digits.len()))?;
        }
        return text.extend_from_slice(digits.as_bytes());
    };
    let (high, low) = divide(number, power, meter)?;
    write_digits(&high, smaller, piece, text, meter)?;
    write_digits(&low, smaller, piece, text, meter)
}

pub(super) fn power(base: u64, exponent: u32, meter: &mut Meter) -> Result<BigUint, Limit> {
    let bits = (f64::from(exponent) * (base as f64).log2()) as usize;
    let _work = meter.budget().charge(WORKING_COPIES * bits / 8)?;
    // Factors of two are a shift.
    let (twos, mut power) = (base.trailing_zeros(), BigUint::ONE);
    for bit in (0..u32::BITS - exponent.leading_zeros()).rev() {
        power = multiply(&power, &power, meter)?;
        if exponent >> bit & 1 == 1 {
            power *= base >> twos;
        }
    }
    Ok(power << (u64::from(twos) * u64::from(exponent)))
}

/// The high part of a number, and its lowest `bits`.
fn split(number: &BigUint, bits: u64) -> (BigUint, BigUint) {
    let high = number >> bits;
    let low = number - (&high << bits);
    (high, low)
}

/// Karatsuba's method.
pub(crate) fn multiply(a: &BigUint, b: &BigUint, meter: &mut Meter) -> Result<BigUint, Limit> {
    meter.tick()?;
    if a.bits().min(b.bits()) <= PIECE_BITS {
        return Ok(a * b);
    }
    let half = a.bits().max(b.bits()) / 2;
    let ((a_high, a_low), (b_high, b_low)) = (split(a, half), split(b, half));
    let (high, low) = (
        multiply(&a_high, &b_high, meter)?,
        multiply(&a_low, &b_low, meter)?,
    );
    let middle = multiply(&(a_high + a_low), &(b_high + b_low), meter)? - &high - &low;
    Ok((((high << half) + middle) << half) + low)
}

/// The quotient and the remainder, after Burnikel and Ziegler.
fn divide(number: &BigUint, by: &BigUint, meter: &mut Meter) -> Result<(BigUint, BigUint), Limit> {
    const GUARD_BITS: u64 = 64;
    meter.tick()?;
    let length = number.bits().saturating_sub(by.bits());
    if number.bits() <= 2 * PIECE_BITS || length <= GUARD_BITS {
        return Ok(number.div_rem(by));
    }
    let spare = by.bits().saturating_sub(length + GUARD_BITS);
    if spare == 0 {
        // A long quotient is found in two halves.
        let half = length / 2;
        let (high, low) = split(number, half);
        let (upper, rest) = divide(&high, by, meter)?;
        let (lower, rest) = divide(&((rest << half) + low), by, meter)?;
        return Ok(((upper << half) + lower, rest));
    }
    // For a short one the leading bits suffice. They give it exactly, or one too large.
    let ((high, low), (by_high, by_low)) = (split(number, spare), split(by, spare));
    let (quotient, rest) = divide(&high, &by_high, meter)?;
    let (rest, owed) = ((rest << spare) + low, multiply(&quotient, &by_low, meter)?);
    Ok(match rest < owed {
        true => (quotient - 1_u8, rest + by - owed),
        false => (quotient, rest - owed),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_have_the_digits_that_one_call_gives() {
        let meter = &mut Meter::unlimited();
        for (base, exponent) in [(6, 0), (7, 30), (6, 100_000), (10, 400_000), (3, 800_000)] {
            let number = power(base, exponent, meter).unwrap();
            assert!(number == BigUint::from(base).pow(exponent));
            for count in [Count(&number - 1_u8), Count(number)] {
                assert!(count.to_string_within(&Limits::new()) == Ok(count.to_string()));
            }
        }
    }
}
