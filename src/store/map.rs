//! A value for each key.

use std::borrow::Borrow;
use std::hash::Hash;

use super::{Interner, List};
use crate::error::Limit;
use crate::limits::{Budget, Meter};

/// A hash map that keeps the order of arrival. What its keys own is charged, but not what its
/// values own.
#[derive(Debug)]
pub(crate) struct Map<K, V> {
    keys: Interner<K>,
    values: List<V>,
}

impl<K: Eq + Hash, V> Map<K, V> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            keys: Interner::new(budget),
            values: List::new(budget),
        }
    }

    /// See [`Index::sparse`](super::Index::sparse).
    pub(crate) fn sparse(mut self) -> Self {
        self.keys = self.keys.sparse();
        self
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub(crate) fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        Some(&self.values[self.keys.find(key)? as usize])
    }

    /// Sets the key's value, and returns the one that it had.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        key: K,
        value: V,
        meter: &mut Meter,
    ) -> Result<Option<V>, Limit> {
        self.values.reserve(1)?;
        match self.values.get_mut(self.keys.add(key, meter)? as usize) {
            Some(old) => Ok(Some(std::mem::replace(old, value))),
            None => self.values.push(value).map(|()| None),
        }
    }

    /// The key's value, which is made if the key is new.
    #[inline]
    pub(crate) fn get_or_insert_with(
        &mut self,
        key: K,
        value: impl FnOnce() -> V,
        meter: &mut Meter,
    ) -> Result<&mut V, Limit> {
        let number = self.add(key, value, meter)?;
        Ok(self.value_mut(number))
    }

    /// The key's number, with which its value can be reached later without another look-up.
    #[inline]
    pub(crate) fn add(
        &mut self,
        key: K,
        value: impl FnOnce() -> V,
        meter: &mut Meter,
    ) -> Result<u32, Limit> {
        self.values.reserve(1)?;
        let number = self.keys.add(key, meter)?;
        if number as usize == self.len() {
            self.values.push(value())?;
        }
        Ok(number)
    }

    #[inline]
    pub(crate) fn value_mut(&mut self, number: u32) -> &mut V {
        &mut self.values[number as usize]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> {
        self.keys.iter().zip(&self.values)
    }

    pub(crate) fn clear(&mut self) {
        self.keys.clear();
        self.values.clear();
    }
}
