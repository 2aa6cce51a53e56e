//! The chance that a careful player beats one who moves at random.

use super::fraction::Fraction;
use crate::error::Limit;
use crate::graph::{Cycle, Edge, Graph, NodeId};
use crate::limits::Meter;
use crate::store::Interner;
use crate::value::{Outcome, Value};

/// A node, and whether the careful player is to move in it.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) node: NodeId,
    pub(super) is_ours: bool,
}

impl Turn {
    pub(super) fn after(self, edge: Edge) -> Self {
        Self {
            node: edge.target(),
            is_ours: self.is_ours == edge.keeps_turn(),
        }
    }

    fn index(self) -> usize {
        2 * self.node as usize + usize::from(self.is_ours)
    }
}

/// Two places that no chance has.
const UNKNOWN: u32 = u32::MAX;
const PENDING: u32 = u32::MAX - 1;

/// Works out chances on demand. The careful player never gives up any score, and within that rule
/// picks the move with the best chance.
pub(super) struct Chances<'a> {
    graph: &'a Graph,
    values: &'a [Value],
    /// Few chances differ, so each turn holds only a place among these.
    distinct: Interner<Fraction>,
    places: Vec<u32>,
}

impl<'a> Chances<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        values: &'a [Value],
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        Ok(Self {
            graph,
            values,
            distinct: Interner::new(meter.budget()),
            places: meter.filled(UNKNOWN, 2 * graph.len())?,
        })
    }

    /// The chance from `start` on, or a cycle that it depends on.
    pub(super) fn at(
        &mut self,
        start: Turn,
        meter: &mut Meter,
    ) -> Result<Result<Fraction, Cycle>, Limit> {
        // A turn is met twice: to stack the turns that it needs, and again once they are known.
        let mut stack = Vec::new();
        meter.push(&mut stack, (start, false))?;
        while let Some((turn, is_ready)) = stack.pop() {
            meter.tick()?;
            if is_ready {
                let chance = self.combine(turn);
                meter.advance((chance.words() as u64).pow(2))?;
                self.places[turn.index()] = self.distinct.add(chance, meter)?;
            } else if self.places[turn.index()] == PENDING {
                return Ok(Err(Cycle(turn.node)));
            } else if self.places[turn.index()] == UNKNOWN {
                self.places[turn.index()] = PENDING;
                meter.push(&mut stack, (turn, true))?;
                for next in self.next_turns(turn) {
                    meter.push(&mut stack, (next, false))?;
                }
            }
        }
        meter.free(stack);
        Ok(Ok(self.known(start).clone()))
    }

    fn known(&self, turn: Turn) -> &Fraction {
        &self.distinct[..][self.places[turn.index()] as usize]
    }

    fn is_won(&self, turn: Turn) -> bool {
        let value = self.values[turn.node as usize];
        (if turn.is_ours { value } else { -value }).outcome() == Outcome::Win
    }

    /// The turns on which this one's chance depends: none once the win is certain.
    fn next_turns(&self, turn: Turn) -> impl Iterator<Item = Turn> + use<'a> {
        let values = self.values;
        let holds = move |edge: &&Edge| {
            let worth = values[edge.target() as usize].before_move(edge.keeps_turn());
            !turn.is_ours || worth.score() == values[turn.node as usize].score()
        };
        let edges = match self.is_won(turn) {
            true => &[],
            false => self.graph.edges(turn.node),
        };
        edges
            .iter()
            .filter(holds)
            .map(move |&edge| turn.after(edge))
    }

    fn combine(&self, turn: Turn) -> Fraction {
        let mut chances = self
            .next_turns(turn)
            .map(|next| self.known(next))
            .peekable();
        match chances.peek() {
            None => Fraction::new(self.is_won(turn), true),
            Some(&first) if turn.is_ours => chances.fold(first, Ord::max).clone(),
            Some(_) => Fraction::mean(chances),
        }
    }
}
