//! Comparing two games, and the result.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::answer::Answer;
use super::decide::{Decision, decide};
use super::difference::{Difference, Line};
use super::explore::Exploration;
use super::matching::{Bisimulation, Matching};
use super::meaning::Meaning;
use super::rules::{Rules, StuckEnds};
use crate::error::Result;
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::store::{DeepList, List};

/// Decides whether two games are the same, in each [`Meaning`], with evidence.
///
/// ```
/// use treeplay::games::LineGame;
///
/// let sameness = treeplay::iso::compare(&LineGame::tic_tac_toe(), &LineGame::fifteen())?;
/// let magic_square = sameness.renaming().unwrap();
/// assert_eq!(magic_square[4], (5, 5)); // The centre is the 5.
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
/// A [`Limit`](crate::Limit), if the games do not fit in memory and have the same choices as far
/// as they do. [`BrokenLaw`](crate::Error::BrokenLaw), if a position lists a move twice.
pub fn compare<A: Game, B: Game>(a: &A, b: &B) -> Result<Sameness<A::Move, B::Move>> {
    compare_within(a, b, &Limits::new())
}

/// [`compare`] within the given limits.
///
/// # Errors
/// As for [`compare`].
pub fn compare_within<A: Game, B: Game>(
    a: &A,
    b: &B,
    limits: &Limits,
) -> Result<Sameness<A::Move, B::Move>> {
    let meter = &mut Meter::start(limits);
    let (a, b) = (StuckEnds::new(a), StuckEnds::new(b));
    let (mut a, mut b) = (a.rules(meter)?, b.rules(meter)?);
    Comparison::new(&mut a, &mut b, meter)?.in_moves(a.into_moves(), b.into_moves(), meter)
}

/// A [`Sameness`] in labels, and the names that it needs.
struct Comparison {
    decision: Decision,
    /// The sentence for each witness.
    sentences: DeepList<String>,
    /// The renaming, or else the matching's first pairs.
    pairs: List<(u32, u32)>,
    /// The name of each label, if there are pairs.
    names: (DeepList<String>, DeepList<String>),
}

impl Comparison {
    fn new(a: &mut dyn Rules, b: &mut dyn Rules, meter: &mut Meter) -> Result<Self> {
        let mut games = [Exploration::new(a, meter)?, Exploration::new(b, meter)?];
        let decision = decide(&mut games, Meaning::Choices, meter)?;
        let mut sentences = DeepList::new(meter.budget());
        for (_, witness) in &decision.witnesses {
            let (side, line) = witness.line();
            let names = games[side].rules.line_names(line, meter)?;
            // The text is copied as the sentence is put together.
            let _copies = meter.budget().charge(4 * names.owned_bytes())?;
            sentences.push(witness.explain(&names))?;
        }
        let pairs = decision.pairs(meter)?;
        let mut names = |side: usize| match pairs.is_empty() {
            true => Ok(DeepList::new(meter.budget())),
            false => games[side].move_names(meter),
        };
        let names = (names(0)?, names(1)?);
        Ok(Self {
            decision,
            sentences,
            pairs,
            names,
        })
    }

    fn in_moves<A: Clone + Hash, B: Clone + Hash>(
        self,
        a: DeepList<A>,
        b: DeepList<B>,
        meter: &mut Meter,
    ) -> Result<Sameness<A, B>> {
        let mut answer = Answer::new(meter);
        let mut differences = Vec::new();
        for (meaning, witness) in &self.decision.witnesses {
            let line = match witness.line() {
                (0, line) => Line::A(answer.list(line, &|&label| a[label as usize].clone())?),
                (_, line) => Line::B(answer.list(line, &|&label| b[label as usize].clone())?),
            };
            differences.push((*meaning, witness.with_line(line)));
        }
        let renaming = (differences.is_empty()).then(|| answer.pairs((&a, &b), &self.pairs));
        Ok(Sameness {
            renaming: renaming.transpose()?,
            names: answer.pairs((&self.names.0, &self.names.1), &self.pairs)?,
            differences,
            sentences: self.sentences.into_vec(),
            bisimulation: self.decision.bisimulation.map(Arc::new),
            moves: (a.into_vec(), b.into_vec()),
        })
    }
}

/// The verdicts of [`compare`] on a game with moves `A` and one with moves `B`.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::iso::{self, Meaning};
///
/// let sameness = iso::compare(&LineGame::mnk(3, 3, 3)?, &LineGame::mnk(3, 3, 2)?)?;
/// assert!(!sameness.same_choices());
/// println!("{}", sameness.explain(Meaning::Choices));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone)]
pub struct Sameness<A, B> {
    renaming: Option<Vec<(A, B)>>,
    /// The names of the renaming, or else of the matching's first pairs.
    names: Vec<(String, String)>,
    /// From the strictest meaning on. Each also refutes the stricter ones that have no entry.
    differences: Vec<(Meaning, Difference<A, B>)>,
    /// Each difference, for people.
    sentences: Vec<String>,
    bisimulation: Option<Arc<Bisimulation>>,
    moves: (Vec<A>, Vec<B>),
}

/// What backs a verdict.
#[derive(Clone, Debug)]
pub enum Evidence<'s, A, B> {
    /// Yes, by this renaming, which [`verify`](super::verify) can check.
    Renaming(&'s [(A, B)]),
    /// Yes: there is no renaming, but every move has an answer.
    Matching(Matching<'s, A, B>),
    /// No.
    Difference(&'s Difference<A, B>),
}

impl<A, B> Sameness<A, B> {
    /// A renaming, if there is one: every move that can be played, with its counterpart.
    ///
    /// The pairs are in the order in which the first game's moves appear, breadth first.
    pub fn renaming(&self) -> Option<&[(A, B)]> {
        self.renaming.as_deref()
    }

    /// The [`renaming`](Self::renaming), with each move's name in the first position that has it.
    pub fn renaming_names(&self) -> Option<&[(String, String)]> {
        self.renaming.as_ref().map(|_| self.names.as_slice())
    }

    /// Whether the games have the same [tree](Meaning::Tree).
    pub fn same_tree(&self) -> bool {
        self.holds(Meaning::Tree)
    }

    /// Whether the games have the same [choices](Meaning::Choices).
    pub fn same_choices(&self) -> bool {
        self.holds(Meaning::Choices)
    }

    /// Whether the games are the same in this meaning.
    pub fn holds(&self, meaning: Meaning) -> bool {
        self.difference(meaning).is_none()
    }

    /// What backs the verdict on this meaning, for a program.
    pub fn evidence(&self, meaning: Meaning) -> Evidence<'_, A, B> {
        match (self.difference(meaning), &self.bisimulation) {
            (Some(at), _) => Evidence::Difference(&self.differences[at].1),
            (None, Some(bisimulation)) => {
                Evidence::Matching(Matching::new(bisimulation, (&self.moves.0, &self.moves.1)))
            }
            (None, None) => Evidence::Renaming(self.renaming().unwrap_or_default()),
        }
    }

    /// What backs the verdict on this meaning, in one line for people. The games are A and B.
    pub fn explain(&self, meaning: Meaning) -> String {
        if let Some(at) = self.difference(meaning) {
            return self.sentences[at].clone();
        }
        let pairs: Vec<_> = self.names.iter().map(|(a, b)| format!("{a}={b}")).collect();
        match self.renaming {
            _ if pairs.is_empty() => "both games are over at the start, with one score".into(),
            Some(_) => pairs.join(" "),
            None => format!("every move has an answer, at the start {}", pairs.join(" ")),
        }
    }

    fn difference(&self, meaning: Meaning) -> Option<usize> {
        self.differences.iter().position(|it| meaning.implies(it.0))
    }
}

impl<A: fmt::Debug, B: fmt::Debug> fmt::Debug for Sameness<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let evidence = Meaning::ALL.map(|meaning| (meaning, self.evidence(meaning)));
        f.debug_map().entries(evidence).finish()
    }
}
