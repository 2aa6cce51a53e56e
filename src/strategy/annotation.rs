//! The mistakes in a record of play.

use crate::error::Result;
use crate::game::{Game, final_score};
use crate::limits::{Charge, Limits, Meter, heap_bytes};
use crate::record::play_moves_within;
use crate::solve::Solver;
use crate::store::{DeepList, List};
use crate::value::{Player, Value};

/// A record of play as a perfect player sees it, from [`annotate`].
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::{Value, strategy};
///
/// let notes = strategy::annotate(&LineGame::fifteen(), &[2, 9, 6, 7, 8, 5, 1])?;
/// assert!(notes.is_over());
/// assert_eq!(notes.result(), Value::win_in(0));
///
/// let [mistake] = notes.mistakes() else { panic!("there is one mistake") };
/// assert_eq!((mistake.ply(), mistake.holding_moves()), (2, &[5][..]));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Annotation<M> {
    mistakes: Vec<Mistake<M>>,
    result: Value,
    is_over: bool,
}

impl<M> Annotation<M> {
    /// The mistakes of both players, in the order of play.
    pub fn mistakes(&self) -> &[Mistake<M>] {
        &self.mistakes
    }

    /// The result for the first player, with best play from the end of the record on.
    pub fn result(&self) -> Value {
        self.result
    }

    /// Whether the record runs to the end of the game.
    pub fn is_over(&self) -> bool {
        self.is_over
    }
}

/// A move that lowers its player's score. To win slowly or to lose quickly is no mistake.
///
/// See [`Annotation`] for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mistake<M> {
    ply: usize,
    player: Player,
    played: M,
    before: Value,
    after: Value,
    holding_moves: Vec<M>,
}

impl<M> Mistake<M> {
    /// The move's place in the record, counted from 1.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Who made it.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The move.
    pub fn played(&self) -> &M {
        &self.played
    }

    /// What the position was worth to that player.
    pub fn before(&self) -> Value {
        self.before
    }

    /// What the move was worth to that player. The plies include the move itself.
    pub fn after(&self) -> Value {
        self.after
    }

    /// Every move that would have kept the score, in the order of [`Game::moves`].
    pub fn holding_moves(&self) -> &[M] {
        &self.holding_moves
    }
}

/// Finds each mistake in a record of play from the start, and the moves that would have held.
///
/// To begin elsewhere, use [`StartAt`](crate::adapters::StartAt).
///
/// # Errors
///
/// [`Error::IllegalMove`](crate::Error::IllegalMove) names the first move that cannot be played.
/// Otherwise as for [`solve`](crate::solve()).
pub fn annotate<G: Game>(game: &G, moves: &[G::Move]) -> Result<Annotation<G::Move>> {
    annotate_within(game, moves, &Limits::new())
}

/// [`annotate`] within the given limits.
///
/// # Errors
///
/// As for [`annotate`].
pub fn annotate_within<G: Game>(
    game: &G,
    moves: &[G::Move],
    limits: &Limits,
) -> Result<Annotation<G::Move>> {
    let meter = &mut Meter::start(limits);
    let (mut position, mut player) = (game.start(), Player::First);
    play_moves_within(game, &position, moves, &meter.limits())?;
    let (mut positions, mut players) = (DeepList::new(meter.budget()), List::new(meter.budget()));
    for mv in moves {
        meter.tick()?;
        players.push(player)?;
        if !game.keeps_turn(&position, mv) {
            player = player.opponent();
        }
        let next = game.play(&position, mv);
        positions.push(std::mem::replace(&mut position, next))?;
    }

    // From the end, so that each search finds the later positions in the solver's table.
    let mut solver = Solver::within(game, &meter.limits());
    let mut value = solver.value(&position)?;
    let result = if player == Player::First {
        value
    } else {
        -value
    };
    let (mut mistakes, mut held) = (List::new(meter.budget()), Charge::new(meter.budget()));
    for index in (0..moves.len()).rev() {
        meter.tick()?;
        let after = value.before_move(players[index] == player);
        (player, value) = (players[index], solver.value(&positions[index])?);
        if after.score() < value.score() {
            let mut holding_moves = Vec::new();
            for (mv, worth) in solver.move_values(&positions[index])? {
                if worth.score() == value.score() {
                    held.add(size_of_val(&mv) + heap_bytes(&mv))?;
                    holding_moves.push(mv);
                }
            }
            mistakes.push(Mistake {
                ply: index + 1,
                player,
                played: moves[index].clone(),
                before: value,
                after,
                holding_moves,
            })?;
        }
    }
    mistakes.reverse();
    Ok(Annotation {
        mistakes: mistakes.into_vec(),
        result,
        is_over: final_score(game, &position).is_some(),
    })
}
