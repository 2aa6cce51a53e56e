//! A position of a few men, small enough to be cheap to copy, to mirror and to number.

use std::fmt;

use cozy_chess::{
    BitBoard, BoardBuilder, Color, File, Piece, Rank, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_rook_moves,
};

pub const MOST_MEN: usize = 4;
/// A key is what the men are, the square for en passant, the side to move, and where the men are.
const KIND_BITS: u32 = 4;
const SQUARE_BITS: u32 = 6;
pub const KEY_BITS: u32 = MOST_MEN as u32 * (KIND_BITS + SQUARE_BITS) + SQUARE_BITS + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Man {
    pub color: Color,
    pub piece: Piece,
    pub square: Square,
}

impl Man {
    pub fn attacks(self, occupied: BitBoard) -> BitBoard {
        let from = self.square;
        match self.piece {
            Piece::Pawn => get_pawn_attacks(from, self.color),
            Piece::Knight => get_knight_moves(from),
            Piece::Bishop => get_bishop_moves(from, occupied),
            Piece::Rook => get_rook_moves(from, occupied),
            Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
            Piece::King => get_king_moves(from),
        }
    }

    /// The rank as its own side sees it.
    pub fn rank(self) -> Rank {
        self.square.rank().relative_to(self.color)
    }

    /// Its colour and piece as a number from 1.
    fn kind(self) -> usize {
        1 + self.color as usize * Piece::NUM + self.piece as usize
    }

    fn of_kind(kind: usize, square: Square) -> Option<Self> {
        let color = Color::try_index(kind.checked_sub(1)? / Piece::NUM)?;
        let piece = Piece::index((kind - 1) % Piece::NUM);
        Some(Self {
            color,
            piece,
            square,
        })
    }
}

/// Nobody may castle, as in all tables of endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Sorted, so that equal positions are equal values.
    men: [Option<Man>; MOST_MEN],
    pub to_move: Color,
    /// The square that a pawn has just skipped, if another attacks it.
    pub en_passant: Option<Square>,
}

impl Position {
    pub fn new(
        mut men: [Option<Man>; MOST_MEN],
        to_move: Color,
        en_passant: Option<Square>,
    ) -> Self {
        men.sort_unstable_by_key(|slot| slot.map(|man| (man.kind(), man.square)));
        Self {
            men,
            to_move,
            en_passant,
        }
    }

    /// The position in which `change` has moved or removed each man, and the other side is to move.
    pub fn after(&self, change: impl Fn(Man) -> Option<Man>) -> Self {
        Self::new(
            self.men.map(|slot| slot.and_then(&change)),
            !self.to_move,
            None,
        )
    }

    pub fn men(&self) -> impl Iterator<Item = Man> + use<> {
        self.men.into_iter().flatten()
    }

    pub fn men_of(&self, color: Color) -> impl Iterator<Item = Man> + use<> {
        self.men().filter(move |man| man.color == color)
    }

    pub fn occupied(&self) -> BitBoard {
        squares_of(self.men())
    }

    fn king(&self, color: Color) -> Option<Square> {
        let king = self.men_of(color).find(|man| man.piece == Piece::King);
        king.map(|king| king.square)
    }

    pub fn is_in_check(&self, color: Color) -> bool {
        let (king, occupied) = (self.king(color), self.occupied());
        king.is_some_and(|king| {
            self.men_of(!color)
                .any(|man| man.attacks(occupied).has(king))
        })
    }

    pub fn is_legal(&self) -> bool {
        let is_stray =
            |man: Man| man.piece == Piece::Pawn && matches!(man.rank(), Rank::First | Rank::Eighth);
        self.occupied().len() as usize == self.men().count()
            && !self.men().any(is_stray)
            && !self.is_in_check(!self.to_move)
    }

    /// One of its mirror images, the same for all of them. Pawns allow only left for right.
    pub fn canonical(mut self) -> Self {
        let king = self.king(Color::White).unwrap_or(Square::A1);
        if king.file() > File::D {
            self = self.mirrored(Square::flip_file);
        }
        if self.men().any(|man| man.piece == Piece::Pawn) {
            return self;
        }
        if king.rank() > Rank::Fourth {
            self = self.mirrored(Square::flip_rank);
        }
        std::cmp::min_by_key(self, self.mirrored(flip_diagonal), Self::key)
    }

    fn mirrored(&self, mirror: impl Fn(Square) -> Square) -> Self {
        let image = |man: Man| Man {
            square: mirror(man.square),
            ..man
        };
        let men = self.men.map(|slot| slot.map(image));
        Self::new(men, self.to_move, self.en_passant.map(mirror))
    }

    /// What changes seldom comes first, which brings like positions together and makes a table small.
    pub fn key(&self) -> u64 {
        let mut key = 0;
        let mut push = |bits: u32, digit: usize| key = key << bits | digit as u64;
        for slot in self.men {
            push(KIND_BITS, slot.map_or(0, Man::kind));
        }
        // No pawn skips a1, so its number stands for none.
        push(SQUARE_BITS, self.en_passant.map_or(0, |it| it as usize));
        push(1, self.to_move as usize);
        for slot in self.men {
            push(SQUARE_BITS, slot.map_or(0, |man| man.square as usize));
        }
        key
    }

    pub fn from_key(key: u64) -> Option<Self> {
        let mut rest = key;
        let mut pop = |bits: u32| {
            let digit = rest % (1 << bits);
            rest >>= bits;
            digit as usize
        };
        let squares = [(); MOST_MEN].map(|()| Square::index(pop(SQUARE_BITS)));
        let to_move = Color::index(pop(1));
        let en_passant = Some(Square::index(pop(SQUARE_BITS))).filter(|&it| it != Square::A1);
        let men = squares.map(|square| Man::of_kind(pop(KIND_BITS), square));
        Some(Self::new(men, to_move, en_passant)).filter(|position| position.key() == key)
    }
}

/// In Forsyth-Edwards notation.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut board = BoardBuilder::empty();
        for man in self.men() {
            *board.square_mut(man.square) = Some((man.piece, man.color));
        }
        (board.side_to_move, board.en_passant) = (self.to_move, self.en_passant);
        match board.build() {
            Ok(board) => board.fmt(f),
            Err(_) => write!(f, "{self:?}"),
        }
    }
}

pub fn squares_of(men: impl Iterator<Item = Man>) -> BitBoard {
    men.fold(BitBoard::EMPTY, |squares, man| {
        squares | man.square.bitboard()
    })
}

fn flip_diagonal(square: Square) -> Square {
    Square::new(
        File::index(square.rank() as usize),
        Rank::index(square.file() as usize),
    )
}
