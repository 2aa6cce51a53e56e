//! All that a search asks of the rules.

use super::cache_entries::Entries;
use super::evaluation::Evaluation;
use super::path::{Frame, Node, Stop};
use super::sketch::Sketch;
use crate::Score;
use crate::error::Limit;
use crate::limits::Meter;
use crate::solve::table::{Floors, Identity, Slot, Table};
use crate::store::List;

/// Where a new node will be looked up.
pub(super) struct Tables<'a> {
    pub(super) table: &'a Table,
    pub(super) cache: &'a Entries,
}

/// A stack of positions of any game. The search knows each by its slot.
pub(super) trait Stack: Identity {
    /// Puts the position that is tested at the bottom.
    fn push_root(&mut self, table: &Table, meter: &mut Meter) -> Result<Node, Stop>;

    /// Plays the moves of `parent`, and updates its frame by the endings and bounds that they lead
    /// to. Those that this leaves open become `nodes`, in the slots from `frame.slots` on. It stops
    /// at a cutoff, and returns the signature of the last move played.
    fn expand(
        &mut self,
        parent: Slot,
        frame: &mut Frame,
        nodes: &mut List<Node>,
        tables: &Tables<'_>,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Stop>;

    fn count_moves(&self, slot: Slot, most: usize) -> usize;
    fn are_equal(&self, slot: Slot, other: Slot) -> bool;
    fn sketch(&self, slot: Slot) -> Sketch;
    /// [`play_out`](super::advice::play_out).
    fn play_out(
        &self,
        slot: Slot,
        seed: &mut u64,
        line: &mut [u16],
        meter: &mut Meter,
    ) -> Result<(usize, Score), Limit>;
    /// [`look_ahead`](super::advice::look_ahead).
    fn look_ahead(
        &self,
        moves: &mut [Node],
        evaluation: &Evaluation,
        steps: u64,
        meter: &mut Meter,
    ) -> Result<(), Limit>;

    /// Whether every score counts as just a win, a draw or a loss.
    fn ignores_points(&self) -> bool;
    /// The key and the floors of an entry on the shelves of whole positions.
    fn shelved(&self, entry: usize) -> Option<(u128, Floors)>;

    /// What a copy of the latest position takes in the cache.
    fn bytes_of_a_copy(&self) -> usize;
    /// Makes room for so many copies, and moves each of the old ones up to its new place.
    fn grow_copies(&mut self, len: usize, place: &dyn Fn(usize) -> usize) -> Result<(), Limit>;
    /// Copies a position to a place of the cache, unless the copies would own over `most_bytes`.
    fn copy_to(&mut self, place: usize, slot: Slot, most_bytes: usize) -> bool;
    fn is_copy_at(&self, place: usize, slot: Slot) -> bool;
}
