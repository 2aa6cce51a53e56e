//! Which of several equally good moves does best against a fallible opponent.

use super::chance::{Chances, Turn};
use super::fraction::Fraction;
use crate::error::{Limit, Result};
use crate::game::Game;
use crate::graph::{Cycle, Edge, Explorer, Graph, Options};
use crate::limits::{Charge, Limits, Meter, heap_bytes};
use crate::store::{DeepList, List, sort};
use crate::value::{Outcome, Value};

/// A move, and what it promises against perfect and against random play. From [`rank_moves`].
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::{Game, Value, strategy};
///
/// let game = LineGame::fifteen();
/// let ranking = strategy::rank_moves(&game, &game.start())?;
/// let best = &ranking[0];
/// assert_eq!((*best.mv(), best.value()), (2, Value::DRAW));
/// assert_eq!((best.losing_replies(), best.replies()), (7, 8));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RankedMove<M> {
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    mv: M,
    value: Value,
    winning_chance: Fraction,
    replies: usize,
    losing_replies: usize,
}

impl<M> RankedMove<M> {
    /// The move.
    pub fn mv(&self) -> &M {
        &self.mv
    }

    /// What it is worth against best play. The plies include the move itself.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The exact chance of winning against an opponent who picks uniformly among the legal moves.
    ///
    /// After this move its player takes no risk: of the moves that keep the score against best
    /// play, they pick the one with the best chance.
    pub fn winning_chance(&self) -> &Fraction {
        &self.winning_chance
    }

    /// The opponent's answers to the move: none if it ends the game or keeps the turn.
    pub fn replies(&self) -> usize {
        self.replies
    }

    /// The answers after which the opponent loses against best play.
    pub fn losing_replies(&self) -> usize {
        self.losing_replies
    }

    /// The share of the replies that lose; 0 if there is no reply.
    pub fn losing_share(&self) -> Fraction {
        Fraction::new(self.losing_replies, self.replies.max(1))
    }
}

/// A position's moves, the best first: by value, then by the chance of winning against random play,
/// then by the share of replies that lose. What is still tied stays in the order of [`Game::moves`].
///
/// It visits every position that can be reached from this one.
///
/// # Errors
///
/// [`Error::EndlessPlay`](crate::Error::EndlessPlay) if a position can repeat before a win is
/// certain, or if the positions do not fit the default [`Limits`].
pub fn rank_moves<G: Game>(game: &G, position: &G::Position) -> Result<Vec<RankedMove<G::Move>>> {
    rank_moves_within(game, position, &Limits::new())
}

/// [`rank_moves`] within the given limits.
///
/// # Errors
///
/// As for [`rank_moves`].
pub fn rank_moves_within<G: Game>(
    game: &G,
    position: &G::Position,
    limits: &Limits,
) -> Result<Vec<RankedMove<G::Move>>> {
    let meter = &mut Meter::start(limits);
    let explorer = Explorer::whole(game, position, Options::default(), meter)?;
    let ranking = rank_edges(explorer.graph(), meter)?;
    let (mut ranking, _digits) = ranking.map_err(|cycle| explorer.endless_play(cycle, meter))?;
    let mut moves = DeepList::new(meter.budget());
    if !ranking.is_empty() {
        moves.set_to_moves(game.moves(position), meter)?;
    }
    let mut named = List::with_capacity(ranking.len(), meter.budget())?;
    for ranked in ranking.drain(..) {
        meter.tick()?;
        let Some(mv) = moves.get(ranked.mv) else {
            continue;
        };
        named.push(RankedMove {
            mv: mv.clone(),
            value: ranked.value,
            winning_chance: ranked.winning_chance,
            replies: ranked.replies,
            losing_replies: ranked.losing_replies,
        })?;
    }
    Ok(named.into_vec())
}

/// The places of the root's edges, and the charge for the digits of their chances.
type Ranking = (List<RankedMove<usize>>, Charge);

fn rank_edges(graph: &Graph, meter: &mut Meter) -> Result<Result<Ranking, Cycle>, Limit> {
    let values = graph.values(meter)?;
    let mut chances = Chances::new(graph, &values, meter)?;
    let worth = |edge: &Edge| values[edge.target() as usize].before_move(edge.keeps_turn());
    let root = Turn {
        node: Graph::ROOT,
        is_ours: true,
    };
    let (mut ranking, mut digits) = (List::new(meter.budget()), Charge::new(meter.budget()));
    for (mv, edge) in graph.edges(Graph::ROOT).iter().enumerate() {
        let replies = match edge.keeps_turn() {
            true => &[],
            false => graph.edges(edge.target()),
        };
        meter.advance(replies.len() as u64)?;
        let loses = |reply: &&Edge| worth(reply).outcome() == Outcome::Loss;
        let winning_chance = match chances.at(root.after(*edge), meter)? {
            Ok(chance) => chance,
            Err(cycle) => return Ok(Err(cycle)),
        };
        digits.add(heap_bytes(&winning_chance))?;
        ranking.push(RankedMove {
            mv,
            value: worth(edge),
            winning_chance,
            replies: replies.len(),
            losing_replies: replies.iter().filter(loses).count(),
        })?;
    }
    let order = |a: &RankedMove<usize>, b: &RankedMove<usize>| {
        let by_chance = (b.value, &b.winning_chance).cmp(&(a.value, &a.winning_chance));
        let [ours, theirs] =
            [(a, b), (b, a)].map(|(a, b)| a.losing_replies as u64 * b.replies.max(1) as u64);
        by_chance.then(theirs.cmp(&ours)).then(a.mv.cmp(&b.mv))
    };
    sort(&mut ranking, order, meter)?;
    Ok(Ok((ranking, digits)))
}
