//! What one thread keeps between tests.

use super::abdada::Abdada;
use super::cache::Cache;
use super::order::{MoveOrder, Race};
use super::path::{Path, Stop};
use super::search::Search;
use super::stack::Stack;
use crate::limits::{Budget, Meter};
use crate::solve::table::Table;
use crate::{Bounds, Value};

const FIRST_RE_SEARCHES: u64 = 1024;

/// It shares no cache line with another thread's.
#[repr(align(128))]
pub(super) struct Worker {
    pub(super) track: Track,
    pub(super) order: MoveOrder,
    /// Only the first thread has one. The others follow its order.
    race: Option<Race>,
}

/// All that one search writes to, but for the table and the order of moves.
pub(super) struct Track {
    /// Empty between searches.
    pub(super) path: Path,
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

impl Track {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            path: Path::new(budget),
            cache: Cache::new(budget),
            nodes: 0,
            stop_at: u64::MAX,
            entries_left: 0,
            re_searches_left: FIRST_RE_SEARCHES,
        }
    }
}

impl Worker {
    pub(super) fn new(is_first: bool, budget: &Budget) -> Self {
        Self {
            track: Track::new(budget),
            order: MoveOrder::new(),
            race: is_first.then(Race::new),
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
        (self.track.cache).prepare(table.is_address_exact(), stack, meter)?;
        Search::new(&mut self.track, &mut self.order, table, stack, meter).test_root(
            threshold,
            self.race.as_mut(),
            abdada,
        )
    }
}
