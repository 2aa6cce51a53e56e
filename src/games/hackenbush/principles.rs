//! The positions whose values follow from the colon and fusion principles.

use super::graph::{EdgeColour, GROUND, Hackenbush, members};
use crate::Nimber;
use crate::partizan::Dyadic;

/// An edge as it is met on the way up from the ground.
struct Step {
    edge: usize,
    lower: usize,
    upper: usize,
    /// Whether `upper` was reached before.
    closes_cycle: bool,
}

impl Hackenbush {
    /// All standing edges, each before the edge by which its lower end was reached.
    fn descent(&self, mut standing: u128) -> impl Iterator<Item = Step> {
        let mut reached = vec![false; self.edges_at.len()];
        reached[GROUND] = true;
        let (mut steps, mut open) = (Vec::new(), vec![GROUND]);
        while let Some(lower) = open.pop() {
            for edge in members(self.edges_at[lower] & standing) {
                let upper = self.ends[edge][0] + self.ends[edge][1] - lower;
                let closes_cycle = std::mem::replace(&mut reached[upper], true);
                open.extend((!closes_cycle).then_some(upper));
                steps.push(Step {
                    edge,
                    lower,
                    upper,
                    closes_cycle,
                });
            }
            standing &= !self.edges_at[lower];
        }
        steps.into_iter().rev()
    }

    /// An edge on a cycle counts as a loop, and any other adds one to the heap that it carries.
    pub(super) fn green_graph(&self, standing: u128) -> Nimber {
        let mut heaps = vec![0; self.edges_at.len()];
        // The closing edges that have just one end at or above each vertex.
        let mut cycles = vec![0_u128; self.edges_at.len()];
        for step in self.descent(standing) {
            let (heap, open_cycles) = if step.closes_cycle {
                cycles[step.upper] ^= 1 << step.edge;
                (1, 1 << step.edge)
            } else if cycles[step.upper] == 0 {
                (heaps[step.upper] + 1, 0)
            } else {
                (heaps[step.upper] ^ 1, cycles[step.upper])
            };
            heaps[step.lower] ^= heap;
            cycles[step.lower] ^= open_cycles;
        }
        Nimber::new(heaps[GROUND])
    }

    /// `None` if there is a cycle other than a loop, or the value is out of range.
    pub(super) fn red_blue_forest(&self, standing: u128) -> Option<Dyadic> {
        let mut values = vec![Dyadic::ZERO; self.edges_at.len()];
        for step in self.descent(standing) {
            let carried = match step.closes_cycle {
                false => values[step.upper],
                true if step.upper == step.lower => Dyadic::ZERO,
                true => return None,
            };
            let branch = match self.colour(step.edge) {
                EdgeColour::Blue => on_blue_edge(carried)?,
                _ => -on_blue_edge(-carried)?,
            };
            values[step.lower] = values[step.lower].checked_add(branch).ok()?;
        }
        Some(values[GROUND])
    }
}

/// A blue edge that carries x is worth (x + p) / 2^(p - 1), for the least p > 0 with x + p > 1.
fn on_blue_edge(carried: Dyadic) -> Option<Dyadic> {
    let one = Dyadic::from(1);
    let (mut raised, mut halvings) = (carried.checked_add(one).ok()?, 0);
    while raised <= one {
        (raised, halvings) = (raised.checked_add(one).ok()?, halvings + 1);
    }
    Dyadic::new(raised.numerator(), raised.exponent() + halvings).ok()
}
