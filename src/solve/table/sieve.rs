//! Picks the facts that took the most work, where not all are kept.

/// A fact took about 2 to a power below this of nodes.
pub(super) const WORKS: usize = 32;

/// Lets through all facts above some work, and an even spread of those at it.
pub(super) struct Sieve {
    least_work: u8,
    /// So many of those at the least work pass, out of so many.
    passing: u64,
    among: u64,
    credit: u64,
}

impl Sieve {
    /// For `most` of the facts, whose `counts` are given for each work.
    pub(super) fn new(counts: &[u64; WORKS], most: u64) -> Self {
        let (mut least_work, mut passing) = (WORKS - 1, most);
        while least_work > 0 && counts[least_work] <= passing {
            passing -= counts[least_work];
            least_work -= 1;
        }
        Self {
            least_work: least_work as u8,
            passing: passing.min(counts[least_work]),
            among: counts[least_work],
            credit: 0,
        }
    }

    #[inline]
    pub(super) fn passes(&mut self, work: u8) -> bool {
        if work != self.least_work {
            return work > self.least_work;
        }
        self.credit += self.passing;
        let passes = self.credit >= self.among;
        self.credit -= if passes { self.among } else { 0 };
        passes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_costliest_facts_pass_and_no_more_than_fit() {
        let works = Vec::from_iter((1..=1000_u32).map(|it| it.trailing_zeros() as u8));
        let mut counts = [0; WORKS];
        works.iter().for_each(|&it| counts[usize::from(it)] += 1);
        for most in [0, 1, 10, 499, 500, 777, 1000, u64::MAX] {
            let mut sieve = Sieve::new(&counts, most);
            let (kept, dropped): (Vec<u8>, _) = works.iter().partition(|&&it| sieve.passes(it));
            assert_eq!(kept.len() as u64, most.min(1000));
            assert!(kept.is_empty() || kept.iter().min() >= dropped.iter().max());
        }
    }
}
