//! A build that is stopped loses little, and ends with the same bytes. Kills and full disks need a
//! process, and are among the tests of the examples.

use std::fs;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Mutex};
use std::time::Duration;

use treeplay::games::Quixo;
use treeplay::tablebase::Builder;
use treeplay::{Error, FileFault, Game, Limit, Limits, Result, Score};

use super::{Maze, Scratch, bytes_of, least_memory};
use crate::common::erased::{Erased, Move, Position, erase};

/// Tells `on_expand` of every position that a round makes from its key.
pub(super) struct Watched<'a> {
    pub(super) game: &'a Erased<'static>,
    pub(super) on_expand: &'a (dyn Fn() + Sync),
}

impl Game for Watched<'_> {
    type Position = Position<'static>;
    type Move = Move;

    fn start(&self) -> Self::Position {
        self.game.start()
    }
    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = Move> {
        self.game.moves(position)
    }
    fn play(&self, position: &Self::Position, mv: &Move) -> Self::Position {
        self.game.play(position, mv)
    }
    fn ending(&self, position: &Self::Position) -> Option<Score> {
        self.game.ending(position)
    }
    fn keeps_turn(&self, position: &Self::Position, mv: &Move) -> bool {
        self.game.keeps_turn(position, mv)
    }
    fn canonical(&self, position: &Self::Position) -> Option<Self::Position> {
        self.game.canonical(position)
    }
    fn key(&self, position: &Self::Position) -> Option<u128> {
        self.game.key(position)
    }
    fn stage(&self, position: &Self::Position) -> Option<u32> {
        self.game.stage(position)
    }
    fn unmoves(
        &self,
        position: &Self::Position,
    ) -> Option<impl IntoIterator<Item = (Self::Position, Move)>> {
        self.game.unmoves(position)
    }
    fn position_of(&self, key: u128) -> Option<Self::Position> {
        (self.on_expand)();
        self.game.position_of(key)
    }
}

/// Builds until so many positions are expanded. Returns how many were, too.
fn build_for(
    expansions: u64,
    game: &Erased<'static>,
    threads: usize,
    scratch: &Scratch,
) -> (Result<()>, u64) {
    let (flag, calls) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    let on_expand = &|| {
        flag.fetch_or(calls.fetch_add(1, Relaxed) >= expansions, Relaxed);
    };
    let limits = [least_memory(), Limits::new()][threads % 2]
        .clone()
        .cancel_flag(flag.clone());
    let builder = Builder::new(Watched { game, on_expand })
        .limits(&limits)
        .threads(threads);
    (builder.build(scratch), calls.load(Relaxed))
}

pub(super) fn maze(has_stages: bool) -> Erased<'static> {
    erase(Maze {
        positions: 20_000,
        has_stages,
    })
}

#[test]
fn a_cancelled_build_goes_on_with_other_memory_and_threads() {
    for game in [maze(false), maze(true), erase(Quixo::new(3).unwrap())] {
        let scratch = Scratch::new();
        let (_, in_one_go) = build_for(u64::MAX, &game, 1, &scratch);
        let bytes = scratch.bytes();
        fs::write(&scratch, "the old file").unwrap();

        // Each call looks at some lines of play first.
        let (mut calls, each) = (0, 1200 + in_one_go / 10);
        while let (Err(error), expanded) = build_for(each, &game, 1 + calls % 3, &scratch) {
            assert_eq!(error, Limit::Cancelled.into());
            assert_eq!(scratch.bytes(), b"the old file");
            assert!(
                expanded <= each + 4 && calls < 12,
                "{expanded} of {each} in call {calls}"
            );
            calls += 1;
        }
        assert!(
            calls >= 2 && scratch.bytes() == bytes,
            "after {calls} calls"
        );
        assert_eq!(scratch.names(), ["game.table"]);
    }
}

#[test]
fn a_build_can_be_stopped_in_every_phase() {
    let (game, scratch) = (
        Maze {
            positions: 60_000,
            has_stages: true,
        },
        Scratch::new(),
    );
    let (flag, phases) = (
        Arc::new(AtomicBool::new(false)),
        Arc::new(Mutex::new(Vec::new())),
    );
    let (raised, seen) = (flag.clone(), phases.clone());
    let limits = least_memory()
        .cancel_flag(flag.clone())
        .on_progress(move |progress| {
            if let Some(phase) = progress.phase() {
                seen.lock().unwrap().push((phase, progress.disk() > 0));
                raised.store(true, Relaxed);
            }
        });
    while let Err(error) = Builder::new(game).limits(&limits).build(&scratch) {
        assert!(error == Limit::Cancelled.into() && flag.swap(false, Relaxed));
    }
    let mut phases = phases.lock().unwrap().clone();
    assert!(phases[1..].iter().all(|&(_, is_on_disk)| is_on_disk));
    phases.dedup_by_key(|&mut (phase, _)| phase);
    let phases = Vec::from_iter(phases.iter().map(|&(phase, _)| phase));
    assert!(
        phases.ends_with(&["solving", "compressing", "writing"]),
        "{phases:?}"
    );
    assert!(scratch.bytes() == bytes_of(game));
}

#[test]
fn too_little_memory_or_time_is_a_limit_error() {
    let (game, scratch) = (
        Maze {
            positions: 60_000,
            has_stages: false,
        },
        Scratch::new(),
    );
    let build = |limits| Builder::new(game).limits(&limits).build(&scratch);
    assert_eq!(
        build(Limits::new().memory(1 << 19)),
        Err(Limit::Memory(1 << 19).into())
    );
    assert_eq!(
        build(Limits::new().time(Duration::ZERO)),
        Err(Limit::Time(Duration::ZERO).into())
    );
    assert_eq!(scratch.names(), [""; 0]);
}

fn fault<T>(result: Result<T>) -> FileFault {
    match result.err() {
        Some(Error::File {
            fault,
            path: Some(_),
            ..
        }) => fault,
        other => panic!("{other:?}"),
    }
}

#[test]
fn of_two_builds_on_one_path_one_is_refused() {
    let (game, scratch, meeting) = (&maze(false), Scratch::new(), Barrier::new(2));
    let has_met = AtomicBool::new(false);
    let on_expand = &|| {
        if scratch.work().join("table").exists() && !has_met.swap(true, Relaxed) {
            meeting.wait();
            meeting.wait();
        }
    };
    std::thread::scope(|scope| {
        let first = scope.spawn(|| Builder::new(Watched { game, on_expand }).build(&scratch));
        meeting.wait();
        let (second, _) = build_for(u64::MAX, game, 1, &scratch);
        meeting.wait();
        assert_eq!(
            (first.join().unwrap(), fault(second)),
            (Ok(()), FileFault::InUse)
        );
    });
    assert!(scratch.bytes() == bytes_of(game));
}

#[test]
fn work_that_is_damaged_or_for_another_game_is_refused_and_kept() {
    let (game, scratch) = (maze(false), Scratch::new());
    let finish = |game| build_for(u64::MAX, game, 1, &scratch).0;
    assert!(build_for(10_000, &game, 1, &scratch).0.is_err());
    let other = erase(Quixo::new(3).unwrap());
    assert_eq!(fault(finish(&other)), FileFault::OtherRules);

    for name in ["ledger", "spool"] {
        let path = scratch.work().join(name);
        let whole = fs::read(&path).unwrap();
        let flip = |(at, byte): (usize, &u8)| byte ^ u8::from(at % 256 == 17);
        let flipped = Vec::from_iter(whole.iter().enumerate().map(flip));
        for damaged in [&flipped[..], &whole[..whole.len() / 2]] {
            fs::write(&path, damaged).unwrap();
            assert!(
                matches!(fault(finish(&game)), FileFault::Damaged { .. }),
                "{name}"
            );
        }
        fs::write(&path, whole).unwrap();
    }
    assert_eq!(finish(&game), Ok(()));
    assert!(scratch.bytes() == bytes_of(&game));
}

#[test]
fn a_path_that_cannot_be_a_table_is_refused_before_any_work() {
    let (game, scratch) = (&maze(false), Scratch::new());
    for name in ["", "game.table/", "no/such/folder"] {
        let path = scratch.folder.path().join(name);
        let error = Builder::new(game).build(&path).unwrap_err();
        assert!(matches!(error, Error::Io { .. }));
        assert!(
            error.to_string().starts_with(path.to_str().unwrap()),
            "{error}"
        );
    }
    assert_eq!(scratch.names(), [""; 0]);
}
