//! What can be proved about a Connect Four position without search.

use super::board::{Board, Stones};
use super::tactics::Node;
use crate::games::word::Word;
use crate::{Bounds, Value};

impl<C: Word> Board<C> {
    /// Hands the player to move every stone whose colour no longer matters, then picks one of the
    /// two mirror images.
    ///
    /// An opponent's stone matters if it lies in a line that the opponent can still finish, or
    /// blocks a line that those stones leave open.
    #[inline(always)]
    pub(super) fn canonical(&self, stones: Stones<C>) -> Stones<C> {
        let taken = stones.taken();
        let attackers = stones.theirs & self.unfinished_lines(self.all ^ stones.mine, taken);
        let blockers = stones.theirs & self.unfinished_lines(self.all ^ attackers, taken);
        let theirs = attackers | blockers;
        let (taken, theirs) = (taken, theirs).min((self.mirror(taken), self.mirror(theirs)));
        Stones {
            mine: taken ^ theirs,
            theirs,
        }
    }

    /// Tries only the arguments that could decide how the value compares with `threshold`.
    #[inline(always)]
    pub(super) fn bounds(&self, stones: Stones<C>, threshold: Value) -> Bounds {
        let free = self.all ^ stones.taken();
        let playable = self.playable(stones.taken());
        let my_threats = self.threats(stones.mine, free);
        if (my_threats & playable).any() {
            return Bounds::exactly(Value::win_in(1));
        }
        let their_threats = self.threats(stones.theirs, free);
        if !self.safe_moves(playable, their_threats).any() {
            return Bounds::exactly(Value::loss_in(2));
        }
        let known = Bounds::UNKNOWN
            .at_least(Value::loss_in(4))
            .at_most(Value::win_in(3));
        let node = Node {
            stones,
            their_threats,
        };
        if let Some(bounds) = self.look_ahead(node, known, threshold) {
            return bounds;
        }
        // Play never gets past a cell that wins for both.
        let reach = free & self.under((my_threats & their_threats) << 1);
        if threshold > Value::DRAW {
            if !self.has_new_line(stones.mine, reach) {
                return known.at_most(Value::DRAW);
            }
        } else if !self.has_new_line(stones.theirs, reach) {
            return known.at_least(Value::DRAW);
        }
        let best = self.against_follow_up(stones, their_threats);
        best.map_or(known, |best| known.at_most(best))
    }

    /// Whether `stones` and `more` hold a line that `stones` alone do not.
    #[inline(always)]
    fn has_new_line(&self, stones: C, more: C) -> bool {
        self.unfinished_lines(stones | more, stones).any()
    }

    /// The best that the player to move can get if the opponent answers each move in the same
    /// column, where that stops every line (Allis's claim-even, with base-inverse and odd threats).
    ///
    /// Columns with an odd number of free cells pair up: a first move in one is answered by a first
    /// move in another. A column in which the answers run into a threat needs no partner.
    #[inline(always)]
    fn against_follow_up(&self, stones: Stones<C>, their_threats: C) -> Option<Value> {
        let free = self.all ^ stones.taken();
        let playable = self.playable(stones.taken());
        let singles = playable & self.top_rows;
        let mut answers = free & self.top_rows & !singles;
        if singles.count() % 2 == 1 {
            let odd_columns = self.all & !self.under(singles);
            let odd_threats = their_threats & odd_columns & !self.top_rows;
            if !odd_threats.any() {
                return None;
            }
            let column = self.column(self.column_number(odd_threats));
            answers = answers & !column | free & column & !self.top_rows;
        }
        let stops = their_threats & answers;
        let reach = free & self.under(stops);
        if self.has_new_line(stones.mine, reach & !answers) {
            return None;
        }
        // The opponent moves on even plies.
        Some(if stops.any() {
            Value::loss_in((reach.count() + 1) & !1)
        } else if self.has_new_line(stones.theirs, answers) {
            Value::loss_in(free.count() & !1)
        } else {
            Value::DRAW
        })
    }
}
