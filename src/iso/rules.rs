//! A game behind numbers: the one part of a comparison that is compiled for each game.

use super::difference::is_shown;
use super::replay::Replay;
use crate::error::{Error, Limit, Result, excerpt};
use crate::forward::forward;
use crate::game::{Game, broken, final_score};
use crate::graph::{Explorer, Graph, Options};
use crate::limits::Meter;
use crate::store::{DeepList, Positions};
use crate::value::Score;

/// A game in which being stuck is an ending, so that it shows as soon as a position is found.
pub(super) struct StuckEnds<'g, G> {
    game: &'g G,
}

impl<'g, G: Game> StuckEnds<'g, G> {
    pub(super) fn new(game: &'g G) -> Self {
        Self { game }
    }

    /// Finds the start, and expands nothing.
    pub(super) fn rules(&'g self, meter: &mut Meter) -> Result<TypedRules<'g, G>> {
        let options = Options {
            labels: true,
            ..Options::default()
        };
        Ok(TypedRules {
            game: self.game,
            explorer: Explorer::new(self, &self.start(), options, meter)?,
        })
    }
}

impl<G: Game> Game for StuckEnds<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    #[inline]
    fn ending(&self, position: &G::Position) -> Option<Score> {
        final_score(self.game, position)
    }

    forward!(start, moves_and_play, keeps_turn);
    forward!(canonical_and_key, names_and_picture);
}

/// The rules of any game, with nodes for its positions and labels for its moves.
pub(super) trait Rules {
    /// The newest layer, and the edges that lead to it.
    fn graph(&self) -> &Graph;

    /// The number of distinct moves so far.
    fn labels(&self) -> usize;

    fn expand_layer(&mut self, meter: &mut Meter) -> Result<()>;

    /// The name of each label's move, at the goal of `replay` that has its number.
    fn move_names(&self, replay: &Replay, meter: &mut Meter) -> Result<DeepList<String>, Limit>;

    /// The names of those moves of a line that a sentence [shows](is_shown).
    fn line_names(&self, line: &[u32], meter: &mut Meter) -> Result<DeepList<String>, Limit>;

    /// The error for a move that is listed twice at the one goal of `replay`.
    fn listed_twice(&self, replay: &Replay, label: u32, meter: &mut Meter) -> Result<Error, Limit>;
}

pub(super) struct TypedRules<'g, G: Game> {
    game: &'g G,
    explorer: Explorer<'g, StuckEnds<'g, G>>,
}

impl<G: Game> TypedRules<'_, G> {
    /// The move of each label.
    pub(super) fn moves(&self) -> &[G::Move] {
        self.explorer.moves()
    }

    /// What finds the node of a position.
    pub(super) fn into_positions(self) -> Positions<G::Position> {
        self.explorer.into_graph_and_positions().1
    }

    /// The move of each label. The memory of the positions is given back.
    pub(super) fn into_moves(self) -> DeepList<G::Move> {
        self.explorer.into_graph().1
    }

    /// The start, and the position after each step.
    pub(super) fn positions(
        &self,
        replay: &Replay,
        meter: &mut Meter,
    ) -> Result<DeepList<G::Position>, Limit> {
        let mut played = DeepList::new(meter.budget());
        played.push(self.game.start())?;
        for &(from, label) in &replay.steps {
            meter.tick()?;
            let mv = &self.moves()[label as usize];
            played.push(self.game.play(&played[from as usize], mv))?;
        }
        Ok(played)
    }
}

impl<G: Game> Rules for TypedRules<'_, G> {
    fn graph(&self) -> &Graph {
        self.explorer.graph()
    }

    fn labels(&self) -> usize {
        self.moves().len()
    }

    fn expand_layer(&mut self, meter: &mut Meter) -> Result<()> {
        self.explorer.forget_expanded();
        (self.explorer).expand_to_depth(self.graph().layer_count(), meter)
    }

    fn move_names(&self, replay: &Replay, meter: &mut Meter) -> Result<DeepList<String>, Limit> {
        let positions = self.positions(replay, meter)?;
        let mut names = DeepList::new(meter.budget());
        for (label, &goal) in replay.goals.iter().enumerate() {
            meter.tick()?;
            let mv = &self.moves()[label];
            names.push(self.game.move_name(&positions[goal as usize], mv))?;
        }
        Ok(names)
    }

    fn line_names(&self, line: &[u32], meter: &mut Meter) -> Result<DeepList<String>, Limit> {
        let (mut position, mut names) = (self.game.start(), DeepList::new(meter.budget()));
        for (ply, &label) in line.iter().enumerate() {
            meter.tick()?;
            let mv = &self.moves()[label as usize];
            if is_shown(ply, line.len()) {
                names.push(self.game.move_name(&position, mv))?;
            }
            position = self.game.play(&position, mv);
        }
        Ok(names)
    }

    fn listed_twice(&self, replay: &Replay, label: u32, meter: &mut Meter) -> Result<Error, Limit> {
        let position = &self.positions(replay, meter)?[replay.goals[0] as usize];
        let name = (self.game).move_name(position, &self.moves()[label as usize]);
        let reason = format!("it lists the move {} twice", excerpt(&name));
        Ok(broken(self.game, "moves", position, reason))
    }
}
