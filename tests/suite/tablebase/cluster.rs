//! Several processes, played here by threads, write the table that one would. Kills and strangers
//! are among the tests of the examples.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use treeplay::games::Quixo;
use treeplay::tablebase::{Builder, Cluster};
use treeplay::{Error, Game, Limit, Limits, PeerFault, Result};

use super::interrupted::{Watched, maze};
use super::values::{Twinned, hints};
use super::{Scratch, bytes_of};
use crate::common::erased::{Erased, erase};
use crate::common::ports::hosts;
use crate::common::random::any_game;
use crate::common::seeded;

/// The disk of each process.
struct Disks(Vec<Scratch>);

impl Disks {
    fn new(processes: usize) -> Self {
        Self((0..processes).map(|_| Scratch::new()).collect())
    }

    fn run(
        &self,
        build: &(dyn Fn(usize, Cluster, &Scratch) -> Result<()> + Sync),
    ) -> Vec<Result<()>> {
        let hosts = &hosts(self.0.len());
        std::thread::scope(|scope| {
            let start = |(process, disk)| {
                scope.spawn(move || build(process, Cluster::new(hosts, process)?, disk))
            };
            let threads = Vec::from_iter(self.0.iter().enumerate().map(start));
            threads.into_iter().map(|it| it.join().unwrap()).collect()
        })
    }

    /// Cancels a process once it has expanded so many positions.
    fn run_for(&self, game: &Erased<'static>, expansions: &[u64]) -> Vec<Result<()>> {
        self.run(&|process, cluster, disk| {
            let (flag, calls) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
            let on_expand = &|| {
                flag.fetch_or(calls.fetch_add(1, Relaxed) >= expansions[process], Relaxed);
            };
            let limits = Limits::new().cancel_flag(flag.clone());
            let builder = Builder::new(Watched { game, on_expand }).limits(&limits);
            builder.threads(1 + process).cluster(cluster).build(disk)
        })
    }

    fn work(&self, process: usize) -> PathBuf {
        let name = format!("game.table.{process}-of-{}.work", self.0.len());
        self.0[process].folder.path().join(name)
    }

    /// Asserts that all went well, and that nothing else is left.
    #[track_caller]
    fn table(&self, results: Vec<Result<()>>) -> Vec<u8> {
        assert_eq!(results, vec![Ok(()); self.0.len()]);
        assert_eq!(self.0[0].names(), ["game.table"]);
        assert!(self.0[1..].iter().all(|disk| disk.names().is_empty()));
        self.0[0].bytes()
    }
}

pub(super) fn bytes_by<G: Game + Sync>(
    processes: usize,
    builder: &(dyn Fn() -> Builder<G> + Sync),
) -> Vec<u8>
where
    G::Position: Sync,
{
    let disks = Disks::new(processes);
    disks.table(disks.run(&|_, cluster, disk| builder().cluster(cluster).build(disk)))
}

fn blamed(result: &Result<()>) -> (usize, &PeerFault) {
    match result {
        Err(Error::Peer { process, fault, .. }) => (*process, fault),
        other => panic!("{other:?}"),
    }
}

const ALL: u64 = u64::MAX;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_number_of_processes_write_the_same_bytes(
        game in any_game(48, true),
        hints in hints(),
        processes in 1..=5_usize,
    ) {
        let game = &Twinned { game, hints };
        prop_assert!(bytes_by(processes, &|| Builder::new(game)) == bytes_of(game));
    }
}

#[test]
fn whichever_process_is_cancelled_all_stop_and_then_go_on() {
    for game in [maze(false), maze(true), erase(Quixo::new(3).unwrap())] {
        let (disks, mut calls) = (Disks::new(3), 0);
        let results = loop {
            // Each call looks at some lines of play first.
            let (cancelled, mut expansions) = (calls % 3, [ALL; 3]);
            expansions[cancelled] = 1200 + 300 * calls as u64;
            let results = disks.run_for(&game, &expansions);
            if results[cancelled].is_ok() {
                break results;
            }
            assert_eq!(results[cancelled], Err(Limit::Cancelled.into()));
            let error = results[(cancelled + 1) % 3]
                .clone()
                .unwrap_err()
                .to_string();
            let is_named = error.contains(&format!("process {cancelled} at 127.0.0.1"));
            assert!(
                is_named && error.ends_with("stopped: the job was cancelled"),
                "{error}"
            );
            calls += 1;
            assert!(calls < 12, "the work is not kept");
        };
        assert!(calls > 0 && disks.table(results) == bytes_of(&game));
    }
}

#[test]
fn a_commit_that_was_cut_short_counts_only_if_all_had_written_it() {
    let game = &maze(true);
    for have_all_written in [true, false] {
        let disks = Disks::new(2);
        let file = |process, name| disks.work(process).join(name);
        assert!(disks.run_for(game, &[ALL, 5000])[0].is_err());
        if have_all_written {
            fs::rename(file(1, "ledger"), file(1, "next-ledger")).unwrap();
        } else {
            // A later ledger, which names data that this spool does not have.
            let other = Disks::new(2);
            for expansions in [3000, 3000, 3000] {
                assert!(other.run_for(game, &[ALL, expansions])[0].is_err());
            }
            fs::copy(other.work(1).join("ledger"), file(1, "next-ledger")).unwrap();
        }
        // From the start, process 1 would expand some 18,000 positions.
        assert!(disks.table(disks.run_for(game, &[ALL, 16_000])) == bytes_of(game));
    }
}

#[test]
fn work_is_kept_when_another_process_has_none_or_that_of_another_attempt() {
    let (game, attempts) = (&maze(false), [Disks::new(2), Disks::new(2)]);
    for disks in &attempts {
        assert!(disks.run_for(game, &[3000, ALL])[1].is_err());
    }
    let [disks, other] = &attempts;
    let aside = Scratch::new();
    fs::rename(disks.work(1), &aside).unwrap();
    for has_other_work in [false, true] {
        if has_other_work {
            fs::rename(other.work(1), disks.work(1)).unwrap();
        }
        let results = disks.run_for(game, &[ALL, ALL]);
        assert_eq!(blamed(&results[0]), (1, &PeerFault::OtherWork));
        assert_eq!(blamed(&results[1]), (0, &PeerFault::OtherWork));
    }
    fs::remove_dir_all(disks.work(1)).unwrap();
    fs::rename(&aside, disks.work(1)).unwrap();
    assert!(disks.table(disks.run_for(game, &[ALL, ALL])) == bytes_of(game));
}

/// A countdown, whose stage falls at 300. It raises a flag on the way there.
struct Countdown<'a> {
    flag: &'a AtomicBool,
}

impl Game for Countdown<'_> {
    type Position = u32;
    type Move = ();

    fn start(&self) -> u32 {
        1000
    }
    fn moves(&self, &heap: &u32) -> impl IntoIterator<Item = ()> {
        (heap > 0).then_some(())
    }
    fn play(&self, heap: &u32, (): &()) -> u32 {
        heap - 1
    }
    fn key(&self, &heap: &u32) -> Option<u128> {
        Some(heap.into())
    }
    fn position_of(&self, key: u128) -> Option<u32> {
        key.try_into().ok()
    }
    fn stage(&self, &heap: &u32) -> Option<u32> {
        self.flag.fetch_or(heap == 400, Relaxed);
        Some(u32::from(heap != 300))
    }
}

#[test]
fn a_broken_law_that_one_process_finds_clears_the_work_of_all() {
    let (disks, flag) = (Disks::new(2), Arc::new(AtomicBool::new(false)));
    let run = |limits: Limits| {
        let flag = &*flag;
        disks.run(&|_, cluster, disk| {
            let builder = Builder::new(Countdown { flag }).limits(&limits);
            builder.cluster(cluster).build(disk)
        })
    };
    assert!(run(Limits::new().cancel_flag(flag.clone()))[0].is_err());
    assert!(disks.work(0).exists() && disks.work(1).exists());
    for error in run(Limits::new()).into_iter().map(Result::unwrap_err) {
        assert!(
            error.to_string().contains("`stage` breaks its promise"),
            "{error}"
        );
    }
    assert!(disks.0.iter().all(|disk| disk.names().is_empty()));
}

#[test]
fn waiting_for_the_others_can_be_cancelled() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::new()
        .cancel_flag(flag.clone())
        .on_progress(move |progress| {
            flag.store(
                progress.phase() == Some("waiting for the other processes"),
                Relaxed,
            );
        });
    let (builder, disk) = (Builder::new(maze(false)).limits(&limits), Scratch::new());
    let result = builder
        .cluster(Cluster::new(hosts(2), 1).unwrap())
        .build(&disk);
    assert_eq!(
        (result, disk.names()),
        (Err(Limit::Cancelled.into()), vec![])
    );
}

#[test]
fn a_list_of_hosts_is_read_as_people_write_it() {
    let clean = Cluster::new(["ash:7400", "10.0.0.2:1", "[::1]:65535"], 2).unwrap();
    for text in [
        "\u{feff}ash:7400\r\n10.0.0.2:1\r\n[::1]:65535\r\n\r\n",
        "ash:7400\r10.0.0.2:1\r[0:0::1]:65535\r",
        "# The lab\n\n  ASH:7400  # by the door\n\t10.0.0.2:01\u{a0}\n[::1]:65535",
    ] {
        assert_eq!(Cluster::new(text.lines(), 2), Ok(clean.clone()), "{text:?}");
    }
    let many = String::from_iter((1..40).map(|port| format!("ash:{port}\n")));
    for (text, error) in [
        ("", "invalid hosts: the list is empty"),
        (
            "ash:1",
            "invalid process: the hosts are numbered 0 to 0, so there is no 1",
        ),
        (
            "ash:1\r\r ash 2",
            "line 3, column 2: `ash 2` is not `host:port`",
        ),
        (
            "ash:1 birch:1",
            "line 1, column 1: `ash:1 birch:1` is not `host:port`",
        ),
        ("0:1", "line 1, column 1: `0:1` is not `host:port`"),
        ("ash:1\nAsh:1", "line 2, column 1: `Ash:1` is listed twice"),
        ("ash:0", "line 1, column 1: `ash:0` does not end in a port"),
        (
            "ash:65536",
            "line 1, column 1: `ash:65536` does not end in a port",
        ),
        ("::1:80", "line 1, column 1: `::1:80` needs brackets"),
        (
            "0.0.0.0:1",
            "line 1, column 1: `0.0.0.0:1` is not the address of one machine",
        ),
        (
            "[::]:1",
            "line 1, column 1: `[::]:1` is not the address of one machine",
        ),
        (&many, "line 33, column 1: `ash:33` is one too many"),
    ] {
        let found = Cluster::new(text.lines(), 1).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}
