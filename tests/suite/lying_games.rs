//! Rules that break their promises get an answer or an error from every entry point, and the law
//! checker names a position. A panic in the rules reaches the caller.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use treeplay::{Bounds, Error, Game, Limit, Limits, Nimber, Result, Score, Solver, Value, laws};

use crate::common::jobs::{self, Job};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lie {
    /// Every move leads to a new position, and there are so many in each.
    NeverEnds(u64),
    /// The start lists new moves for ever.
    EndlessMoves,
    RepeatsAMove,
    /// One call in so many of this method gets another answer.
    Wavers(&'static str, u64),
    /// `play` panics once it has been called so often.
    Panics(u64),
}

/// Take one, two or three from a heap, but for the lie.
struct Liar {
    heap: u64,
    lie: Lie,
    calls: AtomicU64,
}

struct Tantrum;

impl Liar {
    fn new(heap: u64, lie: Lie) -> Self {
        let calls = AtomicU64::new(0);
        Self { heap, lie, calls }
    }

    /// A random number, on the calls of `method` that lie.
    fn whim(&self, method: &str) -> Option<u64> {
        let Lie::Wavers(_, rarity) = self.lie else {
            return None;
        };
        self.lies_in(method)?;
        let call = self.calls.fetch_add(1, Ordering::Relaxed) + rarity;
        let dice = call.pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        dice.is_multiple_of(rarity).then_some(dice / rarity)
    }

    /// A hint is given only where it is the liar.
    fn lies_in(&self, method: &str) -> Option<()> {
        matches!(self.lie, Lie::Wavers(liar, _) if liar == method).then_some(())
    }
}

impl Game for Liar {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.whim("start").map_or(self.heap, |it| it % self.heap)
    }
    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        let most = match self.lie {
            Lie::NeverEnds(moves) => moves,
            Lie::EndlessMoves if heap == self.heap => u64::MAX,
            _ => self.whim("moves").map_or(heap.min(3), |it| it % 6),
        };
        (1..=most).chain((self.lie == Lie::RepeatsAMove && heap == 5).then_some(1))
    }
    fn play(&self, heap: &u64, taken: &u64) -> u64 {
        match self.lie {
            Lie::NeverEnds(moves) => heap.wrapping_mul(moves).wrapping_add(*taken),
            // So each move loses, and no search may stop early.
            Lie::EndlessMoves => u64::from(*heap > 1),
            Lie::Panics(after) if self.calls.fetch_add(1, Ordering::Relaxed) == after => {
                resume_unwind(Box::new(Tantrum))
            }
            _ => (self.whim("play")).map_or(heap.saturating_sub(*taken), |it| it % self.heap),
        }
    }
    fn ending(&self, _: &u64) -> Option<Score> {
        self.whim("ending").map(|it| Score::new(it as i32 % 5 - 2))
    }
    fn keeps_turn(&self, _: &u64, _: &u64) -> bool {
        self.whim("keeps_turn").is_some()
    }
    fn canonical(&self, _: &u64) -> Option<u64> {
        self.whim("canonical").map(|it| it % self.heap)
    }
    fn key(&self, &heap: &u64) -> Option<u128> {
        self.lies_in("key")?;
        let key = self.whim("key").map_or(heap, |it| it % 17);
        (key != 16).then_some(key.into())
    }
    fn key_bits(&self) -> u32 {
        4
    }
    fn banked(&self, _: &u64) -> Option<(Score, u64)> {
        let points = [0, 1, -3, i32::MAX, i32::MIN];
        let claim = |it| (Score::new(points[it as usize % 5]), it / 5 % self.heap);
        self.whim("banked").map(claim)
    }
    fn bounds(&self, _: &u64, _: Value) -> Bounds {
        let value = |it: u64| Value::new(Score::new(it as i32 % 3 - 1), it as u32 % 7);
        let bounds = |it| Bounds::UNKNOWN.at_least(value(it)).at_most(value(it / 21));
        self.whim("bounds").map_or(Bounds::UNKNOWN, bounds)
    }
    fn shortlist(&self, _: &u64) -> Option<impl IntoIterator<Item = u64>> {
        self.whim("shortlist").map(|it| 1..it % 6)
    }
    fn split(&self, &heap: &u64) -> Option<impl IntoIterator<Item = u64>> {
        self.lies_in("split")?;
        Some((self.whim("split")).map_or([heap, 0], |it| [heap, it % self.heap]))
    }
    fn nimber(&self, _: &u64) -> Option<Nimber> {
        self.whim("nimber").map(|it| Nimber::new(it << (it % 40)))
    }
}

/// The time limit only turns a hang into a failure.
fn limits() -> Limits {
    Limits::new().memory(2 << 20).time(Duration::from_secs(30))
}

/// Runs every entry point, and lists those that panic or whose result is not `acceptable`.
fn offenders(heap: u64, lie: Lie, acceptable: impl Fn(&Result<()>) -> bool) -> Vec<String> {
    let offence = |(name, entry): &Job<Liar>| {
        let result = catch_unwind(|| entry(&Liar::new(heap, lie), &limits())).ok();
        let hangs = matches!(result, Some(Err(Error::Limit(Limit::Time(_)))));
        let is_fine = !hangs && result.as_ref().is_some_and(&acceptable);
        (!is_fine).then(|| format!("{name}, {lie:?} from {heap}: {result:?}"))
    };
    jobs::all().iter().filter_map(offence).collect()
}

fn blamed_method(heap: u64, lie: Lie) -> &'static str {
    match laws::check(&Liar::new(heap, lie)) {
        Err(Error::BrokenLaw {
            method, position, ..
        }) if position.parse::<u64>().is_ok() => method,
        other => panic!("{lie:?}: {other:?}"),
    }
}

#[test]
fn play_that_never_ends_meets_a_limit() {
    for lie in [1, 3].map(Lie::NeverEnds) {
        let found = offenders(9, lie, |result| matches!(result, Err(Error::Limit(_))));
        assert_eq!(found, [""; 0]);
    }
    assert_eq!(blamed_method(9, Lie::NeverEnds(1)), "moves");
}

#[test]
fn moves_that_never_end_meet_a_limit() {
    let is_refused = |result: &Result<()>| matches!(result, Err(Error::Limit(_)));
    assert_eq!(offenders(9, Lie::EndlessMoves, is_refused), [""; 0]);
    assert_eq!(blamed_method(9, Lie::EndlessMoves), "moves");
}

#[test]
fn a_move_that_is_listed_twice_is_played_twice_or_refused() {
    assert_eq!(offenders(9, Lie::RepeatsAMove, |_| true), [""; 0]);
    assert_eq!(blamed_method(9, Lie::RepeatsAMove), "moves");
}

#[test]
fn answers_that_change_between_calls_cause_no_panic_and_no_hang() {
    let rules = ["start", "moves", "play", "ending", "keeps_turn"];
    let hints = [
        "canonical",
        "key",
        "bounds",
        "shortlist",
        "split",
        "nimber",
        "banked",
    ];
    let mut found = Vec::new();
    for method in rules.into_iter().chain(hints) {
        for rarity in [1, 2, 3, 5, 7, 13, 29, 61] {
            for heap in [3, 6, 9] {
                found.extend(offenders(heap, Lie::Wavers(method, rarity), |_| true));
            }
        }
        // An ending that comes and goes may show first as moves that do.
        let blamed = blamed_method(9, Lie::Wavers(method, 3));
        assert!(
            blamed == method || (method, blamed) == ("ending", "moves"),
            "{method}: {blamed}"
        );
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_panic_in_the_rules_reaches_the_caller() {
    let is_passed_on = |job: &dyn Fn() -> Result<()>| {
        catch_unwind(AssertUnwindSafe(job)).is_err_and(|panic| panic.is::<Tantrum>())
    };
    for (name, entry) in jobs::all() {
        let job = || entry(&Liar::new(9, Lie::Panics(3)), &limits());
        assert!(is_passed_on(&job), "{name}");
    }
    // Late enough for every thread to be at work.
    for after in (5_000..25_000).step_by(2_001) {
        let game = Liar::new(100_000, Lie::Panics(after));
        let job = || {
            Solver::new(&game)
                .with_threads(4)
                .value(&game.heap)
                .map(drop)
        };
        assert!(is_passed_on(&job));
    }
}
