//! Memory, time and cancelling hold for every job, and for several jobs together.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use treeplay::games::{ConnectFour, Subtraction};
use treeplay::graph::ValueTable;
use treeplay::{Error, Game, Limit, Limits, Solver, solve_within};

use crate::common::erased::{Erased, erase};
use crate::common::jobs;
use crate::common::peak::peak_of;

/// Take one, two or three from a heap. A position drags `ballast` bytes along, and every call of
/// `moves` or `play` is told to `on_call`.
struct Heap<'a> {
    size: u32,
    ballast: usize,
    on_call: &'a (dyn Fn() + Sync),
}

fn heap(size: u32, ballast: usize, on_call: &(dyn Fn() + Sync)) -> Erased<'_> {
    erase(Heap {
        size,
        ballast,
        on_call,
    })
}

impl Game for Heap<'_> {
    type Position = (u32, Vec<u8>);
    type Move = u32;

    fn start(&self) -> Self::Position {
        (self.size, vec![0; self.ballast])
    }
    fn moves(&self, &(left, _): &Self::Position) -> impl IntoIterator<Item = u32> {
        (self.on_call)();
        1..=left.min(3)
    }
    fn play(&self, (left, ballast): &Self::Position, taken: &u32) -> Self::Position {
        (self.on_call)();
        (left - taken, ballast.clone())
    }
    fn position_name(&self, (left, _): &Self::Position) -> String {
        left.to_string()
    }
}

#[test]
fn no_job_takes_more_memory_than_it_may() {
    let mut offenders = Vec::new();
    for (ballast, memory) in [(200, 1 << 20), (256 << 10, 4 << 20)] {
        let game = heap(1_000_000, ballast, &|| ());
        for (name, job) in jobs::all() {
            let (result, peak) = peak_of(|| job(&game, &Limits::new().memory(memory)));
            // A position must be made before it can be weighed.
            let allowed = memory + memory / 8 + 3 * ballast;
            if result != Err(Limit::Memory(memory).into()) || peak > allowed {
                offenders.push(format!("{name}: {peak} of {memory} bytes, {result:?}"));
            }
        }
    }
    assert_eq!(offenders, [""; 0]);
}

/// The jobs that call the rules more than a few times after `stop` was called in one of them.
fn late_jobs(limits: &dyn Fn() -> Limits, stop: &(dyn Fn() + Sync), limit: Limit) -> Vec<String> {
    let (calls, last_call) = (AtomicU64::new(0), AtomicU64::new(0));
    let on_call = || {
        if calls.fetch_add(1, Relaxed) == last_call.load(Relaxed) {
            stop();
        }
    };
    let (game, mut late) = (heap(100_000, 0, &on_call), Vec::new());
    for (name, job) in jobs::all() {
        for last in [3, 40, 100] {
            calls.store(0, Relaxed);
            last_call.store(last, Relaxed);
            let result = job(&game, &limits());
            let more = calls.load(Relaxed).saturating_sub(last + 1);
            if result != Err(limit.into()) || more > 3 {
                late.push(format!("{name}: {more} calls after {last}, {result:?}"));
            }
        }
    }
    late
}

#[test]
fn every_job_notices_a_cancel_within_a_few_moves() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = || {
        flag.store(false, Relaxed);
        Limits::new().cancel_flag(flag.clone())
    };
    let late = late_jobs(&limits, &|| flag.store(true, Relaxed), Limit::Cancelled);
    assert_eq!(late, [""; 0]);
}

#[test]
fn every_job_ends_soon_after_the_slow_move_that_used_up_its_time() {
    let time = Duration::from_millis(10);
    let (limits, sleep) = (|| Limits::new().time(time), || std::thread::sleep(time));
    assert_eq!(late_jobs(&limits, &sleep, Limit::Time(time)), [""; 0]);
}

#[test]
fn shared_limits_have_one_deadline() {
    let (game, time) = (heap(3, 0, &|| ()), Duration::from_millis(1));
    let limits = Limits::new().time(time).shared();
    std::thread::sleep(time);
    for (name, job) in jobs::all() {
        assert_eq!(job(&game, &limits), Err(Limit::Time(time).into()), "{name}");
    }
}

#[test]
fn every_job_gives_back_what_it_took_from_shared_limits() {
    let (small, large) = (heap(9, 0, &|| ()), heap(1_000_000, 0, &|| ()));
    let limits = Limits::new().memory(1 << 19).shared();
    let tables_that_fit = || {
        let tables = std::iter::from_fn(|| ValueTable::within(&small, &limits).ok());
        tables.collect::<Vec<_>>().len()
    };
    let before = tables_that_fit();
    for (name, job) in jobs::all() {
        assert_eq!(job(&small, &limits), Ok(()), "{name}");
        let refusal = job(&large, &limits);
        assert!(matches!(refusal, Err(Error::Limit(_))), "{name}");
    }
    assert_eq!(tables_that_fit(), before);
}

#[test]
fn solvers_that_share_limits_stay_within_them_together() {
    let (game, memory) = (ConnectFour::new(5, 5).unwrap(), 1 << 18);
    let limits = Limits::new().memory(memory).shared();
    let (values, peak) = peak_of(|| {
        let mut solvers = [(); 2].map(|()| Solver::within(&game, &limits));
        (solvers.each_mut()).map(|solver| solver.value(&game.start()))
    });
    assert_eq!(values, [0; 2].map(|_| Ok(treeplay::Value::DRAW)));
    assert!(peak <= memory + memory / 8, "{peak}");
}

#[test]
fn less_memory_gets_a_refusal_or_little_more_work() {
    let game = Subtraction::new([1, 3, 4], 20_000).unwrap();
    let mut roomy = Solver::new(&game);
    let solution = roomy.solution(&game.start()).unwrap();
    assert!(solve_within(&game, &Limits::new().memory(1 << 18)).is_err());
    for memory in (16..48).map(|sixteenths| sixteenths << 16) {
        let mut solver = Solver::within(&game, &Limits::new().memory(memory));
        let (answer, peak) = peak_of(|| solver.solution(&game.start()));
        assert!(answer == Ok(solution.clone()) || answer == Err(Limit::Memory(memory).into()));
        assert!(peak <= memory + memory / 8, "{peak} of {memory}");
        assert!(solver.nodes() <= 2 * roomy.nodes(), "with {memory}");
    }
}
