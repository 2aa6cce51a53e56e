//! A prime factor of a 64-bit number.
//!
//! Of the crates for this, `machine-factor` exports unmangled names that clash with a program's
//! own. `num-prime` takes six to nine times as long, and needs a source of randomness.

use std::iter::successors;

use num_integer::gcd;
use num_modular::{Montgomery, Reducer};

/// Below this, trying each divisor is fastest.
const SMALL: u64 = 1 << 20;
/// Sinclair's bases: no odd composite below 2^64 is a strong probable prime to them all.
const BASES: [u64; 7] = [2, 325, 9_375, 28_178, 450_775, 9_780_504, 1_795_265_022];
/// A gcd costs as much as dozens of steps, so one is taken of the product of so many differences.
const STEPS_PER_GCD: u64 = 512;

/// Some prime factor of an odd number above 1.
pub(super) fn prime_factor(mut number: u64) -> u64 {
    let mut offset = 1;
    while number >= SMALL {
        if is_prime(number) {
            return number;
        }
        number = match number.isqrt() {
            root if root * root == number => root,
            _ => divisor(number, [offset, offset + 1]).unwrap_or(number),
        };
        offset += 2;
    }
    let mut odd = (3..=number.isqrt() as u32).step_by(2);
    (odd.find(|&it| (number as u32).is_multiple_of(it))).map_or(number, u64::from)
}

/// The test of Miller and Rabin.
fn is_prime(number: u64) -> bool {
    let ring = Montgomery::<u64>::new(number);
    let (one, twos) = (ring.transform(1), (number - 1).trailing_zeros());
    BASES.iter().all(|&base| {
        let power = ring.pow(ring.transform(base), &(number >> twos));
        let squares = successors(Some(power), |&power| Some(ring.sqr(power)));
        base.is_multiple_of(number)
            || power == one
            || squares.take(twos as usize).any(|it| it == ring.neg(one))
    })
}

/// Pollard's rho, with Brent's search for a cycle of `x² - offset`. It fails if one closes for all
/// primes at once. A step mostly waits for its own multiplication, so a second walk costs little.
fn divisor(number: u64, offsets: [u64; 2]) -> Option<u64> {
    let ring = Montgomery::<u64>::new(number);
    let step = |x: [u64; 2]| [0, 1].map(|walk| ring.sub(&ring.sqr(x[walk]), &offsets[walk]));
    let (mut hares, mut product, mut stride) = (offsets, 1, 32);
    loop {
        let tortoises = hares;
        hares = (0..stride).fold(hares, |x, _| step(x));
        for count in 1..=stride {
            hares = step(hares);
            let [a, b] = [0, 1].map(|walk| hares[walk].abs_diff(tortoises[walk]));
            let next = ring.mul(&product, &ring.mul(&a, &b));
            if next == 0 {
                return Some(gcd(product, number)).filter(|&common| common > 1);
            }
            product = next;
            if (count == stride || count % STEPS_PER_GCD == 0)
                && let common @ 2.. = gcd(product, number)
            {
                return Some(common);
            }
        }
        stride *= 2;
    }
}
