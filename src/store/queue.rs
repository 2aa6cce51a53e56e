//! Items that wait their turn.

use std::collections::VecDeque;
use std::hash::Hash;

use crate::error::Limit;
use crate::limits::{Budget, Charge, heap_bytes};

/// First in, first out. It is kept in short pieces, so that its memory follows its length.
#[derive(Debug)]
pub(crate) struct Queue<T> {
    front: std::vec::IntoIter<T>,
    /// The bytes of the piece that `front` runs through.
    front_bytes: usize,
    middle: VecDeque<Vec<T>>,
    back: Vec<T>,
    /// For the pieces, and for what the items own.
    charge: Charge,
}

impl<T: Hash> Queue<T> {
    const PIECE: usize = 1 + (1 << 16) / (1 + size_of::<T>());

    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            front: Vec::new().into_iter(),
            front_bytes: 0,
            middle: VecDeque::new(),
            back: Vec::new(),
            charge: Charge::new(budget),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) -> Result<(), Limit> {
        if self.back.len() == self.back.capacity() {
            self.start_piece()?;
        }
        if std::mem::needs_drop::<T>() {
            self.charge.add(heap_bytes(&item))?;
        }
        self.back.push(item);
        Ok(())
    }

    #[cold]
    fn start_piece(&mut self) -> Result<(), Limit> {
        let room = (2 * self.back.len()).max(4).min(Self::PIECE);
        self.charge.add(room * size_of::<T>())?;
        let full = std::mem::replace(&mut self.back, Vec::with_capacity(room));
        if !full.is_empty() {
            self.middle.push_back(full);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        if self.front.len() == 0 {
            self.take_piece();
        }
        let item = self.front.next()?;
        if std::mem::needs_drop::<T>() {
            self.charge.remove(heap_bytes(&item));
        }
        Some(item)
    }

    /// The item that [`pop`](Queue::pop) would return.
    pub(crate) fn front(&mut self) -> Option<&T> {
        if self.front.len() == 0 {
            self.take_piece();
        }
        self.front.as_slice().first()
    }

    #[cold]
    fn take_piece(&mut self) {
        self.charge.remove(self.front_bytes);
        let piece = (self.middle.pop_front()).unwrap_or_else(|| std::mem::take(&mut self.back));
        self.front_bytes = piece.capacity().saturating_mul(size_of::<T>());
        self.front = piece.into_iter();
    }
}
