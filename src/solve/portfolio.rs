//! Which engine gets which test, and for how long.

use super::engine::{Answer, Engine};
use super::window::{self, settle};
use crate::error::Result;
use crate::limits::Meter;
use crate::{Bounds, Value};

/// The nodes of the first turn of a search with no horizon. Each later one is twice as long.
const FIRST_TURN: u64 = 4096;
/// The search for a short win or loss gets one node for so many of the other's.
const SHORT_SHARE: u64 = 8;
/// It gets so many nodes before a large game with cycles is analysed whole.
const SHORT_NODES_BEFORE_ANALYSIS: u64 = 1 << 20;

/// What a solver wants to know of a position.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Outcome,
    Score,
    Value,
    Reaches(Value),
}

/// The engines, all asked about one position that has no ending.
pub(super) struct Portfolio<'a> {
    /// The game's `bounds` for a threshold.
    pub(super) hint: &'a dyn Fn(Value) -> Bounds,
    pub(super) nimbers: &'a mut dyn Engine,
    pub(super) search: &'a mut dyn Engine,
    pub(super) retrograde: &'a mut dyn Engine,
    /// Whether an analysis has failed with all the memory, so that search need not make way again.
    pub(super) is_too_large_to_analyse: &'a mut bool,
}

impl Portfolio<'_> {
    /// Bounds on the position's value that answer the question.
    pub(super) fn answer(&mut self, question: Question, meter: &mut Meter) -> Result<Bounds> {
        match question {
            Question::Outcome => {
                self.score(|it| it.lower().outcome() >= it.upper().outcome(), meter)
            }
            Question::Score => self.score(|it| it.lower().score() >= it.upper().score(), meter),
            Question::Value => self.narrow(|it| it.lower() >= it.upper(), meter),
            Question::Reaches(threshold) => {
                let mut bounds = (self.hint)(window::in_range(threshold));
                if settle(bounds, threshold).is_none() {
                    let proved = self.test(threshold, u64::MAX, meter)?;
                    bounds = proved.expect("the search has no limit of nodes");
                }
                Ok(bounds)
            }
        }
    }

    /// Bounds that are `narrow_enough`, for a question that does not ask for the length of play.
    fn score(&mut self, narrow_enough: fn(Bounds) -> bool, meter: &mut Meter) -> Result<Bounds> {
        match self.nimbers.test(Value::DRAW, u64::MAX, meter)? {
            Answer::Proved(bounds) => return Ok(bounds),
            // Search can forget, so it gets by with less memory.
            Answer::OutOfMemory => self.forget(),
            _ => {}
        }
        self.narrow(narrow_enough, meter)
    }

    /// Tests one threshold after another until the bounds are `narrow_enough`, as MTD does.
    ///
    /// A search with no horizon can lose itself in long lines while a short win lies beside them.
    /// So it takes turns with iterative deepening, whose horizon moves out ply by ply.
    fn narrow(&mut self, narrow_enough: fn(Bounds) -> bool, meter: &mut Meter) -> Result<Bounds> {
        let mut bounds = (self.hint)(Value::DRAW);
        let (mut turn, mut is_short) = (FIRST_TURN, false);
        let mut turn_ends = self.search.nodes() + turn;
        while !narrow_enough(bounds) {
            let (threshold, stop_at) = match window::nearest_horizon(bounds) {
                Some(horizon) if is_short => (horizon, turn_ends),
                Some(_) => (window::next_threshold(bounds), turn_ends),
                None => (window::next_threshold(bounds), u64::MAX),
            };
            if let Some(proved) = self.test(threshold, stop_at, meter)? {
                bounds = bounds.and(proved);
                continue;
            }
            is_short = !is_short;
            turn = match is_short {
                true => turn / SHORT_SHARE,
                false => turn * SHORT_SHARE * 2,
            };
            turn_ends = self.search.nodes() + turn;
        }
        Ok(bounds)
    }

    /// Bounds that answer a test, unless the count of nodes gets to `stop_at` first.
    fn test(
        &mut self,
        threshold: Value,
        stop_at: u64,
        meter: &mut Meter,
    ) -> Result<Option<Bounds>> {
        let mut proved = self.analyse(0, meter)?;
        while proved.is_none() {
            let effort = stop_at.saturating_sub(self.search.nodes());
            proved = match self.search.test(threshold, effort, meter)? {
                Answer::Proved(bounds) => Some(bounds),
                Answer::Unknown => return Ok(None),
                Answer::ReSearch => self.try_analysis(meter)?,
                Answer::Repetition => Some(self.test_with_cycles(threshold, meter)?),
                // A graph holds a move in less memory than the path does.
                Answer::OutOfMemory => Some(self.analyse_at_any_cost(meter)?),
            };
        }
        Ok(proved)
    }

    /// A small game is analysed at once. In a large one, a short win or loss may spare the trouble.
    fn test_with_cycles(&mut self, threshold: Value, meter: &mut Meter) -> Result<Bounds> {
        if let Some(bounds) = self.analyse(self.search.nodes(), meter)? {
            return Ok(bounds);
        }
        let mut bounds = (self.hint)(Value::DRAW);
        let stop_at = self.search.nodes() + SHORT_NODES_BEFORE_ANALYSIS;
        while let Some(horizon) = window::nearest_horizon(bounds) {
            let effort = stop_at.saturating_sub(self.search.nodes());
            match self.search.test(horizon, effort, meter)? {
                Answer::Proved(proved) => bounds = bounds.and(proved),
                Answer::ReSearch => {}
                _ => break,
            }
        }
        match settle(bounds, threshold) {
            Some(_) => Ok(bounds),
            None => self.analyse_at_any_cost(meter),
        }
    }

    /// Analyses the position, if that costs no more than search has so far.
    ///
    /// If only the search's table stands in the way, it goes: that at most doubles the work, while a
    /// search that keeps coming back may take many times as long.
    fn try_analysis(&mut self, meter: &mut Meter) -> Result<Option<Bounds>> {
        if *self.is_too_large_to_analyse {
            return Ok(None);
        }
        let effort = self.search.nodes();
        let mut answer = self.retrograde.test(Value::DRAW, effort, meter)?;
        if let Answer::OutOfMemory = answer {
            self.forget();
            answer = self.retrograde.test(Value::DRAW, effort, meter)?;
            *self.is_too_large_to_analyse = matches!(answer, Answer::OutOfMemory);
        }
        Ok(answer.proved())
    }

    fn analyse_at_any_cost(&mut self, meter: &mut Meter) -> Result<Bounds> {
        self.forget();
        let proved = self.analyse(u64::MAX, meter)?;
        Ok(proved.expect("with no limit of effort, it answers or fails"))
    }

    fn analyse(&mut self, effort: u64, meter: &mut Meter) -> Result<Option<Bounds>> {
        Ok(self.retrograde.test(Value::DRAW, effort, meter)?.proved())
    }

    fn forget(&mut self) {
        self.nimbers.forget();
        self.search.forget();
        self.retrograde.forget();
    }
}
