//! Reading `.efg`.

use std::ops::Range;

use super::TURN_KEPT;
use crate::error::{Error, Result, excerpt};
use crate::formats::file_game::{Branch, FileGame, Heading, Word};
use crate::formats::input::Input;
use crate::formats::payoff::Payoff;
use crate::formats::units::Units;
use crate::limits::Limits;
use crate::store::{Interner, List, Map, Step, Walk};

/// The number in `Reader::totals` of no payoff at all.
const NOTHING: u32 = 0;

impl FileGame {
    /// Reads a two-player, constant-sum game of perfect information in Gambit's `.efg` format.
    ///
    /// A score is what the player to move gets beyond an even split of the constant. Unless all
    /// scores are whole, they are multiplied by their common denominator. If they then do not fit
    /// an `i32`, they are ranked by size as 1, 2, 3 and so on, with their signs. Best play is the
    /// same either way, and [`payoffs`](Self::payoffs) gives the file's own numbers back.
    ///
    /// # Errors
    ///
    /// [`Error::Parse`] with the line and column of a fault, or of what makes
    /// the game one of another kind: chance, hidden information, a third player, or payoffs whose
    /// sum varies. [`Error::Limit`] as for [`from_newick`](Self::from_newick).
    pub fn from_efg(text: &str) -> Result<Self> {
        Self::from_efg_within(text, &Limits::new())
    }

    /// [`from_efg`](Self::from_efg), within limits.
    ///
    /// # Errors
    ///
    /// As for [`from_efg`](Self::from_efg).
    pub fn from_efg_within(text: &str, limits: &Limits) -> Result<Self> {
        let mut input = Input::new(text, limits)?;
        let heading = heading(&mut input).map_err(|error| input.cause_of(error))?;
        let budget = input.builder.meter.budget();
        let mut reader = Reader {
            heading,
            information_sets: Interner::new(budget),
            outcomes: Map::new(budget),
            totals: Interner::new(budget),
            sums: Map::new(budget),
            constant: None,
            endings: Interner::new(budget),
            leaves: List::new(budget),
            walk: Walk::new(budget),
            branches: List::new(budget),
            input,
        };
        reader.add_total([0, 0].map(Payoff::whole))?;
        (reader.tree()).map_err(|error| reader.input.cause_of(error))?;
        reader.finish()
    }
}

fn heading(input: &mut Input<'_>) -> Result<Heading> {
    input.skip_blanks()?;
    input.one_of(&["EFG"], "`EFG`, with which a Gambit game tree begins")?;
    input.one_of(&["2"], "version 2")?;
    input.one_of(&["R", "D"], "`R` or `D`")?;
    let title = input.string("the title")?;
    let offset = input.cursor.offset();
    let (mut players, mut count) = ([Word::EMPTY; 2], 0);
    input.list("the players", |input| {
        players[count % 2] = input.string("`}` or a player's name")?;
        count += 1;
        Ok(())
    })?;
    if count != 2 {
        let reason = format!("only games of two players can be read, and this one has {count}");
        return Err(input.error_at(offset, reason));
    }
    Ok(Heading {
        title,
        comment: input.optional_string()?.unwrap_or(Word::EMPTY),
        players,
        opener: 0,
    })
}

struct Reader<'a> {
    input: Input<'a>,
    heading: Heading,
    information_sets: Interner<(usize, u64)>,
    outcomes: Map<u64, Outcome>,
    /// The payoffs of each outcome, and their totals along paths.
    totals: Interner<[Payoff; 2]>,
    /// The sum of two totals, so that a large tree needs little arithmetic.
    sums: Map<(u32, u32), u32>,
    constant: Option<Payoff>,
    /// The totals that leaves have.
    endings: Interner<u32>,
    /// Each leaf's node, whether the second seat is to move there, and its number in `endings`.
    leaves: List<(u32, bool, u32)>,
    /// The nodes whose subtrees are being read, with the places of their `branches`.
    walk: Walk<Open, Range<usize>>,
    branches: List<Branch>,
}

#[derive(Clone, Copy, Default)]
struct Outcome {
    total: u32,
    keeps_turn: bool,
}

#[derive(Clone, Copy)]
struct Open {
    node: u32,
    /// The index of the player to move.
    seat: usize,
    total: u32,
    first_branch: usize,
}

impl Reader<'_> {
    fn tree(&mut self) -> Result<()> {
        self.node(None)?;
        while let Some(step) = self.walk.step(&mut self.input.builder.meter)? {
            let builder = &mut self.input.builder;
            match step {
                Step::Child(branch) => self.node(Some(branch))?,
                Step::Leave(open) => {
                    builder.set_branches(open.node, &mut self.branches, open.first_branch)?;
                }
            }
        }
        match self.input.cursor.peek() {
            None => Ok(()),
            Some(_) => Err((self.input).expected("the end of the file, as the tree is complete")),
        }
    }

    /// Reads the node that a branch leads to, or the root.
    fn node(&mut self, branch: Option<usize>) -> Result<()> {
        let offset = self.input.cursor.offset();
        let kind = (self.input).one_of(&["p", "t", "c"], "a node, `p` or `t`")?;
        if kind == 2 {
            let reason = "this is a chance node; games with chance cannot be read";
            return Err(self.error_at(offset, reason));
        }
        let node = self.input.builder.add_node()?;
        self.input.builder.nodes[node as usize].name = self.input.string("the node's name")?;

        let first_branch = self.branches.len();
        let player = (kind == 0).then(|| self.choice()).transpose()?;
        let outcome_offset = self.input.cursor.offset();
        let outcome = self.outcome()?;
        let (mut seat, mut total) = (player.unwrap_or(0), outcome.total);
        if let Some((branch, &mut parent)) = branch.zip(self.walk.top()) {
            seat = player.unwrap_or(parent.seat ^ usize::from(!outcome.keeps_turn));
            let branch = &mut self.branches[branch];
            *branch = Branch::new(branch.label, node, seat == parent.seat);
            total = self.sum(parent.total, total, outcome_offset)?;
        } else {
            self.heading.opener = seat;
        }

        if player.is_none() {
            let ending = self.ending(total, offset)?;
            return Ok(self.leaves.push((node, seat == 1, ending))?);
        }
        let open = Open {
            node,
            seat,
            total,
            first_branch,
        };
        Ok(self.walk.enter(open, first_branch..self.branches.len())?)
    }

    /// Reads a player, an information set and its actions. Gives the player's index.
    fn choice(&mut self) -> Result<usize> {
        let seat = self.input.one_of(&["1", "2"], "a player, 1 or 2")?;
        let offset = self.input.cursor.offset();
        let set = self.input.number("the number of an information set")?;
        let meter = &mut self.input.builder.meter;
        if !self.information_sets.insert((seat, set), meter)? {
            let reason = format!(
                "information set {set} of player {} has a second node here; \
                 games with hidden information cannot be read",
                seat + 1
            );
            return Err(self.error_at(offset, reason));
        }
        self.input.raw_string()?;
        let (offset, before) = (self.input.cursor.offset(), self.branches.len());
        self.input.list("the actions", |input| {
            let label = input.string("`}` or an action")?;
            Ok(self.branches.push(Branch::new(label, 0, false))?)
        })?;
        if self.branches.len() == before {
            return Err(self.error_at(offset, "a player's node needs at least one action"));
        }
        Ok(seat)
    }

    fn outcome(&mut self) -> Result<Outcome> {
        let offset = self.input.cursor.offset();
        let id = self.input.number("the number of an outcome, or 0")?;
        let label = self.input.raw_string()?;
        let has_payoffs = self.input.cursor.peek() == Some('{');
        let payoffs = has_payoffs.then(|| self.payoffs()).transpose()?;
        // Gambit forbids outcome 0 a label and payoffs, but with payoffs of 0 it still means none.
        let known = (self.outcomes.get(&id).copied()).or((id == 0).then(Outcome::default));
        let reason = match (known, payoffs) {
            (Some(known), None) => return Ok(known),
            (Some(known), Some(payoffs)) if self.totals[known.total as usize] == payoffs => {
                return Ok(known);
            }
            (None, Some(payoffs)) => {
                let outcome = Outcome {
                    total: self.add_total(payoffs)?,
                    keeps_turn: label.is_some_and(|label| label.eq_ignore_ascii_case(TURN_KEPT)),
                };
                self.outcomes
                    .insert(id, outcome, &mut self.input.builder.meter)?;
                return Ok(outcome);
            }
            (Some(_), Some(_)) if id == 0 => "outcome 0 stands for none, and has no payoffs".into(),
            (Some(_), Some(_)) => format!("outcome {id} had other payoffs before"),
            (None, None) => format!("outcome {id} is new here, and needs its {{ payoffs }}"),
        };
        Err(self.error_at(offset, reason))
    }

    fn payoffs(&mut self) -> Result<[Payoff; 2]> {
        let offset = self.input.cursor.offset();
        let (mut payoffs, mut count) = ([0, 0].map(Payoff::whole), 0);
        self.input.list("the payoffs", |input| {
            payoffs[count % 2] = input.payoff()?;
            count += 1;
            Ok(())
        })?;
        if count != 2 {
            let reason = format!("expected 2 payoffs, one for each player, found {count}");
            return Err(self.error_at(offset, reason));
        }
        Ok(payoffs)
    }

    fn add_total(&mut self, payoffs: [Payoff; 2]) -> Result<u32> {
        Ok(self.totals.add(payoffs, &mut self.input.builder.meter)?)
    }

    fn sum(&mut self, before: u32, added: u32, offset: usize) -> Result<u32> {
        if before == NOTHING || added == NOTHING {
            return Ok(before.max(added));
        }
        if let Some(&total) = self.sums.get(&(before, added)) {
            return Ok(total);
        }
        let sum = |seat: usize| {
            let sum = self.totals[before as usize][seat].plus(&self.totals[added as usize][seat]);
            (sum.checked()).map_err(|fault| self.input.bad_number(offset, fault))
        };
        let total = self.add_total([sum(0)?, sum(1)?])?;
        self.sums
            .insert((before, added), total, &mut self.input.builder.meter)?;
        Ok(total)
    }

    /// The number of a leaf's total among the endings, which must all have one sum.
    fn ending(&mut self, total: u32, offset: usize) -> Result<u32> {
        if let Some(known) = self.endings.find(&total) {
            return Ok(known);
        }
        let [first, second] = &self.totals[total as usize];
        let sum = first.plus(second);
        let constant = self.constant.get_or_insert_with(|| sum.clone());
        if sum == *constant {
            return Ok(self.endings.add(total, &mut self.input.builder.meter)?);
        }
        let [sum, constant] = [&sum, constant].map(|sum| excerpt(&sum.to_string()));
        let reason = format!(
            "the payoffs add up to {sum} here, and to {constant} at the first leaf; \
             only constant-sum games can be read"
        );
        Err(self.error_at(offset, reason))
    }

    fn error_at(&self, offset: usize, reason: impl Into<String>) -> Error {
        self.input.error_at(offset, reason)
    }

    fn finish(self) -> Result<FileGame> {
        let mut builder = self.input.builder;
        let constant = self.constant.expect("a tree has a leaf");
        let payoffs = (self.endings.iter()).map(|&total| &self.totals[total as usize][0]);
        let (units, scores) = Units::new(&constant, payoffs, &mut builder.meter)?;
        for &(node, is_second, ending) in &self.leaves {
            let score = scores[ending as usize];
            builder.nodes[node as usize].ending = Some(if is_second { -score } else { score });
        }
        builder.finish(self.heading, Some(units))
    }
}
