//! Tests a game's rules and hints against the promises of [`Game`].
//!
//! A hint that lies makes the solver wrong without a sign. So put [`check`] on a small board into
//! the tests of your game, and [`sample`] on a large one.
//!
//! ```
//! use treeplay::{Bounds, Game, Value, laws};
//!
//! /// Take one or two matches; who cannot move loses.
//! struct Matches(u32);
//!
//! impl Game for Matches {
//! #   type Position = u32;
//! #   type Move = u32;
//! #   fn start(&self) -> u32 { self.0 }
//! #   fn moves(&self, left: &u32) -> impl IntoIterator<Item = u32> { 1..=(*left).min(2) }
//! #   fn play(&self, left: &u32, taken: &u32) -> u32 { left - taken }
//!     // ...
//!     fn shortlist(&self, left: &u32) -> Option<impl IntoIterator<Item = u32>> {
//!         (*left > 0).then_some([1])
//!     }
//! }
//!
//! assert_eq!(
//!     laws::check(&Matches(5)).unwrap_err().to_string(),
//!     "`shortlist` breaks its promise in position 5: it lacks a best move, such as 2 (win in 3)"
//! );
//! ```
//!
//! | Method | What is tested |
//! |---|---|
//! | `start`, `ending`, `moves`, `play`, `keeps_turn` | the same answer on every call |
//! | `moves` | no move twice; at most [`Limits::MOST_MOVES`]; play ends or repeats within [`MOST_PLIES`] |
//! | `ending` | no score of `i32::MIN` |
//! | `eq`, `hash` of a position | equal positions, reached by different lines, have the same ending and moves; a position made twice has one hash |
//! | `canonical` | the same choices, turns and endings, to the end of the game |
//! | `key`, `key_bits` | a key for all positions or for none; each different, and short enough |
//! | `bounds` | they hold the value |
//! | `shortlist` | only legal moves, and a best one |
//! | `split` | the same choices as the sum of the parts; no draw, points, extra turn or repetition |
//! | `nimber` | the true nimber, under the same conditions |
//! | `move_name`, `has_one_letter_moves`, `position_name` | different names; one character each; one line |
//!
//! The positions that `canonical` and `split` return are tested too, with all that follows them.

mod choices;
mod inspection;
mod survey;
mod verdict;
mod walk;

use std::collections::VecDeque;

#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::game::{Game, broken};
use crate::graph::{Explorer, Options};
use crate::limits::{Limits, Meter};
use inspection::Inspector;
use walk::Walk;

/// Play that has neither ended nor repeated a position after this many moves is taken to be
/// endless. So is a line whose positions own [`MOST_LINE_BYTES`] in all.
pub const MOST_PLIES: usize = 1 << 22;
/// The most heap memory that the positions along one line of play may add up to.
pub const MOST_LINE_BYTES: u64 = 1 << 31;

/// How many positions at the end of one line [`sample`] solves.
const ENDGAME_POSITIONS: usize = 1 << 12;
/// How far before the end of a line its endgame may begin.
const ENDGAME_PLIES: usize = 256;

/// What a check that found no fault has covered.
///
/// ```
/// use treeplay::games::ConnectFour;
/// use treeplay::laws;
///
/// let report = laws::sample(&ConnectFour::new(7, 6)?, 1, 0)?;
/// assert!(report.positions() > 1000);
/// assert_eq!(report.hints(), ["bounds", "canonical", "key", "shortlist"]);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    positions: u64,
    hints: Vec<&'static str>,
}

impl Report {
    /// The positions in which every law was tested. Lines of a [`sample`] may count the same one.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The hints for speed that gave an answer somewhere and so were tested, by name, sorted.
    pub fn hints(&self) -> &[&'static str] {
        &self.hints
    }

    fn note(&mut self, hint: &'static str) {
        if let Err(place) = self.hints.binary_search(&hint) {
            self.hints.insert(place, hint);
        }
    }
}

/// Tests every law in every position that can be reached.
///
/// # Errors
///
/// [`Error::BrokenLaw`] or [`Error::InvalidScore`] names a position that shows a fault.
/// [`Error::Limit`] means that the game is too large for this test: try [`sample`].
pub fn check<G: Game>(game: &G) -> Result<Report> {
    check_within(game, &Limits::new())
}

/// [`check`] within the given limits.
///
/// # Errors
///
/// As for [`check`].
pub fn check_within<G: Game>(game: &G, limits: &Limits) -> Result<Report> {
    let meter = &mut Meter::start(limits);
    let mut inspector = Inspector::new(game)?;
    let walks = [0, 1, 2].map(|number| Walk::new(0, number));
    // Endless play would fill the memory before the survey could name a position.
    for walk in walks {
        walk.follow(game, meter, |_, _| Ok(()))?;
    }
    let explorer = survey::survey(&mut inspector, &game.start(), meter)?;
    // What `Eq` overlooks, such as a move counter, may show only far down a line.
    for walk in walks {
        walk.follow(game, meter, |position, meter| {
            let twin = explorer.find(position);
            twin.map_or(Ok(()), |twin| {
                inspector.compare(position, &explorer.positions()[twin as usize], meter)
            })
        })?;
    }
    Ok(inspector.report)
}

/// Tests a game that is too large for [`check`], along so many random lines of play.
///
/// Every position of a line is tested for the laws that need no search. Then every law is tested on
/// all that follows the earliest of them from which at most 4,096 positions can be reached. Two
/// lines in three put off the end of the game, to reach late and quiet positions. The same `seed`
/// gives the same lines.
///
/// # Errors
///
/// [`Error::BrokenLaw`] or [`Error::InvalidScore`] names a position that shows a fault.
pub fn sample<G: Game>(game: &G, lines: usize, seed: u64) -> Result<Report> {
    sample_within(game, lines, seed, &Limits::new())
}

/// [`sample`] within the given limits.
///
/// # Errors
///
/// As for [`sample`], or if a limit is reached.
pub fn sample_within<G: Game>(
    game: &G,
    lines: usize,
    seed: u64,
    limits: &Limits,
) -> Result<Report> {
    let meter = &mut Meter::start(limits);
    let mut inspector = Inspector::new(game)?;
    for number in 0..lines {
        let walk = Walk::new(seed, number);
        walk.follow(game, meter, |_, _| Ok(()))?;
        let mut latest = VecDeque::new();
        walk.follow(game, meter, |position, meter| {
            latest.truncate(ENDGAME_PLIES);
            latest.push_front(position.clone());
            inspector.inspect(position, meter).map(drop)
        })?;
        if let Some(endgame) = endgame(game, &latest, meter)? {
            survey::survey(&mut inspector, endgame, meter)?;
        }
        // Nothing is kept from line to line, so any number of them fits the memory.
        inspector.forget();
        meter.release(meter.memory());
    }
    Ok(inspector.report)
}

/// Of the positions of a line, the latest first, the earliest with a small enough future.
fn endgame<'a, G: Game>(
    game: &G,
    latest: &'a VecDeque<G::Position>,
    meter: &mut Meter,
) -> Result<Option<&'a G::Position>> {
    let mut explorer = Explorer::new(game, &latest[0], KEEP_POSITIONS, meter)?;
    let mut earliest = None;
    for position in latest {
        explorer.add_root(position.clone(), meter)?;
        explorer.expand_until(ENDGAME_POSITIONS + 1, meter)?;
        if !explorer.graph().is_complete() {
            break;
        }
        earliest = Some(position);
    }
    drop(explorer);
    Ok(earliest)
}

/// Whole positions are kept, since keys are on trial too.
const KEEP_POSITIONS: Options = Options {
    positions: true,
    labels: false,
    fold: false,
};

/// A move as it stands in a message. It may be illegal, and so have no name.
fn quote(mv: &impl std::fmt::Debug) -> String {
    crate::error::excerpt(&format!("{mv:?}"))
}
