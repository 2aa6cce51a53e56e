//! The places of Dobutsu shogi, and how one piece moves among them.

use crate::games::word::Word;

/// 0 for a hand, or a cell from 1 to 12: row by row from the mover's home row, left to right.
pub(super) type Place = u8;

/// A set with a bit for each [`Place`].
pub(super) type Places = u16;

pub(super) const HAND: Place = 0;
pub(super) const LAST_CELL: Place = 12;
pub(super) const BOARD: Places = 0b1_1111_1111_1110;
pub(super) const HOME_ROW: Places = 0b111 << 1;
pub(super) const FAR_ROW: Places = 0b111 << 10;

/// The game has two pieces of each kind. A hen counts as a chick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Chick,
    Elephant,
    Giraffe,
    Lion,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Chick, Self::Elephant, Self::Giraffe, Self::Lion];
}

/// All about a piece but its kind: its place, above a bit for a hen and a bit for the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Piece(pub(super) u8);

impl Piece {
    pub(super) const THEIRS: u8 = 1;
    pub(super) const HEN: u8 = 2;
    /// The length of a table with an entry for each piece.
    pub(super) const CODES: usize = 64;
    pub(super) const IN_MY_HAND: Self = Self::new(HAND, 0);

    #[inline(always)]
    pub(super) const fn new(place: Place, flags: u8) -> Self {
        Self(place << 2 | flags)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::CODES
    }

    #[inline(always)]
    pub(super) fn place(self) -> Place {
        self.0 >> 2
    }

    #[inline(always)]
    pub(super) fn flags(self) -> u8 {
        self.0 & (Self::HEN | Self::THEIRS)
    }

    #[inline(always)]
    pub(super) fn at(self, place: Place) -> Self {
        Self::new(place, self.flags())
    }

    #[inline(always)]
    pub(super) fn is_mine(self) -> bool {
        self.0 & Self::THEIRS == 0
    }

    #[inline(always)]
    pub(super) fn is_hen(self) -> bool {
        self.0 & Self::HEN != 0
    }

    /// The piece as the opponent sees it.
    pub(super) fn turned(self) -> Self {
        let place = match self.place() {
            HAND => HAND,
            cell => LAST_CELL + 1 - cell,
        };
        Self(self.0 ^ Self::THEIRS).at(place)
    }

    pub(super) fn mirrored(self) -> Self {
        match self.place() {
            HAND => self,
            cell => self.at(cell + 2 - 2 * column(cell)),
        }
    }

    /// The cells one step away, for a piece of the mover's on the board; else none.
    pub(super) fn steps(self, kind: Kind) -> Places {
        let from = self.place();
        if !self.is_mine() || !(1..=LAST_CELL).contains(&from) {
            return 0;
        }
        let is_step = |to: Place| {
            let ahead = row(to) as i8 - row(from) as i8;
            let aside = column(to).abs_diff(column(from));
            let is_straight = ahead == 0 || aside == 0;
            let is_allowed = match kind {
                Kind::Lion => true,
                Kind::Giraffe => is_straight,
                Kind::Elephant => !is_straight,
                Kind::Chick if self.is_hen() => is_straight || ahead == 1,
                Kind::Chick => is_straight && ahead == 1,
            };
            is_allowed && ahead.unsigned_abs().max(aside) == 1
        };
        cells_where(is_step)
    }

    /// The piece after a step or a drop.
    pub(super) fn moved(self, kind: Kind, to: Place) -> Self {
        let promotes = kind == Kind::Chick && self.place() != HAND && FAR_ROW >> to & 1 == 1;
        Self::new(to, self.flags() | (Self::HEN * u8::from(promotes)))
    }

    /// The piece after another of the mover's goes to `cell`.
    pub(super) fn unless_taken(self, cell: Place) -> Self {
        if cell != HAND && self.place() == cell {
            Self::IN_MY_HAND
        } else {
            self
        }
    }

    /// Capital for the mover's pieces.
    pub(super) fn letter(self, kind: Kind) -> char {
        let letter = match kind {
            Kind::Chick if self.is_hen() => 'H',
            _ => ['C', 'E', 'G', 'L'][kind as usize],
        };
        if self.is_mine() {
            letter
        } else {
            letter.to_ascii_lowercase()
        }
    }
}

/// For each kind and each piece, a set of places.
pub(super) type ByPiece = [[Places; Piece::CODES]; 4];

pub(super) fn by_piece(places: impl Fn(Kind, Piece) -> Places) -> ByPiece {
    Kind::ALL.map(|kind| std::array::from_fn(|code| places(kind, Piece(code as u8))))
}

/// Counted from 0 at the mover's home row.
pub(super) fn row(cell: Place) -> u8 {
    (cell - 1) / 3
}

/// Counted from 0 at the mover's left.
pub(super) fn column(cell: Place) -> u8 {
    (cell - 1) % 3
}

pub(super) fn cells_where(test: impl Fn(Place) -> bool) -> Places {
    let cells = u64::from(BOARD).indices();
    cells
        .map(|cell| Places::from(test(cell as Place)) << cell)
        .sum()
}
