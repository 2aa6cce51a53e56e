//! Whether a Connect Four position is won or lost within a few moves.

use super::board::{Board, Stones};
use crate::games::word::Word;
use crate::{Bounds, Value};

/// Further ahead than this, the solver with its table is as quick.
const MOST_PLIES: u32 = 6;

/// A node of the look-ahead: a position in which the player to move has no win at once, and the free
/// cells that would give the opponent a line.
#[derive(Clone, Copy)]
pub(super) struct Node<C> {
    pub(super) stones: Stones<C>,
    pub(super) their_threats: C,
}

impl<C: Word> Board<C> {
    /// The moves after which the opponent, with these threats, has no win at once.
    #[inline(always)]
    pub(super) fn safe_moves(&self, playable: C, their_threats: C) -> C {
        let forced = playable & their_threats;
        let moves = match forced {
            _ if forced.several() => C::NONE,
            _ if forced.any() => forced,
            _ => playable,
        };
        moves & !(their_threats >> 1)
    }

    /// Narrows what is `known` enough to settle a question about the next few plies.
    #[inline(always)]
    pub(super) fn look_ahead(
        &self,
        node: Node<C>,
        known: Bounds,
        threshold: Value,
    ) -> Option<Bounds> {
        if (Value::win_in(MOST_PLIES)..=Value::win_in(3)).contains(&threshold) {
            let moves = threshold.plies()?.div_ceil(2);
            Some(if self.wins_within(node, moves) {
                known.at_least(Value::win_in(2 * moves - 1))
            } else {
                known.at_most(Value::win_in(2 * moves + 1))
            })
        } else if (Value::loss_in(5)..=Value::loss_in(MOST_PLIES)).contains(&threshold) {
            let moves = (threshold.plies()? - 1) / 2;
            Some(if self.survives(node, moves) {
                known.at_least(Value::loss_in(2 * moves + 2))
            } else {
                known.at_most(Value::loss_in(2 * moves))
            })
        } else {
            None
        }
    }

    #[inline(always)]
    fn after(&self, node: Node<C>, cell: C) -> Node<C> {
        let Stones { mine, theirs } = node.stones;
        let stones = Stones {
            mine: theirs,
            theirs: mine | cell,
        };
        Node {
            stones,
            their_threats: self.threats(stones.theirs, self.all ^ stones.taken()),
        }
    }

    /// Whether the mover can force a line within so many `moves`, which are at least two.
    #[inline(always)]
    fn wins_within(&self, node: Node<C>, moves: u32) -> bool {
        if moves == 2 {
            self.wins_in_two(node)
        } else {
            self.wins_later(node, moves)
        }
    }

    fn wins_later(&self, node: Node<C>, moves: u32) -> bool {
        let playable = self.playable(node.stones.taken());
        let mut safe = self.safe_moves(playable, node.their_threats).singles();
        safe.any(|cell| !self.survives(self.after(node, cell), moves - 1))
    }

    /// Whether the mover can keep the opponent from a line for so many `moves`.
    #[inline(always)]
    fn survives(&self, node: Node<C>, moves: u32) -> bool {
        let playable = self.playable(node.stones.taken());
        let safe = self.safe_moves(playable, node.their_threats);
        if !safe.any() {
            return !playable.any();
        }
        // A cell that the opponent could use is the likeliest defence.
        let urgent = safe & self.threats(node.stones.theirs | playable, playable);
        let mut defences = urgent.singles().chain((safe ^ urgent).singles());
        defences.any(|cell| !self.wins_within(self.after(node, cell), moves))
    }

    /// A move wins if it leaves no safe reply. Unless the other columns are all under threats, it
    /// must make a threat that can be played at once, and a second one beside or above it.
    #[inline(always)]
    fn wins_in_two(&self, node: Node<C>) -> bool {
        let taken = node.stones.taken();
        let playable = self.playable(taken);
        // One stone can make a threat only where a stone on every column would.
        let hopes = self.threats(node.stones.mine | playable, self.all ^ taken);
        let (near, under) = (playable & hopes, playable & hopes >> 1);
        let promising = if !(playable ^ under).several() {
            playable
        } else if near.any() {
            near | under
        } else {
            under & hopes >> 2
        };
        let candidates = promising & self.safe_moves(playable, node.their_threats);
        candidates.singles().any(|cell| {
            let playable = self.playable(taken | cell);
            playable.any()
                && !self
                    .safe_moves(playable, self.after(node, cell).their_threats)
                    .any()
        })
    }
}
