//! The prover: the checker's walk, with moves that a solver picks.

use super::check::Walk;
use super::choice::Adviser;
use super::strategies::Proof;
use super::writer;
use crate::error::{Error, Result};
use crate::game::{Game, describe};
use crate::limits::{Limits, Meter};
use crate::solve::Solver;
use crate::store::List;
use crate::value::{Player, Score};

/// Solves a game, and returns the evidence for the score of its start.
///
/// It may take much longer than solving with hints does, since a proof plays every line to its end.
/// See the [module](super) for an example.
///
/// # Errors
///
/// [`Error::WrongHint`] if the hints have misled the solver; also if the
/// default [`Limits`] are reached, or the game scores `i32::MIN`.
pub fn prove<G: Game>(game: &G) -> Result<Proof<G::Position>> {
    prove_within(game, &Limits::new())
}

/// [`prove`] within the given limits. The solver gets at most half of the memory.
///
/// # Errors
///
/// As for [`prove`].
pub fn prove_within<G: Game>(game: &G, limits: &Limits) -> Result<Proof<G::Position>> {
    prove_with(Solver::within(game, limits))
}

/// [`prove`] for a solver's game, with its limits, its threads and what it has learned. For the help
/// of a tablebase, give it a [`Consulting`](crate::tablebase::Consulting) game.
///
/// ```
/// use treeplay::games::ConnectFour;
/// use treeplay::{Score, Solver, proof};
///
/// let game = ConnectFour::new(4, 4)?;
/// let solver = Solver::new(&game).with_threads(2);
/// assert_eq!(proof::prove_with(solver)?.score(), Score::DRAW);
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
///
/// As for [`prove`].
pub fn prove_with<G: Game>(mut solver: Solver<&G>) -> Result<Proof<G::Position>> {
    let (game, meter) = (*solver.game(), &mut Meter::start(solver.limits()));
    // Its table would leave the proof no room to grow.
    solver.set_limits(&meter.share(meter.budget().left() / 2).limits());
    let score = solver.score(&game.start())?;
    let mut adviser = Adviser::new(solver);
    let (mut choices, mut strategies) = (List::new(meter.budget()), Vec::new());
    for player in [Player::First, Player::Second] {
        let earlier_choices = choices.len();
        adviser.hurries = false;
        strategies.push(loop {
            let mut walk = Walk::new(game, player, score, meter);
            let mut choose = |walk: &Walk<'_, G>, meter: &mut Meter| {
                let choice = adviser.choose(walk, meter)?;
                (choice.iter()).try_for_each(|&it| writer::push_choice(&mut choices, it))?;
                Ok(choice)
            };
            if walk.run(&mut choose, meter)?.is_none() {
                break walk.own;
            } else if walk.claim <= Score::DRAW || adviser.hurries {
                return Err(wrong_hint(&walk, &mut adviser)?);
            }
            // In a game with cycles, moves that merely keep the win may never get there.
            adviser.hurries = true;
            choices.truncate(earlier_choices);
        });
    }
    drop(adviser);
    Ok(Proof {
        score,
        strategies,
        bytes: writer::pack(score, &choices, meter)?,
    })
}

/// Names the last position on a failed line of which the solver still believes the claim.
#[cold]
fn wrong_hint<G: Game>(walk: &Walk<'_, G>, adviser: &mut Adviser<'_, G>) -> Result<Error> {
    let (player, claim, mut ply) = (walk.player, walk.claim, walk.line.len() - 1);
    while ply > 0 && !adviser.promises(claim, &walk.line[ply])? {
        ply -= 1;
    }
    Ok(Error::WrongHint {
        position: describe(walk.game, &walk.line[ply].position),
        reason: format!(
            "by the hints the {player} player secures {claim} there, but its moves do not bear \
             that out; `laws::check` tells which hint it is"
        ),
    })
}
