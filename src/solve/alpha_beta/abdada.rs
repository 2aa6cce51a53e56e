//! How threads share a tree: the idea of Weill's ABDADA.
//!
//! All search the same tree over one table. Each defers the moves that another is already on, so
//! they spread out where every move must be searched and stay together where one is enough. This
//! only ever steers the order of moves.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::lookups::probe_frame;
use super::path::{Frame, Node, Path, Stop};
use super::stack::Stack;
use crate::Bounds;
use crate::solve::table::{Address, Table};

const MARKS: usize = 1024;
/// Threads that work side by side look at each other's work after so many nodes.
const LEAST_INTERVAL: u64 = 12;
/// They say nothing of a frame before it has taken so many.
const LEAST_LASTING: u64 = 8;
/// The longer a thread has not run into another, the larger the subtrees that it does not mark: one
/// node larger for each `CALM_NODES`, up to `LARGEST_UNMARKED`.
const CALM_NODES: u64 = 64;
const LARGEST_UNMARKED: u64 = 64;

/// What the threads of one test know of each other.
#[repr(align(128))]
pub(super) struct Abdada {
    /// The addresses of nodes that a thread would like to have to itself.
    exclusive: [AtomicU64; MARKS],
    is_stopped: AtomicBool,
}

impl Abdada {
    pub(super) fn new() -> Self {
        Self {
            exclusive: [const { AtomicU64::new(0) }; MARKS],
            is_stopped: AtomicBool::new(false),
        }
    }

    /// Calls all threads off.
    pub(super) fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    #[inline]
    fn mark(&self, address: Address) -> &AtomicU64 {
        &self.exclusive[(address.0 >> (u64::BITS - MARKS.ilog2())) as usize]
    }

    fn set_exclusive(&self, address: Address, is_exclusive: bool) {
        let mark = if is_exclusive { address.0 } else { 0 };
        self.mark(address).store(mark, Relaxed);
    }
}

/// One thread's dealings with the others. Its times are counts of its nodes.
pub(super) struct Peer<'a> {
    shared: &'a Abdada,
    next_sync: u64,
    /// When it last ran into the work of another.
    last_collision: u64,
}

impl<'a> Peer<'a> {
    pub(super) fn new(shared: &'a Abdada, now: u64) -> Self {
        Self {
            shared,
            next_sync: now,
            last_collision: now,
        }
    }

    /// Puts the top frame's next moves last, while another thread has them to itself.
    #[inline]
    pub(super) fn defer_busy_moves(&mut self, frame: &mut Frame, nodes: &mut [Node], now: u64) {
        let is_busy = |node: &Node| self.shared.mark(node.address).load(Relaxed) == node.address.0;
        while frame.deferrals > 0 && is_busy(&nodes[frame.next]) {
            frame.deferrals -= 1;
            nodes[frame.next..].rotate_left(1);
            self.last_collision = now;
        }
    }

    #[inline]
    pub(super) fn leave(&self, frame: &Frame, node: &Node) {
        if frame.is_exclusive {
            self.shared.set_exclusive(node.address, false);
        }
    }

    /// Now and then, sees whether the others have settled a frame that has lasted, and
    /// else tells them where this thread is.
    pub(super) fn synchronise(
        &mut self,
        path: &mut Path,
        table: &Table,
        stack: &dyn Stack,
        now: u64,
    ) -> Result<Option<(usize, Bounds)>, Stop> {
        if now < self.next_sync {
            return Ok(None);
        } else if self.shared.is_stopped.load(Relaxed) {
            return Err(Stop::Interrupted);
        }
        // Each word that threads exchange is a cache miss, so those that work far apart say little.
        let unmarked = ((now - self.last_collision) / CALM_NODES).min(LARGEST_UNMARKED);
        let interval = LEAST_INTERVAL.max(path.frames.len() as u64 / 4);
        self.next_sync = now + interval.max(unmarked);
        let lasting = (path.frames).partition_point(|it| it.nodes_before + LEAST_LASTING <= now);
        for depth in 0..lasting {
            if let Some(bounds) = probe_frame(path, depth, table, stack) {
                self.last_collision = now;
                return Ok(Some((depth, bounds)));
            }
        }
        self.mark_path(path, lasting, now.saturating_sub(unmarked));
        Ok(None)
    }

    /// Claims the moves on the path that are likely to fail low, so that their siblings will be
    /// needed too. A move that is likely to cut off stays open: the threads share its work further
    /// down. So does one that was entered after `latest`.
    ///
    /// The work spent on moves that failed low speaks against the player who made them.
    fn mark_path(&self, path: &mut Path, lasting: usize, latest: u64) {
        let mut against_mover: i64 = 0;
        for depth in (1..path.frames.len()).rev() {
            let parent_began = path.frames[depth - 1].nodes_before;
            let frame = &mut path.frames[depth];
            let node = &path.nodes[frame.node];
            let on_elder_siblings = (frame.nodes_before - parent_began - 1) as i64;
            against_mover =
                on_elder_siblings + against_mover * if node.keeps_turn { 1 } else { -1 };
            let is_exclusive = against_mover >= 0
                && depth < lasting
                && (frame.is_exclusive || frame.nodes_before <= latest);
            if std::mem::replace(&mut frame.is_exclusive, is_exclusive) != is_exclusive {
                self.shared.set_exclusive(node.address, is_exclusive);
            }
        }
    }
}
