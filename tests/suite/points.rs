//! Games that bank their points, and what a solver knows before it is done.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::*;
use treeplay::games::Kalah;
use treeplay::{Bounds, Game, Limit, Limits, Outcome, Result, Score, Solver, Value};

use crate::common::random::TableGame;
use crate::common::{self, reference};
use crate::solver::{check_against_reference, maze, mix};

/// A node of the maze, and the lead of the player to move.
type At = (usize, i32);

/// A maze whose moves win or lose a few times the `stake`. Its lines differ in length, and a node is
/// met with leads of either sign.
struct Toll {
    maze: TableGame,
    stake: i32,
    /// One node in so many banks its points.
    banks: u64,
    key_bits: Option<u32>,
    /// If it has any, its shortlists hold only the moves that are best with the lead at hand.
    values: HashMap<At, Value>,
}

impl Game for Toll {
    type Position = At;
    type Move = usize;

    fn start(&self) -> At {
        (0, 0)
    }
    fn moves(&self, (node, _): &At) -> impl IntoIterator<Item = usize> {
        self.maze.moves(node)
    }
    fn play(&self, at @ (node, lead): &At, mv: &usize) -> At {
        let lead = lead + self.stake * ((mix((8 * node + mv) as u64) % 4) as i32 - 1);
        let sign = if self.keeps_turn(at, mv) { 1 } else { -1 };
        (self.maze.play(node, mv), sign * lead)
    }
    fn ending(&self, (node, lead): &At) -> Option<Score> {
        Some(Score::new(self.maze.ending(node)?.get() + lead))
    }
    fn keeps_turn(&self, (node, _): &At, mv: &usize) -> bool {
        self.maze.keeps_turn(node, mv)
    }
    fn key(&self, &(node, lead): &At) -> Option<u128> {
        (self.key_bits).map(|_| u128::from(lead as u32) << 12 | node as u128)
    }
    fn key_bits(&self) -> u32 {
        self.key_bits.unwrap_or(128)
    }
    fn banked(&self, &(node, lead): &At) -> Option<(Score, At)> {
        (mix(node as u64).is_multiple_of(self.banks)).then_some((Score::new(lead), (node, 0)))
    }
    fn shortlist(&self, at: &At) -> Option<impl IntoIterator<Item = usize>> {
        let value = *self.values.get(at)?;
        let moves = reference::move_values(self, &self.values, at).into_iter();
        Some(moves.filter(move |it| it.1 == value).map(|it| it.0))
    }
}

proptest! {
    #![proptest_config(common::seeded(60))]

    #[test]
    fn banked_points_change_no_value_and_no_best_move(
        seed in 0..1_u64 << 40,
        stake in prop::sample::select(&[1, 1, 100, 1 << 20]),
        banks in prop::sample::select(&[1, 1, 3]),
        key_bits in prop::sample::select(&[None, Some(44), Some(100)]),
        has_shortlists in prop::bool::weighted(0.25),
        memory in prop::sample::select(&[64 << 10, 16 << 20]),
        threads in 1..=2_usize,
    ) {
        let (maze, values) = (maze(seed, 300, false), HashMap::new());
        let mut game = Toll { maze, stake, banks, key_bits, values };
        let values = reference::values(&game, &game.start());
        if has_shortlists {
            game.values.clone_from(&values);
        }
        let mut positions: Vec<_> = values.keys().copied().filter(|at| at.0 < 120).collect();
        positions.sort_by_key(|&(node, lead)| mix(seed ^ (node as u64) << 32 ^ lead as u32 as u64));
        positions.truncate(40);
        let limits = Limits::new().memory(memory).time(Duration::from_secs(20));
        let solver = &mut Solver::within(&game, &limits).with_threads(threads);
        check_against_reference(solver, &values, positions);
    }
}

#[test]
fn positions_that_differ_in_their_points_are_searched_once() -> Result<()> {
    let game = Toll {
        maze: maze(7, 4000, false),
        stake: 1,
        banks: 1,
        key_bits: Some(44),
        values: HashMap::new(),
    };
    let mut solver = Solver::new(&game);
    let (score, nodes) = (solver.score(&(0, 0))?.get(), solver.nodes());
    for lead in [-50, 3, 1000] {
        let known = solver.known(&(0, lead));
        let scores = [known.lower(), known.upper()].map(|it| it.score().get());
        assert_eq!(scores, [score + lead; 2]);
        assert_eq!(solver.score(&(0, lead))?.get(), score + lead);
    }
    assert_eq!(solver.nodes(), nodes);
    Ok(())
}

#[test]
fn bounds_on_scores_hold_every_length_of_play() {
    for (low, high) in [
        (-3, -1),
        (-2, 0),
        (0, 0),
        (0, 2),
        (1, 1),
        (-i32::MAX, i32::MAX),
    ] {
        let bounds = Bounds::scores(Score::new(low), Score::new(high));
        for (score, plies) in (-4..=4).flat_map(|it| [(it, 0), (it, 9), (it, u32::MAX)]) {
            let value = Value::new(Score::new(score), plies);
            assert_eq!(bounds.contains(value), (low..=high).contains(&score));
        }
    }
}

#[test]
fn what_was_proved_before_a_limit_error_is_known() -> Result<()> {
    let (game, flag) = (Kalah::new(4, 3)?, Arc::new(AtomicBool::new(false)));
    let mut solver = Solver::within(&game, &Limits::new().cancel_flag(flag.clone()));
    assert_eq!(solver.outcome(&game.start())?, Outcome::Win);
    flag.store(true, Relaxed);
    assert_eq!(solver.score(&game.start()), Err(Limit::Cancelled.into()));
    let (known, nodes) = (solver.known(&game.start()), solver.nodes());
    assert!((1..=8).contains(&known.lower().score().get()), "{known:?}");
    assert_eq!((known.upper().score().get(), solver.nodes()), (24, nodes));
    flag.store(false, Relaxed);
    assert_eq!(solver.score(&game.start())?, Score::new(8));
    Ok(())
}
