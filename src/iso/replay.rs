//! From nodes back to positions, which are not kept: the moves to play again.

use super::automaton::{Automaton, NONE};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// A tree of shortest lines. Its positions are numbered: the start, and then one for each step.
pub(super) struct Replay {
    /// The position in which each move is played, and its label.
    pub(super) steps: List<(u32, u32)>,
    /// The position of each node that was asked for.
    pub(super) goals: List<u32>,
}

impl Replay {
    /// The lines to the nodes `goals` of an automaton that is numbered breadth first.
    pub(super) fn to(
        mut goals: List<u32>,
        automaton: &Automaton,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let count = goals.iter().max().map_or(1, |&last| last as usize + 1);
        let mut arrivals = List::with_capacity(count, meter.budget())?;
        arrivals.push((0, 0))?;
        let mut node = 0;
        while arrivals.len() < count {
            meter.advance(1 + automaton.span(node).len() as u64)?;
            for edge in automaton.edges(node) {
                if edge.target() as usize == arrivals.len() && arrivals.len() < count {
                    arrivals.push((node, edge.label()))?;
                }
            }
            node += 1;
        }
        // Marks the nodes on the lines with 0, and then numbers them.
        let mut numbers = List::filled(NONE, count, meter)?;
        numbers[0] = 0;
        for &(mut node) in &goals {
            meter.tick()?;
            while std::mem::replace(&mut numbers[node as usize], 0) == NONE {
                node = arrivals[node as usize].0;
            }
        }
        let mut steps = List::new(meter.budget());
        for (node, &(from, label)) in arrivals.iter().enumerate().skip(1) {
            meter.tick()?;
            if numbers[node] == 0 {
                steps.push((numbers[from as usize], label))?;
                numbers[node] = steps.len() as u32;
            }
        }
        for goal in &mut goals {
            meter.tick()?;
            *goal = numbers[*goal as usize];
        }
        Ok(Self { steps, goals })
    }
}
