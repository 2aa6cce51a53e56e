//! The evidence for a "no".

use std::fmt;

use super::meaning::Meaning;
use crate::count::Count;
use crate::value::{Player, Score};

/// Of a longer line, a sentence names only this many moves at each end.
const SHOWN: usize = 20;

/// A line of play from the start of one of the two games that were compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line<A, B> {
    /// A line of game A, the first argument.
    A(Vec<A>),
    /// A line of game B, the second argument.
    B(Vec<B>),
}

/// Whether and how play goes on in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum State {
    /// The game is over, with this score for the player to move. Being stuck is a loss.
    Over(Score),
    /// There are exactly so many moves, at least one.
    Moves(usize),
    /// There is a move.
    GoesOn,
}

/// What a spectator sees at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sight {
    to_move: Player,
    state: State,
}

impl Sight {
    pub(super) fn new(to_move: Player, state: State) -> Self {
        Self { to_move, state }
    }

    /// Whose turn it is, or would be.
    pub fn to_move(self) -> Player {
        self.to_move
    }

    /// Whether and how play goes on.
    pub fn state(self) -> State {
        self.state
    }
}

/// Why two games, A and B, are not the same. Counts are those of A and then of B.
///
/// Each variant states a fact that can be checked with the rules alone. Where one has `within`, the
/// fact is about that many plies of play, and with `None` about all of it.
///
/// ```
/// use treeplay::games::Nim;
/// use treeplay::iso::{self, Difference, Evidence, Line, Meaning, State};
///
/// let sameness = iso::compare(&Nim::new([2]), &Nim::new([3]))?;
/// let Evidence::Difference(Difference::Line { line, sight, .. }) =
///     sameness.evidence(Meaning::Tree)
/// else {
///     panic!("one line shows it");
/// };
/// assert_eq!((line, sight.state()), (&Line::A(vec![]), State::Moves(2)));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference<A, B> {
    /// A line ends in a sight in which no line of that length ends in the other game.
    #[non_exhaustive]
    Line {
        /// The line.
        line: Line<A, B>,
        /// What it ends in.
        sight: Sight,
    },

    /// The games have different numbers of lines that have one length and end in one sight.
    #[non_exhaustive]
    LineCount {
        /// The length.
        plies: usize,
        /// The sight.
        sight: Sight,
        /// The numbers of lines.
        counts: [Count; 2],
    },

    /// A line leads to a game that the other does not reach by any line of that length, with the
    /// same player to move.
    #[non_exhaustive]
    Subgame {
        /// The line.
        line: Line<A, B>,
        /// In which meaning the subgame has no counterpart.
        meaning: Meaning,
        /// How many plies after the line that shows.
        within: Option<usize>,
    },

    /// The games have different numbers of distinct moves.
    #[non_exhaustive]
    MoveCount {
        /// The plies in which they are counted.
        within: Option<usize>,
        /// The numbers of moves.
        counts: [usize; 2],
    },

    /// The games have different numbers of moves that end exactly `lines` lines of length `ply`.
    #[non_exhaustive]
    MoveUse {
        /// The length.
        ply: usize,
        /// The number of lines.
        lines: Count,
        /// The numbers of moves.
        counts: [usize; 2],
    },

    /// The games have different numbers of positions, once those are counted as one that allow the
    /// same lines with the same turns and endings.
    #[non_exhaustive]
    FutureCount {
        /// The numbers of positions.
        counts: [usize; 2],
    },

    /// No simple count differs, but a complete search ruled out every renaming.
    #[non_exhaustive]
    NoRenaming {
        /// The plies that no renaming fits.
        within: Option<usize>,
    },
}

impl Difference<u32, u32> {
    /// The game of its line, 0 for A, and the labels. They are none if it has no line.
    pub(super) fn line(&self) -> (usize, &[u32]) {
        match self {
            Self::Line { line, .. } | Self::Subgame { line, .. } => match line {
                Line::A(labels) => (0, labels),
                Line::B(labels) => (1, labels),
            },
            _ => (0, &[]),
        }
    }

    /// The same with its `line` in moves.
    pub(super) fn with_line<A, B>(&self, line: Line<A, B>) -> Difference<A, B> {
        match *self {
            Self::Line { sight, .. } => Difference::Line { line, sight },
            Self::Subgame {
                meaning, within, ..
            } => Difference::Subgame {
                line,
                meaning,
                within,
            },
            Self::LineCount {
                plies,
                sight,
                ref counts,
            } => Difference::LineCount {
                plies,
                sight,
                counts: counts.clone(),
            },
            Self::MoveUse {
                ply,
                ref lines,
                counts,
            } => Difference::MoveUse {
                ply,
                lines: lines.clone(),
                counts,
            },
            Self::MoveCount { within, counts } => Difference::MoveCount { within, counts },
            Self::FutureCount { counts } => Difference::FutureCount { counts },
            Self::NoRenaming { within } => Difference::NoRenaming { within },
        }
    }

    /// One sentence for people, given the `names` of the [shown](is_shown) moves of its line.
    pub(super) fn explain(&self, names: &[String]) -> String {
        let opening = |within: &Option<usize>| {
            within.map_or_else(String::new, |it| format!(" in the first {}", plies(it)))
        };
        match self {
            Self::Line { sight, .. } => {
                let (here, there) = places(self.line(), names);
                format!("{here}, {sight}; {there} that is never so")
            }
            Self::LineCount {
                plies: length,
                sight,
                counts: [a, b],
            } => format!(
                "lines of {} after which {sight}: {a} in A, {b} in B",
                plies(*length)
            ),
            Self::Subgame {
                meaning, within, ..
            } => {
                let (here, there) = places(self.line(), names);
                let (what, verb) = match meaning {
                    Meaning::Choices => ("choices", "are"),
                    Meaning::Tree | Meaning::Renaming => ("tree", "is"),
                };
                let ahead =
                    within.map_or_else(String::new, |it| format!(" of the next {}", plies(it)));
                format!("{here}, the {what}{ahead} {verb} unlike any {there}")
            }
            Self::MoveCount {
                within,
                counts: [a, b],
            } => {
                format!("distinct moves{}: {a} in A, {b} in B", opening(within))
            }
            Self::MoveUse {
                ply,
                lines,
                counts: [a, b],
            } => format!(
                "moves that end exactly {lines} of the lines of {}: {a} in A, {b} in B",
                plies(*ply)
            ),
            Self::FutureCount { counts: [a, b] } => {
                format!("positions with different futures: {a} in A, {b} in B")
            }
            Self::NoRenaming { within } => format!(
                "a complete search found no renaming that fits all lines{}",
                opening(within)
            ),
        }
    }
}

fn plies(count: usize) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// Whether a sentence names the move at `ply` of a line of so many plies.
pub(super) fn is_shown(ply: usize, plies: usize) -> bool {
    ply < SHOWN || plies - ply <= SHOWN
}

/// Where a line ends, and the places of the other game that it is set against.
fn places((side, line): (usize, &[u32]), names: &[String]) -> (String, String) {
    let (this, other) = [('A', 'B'), ('B', 'A')][side];
    if line.is_empty() {
        let start = |game| format!("at the start of {game}");
        return (start(this), start(other));
    }
    let moves = match names.len() < line.len() {
        true => names[..SHOWN].join(" ") + " … " + &names[SHOWN..].join(" "),
        false => names.join(" "),
    };
    let there = format!("after {} of {other}", plies(line.len()));
    (format!("after {moves} in {this}"), there)
}

impl fmt::Display for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = match self.to_move {
            Player::First => "the first player",
            Player::Second => "the second player",
        };
        match self.state {
            State::Over(Score::WIN) => write!(f, "{player} is to move and has won"),
            State::Over(Score::LOSS) => write!(f, "{player} is to move and has lost"),
            State::Over(Score::DRAW) => write!(f, "{player} is to move and the game is drawn"),
            State::Over(score) => write!(f, "{player} is to move and has scored {}", score.get()),
            State::Moves(1) => write!(f, "{player} has 1 move"),
            State::Moves(moves) => write!(f, "{player} has {moves} moves"),
            State::GoesOn => write!(f, "{player} has a move"),
        }
    }
}
