//! The rules of Quixo.

mod board;
mod byte_table;
mod keys;

use std::fmt;

use super::cell_names::{board_name, cell_name};
use crate::{Bounds, Cell, Error, Game, Picture, Player, Result, Score, Value};
use board::Board;
use keys::Keys;

/// Quixo: take a blank tile or one of yours from the rim, mark it as yours, and push it in at
/// another end of its row or column.
///
/// A full row, column or diagonal wins. Who completes one for the opponent loses, even with one of
/// their own. The move `a1-c1` takes the tile at `a1` and pushes it in at `c1`, with a letter for
/// the column and row 1 at the top. Pictures show the tiles of the player to move as `X`.
///
/// ```
/// use treeplay::games::Quixo;
/// use treeplay::{Game, Solver, Value};
///
/// let game = Quixo::new(3)?;
/// assert_eq!(game.moves(&game.start()).into_iter().count(), 20);
/// assert_eq!(Solver::new(&game).value(&game.start())?, Value::win_in(7));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone)]
pub struct Quixo {
    board: Board,
    keys: Keys,
}

/// The tiles of [`Quixo`], as the player to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QuixoPosition(
    /// The marked tiles in the high half, and those of the player to move in the low half.
    u64,
);

/// A push in [`Quixo`]. The [`record`](crate::record) module reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QuixoMove(u8);

impl QuixoPosition {
    #[inline(always)]
    fn new(marked: u32, mine: u32) -> Self {
        Self(u64::from(marked) << 32 | u64::from(mine))
    }

    #[inline(always)]
    fn marked(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    fn mine(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn theirs(self) -> u32 {
        self.marked() ^ self.mine()
    }

    #[inline(always)]
    fn for_opponent(self) -> Self {
        Self(self.0 ^ self.0 >> 32)
    }
}

impl Quixo {
    /// The most tiles along a side.
    pub const MOST_SIDE: usize = 5;

    /// A square of blank tiles. The classic one has a side of 5.
    ///
    /// # Errors
    ///
    /// Unless the side is from 3 to [`MOST_SIDE`](Self::MOST_SIDE).
    pub fn new(side: usize) -> Result<Self> {
        let most = Self::MOST_SIDE;
        if !(3..=most).contains(&side) {
            let reason = format!("it must be from 3 to {most}, not {side}");
            return Err(Error::invalid_parameter("side", reason));
        }
        Ok(Self {
            board: Board::new(side as u32),
            keys: Keys::new((side * side) as u32),
        })
    }

    fn drawing(&self, position: QuixoPosition) -> Picture {
        let side = self.board.side as usize;
        Picture::from_fn(side, side, |column, row| match 1 << (row * side + column) {
            cell if position.mine() & cell != 0 => Cell::Piece(Player::First),
            cell if position.theirs() & cell != 0 => Cell::Piece(Player::Second),
            _ => Cell::Empty,
        })
    }
}

impl fmt::Debug for Quixo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = &self.board.side;
        f.debug_struct("Quixo").field("side", side).finish()
    }
}

impl Game for Quixo {
    type Position = QuixoPosition;
    type Move = QuixoMove;

    fn start(&self) -> QuixoPosition {
        QuixoPosition::new(0, 0)
    }

    #[inline]
    fn moves(&self, position: &QuixoPosition) -> impl IntoIterator<Item = QuixoMove> {
        self.board.pushes_from(!position.theirs()).map(QuixoMove)
    }

    #[inline(always)]
    fn play(&self, position: &QuixoPosition, mv: &QuixoMove) -> QuixoPosition {
        self.board.push(mv.0).make(*position)
    }

    #[inline(always)]
    fn ending(&self, position: &QuixoPosition) -> Option<Score> {
        let won = self.board.has_line(position.mine());
        let is_over = won | self.board.has_line(position.theirs());
        is_over.then_some(if won { Score::WIN } else { Score::LOSS })
    }

    #[inline(always)]
    fn canonical(&self, position: &QuixoPosition) -> Option<QuixoPosition> {
        Some(self.board.least_image(*position))
    }

    #[inline(always)]
    fn key(&self, position: &QuixoPosition) -> Option<u128> {
        Some(self.keys.key(*position).into())
    }

    fn key_bits(&self) -> u32 {
        self.keys.bits()
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<QuixoPosition> {
        self.keys.position(key)
    }

    /// The marked tiles.
    #[inline(always)]
    fn stage(&self, position: &QuixoPosition) -> Option<u32> {
        Some(self.keys.marked_tiles(*position))
    }

    /// Leaves out the moves that marked a tile, which come from an earlier stage.
    #[inline]
    fn unmoves(
        &self,
        &position: &QuixoPosition,
    ) -> Option<impl IntoIterator<Item = (QuixoPosition, QuixoMove)>> {
        let unmove = move |push| (self.board.push(push).take_back(position), QuixoMove(push));
        Some(self.board.pushes_to(position.theirs()).map(unmove))
    }

    #[inline]
    fn bounds(&self, _: &QuixoPosition, _: Value) -> Bounds {
        Bounds::NO_POINTS
    }

    fn move_name(&self, _: &QuixoPosition, mv: &QuixoMove) -> String {
        let (push, side) = (self.board.push(mv.0), self.board.side);
        let [from, to] = [push.from, push.to].map(|cell| cell_name(cell / side, cell % side));
        format!("{from}-{to}")
    }

    fn position_name(&self, position: &QuixoPosition) -> String {
        board_name(&self.drawing(*position))
    }

    fn picture(&self, position: &QuixoPosition) -> Option<Picture> {
        Some(self.drawing(*position))
    }
}
