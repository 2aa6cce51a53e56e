//! The game that is drawn. Nothing else of a drawing is compiled for each game.

use std::ops::Range;

use super::options::Options;
use crate::error::Result;
use crate::game::Game;
use crate::graph::{self, Explorer, Graph, NodeId};
use crate::limits::Meter;
use crate::output::{Rules, Stacks};
use crate::solve::Solver;
use crate::store::List;
use crate::value::{Outcome, Value};

/// A game and its solver. Positions and moves are numbered as by its [`Rules`].
pub(super) trait Subject {
    fn rules(&mut self) -> &mut dyn Rules;
    fn outcome(&mut self, position: usize) -> Result<Outcome>;
    fn value(&mut self, position: usize) -> Result<Value>;
    /// Pushes the first of the best moves.
    fn best_move(&mut self, position: usize) -> Result<Range<usize>>;
    /// Explores the whole game, with the memory that the solver had.
    fn explore(self: Box<Self>, meter: &mut Meter) -> Result<Explored>;
}

pub(super) struct Explored {
    pub(super) graph: Graph,
    pub(super) bottom_up: List<NodeId>,
    /// The node of each position of the rules.
    pub(super) nodes: List<Option<NodeId>>,
}

struct Solvable<'a, G: Game> {
    stacks: Stacks<'a, G>,
    solver: Solver<&'a G>,
}

pub(super) fn of<'a, G: Game>(
    game: &'a G,
    options: &Options,
    meter: &Meter,
) -> Result<Box<dyn Subject + 'a>> {
    // A solver takes what memory it can, and a strategy's picture still grows beside it.
    let share = match options.strategy_only {
        true => meter.budget().left() / 4 * 3,
        false => usize::MAX,
    };
    Ok(Box::new(Solvable {
        stacks: Stacks::new(game, meter.budget())?,
        solver: Solver::within(game, &meter.share(share).limits()),
    }))
}

impl<G: Game> Subject for Solvable<'_, G> {
    fn rules(&mut self) -> &mut dyn Rules {
        &mut self.stacks
    }

    fn outcome(&mut self, position: usize) -> Result<Outcome> {
        self.solver.outcome(&self.stacks.positions[position])
    }

    fn value(&mut self, position: usize) -> Result<Value> {
        self.solver.value(&self.stacks.positions[position])
    }

    fn best_move(&mut self, position: usize) -> Result<Range<usize>> {
        let best = self.solver.best_moves(&self.stacks.positions[position])?;
        let (moves, best) = (&mut self.stacks.moves, best.into_iter().next());
        let first = moves.len();
        best.map_or(Ok(()), |best| moves.push(best))?;
        Ok(first..moves.len())
    }

    fn explore(self: Box<Self>, meter: &mut Meter) -> Result<Explored> {
        drop(self.solver);
        let (game, positions) = (self.stacks.game, &self.stacks.positions);
        let explorer = Explorer::whole(game, &positions[0], graph::Options::default(), meter)?;
        Ok(Explored {
            bottom_up: explorer.bottom_up(meter)?,
            nodes: List::collect(positions.iter().map(|it| explorer.find(it)), meter)?,
            graph: explorer.into_graph().0,
        })
    }
}
