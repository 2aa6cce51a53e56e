//! The limits hold in each stage of a comparison, also after the games are explored.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use treeplay::iso::{self, Classifier, Folded, Meaning};
use treeplay::{Limit, Limits, Result};

use crate::common::peak::peak_of;
use crate::sameness::{Rules, path, ring, rules};

/// A job on one game or two, and a number that depends on its answer.
type Job = fn(&Rules<'static>, &Rules<'static>, &Limits) -> Result<usize>;

const JOBS: [(&str, Job); 8] = [
    ("compare", |a, b, limits| {
        let sameness = iso::compare_within(a, b, limits)?;
        Ok(Meaning::ALL
            .into_iter()
            .filter(|&it| sameness.holds(it))
            .count())
    }),
    ("renamings", |a, b, limits| {
        Ok(iso::renamings_within(a, b, limits)?.generators().len())
    }),
    ("symmetries", |a, _, limits| {
        Ok(iso::symmetries_within(a, limits)?.generators().len())
    }),
    ("classes", |a, _, limits| {
        Classifier::within(Meaning::Renaming, limits).add(a)
    }),
    ("classes by choices", |a, _, limits| {
        Classifier::within(Meaning::Choices, limits).add(a)
    }),
    ("fold", |a, _, limits| {
        Ok(Folded::within(a.clone(), limits)?.representative(2) as usize)
    }),
    ("fold by renamings", |a, _, limits| {
        let folded = Folded::by_renamings_within(a.clone(), [[(0, 0)]], limits)?;
        Ok(folded.representative(2) as usize)
    }),
    ("verify", |a, b, limits| {
        let same = [0, 1, u64::MAX].map(|mv| (mv, mv));
        Ok(iso::verify_within(a, b, &same, limits)?.holds().into())
    }),
];

/// One player names a corner of one of some polygons, and the other a neighbour.
fn polygons(count: u64, corners: u64) -> Rules<'static> {
    let all = count * corners;
    let neighbour = move |of: u64, step| of - of % corners + (of + step) % corners;
    Rules {
        moves: Rc::new(move |at| match at {
            0 => Box::new(0..all),
            u64::MAX => Box::new(0..0),
            _ => Box::new([1, corners - 1].map(|it| neighbour(at - 1, it)).into_iter()),
        }),
        play: Rc::new(|at, mv| if at == 0 { mv + 1 } else { u64::MAX }),
        ..path(0, |_| 0)
    }
}

/// Pairs of games that between them need each kind of evidence.
fn cases(size: u64) -> [[Rules<'static>; 2]; 5] {
    let wordy = Rules {
        name: Rc::new(|_| "long".repeat(250)),
        ..path(size, |at| at)
    };
    [
        [polygons(2, size / 2), polygons(1, size)],
        [ring(size, |_| 0), ring(size + 1, |_| 0)],
        [ring(size, |_| 0), ring(size, |at| at)],
        [wordy.clone(), path(size, |at| !at)],
        [wordy, path(size + 1, |at| at)],
    ]
}

#[test]
fn whatever_the_memory_a_job_stays_within_it_and_is_right_or_refused() {
    for (case, [a, b]) in cases(600).iter().enumerate() {
        for (name, job) in JOBS {
            let (answer, needed) = peak_of(|| job(a, b, &Limits::new()).unwrap());
            for memory in (1..=8).map(|sixths| needed * sixths / 6) {
                let (result, peak) = peak_of(|| job(a, b, &Limits::new().memory(memory)));
                let is_refused = memory <= needed && result == Err(Limit::Memory(memory).into());
                assert!(
                    is_refused || result == Ok(answer),
                    "{name} {case}: {result:?}"
                );
                assert!(peak <= memory + 6000, "{name} {case}: {peak} of {memory}");
            }
        }
    }
}

/// The same game, which tells `on_call` of each move that is played or named and each listing.
fn watched(game: &Rules<'static>, on_call: &Rc<dyn Fn()>) -> Rules<'static> {
    let Rules {
        start,
        moves,
        play,
        name,
    } = game.clone();
    let [on_moves, on_play, on_name] = [(); 3].map(|()| on_call.clone());
    Rules {
        start,
        moves: Rc::new(move |at| (on_moves(), moves(at)).1),
        play: Rc::new(move |at, mv| (on_play(), play(at, mv)).1),
        name: Rc::new(move |mv| (on_name(), name(mv)).1),
    }
}

#[test]
fn a_cancel_in_any_call_of_the_rules_is_noticed_at_once() {
    let (flag, left) = (Arc::new(AtomicBool::new(false)), Rc::new(Cell::new(0_i64)));
    let limits = Limits::new().cancel_flag(flag.clone());
    let (raised, counter) = (flag.clone(), left.clone());
    let on_call: Rc<dyn Fn()> = Rc::new(move || {
        raised.fetch_or(counter.replace(counter.get() - 1) == 0, Relaxed);
    });
    for (case, games) in cases(6).iter().enumerate() {
        let [a, b] = games.each_ref().map(|game| watched(game, &on_call));
        for (name, job) in JOBS {
            left.set(-1);
            job(&a, &b, &Limits::new()).unwrap();
            // After the last two calls a job may just finish.
            for call in 0..-left.get() - 3 {
                left.set(call);
                flag.store(false, Relaxed);
                assert_eq!(
                    job(&a, &b, &limits),
                    Err(Limit::Cancelled.into()),
                    "{name} {case}"
                );
                assert!(left.get() >= -2, "{name} {case}: late after call {call}");
            }
        }
    }
}

#[test]
fn all_stages_of_a_job_have_one_deadline() {
    // The time is up after six slow moves, however they are spread over the games and the stages.
    let (time, calls) = (Duration::from_millis(6), Rc::new(Cell::new(0)));
    let counter = calls.clone();
    let slow: Rc<dyn Fn()> = Rc::new(move || {
        counter.set(counter.get() + 1);
        std::thread::sleep(time / 6);
    });
    let game = watched(&path(20, |_| 0), &slow);
    for (name, job) in JOBS {
        let result = job(&game, &game, &Limits::new().time(time));
        assert_eq!(result, Err(Limit::Time(time).into()), "{name}");
        assert!(calls.take() <= 8, "{name}");
    }
}

#[test]
fn a_game_without_end_meets_the_memory_limit() {
    let (deep, wide) = (path(u64::MAX, |_| 0), rules(|_| (0..).map(|mv| (mv, 0))));
    for (name, job) in JOBS {
        for game in [&deep, &wide] {
            let result = job(game, game, &Limits::new().memory(1 << 16));
            assert_eq!(result, Err(Limit::Memory(1 << 16).into()), "{name}");
        }
    }
}

#[test]
fn endless_symmetries_meet_the_memory_limit() {
    let endless = std::iter::repeat([(0, 0)]);
    let folded = Folded::by_renamings_within(path(1, |_| 0), endless, &Limits::new().memory(9999));
    assert_eq!(folded.err(), Some(Limit::Memory(9999).into()));
}

#[test]
fn a_move_that_is_listed_twice_is_refused_with_its_position() {
    let game = rules(|at| {
        (0..=at)
            .take_while(move |_| at < 2)
            .map(move |_| (5, at + 1))
    });
    for (_, job) in JOBS.iter().filter(|job| job.0 != "verify") {
        let error = job(&game, &game, &Limits::new()).unwrap_err();
        let expected = "`moves` breaks its promise in position 1: it lists the move 5 twice";
        assert_eq!(error.to_string(), expected);
    }
}

/// Adds ever longer paths until one is refused, and counts the classes.
fn fill(classifier: &mut Classifier) -> usize {
    while classifier
        .add(&path(classifier.classes().len() as u64, |_| 0))
        .is_ok()
    {}
    classifier.classes().len()
}

#[test]
fn a_classifier_counts_against_shared_limits_while_it_lives() {
    let limits = Limits::new().memory(1 << 16).shared();
    let new = || Classifier::within(Meaning::Tree, &limits);
    let mut first = new();
    let alone = fill(&mut first);
    assert!(fill(&mut new()) < alone / 2);
    let copy = first.clone();
    drop(first);
    assert!(fill(&mut new()) < alone * 2 / 3);
    drop(copy);
    assert_eq!(fill(&mut new()), alone);
}

#[test]
fn a_copy_of_a_classifier_knows_its_classes_and_has_a_limit_of_its_own() -> Result<()> {
    let mut first = Classifier::within(Meaning::Renaming, &Limits::new().memory(1 << 16));
    first.add(&ring(3, |_| 0))?;
    let mut copy = first.clone();
    let classes = fill(&mut first);
    assert_eq!(copy.add(&ring(3, |_| 9))?, 0);
    assert_eq!(
        (&first.classes()[0], &copy.classes()[0]),
        (&vec![0], &vec![0, 1])
    );
    assert!(fill(&mut copy).abs_diff(classes) <= 2);
    Ok(())
}
