//! The moves that lead to a position from those in which the game is not over.

use super::choices::{Choice, ChoiceTable, Choices, for_every_piece, pop};
use super::moves::Moves;
use super::pairs::Pairs;
use super::piece::{ByPiece, FAR_ROW, HAND, Kind, LAST_CELL, Piece, Place, by_piece, cells_where};
use super::{DobutsuMove, DobutsuPosition};

/// Among the origins of a hen, a cell from which it came as a chick is moved up by so much, which
/// is beyond the board.
const AS_CHICK: Place = 6;

/// What a move may have taken: its kind, and its flags.
const CAPTURES: [(Kind, u8); 4] = [
    (Kind::Giraffe, Piece::THEIRS),
    (Kind::Elephant, Piece::THEIRS),
    (Kind::Chick, Piece::THEIRS),
    (Kind::Chick, Piece::THEIRS | Piece::HEN),
];

#[derive(Clone)]
pub(super) struct Unmoves {
    /// Where each piece of the mover's may have come from, on an empty board.
    origins: ChoiceTable,
    /// For each cell, the places from which a piece attacks it. Every chick is taken for a hen.
    attackers: [Choices; 16],
}

impl Unmoves {
    pub(super) fn new(pairs: &Pairs, steps: &ByPiece) -> Self {
        let back = by_piece(|kind, piece| {
            cells_where(|from| {
                steps[kind as usize][piece.at(from).index()] >> piece.place() & 1 == 1
            })
        });
        let back = |kind: Kind, piece: Piece| back[kind as usize][piece.index()];
        let origins = |kind: Kind, piece: Piece| {
            let is_far = FAR_ROW >> piece.place() & 1 == 1;
            match kind {
                _ if !piece.is_mine() || piece.place() == HAND => 0,
                Kind::Lion => back(kind, piece) & !FAR_ROW,
                Kind::Chick if piece.is_hen() && is_far => {
                    back(kind, piece) | back(kind, Piece::new(piece.place(), 0)) << AS_CHICK
                }
                Kind::Chick if piece.is_hen() => back(kind, piece),
                Kind::Chick if is_far => 1 << HAND,
                _ => back(kind, piece) | 1 << HAND,
            }
        };
        let attackers = |cell: usize| {
            let of_piece = |slot: usize| {
                let places = back(Kind::ALL[slot / 2], Piece::new(cell as Place, Piece::HEN));
                Choices::from(places) << (16 * slot)
            };
            (0..8).map(of_piece).sum()
        };
        Self {
            origins: ChoiceTable::new(pairs, origins),
            attackers: std::array::from_fn(attackers),
        }
    }

    /// Where the mover's pieces may have come from, such that none attacked the lion then.
    #[inline(always)]
    fn last_moves(&self, pairs: &Pairs, moves: &Moves, after: DobutsuPosition) -> Choices {
        let (_, empty) = pairs.mine_and_empty(after);
        let free = 1 << HAND | empty | (empty & FAR_ROW >> 3) << AS_CHICK;
        let lion = pairs.theirs[after.pair(Kind::Lion)];
        // A chick that has stepped attacked only the cell that it stands on.
        let [low, high] = pairs.pieces(after, Kind::Chick);
        let chicks = 0xffff * (u32::from(!low.is_hen()) | u32::from(!high.is_hen()) << 16);
        let attacking =
            self.attackers[lion.trailing_zeros() as usize % 16] & !Choices::from(chicks);
        // A piece that attacks the lion now must be the one that moved.
        let mut checks = moves.steps(after) & for_every_piece(lion);
        let movers = match pop(&mut checks) {
            None => !0,
            Some(check) => (0xffff * Choices::from(checks == 0)) << (check.0 - check.place()),
        };
        self.origins.get(after) & for_every_piece(free) & !attacking & movers
    }

    #[inline(always)]
    pub(super) fn of<'a>(
        &self,
        pairs: &'a Pairs,
        moves: &Moves,
        position: DobutsuPosition,
    ) -> impl Iterator<Item = (DobutsuPosition, DobutsuMove)> + use<'a> {
        let after = moves.turned(position);
        let mut origins = self.last_moves(pairs, moves, after);
        let steps = origins & !for_every_piece(1 << HAND);
        let mut captures_left = (CAPTURES.iter().rev()).fold(0_u32, |set, &(kind, _)| {
            set << 1 | u32::from(pairs.pieces(after, kind)[0] == Piece::IN_MY_HAND)
        });
        let mut capture = None;
        std::iter::from_fn(move || {
            if origins == 0 && captures_left != 0 {
                origins = steps;
                capture = Some(CAPTURES[captures_left.trailing_zeros() as usize % 4]);
                captures_left &= captures_left - 1;
            }
            let origin = pop(&mut origins)?;
            Some(take_back(pairs, after, origin, capture))
        })
    }
}

#[inline(always)]
fn take_back(
    pairs: &Pairs,
    after: DobutsuPosition,
    origin: Choice,
    capture: Option<(Kind, u8)>,
) -> (DobutsuPosition, DobutsuMove) {
    let kind = origin.kind();
    let pieces = &pairs.numbering.pieces[after.pair(kind)];
    let (arrived, partner) = (pieces[origin.which()], pieces[1 - origin.which()]);
    let piece = match origin.place() {
        from @ ..=LAST_CELL => arrived.at(from),
        from => Piece::new(from - AS_CHICK, 0),
    };
    let mut before = after.with(kind, pairs.numbering.number([piece, partner]));
    if let Some((kind, flags)) = capture {
        // A piece in the mover's hand is the first of its pair.
        let [_, partner] = pairs.pieces(before, kind);
        let taken = Piece::new(arrived.place(), flags);
        before = before.with(kind, pairs.numbering.number([taken, partner]));
    }
    let which = usize::from(pairs.pieces(before, kind)[0] != piece);
    (
        before,
        DobutsuMove(Choice::new(kind, which, arrived.place())),
    )
}
