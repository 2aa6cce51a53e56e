//! The moves of a position, and where they lead.

use std::array::from_fn;

use super::DobutsuPosition;
use super::choices::{Choice, ChoiceTable, Choices, for_every_piece, pop};
use super::pairs::{ByPair, Pair, Pairs, union};
use super::piece::{BOARD, ByPiece, HAND, Kind, LAST_CELL, Piece, Place, Places};

/// What becomes of a pair, as the opponent sees it, when a piece goes to a place: 16 entries each
/// for its first piece, its second, and one of another kind.
type Outcomes = [Pair; 48];

const OF_ANOTHER_KIND: u8 = 32;

#[derive(Clone)]
pub(super) struct Moves {
    steps: ChoiceTable,
    drops: ChoiceTable,
    attacks: ByPair<[Places; 4]>,
    chick_outcomes: ByPair<Outcomes>,
    other_outcomes: ByPair<Outcomes>,
}

impl Moves {
    pub(super) fn new(pairs: &Pairs, steps: &ByPiece) -> Self {
        let steps = |kind: Kind, piece: Piece| steps[kind as usize][piece.index()];
        let outcomes = |kind: Kind| {
            pairs.numbering.table(|pieces| {
                from_fn(|index| {
                    let (mover, to) = (index / 16, (index as Place % 16).min(LAST_CELL));
                    let after = |which: usize| match pieces[which] {
                        piece if which == mover => piece.moved(kind, to).turned(),
                        piece => piece.unless_taken(to).turned(),
                    };
                    pairs.numbering.number([after(0), after(1)])
                })
            })
        };
        let attacks =
            |[low, high]: [Piece; 2]| Kind::ALL.map(|it| steps(it, low) | steps(it, high));
        Self {
            steps: ChoiceTable::new(pairs, steps),
            drops: ChoiceTable::new(pairs, |_, it| BOARD * Places::from(it == Piece::IN_MY_HAND)),
            attacks: pairs.numbering.table(attacks),
            chick_outcomes: outcomes(Kind::Chick),
            other_outcomes: outcomes(Kind::Lion),
        }
    }

    /// The steps of the mover's pieces, whatever stands in their way.
    #[inline(always)]
    pub(super) fn steps(&self, position: DobutsuPosition) -> Choices {
        self.steps.get(position)
    }

    /// The cells that those steps end on.
    #[inline(always)]
    pub(super) fn attacks(&self, position: DobutsuPosition) -> Places {
        union(|kind| self.attacks[position.pair(kind)][kind as usize])
    }

    #[inline(always)]
    pub(super) fn of(
        &self,
        pairs: &Pairs,
        position: DobutsuPosition,
    ) -> impl Iterator<Item = Choice> + use<> {
        let (mine, empty) = pairs.mine_and_empty(position);
        let mut moves = self.steps(position) & !for_every_piece(mine)
            | self.drops.get(position) & for_every_piece(empty);
        std::iter::from_fn(move || pop(&mut moves))
    }

    #[inline(always)]
    pub(super) fn play(&self, position: DobutsuPosition, mv: Choice) -> DobutsuPosition {
        DobutsuPosition::from_fn(|kind| {
            let outcomes = match kind {
                Kind::Chick => &self.chick_outcomes,
                _ => &self.other_outcomes,
            };
            // The move's own kind is left with the piece and the place; any other, with more.
            let index = (mv.0 ^ (kind as u8) << 5).min(OF_ANOTHER_KIND + mv.place());
            outcomes[position.pair(kind)][usize::from(index)]
        })
    }

    /// The position as the opponent sees it.
    #[inline(always)]
    pub(super) fn turned(&self, position: DobutsuPosition) -> DobutsuPosition {
        let index = usize::from(OF_ANOTHER_KIND + HAND);
        DobutsuPosition::from_fn(|kind| self.chick_outcomes[position.pair(kind)][index])
    }
}
