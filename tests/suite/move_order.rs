//! The solver's own order of moves, against the order in which a game lists them.

use treeplay::adapters::WithoutHints;
use treeplay::games::{ConnectFour, DotsAndBoxes, Hex, Kalah, LineGame};
use treeplay::{Game, Outcome, Result, Score, Solver};

use crate::common::erased::{Erased, Move, Position, erase};

/// Plain rules. With all moves as its shortlist, the solver must try them as they are listed.
struct Plain {
    game: Erased<'static>,
    is_listed: bool,
}

impl Game for Plain {
    type Position = Position<'static>;
    type Move = Move;

    fn start(&self) -> Self::Position {
        self.game.start()
    }
    fn moves(&self, at: &Self::Position) -> impl IntoIterator<Item = Move> {
        self.game.moves(at)
    }
    fn play(&self, at: &Self::Position, mv: &Move) -> Self::Position {
        self.game.play(at, mv)
    }
    fn ending(&self, at: &Self::Position) -> Option<Score> {
        self.game.ending(at)
    }
    fn keeps_turn(&self, at: &Self::Position, mv: &Move) -> bool {
        self.game.keeps_turn(at, mv)
    }
    fn shortlist(&self, at: &Self::Position) -> Option<impl IntoIterator<Item = Move>> {
        self.is_listed.then(|| self.game.moves(at))
    }
}

/// The nodes of the solver's own order over those of the listed one. Both must find one score.
fn own_over_listed(game: Erased<'static>) -> Result<f64> {
    let solve = |is_listed| -> Result<_> {
        let game = game.clone();
        let mut solver = Solver::new(Plain { game, is_listed });
        Ok((solver.score(&solver.game().start())?, solver.nodes()))
    };
    let (own, listed) = (solve(false)?, solve(true)?);
    assert_eq!(own.0, listed.0);
    Ok(own.1 as f64 / listed.1 as f64)
}

#[test]
fn the_solvers_own_order_takes_at_most_half_as_many_nodes_again() -> Result<()> {
    let games = [
        erase(Kalah::new(6, 2)?),
        erase(ConnectFour::new(4, 4)?),
        erase(LineGame::mnk(4, 3, 4)?),
        erase(DotsAndBoxes::new(1, 4)?),
    ];
    for (index, game) in games.into_iter().enumerate() {
        let ratio = own_over_listed(game)?;
        assert!(ratio <= 1.5, "game {index}: {ratio}");
    }
    Ok(())
}

#[test]
fn a_poor_listed_order_is_improved_on() -> Result<()> {
    for game in [erase(Hex::new(4)?), erase(Kalah::new(4, 3)?)] {
        let ratio = own_over_listed(game)?;
        assert!(ratio <= 0.5, "{ratio}");
    }
    Ok(())
}

#[test]
#[ignore = "slow"]
fn plain_kalah_6_3_takes_at_most_half_as_many_nodes_again() -> Result<()> {
    let ratio = own_over_listed(erase(Kalah::new(6, 3)?))?;
    assert!(ratio <= 1.5, "{ratio}");
    Ok(())
}

#[test]
#[ignore = "slow"]
fn plain_hex_5x5_takes_at_most_five_million_nodes() -> Result<()> {
    let game = erase(WithoutHints::new(Hex::new(5)?));
    let mut solver = Solver::new(&game);
    assert_eq!(solver.outcome(&game.start())?, Outcome::Win);
    assert!(solver.nodes() <= 5_000_000, "{}", solver.nodes());
    Ok(())
}
