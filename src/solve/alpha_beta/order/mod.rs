//! The order in which moves are searched, where the game gives no shortlist.
//!
//! No one [`Policy`] suits all games. A search that always prefers the same moves meets the same
//! positions again, so in some games nothing beats the order of `moves`. In others a learned order
//! saves nine nodes in ten. So the policies `race` on samples of the search.

mod features;
mod model;
mod playouts;
mod race;

use super::path::{Frame, Node};
use super::stack::Stack;
use crate::error::Limit;
use crate::limits::Meter;
use model::Model;
use race::POLICIES;
pub(super) use race::Race;

const DEPTHS: usize = 128;
/// A killer is looked for among so many moves, which keeps wide positions linear.
const MOST_COMPARED: usize = 64;
/// The model learns from searches of so many nodes: from many while it is in force, else from few
/// and ever fewer.
const LEAST_WORK_IN_FORCE: u64 = 4;
const LEAST_WORK_IN_RESERVE: u64 = 16;
const RESERVE_FADES: u64 = 1024;
/// What a move gains by keeping the turn and by each point, and loses by each place in the list.
/// These are log-odds of a cutoff, and the model starts from them.
const EXTRA_TURN: f32 = 2.0;
const POINT: f32 = 0.5;
const PLACE: f32 = 0.1;

/// A way to order moves. Each starts from the order of `moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    Listed,
    /// Extra turns and gains first.
    Greedy,
    /// By a [`Model`] of the positions.
    Learned,
    /// The move that refuted a sibling, then by [`playouts`].
    Playouts,
}

pub(super) struct MoveOrder {
    pub(super) policy: Policy,
    /// `None` until the search has lasted, and where memory is short.
    model: Option<Model>,
    /// The nodes that a search has lately taken, by depth.
    effort: [f32; DEPTHS],
    /// The signature of the latest move that made a cutoff, and of the latest at each depth.
    killer: u16,
    refutations: [u16; DEPTHS],
}

impl MoveOrder {
    pub(super) fn new() -> Self {
        Self {
            policy: Policy::Greedy,
            model: None,
            effort: [0.0; DEPTHS],
            killer: 0,
            refutations: [0; DEPTHS],
        }
    }

    /// Gives back its memory.
    pub(super) fn forget(&mut self) {
        self.model = None;
    }

    pub(super) fn start_learning(&mut self, meter: &mut Meter) {
        if self.model.is_none() {
            self.model = Model::new(meter);
        }
    }

    pub(super) fn has_model(&self) -> bool {
        self.model.is_some()
    }

    /// Lets `visit` read or replace all that it has learned, the model last.
    pub(super) fn for_each_number(&mut self, visit: &mut dyn FnMut(&mut f32)) {
        let mut policy = f32::from(self.policy as u8);
        visit(&mut policy);
        self.policy = *POLICIES.get(policy as usize).unwrap_or(&self.policy);
        self.effort.iter_mut().for_each(&mut *visit);
        if let Some(model) = &mut self.model {
            model.for_each_number(visit);
        }
    }

    pub(super) fn has_seen_points(&self) -> bool {
        self.model.as_ref().is_some_and(Model::has_seen_points)
    }

    /// Takes over all that another thread has learned: threads share a tree only if they agree.
    pub(super) fn follow(&mut self, leader: &Self, meter: &mut Meter) {
        if let Some(theirs) = &leader.model {
            self.start_learning(meter);
            self.model.iter_mut().for_each(|it| it.copy_from(theirs));
        }
        (self.policy, self.effort) = (leader.policy, leader.effort);
    }

    /// The nodes that a frame's search is likely to take.
    #[inline(always)]
    pub(super) fn effort(&self, frame: &Frame) -> f32 {
        self.effort[frame.depth % DEPTHS]
    }

    /// Whether a node takes longer than a plain one, so that more is worth doing to save one.
    #[inline(always)]
    pub(super) fn is_slow(&self, frame: &Frame) -> bool {
        frame.has_shortlist || matches!(self.policy, Policy::Learned | Policy::Playouts)
    }

    /// Sorts the open `moves` of the `parent`, which stand in the game's order.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        parent: &Node,
        frame: &Frame,
        moves: &mut [Node],
        stack: &dyn Stack,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if frame.has_shortlist || moves.len() < 2 {
            return Ok(());
        }
        let effort = self.effort(frame);
        match (self.policy, &mut self.model) {
            (Policy::Listed, _) => {}
            (Policy::Learned, Some(model)) if !model.expects_no_cutoff(parent, frame, stack) => {
                model.rate(parent, frame, moves, effort, stack, meter)?;
                sort_by_merit(moves);
            }
            (Policy::Greedy | Policy::Learned, _) if frame.has_gains => {
                moves.iter_mut().for_each(|it| it.merit = greed(parent, it));
                sort_by_merit(moves);
            }
            (Policy::Greedy | Policy::Learned, _) => {}
            (Policy::Playouts, _) => {
                if let count @ 1.. = playouts::count_for(effort) {
                    match playouts::rate(parent, frame, moves, count, stack, meter)? {
                        true => sort_by_merit(moves),
                        // Heats lie near the end of a long game. Far from it, playouts tell nothing.
                        false => self.policy = Policy::Greedy,
                    }
                }
                promote(moves, self.refutations[frame.depth % DEPTHS]);
            }
        }
        Ok(())
    }

    /// After a move has failed, brings to the front the move that has just refuted it. Where the
    /// players contend for the same places, the opponent's good move is ours too, if only as a block.
    #[inline(always)]
    pub(super) fn promote_killer(&self, frame: &Frame, untried: &mut [Node]) {
        if self.policy != Policy::Listed && !frame.has_shortlist && !frame.has_gains {
            promote(untried, self.killer ^ 1);
        }
    }

    #[inline(always)]
    pub(super) fn set_killer(&mut self, signature: u16, frame: &Frame) {
        self.killer = signature;
        self.refutations[frame.depth % DEPTHS] = signature;
    }

    /// Learns from a finished search of `work` nodes, whose open moves were `moves`.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        parent: &Node,
        frame: &Frame,
        moves: &[Node],
        work: u64,
        stack: &dyn Stack,
    ) {
        // The mean rises at once and falls slowly, since the few large searches matter most.
        let (effort, latest) = (&mut self.effort[frame.depth % DEPTHS], work as i64 as f32);
        *effort = (*effort + (latest - *effort) / 16.0).max(latest / 8.0);
        let winner = (frame.next - frame.first)
            .checked_sub(1)
            .filter(|_| frame.fails_high());
        if let Some(winner) = winner {
            self.set_killer(moves[winner].signature, frame);
        }
        let least_work = match self.policy {
            Policy::Learned => LEAST_WORK_IN_FORCE,
            _ => LEAST_WORK_IN_RESERVE + frame.nodes_before / RESERVE_FADES,
        };
        if let Some(model) = &mut self.model
            && work >= least_work
            && !frame.has_shortlist
        {
            model.learn(parent, frame, moves, winner, stack);
        }
    }

    /// Notes that a frame was given up after `work` nodes, with most of its search likely to come.
    pub(super) fn note_unfinished(&mut self, frame: &Frame, work: u64) {
        if let Some(effort) = self.effort.get_mut(frame.depth) {
            *effort = effort.max(4.0 * work as f32);
        }
    }
}

/// What shows at once that a move is good.
#[inline(always)]
fn greed(parent: &Node, node: &Node) -> f32 {
    EXTRA_TURN * f32::from(node.keeps_turn) + POINT * node.gain(parent) as f32
        - PLACE * f32::from(node.index)
}

/// Keeps the order of equals.
#[inline(always)]
fn sort_by_merit(moves: &mut [Node]) {
    moves.sort_by(|a, b| b.merit.total_cmp(&a.merit));
}

#[inline(always)]
fn promote(moves: &mut [Node], signature: u16) {
    let near = &moves[..moves.len().min(MOST_COMPARED)];
    let found = near.iter().position(|it| it.signature == signature);
    for index in (0..found.unwrap_or(0)).rev() {
        moves.swap(index, index + 1);
    }
}
