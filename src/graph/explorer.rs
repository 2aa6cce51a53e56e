//! The walker of all positions: breadth first, asking for each position's moves once.
//!
//! Only what touches a position is compiled for each game. The rest is in `expansion`.

use super::expansion::{BATCH, BATCH_BYTES, Batch, Expand};
use super::order::Cycle;
use super::structure::{Graph, NodeId};
use crate::error::{Error, Result};
use crate::game::{Game, broken, checked_ending, describe};
use crate::limits::Meter;
use crate::store::{DeepList, Interner, List, Positions, Queue};

/// What an [`Explorer`] does beyond finding the shape of the game. By default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// Keep every position, for [`Explorer::positions`]. The `key` hint is then not used.
    pub(crate) positions: bool,
    /// Keep the move of every edge, for [`Graph::labels`] and [`Explorer::moves`].
    pub(crate) labels: bool,
    /// Replace every position but the root by its `canonical` one.
    pub(crate) fold: bool,
}

/// Builds the [`Graph`] of the positions that can be reached from one, whole or in stages.
///
/// After an error it may only be dropped.
pub(crate) struct Explorer<'g, G: Game> {
    game: &'g G,
    root: G::Position,
    options: Options,
    graph: Graph,
    positions: Positions<G::Position>,
    /// The positions that wait to be expanded, if only keys are kept.
    queue: Queue<G::Position>,
    moves: Interner<G::Move>,
    /// The positions after the moves of the `batch`.
    arrivals: DeepList<G::Position>,
    batch: Batch,
}

impl<'g, G: Game> Explorer<'g, G> {
    /// Finds the root, and expands nothing.
    pub(crate) fn new(
        game: &'g G,
        root: &G::Position,
        options: Options,
        meter: &mut Meter,
    ) -> Result<Self> {
        let uses_keys = !options.positions && game.key(root).is_some();
        let budget = meter.budget();
        let mut explorer = Self {
            game,
            root: root.clone(),
            options,
            graph: Graph::new(budget),
            positions: Positions::new(uses_keys.then(|| game.key_bits()), budget),
            queue: Queue::new(budget),
            moves: Interner::new(budget),
            arrivals: DeepList::new(budget),
            batch: Batch::new(),
        };
        explorer.add_root(root.clone(), meter)?;
        explorer.graph.close_layer()?;
        Ok(explorer)
    }

    /// Finds and expands every position that can be reached from `root`.
    pub(crate) fn whole(
        game: &'g G,
        root: &G::Position,
        options: Options,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut explorer = Self::new(game, root, options, meter)?;
        explorer.expand_until(usize::MAX, meter)?;
        Ok(explorer)
    }

    /// The position's node, which is added if it is new. It need not be reachable; but if it is not,
    /// the graph's depths, lines and [`bottom_up`](Graph::bottom_up) order lose their meaning.
    pub(crate) fn add_root(&mut self, position: G::Position, meter: &mut Meter) -> Result<NodeId> {
        self.arrivals.push(position)?;
        self.number_arrivals(meter)?;
        Ok(self.batch.targets[0])
    }

    /// Expands the nodes above `depth`, and so finds those at `depth`.
    pub(crate) fn expand_to_depth(&mut self, depth: usize, meter: &mut Meter) -> Result<()> {
        (self as &mut dyn Expand).expand_to_depth(depth, meter)
    }

    /// Expands nodes until about `found` are found, or the graph is complete.
    pub(crate) fn expand_until(&mut self, found: usize, meter: &mut Meter) -> Result<()> {
        (self as &mut dyn Expand).expand_until(found, meter)
    }

    /// Finds the node of each arrival, and adds the new ones to the graph.
    #[inline(never)]
    fn number_arrivals(&mut self, meter: &mut Meter) -> Result<()> {
        let (game, batch) = (self.game, &mut self.batch);
        batch.prints.clear();
        for position in &self.arrivals {
            meter.tick()?;
            let print = self.positions.fingerprint(game, position)?;
            batch.prints.push(print);
        }
        let known = self.graph.len();
        batch.look_up(&mut self.positions, &mut self.arrivals, meter)?;
        let kept = self.positions.kept().get(known..);
        for (index, position) in kept.unwrap_or(&[]).iter().chain(&self.arrivals).enumerate() {
            meter.tick()?;
            let ending = checked_ending(game, position)?;
            self.graph.add_node(ending)?;
            batch.goes_on[index] = ending.is_none();
        }
        Ok(batch.enqueue(&mut self.arrivals, &mut self.queue)?)
    }

    #[inline(never)]
    fn add_label(&mut self, mv: G::Move, meter: &mut Meter) -> Result<()> {
        Ok(self.graph.add_label(self.moves.add(mv, meter)?)?)
    }

    #[inline]
    fn folded(&self, position: G::Position) -> G::Position {
        if self.options.fold {
            self.game.canonical(&position).unwrap_or(position)
        } else {
            position
        }
    }

    /// What is explored so far.
    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The position of each node. Needs [`Options::positions`].
    pub(crate) fn positions(&self) -> &[G::Position] {
        self.positions.kept()
    }

    /// The distinct moves, in the order in which they were met. Needs [`Options::labels`].
    pub(crate) fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The node that holds exactly this position, if it is found.
    pub(crate) fn find(&self, position: &G::Position) -> Option<NodeId> {
        self.positions.find(self.game, position)
    }

    /// One node's position, for a message. If it was not kept, a line to it is played again.
    pub(crate) fn position(&self, node: NodeId, meter: &mut Meter) -> Result<G::Position> {
        if let Some(position) = self.positions().get(node as usize) {
            return Ok(position.clone());
        }
        let mut position = self.root.clone();
        for &(_, choice) in &self.graph.line_to(node, meter)? {
            meter.tick()?;
            let Some(mv) = self.game.moves(&position).into_iter().nth(choice) else {
                return Err(broken(
                    self.game,
                    "moves",
                    &position,
                    "its answer changes between calls",
                ));
            };
            position = self.folded(self.game.play(&position, &mv));
        }
        Ok(position)
    }

    /// Every node after all of its targets, or [`Error::EndlessPlay`].
    pub(crate) fn bottom_up(&self, meter: &mut Meter) -> Result<List<NodeId>> {
        let order = self.graph.bottom_up(meter)?;
        order.map_err(|cycle| self.endless_play(cycle, meter))
    }

    /// [`Error::EndlessPlay`] with the position's name, or the error met in finding that.
    pub(crate) fn endless_play(&self, Cycle(node): Cycle, meter: &mut Meter) -> Error {
        match self.position(node, meter) {
            Ok(position) => Error::EndlessPlay {
                position: describe(self.game, &position),
            },
            Err(error) => error,
        }
    }

    /// Keeps the graph and the distinct moves.
    pub(crate) fn into_graph(self) -> (Graph, DeepList<G::Move>) {
        (self.graph, self.moves.into_items())
    }

    pub(crate) fn into_graph_and_positions(self) -> (Graph, Positions<G::Position>) {
        (self.graph, self.positions)
    }

    /// See [`Graph::forget_expanded`].
    pub(crate) fn forget_expanded(&mut self) {
        self.graph.forget_expanded();
    }
}

impl<G: Game> Expand for Explorer<'_, G> {
    fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    fn expand(&mut self, node: NodeId, meter: &mut Meter) -> Result<usize> {
        let game = self.game;
        let from = match self.positions.kept().get(node as usize) {
            Some(position) => position.clone(),
            None => self.queue.pop().expect("an open node is queued"),
        };
        let mut count = 0;
        for mv in game.moves(&from) {
            meter.tick()?;
            count += 1;
            Meter::allow_moves(count)?;
            self.batch.keep_turn[self.arrivals.len()] = game.keeps_turn(&from, &mv);
            self.arrivals.push(self.folded(game.play(&from, &mv)))?;
            if self.options.labels {
                self.add_label(mv, meter)?;
            }
            if self.arrivals.len() == BATCH || self.arrivals.owned_bytes() > BATCH_BYTES {
                self.flush(meter)?;
            }
        }
        Ok(count)
    }

    #[inline(never)]
    fn flush(&mut self, meter: &mut Meter) -> Result<()> {
        self.number_arrivals(meter)?;
        Ok(self.batch.add_edges(&mut self.graph)?)
    }
}
