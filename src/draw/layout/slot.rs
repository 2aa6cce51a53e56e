//! The places that a layout hands out.

use std::ops::Range;

/// The least room between two slots of a row.
pub(super) const SPACING: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::draw) struct Size {
    pub(in crate::draw) width: i64,
    pub(in crate::draw) height: i64,
}

/// The place of a node, of a label, or of a branch that passes by.
#[derive(Clone, Copy, Debug)]
pub(in crate::draw) struct Slot {
    pub(in crate::draw) size: Size,
    pub(in crate::draw) row: usize,
    /// Its centre.
    pub(in crate::draw) x: i64,
}

/// The slots of one branch, from the root's side on.
#[derive(Clone, Debug)]
pub(in crate::draw) struct Route {
    pub(in crate::draw) first: usize,
    pub(in crate::draw) between: Range<usize>,
    /// `None` for a move to the same position, which turns round at its label.
    pub(in crate::draw) last: Option<usize>,
    pub(in crate::draw) label: usize,
}

impl Route {
    /// Each slot with the next one.
    pub(in crate::draw) fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        let after = self.between.clone().chain(self.last);
        after.scan(self.first, |from, to| {
            Some([std::mem::replace(from, to), to])
        })
    }
}
