//! The two pieces of a kind as one number, so that a position is four numbers and most questions
//! about it are four look-ups.

use super::DobutsuPosition;
use super::piece::{BOARD, HAND, Kind, LAST_CELL, Piece, Place, Places};

/// Numbers the unordered pairs of pieces. Those within the first so many cells come first.
#[derive(Clone)]
pub(super) struct Numbering {
    /// The lesser piece first.
    pairs: Vec<[Piece; 2]>,
    numbers: Box<[[u16; Piece::CODES]; Piece::CODES]>,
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
                numbers[low.index()][high.index()] = pairs.len() as u16;
                numbers[high.index()][low.index()] = pairs.len() as u16;
                pairs.push([low, high]);
            }
        }
        Self { pairs, numbers }
    }

    #[inline(always)]
    pub(super) fn number(&self, [one, other]: [Piece; 2]) -> u16 {
        self.numbers[one.index()][other.index()]
    }

    #[inline(always)]
    pub(super) fn pieces(&self, number: usize) -> [Piece; 2] {
        self.pairs[number]
    }
}

/// What is known of a pair. It fills one cache line.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Pair {
    pub(super) pieces: [Piece; 2],
    pub(super) mine: Places,
    pub(super) theirs: Places,
    /// For each kind, the cells that the mover's pieces step to.
    attacks: [Places; 4],
    /// A hexadecimal digit for each place: how many of the two stand on cells before it.
    pub(super) cells_before: u64,
    mirrored: u16,
    /// For each cell, the pair as the opponent sees it after the mover takes what stands there.
    /// For the hand, with nothing taken.
    turned: [u16; 16],
}

#[derive(Clone)]
pub(super) struct Pairs {
    pub(super) numbering: Numbering,
    facts: Box<[Pair]>,
}

impl Pairs {
    pub(super) fn new(steps: impl Fn(Kind, Piece) -> Places) -> Self {
        let numbering = Numbering::new(true);
        let facts = |&pieces: &[Piece; 2]| {
            let union = |of: &dyn Fn(Piece) -> Places| (of(pieces[0]) | of(pieces[1])) & BOARD;
            let before = |piece: Piece| match piece.place() {
                HAND => 0,
                cell => 0x1111_1111_1111_1110 << (4 * cell),
            };
            let after_taking = |piece: Piece, cell: usize| match piece.place() {
                place if place != HAND && usize::from(place) == cell => Piece::IN_MY_HAND,
                _ => piece,
            };
            Pair {
                pieces,
                mine: union(&|piece| Places::from(piece.is_mine()) << piece.place()),
                theirs: union(&|piece| Places::from(!piece.is_mine()) << piece.place()),
                attacks: Kind::ALL.map(|kind| union(&|piece| steps(kind, piece))),
                cells_before: pieces.map(before).iter().sum(),
                mirrored: numbering.number(pieces.map(Piece::mirrored)),
                turned: std::array::from_fn(|cell| {
                    numbering.number(pieces.map(|piece| after_taking(piece, cell).turned()))
                }),
            }
        };
        Self {
            facts: numbering.pairs.iter().map(facts).collect(),
            numbering,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, position: DobutsuPosition, kind: Kind) -> &Pair {
        &self.facts[usize::from((position.0 >> (16 * kind as u32)) as u16)]
    }

    /// In the order of [`Kind::ALL`].
    #[inline(always)]
    pub(super) fn all(&self, position: DobutsuPosition) -> [&Pair; 4] {
        [
            self.get(position, Kind::Chick),
            self.get(position, Kind::Elephant),
            self.get(position, Kind::Giraffe),
            self.get(position, Kind::Lion),
        ]
    }

    #[inline(always)]
    pub(super) fn position(&self, pieces: [[Piece; 2]; 4]) -> DobutsuPosition {
        pack(pieces, |pair| self.numbering.number(pair))
    }

    #[inline(always)]
    pub(super) fn mirrored(&self, position: DobutsuPosition) -> DobutsuPosition {
        pack(self.all(position), |pair| pair.mirrored)
    }

    /// The position as the opponent sees it, after the mover takes what stands on `taken`.
    #[inline(always)]
    pub(super) fn turned(&self, position: DobutsuPosition, taken: Place) -> DobutsuPosition {
        pack(self.all(position), |pair| {
            pair.turned[usize::from(taken % 16)]
        })
    }

    /// The position with `new` for `old`, which it must hold.
    #[inline(always)]
    pub(super) fn replaced(
        &self,
        position: DobutsuPosition,
        kind: Kind,
        old: Piece,
        new: Piece,
    ) -> DobutsuPosition {
        let [low, high] = self.get(position, kind).pieces;
        let number = self.numbering.number([Piece(low.0 ^ high.0 ^ old.0), new]);
        let shift = 16 * kind as u32;
        DobutsuPosition(position.0 & !(0xffff << shift) | u64::from(number) << shift)
    }

    /// The cells that the mover's pieces step to.
    #[inline(always)]
    pub(super) fn attacks(&self, position: DobutsuPosition) -> Places {
        let pairs = self.all(position);
        (0..4).fold(0, |cells, kind| cells | pairs[kind].attacks[kind])
    }

    /// The cells of the mover's pieces, and the empty ones.
    #[inline(always)]
    pub(super) fn mine_and_empty(&self, position: DobutsuPosition) -> (Places, Places) {
        let add = |(mine, empty): (Places, Places), pair: &&Pair| {
            (mine | pair.mine, empty & !(pair.mine | pair.theirs))
        };
        self.all(position).iter().fold((0, BOARD), add)
    }
}

#[inline(always)]
fn pack<T>(
    [chicks, elephants, giraffes, lions]: [T; 4],
    number: impl Fn(T) -> u16,
) -> DobutsuPosition {
    let field = |pair, kind: Kind| u64::from(number(pair)) << (16 * kind as u32);
    DobutsuPosition(
        field(chicks, Kind::Chick)
            | field(elephants, Kind::Elephant)
            | field(giraffes, Kind::Giraffe)
            | field(lions, Kind::Lion),
    )
}
