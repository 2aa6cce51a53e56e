//! The search for nimbers.
//!
//! A position has nimber `n` if it has an option of every smaller nimber and none of `n`. Whether
//! an option has a given nimber is a question of the same kind, and one option is enough to say no,
//! so most nimbers are never computed. Of an option that is a sum, only the easier parts need
//! theirs: they tell what to ask of the hardest (Lemoine and Viennot, "Nimbers are inevitable").
//!
//! That takes a pass over the options for each smaller nimber, and saves nothing in a game whose
//! nimbers are large. So the search begins with the plain mex, and keeps to it while they are.

use std::ops::Range;

use super::knowledge::{Goal, Knowledge, SMALL};
use super::order::{self, Effort};
use super::stacks::{Board, Part, Place, Stacks, Sum, Tally};
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::store::{Step, Walk, sort};

/// Where all options get solved, their order only bounds the stack, so few need no sorting.
const FEW_OPTIONS: usize = 64;
/// Nimbers count as large if on average they are at least the number of moves divided by this.
const MOVES_PER_NIMBER: i64 = 4;
/// Enough for a few hundred positions with small nimbers.
const FIRST_CREDIT: i64 = 1024;

/// A pass over the options of a part. What the part has stacked lies above the places noted here.
struct Pass {
    part: usize,
    goal: Goal,
    tally: Tally,
    /// The nimber that it looks for. A large one means all of them.
    sought: u64,
    /// The option that waits for the answer about one of its parts.
    waiting: Option<usize>,
    first_option: usize,
    first_part: usize,
    first_large: usize,
    first_step: u64,
}

impl Pass {
    fn known(&self, parts: &[Part]) -> Knowledge {
        parts[self.part].known.without(self.tally.seen[0])
    }
}

struct Search<'a> {
    board: &'a mut dyn Board,
    stacks: Stacks,
    meter: &'a mut Meter,
    walk: Walk<Pass, Range<usize>>,
    effort: Effort,
    /// Large nimbers raise it and small ones use it up. While it lasts, the plain mex is used.
    credit: i64,
}

/// The nimber of the board's root, or `None` if it fails the test before that is known.
pub(super) fn run(board: &mut dyn Board, goal: Goal, meter: &mut Meter) -> Result<Option<u64>> {
    let mut stacks = Stacks::new(meter.budget());
    let mut sum = board.take_root_apart(&mut stacks, meter)?;
    sum.look_up(&mut stacks.parts, |part| {
        part.known = board.probe_table(part.place);
        match part.known.nimber() {
            None => board.nimber_by_rule(part.place),
            nimber => Ok(nimber),
        }
    })?;
    if sum.open.len() > 1 {
        order::weigh(&mut sum, &mut stacks.parts, false, board, meter)?;
    }
    let mut search = Search {
        walk: Walk::new(meter.budget()),
        effort: Effort::new(meter.budget()),
        credit: FIRST_CREDIT,
        board,
        stacks,
        meter,
    };
    while let Some((part, goal)) = next_task(&mut sum, goal, &mut search.stacks.parts, search.board)
    {
        search.solve(part, goal)?;
    }
    Ok(sum.nimber())
}

impl Search<'_> {
    fn solve(&mut self, part: usize, goal: Goal) -> Result<()> {
        self.enter(part, goal)?;
        while let Some(pass) = self.walk.top() {
            if let Some(option) = pass.waiting.take() {
                self.meter.tick()?;
                self.try_option(option)?;
                continue;
            }
            match self.walk.step(self.meter)? {
                Some(Step::Child(option)) => self.try_option(option)?,
                Some(Step::Leave(pass)) => self.end_pass(pass)?,
                None => break,
            }
        }
        Ok(())
    }

    /// Lists the options of a part. They may settle the question at once; if not, a pass begins.
    fn enter(&mut self, part: usize, goal: Goal) -> Result<()> {
        let place = self.stacks.parts[part].place;
        if goal != Goal::Audit && self.settle_by_bounds(part, goal)? {
            return Ok(());
        }
        self.refuse_repetition(place)?;
        let pass = Pass {
            part,
            goal,
            sought: goal.tested().unwrap_or(SMALL),
            waiting: None,
            first_option: self.stacks.options.len(),
            first_part: self.stacks.parts.len(),
            first_large: self.stacks.large.len(),
            first_step: self.meter.steps(),
            tally: (self.board).list_options(place, goal, &mut self.stacks, self.meter)?,
        };
        if let Goal::Test(nimber) = goal {
            if pass.known(&self.stacks.parts).rules_out(nimber) {
                self.stacks.options.truncate(pass.first_option);
                return self.leave(&pass, pass.known(&self.stacks.parts));
            }
            self.stacks.keep_open_options(pass.first_option);
        }
        let open = &mut self.stacks.options[pass.first_option..];
        if goal != Goal::Audit || open.len() > FEW_OPTIONS {
            let depth = self.walk.path().len();
            let is_choosy = goal.tested().is_some() || (goal == Goal::Nimber && depth == 0);
            let closely =
                is_choosy && (self.effort).warrants_a_look(depth, open.len(), pass.tally.moves);
            for sum in open.iter_mut() {
                order::weigh(sum, &mut self.stacks.parts, closely, self.board, self.meter)?;
            }
            let rank = |sum: &Sum| (sum.weight, sum.open.start);
            sort(open, |a, b| rank(a).cmp(&rank(b)), self.meter)?;
        }
        self.begin_pass(pass)
    }

    /// Returns whether the winner of a part is known without search, as from a table, and is enough.
    fn settle_by_bounds(&mut self, part: usize, goal: Goal) -> Result<bool> {
        let part = &mut self.stacks.parts[part];
        let known = self.board.knowledge_by_bounds(part.place);
        let is_enough = known.nimber().is_some() || goal == Goal::Test(0) && known.rules_out(0);
        if is_enough {
            part.known = part.known.and(known);
            self.board.store(part.place, part.known, self.meter)?;
        }
        Ok(is_enough)
    }

    #[inline]
    fn begin_pass(&mut self, pass: Pass) -> Result<()> {
        let options = pass.first_option..self.stacks.options.len();
        Ok(self.walk.enter(pass, options)?)
    }

    /// Searches the next part of an option of the top pass, or else notes the option's nimber.
    #[inline]
    fn try_option(&mut self, option: usize) -> Result<()> {
        let pass = self.walk.top().expect("an option belongs to a pass");
        if pass.sought >= SMALL && pass.goal == Goal::Nimber && self.credit <= 0 {
            pass.sought = pass.known(&self.stacks.parts).least();
        }
        let goal = match pass.sought {
            SMALL.. => Goal::Nimber,
            sought => Goal::Test(sought),
        };
        let sum = &mut self.stacks.options[option];
        if let Some((part, goal)) = next_task(sum, goal, &mut self.stacks.parts, self.board) {
            pass.waiting = Some(option);
            return self.enter(part, goal);
        }
        let Some(nimber) = sum.nimber() else {
            return Ok(());
        };
        pass.tally.note(nimber, &mut self.stacks.large)?;
        let is_refuted = pass.goal == Goal::Test(nimber);
        if (is_refuted || goal == Goal::Test(nimber))
            && let Some(pass) = self.walk.leave()
        {
            let known = pass.known(&self.stacks.parts);
            if is_refuted {
                return self.leave(&pass, known);
            }
            let sought = known.least();
            self.begin_pass(Pass { sought, ..pass })?;
        }
        Ok(())
    }

    /// Goes on after a pass in which no option had the nimber that was sought.
    fn end_pass(&mut self, pass: Pass) -> Result<()> {
        if pass.sought >= SMALL {
            let nimber = (pass.tally).mex(&self.stacks.large[pass.first_large..], self.meter)?;
            self.credit += nimber as i64 * MOVES_PER_NIMBER - pass.tally.moves as i64;
            return self.leave(&pass, Knowledge::exactly(nimber));
        }
        match pass.known(&self.stacks.parts).least() {
            least if least == pass.sought => self.leave(&pass, Knowledge::exactly(least)),
            sought => self.begin_pass(Pass { sought, ..pass }),
        }
    }

    /// Records what is known of a part, and clears away what it has stacked.
    fn leave(&mut self, pass: &Pass, known: Knowledge) -> Result<()> {
        if self.stacks.options.len() > pass.first_option && pass.goal.tested().is_some() {
            let steps = self.meter.steps() - pass.first_step;
            self.effort.record(self.walk.path().len(), steps)?;
        }
        self.stacks.options.truncate(pass.first_option);
        self.stacks.large.truncate(pass.first_large);
        self.stacks.parts.truncate(pass.first_part);
        self.board.truncate(pass.first_part);
        let part = &mut self.stacks.parts[pass.part];
        part.known = known;
        self.board.store(part.place, known, self.meter)
    }

    /// A cycle sends the search round and round, ever deeper. So it is enough to compare each
    /// position with the one at the last depth that is a power of two, as in Brent's method.
    fn refuse_repetition(&self, place: Place) -> Result<()> {
        let path = self.walk.path();
        let place_at = |log: u32| self.stacks.parts[path[(1 << log) - 1].0.part].place;
        match path.len().checked_ilog2().map(place_at) {
            Some(earlier) if self.board.are_equal(earlier, place) => Err(Error::EndlessPlay {
                position: self.board.describe(place),
            }),
            _ => Ok(()),
        }
    }
}

/// The part to search next for the sake of `goal`, and what to ask of it.
///
/// With `None` the sum is either solved, or known to fail the test.
#[inline(always)]
fn next_task(
    sum: &mut Sum,
    goal: Goal,
    parts: &mut [Part],
    board: &dyn Board,
) -> Option<(usize, Goal)> {
    loop {
        let easiest = sum.open.clone().next_back()?;
        let alone = sum.open.len() == 1;
        if !alone && board.are_equal(parts[easiest].place, parts[easiest - 1].place) {
            // A game plus itself is zero.
            sum.open.end -= 2;
            continue;
        }
        let part = &mut parts[easiest];
        let test = match goal {
            Goal::Test(nimber) if alone && sum.promised => Some(nimber ^ sum.solved),
            _ => None,
        };
        let fails = |known: Knowledge| test.is_some_and(|nimber| known.rules_out(nimber));
        if part.known.nimber().is_none() && !fails(part.known) {
            part.known = part.known.and(board.probe_table(part.place));
        }
        if let Some(nimber) = part.known.nimber() {
            sum.solved ^= nimber;
            sum.open.end -= 1;
            continue;
        }
        return match test {
            _ if fails(part.known) => None,
            _ if !sum.promised => Some((easiest, Goal::Audit)),
            Some(nimber @ ..SMALL) => Some((easiest, Goal::Test(nimber))),
            _ => Some((easiest, Goal::Nimber)),
        };
    }
}
