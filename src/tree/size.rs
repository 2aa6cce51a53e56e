//! How large a tree is.

use super::node::Tree;
use super::parts::{Below, Parts, without_limits};
use crate::count::Count;
use crate::error::Result;
use crate::limits::{Limits, Meter};

impl Tree {
    /// The nodes of the unfolded tree, with the root and the leaves.
    pub fn nodes(&self) -> Count {
        without_limits(|limits| self.nodes_within(limits))
    }

    /// [`nodes`](Tree::nodes), within limits.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn nodes_within(&self, limits: &Limits) -> Result<Count> {
        match self.saturated_nodes() {
            u64::MAX => self.count(1, limits),
            nodes => Ok(nodes.into()),
        }
    }

    /// The leaves of the unfolded tree, which are its complete lines of play.
    pub fn leaves(&self) -> Count {
        without_limits(|limits| self.count(0, limits))
    }

    /// The number of different subtrees, the whole tree included.
    pub fn distinct_subtrees(&self) -> usize {
        without_limits(|limits| Ok(Parts::of(self, &mut Meter::start(limits))?.len()))
    }

    /// The leaves, plus `inner` for each other node.
    fn count(&self, inner: u64, limits: &Limits) -> Result<Count> {
        let meter = &mut Meter::start(limits);
        Parts::of(self, meter)?.fold(meter, |tree, below: Below<'_, Count>, meter| {
            let mut total = Count::from(if tree.is_leaf() { 1 } else { inner });
            for (run, count) in below {
                meter.tick()?;
                match run.saturated_copies() {
                    1 => total.0 += &count.0,
                    _ => total.0 += &count.0 * &run.copies.0,
                }
            }
            Ok(total)
        })
    }
}
