//! Short keys for boards whose cells are empty or hold a piece of either colour.

use super::word::Word;

/// Reads a board as a number with one digit for each cell, a byte of cells at a time.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Ternary {
    /// For each byte of a set of cells, the sum of their place values.
    places: Box<[[u128; 256]]>,
    cells: u64,
    never_empty: u64,
    count: u128,
}

impl Ternary {
    /// The cells that are `never_empty` take a binary digit.
    pub(super) fn new(cells: u64, never_empty: u64) -> Self {
        let (mut places, mut count) = (vec![[0; 256]; cells.end().div_ceil(8) as usize], 1);
        for cell in cells.indices() {
            for (byte, sum) in places[cell as usize / 8].iter_mut().enumerate() {
                *sum += count * (byte as u128 >> (cell % 8) & 1);
            }
            count *= 3 - u128::from(never_empty >> cell & 1);
        }
        Self {
            places: places.into(),
            cells,
            never_empty,
            count,
        }
    }

    #[inline]
    pub(super) fn key(&self, one: u64, other: u64) -> u128 {
        let taken = ((one | other) & !self.never_empty).to_le_bytes();
        let bytes = taken.into_iter().zip(one.to_le_bytes());
        (self.places.iter().zip(bytes))
            .map(|(sums, (taken, one))| sums[usize::from(taken)] + sums[usize::from(one)])
            .sum()
    }

    /// The two sets of cells that have this [`key`](Self::key).
    #[inline]
    pub(super) fn sets(&self, mut key: u128) -> Option<[u64; 2]> {
        let (mut one, mut other) = (0, 0);
        for cell in self.cells.singles() {
            let digit;
            (key, digit) = match u64::try_from(key) {
                _ if cell & self.never_empty != 0 => (key / 2, key as u64 % 2 + 1),
                // A division of one word is several times as fast.
                Ok(short) => ((short / 3).into(), short % 3),
                Err(_) => (key / 3, (key % 3) as u64),
            };
            (one, other) = (one | (cell * (digit / 2)), other | (cell * (digit % 2)));
        }
        (key == 0).then_some([one, other])
    }

    pub(super) fn bits(&self) -> u32 {
        (self.count - 1).end()
    }
}

impl std::fmt::Debug for Ternary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ternary").finish_non_exhaustive()
    }
}
