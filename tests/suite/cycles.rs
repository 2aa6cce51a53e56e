//! Games with cycles: short wins, and work that is kept for the next question, and after a limit error.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use treeplay::graph::ValueTable;
use treeplay::{Error, Game, Limit, Limits, Result, Score, Solver, Value};

use crate::common;
use crate::common::erased::erase;
use crate::common::random::{Edge, Features, TableGame, game};
use crate::common::reference;

/// Counts the calls of `play`, and cancels after so many calls of it or of `key`.
struct Watched<G> {
    game: G,
    has_keys: bool,
    plays: AtomicU64,
    patience: AtomicU64,
    /// Whether it panics rather than cancels.
    panics: bool,
    flag: Arc<AtomicBool>,
}

impl<G: Game<Position = usize>> Watched<G> {
    fn new(game: G, has_keys: bool) -> Self {
        Self {
            game,
            has_keys,
            plays: 0.into(),
            patience: u64::MAX.into(),
            panics: false,
            flag: Arc::default(),
        }
    }

    fn limits(&self) -> Limits {
        Limits::new().cancel_flag(self.flag.clone())
    }

    fn cancel_after(&self, calls: u64) {
        self.flag.store(false, Relaxed);
        self.patience.store(calls, Relaxed);
    }

    fn call(&self) {
        if self.patience.fetch_sub(1, Relaxed) == 1 {
            if self.panics {
                resume_unwind(Box::new(()));
            }
            self.flag.store(true, Relaxed);
        }
    }

    /// The calls of `play` since it was last asked.
    fn plays(&self) -> u64 {
        self.plays.swap(0, Relaxed)
    }
}

impl<G: Game<Position = usize>> Game for Watched<G> {
    type Position = usize;
    type Move = G::Move;

    fn start(&self) -> usize {
        self.game.start()
    }
    fn moves(&self, at: &usize) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(at)
    }
    fn play(&self, at: &usize, mv: &G::Move) -> usize {
        self.plays.fetch_add(1, Relaxed);
        self.call();
        self.game.play(at, mv)
    }
    fn ending(&self, at: &usize) -> Option<Score> {
        self.game.ending(at)
    }
    fn keeps_turn(&self, at: &usize, mv: &G::Move) -> bool {
        self.game.keeps_turn(at, mv)
    }
    fn key(&self, &at: &usize) -> Option<u128> {
        self.call();
        self.has_keys.then_some(at as u128)
    }
}

/// A token passes, or moves on round a ring by 1 or to three times its place. On 0 the game is
/// lost. The positions beyond the ring pass, or step towards it.
struct Ring;

const SIZE: usize = 200_003;
const MOVES: u64 = 3 * SIZE as u64;
const FAR: usize = SIZE / 2;

impl Game for Ring {
    type Position = usize;
    type Move = u8;

    fn start(&self) -> usize {
        FAR
    }
    fn moves(&self, &at: &usize) -> impl IntoIterator<Item = u8> {
        0..if at < SIZE { 3 } else { 2 }
    }
    fn play(&self, &at: &usize, mv: &u8) -> usize {
        match mv {
            0 => at,
            _ if at >= SIZE => at - 1,
            1 => (at + 1) % SIZE,
            _ => 3 * at % SIZE,
        }
    }
    fn ending(&self, &at: &usize) -> Option<Score> {
        (at == 0).then_some(Score::LOSS)
    }
}

const CANCELLED: Result<Value> = Err(Error::Limit(Limit::Cancelled));

/// The value of `FAR`, and the calls of `play` that it takes in one go.
fn in_one_go(game: &Watched<Ring>) -> Result<(Value, u64)> {
    let value = Solver::new(game).value(&FAR)?;
    Ok((value, game.plays()))
}

#[test]
fn a_question_that_is_cancelled_again_and_again_costs_about_one_go() -> Result<()> {
    for has_keys in [false, true] {
        let game = &Watched::new(Ring, has_keys);
        let (value, cost) = in_one_go(game)?;
        assert_eq!(Some(value), ValueTable::of(Ring)?.value(&FAR));
        let mut solver = Solver::within(game, &game.limits());
        let mut answers = (0..400).map(|_| {
            game.cancel_after(MOVES / 10);
            solver.value(&FAR)
        });
        assert_eq!(answers.next(), Some(CANCELLED));
        assert_eq!(answers.find(|it| *it != CANCELLED), Some(Ok(value)));
        let plays = game.plays();
        assert!(plays < cost * 3 / 2, "{plays} for {cost}");
    }
    Ok(())
}

#[test]
fn work_that_ran_out_of_memory_goes_on_with_more() -> Result<()> {
    let game = &Watched::new(Ring, true);
    let (value, _) = in_one_go(game)?;
    let mut solver = Solver::within(game, &Limits::new().memory(8 << 20));
    assert_eq!(solver.value(&FAR), Err(Limit::Memory(8 << 20).into()));
    game.plays();
    solver.set_limits(&Limits::new());
    assert_eq!(solver.value(&FAR)?, value);
    let plays = game.plays();
    assert!(plays < MOVES / 2, "{plays}");
    Ok(())
}

#[test]
fn a_question_from_outside_builds_on_what_is_solved_and_keeps_it() -> Result<()> {
    let game = &Watched::new(Ring, true);
    let mut solver = Solver::new(game);
    let value = solver.value(&FAR)?;
    game.plays();
    for outside in [SIZE + 5, SIZE + 50] {
        assert_eq!(solver.value(&outside)?, Value::DRAW);
    }
    assert_eq!(solver.value(&FAR)?, value);
    let plays = game.plays();
    assert!(plays < MOVES / 10, "{plays}");
    Ok(())
}

#[test]
fn a_panic_in_the_middle_of_an_analysis_spoils_nothing() -> Result<()> {
    let mut game = Watched::new(Ring, false);
    let (value, _) = in_one_go(&game)?;
    game.panics = true;
    game.cancel_after(MOVES / 2);
    let mut solver = Solver::new(&game);
    assert!(catch_unwind(AssertUnwindSafe(|| solver.value(&FAR))).is_err());
    assert_eq!(solver.value(&FAR)?, value);
    Ok(())
}

const ALL: Features = Features {
    endings: true,
    points: true,
    extra_turns: true,
    cycles: true,
};

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn answers_are_true_in_any_order_and_after_any_cancel(
        mut game in game(40, ALL), has_keys: bool, questions in any::<[(u8, u8); 24]>(),
    ) {
        // A move that stays sends search round in a circle.
        for (index, node) in game.nodes.iter_mut().enumerate().step_by(3) {
            node.edges.iter_mut().take(1).for_each(|edge| edge.target = index);
        }
        let watched = &Watched::new(&game, has_keys);
        let erased = erase(watched);
        let mut solver = Solver::within(&erased, &watched.limits());
        for (position, patience) in questions {
            let position = usize::from(position) % game.nodes.len();
            watched.cancel_after(1 + u64::from(patience).pow(2) / 16);
            let answer = solver.value(&erased.position(position));
            let expected = reference::values(&game, &position)[&position];
            prop_assert!(answer == CANCELLED || answer == Ok(expected), "{answer:?}");
        }
        watched.cancel_after(u64::MAX);
        prop_assert_eq!(solver.value(&erased.start())?, reference::values(&game, &0)[&0]);
    }
}

/// A table game that also keeps a trace of the moves, so that it has no end of positions. The first
/// move of a position leaves none, so play can still repeat.
struct Traced(TableGame);

impl Game for Traced {
    type Position = (usize, u64);
    type Move = usize;

    fn start(&self) -> (usize, u64) {
        (0, 0)
    }
    fn moves(&self, (node, _): &(usize, u64)) -> impl IntoIterator<Item = usize> {
        self.0.moves(node)
    }
    fn play(&self, &(node, trace): &(usize, u64), mv: &usize) -> (usize, u64) {
        let target = self.0.play(&node, mv);
        (
            target,
            if *mv == 0 {
                trace
            } else {
                trace.wrapping_mul(5).wrapping_add(*mv as u64)
            },
        )
    }
    fn ending(&self, (node, _): &(usize, u64)) -> Option<Score> {
        self.0.ending(node)
    }
    fn keeps_turn(&self, (node, _): &(usize, u64), mv: &usize) -> bool {
        self.0.keeps_turn(node, mv)
    }
}

proptest! {
    #![proptest_config(common::seeded(150))]

    #[test]
    fn a_short_win_or_loss_by_any_score_needs_no_room_for_every_position(
        mut game in game(10, Features { endings: true, points: true, extra_turns: true, cycles: true }),
    ) {
        // The first move of the start is a pass, so that search meets a repetition at once.
        let pass = Edge { label: 0, target: 0, keeps_turn: true };
        game.nodes[0].edges.iter_mut().take(1).for_each(|edge| *edge = pass);
        let value = reference::values(&game, &0)[&0];
        let game = erase(Traced(game));
        if value != Value::DRAW {
            let mut solver = Solver::within(&game, &Limits::new().memory(256 << 10));
            prop_assert_eq!(solver.outcome(&game.start()), Ok(value.outcome()));
            prop_assert!(solver.known(&game.start()).contains(value));
        }
    }
}
