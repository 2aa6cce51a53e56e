//! Sets of places for all eight pieces in one word.

use super::DobutsuPosition;
use super::pairs::{ByPair, Pairs, union};
use super::piece::{Kind, Piece, Place, Places};

/// A piece and a place: the kind, above a bit for the greater piece of its pair, above the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Choice(pub(super) u8);

impl Choice {
    #[inline(always)]
    pub(super) fn new(kind: Kind, which: usize, place: Place) -> Self {
        Self((kind as u8) << 5 | (which as u8) << 4 | place)
    }

    #[inline(always)]
    pub(super) fn kind(self) -> Kind {
        Kind::ALL[usize::from(self.0 >> 5) % 4]
    }

    /// The index of the piece in its pair.
    #[inline(always)]
    pub(super) fn which(self) -> usize {
        usize::from(self.0 >> 4 & 1)
    }

    #[inline(always)]
    pub(super) fn place(self) -> Place {
        self.0 % 16
    }
}

/// A set with a bit for each [`Choice`].
pub(super) type Choices = u128;

#[inline(always)]
pub(super) fn for_every_piece(places: Places) -> Choices {
    let half = Choices::from(u64::from(places) * (u64::MAX / 0xffff));
    half << 64 | half
}

#[inline(always)]
pub(super) fn pop(choices: &mut Choices) -> Option<Choice> {
    let first = (*choices != 0).then(|| choices.trailing_zeros())?;
    *choices &= *choices - 1;
    Some(Choice(first as u8))
}

/// For each pair and kind, a set of places for each of its pieces.
#[derive(Clone)]
pub(super) struct ChoiceTable(ByPair<[u32; 4]>);

impl ChoiceTable {
    pub(super) fn new(pairs: &Pairs, places: impl Fn(Kind, Piece) -> Places) -> Self {
        Self(pairs.numbering.table(|[low, high]| {
            // Of two like pieces in a hand, the second adds nothing.
            let second = |kind| u32::from(places(kind, high)) * u32::from(low != high);
            Kind::ALL.map(|kind| second(kind) << 16 | u32::from(places(kind, low)))
        }))
    }

    #[inline(always)]
    pub(super) fn get(&self, position: DobutsuPosition) -> Choices {
        union(|kind| {
            Choices::from(self.0[position.pair(kind)][kind as usize]) << (32 * kind as u32)
        })
    }
}
