//! The 15 game and its family.

use super::game::{LineGame, Look, board_of};
use super::points::{Points, single};
use crate::{Error, Result};

impl LineGame {
    /// Claim numbers from 1 to 9, and win with exactly three that add up to 15.
    pub fn fifteen() -> Self {
        Self::sum(9, 3, 15).expect("there are few lines")
    }

    /// Claim numbers from 1 to `numbers`, and win with exactly `count` that add up to `target`.
    ///
    /// ```
    /// use treeplay::games::LineGame;
    ///
    /// assert_eq!(LineGame::sum(16, 4, 34)?.lines().len(), 86);
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `count` is not from 1 to `numbers`, or there are more than
    /// [`MOST_POINTS`](Self::MOST_POINTS) numbers or [`MOST_LINES`](Self::MOST_LINES) sums.
    pub fn sum(numbers: usize, count: usize, target: usize) -> Result<Self> {
        let board = board_of(numbers)?;
        if !(1..=numbers).contains(&count) {
            let reason = format!("a sum has 1 to {numbers} numbers, not {count}");
            return Err(Error::invalid_parameter("count", reason));
        }
        let mut game = Self::from_sets(board, sums(numbers, count, target), Look::Numbers)?;
        if target.checked_mul(2) == Some(count * (numbers + 1)) {
            game.add_symmetry(|index| numbers - 1 - index);
        }
        Ok(game)
    }
}

/// The sets of `count` numbers up to `numbers` that add up to `target`, until there are too many.
fn sums(numbers: usize, count: usize, target: usize) -> Vec<Points> {
    let mut found = Vec::new();
    let mut open = vec![(0, numbers, count, target)];
    while let Some((chosen, highest, count, rest)) = open.pop() {
        // Every total between the least and the most can be made, so no branch is a dead end.
        let least = count * (count + 1) / 2;
        if count > highest || !(least..=least + count * (highest - count)).contains(&rest) {
            continue;
        }
        if count > 0 {
            open.push((chosen, highest - 1, count, rest));
            if let Some(rest) = rest.checked_sub(highest) {
                open.push((chosen | single(highest as u8), highest - 1, count - 1, rest));
            }
        } else if found.len() <= LineGame::MOST_LINES {
            found.push(chosen);
        } else {
            break;
        }
    }
    found
}
