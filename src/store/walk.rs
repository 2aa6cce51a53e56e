//! A depth-first walk, on a stack of its own.

use super::List;
use crate::error::Limit;
use crate::limits::{Budget, Meter};

/// The path of a depth-first walk: each node on it, and the children that it has yet to show.
///
/// The caller [enters](Walk::enter) the root, and then takes [steps](Walk::step). It enters those
/// children that it wants to go into, so a tree, a graph with shared nodes and a game that is played
/// on the way are all walked alike.
#[derive(Debug)]
pub(crate) struct Walk<N, C> {
    path: List<(N, C)>,
}

pub(crate) enum Step<N, T> {
    /// The next child of the [top](Walk::top) node.
    Child(T),
    /// A node that has shown all its children, and is off the path.
    Leave(N),
}

impl<N, C: Iterator> Walk<N, C> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            path: List::new(budget),
        }
    }

    #[inline]
    pub(crate) fn enter(&mut self, node: N, children: C) -> Result<(), Limit> {
        self.path.push((node, children))
    }

    /// `None` once the root is left.
    #[inline]
    pub(crate) fn step(&mut self, meter: &mut Meter) -> Result<Option<Step<N, C::Item>>, Limit> {
        meter.tick()?;
        Ok(match self.path.last_mut().and_then(|top| top.1.next()) {
            Some(child) => Some(Step::Child(child)),
            None => self.path.pop().map(|(node, _)| Step::Leave(node)),
        })
    }

    /// Takes the top node off the path, whatever children it has yet to show.
    #[inline]
    pub(crate) fn leave(&mut self) -> Option<N> {
        self.path.pop().map(|(node, _)| node)
    }

    /// The node that was entered last and is not left yet.
    #[inline]
    pub(crate) fn top(&mut self) -> Option<&mut N> {
        self.path.last_mut().map(|(node, _)| node)
    }

    /// From the root to the top, each node with its remaining children.
    #[inline]
    pub(crate) fn path(&self) -> &[(N, C)] {
        &self.path
    }
}
