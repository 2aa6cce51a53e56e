//! Keys of 32 bits, with a digit for each kind: lions, giraffes, elephants, and lowest the chicks.
//!
//! A pair is numbered as if the board had only the cells that the higher digits leave free, so
//! positions that differ only in their chicks have consecutive keys.

use super::DobutsuPosition;
use super::pairs::{Numbering, Pair, Pairs};
use super::piece::{HAND, LAST_CELL, Piece, Place};

/// The mover's lion is never on the far row: the game would have ended a move before.
const MY_LION_CELLS: u32 = 9;
const THEIR_LION_CELLS: u32 = 11;
const PLAIN_PAIRS: u32 = pairs_beside_lions(2);
const CHICK_PAIRS: u32 = pairs_beside_lions(4);
const COUNT: u32 = MY_LION_CELLS * THEIR_LION_CELLS * PLAIN_PAIRS * PLAIN_PAIRS * CHICK_PAIRS;

pub(super) const BITS: u32 = COUNT.ilog2() + 1;

/// With both on the ten cells, one in a hand, or both. A piece stands on a cell in so many `ways`.
const fn pairs_beside_lions(ways: u32) -> u32 {
    45 * ways * ways + 10 * ways * 2 + 3
}

/// A hexadecimal digit for each place, which is its own number.
const PLACES: u64 = 0xfedc_ba98_7654_3210;

#[derive(Clone)]
pub(super) struct Keys {
    without_hens: Numbering,
}

impl Keys {
    pub(super) fn new() -> Self {
        Self {
            without_hens: Numbering::new(false),
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, pairs: &Pairs, position: DobutsuPosition) -> u32 {
        let [chicks, elephants, giraffes, lions] = pairs.all(position);
        let (mine, theirs) = (lions.mine.trailing_zeros(), lions.theirs.trailing_zeros());
        let mut key = (mine - 1) * THEIR_LION_CELLS + theirs - 1 - u32::from(theirs > mine);
        let mut ranks = PLACES - lions.cells_before;
        let mut append = |pair: &Pair, numbering: &Numbering, radix: u32| {
            let ranked = |piece: Piece| piece.at((ranks >> (4 * piece.place()) & 15) as Place);
            let [low, high] = pair.pieces;
            key = key * radix + u32::from(numbering.number([ranked(low), ranked(high)]));
            ranks -= pair.cells_before;
        };
        append(giraffes, &self.without_hens, PLAIN_PAIRS);
        append(elephants, &self.without_hens, PLAIN_PAIRS);
        append(chicks, &pairs.numbering, CHICK_PAIRS);
        key
    }

    #[inline]
    pub(super) fn position(&self, pairs: &Pairs, key: u128) -> Option<DobutsuPosition> {
        let mut rest = u32::try_from(key).ok().filter(|&key| key < COUNT)?;
        let mut digit = |radix: u32| {
            let digit = rest % radix;
            rest /= radix;
            digit as usize
        };
        let chicks = pairs.numbering.pieces(digit(CHICK_PAIRS));
        let elephants = self.without_hens.pieces(digit(PLAIN_PAIRS));
        let giraffes = self.without_hens.pieces(digit(PLAIN_PAIRS));
        let their_lion = Piece::new(digit(THEIR_LION_CELLS) as Place + 1, Piece::THEIRS);
        let my_lion = Piece::new(rest as Place + 1, 0);

        let mut free = FreePlaces(PLACES);
        let lions = [free.take(my_lion)?, free.take(their_lion)?];
        let mut take_both = |[low, high]: [Piece; 2]| Some([free.take(high)?, free.take(low)?]);
        let (giraffes, elephants) = (take_both(giraffes)?, take_both(elephants)?);
        Some(pairs.position([take_both(chicks)?, elephants, giraffes, lions]))
    }
}

/// The hand and the free cells in order, a hexadecimal digit each, and then digits off the board.
struct FreePlaces(u64);

impl FreePlaces {
    /// Puts a piece on the free place of its rank, if there are so many.
    #[inline(always)]
    fn take(&mut self, ranked: Piece) -> Option<Piece> {
        let shift = 4 * ranked.place();
        let place = (self.0 >> shift & 15) as Place;
        let kept = if place == HAND { !0 } else { (1 << shift) - 1 };
        self.0 = self.0 & kept | (self.0 >> 4 | 15 << 60) & !kept;
        (place <= LAST_CELL).then_some(ranked.at(place))
    }
}
