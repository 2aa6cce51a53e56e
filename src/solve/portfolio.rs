//! Which engine gets which test, and for how long.

use super::checkpoint::{Checkpoint, NODES_PER_OFFER, Note, Shortfall};
use super::engine::{Answer, Engine, Referee, Searcher};
use super::window::{self, settle};
use crate::error::Result;
use crate::limits::Meter;
use crate::{Bounds, Value};

/// The nodes of the first turn of a search with no horizon. Each later one is twice as long.
const FIRST_TURN: u64 = 4096;
/// The search for a short win or loss gets one node for so many of the other's.
const SHORT_SHARE: u64 = 8;
/// In a game with cycles it gets one for so much of the effort of analysis.
const SHORT_SHARE_OF_ANALYSIS: u64 = 2;
/// If that game is too large to analyse, it gets one for so many bytes of the memory.
const BYTES_PER_SHORT_NODE: usize = 4;

/// What a solver wants to know of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Outcome,
    Score,
    Value,
    Reaches(Value),
}

impl Question {
    fn is_answered_by(self, bounds: Bounds) -> bool {
        let (lower, upper) = (bounds.lower(), bounds.upper());
        match self {
            Self::Outcome => lower.outcome() >= upper.outcome(),
            Self::Score => lower.score() >= upper.score(),
            Self::Value => lower >= upper,
            Self::Reaches(threshold) => settle(bounds, threshold).is_some(),
        }
    }
}

/// The engines, all asked one question about one position that has no ending.
pub(super) struct Portfolio<'a> {
    pub(super) question: Question,
    /// What is proved of the position. It narrows until it answers the question.
    pub(super) proved: &'a mut Bounds,
    /// The game's `bounds` for a threshold.
    pub(super) hint: &'a dyn Fn(Value) -> Bounds,
    pub(super) nimbers: &'a mut dyn Referee,
    pub(super) search: &'a mut dyn Searcher,
    pub(super) retrograde: &'a mut dyn Engine,
    /// Whether an analysis has failed with all the memory, so that search need not make way again.
    pub(super) is_too_large_to_analyse: &'a mut bool,
    pub(super) checkpoint: Option<&'a mut Checkpoint>,
    /// The position's key, if there is a checkpoint.
    pub(super) key: Option<u128>,
}

impl Portfolio<'_> {
    pub(super) fn answer(&mut self, meter: &mut Meter) -> Result<()> {
        let note = self.note();
        self.take(note.proved);
        *self.is_too_large_to_analyse |= note.analysis.holds_in(meter.budget());
        if self.is_done() {
            return Ok(());
        }
        if self.question != Question::Outcome {
            self.search.ignore_points(false);
        }
        if let Question::Reaches(threshold) = self.question {
            self.take((self.hint)(window::in_range(threshold)));
            while !self.is_done() && self.test(threshold, u64::MAX, meter)? {}
            return Ok(());
        }
        self.take((self.hint)(Value::DRAW));
        if self.question != Question::Value && !self.is_done() {
            match self.ask_nimbers(meter)? {
                Answer::Proved(bounds) => self.take(bounds),
                // Search can forget, so it gets by with less memory.
                Answer::OutOfMemory => {
                    self.amend_note(|note| note.nimbers = Shortfall::of(meter.budget()));
                    self.make_way_for_analysis();
                    self.retrograde.forget();
                }
                _ => {}
            }
        }
        self.narrow(meter)
    }

    fn is_done(&self) -> bool {
        self.question.is_answered_by(*self.proved)
    }

    fn take(&mut self, bounds: Bounds) {
        let proved = self.proved.and(bounds);
        if std::mem::replace(self.proved, proved) != proved {
            self.amend_note(|note| note.proved = note.proved.and(proved));
        }
    }

    /// What the checkpoint has on the position.
    fn note(&self) -> Note {
        let kept = self.checkpoint.as_ref().zip(self.key);
        kept.map_or(Note::BLANK, |(checkpoint, key)| {
            checkpoint.questions.get(key)
        })
    }

    fn amend_note(&mut self, amend: impl FnOnce(&mut Note)) {
        if let Some((checkpoint, key)) = self.checkpoint.as_mut().zip(self.key) {
            let mut note = checkpoint.questions.get(key);
            amend(&mut note);
            checkpoint.questions.set(key, note);
        }
    }

    fn ask_nimbers(&mut self, meter: &mut Meter) -> Result<Answer> {
        if self.note().nimbers.holds_in(meter.budget()) {
            return Ok(Answer::Unknown);
        }
        let Some(checkpoint) = &mut self.checkpoint else {
            return self.nimbers.winner(None, meter);
        };
        let mut findings = 0_u64;
        let witness = &mut |key, finding| {
            checkpoint.nimbers.add(key, finding)?;
            findings += 1;
            match findings.is_multiple_of(NODES_PER_OFFER) {
                true => checkpoint.save_if_due(&mut |it| self.search.write(it)),
                false => Ok(()),
            }
        };
        self.nimbers.winner(Some(witness), meter)
    }

    fn ask_search(&mut self, threshold: Value, effort: u64, meter: &mut Meter) -> Result<Answer> {
        (self.search).test(threshold, effort, self.checkpoint.as_deref_mut(), meter)
    }

    /// Tests one threshold after another, as MTD does.
    ///
    /// A search with no horizon can lose itself in long lines while a short win lies beside them.
    /// So it takes turns with iterative deepening, whose horizon moves out ply by ply.
    fn narrow(&mut self, meter: &mut Meter) -> Result<()> {
        let (mut turn, mut is_short) = (FIRST_TURN, false);
        let mut turn_ends = self.search.nodes() + turn;
        while !self.is_done() {
            let horizon = window::nearest_horizon(*self.proved);
            let (threshold, stop_at) = match horizon.filter(|_| !self.search.is_ignoring_points()) {
                Some(horizon) if is_short => (horizon, turn_ends),
                Some(_) => (window::next_threshold(*self.proved), turn_ends),
                None => (window::next_threshold(*self.proved), u64::MAX),
            };
            if self.test(threshold, stop_at, meter)? {
                continue;
            }
            is_short = !is_short;
            turn = match is_short {
                true => turn / SHORT_SHARE,
                false => turn * SHORT_SHARE * 2,
            };
            turn_ends = self.search.nodes() + turn;
        }
        Ok(())
    }

    /// Settles a test or the question, unless the count of nodes gets to `stop_at` first.
    fn test(&mut self, threshold: Value, stop_at: u64, meter: &mut Meter) -> Result<bool> {
        self.analyse(0, meter)?;
        while !self.is_done() {
            let effort = stop_at.saturating_sub(self.search.nodes());
            match self.ask_search(threshold, effort, meter)? {
                Answer::Proved(bounds) => {
                    self.take_from_search(bounds);
                    break;
                }
                Answer::Unknown => return Ok(false),
                Answer::ReSearch => self.try_analysis(self.search.nodes(), meter)?,
                Answer::Repetition => self.answer_with_cycles(meter)?,
                // A graph holds a move in less memory than the path does.
                Answer::OutOfMemory => self.analyse_at_any_cost(meter)?,
            }
        }
        Ok(true)
    }

    fn take_from_search(&mut self, bounds: Bounds) {
        self.take(match self.search.is_ignoring_points() {
            true => bounds.of_outcome(),
            false => bounds,
        });
    }

    /// Analysis takes turns with iterative deepening, since a short win or loss spares the trouble
    /// and needs no room for every position.
    fn answer_with_cycles(&mut self, meter: &mut Meter) -> Result<()> {
        let mut deepened = *self.proved;
        // Any ending beyond a horizon might score more than a win, but that leaves the winner.
        if self.question == Question::Outcome && window::nearest_horizon(deepened).is_none() {
            self.search.ignore_points(true);
        }
        if self.search.is_ignoring_points() {
            deepened = deepened.without_points();
        }
        let (mut effort, mut can_deepen) = (FIRST_TURN, true);
        while can_deepen && !self.is_done() && !*self.is_too_large_to_analyse {
            self.try_analysis(effort, meter)?;
            can_deepen = self.deepen(&mut deepened, effort / SHORT_SHARE_OF_ANALYSIS, meter)?;
            effort = effort.saturating_mul(2);
        }
        if can_deepen && !self.is_done() {
            self.retrograde.forget();
            let bytes = meter.budget().used().saturating_add(meter.budget().left());
            self.deepen(&mut deepened, (bytes / BYTES_PER_SHORT_NODE) as u64, meter)?;
        }
        match self.is_done() {
            true => Ok(()),
            false => self.analyse_at_any_cost(meter),
        }
    }

    /// Moves the horizon out, within `bounds` as search sees them. Returns whether it can go on.
    fn deepen(&mut self, bounds: &mut Bounds, effort: u64, meter: &mut Meter) -> Result<bool> {
        let stop_at = self.search.nodes().saturating_add(effort);
        while let Some(horizon) = window::nearest_horizon(*bounds).filter(|_| !self.is_done()) {
            let effort = stop_at.saturating_sub(self.search.nodes());
            match self.ask_search(horizon, effort, meter)? {
                Answer::Proved(proved) => {
                    *bounds = bounds.and(proved);
                    self.take_from_search(proved);
                }
                Answer::ReSearch => {}
                Answer::Unknown => return Ok(true),
                Answer::Repetition | Answer::OutOfMemory => break,
            }
        }
        Ok(false)
    }

    /// Analyses the position with about the `effort` that search has had.
    ///
    /// If only the search's table stands in the way, it goes: that at most doubles the work, while a
    /// search that keeps coming back may take many times as long.
    fn try_analysis(&mut self, effort: u64, meter: &mut Meter) -> Result<()> {
        if !*self.is_too_large_to_analyse && !self.analyse(effort, meter)? {
            self.amend_note(|note| note.analysis = Shortfall::of(meter.budget()));
            self.make_way_for_analysis();
            *self.is_too_large_to_analyse = !self.analyse(effort, meter)?;
        }
        Ok(())
    }

    fn analyse_at_any_cost(&mut self, meter: &mut Meter) -> Result<()> {
        self.make_way_for_analysis();
        self.analyse(u64::MAX, meter)?;
        Ok(())
    }

    /// Returns whether the memory sufficed for the effort.
    fn analyse(&mut self, effort: u64, meter: &mut Meter) -> Result<bool> {
        let answer =
            (self.retrograde).test(Value::DRAW, effort, self.checkpoint.as_deref_mut(), meter)?;
        if let Answer::Proved(bounds) = answer {
            self.take(bounds);
        }
        Ok(!matches!(answer, Answer::OutOfMemory))
    }

    fn make_way_for_analysis(&mut self) {
        self.nimbers.forget();
        self.search.forget();
        self.checkpoint
            .iter_mut()
            .for_each(|it| it.nimbers.forget());
    }
}
