//! The search, against the generic solvers and against specialists.

mod generic;
mod helped;
mod plain;
mod points;
mod purpose_built;
mod specialist;
mod threads;

use treeplay::games::{ConnectFour, LineGame};
use treeplay::{Limits, Solver};

use crate::harness::{Case, Run};
use generic::{Simple, against_game_solver, against_minimax};
use helped::Helped;

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

fn limits() -> Limits {
    Limits::new().memory(64 * MIB)
}

pub fn cases() -> Vec<Case> {
    let (mnk, four) = (plain::Mnk::<4>::new, plain::ConnectFour::new);
    let mut cases = vec![
        same_rules("tiny tic-tac-toe", plain::Mnk::<3>::new(3, 3), 9, 64 * KIB),
        same_rules("plain mnk 4,4,4", mnk(4, 4), 16, 4 * MIB),
        same_rules("plain mnk 5,4,4", mnk(5, 4), 20, 64 * MIB),
        same_rules("plain connect4 5x5", four(5, 5), 25, 16 * MIB),
        same_rules("plain connect4 6x5", four(6, 5), 30, 64 * MIB),
        same_rules(
            "plain domineering 6x6",
            plain::Domineering::new(6, 6),
            18,
            64 * MIB,
        ),
        same_rules(
            "plain breakthrough 3x5",
            plain::Breakthrough::new(3, 5),
            31,
            16 * MIB,
        ),
    ];
    for (columns, rows, table_bytes) in [(5, 4, 4 * MIB), (5, 5, 64 * MIB)] {
        let (name, plies) = (format!("mnk {columns},{rows},4"), (columns * rows) as u8);
        let ours = LineGame::mnk(columns as usize, rows as usize, 4).unwrap();
        let theirs = Helped::new(mnk(columns, rows), columns, rows, false);
        cases.extend(with_hints(&name, ours, theirs, plies, table_bytes));
    }
    for (columns, rows, table_bytes) in [(5, 5, 4 * MIB), (6, 5, 64 * MIB)] {
        let (name, plies) = (format!("connect4 {columns}x{rows}"), (columns * rows) as u8);
        let ours = ConnectFour::new(columns as usize, rows as usize).unwrap();
        let theirs = Helped::new(four(columns, rows), columns, rows, true);
        cases.extend(with_hints(&name, ours, theirs, plies, table_bytes));
    }
    cases.extend(points::cases());
    cases.extend(specialist::cases());
    cases
}

/// Who wins the empty board, set-up included.
fn outcome(name: &str, game: impl Simple) -> Case {
    Case::new(name, move || {
        let mut nodes = None;
        let run = Run::time(|| {
            let mut solver = Solver::within(&game, &limits());
            let outcome = solver.outcome(&game.start()).unwrap();
            nodes = Some(solver.nodes());
            outcome
        });
        Run { nodes, ..run }
    })
}

/// All run the same code. `minimax` does best with a table sized to the game.
fn same_rules<G: Simple + Clone>(name: &str, game: G, plies: u8, table_bytes: usize) -> Case {
    let case = against_minimax(
        outcome(name, game.clone()),
        game.clone(),
        plies,
        table_bytes,
    );
    against_game_solver(case, "game-solver", game)
}

/// The library's game against the peers on helped rules, and on that game with all its hints.
fn with_hints<G: Simple<Position = plain::Stones> + Clone>(
    name: &str,
    ours: impl Simple + Clone,
    theirs: Helped<G>,
    plies: u8,
    table_bytes: usize,
) -> [Case; 2] {
    let case = outcome(&format!("helped {name}"), ours.clone());
    let case = against_minimax(case, theirs.clone(), plies, table_bytes);
    let case = against_game_solver(case, "game-solver, symmetry", theirs.clone());
    [
        against_game_solver(case, "game-solver", theirs.without_symmetry()),
        same_rules(&format!("all hints {name}"), ours, plies, table_bytes / 8),
    ]
}
