//! The worst that can happen to a strategy.

use std::cell::RefCell;

use super::Strategy;
use crate::error::{Error, Result, excerpt};
use crate::game::{Game, broken, final_score};
use crate::graph::{Cardinal, Census, Explorer, Graph, Options};
use crate::limits::{Limits, Meter};
use crate::store::{Interner, List};
use crate::value::{Player, Score, Value};

/// How a strategy fares against every opponent and every way to break its ties, from [`audit`].
///
/// A *line* is a whole game, from the start to the end, in which the strategy was followed.
///
/// ```
/// use treeplay::games::{FrequencyRule, LineGame};
/// use treeplay::{Player, Value, strategy};
///
/// let audit = strategy::audit(&LineGame::fifteen(), &mut FrequencyRule, Player::First)?;
/// assert_eq!(audit.guarantee(), Value::DRAW);
/// assert_eq!(audit.shortest_loss(), None);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Audit<M> {
    guarantee: Value,
    losing_lines: Cardinal,
    drawn_lines: Cardinal,
    winning_lines: Cardinal,
    shortest_loss: Option<Vec<M>>,
}

impl<M> Audit<M> {
    /// The worst result for the strategy's player, with the plies from the start. Endless play is a
    /// draw.
    pub fn guarantee(&self) -> Value {
        self.guarantee
    }

    /// The lines that the strategy loses.
    pub fn losing_lines(&self) -> &Cardinal {
        &self.losing_lines
    }

    /// The lines that end in a draw.
    pub fn drawn_lines(&self) -> &Cardinal {
        &self.drawn_lines
    }

    /// The lines that the strategy wins.
    pub fn winning_lines(&self) -> &Cardinal {
        &self.winning_lines
    }

    /// The moves of both players in a shortest losing line: the first in the order of
    /// [`Game::moves`].
    pub fn shortest_loss(&self) -> Option<&[M]> {
        self.shortest_loss.as_deref()
    }
}

/// Plays a strategy, in the seat of `player`, against every opponent and with every tie-break.
///
/// The strategy is asked once in each position that it can meet. To begin elsewhere than at the
/// start, use [`StartAt`](crate::adapters::StartAt).
///
/// # Errors
///
/// [`Error::BrokenLaw`] if the strategy allows no move or an illegal one, any error of the strategy
/// itself, or if the positions do not fit the default [`Limits`].
pub fn audit<G: Game>(
    game: &G,
    strategy: &mut (impl Strategy<G> + ?Sized),
    player: Player,
) -> Result<Audit<G::Move>> {
    audit_within(game, strategy, player, &Limits::new())
}

/// [`audit`] within the given limits. What the strategy spends in one position is its own affair.
///
/// # Errors
///
/// As for [`audit`].
pub fn audit_within<G: Game>(
    game: &G,
    strategy: &mut (impl Strategy<G> + ?Sized),
    player: Player,
    limits: &Limits,
) -> Result<Audit<G::Move>> {
    let choices = &mut |position: &_| strategy.choices(game, position);
    hold_trial(game, choices, player, &mut Meter::start(limits))
}

/// A strategy of any type, so that a trial is compiled once for each game.
type Choices<'a, G> = dyn FnMut(&<G as Game>::Position) -> Result<Vec<<G as Game>::Move>> + 'a;

fn hold_trial<'a, G: Game>(
    game: &'a G,
    strategy: &'a mut Choices<'a, G>,
    player: Player,
    meter: &mut Meter,
) -> Result<Audit<G::Move>> {
    let answers = RefCell::new(Answers {
        strategy,
        chosen: Interner::new(meter.budget()),
        allowed: Interner::new(meter.budget()),
        failure: None,
        meter: meter.for_another_thread(),
    });
    let trial = Trial {
        game,
        player,
        answers,
    };
    let options = Options {
        labels: true,
        ..Options::default()
    };
    let explored = Explorer::whole(&trial, &trial.start(), options, meter);
    if let Some(failure) = trial.answers.borrow_mut().failure.take() {
        return Err(failure);
    }
    let (graph, moves) = explored?.into_graph();
    let guarantee = -graph.values(meter)?[Graph::ROOT as usize];
    let moves_of = |line: List<usize>| line.iter().map(|&mv| moves[mv].clone()).collect();
    // The trial's first player is the strategy's adversary.
    let counts = Census::of_graph(&graph, meter)?;
    Ok(Audit {
        guarantee,
        losing_lines: counts.wins(Player::First).clone(),
        drawn_lines: counts.draws().clone(),
        winning_lines: counts.wins(Player::Second).clone(),
        shortest_loss: shortest_win(&graph, meter)?.map(moves_of),
    })
}

/// The labels along a shortest line to an ending with a positive score.
fn shortest_win(graph: &Graph, meter: &mut Meter) -> Result<Option<List<usize>>> {
    for node in graph.nodes() {
        meter.tick()?;
        if graph.ending(node) > Some(Score::DRAW) {
            let line = graph.line_to(node, meter)?;
            let labels = (line.iter()).map(|&(node, choice)| graph.labels(node)[choice] as usize);
            return Ok(Some(List::collect(labels, meter)?));
        }
    }
    Ok(None)
}

/// A game for one: the strategy's adversary, who makes the opponent's moves and breaks the ties.
struct Trial<'a, G: Game> {
    game: &'a G,
    player: Player,
    answers: RefCell<Answers<'a, G>>,
}

/// A strategy, and what it said last.
struct Answers<'a, G: Game> {
    strategy: &'a mut Choices<'a, G>,
    chosen: Interner<G::Move>,
    /// The same in the order of the game's moves.
    allowed: Interner<G::Move>,
    /// The first error. After it there are no moves, so the exploration soon ends.
    failure: Option<Error>,
    /// The explorer holds the job's own.
    meter: Meter,
}

impl<G: Game> Answers<'_, G> {
    fn ask(&mut self, game: &G, position: &G::Position) -> Result<()> {
        let meter = &mut self.meter;
        self.chosen.clear();
        self.allowed.clear();
        for mv in (self.strategy)(position)? {
            meter.tick()?;
            self.chosen.add(mv, meter)?;
        }
        for (mv, count) in game.moves(position).into_iter().zip(1..) {
            meter.tick()?;
            Meter::allow_moves(count)?;
            if self.chosen.find(&mv).is_some() {
                self.allowed.add(mv, meter)?;
            }
        }
        let reason = match (self.chosen.iter()).find(|&mv| self.allowed.find(mv).is_none()) {
            Some(mv) => format!("the strategy allows the illegal move {mv:?}"),
            None if self.allowed.is_empty() => "the strategy allows no move".to_owned(),
            None => return Ok(()),
        };
        Err(broken(game, "choices", position, excerpt(&reason)))
    }
}

impl<G: Game> Game for Trial<'_, G> {
    type Position = (G::Position, Player);
    type Move = G::Move;

    fn start(&self) -> Self::Position {
        (self.game.start(), Player::First)
    }

    fn moves(&self, (position, mover): &Self::Position) -> impl IntoIterator<Item = G::Move> {
        let (answers, mut ours, mut theirs) = (&mut *self.answers.borrow_mut(), 0..0, None);
        match answers.failure {
            Some(_) => {}
            None if *mover != self.player => theirs = Some(self.game.moves(position).into_iter()),
            None => match answers.ask(self.game, position) {
                Ok(()) => ours = 0..answers.allowed.len(),
                Err(error) => answers.failure = Some(error),
            },
        }
        std::iter::from_fn(move || match &mut theirs {
            Some(theirs) => theirs.next(),
            None => Some(self.answers.borrow().allowed[ours.next()?].clone()),
        })
    }

    fn play(&self, (position, mover): &Self::Position, mv: &G::Move) -> Self::Position {
        let next = match self.game.keeps_turn(position, mv) {
            true => *mover,
            false => mover.opponent(),
        };
        (self.game.play(position, mv), next)
    }

    fn ending(&self, (position, mover): &Self::Position) -> Option<Score> {
        let score = final_score(self.game, position)?;
        Some(if *mover == self.player { -score } else { score })
    }

    fn keeps_turn(&self, _: &Self::Position, _: &G::Move) -> bool {
        true
    }

    fn key(&self, (position, mover): &Self::Position) -> Option<u128> {
        let has_room = self.game.key_bits() < u128::BITS;
        let key = self.game.key(position).filter(|_| has_room)?;
        Some(key.saturating_mul(2) | *mover as u128)
    }

    fn key_bits(&self) -> u32 {
        self.game.key_bits().saturating_add(1)
    }

    fn position_name(&self, (position, _): &Self::Position) -> String {
        self.game.position_name(position)
    }
}
