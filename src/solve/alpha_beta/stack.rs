//! The positions of one thread's search, and all that it asks of the rules.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::path::{Frame, Node, Stop};
use crate::error::Limit;
use crate::game::checked_ending;
use crate::hash::hash_of;
use crate::limits::Meter;
use crate::solve::table::{Identity, Shelves, Slot, Table};
use crate::solve::window;
use crate::store::{DeepList, List, heap_bytes};
use crate::{Bounds, Game, Value};

/// A stack of positions of any game. The search knows each by its slot.
pub(super) trait Stack: Identity {
    /// Puts the position that is tested in slot 0.
    fn push_root(&mut self, table: &Table, meter: &mut Meter) -> Result<Node, Stop>;

    /// Plays the moves of `parent`, and updates its frame by the endings and bounds that they lead
    /// to. Those that this leaves open become `nodes`, in the slots from `frame.slots` on. It stops
    /// at a cutoff, and returns the signature of the last move played.
    fn expand(
        &mut self,
        parent: Slot,
        frame: &mut Frame,
        nodes: &mut List<Node>,
        table: &Table,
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

/// It shares no cache line with another thread's.
#[repr(align(128))]
pub(super) struct GameStack<'a, G: Game> {
    game: &'a G,
    root: &'a G::Position,
    positions: DeepList<G::Position>,
    shelves: &'a Shelves<G::Position>,
    copies: &'a mut DeepList<Option<G::Position>>,
}

impl<'a, G: Game> GameStack<'a, G> {
    #[inline(never)]
    pub(super) fn new(
        game: &'a G,
        root: &'a G::Position,
        shelves: &'a Shelves<G::Position>,
        copies: &'a mut DeepList<Option<G::Position>>,
    ) -> Box<Self> {
        Box::new(Self {
            game,
            root,
            positions: DeepList::new(copies.budget()),
            shelves,
            copies,
        })
    }

    /// Replaces the positions of the nodes by canonical ones, and finds their addresses.
    #[inline(never)]
    fn locate(&mut self, nodes: &mut [Node], table: &Table, meter: &mut Meter) -> Result<(), Stop> {
        for node in nodes {
            if let Some(canonical) = self.game.canonical(&self.positions[node.slot]) {
                meter.tick()?;
                self.positions.set(node.slot, canonical)?;
            }
            let position = &self.positions[node.slot];
            node.address = table.address(|| self.game.key(position), || hash_of(position))?;
        }
        Ok(())
    }
}

impl<G: Game> Stack for GameStack<'_, G> {
    fn push_root(&mut self, table: &Table, meter: &mut Meter) -> Result<Node, Stop> {
        let mut root = [Node::new(0, 0, true)];
        self.positions.push(self.root.clone())?;
        self.locate(&mut root, table, meter)?;
        Ok(root[0])
    }

    fn expand(
        &mut self,
        parent: Slot,
        frame: &mut Frame,
        nodes: &mut List<Node>,
        table: &Table,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Stop> {
        let game = self.game;
        self.positions.truncate(frame.slots);
        let position = self.positions[parent].clone();
        meter.tick()?;
        let mut moves = match game.shortlist(&position) {
            Some(moves) => Moves::Shortlist(moves.into_iter()),
            None => Moves::All(game.moves(&position).into_iter()),
        };
        frame.has_shortlist = matches!(moves, Moves::Shortlist(_));
        let (mut last, mut count) = (None, 0);
        while let Some(mv) = moves.next() {
            count += 1;
            meter.tick()?;
            Meter::allow_moves(count)?;
            let (child, keeps_turn) = (game.play(&position, &mv), game.keeps_turn(&position, &mv));
            let hash = match moves {
                Moves::Shortlist(_) => 0,
                Moves::All(_) => (FixedState::default().hash_one(&mv) >> 48) as u16,
            };
            let signature = *last.insert(hash & !1 | u16::from(frame.side));
            let bounds = match checked_ending(game, &child)? {
                Some(score) => Bounds::exactly(Value::new(score, 0)),
                None => game.bounds(&child, window::in_range(frame.threshold_after(keeps_turn))),
            };
            if bounds == Bounds::UNKNOWN || !frame.update(bounds, keeps_turn) {
                nodes.push(Node::new(self.positions.len(), signature, keeps_turn))?;
                self.positions.push(child)?;
            } else if frame.fails_high() {
                return Ok(last);
            }
        }
        frame.slots = self.positions.len();
        self.locate(&mut nodes[frame.first..], table, meter)?;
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
            self.copies.reorder().swap(old, place(old));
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

/// Either list of moves, so that the loop over them is compiled once.
enum Moves<S, A> {
    Shortlist(S),
    All(A),
}

impl<S: Iterator, A: Iterator<Item = S::Item>> Moves<S, A> {
    #[inline(always)]
    fn next(&mut self) -> Option<S::Item> {
        match self {
            Self::Shortlist(moves) => moves.next(),
            Self::All(moves) => moves.next(),
        }
    }
}
