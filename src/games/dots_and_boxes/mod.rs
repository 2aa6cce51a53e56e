//! The rules of Dots and Boxes.

mod board;
mod chains;
mod images;

use std::hash::{Hash, Hasher};

use super::BoardSize;
use super::cell_names::{board_name, cell_name};
use super::word::Word;
use crate::{Bounds, Cell, Error, Game, Picture, Player, Result, Score, Value};
use board::{Board, line_at, middle_of};

/// Dots and Boxes: join two neighbouring dots. Who completes a box scores it and moves again.
///
/// The score is the margin in boxes. A line is written as its two dots, the upper or left one
/// first, with letters for columns: `a1b1` and `a1a2` meet in the top left corner.
///
/// ```
/// use treeplay::games::DotsAndBoxes;
/// use treeplay::{Game, Solver, record};
///
/// let game = DotsAndBoxes::new(2, 2)?;
/// assert_eq!(Solver::new(&game).score(&game.start())?.get(), 2);
///
/// let moves = record::parse_moves(&game, &game.start(), "a1b1 a1a2 a2b2 b1b2")?;
/// let position = record::play_moves(&game, &game.start(), &moves)?;
/// assert_eq!(game.position_name(&position), "+-+.+/|O|../+-+.+/...../+.+.+ O");
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DotsAndBoxes {
    board: Board,
    /// The lowest bit of a key that does not stand for a line.
    above_lines: u128,
}

/// The lines, the score and the turn in [`DotsAndBoxes`].
///
/// Positions that differ only in which of the boxes went to whom are equal.
#[derive(Clone, Copy, Debug)]
pub struct DotsAndBoxesPosition {
    /// The lines that are not yet drawn.
    open: u64,
    /// The first player's boxes, for pictures alone.
    firsts: u64,
    /// How many boxes the player to move is ahead.
    lead: i32,
    to_move: Player,
}

/// A line between two dots in [`DotsAndBoxes`]. The [`record`](crate::record) module reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DotsAndBoxesMove(u8);

impl PartialEq for DotsAndBoxesPosition {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.open, self.lead, self.to_move) == (other.open, other.lead, other.to_move)
    }
}

impl Eq for DotsAndBoxesPosition {}

impl Hash for DotsAndBoxesPosition {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.open, 2 * self.lead + self.to_move as i32).hash(state);
    }
}

impl DotsAndBoxes {
    /// The most lines that a board may have. Five boxes by five have 60.
    pub const MOST_LINES: usize = u64::BITS as usize;

    /// An empty board with so many rows and columns of boxes.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_size(size: BoardSize) -> Result<Self> {
        Self::new(size.rows, size.columns)
    }

    /// An empty board with so many rows and columns of boxes, and one more of each in dots.
    ///
    /// # Errors
    ///
    /// If the board has no box, or more than [`MOST_LINES`](Self::MOST_LINES) lines.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        let most = Self::MOST_LINES;
        if rows == 0 || columns == 0 {
            let reason = "it needs a row and a column of boxes";
            return Err(Error::invalid_parameter("board", reason));
        } else if rows.max(columns) > most || 2 * rows * columns + rows + columns > most {
            let reason = format!("{rows}x{columns} boxes have more than {most} lines");
            return Err(Error::invalid_parameter("board", reason));
        }
        let board = Board::new(rows as u32, columns as u32);
        let above_lines = u128::from(board.lines) + 1;
        Ok(Self { board, above_lines })
    }

    #[inline]
    fn boxes(&self) -> u32 {
        self.board.rows * self.board.columns
    }

    fn drawing(&self, position: &DotsAndBoxesPosition) -> Picture {
        let Board { rows, columns, .. } = self.board;
        let complete = self.board.boxes & !self.board.touching(position.open);
        let firsts_lead = 2 * position.firsts.count() as i32 - complete.count() as i32;
        // A hint may have changed the score, and then the boxes are nobody's.
        let has_owners = match position.to_move {
            Player::First => position.lead == firsts_lead,
            Player::Second => position.lead == -firsts_lead,
        };
        let cell = |x: usize, y: usize| {
            let has = |set: u64, y: usize| set >> line_at(columns, y as u32, x as u32) & 1 == 1;
            match (y % 2, x % 2) {
                (0, 0) => Cell::Symbol('+'),
                (1, 1) if !has(complete, y - 1) => Cell::Symbol(' '),
                (1, 1) if !has_owners => Cell::Filled,
                (1, 1) if has(position.firsts, y - 1) => Cell::Piece(Player::First),
                (1, 1) => Cell::Piece(Player::Second),
                _ if has(position.open, y) => Cell::Symbol(' '),
                (0, _) => Cell::Symbol('-'),
                _ => Cell::Symbol('|'),
            }
        };
        Picture::from_fn(2 * columns as usize + 1, 2 * rows as usize + 1, cell)
    }
}

impl Game for DotsAndBoxes {
    type Position = DotsAndBoxesPosition;
    type Move = DotsAndBoxesMove;

    fn start(&self) -> DotsAndBoxesPosition {
        DotsAndBoxesPosition {
            open: self.board.lines,
            firsts: 0,
            lead: 0,
            to_move: Player::First,
        }
    }

    #[inline]
    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = DotsAndBoxesMove> {
        (position.open.indices()).map(|line| DotsAndBoxesMove(line as u8))
    }

    #[inline]
    fn play(&self, position: &Self::Position, mv: &DotsAndBoxesMove) -> Self::Position {
        let won = self.board.completed_by(position.open, mv.0.into());
        let mut next = *position;
        next.open ^= 1 << mv.0;
        if won == 0 {
            (next.lead, next.to_move) = (-next.lead, next.to_move.opponent());
        } else {
            next.lead += 1 + i32::from(won.several());
            next.firsts |= won * u64::from(next.to_move == Player::First);
        }
        next
    }

    #[inline]
    fn ending(&self, position: &Self::Position) -> Option<Score> {
        (position.open == 0).then_some(Score::new(position.lead))
    }

    #[inline]
    fn keeps_turn(&self, position: &Self::Position, mv: &DotsAndBoxesMove) -> bool {
        self.board.completed_by(position.open, mv.0.into()) != 0
    }

    #[inline]
    fn canonical(&self, position: &Self::Position) -> Option<Self::Position> {
        Some(DotsAndBoxesPosition {
            open: self.board.canonical(position.open),
            lead: position.lead,
            ..self.start()
        })
    }

    #[inline]
    fn key(&self, position: &Self::Position) -> Option<u128> {
        let rest = 2 * self.boxes().wrapping_add_signed(position.lead) + position.to_move as u32;
        Some(u128::from(position.open) | (u128::from(rest) * self.above_lines))
    }

    fn key_bits(&self) -> u32 {
        self.board.lines.count() + u64::from(4 * self.boxes() + 1).end()
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<Self::Position> {
        let rest = u32::try_from(key >> self.above_lines.trailing_zeros()).ok()?;
        (rest / 2 <= 2 * self.boxes()).then(|| DotsAndBoxesPosition {
            open: key as u64 & self.board.lines,
            firsts: 0,
            lead: (rest / 2) as i32 - self.boxes() as i32,
            to_move: [Player::First, Player::Second][rest as usize % 2],
        })
    }

    /// The lines that are drawn.
    #[inline]
    fn stage(&self, position: &Self::Position) -> Option<u32> {
        Some((self.board.lines & !position.open).count())
    }

    #[inline]
    fn banked(&self, position: &Self::Position) -> Option<(Score, Self::Position)> {
        let mut level = *position;
        level.lead = 0;
        Some((Score::new(position.lead), level))
    }

    #[inline]
    fn bounds(&self, position: &Self::Position, _: Value) -> Bounds {
        let (least, most) = self.board.margins(position.open);
        let total = |margin| Score::new(position.lead + margin);
        Bounds::scores(total(least), total(most))
    }

    /// All play is equally long, so a move that is best in score is best.
    #[inline]
    fn shortlist(&self, position: &Self::Position) -> Option<impl IntoIterator<Item = Self::Move>> {
        let lines = self.board.shortlist(position.open);
        Some(lines.numbers().map(DotsAndBoxesMove))
    }

    fn move_name(&self, _: &Self::Position, mv: &DotsAndBoxesMove) -> String {
        let (y, x) = middle_of(self.board.columns, mv.0.into());
        cell_name(y / 2, x / 2) + &cell_name(y.div_ceil(2), x.div_ceil(2))
    }

    /// The rows of the picture, then the player to move.
    fn position_name(&self, position: &Self::Position) -> String {
        let mover = ['X', 'O'][position.to_move as usize];
        format!("{} {mover}", board_name(&self.drawing(position)))
    }

    fn picture(&self, position: &Self::Position) -> Option<Picture> {
        Some(self.drawing(position))
    }
}
