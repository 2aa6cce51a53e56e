//! A layered graph packed into a few bytes an edge, to be read once from its last node back.

use super::expansion::Expand;
use super::structure::Graph;
use super::values::Values;
use crate::error::{Limit, Result};
use crate::limits::Meter;
use crate::store::List;
use crate::value::{Score, Value};

/// For each node its edges, and then their number or else its final score.
///
/// An edge tells how far its target lies behind the next new node. Since nodes are numbered as they
/// are found, that is often 0 and seldom large.
pub(super) struct Archive {
    numbers: Stack,
    /// The nodes that the edges so far lead to, and the root.
    found: u64,
    layers: u64,
    highest_stake: u32,
}

impl Archive {
    /// Explores a game layer by layer. `None` if its graph turns out not to be layered.
    pub(super) fn of_layers(explorer: &mut dyn Expand, meter: &mut Meter) -> Result<Option<Self>> {
        let mut archive = Self {
            numbers: Stack(List::filled(0, WORD, meter)?),
            found: 1,
            layers: 0,
            highest_stake: 1,
        };
        while !explorer.graph_mut().is_complete() {
            let depth = archive.layers as usize;
            explorer.expand_to_depth(depth + 1, meter)?;
            let graph = explorer.graph_mut();
            if !graph.is_layered() {
                return Ok(None);
            }
            archive.push_layer(graph, depth, meter)?;
            graph.forget_expanded();
        }
        Ok(Some(archive))
    }

    /// Adds the next layer, which is at `depth` and expanded.
    fn push_layer(&mut self, graph: &Graph, depth: usize, meter: &mut Meter) -> Result<(), Limit> {
        self.layers += 1;
        for node in graph.layer(depth) {
            let edges = graph.edges(node);
            meter.advance(1 + edges.len() as u64)?;
            for edge in edges {
                let lag = self.found - u64::from(edge.target());
                self.numbers.push(lag << 1 | u64::from(edge.keeps_turn()))?;
                self.found += u64::from(lag == 0);
            }
            let score = graph.final_score(node);
            self.highest_stake = self
                .highest_stake
                .max(score.map_or(0, |it| it.get().unsigned_abs()));
            self.numbers.push(match score {
                Some(score) => u64::from(zigzag(score)) << 1 | 1,
                None => (edges.len() as u64) << 1,
            })?;
        }
        Ok(())
    }

    /// The value of every node.
    pub(super) fn into_values(self, meter: &mut Meter) -> Result<Values, Limit> {
        if self.layers * u64::from(self.highest_stake) > i8::MAX as u64 {
            let values = self.sweep(|score| Value::new(score, 0), Value::before_move, meter)?;
            return Ok(Values::Whole(values));
        }
        let span = self.layers as i32;
        let before_move = |code: i8, keeps_turn| match keeps_turn {
            true => code - code.signum(),
            false => code.signum() - code,
        };
        let codes = self.sweep(|score| (score.get() * span) as i8, before_move, meter)?;
        Ok(Values::Bytes { codes, span })
    }

    fn sweep<T: Copy + Ord>(
        mut self,
        at_the_end: impl Fn(Score) -> T,
        before_move: impl Fn(T, bool) -> T,
        meter: &mut Meter,
    ) -> Result<List<T>, Limit> {
        let mut values = List::filled(at_the_end(Score::DRAW), self.found as usize, meter)?;
        let mut found = self.found;
        for node in (0..values.len()).rev() {
            let head = self.numbers.pop();
            let edges = if head & 1 == 1 { 0 } else { head >> 1 };
            meter.advance(1 + edges)?;
            let mut best = None;
            for _ in 0..edges {
                let edge = self.numbers.pop();
                found -= u64::from(edge >> 1 == 0);
                let after = values[(found - (edge >> 1)) as usize];
                best = best.max(Some(before_move(after, edge & 1 == 1)));
            }
            values[node] = best.unwrap_or_else(|| at_the_end(unzigzag((head >> 1) as u32)));
        }
        Ok(values)
    }
}

/// Scores near 0 become small numbers.
fn zigzag(score: Score) -> u32 {
    (score.get() << 1 ^ score.get() >> 31).cast_unsigned()
}

fn unzigzag(number: u32) -> Score {
    Score::new((number >> 1 ^ (number & 1).wrapping_neg()).cast_signed())
}

const WORD: usize = size_of::<u64>();
const LENGTH_BITS: u32 = 3;

/// Numbers below 2^53, each in as few bytes as it needs, with that length in its highest bits.
///
/// Whole words are written and read, which spares a branch. So a word of padding comes first.
struct Stack(List<u8>);

impl Stack {
    #[inline]
    fn push(&mut self, number: u64) -> Result<(), Limit> {
        let length = (u64::BITS - number.leading_zeros() + LENGTH_BITS).div_ceil(8);
        let end = self.0.len() + length as usize;
        let word = u64::from(length) << (8 * length - LENGTH_BITS) | number;
        self.0.extend_from_slice(&word.to_le_bytes())?;
        self.0.truncate(end);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> u64 {
        let word = u64::from_le_bytes(*self.0.last_chunk().expect("the padding stays"));
        let length = (word >> (u64::BITS - LENGTH_BITS)) as u32;
        let rest = self.0.len() - length as usize;
        self.0.truncate(rest);
        word << LENGTH_BITS >> (u64::BITS + LENGTH_BITS - 8 * length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_scores_of_every_length_come_back() {
        let numbers = (0..53).flat_map(|bits| [(1 << bits) - 1, 1 << bits]);
        let mut stack = Stack(List::filled(0, WORD, &mut Meter::unlimited()).unwrap());
        numbers
            .clone()
            .for_each(|number| stack.push(number).unwrap());
        assert!(numbers.rev().all(|number| stack.pop() == number));
        for score in [0, 1, -1, i32::MAX, -i32::MAX].map(Score::new) {
            assert_eq!(unzigzag(zigzag(score)), score);
        }
    }
}
