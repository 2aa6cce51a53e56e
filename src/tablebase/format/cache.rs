//! The decoded parts of a file that were needed lately.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

use foldhash::fast::FixedState;

use super::index::Part;
use crate::error::Result;
use crate::limits::{Budget, Charge};

const BYTES_PER_SLOT: usize = 256;

/// Keeps items up to a budget. The oldest goes first, unless it was used since its last turn.
pub(super) struct Cache<T> {
    slots: RwLock<Slots<T>>,
    budget: Budget,
}

struct Slots<T> {
    by_part: HashMap<Part, Slot<T>, FixedState>,
    turns: VecDeque<Part>,
}

struct Slot<T> {
    item: T,
    was_used: AtomicBool,
    _charge: Charge,
}

impl<T> Cache<T> {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            slots: RwLock::new(Slots {
                by_part: HashMap::default(),
                turns: VecDeque::new(),
            }),
            budget: budget.clone(),
        }
    }

    /// Shows the item to `read`. If it is not there, `load` gives it and its size, under no lock.
    #[inline]
    pub(super) fn with<R>(
        &self,
        part: Part,
        load: impl FnOnce() -> Result<(T, usize)>,
        read: impl FnOnce(&T) -> R,
    ) -> Result<R> {
        let slots = self.slots.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = slots.by_part.get(&part) {
            if !slot.was_used.load(Ordering::Relaxed) {
                slot.was_used.store(true, Ordering::Relaxed);
            }
            return Ok(read(&slot.item));
        }
        drop(slots);
        let (item, bytes) = load()?;
        let answer = read(&item);
        self.keep(part, item, bytes + BYTES_PER_SLOT);
        Ok(answer)
    }

    fn keep(&self, part: Part, item: T, bytes: usize) {
        let slots = &mut *self.slots.write().unwrap_or_else(PoisonError::into_inner);
        while !slots.by_part.contains_key(&part) {
            if let Ok(_charge) = self.budget.charge(bytes) {
                let was_used = AtomicBool::new(false);
                slots.by_part.insert(
                    part,
                    Slot {
                        item,
                        was_used,
                        _charge,
                    },
                );
                return slots.turns.push_back(part);
            }
            let Some(oldest) = slots.turns.pop_front() else {
                return;
            };
            match slots.by_part[&oldest]
                .was_used
                .swap(false, Ordering::Relaxed)
            {
                true => slots.turns.push_back(oldest),
                false => drop(slots.by_part.remove(&oldest)),
            }
        }
    }
}
