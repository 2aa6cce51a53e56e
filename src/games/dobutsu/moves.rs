//! The moves from a position, and those that lead to it.

use super::pairs::Pairs;
use super::piece::{FAR_ROW, HAND, Kind, LAST_CELL, Piece, Place, Places, cells_where};
use super::{DobutsuMove, DobutsuPosition};
use crate::games::word::Word;

/// Stands among the origins of a hen for the cell behind it, from which it came as a chick.
const AS_CHICK: Place = LAST_CELL + 1;

/// What a move may have taken. The first entry stands for nothing.
const CAPTURES: [(Kind, u8); 5] = [
    (Kind::Lion, 0),
    (Kind::Giraffe, Piece::THEIRS),
    (Kind::Elephant, Piece::THEIRS),
    (Kind::Chick, Piece::THEIRS),
    (Kind::Chick, Piece::THEIRS | Piece::HEN),
];

/// For each kind and each piece of the mover's on the board, a set of cells.
type Table = [[Places; Piece::CODES]; 4];

#[derive(Clone)]
pub(super) struct Steps {
    targets: Table,
    origins: Table,
}

/// A set of places for each of the eight pieces, in 16 bits each.
#[derive(Clone, Copy)]
struct Choices(u128);

impl Choices {
    const OF_EVERY_PIECE: u128 = u128::MAX / 0xffff;

    #[inline(always)]
    fn new(places: impl Fn(usize) -> Places) -> Self {
        Self((0..8).fold(0, |all, slot| all | u128::from(places(slot)) << (16 * slot)))
    }

    /// Removes the first choice, and gives the slot of its piece and its place.
    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, Place)> {
        let first = self.0.any().then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some((first as usize / 16, first as Place % 16))
    }
}

/// The pieces by slot: two of each kind, in the order of [`Kind::ALL`].
#[inline(always)]
fn pieces(pairs: &Pairs, position: DobutsuPosition) -> [Piece; 8] {
    let pairs = pairs.all(position);
    std::array::from_fn(|slot| pairs[slot / 2].pieces[slot % 2])
}

#[inline(always)]
fn kind_in(slot: usize) -> Kind {
    Kind::ALL[slot / 2]
}

impl Steps {
    pub(super) fn new() -> Self {
        let table = |cells: &dyn Fn(Kind, Piece) -> Places| {
            Kind::ALL.map(|kind| std::array::from_fn(|code| cells(kind, Piece(code as u8))))
        };
        let targets: Table = table(&|kind, piece| piece.steps(kind));
        let origins = table(&|kind, piece| {
            cells_where(|from| {
                targets[kind as usize][piece.at(from).index()] >> piece.place() & 1 == 1
            })
        });
        Self { targets, origins }
    }

    #[inline(always)]
    pub(super) fn targets(&self, kind: Kind, piece: Piece) -> Places {
        self.targets[kind as usize][piece.index()]
    }

    #[inline(always)]
    fn origins(&self, kind: Kind, piece: Piece) -> Places {
        self.origins[kind as usize][piece.index()]
    }

    #[inline(always)]
    pub(super) fn moves(
        &self,
        pairs: &Pairs,
        position: DobutsuPosition,
    ) -> impl Iterator<Item = DobutsuMove> + use<> {
        let (pieces, (mine, empty)) = (pieces(pairs, position), pairs.mine_and_empty(position));
        let mut choices = Choices::new(|slot| {
            // A piece in the mover's hand is the first of its pair, and a second adds no move.
            let drops = slot % 2 == 0 && pieces[slot] == Piece::IN_MY_HAND;
            self.targets(kind_in(slot), pieces[slot]) & !mine | (empty * Places::from(drops))
        });
        std::iter::from_fn(move || {
            let (slot, to) = choices.pop()?;
            let (kind, piece) = (kind_in(slot), pieces[slot]);
            Some(DobutsuMove { kind, piece, to })
        })
    }

    /// Where each piece of the mover's may have come from, if the game was not over then.
    #[inline(always)]
    fn last_moves(&self, pairs: &Pairs, after: DobutsuPosition, pieces: [Piece; 8]) -> Choices {
        let (mine, empty) = pairs.mine_and_empty(after);
        let lion = pairs.get(after, Kind::Lion).theirs;
        let checks = |kind, piece| self.targets(kind, piece) & lion != 0;
        let checkers = (0..8).fold(0, |set, slot| {
            set | u8::from(checks(kind_in(slot), pieces[slot])) << slot
        });
        Choices::new(|slot| {
            let (kind, piece) = (kind_in(slot), pieces[slot]);
            let checking = self.origins(kind, piece.at(lion.trailing_zeros() as Place));
            let stepped = self.origins(kind, piece) & empty & !checking;
            let origins = match kind {
                Kind::Lion => stepped & !FAR_ROW,
                Kind::Giraffe | Kind::Elephant => stepped | 1 << HAND,
                Kind::Chick => {
                    let far = FAR_ROW >> piece.place() & 1;
                    let promoted = far & empty << 3 >> piece.place();
                    let as_hen = stepped | promoted << AS_CHICK;
                    let as_chick = (stepped * (1 - far)) | 1 << HAND;
                    if piece.is_hen() { as_hen } else { as_chick }
                }
            };
            // Any other piece that attacks the lion did so before the move too.
            let may_have_moved = (mine >> piece.place() & 1 == 1) & (checkers & !(1 << slot) == 0);
            origins * Places::from(may_have_moved)
        })
    }

    /// The moves that lead to `position` from positions that are not over.
    #[inline(always)]
    pub(super) fn unmoves<'a>(
        &self,
        pairs: &'a Pairs,
        position: DobutsuPosition,
    ) -> impl Iterator<Item = (DobutsuPosition, DobutsuMove)> + use<'a> {
        let after = pairs.turned(position, HAND);
        let pieces = pieces(pairs, after);
        let mut choices = self.last_moves(pairs, after, pieces);
        let steps = Choices(choices.0 & !(Choices::OF_EVERY_PIECE << HAND));
        let mut captures_left = (1..CAPTURES.len()).fold(0_u32, |set, capture| {
            let is_held = pieces[2 * CAPTURES[capture].0 as usize] == Piece::IN_MY_HAND;
            set | u32::from(is_held) << capture
        });
        let mut capture = 0;
        std::iter::from_fn(move || {
            if choices.0 == 0 && captures_left != 0 {
                (choices, capture) = (steps, captures_left.trailing_zeros() as usize);
                captures_left &= captures_left - 1;
            }
            let (slot, from) = choices.pop()?;
            let (kind, arrived) = (kind_in(slot), pieces[slot]);
            let to = arrived.place();
            let piece = match from {
                AS_CHICK => Piece::new(to - 3, 0),
                _ => arrived.at(from),
            };
            let mut before = pairs.replaced(after, kind, arrived, piece);
            if capture != 0 {
                let (taken, flags) = CAPTURES[capture];
                before = pairs.replaced(before, taken, Piece::IN_MY_HAND, Piece::new(to, flags));
            }
            Some((before, DobutsuMove { kind, piece, to }))
        })
    }
}
