//! Keys of 32 bits, with a digit for each kind: lions, giraffes, elephants, and lowest the chicks.
//!
//! A pair is numbered as if the board had only the cells that the higher digits leave free, so
//! positions that differ only in their chicks have consecutive keys.

use std::array::from_fn;

use super::DobutsuPosition;
use super::pairs::{ByPair, Numbering, Pair, Pairs};
use super::piece::{HAND, Kind, LAST_CELL, Piece, Place};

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

/// The sets of cells. They are indexed with no bit for the hand.
const CELL_SETS: usize = 1 << LAST_CELL;

/// For each set of taken cells, a map of places, or of the ranks of the free ones, the hand first.
type ByTaken = Box<[[Place; 16]; CELL_SETS]>;

/// The digit of a pair: by the flags of its pieces, and then by their ranks.
type Digits = Box<[[[u16; 16]; 16]; 16]>;

/// A pair taken apart, as its digit needs it.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Parts {
    places: [Place; 2],
    flags: u8,
    cells: u16,
}

#[derive(Clone)]
pub(super) struct Keys {
    without_hens: Numbering,
    parts: ByPair<Parts>,
    lion_digits: ByPair<u8>,
    plain_digits: Digits,
    chick_digits: Digits,
    rank_of_place: ByTaken,
    /// Past the last rank the places are beyond the board.
    place_of_rank: ByTaken,
}

impl Keys {
    pub(super) fn new(pairs: &Pairs) -> Self {
        let without_hens = Numbering::new(false);
        let (mut rank_of_place, mut place_of_rank) = (by_taken(HAND), by_taken(LAST_CELL + 1));
        for taken in 0..CELL_SETS {
            let free = (HAND..=LAST_CELL).filter(|place| taken << 1 >> place & 1 == 0);
            for (rank, place) in free.enumerate() {
                rank_of_place[taken][usize::from(place)] = rank as Place;
                place_of_rank[taken][rank] = place;
            }
        }
        Self {
            parts: pairs.numbering.table(|[low, high]| Parts {
                places: [low.place(), high.place()],
                flags: low.flags() << 2 | high.flags(),
                cells: cells([low, high]),
            }),
            lion_digits: pairs.numbering.table(lion_digit),
            plain_digits: digits(&without_hens),
            chick_digits: digits(&pairs.numbering),
            without_hens,
            rank_of_place,
            place_of_rank,
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, position: DobutsuPosition) -> u32 {
        let lions = position.pair(Kind::Lion);
        let (mut key, mut taken) = (u32::from(self.lion_digits[lions]), self.parts[lions].cells);
        let mut append = |kind: Kind, digits: &Digits, radix: u32| {
            let parts = &self.parts[position.pair(kind)];
            let ranks = &self.rank_of_place[usize::from(taken) % CELL_SETS];
            let rank = |piece: usize| nibble(ranks[nibble(parts.places[piece])]);
            key = key * radix + u32::from(digits[nibble(parts.flags)][rank(0)][rank(1)]);
            taken |= parts.cells;
        };
        append(Kind::Giraffe, &self.plain_digits, PLAIN_PAIRS);
        append(Kind::Elephant, &self.plain_digits, PLAIN_PAIRS);
        append(Kind::Chick, &self.chick_digits, CHICK_PAIRS);
        key
    }

    #[inline(always)]
    pub(super) fn position(&self, pairs: &Pairs, key: u128) -> Option<DobutsuPosition> {
        let mut rest = u32::try_from(key).ok().filter(|&key| key < COUNT)?;
        let mut digit = |radix: u32| {
            let digit = rest % radix;
            rest /= radix;
            digit as Pair
        };
        let chicks = pairs.numbering.pieces[digit(CHICK_PAIRS)];
        let elephants = self.without_hens.pieces[digit(PLAIN_PAIRS)];
        let giraffes = self.without_hens.pieces[digit(PLAIN_PAIRS)];
        let (theirs, mine) = (digit(THEIR_LION_CELLS) as Place + 1, rest as Place + 1);
        let theirs = theirs + Place::from(theirs >= mine);
        let lions = [Piece::new(mine, 0), Piece::new(theirs, Piece::THEIRS)];

        let mut taken = cells(lions);
        let mut place = |[low, high]: [Piece; 2]| {
            let places = &self.place_of_rank[usize::from(taken) % CELL_SETS];
            let placed = |ranked: Piece| ranked.at(places[nibble(ranked.place())]);
            let pair = [placed(low), placed(high)];
            taken |= cells(pair);
            (pair[1].place() <= LAST_CELL).then_some(pair)
        };
        let (giraffes, elephants) = (place(giraffes)?, place(elephants)?);
        Some(pairs.position([place(chicks)?, elephants, giraffes, lions]))
    }
}

#[inline(always)]
fn nibble(index: u8) -> usize {
    usize::from(index) % 16
}

#[inline(always)]
fn cells([low, high]: [Piece; 2]) -> u16 {
    (1 << low.place() | 1 << high.place()) >> 1
}

fn by_taken(filler: Place) -> ByTaken {
    let maps = vec![[filler; 16]; CELL_SETS];
    maps.try_into().expect("it has just that length")
}

fn digits(numbering: &Numbering) -> Digits {
    Box::new(from_fn(|flags| {
        let piece = |rank: usize, flags: usize| Piece::new(rank as Place, flags as u8);
        from_fn(|low| {
            from_fn(|high| numbering.number([piece(low, flags / 4), piece(high, flags % 4)]))
        })
    }))
}

/// Means nothing for a pair that lions cannot be.
fn lion_digit([low, high]: [Piece; 2]) -> u8 {
    let [mine, theirs] = if low.is_mine() {
        [low, high]
    } else {
        [high, low]
    }
    .map(Piece::place);
    let before = |cell: Place| cell.saturating_sub(1);
    before(mine) * THEIR_LION_CELLS as u8 + before(theirs) - u8::from(theirs > mine && mine != HAND)
}
