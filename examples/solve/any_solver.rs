//! A solver with its game's type erased, so that nothing else is compiled for each game.

use std::path::Path;

use treeplay::{Bounds, Game, Limits, Outcome, Result, Score, Solver, Value};

use crate::common::{self, Advised, AnyMove, AnyPosition, Variant};

/// A named game in its own type, or one that consults a table.
pub trait Solvable: Game {
    fn own_position(position: &AnyPosition) -> &Self::Position;
    fn any_move(mv: Self::Move) -> AnyMove;
    fn checked<T>(&self, answer: Result<T>) -> Result<T> {
        answer
    }
}

impl<G: Variant> Solvable for G {
    fn own_position(position: &AnyPosition) -> &G::Position {
        <G as Variant>::own_position(position)
    }
    fn any_move(mv: G::Move) -> AnyMove {
        <G as Variant>::any_move(mv)
    }
}

impl Solvable for Advised<'_> {
    fn own_position(position: &AnyPosition) -> &AnyPosition {
        position
    }
    fn any_move(mv: AnyMove) -> AnyMove {
        mv
    }
    fn checked<T>(&self, answer: Result<T>) -> Result<T> {
        common::checked(self, answer)
    }
}

pub trait AnySolver {
    fn set_limits(&mut self, limits: &Limits);
    fn set_checkpoint(&mut self, path: &Path) -> Result<()>;
    fn save_checkpoint(&mut self) -> Result<()>;
    fn outcome(&mut self, position: &AnyPosition) -> Result<Outcome>;
    fn score(&mut self, position: &AnyPosition) -> Result<Score>;
    fn value(&mut self, position: &AnyPosition) -> Result<Value>;
    fn solution(&mut self, position: &AnyPosition) -> Result<(Value, Vec<AnyMove>)>;
    fn known(&mut self, position: &AnyPosition) -> Bounds;
    fn nodes(&self) -> u64;
}

impl<G: Solvable> AnySolver for Solver<&G> {
    fn set_limits(&mut self, limits: &Limits) {
        self.set_limits(limits);
    }
    fn set_checkpoint(&mut self, path: &Path) -> Result<()> {
        self.set_checkpoint(path)
    }
    fn save_checkpoint(&mut self) -> Result<()> {
        self.save_checkpoint()
    }
    fn outcome(&mut self, position: &AnyPosition) -> Result<Outcome> {
        let outcome = self.outcome(G::own_position(position));
        self.game().checked(outcome)
    }
    fn score(&mut self, position: &AnyPosition) -> Result<Score> {
        let score = self.score(G::own_position(position));
        self.game().checked(score)
    }
    fn value(&mut self, position: &AnyPosition) -> Result<Value> {
        let value = self.value(G::own_position(position));
        self.game().checked(value)
    }
    fn solution(&mut self, position: &AnyPosition) -> Result<(Value, Vec<AnyMove>)> {
        let solution = self.solution(G::own_position(position));
        let solution = self.game().checked(solution)?;
        let moves = solution.best_moves().iter().cloned().map(G::any_move);
        Ok((solution.value(), moves.collect()))
    }
    fn known(&mut self, position: &AnyPosition) -> Bounds {
        Solver::known(self, G::own_position(position))
    }
    fn nodes(&self) -> u64 {
        self.nodes()
    }
}
