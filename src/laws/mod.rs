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
mod listing;
mod playout;
mod report;
mod survey;
mod verdict;

pub use playout::{MOST_LINE_BYTES, MOST_PLIES};
pub use report::Report;

#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::game::Game;
use crate::graph::Explorer;
use crate::limits::{Limits, Meter};
use crate::store::DeepList;
use inspection::{Inspector, inspect_start};
use playout::Playout;
use survey::{KEEP_POSITIONS, survey};

/// How many positions at the end of one line [`sample`] solves.
const ENDGAME_POSITIONS: usize = 1 << 12;
/// At how many of the last positions of a line its endgame may begin.
const ENDGAME_STARTS: usize = 257;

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
    let (mut report, meter) = (Report::default(), &mut Meter::start(limits));
    let mut inspector = Inspector::new(game, inspect_start(game, meter)?, meter.budget());
    // Endless play would fill the memory before the survey could name a position.
    for number in 0..3 {
        Playout::new(0, number).follow(game, meter, &mut |_, _| Ok(()))?;
    }
    let explorer = survey(&mut inspector, &game.start(), &mut report, meter)?;
    // What `Eq` overlooks, such as a move counter, may show only far down a line.
    for number in 0..3 {
        Playout::new(0, number).follow(game, meter, &mut |position, meter| match explorer
            .find(position)
        {
            Some(twin) => inspector.compare(position, &explorer.positions()[twin as usize], meter),
            None => Ok(()),
        })?;
    }
    Ok(report)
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
    let (mut report, meter) = (Report::default(), &mut Meter::start(limits));
    let key_bits = inspect_start(game, meter)?;
    // Nothing is kept from line to line, so any number of them fits the memory.
    for number in 0..lines {
        let mut inspector = Inspector::new(game, key_bits, meter.budget());
        let (playout, mut length) = (Playout::new(seed, number), 0_usize);
        playout.follow(game, meter, &mut |_, _| {
            length += 1;
            Ok(())
        })?;
        let mut latest = DeepList::new(meter.budget());
        playout.follow(game, meter, &mut |position, meter| {
            length = length.saturating_sub(1);
            if length < ENDGAME_STARTS {
                latest.push(position.clone())?;
            }
            inspector.inspect(position, &mut report, meter).map(drop)
        })?;
        if let Some(endgame) = endgame(game, &latest, meter)? {
            survey(&mut inspector, endgame, &mut report, meter)?;
        }
    }
    Ok(report)
}

/// Of the last positions of a line, the earliest with a small enough future.
fn endgame<'a, G: Game>(
    game: &G,
    latest: &'a [G::Position],
    meter: &mut Meter,
) -> Result<Option<&'a G::Position>> {
    let Some(last) = latest.last() else {
        return Ok(None);
    };
    let (mut explorer, mut earliest) = (Explorer::new(game, last, KEEP_POSITIONS, meter)?, None);
    for position in latest.iter().rev() {
        explorer.add_root(position.clone(), meter)?;
        explorer.expand_until(ENDGAME_POSITIONS + 1, meter)?;
        if !explorer.graph().is_complete() {
            break;
        }
        earliest = Some(position);
    }
    Ok(earliest)
}
