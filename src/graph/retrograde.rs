//! The value of every node, found backwards from the ends of play.

use std::cmp::Reverse;

use super::order::Predecessors;
use super::structure::Graph;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;
use crate::value::{Outcome, Score, Value};

impl Graph {
    /// The value of every node. Endless play is a draw, and so is a node that
    /// is neither expanded nor has an ending.
    pub(crate) fn values(&self, meter: &mut Meter) -> Result<List<Value>, Limit> {
        let mut values = List::filled(Value::DRAW, self.len(), meter)?;
        if self.is_layered() {
            self.sweep(&mut values, meter)?;
        } else {
            self.spread(&mut values, meter)?;
        }
        Ok(values)
    }

    /// Where every edge leads to a later node, one pass from the last node is enough.
    fn sweep(&self, values: &mut [Value], meter: &mut Meter) -> Result<(), Limit> {
        for node in self.nodes().rev() {
            let edges = self.edges(node);
            meter.advance(1 + edges.len() as u64)?;
            let best = edges
                .iter()
                .map(|edge| values[edge.target() as usize].before_move(edge.keeps_turn()))
                .max();
            let at_the_end = || Value::new(self.final_score(node).unwrap_or(Score::DRAW), 0);
            values[node as usize] = best.unwrap_or_else(at_the_end);
        }
        Ok(())
    }

    /// Settles wins and losses by falling stakes, and at equal stakes by rising length.
    ///
    /// In that order the first winning move that a node hears of is its best one, and so is the
    /// last of its losing moves. What is never settled is a draw.
    fn spread(&self, values: &mut [Value], meter: &mut Meter) -> Result<(), Limit> {
        let predecessors = Predecessors::new(self, meter)?;
        // The moves of each node that are not known to lose; 0 once the node is settled.
        let mut hopes = List::filled(0_u32, self.len(), meter)?;
        let mut ends = List::new(meter.budget());
        for node in self.nodes() {
            meter.tick()?;
            hopes[node as usize] = self.edges(node).len() as u32;
            if let Some(score) = self.final_score(node).filter(|&score| score != Score::DRAW) {
                values[node as usize] = Value::new(score, 0);
                ends.push(node)?;
            }
        }
        ends.sort_unstable_by_key(|&node| Reverse(stake(values[node as usize])));
        let (mut settled, mut ends) = (List::new(meter.budget()), &ends[..]);
        while let Some(&first) = ends.first() {
            let is_alike =
                |&node: &u32| stake(values[node as usize]) == stake(values[first as usize]);
            let alike;
            (alike, ends) = ends.split_at(ends.partition_point(is_alike));
            settled.clear();
            settled.extend_from_slice(alike)?;
            let mut next = 0;
            while let Some(&node) = settled.get(next) {
                next += 1;
                meter.tick()?;
                for edge in predecessors.of(node) {
                    meter.tick()?;
                    let parent = edge.target() as usize;
                    if hopes[parent] == 0 {
                        continue;
                    }
                    let value = values[node as usize].before_move(edge.keeps_turn());
                    hopes[parent] = match value.outcome() {
                        Outcome::Win => 0,
                        _ => hopes[parent] - 1,
                    };
                    if hopes[parent] == 0 {
                        values[parent] = value;
                        settled.push(edge.target())?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn stake(value: Value) -> u32 {
    value.score().get().unsigned_abs()
}
