//! A small game of the tests' own, whose keys no release changes.

use treeplay::{Game, Score};

/// Take 1, 3 or 4 counters.
#[derive(Clone, Copy)]
pub struct Heap {
    pub size: u32,
    pub is_misere: bool,
    pub key_bits: Option<u32>,
}

impl Heap {
    pub const fn of(size: u32) -> Self {
        Self {
            size,
            is_misere: false,
            key_bits: Some(20),
        }
    }
}

impl Game for Heap {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.size
    }
    fn moves(&self, &left: &u32) -> impl IntoIterator<Item = u32> {
        [1, 3, 4].into_iter().filter(move |&taken| taken <= left)
    }
    fn play(&self, left: &u32, taken: &u32) -> u32 {
        left - taken
    }
    fn ending(&self, &left: &u32) -> Option<Score> {
        (self.is_misere && left == 0).then_some(Score::WIN)
    }
    fn key(&self, &left: &u32) -> Option<u128> {
        self.key_bits.map(|_| left.into())
    }
    fn key_bits(&self) -> u32 {
        self.key_bits.unwrap_or(u128::BITS)
    }
    fn split(&self, &left: &u32) -> Option<impl IntoIterator<Item = u32>> {
        (!self.is_misere).then_some([left])
    }
}
