//! All shapes of a size, by the level sequences of Beyer and Hedetniemi.

use super::node::Tree;
use crate::error::{Limit, Result};

impl Tree {
    /// The largest size that [`Tree::all`] takes. Even 30 nodes have 354 billion shapes.
    pub const MOST_ENUMERATED_NODES: usize = 1 << 20;

    /// Every [`shape`](Tree::shape) with so many nodes, once each, from the path to the star.
    ///
    /// The trees are made one at a time, each in time and memory about linear in `nodes`.
    ///
    /// ```
    /// use treeplay::Tree;
    ///
    /// let texts: Vec<_> = Tree::all(3)?.map(|tree| tree.expression().to_string()).collect();
    /// assert_eq!(texts, ["x^x", "x * x"]);
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) past [`Tree::MOST_ENUMERATED_NODES`].
    pub fn all(nodes: usize) -> Result<impl Iterator<Item = Self>> {
        if nodes > Self::MOST_ENUMERATED_NODES {
            let (what, most) = (
                "nodes in an enumerated tree",
                Self::MOST_ENUMERATED_NODES as u64,
            );
            return Err(Limit::Size { what, most }.into());
        }
        let path = (nodes > 0).then(|| (0..nodes).collect::<Vec<_>>());
        let sequences = std::iter::successors(path, |depths| next_sequence(depths));
        Ok(sequences.map(|depths| from_depths(&depths)))
    }
}

/// A tree is written as the depths of its nodes in preorder, with the branches arranged to make
/// that list greatest. This is the next smaller such list.
fn next_sequence(depths: &[usize]) -> Option<Vec<usize>> {
    let moved = depths.iter().rposition(|&depth| depth > 1)?;
    let parent = depths[..moved]
        .iter()
        .rposition(|&depth| depth < depths[moved])?;
    let repeats = depths[parent..moved].iter().cycle();
    let next = depths[..moved].iter().chain(repeats).take(depths.len());
    Some(next.copied().collect())
}

fn from_depths(depths: &[usize]) -> Tree {
    // Read backwards, the subtrees of a node are the deeper trees that are finished before it.
    let mut finished: Vec<(usize, Tree)> = Vec::new();
    for &depth in depths[1..].iter().rev() {
        let first = finished.partition_point(|&(other, _)| other <= depth);
        let tree = Tree::node(finished.drain(first..).map(|(_, tree)| tree));
        finished.push((depth, tree));
    }
    Tree::node(finished.into_iter().map(|(_, tree)| tree))
}
