//! Exact counters that cost one word until they overflow.

use num_bigint::BigUint;

use crate::count::Count;
use crate::error::Limit;
use crate::limits::{Budget, Charge, Meter};
use crate::store::List;

/// The number `high * 2^64 + low`.
#[derive(Clone, Debug, Default)]
pub(super) struct Amount {
    low: u64,
    high: Option<BigUint>,
}

impl Amount {
    pub(super) const ONE: Self = Self { low: 1, high: None };

    #[inline]
    pub(super) fn is_zero(&self) -> bool {
        self.low == 0 && self.high.is_none()
    }

    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        let carry;
        (self.low, carry) = self.low.overflowing_add(other.low);
        if carry || other.high.is_some() {
            add_high(&mut self.high, other, carry);
        }
    }

    pub(super) fn into_count(self) -> Count {
        Count((self.high.unwrap_or_default() << u64::BITS) + self.low)
    }
}

#[cold]
fn add_high(high: &mut Option<BigUint>, other: &Amount, carry: bool) {
    let high = high.get_or_insert_default();
    *high += u32::from(carry);
    if let Some(other) = &other.high {
        *high += other;
    }
}

/// What the digits take on the heap, with room for their vector to have doubled.
fn digit_bytes(high: &Option<BigUint>) -> usize {
    high.as_ref()
        .map_or(0, |high| 48 + high.bits() as usize / 4)
}

/// A row of counters, which takes no memory until something is added to one.
#[derive(Debug)]
pub(super) struct Counters {
    len: usize,
    low: List<u64>,
    high: List<Option<BigUint>>,
    digits: Charge,
}

impl Counters {
    pub(super) fn new(len: usize, budget: &Budget) -> Self {
        Self {
            len,
            low: List::new(budget),
            high: List::new(budget),
            digits: Charge::new(budget),
        }
    }

    /// Whether nothing was ever added.
    pub(super) fn is_unused(&self) -> bool {
        self.low.is_empty()
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        index: usize,
        amount: &Amount,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.low.is_empty() {
            self.low = List::filled(0, self.len, meter)?;
        }
        let carry;
        (self.low[index], carry) = self.low[index].overflowing_add(amount.low);
        if carry || amount.high.is_some() {
            return self.add_high(index, amount, carry, meter);
        }
        Ok(())
    }

    #[cold]
    fn add_high(
        &mut self,
        index: usize,
        amount: &Amount,
        carry: bool,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.high.is_empty() {
            self.high = List::filled(None, self.len, meter)?;
        }
        let high = &mut self.high[index];
        let before = digit_bytes(high);
        add_high(high, amount, carry);
        self.digits.add(digit_bytes(high) - before)?;
        meter.advance(digit_bytes(high) as u64 / 64)
    }

    /// Reads a counter, and sets it to zero.
    #[inline]
    pub(super) fn take(&mut self, index: usize) -> Amount {
        let high = self.high.get_mut(index).and_then(Option::take);
        if high.is_some() {
            self.digits.remove(digit_bytes(&high));
        }
        let low = self.low.get_mut(index).map_or(0, std::mem::take);
        Amount { low, high }
    }
}
