//! The positions of one thread's search, and all that it asks of the rules.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::cache_entries::Entries;
use super::path::{Frame, Node, Stop};
use crate::error::Limit;
use crate::game::checked_ending;
use crate::hash::hash_of;
use crate::limits::{Budget, Meter};
use crate::solve::table::{Identity, Shelves, Slot, Table};
use crate::solve::window;
use crate::store::{DeepList, List, heap_bytes};
use crate::{Bounds, Game, Value};

/// Where a new node will be looked up.
pub(super) struct Tables<'a> {
    pub(super) table: &'a Table,
    pub(super) cache: &'a Entries,
}

/// A stack of positions of any game. The search knows each by its slot.
pub(super) trait Stack: Identity {
    /// Puts the position that is tested in slot 0.
    fn push_root(&mut self, tables: &Tables<'_>, meter: &mut Meter) -> Result<Node, Stop>;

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

    /// What a copy of the latest position takes in the cache.
    fn bytes_of_a_copy(&self) -> usize;
    /// Makes room for so many copies, and moves each of the old ones up to its new place.
    fn grow_copies(&mut self, len: usize, place: &dyn Fn(usize) -> usize) -> Result<(), Limit>;
    /// Copies a position to a place of the cache, unless the copies would own over `most_bytes`.
    fn copy_to(&mut self, place: usize, slot: Slot, most_bytes: usize) -> bool;
    fn is_copy_at(&self, place: usize, slot: Slot) -> bool;
}

/// The positions that one thread holds. It shares no cache line with another's.
#[repr(align(128))]
pub(super) struct ThreadPositions<P> {
    stack: DeepList<P>,
    cache: DeepList<Option<P>>,
}

impl<P: Hash> ThreadPositions<P> {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            stack: DeepList::new(budget),
            cache: DeepList::new(budget),
        }
    }

    pub(super) fn forget(&mut self) {
        *self = Self::new(self.stack.budget());
    }
}

pub(super) struct GameStack<'a, G: Game> {
    game: &'a G,
    root: &'a G::Position,
    positions: &'a mut DeepList<G::Position>,
    shelves: &'a Shelves<G::Position>,
    copies: &'a mut DeepList<Option<G::Position>>,
}

impl<G: Game> Drop for GameStack<'_, G> {
    fn drop(&mut self) {
        self.positions.reset();
    }
}

impl<'a, G: Game> GameStack<'a, G> {
    pub(super) fn new(
        game: &'a G,
        root: &'a G::Position,
        shelves: &'a Shelves<G::Position>,
        own: &'a mut ThreadPositions<G::Position>,
    ) -> Self {
        Self {
            game,
            root,
            positions: &mut own.stack,
            shelves,
            copies: &mut own.cache,
        }
    }

    /// The loop of [`Stack::expand`].
    #[inline(always)]
    fn play_all(
        &mut self,
        position: &G::Position,
        moves: impl IntoIterator<Item = G::Move>,
        signature: impl Fn(&G::Move) -> u16,
        frame: &mut Frame,
        nodes: &mut List<Node>,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Stop> {
        let (game, positions) = (self.game, &mut *self.positions);
        let (mut last, mut count) = (None, 0);
        for mv in moves {
            count += 1;
            meter.tick_move(count)?;
            let (child, keeps_turn) = (game.play(position, &mv), game.keeps_turn(position, &mv));
            let signature = *last.insert(signature(&mv));
            let bounds = match checked_ending(game, &child)? {
                Some(score) => Bounds::exactly(Value::new(score, 0)),
                None => game.bounds(&child, window::in_range(frame.threshold_after(keeps_turn))),
            };
            if bounds == Bounds::UNKNOWN || !frame.update(bounds, keeps_turn) {
                nodes.push(Node::new(positions.len(), signature, keeps_turn))?;
                positions.push(child)?;
            } else if frame.fails_high() {
                break;
            }
        }
        Ok(last)
    }

    /// Replaces the positions of the nodes by canonical ones, and finds their addresses.
    #[inline(never)]
    fn locate(
        &mut self,
        nodes: &mut [Node],
        tables: &Tables<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for node in nodes {
            if let Some(canonical) = self.game.canonical(&self.positions[node.slot]) {
                meter.tick()?;
                self.positions.set(node.slot, canonical)?;
            }
            let position = &self.positions[node.slot];
            node.address =
                (tables.table).address(|| self.game.key(position), || hash_of(position))?;
            tables.cache.prefetch(node.address);
        }
        Ok(())
    }
}

impl<G: Game> Stack for GameStack<'_, G> {
    fn push_root(&mut self, tables: &Tables<'_>, meter: &mut Meter) -> Result<Node, Stop> {
        let mut root = [Node::new(0, 0, true)];
        self.positions.push(self.root.clone())?;
        self.locate(&mut root, tables, meter)?;
        Ok(root[0])
    }

    fn expand(
        &mut self,
        parent: Slot,
        frame: &mut Frame,
        nodes: &mut List<Node>,
        tables: &Tables<'_>,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Stop> {
        let game = self.game;
        self.positions.truncate(frame.slots);
        let position = self.positions[parent].clone();
        meter.tick()?;
        let last = if let Some(moves) = game.shortlist(&position) {
            frame.has_shortlist = true;
            self.play_all(&position, moves, |_| 0, frame, nodes, meter)?
        } else {
            let side = u16::from(frame.side);
            let signature = |mv: &_| (FixedState::default().hash_one(mv) >> 48) as u16 & !1 | side;
            self.play_all(
                &position,
                game.moves(&position),
                signature,
                frame,
                nodes,
                meter,
            )?
        };
        if !frame.fails_high() {
            frame.slots = self.positions.len();
            self.locate(&mut nodes[frame.first..], tables, meter)?;
        }
        Ok(last)
    }

    fn count_moves(&self, slot: Slot, most: usize) -> usize {
        let moves = self.game.moves(&self.positions[slot]);
        moves.into_iter().take(most).count()
    }

    fn are_equal(&self, slot: Slot, other: Slot) -> bool {
        self.positions[slot] == self.positions[other]
    }

    fn bytes_of_a_copy(&self) -> usize {
        size_of::<Option<G::Position>>() + heap_bytes(self.positions.last().unwrap_or(self.root))
    }

    fn grow_copies(&mut self, len: usize, place: &dyn Fn(usize) -> usize) -> Result<(), Limit> {
        let old_len = self.copies.len();
        self.copies.pad_with_none(len)?;
        for old in (0..old_len).rev() {
            if self.copies[old].is_some() {
                self.copies.reorder().swap(old, place(old));
            }
        }
        Ok(())
    }

    fn copy_to(&mut self, place: usize, slot: Slot, most_bytes: usize) -> bool {
        let position = &self.positions[slot];
        let fits = self.copies.owned_bytes() + heap_bytes(position) <= most_bytes;
        // Making way even so keeps a full cache from going stale.
        self.copies
            .set(place, fits.then(|| position.clone()))
            .is_ok()
            && fits
    }

    fn is_copy_at(&self, place: usize, slot: Slot) -> bool {
        self.copies[place].as_ref() == Some(&self.positions[slot])
    }
}

impl<G: Game> Identity for GameStack<'_, G> {
    fn key(&self, slot: Slot) -> Option<u128> {
        self.game.key(&self.positions[slot])
    }

    fn merge(&self, entry: usize, slot: Slot, bounds: Bounds) -> Option<Bounds> {
        self.shelves.merge(entry, &self.positions[slot], bounds)
    }

    fn put(&self, entry: Option<usize>, slot: Slot, bounds: Bounds) -> Option<usize> {
        self.shelves.put(entry, &self.positions[slot], bounds)
    }
}
