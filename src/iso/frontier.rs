//! All lines of two automata, counted ply by ply.

use super::automaton::{Automaton, NONE};
use super::difference::{Line, Sight, State};
use super::meaning::Meaning;
use super::sort::sort_by;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;
use crate::value::Player;

/// Lines are followed until their steps are this many times the size of both automata...
const STEPS_PER_SIZE: usize = 4;
/// ...plus this many, so that in a small game with cycles they go round often enough.
const SPARE_STEPS: usize = 1 << 16;

/// The lines of one length that end in one node with one player to move.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub(super) node: u32,
    pub(super) to_move: Player,
    /// `u128::MAX` stands for too many.
    pub(super) count: u128,
    /// One of the lines, as a place in [`Frontier::steps`].
    pub(super) line: u32,
}

/// All lines of an automaton, one ply at a time.
pub(super) struct Frontier<'a> {
    automaton: &'a Automaton,
    ends: List<Lines>,
    /// The ends of the ply before. A long game would take its time in making new lists.
    earlier: List<Lines>,
    /// The last label of a line, and the place of the rest.
    steps: List<(u32, u32)>,
    /// For each node and player, its place in `ends` while they are collected.
    places: List<[u32; 2]>,
    work: usize,
}

impl<'a> Frontier<'a> {
    fn new(automaton: &'a Automaton, meter: &mut Meter) -> Result<Self, Limit> {
        let start = Lines {
            node: automaton.root,
            to_move: Player::First,
            count: 1,
            line: NONE,
        };
        Ok(Self {
            automaton,
            ends: List::collect([start], meter)?,
            earlier: List::new(meter.budget()),
            steps: List::new(meter.budget()),
            places: List::filled([NONE; 2], automaton.nodes() as usize, meter)?,
            work: 0,
        })
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        std::mem::swap(&mut self.ends, &mut self.earlier);
        self.ends.clear();
        for from in &self.earlier {
            for edge in self.automaton.edges(from.node) {
                meter.tick()?;
                self.work += 1;
                let mut next = Lines {
                    node: edge.target(),
                    line: self.steps.len() as u32,
                    ..*from
                };
                if !edge.keeps_turn() {
                    next.to_move = from.to_move.opponent();
                }
                let place = &mut self.places[next.node as usize][next.to_move as usize];
                if let Some(end) = self.ends.get_mut(*place as usize) {
                    end.count = end.count.saturating_add(from.count);
                } else {
                    *place = self.ends.len() as u32;
                    self.ends.push(next)?;
                    self.steps.push((edge.label(), from.line))?;
                }
            }
        }
        for end in &self.ends {
            self.places[end.node as usize] = [NONE; 2];
        }
        Ok(())
    }

    pub(super) fn sight(&self, end: &Lines, meaning: Meaning) -> Sight {
        let moves = self.automaton.edges(end.node).len();
        let state = match self.automaton.score(end.node) {
            Some(score) => State::Over(score),
            None if moves == 0 || meaning == Meaning::Choices => State::GoesOn,
            None => State::Moves(moves),
        };
        Sight::new(end.to_move, state)
    }

    /// Lists each key of the ends, in order, with one of its ends that counts the lines of all.
    pub(super) fn tally<K: Ord + Copy>(
        &self,
        key: impl Fn(&Lines) -> K,
        tally: &mut List<(K, Lines)>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        tally.clear();
        tally.extend_exact(self.ends.iter().map(|it| (key(it), *it)))?;
        let rank = |(key, end): &(K, Lines)| (*key, end.line);
        sort_by(tally, |a, b| rank(a).cmp(&rank(b)), meter)?;
        tally.dedup_by(|(key, end), (kept_key, kept)| {
            if key == kept_key {
                kept.count = kept.count.saturating_add(end.count);
            }
            key == kept_key
        });
        Ok(())
    }

    /// For each move that can come next, the number of lines that it extends, sorted.
    pub(super) fn uses(&self, meter: &mut Meter) -> Result<List<u128>, Limit> {
        let uses = self.ends.iter().flat_map(|end| {
            (self.automaton.edges(end.node).iter()).map(|edge| (edge.label(), end.count))
        });
        let mut uses = List::collect(uses, meter)?;
        sort_by(&mut uses, |a, b| a.0.cmp(&b.0), meter)?;
        let total = |uses: &[(u32, u128)]| uses.iter().fold(0, |sum, it| it.1.saturating_add(sum));
        let mut totals = List::collect(uses.chunk_by(|a, b| a.0 == b.0).map(total), meter)?;
        sort_by(&mut totals, Ord::cmp, meter)?;
        Ok(totals)
    }
}

pub(super) struct Frontiers<'a> {
    pub(super) sides: [Frontier<'a>; 2],
    pub(super) plies: usize,
}

impl<'a> Frontiers<'a> {
    pub(super) fn new([a, b]: [&'a Automaton; 2], meter: &mut Meter) -> Result<Self, Limit> {
        let sides = [Frontier::new(a, meter)?, Frontier::new(b, meter)?];
        Ok(Self { sides, plies: 0 })
    }

    /// Goes one ply on. `false` if no line is left, or it is not worth it.
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<bool, Limit> {
        let [a, b] = &mut self.sides;
        if a.work + b.work
            > STEPS_PER_SIZE * (a.automaton.size() + b.automaton.size()) + SPARE_STEPS
        {
            return Ok(false);
        }
        a.advance(meter)?;
        b.advance(meter)?;
        self.plies += 1;
        Ok(!(a.ends.is_empty() && b.ends.is_empty()))
    }

    /// The line of one side that ends with the step at `place`.
    pub(super) fn line(
        &self,
        side: usize,
        place: u32,
        meter: &mut Meter,
    ) -> Result<Line<u32, u32>, Limit> {
        let step = |place: u32| self.sides[side].steps.get(place as usize);
        let steps = std::iter::successors(step(place), |&&(_, rest)| step(rest));
        let mut labels = List::collect(steps.map(|&(label, _)| label), meter)?;
        labels.reverse();
        Ok([Line::A, Line::B][side](labels.into_vec()))
    }
}
