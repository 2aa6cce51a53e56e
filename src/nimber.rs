//! Nimbers, the values of impartial games.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign};

/// The size of the Nim heap that an impartial position plays like.
///
/// `+` gives the nimber of a sum of games, and with `*` the nimbers form a field. They print as
/// `0`, `*`, `*2` and so on. Their order is that of the heaps' sizes; as games, different nimbers
/// are incomparable.
///
/// ```
/// use treeplay::Nimber;
///
/// let [two, three] = [2, 3].map(Nimber::new);
/// assert_eq!((two + three).to_string(), "*");
/// assert_eq!(two * two, three);
/// assert_eq!(Nimber::mex([Nimber::ZERO, Nimber::STAR, three]), two);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Nimber(u64);

impl Nimber {
    /// The nimber of a position that the player to move loses.
    pub const ZERO: Self = Self(0);
    /// The nimber of a single counter, and the unit of the product.
    pub const STAR: Self = Self(1);

    /// The nimber of a heap of this size.
    #[inline]
    pub const fn new(heap: u64) -> Self {
        Self(heap)
    }

    /// The size of the heap.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The least nimber that is not among `options`: that of a position with these options.
    pub fn mex(options: impl IntoIterator<Item = Self>) -> Self {
        let options = Vec::from_iter(options);
        let mut present = vec![false; options.len()];
        for Self(heap) in options {
            if heap < present.len() as u64 {
                present[heap as usize] = true;
            }
        }
        Self(present.iter().take_while(|&&found| found).count() as u64)
    }
}

impl Add for Nimber {
    type Output = Self;

    #[inline]
    #[expect(
        clippy::suspicious_arithmetic_impl,
        reason = "nimbers add without carry"
    )]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Mul for Nimber {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(product(self.0, other.0, u64::BITS))
    }
}

/// The nim product of two numbers of `bits` bits, a power of two.
///
/// Write each as `high * F + low`, where `F = 2^(bits/2)`. Then `F` times a smaller number is the
/// ordinary product, and `F * F = F + F/2`.
fn product(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let halves = |x: u64| (x >> half, x & ((1 << half) - 1));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let low = product(a_low, b_low, half);
    if a_high | b_high == 0 {
        return low;
    }
    let all = product(a_high ^ a_low, b_high ^ b_low, half);
    let high = product(a_high, b_high, half);
    ((all ^ low) << half) ^ low ^ product(high, 1 << (half - 1), half)
}

impl AddAssign for Nimber {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign for Nimber {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(nimbers: I) -> Self {
        nimbers.fold(Self::ZERO, Add::add)
    }
}

impl Product for Nimber {
    fn product<I: Iterator<Item = Self>>(nimbers: I) -> Self {
        nimbers.fold(Self::STAR, Mul::mul)
    }
}

impl From<u64> for Nimber {
    fn from(heap: u64) -> Self {
        Self(heap)
    }
}

impl From<Nimber> for u64 {
    fn from(nimber: Nimber) -> Self {
        nimber.0
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.pad("0"),
            1 => f.pad("*"),
            heap => f.pad(&format!("*{heap}")),
        }
    }
}
