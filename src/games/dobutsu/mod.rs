//! The rules of Dobutsu shogi.

mod choices;
mod keys;
mod moves;
mod pairs;
mod piece;
mod unmoves;

use std::fmt;

use super::cell_names::{board_name, cell_name};
use crate::{Bounds, Cell, Game, Picture, Score, Value};
use choices::Choice;
use keys::Keys;
use moves::Moves;
use pairs::Pairs;
use piece::{HAND, HOME_ROW, Kind, Piece, Place, by_piece};
use unmoves::Unmoves;

/// Dobutsu shogi, on three columns and four rows.
///
/// All pieces move one step: the lion (`L`) any way, the giraffe (`G`) straight, the elephant (`E`)
/// diagonally and the chick (`C`) forward. A chick that steps onto the far row becomes a hen (`H`),
/// which steps any way but diagonally back. A captured piece goes to your hand, a hen as a chick,
/// and a move may drop one on any empty cell. The game is over and won if the player to move could
/// take the lion; else it is over and lost if the other lion stands on their home row.
///
/// The board is turned after each move, so that the player to move sits at the bottom and has the
/// capital letters. A cell has a letter for the column and row 1 at the top. The move `b3-b2` is a
/// step, and `C*a2` drops a chick. A position's name ends with the pieces in hand, and its picture
/// shows them to the right of the board.
///
/// ```
/// use treeplay::Game;
/// use treeplay::games::Dobutsu;
///
/// let game = Dobutsu::new();
/// let start = game.start();
/// assert_eq!(game.position_name(&start), "gle/.c./.C./ELG");
/// let mut moves = game.moves(&start).into_iter();
/// let capture = moves.find(|mv| game.move_name(&start, mv) == "b3-b2").unwrap();
/// assert_eq!(game.position_name(&game.play(&start, &capture)), "gle/.../.c./ELG c");
/// ```
#[derive(Clone)]
pub struct Dobutsu {
    pairs: Pairs,
    moves: Moves,
    unmoves: Unmoves,
    keys: Keys,
}

/// The board and the hands of [`Dobutsu`], as the player to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DobutsuPosition(
    /// The number of each kind's pair, in 16 bits. The lions are highest.
    u64,
);

/// A step or a drop in [`Dobutsu`]. The [`record`](crate::record) module reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DobutsuMove(Choice);

impl Dobutsu {
    /// The game from its usual start.
    pub fn new() -> Self {
        let (pairs, steps) = (Pairs::new(), by_piece(|kind, piece| piece.steps(kind)));
        Self {
            moves: Moves::new(&pairs, &steps),
            unmoves: Unmoves::new(&pairs, &steps),
            keys: Keys::new(&pairs),
            pairs,
        }
    }

    /// The letters of the pieces on a place, in alphabetical order of their kinds.
    fn letters(&self, position: DobutsuPosition, place: Place) -> impl Iterator<Item = char> {
        Kind::ALL.into_iter().flat_map(move |kind| {
            let pieces = self.pairs.pieces(position, kind).into_iter();
            (pieces.filter(move |piece| piece.place() == place)).map(move |it| it.letter(kind))
        })
    }

    /// The mover's hand, and the opponent's.
    fn hands(&self, position: DobutsuPosition) -> (String, String) {
        (self.letters(position, HAND)).partition(char::is_ascii_uppercase)
    }

    fn cell(&self, position: DobutsuPosition, column: usize, row: usize) -> Cell {
        let mut letters = self.letters(position, (3 * (3 - row) + column + 1) as Place);
        letters.next().map_or(Cell::Empty, Cell::Symbol)
    }
}

impl Default for Dobutsu {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Dobutsu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Dobutsu")
    }
}

impl Game for Dobutsu {
    type Position = DobutsuPosition;
    type Move = DobutsuMove;

    fn start(&self) -> DobutsuPosition {
        let [chick, elephant, giraffe, lion] = [5, 1, 3, 2].map(|cell| Piece::new(cell, 0));
        (self.pairs).position([chick, elephant, giraffe, lion].map(|mine| [mine, mine.turned()]))
    }

    #[inline(always)]
    fn moves(&self, position: &DobutsuPosition) -> impl IntoIterator<Item = DobutsuMove> {
        self.moves.of(&self.pairs, *position).map(DobutsuMove)
    }

    #[inline(always)]
    fn play(&self, position: &DobutsuPosition, mv: &DobutsuMove) -> DobutsuPosition {
        self.moves.play(*position, mv.0)
    }

    #[inline(always)]
    fn ending(&self, position: &DobutsuPosition) -> Option<Score> {
        let lion = self.pairs.theirs[position.pair(Kind::Lion)];
        let attacks = self.moves.attacks(*position);
        let won = lion & attacks != 0;
        (lion & (attacks | HOME_ROW) != 0).then_some(if won { Score::WIN } else { Score::LOSS })
    }

    #[inline(always)]
    fn canonical(&self, position: &DobutsuPosition) -> Option<DobutsuPosition> {
        let mirrored = self.pairs.mirrored(*position);
        Some(DobutsuPosition(position.0.min(mirrored.0)))
    }

    #[inline(always)]
    fn key(&self, position: &DobutsuPosition) -> Option<u128> {
        Some(self.keys.key(*position).into())
    }

    fn key_bits(&self) -> u32 {
        keys::BITS
    }

    #[inline(always)]
    fn position_of(&self, key: u128) -> Option<DobutsuPosition> {
        self.keys.position(&self.pairs, key)
    }

    #[inline(always)]
    fn unmoves(
        &self,
        position: &DobutsuPosition,
    ) -> Option<impl IntoIterator<Item = (DobutsuPosition, DobutsuMove)>> {
        Some(self.unmoves.of(&self.pairs, &self.moves, *position))
    }

    #[inline]
    fn bounds(&self, _: &DobutsuPosition, _: Value) -> Bounds {
        Bounds::NO_POINTS
    }

    fn move_name(&self, position: &DobutsuPosition, &DobutsuMove(mv): &DobutsuMove) -> String {
        let name = |cell| cell_name((3 - piece::row(cell)).into(), piece::column(cell).into());
        let piece = self.pairs.pieces(*position, mv.kind())[mv.which()];
        match piece.place() {
            HAND => format!("{}*{}", piece.letter(mv.kind()), name(mv.place())),
            from => format!("{}-{}", name(from), name(mv.place())),
        }
    }

    fn position_name(&self, &position: &DobutsuPosition) -> String {
        let board = Picture::from_fn(3, 4, |column, row| self.cell(position, column, row));
        let (mine, theirs) = self.hands(position);
        let name = format!("{} {mine}{theirs}", board_name(&board));
        name.trim_end().to_owned()
    }

    fn picture(&self, &position: &DobutsuPosition) -> Option<Picture> {
        let (mine, theirs) = self.hands(position);
        let columns = match mine.len().max(theirs.len()) {
            0 => 3,
            held => 4 + held,
        };
        let held = |hand: &str, at| Cell::Symbol(hand.chars().nth(at).unwrap_or(' '));
        Some(Picture::from_fn(columns, 4, |column, row| {
            match (column, row) {
                (..=2, _) => self.cell(position, column, row),
                (4.., 0) => held(&theirs, column - 4),
                (4.., 3) => held(&mine, column - 4),
                _ => Cell::Symbol(' '),
            }
        }))
    }
}
