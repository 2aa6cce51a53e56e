//! What one search writes to, and the counts at which it stops.

use super::cache::Cache;
use super::path::Path;
use crate::limits::Budget;

const FIRST_RE_SEARCHES: u64 = 1024;

/// All that one search writes to, but for the table and the order of moves.
pub(super) struct Track {
    /// Empty between searches.
    pub(super) path: Path,
    pub(super) cache: Cache,
    /// The positions whose moves were generated, in all tests so far.
    pub(super) nodes: u64,
    /// Those among them that earlier runs searched. The race of the policies goes by the sum.
    pub(super) inherited_nodes: u64,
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
            inherited_nodes: 0,
            stop_at: u64::MAX,
            entries_left: 0,
            re_searches_left: FIRST_RE_SEARCHES,
        }
    }
}
