//! The rules of Othello.

mod board;
mod margins;
mod order;

use super::BoardSize;
use super::cell_names::{board_name, cell_name};
use super::ternary::Ternary;
use super::word::Word;
use crate::{Bounds, Cell, Error, Game, Picture, Player, Result, Score, Value};
use board::{Board, Discs};

/// Mirror images meet in the opening. Later it costs more to look for them than it saves.
const MOST_DISCS_TO_MIRROR: u32 = 12;

/// Othello: place a disc so that it flanks runs of the opponent's, and turn those over.
///
/// Who cannot place one must play the move `pass`, and the game ends when neither can. The score is
/// the margin in discs; empty squares go to nobody. A square is written as `b1`, with a letter for
/// the column and row 1 at the top. The first player starts with the upper right and the lower left
/// of the four middle squares.
///
/// ```
/// use treeplay::games::Othello;
/// use treeplay::{Game, Solver};
///
/// let game = Othello::new(4, 4)?;
/// assert_eq!(game.position_name(&game.start()), "..../.OX./.XO./.... X");
/// assert_eq!(Solver::new(&game).score(&game.start())?.get(), -8);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Othello {
    board: Board,
    keys: Ternary,
}

/// The discs and the turn in [`Othello`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OthelloPosition {
    discs: Discs,
    to_move: Player,
}

/// A square of [`Othello`], or a pass. The [`record`](crate::record) module reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OthelloMove(u8);

const PASS: OthelloMove = OthelloMove(u8::MAX);

impl Othello {
    /// The most squares along a side.
    pub const MOST_SIDE: usize = 8;

    /// Othello on a board of this size.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_size(size: BoardSize) -> Result<Self> {
        Self::new(size.rows, size.columns)
    }

    /// Othello from four discs in the middle of the board. The classic one is 8 by 8.
    ///
    /// The rows come first; [`with_size`](Self::with_size) names both sides.
    ///
    /// # Errors
    ///
    /// Unless both sides are even, and from 4 to [`MOST_SIDE`](Self::MOST_SIDE).
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        let most = Self::MOST_SIDE;
        let fits = |side: usize| side.is_multiple_of(2) && (4..=most).contains(&side);
        if !fits(rows) || !fits(columns) {
            let reason = format!("the sides of {rows}x{columns} must be even, from 4 to {most}");
            return Err(Error::invalid_parameter("board", reason));
        }
        let board = Board::new(rows as u32, columns as u32);
        let keys = Ternary::new(board.cells, board.cells ^ board.empty(board.start()));
        Ok(Self { board, keys })
    }

    fn drawing(&self, &OthelloPosition { discs, to_move }: &OthelloPosition) -> Picture {
        let cell = |column, row| match 1_u64 << (8 * row + column) {
            cell if discs.mine & cell != 0 => Cell::Piece(to_move),
            cell if discs.theirs & cell != 0 => Cell::Piece(to_move.opponent()),
            _ => Cell::Empty,
        };
        Picture::from_fn(self.board.columns as usize, self.board.rows as usize, cell)
    }
}

impl Game for Othello {
    type Position = OthelloPosition;
    type Move = OthelloMove;

    fn start(&self) -> OthelloPosition {
        OthelloPosition {
            discs: self.board.start(),
            to_move: Player::First,
        }
    }

    #[inline]
    fn moves(&self, position: &OthelloPosition) -> impl IntoIterator<Item = OthelloMove> {
        let cells = self.board.moves(position.discs);
        let placements = cells.indices().map(|cell| OthelloMove(cell as u8));
        placements.chain((cells == 0).then_some(PASS))
    }

    #[inline]
    fn play(&self, position: &OthelloPosition, &mv: &OthelloMove) -> OthelloPosition {
        OthelloPosition {
            discs: match mv {
                PASS => position.discs.passed(),
                OthelloMove(cell) => position.discs.after(cell.into()),
            },
            to_move: position.to_move.opponent(),
        }
    }

    #[inline]
    fn ending(&self, &OthelloPosition { discs, .. }: &OthelloPosition) -> Option<Score> {
        let goes_on = self.board.can_move(discs) || self.board.can_move(discs.passed());
        (!goes_on).then(|| Score::new(discs.lead()))
    }

    #[inline]
    fn canonical(
        &self,
        &OthelloPosition { discs, .. }: &OthelloPosition,
    ) -> Option<OthelloPosition> {
        let is_opening = (discs.mine | discs.theirs).count() <= MOST_DISCS_TO_MIRROR;
        Some(OthelloPosition {
            discs: if is_opening {
                self.board.least_image(discs)
            } else {
                discs
            },
            to_move: Player::First,
        })
    }

    #[inline]
    fn key(&self, &OthelloPosition { discs, to_move }: &OthelloPosition) -> Option<u128> {
        Some(self.keys.key(discs.mine, discs.theirs) << 1 | to_move as u128)
    }

    fn key_bits(&self) -> u32 {
        self.keys.bits() + 1
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<OthelloPosition> {
        let [mine, theirs] = self.keys.sets(key >> 1)?;
        Some(OthelloPosition {
            discs: Discs { mine, theirs },
            to_move: [Player::First, Player::Second][key as usize % 2],
        })
    }

    /// The discs on the board.
    #[inline]
    fn stage(&self, &OthelloPosition { discs, .. }: &OthelloPosition) -> Option<u32> {
        Some((discs.mine | discs.theirs).count())
    }

    #[inline]
    fn bounds(&self, position: &OthelloPosition, threshold: Value) -> Bounds {
        let (least, most) = self.board.margins(position.discs, threshold.score().get());
        Bounds::scores(Score::new(least), Score::new(most))
    }

    #[inline]
    fn shortlist(
        &self,
        position: &OthelloPosition,
    ) -> Option<impl IntoIterator<Item = OthelloMove>> {
        let cells = self.board.moves(position.discs);
        let placements = self.board.ranked(position.discs, cells).map(OthelloMove);
        Some(placements.chain((cells == 0).then_some(PASS)))
    }

    fn move_name(&self, _: &OthelloPosition, &mv: &OthelloMove) -> String {
        match mv {
            PASS => "pass".to_owned(),
            OthelloMove(cell) => cell_name((cell / 8).into(), (cell % 8).into()),
        }
    }

    /// The rows of the picture, then the player to move.
    fn position_name(&self, position: &OthelloPosition) -> String {
        let mover = ['X', 'O'][position.to_move as usize];
        format!("{} {mover}", board_name(&self.drawing(position)))
    }

    fn picture(&self, position: &OthelloPosition) -> Option<Picture> {
        Some(self.drawing(position))
    }
}
