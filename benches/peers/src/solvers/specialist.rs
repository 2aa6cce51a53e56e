//! Exact values of Connect Four positions, against the specialist `connect-four-ai`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use treeplay::games::ConnectFour;
use treeplay::{Game, Solver};

use super::threads;
use crate::harness::{Case, Run};

/// Pascal Pons's test sets, and how many of their positions are timed.
const SETS: [(&str, usize); 5] = [
    ("Test_L3_R1", 1000),
    ("Test_L1_R1", 1000),
    ("Test_L2_R2", 200),
    ("Test_L1_R2", 200),
    ("Test_L1_R3", 10),
];

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (set, count) in SETS {
        let name = format!("value of {count} from {set}");
        cases.push(
            Case::new(name, move || ours(set, count, 1))
                .against("connect-four-ai", move || theirs(set, count)),
        );
    }
    let (set, count) = SETS[4];
    let name = format!("{count} from {set}");
    cases.push(threads::case(&name, move |threads| {
        ours(set, count, threads)
    }));
    cases.retain(|_| folder().exists());
    cases
}

fn folder() -> PathBuf {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    std::env::var_os("TREEPLAY_DATA")
        .map_or_else(beside, PathBuf::from)
        .join("connect4")
}

/// Sums the time and nodes that `solve` reports for each position, and checks its score.
fn over_set(set: &str, count: usize, mut solve: impl FnMut(&str) -> (i32, Duration, u64)) -> Run {
    let (mut time, mut nodes) = (Duration::ZERO, 0);
    for line in std::fs::read_to_string(folder().join(set))
        .unwrap()
        .lines()
        .take(count)
    {
        let (moves, published) = line.split_once(' ').unwrap();
        let (score, took, searched) = solve(moves);
        assert_eq!(score.to_string(), published, "the score of {moves}");
        time += took;
        nodes += searched;
    }
    Run {
        answer: "the published scores".into(),
        time,
        nodes: Some(nodes),
    }
}

/// A new solver for each position, with its allocation timed.
fn ours(set: &str, count: usize, threads: usize) -> Run {
    let game = ConnectFour::new(7, 6).unwrap();
    over_set(set, count, |moves| {
        let position = moves
            .bytes()
            .fold(game.start(), |at, digit| game.play(&at, &(digit - b'0')));
        let started = Instant::now();
        let mut solver = Solver::within(&game, &super::limits()).with_threads(threads);
        let value = solver.value(&position).unwrap();
        let size = value
            .plies()
            .map_or(0, |plies| (44 - moves.len() as i32 - plies as i32) / 2);
        (
            size * value.score().get(),
            started.elapsed(),
            solver.nodes(),
        )
    })
}

/// No book, and a table that is cleared, untimed, before each position.
fn theirs(set: &str, count: usize) -> Run {
    let mut solver = connect_four_ai::Solver::empty();
    over_set(set, count, |moves| {
        let position = connect_four_ai::Position::from_moves(moves).unwrap();
        solver.reset();
        let started = Instant::now();
        let score = solver.solve(&position);
        (
            score.into(),
            started.elapsed(),
            solver.explored_positions as u64,
        )
    })
}
