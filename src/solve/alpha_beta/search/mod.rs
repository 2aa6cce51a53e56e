//! One test on one thread: fail-soft negamax with a null window, on a stack of its own.
//!
//! [`Search::enter`] is what the textbook does before its loop over the moves, [`Search::run`] is
//! that loop, and [`Search::leave`] is what comes after it.

mod poll;

use super::abdada::{Abdada, Peer};
use super::deferred::Deferred;
use super::lookups;
use super::order::{MoveOrder, Race};
use super::path::{Frame, Node, Path, Stop};
use super::stack::{Stack, Tables};
use super::track::Track;
use crate::limits::Meter;
use crate::solve::checkpoint::Checkpoint;
use crate::solve::table::{Fact, Overflow, Slot, Stored, Table};
use crate::solve::window::{self, settle};
use crate::{Bounds, Value};

const RE_SEARCHES_PER_ENTRY: u64 = 3;
/// The path is searched for a repeated position at this depth, and whenever the depth has doubled.
const FIRST_REPETITION_CHECK: usize = 64;
/// The table is probed at once for the children of a frame that is likely to take so many nodes, and
/// keeps the results that took so many: for plain nodes, and for those that hints or a policy slow.
const EFFORT_TO_PROBE: [f32; 2] = [64.0, 4.0];
const WORK_TO_STORE: [u64; 2] = [8, 2];
const MOST_DEFERRALS: usize = 16;

pub(super) struct Search<'a> {
    track: &'a mut Track,
    order: &'a mut MoveOrder,
    table: &'a Table,
    stack: &'a mut dyn Stack,
    meter: &'a mut Meter,
    /// A heat of the race does without the table.
    is_heat: bool,
    deferred: Deferred,
    race: Option<&'a mut Race>,
    /// `None` on a single thread.
    peer: Option<Peer<'a>>,
    /// Only the first thread saves.
    checkpoint: Option<&'a mut Checkpoint>,
    next_offer: u64,
    next_poll: u64,
    next_repetition_check: usize,
}

/// What a frame takes from the one below it.
#[derive(Clone, Copy)]
struct Origin {
    depth: usize,
    side: bool,
    slots: Slot,
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        for frame in self.track.path.frames.iter().filter(|_| !self.is_heat) {
            (self.order).note_unfinished(frame, self.track.nodes - frame.nodes_before);
        }
        self.track.path.reset();
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(
        track: &'a mut Track,
        order: &'a mut MoveOrder,
        table: &'a Table,
        stack: &'a mut dyn Stack,
        meter: &'a mut Meter,
    ) -> Self {
        Self {
            next_poll: track.nodes,
            next_repetition_check: FIRST_REPETITION_CHECK,
            track,
            order,
            table,
            stack,
            meter,
            is_heat: false,
            deferred: Deferred::default(),
            race: None,
            peer: None,
            checkpoint: None,
            next_offer: u64::MAX,
        }
    }

    /// Is the root of the stack worth at least `threshold`?
    pub(super) fn test_root(
        mut self,
        threshold: Value,
        race: Option<&'a mut Race>,
        abdada: Option<&'a Abdada>,
        checkpoint: Option<&'a mut Checkpoint>,
    ) -> Result<Bounds, Stop> {
        if checkpoint.is_some() {
            (self.checkpoint, self.next_offer) = (checkpoint, 0);
        }
        self.race = race;
        self.peer = abdada.map(|abdada| Peer::new(abdada, self.track.nodes));

        let root = self.stack.push_root(self.table, self.meter)?;
        let known = lookups::known(&root, self.table, self.stack);
        if let Some(known) = known.filter(|&known| settle(known, threshold).is_some()) {
            return Ok(known);
        }
        let origin = Origin {
            depth: 0,
            side: false,
            slots: root.slot + 1,
        };
        self.run(root, origin, threshold)
    }

    #[inline(never)]
    fn run(&mut self, root: Node, origin: Origin, threshold: Value) -> Result<Bounds, Stop> {
        self.track.path.nodes.push(root)?;
        let mut next = Some((0, origin, threshold));
        loop {
            // Step 1. Search the next node, or return from one that is done.
            let mut result = match next.take() {
                Some((node, origin, threshold)) => self.enter(node, origin, threshold)?,
                None => Some(self.leave()?),
            };
            if result.is_none() && self.track.nodes >= self.next_poll {
                result = self.poll()?;
            }

            // Step 2. Back its result up to its parent.
            let Path { frames, nodes } = &mut self.track.path;
            let Some(frame) = frames.last_mut() else {
                return Ok(result.expect("the root has been left"));
            };
            if let Some(bounds) = result {
                let is_settled = frame.update(bounds, nodes[frame.next - 1].keeps_turn);
                debug_assert!(is_settled, "a result answers its test");
            }

            // Step 3. Pick a move, unless there is a cutoff or none is left.
            while next.is_none() && !frame.fails_high() && frame.next < nodes.len() {
                let is_eldest = frame.next == frame.first;
                if !is_eldest {
                    self.order.promote_killer(frame, &mut nodes[frame.next..]);
                }
                if let Some(peer) = &mut self.peer {
                    peer.defer_busy_moves(frame, nodes, self.track.nodes);
                }
                let child = &nodes[frame.next];
                // The search of its elder siblings may have settled it, by a transposition.
                let probe = || match frame.probes_at_once {
                    true => (self.track.cache.probe(child, self.stack))
                        .or_else(|| lookups::known(child, self.table, self.stack)),
                    false => self.track.cache.probe(child, self.stack),
                };
                let known = (!is_eldest).then(probe).flatten();
                if !known.is_some_and(|it| frame.update(it, child.keeps_turn)) {
                    let origin = Origin {
                        depth: frame.depth + 1,
                        side: frame.side == child.keeps_turn,
                        slots: frame.slots,
                    };
                    next = Some((frame.next, origin, frame.threshold_after(child.keeps_turn)));
                }
                frame.next += 1;
            }
        }
    }

    /// Pushes a node's frame, or returns its result if that needs no search.
    #[inline(always)]
    fn enter(
        &mut self,
        index: usize,
        origin: Origin,
        threshold: Value,
    ) -> Result<Option<Bounds>, Stop> {
        let (order, cache) = (&mut *self.order, &mut self.track.cache);
        let Path { frames, nodes } = &mut self.track.path;
        let (first, depth, slot) = (nodes.len(), frames.len(), nodes[index].played());
        frames.push(Frame {
            node: index,
            depth: origin.depth,
            first,
            next: first,
            slots: origin.slots,
            threshold,
            beta: window::beta_of_moves(threshold),
            best: Bounds::UNKNOWN.lower(),
            nodes_before: self.track.nodes,
            side: origin.side,
            has_shortlist: false,
            has_gains: false,
            probes_at_once: false,
            is_exclusive: false,
            deferrals: 0,
        })?;
        self.track.nodes += 1;
        let frame = &mut frames[depth];

        // Step 1. Play the moves. Endings and the game's bounds may settle some, or cut off.
        let tables = &Tables {
            table: self.table,
            cache: &cache.entries,
        };
        let Some(last) = self.stack.expand(slot, frame, nodes, tables, self.meter)? else {
            frames.truncate(depth);
            return Ok(Some(Bounds::exactly(Value::loss_in(0))));
        };
        let is_cutoff_by_rule = frame.fails_high();

        // Step 2. Enhanced transposition cutoff: look up every child before searching any.
        let children = &mut nodes[first..];
        let mut sifted = match is_cutoff_by_rule {
            true => Err(last),
            false => lookups::sift(frame, children, self.meter, |it| {
                cache.probe(it, self.stack)
            })?,
        };
        frame.probes_at_once = !self.is_heat
            && order.effort(frame) >= EFFORT_TO_PROBE[usize::from(order.is_slow(frame))];
        if let Ok(open @ 1..) = sifted
            && frame.probes_at_once
        {
            let open = &mut children[..open];
            sifted = lookups::sift_by_table(frame, open, self.table, self.stack, self.meter)?;
        }
        let Ok(open @ 1..) = sifted else {
            if let Err(killer) = sifted {
                order.set_killer(killer, frame);
            }
            let result = frame.result();
            // With no hints, a move that wins at once is found again sooner than it is looked up.
            if !is_cutoff_by_rule || frame.has_shortlist {
                cache.store(&nodes[index], result, self.stack);
            }
            nodes.truncate(first);
            frames.truncate(depth);
            return Ok(Some(result));
        };
        nodes.truncate(first + open);

        // Step 3. Order the moves that are left.
        let (path, children) = nodes.split_at_mut(first);
        order.sort(&path[index], frame, children, self.stack, self.meter)?;
        frame.deferrals = open.min(MOST_DEFERRALS) as u8;
        Ok(None)
    }

    /// Pops the top frame, which has had a cutoff or has no move left, and returns its result.
    #[inline(always)]
    fn leave(&mut self) -> Result<Bounds, Stop> {
        let track = &mut *self.track;
        let Path { frames, nodes } = &mut track.path;
        let frame = &frames[frames.len() - 1];
        let (bounds, work) = (frame.result(), track.nodes - frame.nodes_before);

        // Step 1. Learn about the order of moves.
        nodes[frame.node].work = (work | 1).ilog2() as u8;
        let (node, moves) = (&nodes[frame.node], &nodes[frame.first..]);
        self.order.learn(node, frame, moves, work, self.stack);

        // Step 2. Store the result. A quick one is cheaper to find again than to keep in the table.
        track.cache.store(node, bounds, self.stack);
        if work >= WORK_TO_STORE[usize::from(self.order.is_slow(frame))] && !self.is_heat {
            let fact = Fact::of(bounds, node.banked);
            let store =
                |fact| (self.table).store(node.address, node.slot, self.stack, fact, node.work);
            // A test of the score can do without plies that the table has no room for.
            let stored = match store(fact) {
                Err(Overflow) if window::is_of_score(frame.beta) => store(fact.without_plies()),
                stored => stored,
            };
            match stored? {
                Stored::AsNew => {
                    track.re_searches_left += RE_SEARCHES_PER_ENTRY;
                    track.entries_left =
                        (track.entries_left.checked_sub(1)).ok_or(Stop::TableFull)?;
                }
                Stored::InPlace => {
                    let left = track.re_searches_left.checked_sub(1);
                    track.re_searches_left = left.ok_or(Stop::ReSearch)?;
                }
            }
        }
        self.pop();
        self.meter.tick()?;
        Ok(bounds)
    }

    #[inline(always)]
    fn pop(&mut self) {
        let Path { frames, nodes } = &mut self.track.path;
        let frame = frames.pop().expect("a frame is open");
        self.deferred.back_up_to(frames.len());
        if let Some(peer) = &self.peer {
            peer.leave(&frame, &nodes[frame.node]);
        }
        nodes.truncate(frame.first);
    }
}
