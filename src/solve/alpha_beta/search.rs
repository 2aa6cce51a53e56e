//! One test on one thread: fail-soft negamax with a null window, on a stack of its own.
//!
//! [`Search::enter`] is what the textbook does before its loop over the moves, [`Search::run`] is
//! that loop, and [`Search::leave`] is what comes after it.

use super::abdada::{Abdada, Peer};
use super::cache::Cache;
use super::lookups::Lookups;
use super::ordering::MoveOrder;
use super::path::{Frame, Node, Path, Stop};
use super::stack::{Stack, Tables};
use crate::limits::{Budget, Meter};
use crate::solve::table::{Stored, Table};
use crate::solve::window::{self, settle};
use crate::store::Index;
use crate::{Bounds, Value};

const FIRST_RE_SEARCHES: u64 = 1024;
const RE_SEARCHES_PER_ENTRY: u64 = 3;
/// The path is searched for a repeated position at this depth, and whenever the depth has doubled.
const FIRST_REPETITION_CHECK: usize = 64;
const MOST_DEFERRALS: usize = 16;

/// What one thread keeps between tests. It shares no cache line with another's.
#[repr(align(128))]
pub(super) struct Worker {
    order: MoveOrder,
    /// Empty between searches.
    path: Path,
    pub(super) cache: Cache,
    /// The positions whose moves were generated, in all tests so far.
    pub(super) nodes: u64,
    /// A search stops when `nodes` gets here.
    pub(super) stop_at: u64,
    /// It stops when it has made this many new entries in the table.
    pub(super) entries_left: u64,
    /// It stops when it has changed this many entries. Each new entry allows a few more.
    pub(super) re_searches_left: u64,
}

impl Worker {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            order: MoveOrder::new(),
            path: Path::new(budget),
            cache: Cache::new(budget),
            nodes: 0,
            stop_at: u64::MAX,
            entries_left: 0,
            re_searches_left: FIRST_RE_SEARCHES,
        }
    }

    /// Is the root of `stack` worth at least `threshold`?
    pub(super) fn search(
        &mut self,
        threshold: Value,
        table: &Table,
        stack: &mut dyn Stack,
        abdada: Option<&Abdada>,
        meter: &mut Meter,
    ) -> Result<Bounds, Stop> {
        self.cache.prepare(table.is_address_exact(), stack, meter)?;
        let mut search = Search {
            lookups: Lookups::default(),
            peer: abdada.map(|abdada| Peer::new(abdada, self.nodes)),
            next_poll: self.nodes,
            next_repetition_check: FIRST_REPETITION_CHECK,
            worker: self,
            table,
            stack,
            meter,
        };
        search.run(threshold)
    }
}

struct Search<'a> {
    worker: &'a mut Worker,
    table: &'a Table,
    stack: &'a mut dyn Stack,
    meter: &'a mut Meter,
    lookups: Lookups,
    /// `None` on a single thread.
    peer: Option<Peer<'a>>,
    next_poll: u64,
    next_repetition_check: usize,
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.worker.path.reset();
    }
}

impl Search<'_> {
    fn run(&mut self, threshold: Value) -> Result<Bounds, Stop> {
        let (table, cache) = (self.table, &self.worker.cache.entries);
        let root = self.stack.push_root(&Tables { table, cache }, self.meter)?;
        let known = self.table.probe(root.address, root.slot, self.stack);
        if settle(known, threshold).is_some() {
            return Ok(known);
        }
        self.worker.path.nodes.push(root)?;

        let mut next = Some((0, threshold));
        loop {
            // Step 1. Search the next node, or return from one that is done.
            let mut result = match next.take() {
                Some((node, threshold)) => self.enter(node, threshold)?,
                None => Some(self.leave()?),
            };
            if result.is_none() && self.worker.nodes >= self.next_poll {
                result = self.poll()?;
            }

            // Step 2. Back its result up to its parent.
            let Path { frames, nodes } = &mut self.worker.path;
            let Some(frame) = frames.last_mut() else {
                return Ok(result.expect("the root has been left"));
            };
            if let Some(bounds) = result {
                frame.update(bounds, nodes[frame.next - 1].keeps_turn);
            }

            // Step 3. Pick a move, unless there is a cutoff or none is left.
            while next.is_none() && !frame.fails_high() && frame.next < nodes.len() {
                let is_eldest = frame.next == frame.first;
                if !is_eldest && !frame.has_shortlist {
                    self.worker.order.promote_killer(&mut nodes[frame.next..]);
                }
                if let Some(peer) = &mut self.peer {
                    peer.defer_busy_moves(frame, nodes, self.worker.nodes);
                }
                let child = &nodes[frame.next];
                // The search of its elder siblings may have settled it, by a transposition.
                let cached = (!is_eldest).then(|| self.worker.cache.probe(child, self.stack));
                if !(cached.flatten()).is_some_and(|it| frame.update(it, child.keeps_turn)) {
                    next = Some((frame.next, frame.threshold_after(child.keeps_turn)));
                }
                frame.next += 1;
            }
        }
    }

    /// Pushes a node's frame, or returns its result if that needs no search.
    #[inline(always)]
    fn enter(&mut self, index: usize, threshold: Value) -> Result<Option<Bounds>, Stop> {
        let Worker { order, cache, .. } = self.worker;
        let Path { frames, nodes } = &mut self.worker.path;
        let (first, depth, node) = (nodes.len(), frames.len(), &nodes[index]);
        let (slot, parent) = (node.slot, frames.last());
        frames.push(Frame {
            node: index,
            first,
            next: first,
            slots: parent.map_or(1, |parent| parent.slots),
            beta: window::beta_of_moves(threshold),
            best: Bounds::UNKNOWN.lower(),
            nodes_before: self.worker.nodes,
            side: parent.is_some_and(|parent| parent.side == node.keeps_turn),
            has_shortlist: false,
            is_exclusive: false,
            deferrals: 0,
        })?;
        self.worker.nodes += 1;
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

        // Step 2. Enhanced transposition cutoff: probe the cache for every child before searching any.
        let mut open = 0;
        if is_cutoff_by_rule {
            order.set_killer(last);
        } else {
            let children = &mut nodes[first..];
            for index in 0..children.len() {
                let child = &children[index];
                let cached = cache.probe(child, self.stack);
                if !cached.is_some_and(|it| frame.update(it, child.keeps_turn)) {
                    if open < index {
                        children[open] = *child;
                    }
                    open += 1;
                } else if frame.fails_high() {
                    order.set_killer(child.signature);
                    break;
                }
            }
        }
        if frame.fails_high() || open == 0 {
            let result = frame.result();
            // With no hints, a move that wins at once is found again sooner than it is looked up.
            if !is_cutoff_by_rule || frame.has_shortlist {
                cache.store(&nodes[index], result, self.stack);
            }
            nodes.truncate(first);
            frames.truncate(depth);
            return Ok(Some(result));
        }
        nodes.truncate(first + open);

        // Step 3. Order the moves that are left.
        if !frame.has_shortlist {
            order.sort(&mut nodes[first..], depth, self.stack, self.meter)?;
        }
        frame.deferrals = open.min(MOST_DEFERRALS) as u8;
        Ok(None)
    }

    /// Pops the top frame, which has had a cutoff or has no move left, and returns its result.
    #[inline(always)]
    fn leave(&mut self) -> Result<Bounds, Stop> {
        let worker = &mut *self.worker;
        let Path { frames, nodes } = &mut worker.path;
        let depth = frames.len() - 1;
        let frame = &frames[depth];
        let (bounds, work) = (frame.result(), worker.nodes - frame.nodes_before);

        // Step 1. Update the history and the killer move.
        if !frame.has_shortlist {
            let tried = &nodes[frame.first..frame.next];
            worker.order.learn(tried, frame.fails_high(), depth, work);
        }
        let node = &mut nodes[frame.node];
        node.work = (work | 1).ilog2() as u8;

        // Step 2. Store the result. A quick one is cheaper to find again than to keep in the table.
        worker.cache.store(node, bounds, self.stack);
        if work >= 2 * frame.nodes_per_probe() {
            match (self.table).store(node.address, node.slot, self.stack, bounds, node.work)? {
                Stored::AsNew => {
                    worker.re_searches_left += RE_SEARCHES_PER_ENTRY;
                    worker.entries_left =
                        (worker.entries_left.checked_sub(1)).ok_or(Stop::TableFull)?;
                }
                Stored::InPlace => {
                    let left = worker.re_searches_left.checked_sub(1);
                    worker.re_searches_left = left.ok_or(Stop::ReSearch)?;
                }
            }
        }
        self.pop();
        self.meter.tick()?;
        Ok(bounds)
    }

    #[inline(always)]
    fn pop(&mut self) {
        let Path { frames, nodes } = &mut self.worker.path;
        let frame = frames.pop().expect("a frame is open");
        self.lookups.back_up_to(frames.len());
        if let Some(peer) = &self.peer {
            peer.leave(&frame, &nodes[frame.node]);
        }
        nodes.truncate(frame.first);
    }

    /// Does what is needed only every few nodes. If a node on the path turns out to be settled,
    /// returns from there with its result.
    #[inline(never)]
    fn poll(&mut self) -> Result<Option<Bounds>, Stop> {
        let (now, depth) = (self.worker.nodes, self.worker.path.frames.len());
        self.next_poll = now + self.worker.path.frames[depth - 1].nodes_per_probe();
        self.worker.cache.grow_if_crowded(self.stack, self.meter)?;
        if depth >= self.next_repetition_check {
            self.check_for_repetition()?;
        }
        let (path, table, cache) = (&mut self.worker.path, self.table, &mut self.worker.cache);
        let mut settled = (self.lookups).probe_table(path, table, cache, self.stack, self.meter)?;
        if settled.is_none() && now >= self.worker.stop_at {
            return Err(Stop::Interrupted);
        }
        if let Some(peer) = self.peer.as_mut().filter(|_| settled.is_none()) {
            settled = peer.synchronise(path, self.lookups.probed(), table, self.stack, now)?;
        }
        let Some((depth, bounds)) = settled else {
            self.lookups.prefetch(path, table, now);
            return Ok(None);
        };
        cache.store(&path.nodes[path.frames[depth].node], bounds, self.stack);
        while self.worker.path.frames.len() > depth {
            self.pop();
        }
        Ok(Some(bounds))
    }

    /// A search that ends is a proof even where positions can repeat, and one that does not end
    /// goes ever deeper. So it is enough to look now and then.
    #[cold]
    fn check_for_repetition(&mut self) -> Result<(), Stop> {
        self.next_repetition_check *= 2;
        let node = |depth: usize| -> &Node {
            &self.worker.path.nodes[self.worker.path.frames[depth].node]
        };
        let mut seen = Index::new(self.meter.budget());
        for depth in 0..self.worker.path.frames.len() {
            self.meter.tick()?;
            let Node { slot, address, .. } = *node(depth);
            let is_same = |earlier| self.stack.are_equal(node(earlier as usize).slot, slot);
            match seen.find(address.tag(), is_same) {
                Ok(_) => return Err(Stop::Repetition),
                Err(vacancy) => seen.insert(vacancy, self.meter)?,
            };
        }
        Ok(())
    }
}
