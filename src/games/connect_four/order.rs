//! Which Connect Four moves are worth trying, and in what order.

use super::board::{Board, Stones};
use crate::games::word::Word;

/// The most columns that the list ranks. Only boards of a few rows have more.
const MOST_RANKED: usize = 16;

/// What a move gains in rank, where each line through its cell counts 1.
const NEW_THREAT: i16 = 20;
const FORCES_A_REPLY: i16 = 6;
const FILLS_ITS_COLUMN: i16 = 4;
/// The opponent cannot answer in the same column.
const TWO_UNDER_A_THREAT: i16 = 8;
/// Any move but one right under a threat of one's own, which lets the opponent block it.
const SPOILS_NO_THREAT: i16 = 16;

/// Columns, handed out from the highest rank down.
pub(super) struct Shortlist {
    /// A rank above each column's index; -1 for a column that is left out.
    entries: [i16; MOST_RANKED],
    latest: i16,
}

impl Iterator for Shortlist {
    type Item = u8;

    /// A scan of all entries takes a few vector instructions, and no branch.
    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let waiting = self
            .entries
            .map(|entry| if entry < self.latest { entry } else { -1 });
        self.latest = waiting.into_iter().fold(-1, i16::max);
        (self.latest >= 0).then(|| self.latest as u8 % MOST_RANKED as u8 + 1)
    }
}

/// For each cell, its column and the part of its rank that never changes.
#[derive(Clone, Debug)]
pub(super) struct Ranks([i16; 128]);

impl Ranks {
    pub(super) fn of(board: &Board<u128>) -> Option<Self> {
        let mut ranks = [0; 128];
        for cell in board.all.singles() {
            let column = board.column_number(cell);
            let centre = column.min(board.columns - 1 - column);
            let rank = (board.lines_through(cell) + centre) as i16
                + FILLS_ITS_COLUMN * i16::from(cell << 1 & board.all == 0);
            ranks[cell.first() as usize] = rank * MOST_RANKED as i16 + column as i16;
        }
        (board.columns as usize <= MOST_RANKED).then_some(Self(ranks))
    }
}

impl<C: Word> Board<C> {
    /// A win, else the moves that do not lose at once, those that make the most threats first.
    #[inline(always)]
    pub(super) fn shortlist(&self, stones: Stones<C>, ranks: &Ranks) -> Shortlist {
        let free = self.all ^ stones.taken();
        let playable = self.playable(stones.taken());
        let my_threats = self.threats(stones.mine, free);
        let their_threats = self.threats(stones.theirs, free);
        let safe = self.safe_moves(playable, their_threats);
        let mut list = Shortlist {
            entries: [-1; MOST_RANKED],
            latest: i16::MAX,
        };
        let mut add = |cell: C, rank: i16| {
            let entry = ranks.0[cell.first() as usize % 128] + rank * MOST_RANKED as i16;
            list.entries[entry as usize % MOST_RANKED] = entry;
        };
        let wins = my_threats & playable;
        if wins.any() || !safe.several() {
            let only = [wins, safe].into_iter().find(|moves| moves.any());
            add(only.unwrap_or(playable), 0);
            return list;
        }
        // A threat right above one of the opponent's never comes into play.
        let useful = free & !my_threats & !(their_threats << 1);
        for cell in safe.singles() {
            let new = self.threats(stones.mine | cell, useful);
            let counts = |cells: C, gain: i16| i16::from(cells.any()) * gain;
            let rank = NEW_THREAT * new.count() as i16
                + counts(new & (playable | cell << 1), FORCES_A_REPLY)
                + counts(cell & my_threats >> 2, TWO_UNDER_A_THREAT)
                + counts(cell & !(my_threats >> 1), SPOILS_NO_THREAT);
            add(cell, rank);
        }
        list
    }
}
