//! The values of all positions that can be reached from one.

use std::hash::Hash;
use std::ops::Deref;

use super::archive::Archive;
use super::explorer::{Explorer, Options};
use super::structure::NodeId;
use super::values::Values;
use crate::error::Result;
use crate::game::Game;
use crate::limits::Meter;
use crate::store::{DeepList, Positions, Sealed};
use crate::value::Value;

/// The result of retrograde analysis, which is exact where positions repeat.
#[derive(Debug)]
pub(super) struct Analysis<P, L = DeepList<P>> {
    positions: Positions<P, L>,
    pub(super) values: Values,
    /// Whether a position stands for all that have it as their `canonical` one.
    pub(super) is_folded: bool,
}

impl<P: Clone + Eq + Hash> Analysis<P> {
    /// Solves everything that can be reached from `from`.
    pub(super) fn of<G>(game: &G, from: &P, fold: bool, meter: &mut Meter) -> Result<Self>
    where
        G: Game<Position = P>,
    {
        let (graph, positions) =
            Explorer::whole(game, from, options(fold), meter)?.into_graph_and_positions();
        Ok(Self {
            positions,
            values: Values::Whole(graph.values(meter)?),
            is_folded: fold,
        })
    }

    /// The same in less memory, or `None` if a position turns out to lie at several depths.
    pub(super) fn of_layers<G>(
        game: &G,
        from: &P,
        fold: bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>>
    where
        G: Game<Position = P>,
    {
        let mut explorer = Explorer::new(game, from, options(fold), meter)?;
        let Some(archive) = Archive::of_layers(&mut explorer, meter)? else {
            return Ok(None);
        };
        let (graph, positions) = explorer.into_graph_and_positions();
        drop(graph);
        Ok(Some(Self {
            positions,
            values: archive.into_values(meter)?,
            is_folded: fold,
        }))
    }

    pub(super) fn seal(self) -> Analysis<P, Sealed<P>> {
        Analysis {
            positions: self.positions.seal(),
            values: self.values,
            is_folded: self.is_folded,
        }
    }
}

impl<P: Eq + Hash, L: Deref<Target = [P]>> Analysis<P, L> {
    /// A position's value, if the table has it. It always has `from` and the positions one move
    /// on. It may lack a later one, since `canonical` need not pick the same representative for
    /// all positions that play alike.
    pub(super) fn get<G: Game<Position = P>>(&self, game: &G, position: &P) -> Option<Value> {
        let canonical = self.is_folded.then(|| game.canonical(position)).flatten();
        let node = canonical
            .and_then(|canonical| self.node(game, &canonical))
            .or_else(|| self.node(game, position))?;
        Some(self.values.get(node as usize))
    }

    /// The node that holds exactly this position.
    #[inline(never)]
    pub(super) fn node<G: Game<Position = P>>(&self, game: &G, position: &P) -> Option<NodeId> {
        self.positions.find(game, position)
    }
}

fn options(fold: bool) -> Options {
    Options {
        fold,
        ..Options::default()
    }
}
