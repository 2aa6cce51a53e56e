//! How large a game is.

use std::ops::Range;

use super::cardinal::Cardinal;
use super::expansion::Expand;
use super::explorer::{Explorer, Options};
use super::lines::{Tally, Wave};
use super::structure::{Graph, NodeId};
use crate::error::{Limit, Result};
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::value::Player;

/// Past this many edges, a graph that is still layered is taken to stay so, and they are dropped.
const MOST_EDGES_KEPT: usize = 1 << 24;

/// The size of a game, from [`census`].
///
/// A *position* is counted once, however many lines of play lead to it. A *node* of the game tree
/// is a line of play, the empty one included, and a *leaf* is a line that ends the game.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::{Player, census};
///
/// let counts = census(&LineGame::tic_tac_toe())?;
/// assert_eq!(counts.positions(), 5_478);
/// assert_eq!(counts.nodes(), 549_946);
/// assert_eq!(counts.wins(Player::First), 131_184);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Census {
    positions_by_depth: Vec<u64>,
    final_positions: u64,
    nodes: Cardinal,
    leaves: Cardinal,
    first_wins: Cardinal,
    second_wins: Cardinal,
    draws: Cardinal,
}

impl Census {
    fn new(graph: &Graph, final_positions: u64, tally: Tally) -> Self {
        let ([second_wins, draws, first_wins], inner) = tally.finish();
        let leaves = draws.clone().plus(&first_wins).plus(&second_wins);
        let layers = (0..graph.layer_count()).map(|depth| graph.layer(depth).len() as u64);
        Self {
            positions_by_depth: layers.collect(),
            final_positions,
            nodes: inner.plus(&leaves),
            leaves,
            first_wins,
            second_wins,
            draws,
        }
    }

    /// Counts a complete graph.
    pub(crate) fn of_graph(graph: &Graph, meter: &mut Meter) -> Result<Self, Limit> {
        let final_positions = count_final(graph, graph.nodes(), meter)?;
        Ok(Self::new(graph, final_positions, Tally::of(graph, meter)?))
    }

    /// The distinct positions that can be reached, the start included. Mirror images count apart.
    pub fn positions(&self) -> u64 {
        (self.positions_by_depth.iter().copied()).fold(0, u64::saturating_add)
    }

    /// The positions by the length of the shortest line to them, from 0 on.
    pub fn positions_by_depth(&self) -> &[u64] {
        &self.positions_by_depth
    }

    /// The positions in which the game is over, by an ending or for want of a move.
    pub fn final_positions(&self) -> u64 {
        self.final_positions
    }

    /// The nodes of the game tree. They are infinite exactly if a position can repeat.
    pub fn nodes(&self) -> &Cardinal {
        &self.nodes
    }

    /// The leaves of the game tree: the different games that can be played to the end.
    pub fn leaves(&self) -> &Cardinal {
        &self.leaves
    }

    /// The leaves that `player` wins, by any score.
    pub fn wins(&self, player: Player) -> &Cardinal {
        match player {
            Player::First => &self.first_wins,
            Player::Second => &self.second_wins,
        }
    }

    /// The leaves that are drawn. Endless play reaches no leaf, and is not among them.
    pub fn draws(&self) -> &Cardinal {
        &self.draws
    }
}

/// Counts a game's positions, and the nodes and leaves of its tree, without unfolding the tree.
///
/// Where a position can repeat, the positions are counted as ever, and each count of lines that has
/// no end is [`Cardinal::Infinite`].
///
/// [`Game::moves`] is called once for each position that has no ending, with one exception. A game
/// that shows no position at two depths in its first 2<sup>24</sup> moves is counted without
/// keeping them, and the count starts over if it shows one later.
///
/// # Errors
///
/// The positions do not fit the default [`Limits`], a score is `i32::MIN`, or a
/// [`key`](Game::key) is missing or too long.
pub fn census<G: Game>(game: &G) -> Result<Census> {
    census_within(game, &Limits::new())
}

/// [`census`] within the given limits.
///
/// # Errors
///
/// As for [`census`].
pub fn census_within<G: Game>(game: &G, limits: &Limits) -> Result<Census> {
    count(game, MOST_EDGES_KEPT, &mut Meter::start(limits))
}

fn count<G: Game>(game: &G, most_edges_kept: usize, meter: &mut Meter) -> Result<Census> {
    let explore = |meter: &mut _| Explorer::new(game, &game.start(), Options::default(), meter);
    let mut explorer = explore(meter)?;
    if let Some(census) = count_layers(&mut explorer, most_edges_kept, meter)? {
        return Ok(census);
    }
    if explorer.graph().has_forgotten() {
        drop(explorer);
        explorer = explore(meter)?;
    }
    explorer.expand_until(usize::MAX, meter)?;
    let (graph, _) = explorer.into_graph();
    Ok(Census::of_graph(&graph, meter)?)
}

/// Counts the layers as they are found. `None` if the graph turns out not to be layered.
fn count_layers(
    explorer: &mut dyn Expand,
    most_edges_kept: usize,
    meter: &mut Meter,
) -> Result<Option<Census>> {
    let (mut wave, mut final_positions) = (Wave::new(meter)?, 0);
    for depth in 0.. {
        explorer.expand_to_depth(depth + 1, meter)?;
        let graph = explorer.graph_mut();
        if !graph.is_layered() {
            break;
        }
        wave.advance(graph, depth, meter)?;
        final_positions += count_final(graph, graph.layer(depth), meter)?;
        if graph.is_complete() {
            return Ok(Some(Census::new(graph, final_positions, wave.finish())));
        }
        if graph.has_forgotten() || graph.edge_count() > most_edges_kept {
            graph.forget_expanded();
        }
    }
    Ok(None)
}

fn count_final(graph: &Graph, nodes: Range<NodeId>, meter: &mut Meter) -> Result<u64, Limit> {
    let mut count = 0;
    for node in nodes {
        meter.tick()?;
        count += u64::from(graph.edge_range(node).is_empty());
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Steps east or north on a grid, and one jump from the far corner back to `back_to`.
    struct Grid {
        back_to: Option<(u8, u8)>,
    }

    impl Game for Grid {
        type Position = (u8, u8);
        type Move = (u8, u8);

        fn start(&self) -> (u8, u8) {
            (0, 0)
        }
        fn moves(&self, &(x, y): &(u8, u8)) -> impl IntoIterator<Item = (u8, u8)> {
            let steps = [(x + 1, y), (x, y + 1)].into_iter();
            let jump = self.back_to.filter(|_| (x, y) == (5, 5));
            steps.filter(|&(x, y)| x <= 5 && y <= 5).chain(jump)
        }
        fn play(&self, _: &(u8, u8), to: &(u8, u8)) -> (u8, u8) {
            *to
        }
    }

    #[test]
    fn dropping_the_edges_changes_no_count() {
        for (back_to, leaves) in [(None, 252), (Some((1, 1)), 0)] {
            let meter = || Meter::start(&Limits::new());
            let counts = count(&Grid { back_to }, 3, &mut meter()).unwrap();
            assert_eq!(
                (counts.positions(), counts.leaves().to_u64()),
                (36, Some(leaves))
            );
            assert_eq!(counts, census(&Grid { back_to }).unwrap());
        }
    }
}
