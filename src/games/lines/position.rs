//! Who holds which points.

use std::fmt;

use super::points::{Points, members, single};
use crate::Player;

/// Who holds which points in a [`LineGame`](super::LineGame).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LinePosition {
    // In a canonical position, a point in both sets is taken and of no use to either player.
    pub(super) mine: Points,
    pub(super) theirs: Points,
    pub(super) lost: bool,
}

impl LinePosition {
    /// Whose turn it is, counted from the empty board.
    pub fn to_move(&self) -> Player {
        match (self.mine | self.theirs).count_ones() % 2 {
            0 => Player::First,
            _ => Player::Second,
        }
    }

    /// Who has claimed `point`, if anybody.
    pub fn owner(&self, point: u8) -> Option<Player> {
        [Player::First, Player::Second]
            .into_iter()
            .find(|&player| self.held_by(player) & single(point) != 0)
    }

    pub(super) fn held_by(&self, player: Player) -> Points {
        if player == self.to_move() {
            self.mine
        } else {
            self.theirs
        }
    }
}

impl fmt::Debug for LinePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = |player| members(self.held_by(player)).collect::<Vec<_>>();
        write!(
            f,
            "{:?} against {:?}",
            held(Player::First),
            held(Player::Second)
        )
    }
}
