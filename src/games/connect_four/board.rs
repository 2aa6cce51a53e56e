//! The geometry of a Connect Four board, as operations on sets of cells.

use crate::games::word::Word;

/// The stones of the player to move, and of the opponent.
#[derive(Clone, Copy)]
pub(super) struct Stones<C> {
    pub(super) mine: C,
    pub(super) theirs: C,
}

impl<C: Word> Stones<C> {
    #[inline(always)]
    pub(super) fn taken(self) -> C {
        self.mine | self.theirs
    }
}

/// Cells run column after column from the bottom up, with one unused bit above each column.
#[derive(Clone, Debug)]
pub(super) struct Board<C> {
    pub(super) columns: u32,
    pub(super) rows: u32,
    pub(super) all: C,
    pub(super) bottom: C,
    /// The top row, and every second row below it.
    pub(super) top_rows: C,
    /// From a cell to the next along a row and the two diagonals.
    steps: [u32; 3],
}

impl<C: Word> Board<C> {
    #[inline(always)]
    pub(super) fn new(columns: u32, rows: u32) -> Self {
        let height = rows + 1;
        let bottom = (0..columns).fold(C::NONE, |row, column| row | C::ONE << (column * height));
        let every = |step| {
            (0..rows)
                .rev()
                .step_by(step)
                .fold(C::NONE, |set, row| set | bottom << row)
        };
        Self {
            columns,
            rows,
            all: every(1),
            bottom,
            top_rows: every(2),
            // A narrow board has only upright lines, and longer steps could overflow a shift.
            steps: if columns < 4 {
                [1; 3]
            } else {
                [height, height - 1, height + 1]
            },
        }
    }

    /// The cells of a column, counted from 0.
    #[inline(always)]
    pub(super) fn column(&self, column: u32) -> C {
        ((C::ONE << self.rows) - C::ONE) << (column * (self.rows + 1))
    }

    /// The first column that holds one of `cells`, counted from 0.
    #[inline(always)]
    pub(super) fn column_number(&self, cells: C) -> u32 {
        cells.first() / (self.rows + 1)
    }

    /// The lowest free cell of each column.
    #[inline(always)]
    pub(super) fn playable(&self, taken: C) -> C {
        (taken + self.bottom) & self.all
    }

    /// The cells of each column that lie under its lowest cell in `cells`; all, if it has none.
    #[inline(always)]
    pub(super) fn under(&self, cells: C) -> C {
        let capped = cells | self.bottom << self.rows;
        (capped - self.bottom) & !capped
    }

    /// How many lines pass through a cell.
    pub(super) fn lines_through(&self, cell: C) -> u32 {
        let slanted = if self.columns < 4 {
            &[][..]
        } else {
            &self.steps
        };
        let along = |&step: &u32| {
            let starts = cell | cell >> step | cell >> (2 * step) | cell >> (3 * step);
            (starts & line_starts(self.all, step)).count()
        };
        slanted.iter().chain(&[1]).map(along).sum()
    }

    /// The cells of `free` that would give `stones` a line.
    #[inline(always)]
    pub(super) fn threats(&self, stones: C, free: C) -> C {
        let [across, falling, rising] = self.steps;
        let along = |step: u32| {
            let (before, after) = (stones << step, stones >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            two_before & (after | two_before << step) | two_after & (before | two_after >> step)
        };
        (stones << 1 & stones << 2 & stones << 3 | along(across) | along(falling) | along(rising))
            & free
    }

    /// The cells of the lines that lie within `room` and not wholly within `taken`.
    #[inline(always)]
    pub(super) fn unfinished_lines(&self, room: C, taken: C) -> C {
        let [across, falling, rising] = self.steps;
        let along = |step: u32| {
            let starts = line_starts(room, step) & !line_starts(taken, step);
            let halves = starts | starts << step;
            halves | halves << (2 * step)
        };
        along(1) | along(across) | along(falling) | along(rising)
    }

    /// The cells with the columns in reverse order.
    #[inline(always)]
    pub(super) fn mirror(&self, mut cells: C) -> C {
        for column in 0..self.columns / 2 {
            let apart = (self.columns - 1 - 2 * column) * (self.rows + 1);
            let differences = (cells ^ cells >> apart) & self.column(column);
            cells = cells ^ differences ^ differences << apart;
        }
        cells
    }
}

/// The lowest cell of each run of four.
#[inline(always)]
fn line_starts<C: Word>(cells: C, step: u32) -> C {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}
