//! Move order for games that give none.
//!
//! The order of `moves` stands until there is evidence against it, because a search that always
//! prefers the same moves meets the same positions again. The evidence is that a move is the killer
//! of a sibling, keeps the turn, leaves the opponent little mobility, or has a history of cutoffs
//! after much work was wasted on others.

use super::path::Node;
use super::stack::Stack;
use crate::error::Limit;
use crate::limits::Meter;

const SLOTS: usize = 512;
const DEPTHS: usize = 64;
/// The killer is looked for among so many moves, which keeps wide positions linear.
const MOST_COMPARED: usize = 64;
const MOST_REPLIES_COUNTED: usize = 256;

/// How many places a move gains by the best history, loses for each reply, and gains by keeping
/// the turn.
const HISTORY_PLACES: f32 = 12.0;
const REPLY_PLACES: f32 = 8.0;
const EXTRA_TURN_PLACES: f32 = 32.0;
const LEARNING_RATE: f32 = 0.0015;
/// A move that failed within 2 to this power of nodes cost too little to learn from.
const LEAST_WASTE: u8 = 3;
/// Replies are counted at the depths where a search takes at least so many nodes.
const EFFORT_TO_COUNT: f32 = 8.0;
/// After so many ties in a row, replies are counted only in one position of so many.
const PATIENCE: u32 = 16;

pub(super) struct MoveOrder {
    /// From -1 to 1, by signature.
    history: [f32; SLOTS],
    /// The nodes that a search has lately taken, by depth.
    effort: [f32; DEPTHS],
    /// The signature of the latest move that made a cutoff.
    killer: u16,
    /// How often in a row all moves have left equally many replies.
    ties: u32,
}

impl MoveOrder {
    pub(super) fn new() -> Self {
        Self {
            history: [0.0; SLOTS],
            effort: [0.0; DEPTHS],
            killer: 0,
            ties: 0,
        }
    }

    /// Sorts the moves of a position, which stand in the order of `moves`.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        moves: &mut [Node],
        depth: usize,
        stack: &dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (mut place, mut previous, mut is_sorted) = (0.0, f32::MIN, true);
        for node in &mut *moves {
            node.place = place - HISTORY_PLACES * self.history[usize::from(node.signature) % SLOTS];
            if node.keeps_turn {
                node.place -= EXTRA_TURN_PLACES;
            }
            is_sorted &= previous <= node.place;
            (place, previous) = (place + 1.0, node.place);
        }
        if self.effort[depth % DEPTHS] >= EFFORT_TO_COUNT && moves.len() > 1 {
            self.ties = self.ties.wrapping_add(1);
            if self.ties < PATIENCE || self.ties.is_multiple_of(PATIENCE) {
                self.count_replies(moves, stack, meter)?;
                is_sorted = false;
            }
        }
        if !is_sorted {
            moves.sort_unstable_by_key(|node| (node.place * 256.0) as i32);
        }
        Ok(())
    }

    #[inline(never)]
    fn count_replies(
        &mut self,
        moves: &mut [Node],
        stack: &dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (mut fewest, mut most) = (usize::MAX, 0);
        for node in moves.iter_mut().filter(|node| !node.keeps_turn) {
            meter.tick()?;
            let replies = stack.count_moves(node.slot, MOST_REPLIES_COUNTED);
            (fewest, most) = (fewest.min(replies), most.max(replies));
            node.place += REPLY_PLACES * replies as f32;
        }
        if most.saturating_sub(fewest) > 1 {
            self.ties = 0;
        }
        Ok(())
    }

    /// Brings to the front the killer, the move that has just refuted a sibling. The opponent's good move is
    /// often ours too, if only as a block.
    #[inline(always)]
    pub(super) fn promote_killer(&self, moves: &mut [Node]) {
        let is_it = |node: &Node| node.signature ^ self.killer == 1;
        let reach = moves.len().min(MOST_COMPARED);
        for index in (0..moves[..reach].iter().position(is_it).unwrap_or(0)).rev() {
            moves.swap(index, index + 1);
        }
    }

    #[inline(always)]
    pub(super) fn set_killer(&mut self, signature: u16) {
        self.killer = signature;
    }

    /// Learns from a search of `work` nodes, in which the last move `tried` may have succeeded.
    #[inline(always)]
    pub(super) fn learn(&mut self, tried: &[Node], succeeded: bool, depth: usize, work: u64) {
        let effort = &mut self.effort[depth % DEPTHS];
        *effort += (work as u32 as f32 - *effort) / 16.0;
        let Some((winner, losers)) = tried.split_last().filter(|_| succeeded) else {
            return;
        };
        self.set_killer(winner.signature);
        for loser in losers.iter().filter(|loser| loser.work >= LEAST_WASTE) {
            let (wasted, needed) = (loser.work, winner.work);
            let share = 1.0 / (1.0 + (1_u64 << needed) as f32 / (1_u64 << wasted) as f32);
            let change = LEARNING_RATE * f32::from(wasted) * share;
            self.nudge(winner, 1.0, change);
            self.nudge(loser, -1.0, change);
        }
    }

    #[inline(always)]
    fn nudge(&mut self, node: &Node, towards: f32, change: f32) {
        let merit = &mut self.history[usize::from(node.signature) % SLOTS];
        *merit += change * (towards - *merit);
    }
}
