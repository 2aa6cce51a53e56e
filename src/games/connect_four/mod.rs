//! Connect Four.

mod analysis;
mod board;
mod order;
mod tactics;

use super::BoardSize;
use super::word::Word;
use crate::{Bounds, Cell, Error, Game, Picture, Player, Result, Score, Value};
use board::{Board, Stones};
use order::Ranks;

/// The players drop stones into columns. Four in a line win, and a full board is a draw.
///
/// A move is a column, numbered from 1.
///
/// ```
/// use treeplay::games::ConnectFour;
/// use treeplay::{Game, Solver, Value};
///
/// let game = ConnectFour::new(7, 6)?;
/// let position = [4, 4, 5, 5].iter().fold(game.start(), |at, column| game.play(&at, column));
/// let mut solver = Solver::new(&game);
/// assert_eq!(solver.value(&position)?, Value::win_in(3));
/// assert_eq!(solver.best_moves(&position)?, [3, 6]);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ConnectFour {
    board: Board<u128>,
    /// The same board in machine words, where it fits.
    small: Option<Board<u64>>,
    ranks: Option<Ranks>,
}

/// The stones on a [`ConnectFour`] board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectFourPosition {
    mine: u128,
    /// With the [`LOST`] mark.
    theirs: u128,
}

/// Marks a lost position, because a canonical one may show old lines that nobody made. The top bit
/// is never a cell.
const LOST: u128 = 1 << 127;

impl ConnectFourPosition {
    #[inline(always)]
    fn stones<C: Word>(&self) -> Stones<C> {
        Stones {
            mine: C::narrow(self.mine),
            theirs: C::narrow(self.theirs & !LOST),
        }
    }

    #[inline(always)]
    fn is_lost(&self) -> bool {
        self.theirs & LOST != 0
    }
}

/// Runs the same code on the smallest board that fits.
macro_rules! on_board {
    ($game:expr, |$board:ident| $body:expr) => {
        match &$game.small {
            Some($board) => $body,
            None => out_of_line(|| {
                let $board = &$game.board;
                $body
            }),
        }
    };
}

#[inline(never)]
fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl ConnectFour {
    /// The most that `columns * (rows + 1)` may be.
    pub const MOST_BITS: usize = u128::BITS as usize;

    /// An empty board of this size.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_size(size: BoardSize) -> Result<Self> {
        Self::new(size.columns, size.rows)
    }

    /// An empty board. The classic one has 7 columns and 6 rows.
    ///
    /// The columns come first; [`with_size`](Self::with_size) names both sides.
    ///
    /// # Errors
    ///
    /// If a side is 0, or `columns * (rows + 1)` is over [`MOST_BITS`](Self::MOST_BITS).
    pub fn new(columns: usize, rows: usize) -> Result<Self> {
        let bits = columns.saturating_mul(rows.saturating_add(1));
        if columns == 0 || rows == 0 {
            return Err(Error::invalid_parameter(
                "board",
                "it needs a column and a row",
            ));
        } else if bits > Self::MOST_BITS {
            let most = Self::MOST_BITS;
            let reason =
                format!("{columns}x{rows} is too large: columns * (rows + 1) is at most {most}");
            return Err(Error::invalid_parameter("board", reason));
        }
        let (columns, rows) = (columns as u32, rows as u32);
        let board = Board::new(columns, rows);
        Ok(Self {
            ranks: Ranks::of(&board),
            board,
            small: (bits <= u64::BITS as usize).then(|| Board::new(columns, rows)),
        })
    }

    /// The width of the board.
    pub fn columns(&self) -> usize {
        self.board.columns as usize
    }

    /// The height of the board.
    pub fn rows(&self) -> usize {
        self.board.rows as usize
    }
}

impl<C: Word> Board<C> {
    #[inline(always)]
    fn drop_stone(&self, stones: Stones<C>, column: u32) -> ConnectFourPosition {
        let cell = self.playable(stones.taken()) & self.column(column);
        ConnectFourPosition {
            mine: stones.theirs.into(),
            theirs: (stones.mine | cell).into()
                | (LOST * u128::from(self.threats(stones.mine, cell).any())),
        }
    }

    /// Each column as its stones' colours under a marker, then whether the game is lost.
    #[inline(always)]
    fn key(&self, stones: Stones<C>, lost: bool) -> u128 {
        ((stones.taken() + self.bottom) | stones.theirs).into() << 1 | u128::from(lost)
    }

    #[inline(always)]
    fn position_of(&self, key: u128) -> Option<ConnectFourPosition> {
        let columns = C::narrow(key >> 1);
        let mut taken = C::NONE;
        for column in 0..self.columns {
            let cells = self.column(column);
            let marked = columns & (cells | cells << 1);
            let marker = C::ONE << marked.end().checked_sub(1)?;
            taken = taken | (marker - C::ONE) & cells;
        }
        Some(ConnectFourPosition {
            mine: (taken & !columns).into(),
            theirs: (taken & columns).into() | (LOST * (key & 1)),
        })
    }
}

impl Game for ConnectFour {
    type Position = ConnectFourPosition;
    type Move = u8;

    fn start(&self) -> ConnectFourPosition {
        ConnectFourPosition { mine: 0, theirs: 0 }
    }

    #[inline]
    fn moves(&self, position: &ConnectFourPosition) -> impl IntoIterator<Item = u8> {
        let has_room = move |&column: &u8| {
            on_board!(self, |board| {
                let free = board.playable(position.stones().taken());
                (free & board.column(u32::from(column - 1))).any()
            })
        };
        (1..self.board.columns as u8 + 1).filter(has_room)
    }

    #[inline(always)]
    fn play(&self, position: &ConnectFourPosition, &column: &u8) -> ConnectFourPosition {
        on_board!(self, |board| board
            .drop_stone(position.stones(), u32::from(column - 1)))
    }

    #[inline(always)]
    fn ending(&self, position: &ConnectFourPosition) -> Option<Score> {
        if position.is_lost() {
            Some(Score::LOSS)
        } else {
            (position.mine | position.theirs == self.board.all).then_some(Score::DRAW)
        }
    }

    #[inline]
    fn canonical(&self, position: &ConnectFourPosition) -> Option<ConnectFourPosition> {
        Some(on_board!(self, |board| {
            let Stones { mine, theirs } = board.canonical(position.stones());
            ConnectFourPosition {
                mine: Into::into(mine),
                theirs: position.theirs & LOST | Into::<u128>::into(theirs),
            }
        }))
    }

    #[inline(always)]
    fn key(&self, position: &ConnectFourPosition) -> Option<u128> {
        let fits = self.board.columns * (self.board.rows + 1) < u128::BITS;
        fits.then(|| {
            on_board!(self, |board| board
                .key(position.stones(), position.is_lost()))
        })
    }

    fn key_bits(&self) -> u32 {
        (self.board.columns * (self.board.rows + 1) + 1).min(u128::BITS)
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<ConnectFourPosition> {
        let bits = self.board.columns * (self.board.rows + 1);
        if (key >> 1).checked_shr(bits) != Some(0) {
            return None;
        }
        on_board!(self, |board| board.position_of(key))
    }

    /// The stones on the board.
    #[inline(always)]
    fn stage(&self, position: &ConnectFourPosition) -> Option<u32> {
        Some(match self.small {
            Some(_) => position.stones::<u64>().taken().count(),
            None => position.stones::<u128>().taken().count(),
        })
    }

    fn bounds(&self, position: &ConnectFourPosition, threshold: Value) -> Bounds {
        on_board!(self, |board| board.bounds(position.stones(), threshold))
    }

    fn shortlist(&self, position: &ConnectFourPosition) -> Option<impl IntoIterator<Item = u8>> {
        let ranks = self.ranks.as_ref()?;
        Some(on_board!(self, |board| board.shortlist(position.stones(), ranks)))
    }

    fn has_one_letter_moves(&self) -> bool {
        self.columns() <= 9
    }

    fn position_name(&self, position: &ConnectFourPosition) -> String {
        let rows = self.picture(position).map(|board| board.to_string());
        rows.unwrap_or_default().replace(' ', "").replace('\n', "/")
    }

    fn picture(&self, position: &ConnectFourPosition) -> Option<Picture> {
        let to_move = match position.stones::<u128>().taken().count_ones() % 2 {
            0 => Player::First,
            _ => Player::Second,
        };
        let rows = self.rows();
        Some(Picture::from_fn(
            self.columns(),
            rows,
            |column, row| match 1 << (column * (rows + 1) + rows - 1 - row) {
                cell if position.mine & cell != 0 => Cell::Piece(to_move),
                cell if position.theirs & cell != 0 => Cell::Piece(to_move.opponent()),
                _ => Cell::Empty,
            },
        ))
    }
}
