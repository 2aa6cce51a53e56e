//! Tic-tac-toe and its family.

use super::game::{LineGame, Look, board_of};
use crate::games::BoardSize;
use crate::{Error, Result};

impl LineGame {
    /// Three in a line on a board of three by three.
    pub fn tic_tac_toe() -> Self {
        Self::mnk(3, 3, 3).expect("the board is small")
    }

    /// `length` in a row, a column or a diagonal, on a board of this size.
    ///
    /// # Errors
    ///
    /// As for [`mnk`](Self::mnk).
    pub fn with_size(size: BoardSize, length: usize) -> Result<Self> {
        Self::mnk(size.columns, size.rows, length)
    }

    /// `length` in a row, a column or a diagonal, on a board of `columns` by `rows`.
    ///
    /// The columns come first; [`with_size`](Self::with_size) names both sides.
    ///
    /// The squares are points in reading order. Their names are a letter for the column and a
    /// number for the row, from `a1` at the top left.
    ///
    /// ```
    /// use treeplay::games::LineGame;
    /// use treeplay::{Value, solve};
    ///
    /// assert_eq!(solve(&LineGame::mnk(4, 3, 3)?)?.value(), Value::win_in(7));
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a parameter is 0, or there are more than [`MOST_POINTS`](Self::MOST_POINTS) squares.
    pub fn mnk(columns: usize, rows: usize, length: usize) -> Result<Self> {
        let board = board_of(columns.saturating_mul(rows))?;
        if length == 0 {
            return Err(Error::invalid_parameter(
                "length",
                "a line needs at least one square",
            ));
        }
        let line = |start: usize, (across, down): (isize, usize)| {
            (0..length).try_fold(0, |line, step| {
                let column = (start % columns).checked_add_signed(across * step as isize)?;
                let row = start / columns + down * step;
                (column < columns && row < rows).then(|| line | 1 << (row * columns + column))
            })
        };
        let directions = [(1, 0), (0, 1), (1, 1), (-1, 1)];
        let lines = (0..columns * rows).flat_map(|start| directions.map(|way| line(start, way)));
        let mut game = Self::from_sets(board, lines.flatten().collect(), Look::Grid { columns })?;

        let ways = if columns == rows { 8 } else { 4 };
        for way in 1..ways {
            game.add_symmetry(|square| {
                let (column, row) = (square % columns, square / columns);
                let column = if way & 1 == 0 {
                    column
                } else {
                    columns - 1 - column
                };
                let row = if way & 2 == 0 { row } else { rows - 1 - row };
                if way & 4 == 0 {
                    row * columns + column
                } else {
                    column * columns + row
                }
            });
        }
        Ok(game)
    }
}
