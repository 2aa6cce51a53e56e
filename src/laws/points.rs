//! The law of `banked`, along every line of a complete graph.

use super::hints::Hints;
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::limits::Meter;
use crate::store::{List, Step, Walk};
use crate::value::{Score, Value};

pub(super) const REPEATS: &str = "play from here can meet a position that repeats";

pub(super) fn gets_stuck(position: String) -> String {
    format!("play from here can end in {position} with no move and no ending")
}

pub(super) fn other_ending(names: [String; 2], endings: [Option<i64>; 2], points: i64) -> String {
    let [with, without] = names;
    match endings {
        [Some(ours), Some(theirs)] => format!(
            "the same moves end with {ours} in {with} and {theirs} in {without}, which differ by \
             {}, not {points}",
            ours - theirs
        ),
        [Some(_), _] => format!("play ends in {with}, and goes on in {without}"),
        _ => format!("play goes on in {with}, and ends in {without}"),
    }
}

/// A lead, for the player to move after a move.
pub(super) fn seen_after(points: i64, keeps_turn: bool) -> i64 {
    if keeps_turn { points } else { -points }
}

/// What `banked` says of a node.
#[derive(Clone, Copy)]
pub(super) struct Banked {
    pub(super) node: NodeId,
    pub(super) points: Score,
    /// `None` if the position without the points was not explored.
    pub(super) rest: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Ahead,
    Open,
    Done,
}

/// Tests the claims, all in about one pass over the graph.
pub(super) fn judge(
    game: &mut dyn Hints,
    claims: &[Banked],
    values: &[Value],
    meter: &mut Meter,
) -> Result<()> {
    if claims.is_empty() {
        return Ok(());
    }
    let mut visits = List::filled(Visit::Ahead, values.len(), meter)?;
    let mut leaders = List::collect(game.graph().nodes(), meter)?;
    for claim in claims {
        ends_by_rule(game, claim.node, &mut visits, meter)?;
        if let Some(rest) = claim.rest {
            let first = ([claim.node, rest], claim.points.get().into());
            ends_higher(game, first, values, &mut leaders, meter)?;
        }
    }
    Ok(())
}

fn refusal(game: &dyn Hints, node: NodeId, reason: String) -> Error {
    Error::BrokenLaw {
        method: "banked",
        position: game.describe(node),
        reason,
    }
}

/// Tests that every line from `root` comes to an ending.
fn ends_by_rule(
    game: &dyn Hints,
    root: NodeId,
    visits: &mut [Visit],
    meter: &mut Meter,
) -> Result<()> {
    meter.tick()?;
    if visits[root as usize] == Visit::Done {
        return Ok(());
    }
    let (graph, mut walk) = (game.graph(), Walk::new(meter.budget()));
    visits[root as usize] = Visit::Open;
    walk.enter(root, graph.edges(root).iter())?;
    while let Some(step) = walk.step(meter)? {
        match step {
            Step::Child(edge) => match visits[edge.target() as usize] {
                Visit::Done => {}
                Visit::Open => return Err(refusal(game, root, REPEATS.into())),
                Visit::Ahead => {
                    visits[edge.target() as usize] = Visit::Open;
                    walk.enter(edge.target(), graph.edges(edge.target()).iter())?;
                }
            },
            Step::Leave(node) if graph.edges(node).is_empty() && graph.ending(node).is_none() => {
                return Err(refusal(game, root, gets_stuck(game.describe(node))));
            }
            Step::Leave(node) => visits[node as usize] = Visit::Done,
        }
    }
    Ok(())
}

/// Tests that every line from one node ends higher by so many points than from another.
///
/// Nodes whose lines all differ by a constant form a class, and that constant is the difference of
/// their scores. So two nodes of one class need no second look, as in Hopcroft and Karp's test.
fn ends_higher(
    game: &mut dyn Hints,
    first: ([NodeId; 2], i64),
    values: &[Value],
    leaders: &mut [NodeId],
    meter: &mut Meter,
) -> Result<()> {
    let (origin, mut waiting) = (first.0[0], List::new(meter.budget()));
    let mut next = Some(first);
    while let Some((nodes, points)) = next.take().or_else(|| waiting.pop()) {
        meter.tick()?;
        let endings = nodes.map(|node| game.graph().ending(node).map(|it| it.get().into()));
        let [ours, theirs] = nodes.map(|node| i64::from(values[node as usize].score().get()));
        let is_even = ours - theirs == points;
        if endings != [None; 2] {
            if is_even && !endings.contains(&None) {
                continue;
            }
            let reason = other_ending(nodes.map(|node| game.describe(node)), endings, points);
            return Err(refusal(game, origin, reason));
        }
        let [leader, other] = nodes.map(|node| leader_of(node, leaders));
        if leader != other {
            leaders[leader.max(other) as usize] = leader.min(other);
            for &place in &game.pair_moves(origin, nodes, meter)? {
                let [ours, theirs] = [0, 1].map(|it| game.graph().edges(nodes[it])[place[it]]);
                let points = seen_after(points, ours.keeps_turn());
                waiting.push(([ours.target(), theirs.target()], points))?;
            }
        }
        if !is_even {
            let [with, without] = nodes.map(|node| game.describe(node));
            let reason = format!(
                "best play scores {ours} from {with} and {theirs} from {without}, which differ by \
                 {}, not {points}",
                ours - theirs
            );
            return Err(refusal(game, origin, reason));
        }
    }
    Ok(())
}

fn leader_of(mut node: NodeId, leaders: &mut [NodeId]) -> NodeId {
    while leaders[node as usize] != node {
        leaders[node as usize] = leaders[leaders[node as usize] as usize];
        node = leaders[node as usize];
    }
    node
}
