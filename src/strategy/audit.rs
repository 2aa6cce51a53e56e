//! The worst that can happen to a strategy.

use std::cell::RefCell;

use super::Strategy;
use crate::error::{Error, Result, excerpt};
use crate::game::{Game, broken, final_score};
use crate::graph::{Cardinal, Census, Explorer, Graph, Options};
use crate::hash::FastSet;
use crate::limits::{Limits, Meter};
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
pub struct Audit<M> {
    guarantee: Value,
    /// Of the [`Trial`], whose first player is the strategy's adversary.
    counts: Census,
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
        self.counts.wins(Player::First)
    }

    /// The lines that end in a draw.
    pub fn drawn_lines(&self) -> &Cardinal {
        self.counts.draws()
    }

    /// The lines that the strategy wins.
    pub fn winning_lines(&self) -> &Cardinal {
        self.counts.wins(Player::Second)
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
    let meter = &mut Meter::start(limits);
    let trial = Trial {
        game,
        strategy: RefCell::new(strategy),
        player,
        failure: RefCell::new(None),
    };
    let options = Options {
        labels: true,
        ..Options::default()
    };
    let explored = Explorer::whole(&trial, &trial.start(), options, meter);
    if let Some(failure) = trial.failure.take() {
        return Err(failure);
    }
    let (graph, moves) = explored?.into_graph();

    let values = graph.values(meter)?.into_vec();
    let guarantee = -values[Graph::ROOT as usize];
    meter.free(values);
    let shortest_loss = shortest_win(&graph, meter)?;
    let moves_of = |line: Vec<u32>| line.iter().map(|&mv| moves[mv as usize].clone()).collect();
    Ok(Audit {
        guarantee,
        counts: Census::of_graph(&graph, meter)?,
        shortest_loss: shortest_loss.map(moves_of),
    })
}

/// The labels along a shortest line to an ending with a positive score.
fn shortest_win(graph: &Graph, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
    for node in graph.nodes() {
        meter.tick()?;
        if graph.ending(node) > Some(Score::DRAW) {
            let line = graph.line_to(node, meter)?.into_vec().into_iter();
            let labels = line.map(|(node, choice)| graph.labels(node)[choice]);
            return Ok(Some(labels.collect()));
        }
    }
    Ok(None)
}

/// A game for one: the strategy's adversary, who makes the opponent's moves and breaks the ties.
struct Trial<'a, G, S: ?Sized> {
    game: &'a G,
    strategy: RefCell<&'a mut S>,
    player: Player,
    /// The strategy's first error. After it there are no moves, so the walk soon ends.
    failure: RefCell<Option<Error>>,
}

impl<G: Game, S: Strategy<G> + ?Sized> Trial<'_, G, S> {
    /// The strategy's choices, in the order of the game's moves.
    fn allowed(&self, position: &G::Position) -> Result<Vec<G::Move>> {
        let choices = self.strategy.borrow_mut().choices(self.game, position)?;
        let mut unmatched: FastSet<_> = choices.iter().collect();
        let mut moves = Vec::new();
        for (earlier, mv) in self.game.moves(position).into_iter().enumerate() {
            Meter::allow_moves(earlier + 1)?;
            if unmatched.remove(&mv) {
                moves.push(mv);
            }
        }
        let reason = match choices.iter().find(|mv| unmatched.contains(mv)) {
            Some(mv) => format!("the strategy allows the illegal move {mv:?}"),
            None if moves.is_empty() => "the strategy allows no move".to_owned(),
            None => return Ok(moves),
        };
        Err(broken(self.game, "choices", position, excerpt(&reason)))
    }
}

impl<G: Game, S: Strategy<G> + ?Sized> Game for Trial<'_, G, S> {
    type Position = (G::Position, Player);
    type Move = G::Move;

    fn start(&self) -> Self::Position {
        (self.game.start(), Player::First)
    }

    fn moves(&self, (position, mover): &Self::Position) -> impl IntoIterator<Item = G::Move> {
        let (mut ours, mut theirs) = (Vec::new(), None);
        match &mut *self.failure.borrow_mut() {
            Some(_) => {}
            None if *mover != self.player => theirs = Some(self.game.moves(position)),
            failure => match self.allowed(position) {
                Ok(moves) => ours = moves,
                Err(error) => *failure = Some(error),
            },
        }
        ours.into_iter().chain(theirs.into_iter().flatten())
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
