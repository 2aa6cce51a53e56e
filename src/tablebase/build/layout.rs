//! How a stage and a key share one integer.

use super::rules::{Neighbour, Outline};
use crate::tablebase::spool::Key;

/// A build begins with the first, and starts anew with the next if a key or a stage does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    Narrow,
    Wide,
    /// The key takes all the bits, so stages are ignored.
    Widest,
}

impl Width {
    pub(super) const ALL: [Self; 3] = [Self::Narrow, Self::Wide, Self::Widest];
}

/// A position's *place* is its stage above its key, so that sorted places run stage by stage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) width: Width,
    pub(super) is_staged: bool,
    /// Whether moves are taken back by the game's hint. If not, they are stored.
    pub(super) takes_back: bool,
    key_bits: u32,
    largest_key: u128,
    largest_stage: u32,
}

impl Layout {
    pub(super) fn new(width: Width, outline: &Outline) -> Self {
        let bits = if width == Width::Narrow { 64 } else { 128 };
        let is_staged = outline.has_stages && width != Width::Widest;
        let key_bits = match outline.key_bits {
            _ if !is_staged => bits,
            stated if stated <= bits - 6 => stated.max(bits / 4 * 3),
            _ => bits / 4 * 3,
        };
        Self {
            width,
            is_staged,
            // The hint may leave out the moves from other stages.
            takes_back: outline.has_unmoves && is_staged == outline.has_stages,
            key_bits,
            largest_key: u128::MAX >> (128 - key_bits),
            largest_stage: if is_staged {
                u32::MAX >> (32 - (bits - key_bits))
            } else {
                u32::MAX
            },
        }
    }

    /// `None` if it does not fit.
    #[inline(always)]
    pub(super) fn place<K: Key>(&self, position: &Neighbour) -> Option<K> {
        let fits = position.key <= self.largest_key && position.stage <= self.largest_stage;
        fits.then(|| match self.is_staged {
            true => K::narrow(position.key).under(position.stage, self.key_bits),
            false => K::narrow(position.key),
        })
    }

    #[inline(always)]
    pub(super) fn key<K: Key>(&self, place: K) -> u128 {
        place.into() & self.largest_key
    }

    #[inline(always)]
    pub(super) fn stage<K: Key>(&self, place: K) -> u32 {
        match self.is_staged {
            true => place.bits_from(self.key_bits) as u32,
            false => 0,
        }
    }
}
