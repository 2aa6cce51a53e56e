//! The points and the lines of a game.

use std::fmt;

use super::points::{Points, members, single};
use super::position::LinePosition;
use super::symmetry::Symmetry;
use crate::{Error, Player, Result};

/// The players take turns to claim a free point. Who holds a whole line wins, and if the points run
/// out it is a draw.
///
/// A move is a point, numbered from 1. The [15 game](LineGame::fifteen),
/// [tic-tac-toe](LineGame::tic_tac_toe) and their families are games of this kind.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::{Value, solve};
///
/// // Point 1 lies in two lines of two, so it makes two threats at once.
/// let fork = LineGame::new(3, [[1, 2], [1, 3]])?;
/// let solution = solve(&fork)?;
/// assert_eq!(solution.value(), Value::win_in(3));
/// assert_eq!(solution.best_moves(), [1]);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone)]
pub struct LineGame {
    board: Points,
    pub(super) lines: Vec<Points>,
    lines_through: Vec<Vec<Points>>,
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) look: Look,
}

/// How the points are named and drawn.
#[derive(Clone, Debug)]
pub(super) enum Look {
    Numbers,
    Grid { columns: usize },
    Words(&'static [&'static str]),
}

impl LineGame {
    /// The most points that a game may have.
    pub const MOST_POINTS: usize = Points::BITS as usize;
    /// The most lines that a game may have.
    pub const MOST_LINES: usize = 1 << 18;

    /// A game on the points 1 to `points`, with the given lines. Equal lines count once.
    ///
    /// # Errors
    ///
    /// If there is no point, a line is empty, repeats a point or names one that does not exist, or
    /// there are more than [`MOST_POINTS`](Self::MOST_POINTS) or [`MOST_LINES`](Self::MOST_LINES).
    pub fn new(
        points: usize,
        lines: impl IntoIterator<Item = impl IntoIterator<Item = u8>>,
    ) -> Result<Self> {
        let board = board_of(points)?;
        let mut sets = Vec::new();
        for (index, line) in lines.into_iter().take(Self::MOST_LINES + 1).enumerate() {
            let refuse =
                |why| Error::invalid_parameter("line", format!("line {} {why}", index + 1));
            let mut set = 0;
            for point in line {
                if single(point) & board == 0 {
                    return Err(refuse(format!("has point {point}, outside 1 to {points}")));
                } else if single(point) & set != 0 {
                    return Err(refuse(format!("has point {point} twice")));
                }
                set |= single(point);
            }
            if set == 0 {
                return Err(refuse("is empty".into()));
            }
            sets.push(set);
        }
        Self::from_sets(board, sets, Look::Numbers)
    }

    /// Nine words, of which a player wins with three that share a letter.
    pub fn nine_words() -> Self {
        const WORDS: &[&str] = &[
            "brim", "form", "hear", "hot", "ship", "tank", "tied", "wasp", "woes",
        ];
        let sharing = |letter| {
            let words = (1..).zip(WORDS).filter(|(_, word)| word.contains(letter));
            words.fold(0, |set, (point, _)| set | single(point))
        };
        let lines = ('a'..='z').map(sharing).filter(|set| set.count_ones() == 3);
        Self::from_sets((1 << WORDS.len()) - 1, lines.collect(), Look::Words(WORDS))
            .expect("there are few lines")
    }

    pub(super) fn from_sets(board: Points, mut lines: Vec<Points>, look: Look) -> Result<Self> {
        if lines.len() > Self::MOST_LINES {
            let reason = format!("a game may have at most {} lines", Self::MOST_LINES);
            return Err(Error::invalid_parameter("lines", reason));
        }
        // The order of a dictionary: by lowest point, then by the next.
        lines.sort_unstable_by_key(|line| !line.reverse_bits());
        lines.dedup();
        let through = |point| {
            lines
                .iter()
                .copied()
                .filter(|line| line & single(point) != 0)
                .collect()
        };
        Ok(Self {
            board,
            lines_through: members(board).map(through).collect(),
            lines,
            symmetries: Vec::new(),
            look,
        })
    }

    /// Adds a permutation of the points, counted from 0, that takes lines to lines.
    pub(super) fn add_symmetry(&mut self, image: impl Fn(usize) -> usize) {
        self.symmetries
            .push(Symmetry::new(self.lines_through.len(), image));
    }

    /// How many points there are.
    pub fn points(&self) -> u8 {
        self.lines_through.len() as u8
    }

    /// The lines, each as its points in rising order.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Vec<u8>> {
        self.lines.iter().map(|&line| members(line).collect())
    }

    /// How many lines hold `point`.
    pub fn frequency(&self, point: u8) -> usize {
        self.through(point).len()
    }

    /// Whether `player` would hold a whole line through `point` on claiming it.
    pub fn completes_line(&self, position: &LinePosition, player: Player, point: u8) -> bool {
        self.has_line_through(position.held_by(player) | single(point), point)
    }

    #[inline]
    pub(super) fn has_line_through(&self, held: Points, point: u8) -> bool {
        self.through(point).iter().any(|line| line & !held == 0)
    }

    #[inline]
    fn through(&self, point: u8) -> &[Points] {
        self.lines_through
            .get(usize::from(point).wrapping_sub(1))
            .map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(super) fn free(&self, position: &LinePosition) -> Points {
        self.board & !(position.mine | position.theirs)
    }
}

impl fmt::Debug for LineGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LineGame")
            .field("points", &self.points())
            .field("lines", &self.lines().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

/// The set of the points 1 to `points`.
pub(super) fn board_of(points: usize) -> Result<Points> {
    if !(1..=LineGame::MOST_POINTS).contains(&points) {
        let reason = format!(
            "a game has 1 to {} points, not {points}",
            LineGame::MOST_POINTS
        );
        return Err(Error::invalid_parameter("board", reason));
    }
    Ok(Points::MAX >> (LineGame::MOST_POINTS - points))
}
