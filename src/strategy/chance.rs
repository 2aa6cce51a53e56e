//! The chance that a careful player beats one who moves at random.

use super::fraction::Fraction;
use crate::error::Limit;
use crate::graph::{Cycle, Edge, Graph, NodeId};
use crate::limits::Meter;
use crate::store::{Interner, List, Step, Walk};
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
    places: List<u32>,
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
            places: List::filled(UNKNOWN, 2 * graph.len(), meter)?,
        })
    }

    /// The chance from `start` on, or a cycle that it depends on.
    pub(super) fn at(
        &mut self,
        start: Turn,
        meter: &mut Meter,
    ) -> Result<Result<Fraction, Cycle>, Limit> {
        let (mut walk, mut next) = (Walk::new(meter.budget()), Some(Step::Child(start)));
        while let Some(step) = next {
            match step {
                Step::Child(turn) => match self.places[turn.index()] {
                    PENDING => return Ok(Err(Cycle(turn.node))),
                    UNKNOWN => {
                        self.places[turn.index()] = PENDING;
                        walk.enter(turn, self.next_turns(turn).rev())?;
                    }
                    _ => {}
                },
                Step::Leave(turn) => {
                    let chance = self.combine(turn, meter)?;
                    self.places[turn.index()] = self.distinct.add(chance, meter)?;
                }
            }
            next = walk.step(meter)?;
        }
        Ok(Ok(self.known(start).clone()))
    }

    fn known(&self, turn: Turn) -> &Fraction {
        &self.distinct[self.places[turn.index()] as usize]
    }

    fn is_won(&self, turn: Turn) -> bool {
        let value = self.values[turn.node as usize];
        (if turn.is_ours { value } else { -value }).outcome() == Outcome::Win
    }

    /// The turns on which this one's chance depends: none once the win is certain.
    fn next_turns(&self, turn: Turn) -> impl DoubleEndedIterator<Item = Turn> + Clone + use<'a> {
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

    fn combine(&self, turn: Turn, meter: &mut Meter) -> Result<Fraction, Limit> {
        let mut chances = self
            .next_turns(turn)
            .map(|next| self.known(next))
            .peekable();
        match chances.peek() {
            None => Ok(Fraction::new(self.is_won(turn), true)),
            Some(&first) if turn.is_ours => chances
                .try_fold(first, |best, chance| {
                    meter.tick().map(|()| best.max(chance))
                })
                .cloned(),
            Some(_) => Fraction::mean(chances, meter),
        }
    }
}
