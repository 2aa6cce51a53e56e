//! Disjoint sets.

use super::permutation::identity;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// Disjoint sets of the numbers below some bound. The lowest member stands for each.
#[derive(Debug)]
pub(super) struct UnionFind {
    parents: List<u32>,
}

impl UnionFind {
    pub(super) fn new(count: u32, meter: &mut Meter) -> Result<Self, Limit> {
        let parents = identity(count, meter)?;
        Ok(Self { parents })
    }

    pub(super) fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// If the two were apart: what stood for their sets, first the one that stands for the union.
    pub(super) fn join(&mut self, one: u32, other: u32) -> Option<(u32, u32)> {
        let (one, other) = (self.find(one), self.find(other));
        let (low, high) = (one.min(other), one.max(other));
        self.parents[high as usize] = low;
        (low != high).then_some((low, high))
    }
}
