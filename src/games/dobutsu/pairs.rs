//! The two pieces of a kind as one number, so that a position is four numbers and most questions
//! about it are four look-ups.

use std::ops::{BitOr, Index};

use super::DobutsuPosition;
use super::piece::{BOARD, HAND, Kind, LAST_CELL, Piece, Places};

pub(super) type Pair = u16;

/// Numbers the unordered pairs of pieces. Those within the first so many cells come first.
#[derive(Clone)]
pub(super) struct Numbering {
    /// The lesser piece first.
    pub(super) pieces: ByPair<[Piece; 2]>,
    count: usize,
    numbers: Box<[[Pair; Piece::CODES]; Piece::CODES]>,
}

impl Numbering {
    pub(super) fn new(has_hens: bool) -> Self {
        let exists = |piece: &Piece| !piece.is_hen() || has_hens && piece.place() != HAND;
        let pieces = (0..Piece::new(LAST_CELL + 1, 0).0)
            .map(Piece)
            .filter(exists);
        let (mut pairs, mut numbers) = (Vec::new(), Box::new([[0; Piece::CODES]; Piece::CODES]));
        for high in pieces.clone() {
            let fits = |low: &Piece| low.place() < high.place() || high.place() == HAND;
            for low in pieces.clone().take_while(|&low| low <= high).filter(fits) {
                numbers[low.index()][high.index()] = pairs.len() as Pair;
                numbers[high.index()][low.index()] = pairs.len() as Pair;
                pairs.push([low, high]);
            }
        }
        Self {
            count: pairs.len(),
            pieces: padded(pairs),
            numbers,
        }
    }

    #[inline(always)]
    pub(super) fn number(&self, [one, other]: [Piece; 2]) -> Pair {
        self.numbers[one.index()][other.index()]
    }

    pub(super) fn table<T: Copy>(&self, fact: impl Fn([Piece; 2]) -> T) -> ByPair<T> {
        padded(
            self.pieces.0[..self.count]
                .iter()
                .copied()
                .map(fact)
                .collect(),
        )
    }
}

fn padded<T: Copy>(mut facts: Vec<T>) -> ByPair<T> {
    facts.resize(PAIR_CODES, facts[0]);
    ByPair(facts.try_into().ok().expect("it has just that length"))
}

/// A fact about each pair. Its length is a power of two, so that no look-up needs a check.
#[derive(Clone)]
pub(super) struct ByPair<T>(Box<[T; PAIR_CODES]>);

const PAIR_CODES: usize = 2048;

impl<T> Index<Pair> for ByPair<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, pair: Pair) -> &T {
        &self.0[usize::from(pair) % PAIR_CODES]
    }
}

/// Where the pieces of each pair stand.
#[derive(Clone)]
pub(super) struct Pairs {
    pub(super) numbering: Numbering,
    pub(super) mine: ByPair<Places>,
    pub(super) theirs: ByPair<Places>,
    mirrored: ByPair<Pair>,
}

impl Pairs {
    pub(super) fn new() -> Self {
        let numbering = Numbering::new(true);
        let cells = |is_mine: bool| {
            let cell = |piece: Piece| Places::from(piece.is_mine() == is_mine) << piece.place();
            numbering.table(|[low, high]| (cell(low) | cell(high)) & BOARD)
        };
        Self {
            mine: cells(true),
            theirs: cells(false),
            mirrored: numbering.table(|pieces| numbering.number(pieces.map(Piece::mirrored))),
            numbering,
        }
    }

    #[inline(always)]
    pub(super) fn position(&self, pieces: [[Piece; 2]; 4]) -> DobutsuPosition {
        DobutsuPosition::from_fn(|kind| self.numbering.number(pieces[kind as usize]))
    }

    #[inline(always)]
    pub(super) fn pieces(&self, position: DobutsuPosition, kind: Kind) -> [Piece; 2] {
        self.numbering.pieces[position.pair(kind)]
    }

    #[inline(always)]
    pub(super) fn mirrored(&self, position: DobutsuPosition) -> DobutsuPosition {
        DobutsuPosition::from_fn(|kind| self.mirrored[position.pair(kind)])
    }

    /// The cells of the mover's pieces, and the empty ones.
    #[inline(always)]
    pub(super) fn mine_and_empty(&self, position: DobutsuPosition) -> (Places, Places) {
        let mine = union(|kind| self.mine[position.pair(kind)]);
        let theirs = union(|kind| self.theirs[position.pair(kind)]);
        (mine, BOARD ^ mine ^ theirs)
    }
}

#[inline(always)]
pub(super) fn union<T: BitOr<Output = T>>(of: impl Fn(Kind) -> T) -> T {
    of(Kind::Chick) | of(Kind::Elephant) | of(Kind::Giraffe) | of(Kind::Lion)
}

impl DobutsuPosition {
    #[inline(always)]
    pub(super) fn from_fn(pair: impl Fn(Kind) -> Pair) -> Self {
        Self(union(|kind| u64::from(pair(kind)) << (16 * kind as u32)))
    }

    #[inline(always)]
    pub(super) fn pair(self, kind: Kind) -> Pair {
        (self.0 >> (16 * kind as u32)) as Pair
    }

    #[inline(always)]
    pub(super) fn with(self, kind: Kind, pair: Pair) -> Self {
        let shift = 16 * kind as u32;
        Self(self.0 & !(0xffff << shift) | u64::from(pair) << shift)
    }
}
