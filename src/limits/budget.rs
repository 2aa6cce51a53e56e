//! The account of memory that a job, its threads and its nested jobs draw on.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Limits, machine};
use crate::error::Limit;

/// Below this the default memory limit is not even looked up, so that tiny jobs read no file.
const ALWAYS_AFFORDABLE: usize = 1 << 20;
/// A [`Charge`] that changes by less than this seldom touches its budget.
const SMALL_CHANGE: usize = 1 << 12;

/// A handle to an account of memory. The only way to draw on it is a [`Charge`].
#[derive(Clone, Debug)]
pub(crate) struct Budget(Arc<Mutex<Account>>);

#[derive(Debug)]
struct Account {
    used: usize,
    ceiling: Ceiling,
    /// Whatever is charged here is charged there too.
    parent: Option<Budget>,
}

#[derive(Clone, Copy, Debug)]
enum Ceiling {
    Machine,
    User(usize),
    /// The library's own choice, so an error names the parent's limit instead.
    Share(usize),
}

impl Account {
    fn of(limits: &Limits) -> Self {
        let parent = limits.shared.as_ref().map(|shared| shared.budget.clone());
        let ceiling = match (limits.memory, &parent) {
            (Some(bytes), _) => Ceiling::User(bytes),
            (None, Some(_)) => Ceiling::Share(usize::MAX),
            (None, None) => Ceiling::Machine,
        };
        Self {
            used: 0,
            ceiling,
            parent,
        }
    }

    fn most(&self) -> usize {
        match self.ceiling {
            Ceiling::Machine => machine::default_memory(),
            Ceiling::User(bytes) | Ceiling::Share(bytes) => bytes,
        }
    }

    fn has_room_for(&self, bytes: usize) -> bool {
        self.used.checked_add(bytes).is_some_and(|total| {
            (matches!(self.ceiling, Ceiling::Machine) && total <= ALWAYS_AFFORDABLE)
                || total <= self.most()
        })
    }

    #[cold]
    fn out_of_memory(&self) -> Limit {
        match (self.ceiling, &self.parent) {
            (Ceiling::Share(_), Some(parent)) => parent.out_of_memory(),
            _ => Limit::Memory(self.most()),
        }
    }
}

impl Budget {
    /// A new account, within the one that [shared](Limits::shared) limits hold.
    pub(crate) fn new(limits: &Limits) -> Self {
        Self(Arc::new(Mutex::new(Account::of(limits))))
    }

    /// An account within this one that may hold at most `bytes`.
    pub(crate) fn share(&self, bytes: usize) -> Self {
        Self(Arc::new(Mutex::new(Account {
            used: 0,
            ceiling: Ceiling::Share(bytes),
            parent: Some(self.clone()),
        })))
    }

    /// Puts the account, with all that is charged to it, under other limits. Returns whether that
    /// fits them; if not, nothing more is granted until enough is dropped.
    pub(crate) fn set_limits(&self, limits: &Limits) -> bool {
        let old = std::mem::replace(&mut *self.lock(), Account::of(limits));
        if let Some(parent) = &old.parent {
            parent.update(&|used| used - old.used);
        }
        self.update(&|used| used + old.used);
        self.affords(0)
    }

    /// The bytes that are charged to this account.
    pub(crate) fn used(&self) -> usize {
        self.lock().used
    }

    /// The bytes that are charged to the outermost account.
    pub(super) fn used_in_all(&self) -> usize {
        let account = self.lock();
        (account.parent.as_ref()).map_or(account.used, Self::used_in_all)
    }

    /// The bytes that may still be charged.
    pub(crate) fn left(&self) -> usize {
        let account = self.lock();
        let above = account.parent.as_ref().map_or(usize::MAX, Self::left);
        account.most().saturating_sub(account.used).min(above)
    }

    /// Whether `bytes` more would stay within the limit.
    pub(crate) fn affords(&self, bytes: usize) -> bool {
        let account = self.lock();
        account.has_room_for(bytes) && (account.parent.iter()).all(|parent| parent.affords(bytes))
    }

    /// The error that names the user's limit.
    #[cold]
    pub(crate) fn out_of_memory(&self) -> Limit {
        self.lock().out_of_memory()
    }

    /// Books `bytes` for as long as the result lives.
    pub(crate) fn charge(&self, bytes: usize) -> Result<Charge, Limit> {
        let mut charge = Charge::new(self);
        charge.set_exactly(bytes)?;
        Ok(charge)
    }

    fn book(&self, bytes: usize) -> Result<(), Limit> {
        let mut account = self.lock();
        if !account.has_room_for(bytes) {
            return Err(account.out_of_memory());
        }
        if let Some(parent) = &account.parent {
            parent.book(bytes)?;
        }
        account.used += bytes;
        Ok(())
    }

    /// Changes what is used here and in every account above, whatever the limits.
    fn update(&self, change: &dyn Fn(usize) -> usize) {
        let mut account = self.lock();
        account.used = change(account.used);
        if let Some(parent) = &account.parent {
            parent.update(change);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Account> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Memory that counts against a [`Budget`] until this is dropped.
///
/// The containers of `store` hold one each. Use one directly only for memory that is not ours to
/// lay out, such as the digits of a big number, and keep it beside what it stands for.
#[derive(Debug)]
#[must_use = "the memory is released when the charge is dropped"]
pub(crate) struct Charge {
    budget: Budget,
    bytes: usize,
    /// At least `bytes`. The slack spares most small changes the lock that threads share.
    booked: usize,
}

impl Charge {
    /// A charge of no bytes.
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            bytes: 0,
            booked: 0,
        }
    }

    #[inline]
    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Stands for `bytes` more. Nothing changes on failure.
    #[inline]
    pub(crate) fn add(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes <= self.booked - self.bytes {
            self.bytes += bytes;
            return Ok(());
        }
        self.add_with_slack(bytes)
    }

    /// Stands for `bytes` fewer.
    #[inline]
    pub(crate) fn remove(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
        if self.booked - self.bytes > 4 * SMALL_CHANGE {
            self.release_above(self.bytes + SMALL_CHANGE);
        }
    }

    /// Stands for nothing, with no slack.
    pub(crate) fn clear(&mut self) {
        self.bytes = 0;
        self.release_above(0);
    }

    /// Stands for just `bytes`, with no slack. Nothing changes on failure.
    pub(crate) fn set_exactly(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.booked {
            self.budget.book(bytes - self.booked)?;
            self.booked = bytes;
        }
        self.release_above(bytes);
        self.bytes = bytes;
        Ok(())
    }

    #[cold]
    fn add_with_slack(&mut self, bytes: usize) -> Result<(), Limit> {
        let total = self.bytes.saturating_add(bytes);
        let slack = (self.bytes / 8).min(SMALL_CHANGE);
        self.set_exactly(total.saturating_add(slack))
            .or_else(|_| self.set_exactly(total))?;
        self.bytes = total;
        Ok(())
    }

    fn release_above(&mut self, bytes: usize) {
        let excess = self.booked - bytes;
        if excess > 0 {
            self.budget.update(&|used| used - excess);
            self.booked = bytes;
        }
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.release_above(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_draws_on_its_parent_and_names_the_parents_limit() {
        let budget = Budget::new(&Limits::new().memory(100));
        let share = budget.share(60);
        let inner = share.charge(50).unwrap();
        assert_eq!(share.charge(11).err(), Some(Limit::Memory(100)));
        let outer = budget.charge(45).unwrap();
        assert_eq!((share.left(), share.affords(6)), (5, false));
        drop((inner, outer));
        assert_eq!((budget.used(), share.left()), (0, 60));
    }

    #[test]
    fn an_account_takes_its_charges_along_to_other_limits() {
        let [roomy, tight] = [100, 10].map(|bytes| Limits::new().memory(bytes).shared());
        let budget = Budget::new(&roomy);
        let charge = budget.charge(50).unwrap();
        assert_eq!(Budget::new(&roomy).left(), 50);
        assert!(!budget.set_limits(&tight));
        assert_eq!(Budget::new(&roomy).left(), 100);
        drop(charge);
        assert_eq!(Budget::new(&tight).left(), 10);
    }

    #[test]
    fn slack_never_causes_a_refusal() {
        let budget = Budget::new(&Limits::new().memory(1000));
        let mut charge = Charge::new(&budget);
        (0..1000).for_each(|_| charge.add(1).unwrap());
        assert!(charge.add(1).is_err());
    }
}
