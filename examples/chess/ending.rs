//! Chess with a few men, and all the hints that a tablebase can use.
//!
//! A table needs `key` and `position_of`. `canonical` makes it up to eight times smaller, and
//! `stage` and `unmoves` spare the build from storing moves.

use cozy_chess::{BitBoard, Move, Piece, Rank, Square, get_pawn_attacks, get_pawn_quiets};
use treeplay::{Game, Score};

use crate::position::{KEY_BITS, MOST_MEN, Man, Position, squares_of};

/// Endless play is a draw, and there is no rule of fifty moves.
pub struct Ending {
    start: Position,
}

impl Ending {
    pub fn new(start: Position) -> Self {
        Self { start }
    }
}

impl Game for Ending {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.start
    }

    fn moves(&self, &position: &Position) -> impl IntoIterator<Item = Move> {
        let men = position.men_of(position.to_move);
        men.flat_map(move |man| moves_of(man, &position))
            .filter(move |mv| !self.play(&position, mv).is_in_check(position.to_move))
    }

    fn play(&self, position: &Position, mv: &Move) -> Position {
        let is_pawn = |man: &Man| man.piece == Piece::Pawn;
        let is_pawn_move = position
            .men()
            .filter(is_pawn)
            .any(|it| it.square == mv.from);
        let taken = match is_pawn_move && position.en_passant == Some(mv.to) {
            true => Square::new(mv.to.file(), mv.from.rank()),
            false => mv.to,
        };
        let mut next = position.after(|man| match man.square {
            square if square == taken => None,
            square if square == mv.from => Some(Man {
                square: mv.to,
                piece: mv.promotion.unwrap_or(man.piece),
                ..man
            }),
            _ => Some(man),
        });
        if is_pawn_move && (mv.from.rank() as u8).abs_diff(mv.to.rank() as u8) == 2 {
            let skipped = Square::index((mv.from as usize + mv.to as usize) / 2);
            let pawns = squares_of(next.men_of(next.to_move).filter(is_pawn));
            let takers = pawns & get_pawn_attacks(skipped, position.to_move);
            next.en_passant = (!takers.is_empty()).then_some(skipped);
        }
        next
    }

    /// Checkmate needs no rule, since a player with no move loses. Stalemate does.
    fn ending(&self, position: &Position) -> Option<Score> {
        let is_stuck = || self.moves(position).into_iter().next().is_none();
        let is_stalemate = !position.is_in_check(position.to_move) && is_stuck();
        (is_stalemate || position.men().count() == 2).then_some(Score::DRAW)
    }

    fn canonical(&self, position: &Position) -> Option<Position> {
        Some(position.canonical())
    }

    fn key(&self, position: &Position) -> Option<u128> {
        Some(position.key().into())
    }

    fn key_bits(&self) -> u32 {
        KEY_BITS
    }

    fn position_of(&self, key: u128) -> Option<Position> {
        Position::from_key(key.try_into().ok()?)
    }

    /// Each thing that cannot be undone raises it: a capture, a pawn's step, and the end of a chance
    /// to capture en passant.
    fn stage(&self, position: &Position) -> Option<u32> {
        let steps_to_go = |man: Man| match man.piece {
            Piece::Pawn => Rank::NUM - man.rank() as usize,
            _ => 1,
        };
        let to_go: usize = position.men().map(steps_to_go).sum();
        let done = (MOST_MEN * Rank::NUM - to_go) as u32;
        Some(2 * done + u32::from(position.en_passant.is_none()))
    }

    /// Only moves within a stage are needed, so this takes back no capture and no move of a pawn.
    fn unmoves(&self, &position: &Position) -> Option<impl IntoIterator<Item = (Position, Move)>> {
        let occupied = position.occupied();
        let could_have_moved =
            move |man: &Man| man.piece != Piece::Pawn && position.en_passant.is_none();
        let men = position.men_of(!position.to_move).filter(could_have_moved);
        let moves = men.flat_map(move |man| {
            let (origins, to) = (man.attacks(occupied) - occupied, man.square);
            origins.iter().map(move |from| Move {
                from,
                to,
                promotion: None,
            })
        });
        let taken_back = moves.map(move |mv| {
            let back = Move {
                from: mv.to,
                to: mv.from,
                ..mv
            };
            (self.play(&position, &back), mv)
        });
        Some(taken_back.filter(|(before, _)| !before.is_in_check(!before.to_move)))
    }

    fn move_name(&self, _: &Position, mv: &Move) -> String {
        mv.to_string()
    }

    fn position_name(&self, position: &Position) -> String {
        position.to_string()
    }
}

/// A man's moves, whether or not they leave its king in check.
fn moves_of(man: Man, position: &Position) -> impl Iterator<Item = Move> + use<> {
    let (from, occupied) = (man.square, position.occupied());
    let mut targets = man.attacks(occupied) - squares_of(position.men_of(man.color));
    let mut promotions: &[_] = &[None];
    if man.piece == Piece::Pawn {
        targets &= occupied
            | position
                .en_passant
                .map_or(BitBoard::EMPTY, Square::bitboard);
        targets |= get_pawn_quiets(from, man.color, occupied);
        if man.rank() == Rank::Seventh {
            promotions = &[
                Some(Piece::Queen),
                Some(Piece::Rook),
                Some(Piece::Bishop),
                Some(Piece::Knight),
            ];
        }
    }
    targets.iter().flat_map(move |to| {
        promotions.iter().map(move |&promotion| Move {
            from,
            to,
            promotion,
        })
    })
}
