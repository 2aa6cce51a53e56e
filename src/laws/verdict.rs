//! The laws that take a position's whole future to test.

use std::ops::Range;

use super::choices::Choices;
use super::inspection::legal_moves;
use super::{Report, broken, quote};
use crate::error::Result;
use crate::game::{Game, describe};
use crate::graph::{Edge, Explorer, NodeId};
use crate::hash::FastSet;
use crate::limits::{Limits, Meter};
use crate::nimber::Nimber;
use crate::value::{Bounds, Value};

/// What the hints say of one node in terms of others.
#[derive(Default)]
pub(super) struct Claims {
    pub(super) canonical: Vec<(NodeId, NodeId)>,
    /// Each node that was split, and where its parts lie in `parts`.
    pub(super) splits: Vec<(NodeId, Range<usize>)>,
    pub(super) parts: Vec<NodeId>,
}

impl Claims {
    pub(super) fn free(self, meter: &mut Meter) {
        meter.free(self.canonical);
        meter.free(self.splits);
        meter.free(self.parts);
    }
}

/// Tests the claims, and the other hints at `nodes`, against a complete graph.
pub(super) fn judge<G: Game>(
    game: &G,
    explorer: &Explorer<G>,
    nodes: Range<NodeId>,
    claims: &Claims,
    report: &mut Report,
    meter: &mut Meter,
) -> Result<()> {
    let charged = meter.memory();
    let mut judge = Judge {
        game,
        explorer,
        values: explorer.graph().values(meter)?.into_vec(),
        choices: None,
    };
    for &(node, canonical) in &claims.canonical {
        report.note("canonical");
        judge.canonical(node, canonical, meter)?;
    }
    for (node, parts) in &claims.splits {
        report.note("split");
        judge.split(*node, &claims.parts[parts.clone()], meter)?;
    }
    for node in nodes {
        meter.tick()?;
        if explorer.graph().ending(node).is_none() {
            judge.bounds(node, report)?;
            judge.shortlist(node, meter)?;
        }
        judge.nimber(node, report, meter)?;
    }
    meter.release(meter.memory() - charged);
    Ok(())
}

struct Judge<'a, G: Game> {
    game: &'a G,
    explorer: &'a Explorer<'a, G>,
    values: Vec<Value>,
    /// Worked out when a hint first needs them.
    choices: Option<Choices>,
}

impl<'a, G: Game> Judge<'a, G> {
    fn position(&self, node: NodeId) -> &'a G::Position {
        &self.explorer.positions()[node as usize]
    }

    fn refuse(&self, method: &'static str, node: NodeId, reason: String) -> Result<()> {
        Err(broken(self.game, method, self.position(node), reason))
    }

    fn choices(&mut self, meter: &mut Meter) -> Result<&mut Choices> {
        meter.tick()?;
        match &mut self.choices {
            Some(choices) => Ok(choices),
            none => Ok(none.insert(Choices::of(self.explorer.graph(), meter)?)),
        }
    }

    /// Asks with the thresholds at which a false bound would mislead a solver, and the usual ones.
    fn bounds(&self, node: NodeId, report: &mut Report) -> Result<()> {
        let value = self.values[node as usize];
        let near = (-2..=2).map(|step| Value::from_rank(value.rank() + step));
        let usual = [Value::DRAW, Value::win_in(u32::MAX)];
        let thresholds = near.chain(usual);
        for threshold in thresholds.filter(|&threshold| Bounds::UNKNOWN.contains(threshold)) {
            let bounds = self.game.bounds(self.position(node), threshold);
            if bounds != Bounds::UNKNOWN {
                report.note("bounds");
            }
            let (side, end) = match value {
                _ if bounds.contains(value) => continue,
                _ if value < bounds.lower() => ("least", bounds.lower()),
                _ => ("most", bounds.upper()),
            };
            let reason = format!("it says at {side} a {end}, and the value is a {value}");
            return self.refuse("bounds", node, reason);
        }
        Ok(())
    }

    fn shortlist(&self, node: NodeId, meter: &mut Meter) -> Result<()> {
        let (position, value) = (self.position(node), self.values[node as usize]);
        let Some(shortlist) = self.game.shortlist(position) else {
            return Ok(());
        };
        let shortlist: FastSet<_> = shortlist.into_iter().take(Limits::MOST_MOVES).collect();
        let worth =
            |edge: &Edge| self.values[edge.target() as usize].before_move(edge.keeps_turn());
        let moves = legal_moves(self.game, position, meter)?;
        let options = moves.iter().zip(self.explorer.graph().edges(node));
        let mut best_moves = options.filter_map(|(mv, edge)| (worth(edge) == value).then_some(mv));
        if let Some(first) = best_moves.clone().next()
            && !best_moves.any(|mv| shortlist.contains(mv))
        {
            let reason = format!("it lacks a best move, such as {} ({value})", quote(first));
            return self.refuse("shortlist", node, reason);
        }
        meter.free(moves);
        Ok(())
    }

    fn canonical(&mut self, node: NodeId, canonical: NodeId, meter: &mut Meter) -> Result<()> {
        if self.choices(meter)?.are_alike(node, canonical) {
            return Ok(());
        }
        let name = describe(self.game, self.position(canonical));
        let reason = match [canonical, node].map(|node| self.values[node as usize]) {
            [theirs, ours] if theirs == ours => format!("{name} does not offer the same choices"),
            [theirs, ours] => format!("{name} is a {theirs}, and this position a {ours}"),
        };
        self.refuse("canonical", node, reason)
    }

    fn nimber(&mut self, node: NodeId, report: &mut Report, meter: &mut Meter) -> Result<()> {
        let Some(claimed) = self.game.nimber(self.position(node)) else {
            return Ok(());
        };
        report.note("nimber");
        let reason = match self.choices(meter)?.nimber(node) {
            Ok(nimber) if nimber == claimed => return Ok(()),
            Ok(nimber) => format!("it says {claimed}, and the nimber is {nimber}"),
            Err(obstacle) => format!("play from here can meet {obstacle}"),
        };
        self.refuse("nimber", node, reason)
    }

    fn split(&mut self, node: NodeId, parts: &[NodeId], meter: &mut Meter) -> Result<()> {
        let choices = self.choices(meter)?;
        let total = (parts.iter()).try_fold(Nimber::ZERO, |total, &part| {
            choices.nimber(part).map(|nimber| total + nimber)
        });
        let reason = match (choices.nimber(node), total) {
            (Err(obstacle), _) => format!("play from here can meet {obstacle}"),
            (_, Err(obstacle)) => format!("play in a part can meet {obstacle}"),
            (Ok(whole), Ok(total)) if whole != total => {
                format!("the parts add up to {total}, and the nimber is {whole}")
            }
            _ if choices.is_sum(node, parts, meter)? => return Ok(()),
            _ => "the sum of the parts does not offer the same choices".to_owned(),
        };
        self.refuse("split", node, reason)
    }
}
