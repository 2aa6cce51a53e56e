//! Move order by random play to the end of the game.
//!
//! A move is credited with every playout in which it was made at all, by either player: *all moves
//! as first*. In a game of connection that finds the cells that matter.

use crate::error::Limit;
use crate::limits::Meter;
use crate::solve::alpha_beta::path::{Frame, Node};
use crate::solve::alpha_beta::stack::Stack;

const SLOTS: usize = 2048;
/// A playout that lasts longer is a draw.
const MOST_PLIES: usize = 256;
/// A search of so many nodes gets the fewest playouts, and a smaller one none.
const LEAST_EFFORT: f32 = 10.0;
const FEWEST_PLAYOUTS: f32 = 8.0;
/// The playouts grow as this power of the effort, so the many small searches have most of them.
const GROWTH: f32 = 0.65;
/// What a move earns from a playout, by whether its player won, and by whether that is the opponent.
const CREDIT: [[f32; 2]; 2] = [[-0.3, -0.15], [1.0, 0.5]];

/// How many playouts are worth their time before a search of so many nodes.
#[inline(always)]
pub(super) fn count_for(effort: f32) -> u16 {
    match effort / LEAST_EFFORT {
        ..1.0 => 0,
        size => (FEWEST_PLAYOUTS * size.powf(GROWTH)) as u16,
    }
}

/// Sets the merit of the `moves` by `count` playouts. One is won if it passes the frame's test.
///
/// Returns `false`, and sets nothing, if none of the first few comes to an end.
#[inline(never)]
pub(super) fn rate(
    parent: &Node,
    frame: &Frame,
    moves: &mut [Node],
    count: u16,
    stack: &dyn Stack,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    let slot = |signature: u16| usize::from(signature >> 1) % SLOTS;
    let (mut credits, mut line) = ([0.0; SLOTS], [0; MOST_PLIES]);
    // A position that is met again gets the same order, so that its work is not lost.
    let mut seed = parent.address.0;
    let mut has_ended = false;
    for played in 1..=count {
        let (plies, score) = stack.play_out(parent.played(), &mut seed, &mut line, meter)?;
        has_ended |= plies < MOST_PLIES;
        if !has_ended && f32::from(played) >= FEWEST_PLAYOUTS {
            return Ok(false);
        }
        // A short playout has few idle moves, and points to a small proof.
        let (is_won, weight) = (score >= frame.beta.score(), (plies as f32).powi(-3));
        for &signature in &line[..plies] {
            let is_opponents = signature & 1 == 1;
            let credit = CREDIT[usize::from(is_won != is_opponents)][usize::from(is_opponents)];
            credits[slot(signature)] += weight * credit;
        }
    }
    for node in moves {
        node.merit = credits[slot(node.signature)];
    }
    Ok(true)
}
