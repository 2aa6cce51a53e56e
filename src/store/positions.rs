//! Numbers for positions, which are told apart by `Eq` or by their keys.

use std::hash::Hash;
use std::ops::Deref;

use super::{DeepList, Index, Interner, List, Sealed};
use crate::error::{Error, Limit, Result};
use crate::game::{Game, describe};
use crate::hash::hash_of;
use crate::limits::{Budget, Meter};

/// What a position is looked up by. With keys it is exact: `tag` and `rest` determine the key.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fingerprint {
    pub(crate) tag: u32,
    rest: [u32; 3],
}

impl Fingerprint {
    #[inline]
    fn of_key(key: u128) -> Self {
        let rest = key >> 32;
        let salt = if rest == 0 { 0 } else { hash_of(&rest) as u32 };
        // Each step can be undone.
        let mut tag = (key as u32 ^ salt).wrapping_mul(0x9e37_79b1);
        tag = (tag ^ tag >> 15).wrapping_mul(0x85eb_ca6b);
        Self {
            tag,
            rest: [rest as u32, (rest >> 32) as u32, (rest >> 64) as u32],
        }
    }
}

/// Distinct keys, numbered in the order of their arrival.
#[derive(Debug)]
pub(crate) struct Keys {
    index: Index,
    bits: u32,
    /// The words of each key that its tag does not hold: none for keys of up to 32 bits.
    rests: List<u32>,
    words: usize,
}

impl Keys {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.index.len()
    }

    #[inline]
    fn holds(&self, number: u32, print: &Fingerprint) -> bool {
        let start = number as usize * self.words;
        (0..self.words).all(|word| self.rests[start + word] == print.rest[word])
    }

    fn find(&self, print: &Fingerprint) -> Option<u32> {
        let found = self.index.find(print.tag, |it| self.holds(it, print));
        found.ok()
    }

    /// The key's number, which is the next one if it is new.
    #[inline(always)]
    pub(crate) fn add(&mut self, print: &Fingerprint, meter: &mut Meter) -> Result<u32, Limit> {
        let vacancy = match self.index.find(print.tag, |it| self.holds(it, print)) {
            Ok(number) => return Ok(number),
            Err(vacancy) => vacancy,
        };
        self.rests.reserve(self.words)?;
        let number = self.index.insert(vacancy, meter)?;
        for &word in &print.rest[..self.words] {
            self.rests.push(word)?;
        }
        Ok(number)
    }
}

/// A number for each position, in the order of their arrival.
#[derive(Debug)]
pub(crate) enum Positions<P, L = DeepList<P>> {
    Whole(Interner<P, L>),
    Keyed(Keys),
}

pub(crate) type SealedPositions<P> = Positions<P, Sealed<P>>;

impl<P: Eq + Hash> Positions<P> {
    /// Keeps whole positions, or keys of so many bits.
    pub(crate) fn new(key_bits: Option<u32>, budget: &Budget) -> Self {
        let Some(bits) = key_bits else {
            return Self::Whole(Interner::new(budget));
        };
        Self::Keyed(Keys {
            index: Index::new(budget),
            bits,
            rests: List::new(budget),
            words: (bits.clamp(1, u128::BITS) as usize - 1) / 32,
        })
    }

    /// The position's number, which is the next one if it is new. Only then is it copied.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        print: &Fingerprint,
        position: &P,
        meter: &mut Meter,
    ) -> Result<u32, Limit>
    where
        P: Clone,
    {
        match self {
            Self::Whole(whole) => (whole.find_tagged(print.tag, position))
                .or_else(|_| whole.add_tagged(print.tag, position.clone(), meter)),
            Self::Keyed(keys) => keys.add(print, meter),
        }
    }

    pub(crate) fn seal(self) -> SealedPositions<P> {
        match self {
            Self::Whole(positions) => Positions::Whole(positions.seal()),
            Self::Keyed(keys) => Positions::Keyed(keys),
        }
    }
}

impl<P: Eq + Hash, L: Deref<Target = [P]>> Positions<P, L> {
    /// The position of each number; none if only keys are kept.
    pub(crate) fn kept(&self) -> &[P] {
        match self {
            Self::Whole(positions) => positions,
            Self::Keyed(_) => &[],
        }
    }

    #[inline]
    pub(crate) fn index(&self) -> &Index {
        match self {
            Self::Whole(positions) => positions.index(),
            Self::Keyed(keys) => &keys.index,
        }
    }

    /// Prepares to look a position up.
    #[inline(always)]
    pub(crate) fn fingerprint<G>(&self, game: &G, position: &P) -> Result<Fingerprint>
    where
        G: Game<Position = P>,
    {
        match self {
            Self::Whole(_) => Ok(Fingerprint {
                tag: hash_of(position) as u32,
                rest: [0; 3],
            }),
            Self::Keyed(keys) => match game.key(position) {
                Some(key) if u128::BITS - key.leading_zeros() <= keys.bits => {
                    Ok(Fingerprint::of_key(key))
                }
                key => Err(broken_key(describe(game, position), key, keys.bits)),
            },
        }
    }

    pub(crate) fn find<G: Game<Position = P>>(&self, game: &G, position: &P) -> Option<u32> {
        match self {
            Self::Whole(positions) => positions.find(position),
            Self::Keyed(keys) => keys.find(&self.fingerprint(game, position).ok()?),
        }
    }
}

#[cold]
fn broken_key(position: String, key: Option<u128>, bits: u32) -> Error {
    let reason = match key {
        Some(key) => format!("the key {key} is not below 2^{bits}"),
        None => "it has no key, and other positions have one".into(),
    };
    Error::BrokenLaw {
        method: "key",
        position,
        reason,
    }
}
