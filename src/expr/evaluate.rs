//! The value of an expression at a whole number.

use std::fmt;

use super::digits;
use super::expression::Expr;
use super::notation::Notation;
use super::print::Writer;
use crate::count::Count;
use crate::error::{Limit, Result};
use crate::limits::{Charge, Limits, Meter};
use crate::store::List;
use crate::tree::{Below, Parts, without_limits};

/// In a step, a part of more than this many nodes goes by a name.
const MOST_UNNAMED_NODES: u64 = 16;

/// One line of an evaluation at 0, such as `x * x^x = 0^1 * 0^0 = 0`, which is what it prints as.
///
/// ```
/// use treeplay::Expr;
/// use treeplay::expr::Notation;
///
/// let expr: Expr = "x * x^x".parse()?;
/// let steps = expr.steps_at_zero(Notation::Text);
/// assert_eq!(steps[0].to_string(), "x = 0^1 = 0");
/// assert_eq!(steps[1].to_string(), "x * x^x = 0^1 * 0^0 = 0");
/// assert_eq!((steps[1].part(), steps[1].value()), (&expr, 0));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    part: Expr,
    value: u8,
    line: String,
}

impl Step {
    /// The part that is evaluated.
    pub fn part(&self) -> &Expr {
        &self.part
    }

    /// Its value at 0.
    pub fn value(&self) -> u8 {
        self.value
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.line)
    }
}

impl Expr {
    /// The most bits in a value of [`at`](Expr::at): about 2.5 million decimal digits.
    pub const MOST_VALUE_BITS: u64 = 1 << 23;

    /// The value at x = 0, with 0^0 = 1. It is 0 if the first player wins the climb, and else 1.
    pub fn at_zero(&self) -> u8 {
        without_limits(|limits| self.value_at_zero(&mut Meter::start(limits)))
    }

    fn value_at_zero(&self, meter: &mut Meter) -> Result<u8> {
        let value = |below: Below<'_, u8>| at_zero(below.map(|(_, &value)| value));
        Parts::of(&self.shape, meter)?.fold(meter, |_, below, _| Ok(value(below)))
    }

    /// The evaluation at 0, with a step for each different exponent, innermost first, and a last
    /// one for the whole. `1` needs no step. A long part is named in its step, for the later ones.
    pub fn steps_at_zero(&self, notation: Notation) -> Vec<Step> {
        without_limits(|limits| self.steps_at_zero_within(notation, limits))
    }

    /// [`steps_at_zero`](Expr::steps_at_zero), within limits.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn steps_at_zero_within(&self, notation: Notation, limits: &Limits) -> Result<Vec<Step>> {
        let meter = &mut Meter::start(limits);
        let parts = Parts::of(&self.shape, meter)?;
        let is_long = |part| parts.tree(part).saturated_nodes() > MOST_UNNAMED_NODES;
        let mut writer = Writer::new(&parts, notation, &is_long, meter)?;
        let (mut values, mut steps) = (List::new(meter.budget()), List::new(meter.budget()));
        let mut lines = Charge::new(meter.budget());
        for part in 0..parts.len() {
            let value = at_zero(parts.runs(part).map(|(_, exponent)| values[exponent]));
            values.push(value)?;
            let shape = parts.tree(part).clone();
            if !shape.is_leaf() {
                let line = writer.step(part, &values, meter)?;
                lines.add(line.capacity())?;
                let part = Self { shape };
                steps.push(Step { part, value, line })?;
            }
        }
        Ok(steps.into_vec())
    }

    /// The exact value at a whole number.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) if the value has more than [`Expr::MOST_VALUE_BITS`] bits. A
    /// tower is refused at once, from the size of its exponent.
    pub fn at(&self, x: u64) -> Result<Count> {
        self.at_within(x, &Limits::new())
    }

    /// [`at`](Expr::at), within limits.
    ///
    /// # Errors
    ///
    /// As for [`at`](Expr::at), and [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn at_within(&self, x: u64, limits: &Limits) -> Result<Count> {
        let meter = &mut Meter::start(limits);
        match x {
            0 => return Ok(u64::from(self.value_at_zero(meter)?).into()),
            1 => return Ok(1.into()),
            _ => {}
        }
        // Every part is a power of x. Only the whole may exceed 32 bits: the others are exponents.
        let sum = |mut below: Below<'_, Option<u32>>| {
            below.try_fold(0_u32, |sum, (run, &exponent)| {
                let value = u32::try_from(x.checked_pow(exponent?)?).ok()?;
                sum.checked_add(value.checked_mul(u32::try_from(&run.copies.0).ok()?)?)
            })
        };
        let exponent = Parts::of(&self.shape, meter)?.fold(meter, |_, below, _| Ok(sum(below)))?;
        let (what, most) = ("bits in the value of an expression", Self::MOST_VALUE_BITS);
        // The estimate only spares hopeless work. The value's own length decides.
        let may_fit = |&exponent: &u32| f64::from(exponent) * (x as f64).log2() < most as f64 + 1.0;
        let value = (exponent.filter(may_fit)).map(|exponent| digits::power(x, exponent, meter));
        match value.transpose()? {
            Some(value) if value.bits() <= most => Ok(Count(value)),
            _ => Err(Limit::Size { what, most }.into()),
        }
    }
}

/// A product of powers of 0 is 1 only if every exponent is 0.
fn at_zero(mut exponents: impl Iterator<Item = u8>) -> u8 {
    exponents.all(|exponent| exponent == 0).into()
}
