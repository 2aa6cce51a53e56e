//! The three verdicts, from ever deeper openings of both games.
//!
//! What differs in an opening differs in the whole, so games that differ early are never explored
//! to their end. And a renaming is searched for only in an opening that refutes the last one: the
//! rest of the games, which is nearly all of them, is just played through side by side.

use super::automaton::Automaton;
use super::difference::Difference;
use super::explore::Exploration;
use super::lockstep::is_renaming;
use super::matching::Bisimulation;
use super::meaning::Meaning;
use super::quotient::{merge, minimal};
use super::search::find_renaming;
use super::witness;
use crate::error::{Limit, Result};
use crate::limits::{Charge, Meter};
use crate::store::List;

/// The openings are compared whenever they have grown by this factor.
const GROWTH: usize = 3;
/// An opening in which positions have several depths is unrolled to about this many times its size.
const UNROLLING: usize = 2;

/// The evidence for the verdicts, in labels. What is not refuted holds.
pub(super) struct Decision {
    /// The images of the labels, unless a renaming is refuted.
    pub(super) images: List<u32>,
    /// From the strictest meaning on. Each also refutes the stricter ones that have no witness.
    pub(super) witnesses: Vec<(Meaning, Difference<u32, u32>)>,
    /// For the line of each witness.
    lines: Charge,
    /// For the strictest meaning that holds, unless that is a renaming.
    pub(super) bisimulation: Option<Bisimulation>,
}

/// Decides the meanings up to `weakest`.
pub(super) fn decide(
    [a, b]: &mut [Exploration<'_>; 2],
    weakest: Meaning,
    meter: &mut Meter,
) -> Result<Decision> {
    let mut decision = Decision {
        images: List::new(meter.budget()),
        witnesses: Vec::new(),
        lines: Charge::new(meter.budget()),
        bisimulation: None,
    };
    let (mut depth, mut compared_size) = (0, 0);
    while !decision.refutes(weakest) {
        if a.is_complete() && b.is_complete() {
            decision.compare([&a.automaton, &b.automaton], None, meter)?;
            break;
        }
        a.deepen(meter)?;
        b.deepen(meter)?;
        depth += 1;
        let size = a.automaton.size() + b.automaton.size();
        if size >= GROWTH * compared_size && !(a.is_complete() && b.is_complete()) {
            compared_size = size;
            decision.compare_openings([a, b], depth, UNROLLING * size, meter)?;
        }
    }
    Ok(decision)
}

impl Decision {
    /// The labels of the renaming, or else those that answer each other at the start.
    pub(super) fn pairs(&self, meter: &mut Meter) -> Result<List<(u32, u32)>, Limit> {
        match &self.bisimulation {
            Some(bisimulation) => bisimulation.pairs(bisimulation.roots(), meter),
            None if self.refutes(Meaning::Renaming) => Ok(List::new(meter.budget())),
            None => List::collect((0..).zip(self.images.iter().copied()), meter),
        }
    }

    pub(super) fn refutes(&self, meaning: Meaning) -> bool {
        (self.witnesses.iter()).any(|(refuted, _)| meaning.implies(*refuted))
    }

    /// Takes in both games, cut off after the same number of plies, at most `depth`.
    fn compare_openings(
        &mut self,
        games: [&Exploration<'_>; 2],
        depth: usize,
        most_size: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        // If each position has one depth, the automaton shows no line beyond the last layer.
        let mut depths = games.map(|game| game.rules.graph().is_layered().then_some(depth));
        let (mut unrolled, mut plies) = ([None, None], depth);
        // The first again, in case the second could not be unrolled as far.
        for side in [0, 1, 0] {
            if depths[side] != Some(plies) {
                unrolled[side] = None;
                let (opening, reached) = games[side].automaton.unroll(plies, most_size, meter)?;
                (unrolled[side], depths[side], plies) = (Some(opening), Some(reached), reached);
            }
        }
        let opening = |side: usize| unrolled[side].as_ref().unwrap_or(&games[side].automaton);
        self.compare([0, 1].map(opening), Some(plies), meter)
    }

    /// Takes in two automata that are cut off `within` so many plies, or whole.
    fn compare(
        &mut self,
        automata: [&Automaton; 2],
        within: Option<usize>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if !self.refutes(Meaning::Renaming) {
            // An unrolled opening can be shallower than the one before, and lack some labels.
            if self.images.len() > automata[0].labels as usize {
                self.images.clear();
            }
            if is_renaming(automata, &mut self.images, meter)? {
                return Ok(());
            }
        }
        let a = minimal(automata[0], Meaning::Renaming, meter)?;
        let b = minimal(automata[1], Meaning::Renaming, meter)?;
        for meaning in [Meaning::Tree, Meaning::Choices] {
            if self.refutes(meaning) {
                continue;
            }
            let (_, classes) = merge(&[&a, &b], meaning, meter)?;
            if classes[0][a.root as usize] != classes[1][b.root as usize] {
                let witness = witness::in_play([&a, &b], &classes, meaning, within, meter)?;
                self.lines.add(size_of_val(witness.line().1))?;
                self.witnesses.push((meaning, witness));
                continue;
            }
            if !self.refutes(Meaning::Renaming) {
                if let Some(images) = find_renaming([&a, &b], meter)? {
                    self.images = images;
                    return Ok(());
                }
                let witness = witness::in_moves([&a, &b], within, meter)?;
                self.witnesses.push((Meaning::Renaming, witness));
            }
            if within.is_none() {
                self.bisimulation = Some(Bisimulation::new([a, b], classes));
            }
            break;
        }
        Ok(())
    }
}
