//! The rules of Hex.

mod board;
mod connections;
mod order;

use super::cell_names::{board_name, cell_name};
use super::ternary::Ternary;
use super::word::Word;
use crate::{Bounds, Cell, Error, Game, Picture, Player, Result, Score, Value};
use board::{Board, View};

/// Hex: claim cells of a rhombus until a chain of yours joins your two edges.
///
/// The first player joins the top to the bottom, and the second the left to the right. There is no
/// swap. A cell is written as `b2`, with a letter for the column and row 1 at the top. Each row
/// lies half a cell to the right of the one above, so `b2` touches `b1`, `c1`, `a3` and `b3`.
///
/// ```
/// use treeplay::games::Hex;
/// use treeplay::{Game, Solver, Value};
///
/// let game = Hex::new(3)?;
/// let solution = Solver::new(&game).solution(&game.start())?;
/// assert_eq!(solution.value(), Value::win_in(5));
/// assert_eq!(game.move_name(&game.start(), &solution.best_moves()[0]), "b2");
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hex {
    board: Board,
    keys: Ternary,
}

/// The stones on a [`Hex`] board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HexPosition {
    /// The first player's, and the second's.
    stones: [u64; 2],
    to_move: Player,
}

/// A cell of a [`Hex`] board. The [`record`](crate::record) module reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HexMove(u8);

impl Hex {
    /// The most cells along a side.
    pub const MOST_SIDE: usize = 8;

    /// An empty board with so many cells along each side.
    ///
    /// # Errors
    ///
    /// If `side` is 0, or over [`MOST_SIDE`](Self::MOST_SIDE).
    pub fn new(side: usize) -> Result<Self> {
        let most = Self::MOST_SIDE;
        if !(1..=most).contains(&side) {
            let reason = format!("{side} is not from 1 to {most}");
            return Err(Error::invalid_parameter("side", reason));
        }
        let board = Board::new(side as u32);
        let keys = Ternary::new(board.cells, 0);
        Ok(Self { board, keys })
    }

    #[inline]
    fn empty(&self, position: &HexPosition) -> u64 {
        self.board.cells ^ (position.stones[0] | position.stones[1])
    }

    /// The views of the player to move and of the opponent.
    #[inline]
    fn views(&self, position: &HexPosition) -> [View; 2] {
        [position.to_move, position.to_move.opponent()].map(|player| View {
            own: position.stones[player as usize],
            empty: self.empty(position),
            edges: self.board.edges[player as usize],
        })
    }

    fn cell(&self, position: &HexPosition, column: usize, row: usize) -> Cell {
        match 1 << (row * self.board.side as usize + column) {
            cell if position.stones[0] & cell != 0 => Cell::Piece(Player::First),
            cell if position.stones[1] & cell != 0 => Cell::Piece(Player::Second),
            // A drawing shows `Cell::Empty` as a blank, like the gaps between the cells.
            _ => Cell::Symbol('.'),
        }
    }
}

impl Game for Hex {
    type Position = HexPosition;
    type Move = HexMove;

    fn start(&self) -> HexPosition {
        HexPosition {
            stones: [0; 2],
            to_move: Player::First,
        }
    }

    #[inline]
    fn moves(&self, position: &HexPosition) -> impl IntoIterator<Item = HexMove> {
        (self.empty(position).indices()).map(|cell| HexMove(cell as u8))
    }

    #[inline]
    fn play(&self, position: &HexPosition, mv: &HexMove) -> HexPosition {
        let (mut stones, to_move) = (position.stones, position.to_move.opponent());
        stones[position.to_move as usize] |= 1 << mv.0;
        HexPosition { stones, to_move }
    }

    #[inline]
    fn ending(&self, position: &HexPosition) -> Option<Score> {
        let [_, theirs] = self.views(position);
        self.board.has_joined(theirs).then_some(Score::LOSS)
    }

    #[inline]
    fn canonical(&self, position: &HexPosition) -> Option<HexPosition> {
        let turned = position.stones.map(|cells| self.board.half_turn(cells));
        Some(HexPosition {
            stones: position.stones.min(turned),
            ..*position
        })
    }

    /// The number of stones tells whose turn it is.
    #[inline]
    fn key(&self, position: &HexPosition) -> Option<u128> {
        Some(self.keys.key(position.stones[0], position.stones[1]))
    }

    fn key_bits(&self) -> u32 {
        self.keys.bits()
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<HexPosition> {
        let stones = self.keys.sets(key)?;
        let to_move = match stones[0].count().checked_sub(stones[1].count())? {
            0 => Player::First,
            1 => Player::Second,
            _ => return None,
        };
        Some(HexPosition { stones, to_move })
    }

    /// The stones on the board.
    #[inline]
    fn stage(&self, position: &HexPosition) -> Option<u32> {
        Some((position.stones[0] | position.stones[1]).count())
    }

    fn bounds(&self, position: &HexPosition, threshold: Value) -> Bounds {
        let [mine, theirs] = self.views(position);
        let last = mine.empty.count();
        // Somebody wins by the time that the board is full.
        let best = match self.board.stones_needed(mine) {
            Some(stones) => Value::win_in(2 * stones - 1),
            None => Value::loss_in(last),
        };
        let worst = match self.board.stones_needed(theirs) {
            Some(stones) => Value::loss_in(2 * stones),
            None => Value::win_in(last),
        };
        let bounds = Bounds::NO_POINTS.at_most(best).at_least(worst);
        if best < threshold || worst >= threshold {
            return bounds;
        }
        // A player needs no more than every other cell of a carrier.
        let win = |carrier: u64| Value::win_in((carrier.count() - 1) | 1);
        if let Some(carrier) = self
            .board
            .find_win(mine, |carrier| win(carrier) >= threshold)
        {
            return bounds.at_least(win(carrier));
        }
        let (mut common, mut union) = (u64::MAX, 0);
        let unstoppable = self.board.find_win(theirs, |carrier| {
            if common & carrier != common {
                (common, union) = (common & carrier, union | carrier);
            }
            common == 0
        });
        match unstoppable {
            Some(_) => bounds.at_most(Value::loss_in(union.count() & !1)),
            None => bounds,
        }
    }

    /// Every move, since even a hopeless one may be the longest defence.
    fn shortlist(&self, position: &HexPosition) -> Option<impl IntoIterator<Item = HexMove>> {
        Some(self.board.ranked(self.views(position)).map(HexMove))
    }

    fn move_name(&self, _: &HexPosition, &HexMove(cell): &HexMove) -> String {
        let (cell, side) = (u32::from(cell), self.board.side);
        cell_name(cell / side, cell % side)
    }

    fn position_name(&self, position: &HexPosition) -> String {
        let side = self.board.side as usize;
        board_name(&Picture::from_fn(side, side, |column, row| {
            self.cell(position, column, row)
        }))
    }

    /// A cell takes two columns, so that each row can be set off by half a cell.
    fn picture(&self, position: &HexPosition) -> Option<Picture> {
        let side = self.board.side as usize;
        Some(Picture::from_fn(3 * side - 2, side, |x, row| {
            match x.checked_sub(row) {
                Some(x) if x % 2 == 0 && x / 2 < side => self.cell(position, x / 2, row),
                _ => Cell::Symbol(' '),
            }
        }))
    }
}
