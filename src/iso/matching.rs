//! The evidence for a "yes" where there is no renaming: an answer to every move.

use std::fmt;

use super::automaton::{Automaton, Edge};
use super::sort::sort_by;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// Two minimal automata whose roots are in one class.
pub(super) struct Bisimulation {
    automata: [Automaton; 2],
    classes: Vec<List<u32>>,
}

impl Bisimulation {
    pub(super) fn new(automata: [Automaton; 2], classes: Vec<List<u32>>) -> Self {
        Self { automata, classes }
    }

    /// What matters about an edge: its turn and the class that it leads to.
    fn option(&self, side: usize, edge: Edge) -> Edge {
        (edge.unlabelled()).leading_to(self.classes[side][edge.target() as usize])
    }

    /// Pairs of labels that lead from two nodes of one class to two nodes of one class.
    pub(super) fn pairs(
        &self,
        nodes: [u32; 2],
        meter: &mut Meter,
    ) -> Result<List<(u32, u32)>, Limit> {
        let mut options = |side: usize| {
            let edges = self.automata[side].edges(nodes[side]).iter();
            let options = edges.map(|&it| (self.option(side, it), it.label()));
            let mut options = List::collect(options, meter)?;
            sort_by(&mut options, Ord::cmp, meter).map(|()| options)
        };
        let (a, b) = (options(0)?, options(1)?);
        let mut pairs = List::new(meter.budget());
        for (a, b) in (a.chunk_by(|x, y| x.0 == y.0)).zip(b.chunk_by(|x, y| x.0 == y.0)) {
            // For the same tree the two runs are equally long, and no move is used twice.
            let both = a.iter().cycle().zip(b.iter().cycle());
            pairs.extend(both.take(a.len().max(b.len())).map(|(a, b)| (a.1, b.1)))?;
        }
        sort_by(&mut pairs, Ord::cmp, meter)?;
        Ok(pairs)
    }

    pub(super) fn roots(&self) -> [u32; 2] {
        self.automata.each_ref().map(|automaton| automaton.root)
    }
}

/// A position of each of two games that play alike, and which moves keep it so.
///
/// It starts at the start of both, and is followed move by move.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::iso::{self, Evidence, Meaning};
///
/// // The first point wins, whether there are two to choose from or three.
/// let sameness = iso::compare(&LineGame::mnk(2, 1, 1)?, &LineGame::mnk(3, 1, 1)?)?;
/// let Evidence::Matching(matching) = sameness.evidence(Meaning::Choices) else {
///     panic!("the games have the same choices and no renaming");
/// };
/// assert_eq!(matching.pairs(), [(&1, &1), (&1, &3), (&2, &2)]);
/// assert!(matching.after(&1, &3).unwrap().pairs().is_empty());
/// # Ok::<(), treeplay::Error>(())
/// ```
pub struct Matching<'s, A, B> {
    bisimulation: &'s Bisimulation,
    moves: (&'s [A], &'s [B]),
    nodes: [u32; 2],
}

impl<'s, A, B> Matching<'s, A, B> {
    pub(super) fn new(bisimulation: &'s Bisimulation, moves: (&'s [A], &'s [B])) -> Self {
        Self {
            bisimulation,
            moves,
            nodes: bisimulation.roots(),
        }
    }

    /// Moves of the two positions that answer each other. Empty where the games are over.
    ///
    /// Every legal move is in a pair; if the games have the same tree, in exactly one.
    pub fn pairs(&self) -> Vec<(&'s A, &'s B)> {
        let moves = |&(a, b): &(u32, u32)| (&self.moves.0[a as usize], &self.moves.1[b as usize]);
        let pairs = self.bisimulation.pairs(self.nodes, &mut Meter::unlimited());
        pairs.expect("no limit is set").iter().map(moves).collect()
    }

    /// The matching after a move in each game, if both are legal and answer each other.
    pub fn after(&self, a: &A, b: &B) -> Option<Self>
    where
        A: PartialEq,
        B: PartialEq,
    {
        let edges = |side: usize| {
            self.bisimulation.automata[side]
                .edges(self.nodes[side])
                .iter()
        };
        let a = *edges(0).find(|edge| self.moves.0[edge.label() as usize] == *a)?;
        let b = *edges(1).find(|edge| self.moves.1[edge.label() as usize] == *b)?;
        (self.bisimulation.option(0, a) == self.bisimulation.option(1, b)).then_some(Self {
            nodes: [a.target(), b.target()],
            ..*self
        })
    }
}

impl<A, B> Clone for Matching<'_, A, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A, B> Copy for Matching<'_, A, B> {}

impl<A: fmt::Debug, B: fmt::Debug> fmt::Debug for Matching<'_, A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Matching").field(&self.pairs()).finish()
    }
}
