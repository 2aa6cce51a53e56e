//! Explores a position's future, together with every position that the hints bring in.

use super::inspection::{CHANGES, Inspector};
use super::listing::{list, list_moves, set_to};
use super::playout::{MOST_PLIES, never_ends};
use super::report::Report;
use super::verdict::{self, Claims, Hints};
use crate::error::{Result, quote};
use crate::game::{Game, broken, describe};
use crate::graph::{Edge, Explorer, Graph, NodeId, Options};
use crate::hash::hash_of;
use crate::limits::Meter;
use crate::nimber::Nimber;
use crate::store::{DeepList, Interner, List};
use crate::value::{Bounds, Value};

/// How many of the moves into a position are tested for making one that goes on alike.
const ARRIVALS_COMPARED: u8 = 4;

/// Whole positions are kept, since keys are on trial too.
pub(super) const KEEP_POSITIONS: Options = Options {
    positions: true,
    labels: false,
    fold: false,
};

/// Tests every law on all that follows `root`.
pub(super) fn survey<'g, G: Game>(
    inspector: &mut Inspector<'g, G>,
    root: &G::Position,
    report: &mut Report,
    meter: &mut Meter,
) -> Result<Explorer<'g, G>> {
    let mut survey = Survey {
        explorer: Explorer::new(inspector.game, root, KEEP_POSITIONS, meter)?,
        moves: DeepList::new(meter.budget()),
        inspector,
    };
    run(&mut survey, report, meter)?;
    Ok(survey.explorer)
}

fn run(game: &mut dyn Rules, report: &mut Report, meter: &mut Meter) -> Result<()> {
    let mut claims = Claims::new(meter.budget());
    let (mut digests, mut judged) = (List::new(meter.budget()), 0);
    for round in 1_u32.. {
        let first = game.graph().expanded() as NodeId;
        while !game.graph().is_complete() {
            // Each position is inspected before the explorer relies on it.
            let depth = game.graph().layer_count();
            for node in digests.len() as NodeId..game.graph().nodes().end {
                if depth > MOST_PLIES + 1 {
                    return Err(never_ends(game.describe(node), depth - 1));
                }
                digests.push(game.inspect(node, report, meter)?)?;
            }
            game.expand_to_depth(depth, meter)?;
        }
        let found = first..game.graph().nodes().end;
        // A false hint may bring in new positions for ever, so the verdict cannot wait for the end.
        if round.is_power_of_two() || found.is_empty() {
            let mut arrivals = List::filled(0, digests.len(), meter)?;
            for node in judged..found.end {
                game.retrace(node, digests[node as usize], &mut arrivals, meter)?;
            }
            verdict::judge(game, judged..found.end, &claims, report, meter)?;
            (claims, judged) = (Claims::new(meter.budget()), found.end);
        }
        if found.is_empty() {
            break;
        }
        for node in found {
            game.gather_claims(node, &mut claims, meter)?;
        }
    }
    report.positions += u64::from(judged);
    Ok(())
}

/// A [`Survey`] of any game.
trait Rules: Hints {
    fn inspect(&mut self, node: NodeId, report: &mut Report, meter: &mut Meter) -> Result<u64>;

    fn expand_to_depth(&mut self, depth: usize, meter: &mut Meter) -> Result<()>;

    /// Asks the rules again, later, and holds their answers against the graph.
    fn retrace(
        &mut self,
        node: NodeId,
        digest: u64,
        arrivals: &mut [u8],
        meter: &mut Meter,
    ) -> Result<()>;

    /// Notes what `canonical` and `split` say of a node, and adds the positions that they name.
    fn gather_claims(&mut self, node: NodeId, claims: &mut Claims, meter: &mut Meter)
    -> Result<()>;
}

struct Survey<'a, 'g, G: Game> {
    inspector: &'a mut Inspector<'g, G>,
    explorer: Explorer<'g, G>,
    moves: DeepList<G::Move>,
}

impl<G: Game> Survey<'_, '_, G> {
    fn position(&self, node: NodeId) -> &G::Position {
        &self.explorer.positions()[node as usize]
    }
}

impl<G: Game> Rules for Survey<'_, '_, G> {
    fn inspect(&mut self, node: NodeId, report: &mut Report, meter: &mut Meter) -> Result<u64> {
        (self.inspector).inspect(&self.explorer.positions()[node as usize], report, meter)
    }

    fn expand_to_depth(&mut self, depth: usize, meter: &mut Meter) -> Result<()> {
        self.explorer.expand_to_depth(depth, meter)
    }

    fn retrace(
        &mut self,
        node: NodeId,
        digest: u64,
        arrivals: &mut [u8],
        meter: &mut Meter,
    ) -> Result<()> {
        let (game, positions) = (self.inspector.game, self.explorer.positions());
        let (position, edges) = (&positions[node as usize], self.explorer.graph().edges(node));
        let changes = |method| Err(broken(game, method, position, CHANGES));
        if game.ending(position) != self.graph().ending(node) {
            return changes("ending");
        }
        list_moves(game, position, &mut self.moves, meter)?;
        if hash_of(&self.moves[..]) != digest || self.moves.len() != edges.len() {
            return changes("moves");
        }
        for (mv, edge) in self.moves.iter().zip(edges) {
            meter.tick()?;
            let (next, target) = (game.play(position, mv), edge.target() as usize);
            if next != positions[target] {
                return changes("play");
            } else if game.keeps_turn(position, mv) != edge.keeps_turn() {
                return changes("keeps_turn");
            } else if arrivals[target] < ARRIVALS_COMPARED {
                arrivals[target] += 1;
                self.inspector.compare(&next, &positions[target], meter)?;
            }
        }
        Ok(())
    }

    fn gather_claims(
        &mut self,
        node: NodeId,
        claims: &mut Claims,
        meter: &mut Meter,
    ) -> Result<()> {
        let (game, explorer) = (self.inspector.game, &mut self.explorer);
        let position = explorer.positions()[node as usize].clone();
        if let Some(canonical) = game.canonical(&position) {
            (claims.canonical).push((node, explorer.add_root(canonical, meter)?))?;
        }
        let (mut parts, first) = (DeepList::new(meter.budget()), claims.parts.len());
        let answer = || game.split(&position);
        if list(game, "split", &position, answer, &mut parts, meter)? {
            for part in &parts {
                claims.parts.push(explorer.add_root(part.clone(), meter)?)?;
            }
            claims.splits.push((node, first..claims.parts.len()))?;
        }
        Ok(())
    }
}

impl<G: Game> Hints for Survey<'_, '_, G> {
    fn graph(&self) -> &Graph {
        self.explorer.graph()
    }

    fn describe(&self, node: NodeId) -> String {
        describe(self.inspector.game, self.position(node))
    }

    fn bounds(&self, node: NodeId, threshold: Value) -> Bounds {
        self.inspector.game.bounds(self.position(node), threshold)
    }

    fn nimber(&self, node: NodeId) -> Option<Nimber> {
        self.inspector.game.nimber(self.position(node))
    }

    fn missed_move(
        &self,
        node: NodeId,
        is_best: &dyn Fn(Edge) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<String>> {
        let (game, position) = (self.inspector.game, self.position(node));
        let Some(listed) = game.shortlist(position) else {
            return Ok(None);
        };
        let (mut moves, mut shortlist) = (
            DeepList::of_moves(listed, meter)?,
            Interner::new(meter.budget()),
        );
        set_to(&mut shortlist, &moves, meter)?;
        list_moves(game, position, &mut moves, meter)?;
        let mut missed = None;
        for (mv, &edge) in moves.iter().zip(self.graph().edges(node)) {
            match is_best(edge) {
                true if shortlist.find(mv).is_some() => return Ok(None),
                true => missed = missed.or(Some(mv)),
                false => {}
            }
        }
        Ok(missed.map(|mv| quote(mv)))
    }
}
