//! Real processes on loopback build one table, or all end with the cause.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::programs::{Running, run, scratch};
use super::tables::fresh;
use crate::common::ports::hosts;

const SMALL: &str = "connect4:4x4";
const ENDLESS: &str = "connect4:7x6 --threads 1 --memory 32";

/// A folder with a list of hosts.
struct Lab {
    folder: &'static str,
    hosts: Vec<String>,
}

impl Lab {
    fn new(folder: &'static str, processes: usize) -> Self {
        fresh(folder);
        let hosts = hosts(processes);
        fs::write(scratch(folder).join("hosts"), hosts.join("\n")).unwrap();
        Self { folder, hosts }
    }

    /// The timeout only keeps a test that fails from hanging.
    fn start(&self, process: usize, job: &str) -> Running {
        let (folder, timeout) = (
            self.folder,
            if job.contains("--timeout") {
                ""
            } else {
                " --timeout 60"
            },
        );
        Running::start(&format!(
            "tablebase build {job} {folder}/table --hosts {folder}/hosts --process {process}{timeout}"
        ))
    }

    fn name(&self, process: usize) -> String {
        format!("process {process} at {}", self.hosts[process])
    }

    fn ledger(&self, process: usize) -> String {
        format!(
            "{}/table.{process}-of-{}.work/ledger",
            self.folder,
            self.hosts.len()
        )
    }

    fn call(&self, process: usize) -> TcpStream {
        let attempt = |_| {
            sleep(Duration::from_millis(5));
            TcpStream::connect(&self.hosts[process]).ok()
        };
        (0..10_000).find_map(attempt).unwrap()
    }

    /// Asserts that they end well, and with the output and the table of one process.
    fn finish(&self, game: &str, [first, second]: [Running; 2]) {
        let output = first.finish().says(&[]).stdout;
        second.finish().says(&["table: with process 0"]);
        let alone = run(&format!("tablebase build {game} {}/alone", self.folder));
        assert_eq!(alone.says(&[]).stdout, output);
        let read = |name| fs::read(scratch(self.folder).join(name)).unwrap();
        assert!(read("table") == read("alone"));
        assert_eq!(fs::read_dir(scratch(self.folder)).unwrap().count(), 3);
    }

    /// Plays process 1, with the greeting of process 0 after an `edit`. Returns both connections.
    fn pose(&self, edit: fn(&mut [u8])) -> [TcpStream; 2] {
        let (mut heard, _) = TcpListener::bind(&self.hosts[1]).unwrap().accept().unwrap();
        let mut greeting = [0; 33];
        heard.read_exact(&mut greeting).unwrap();
        greeting[32] = 1;
        edit(&mut greeting);
        let mut called = self.call(0);
        for stream in [&mut heard, &mut called] {
            stream.write_all(&greeting).unwrap();
        }
        called.read_exact(&mut greeting).unwrap();
        [called, heard]
    }
}

#[test]
fn processes_with_unequal_threads_and_memory_write_the_table_of_one() {
    let lab = Lab::new("unequal", 2);
    let second = lab.start(1, &format!("{SMALL} --threads 3"));
    let first = lab.start(0, &format!("{SMALL} --threads 2 --memory 32"));
    lab.finish(SMALL, [first, second]);
}

#[test]
fn when_a_process_is_killed_the_other_names_it_and_both_go_on() {
    let (lab, game) = (Lab::new("victim", 2), "connect4:4x5");
    let [other, mut killed] = [0, 1].map(|process| lab.start(process, game));
    killed.wait_for(&lab.ledger(1));
    drop(killed);
    other.finish().refuses(&format!("{} is lost", lab.name(1)));
    assert!(!scratch("victim/table").exists());
    lab.finish(game, [0, 1].map(|process| lab.start(process, game)));
}

#[test]
fn a_process_that_never_starts_is_named_at_the_deadline() {
    let lab = Lab::new("late", 3);
    let waiting = [0, 2].map(|process| lab.start(process, &format!("{SMALL} --wait 0.5")));
    for process in waiting {
        process
            .finish()
            .refuses(&format!("{} did not join within 500ms", lab.name(1)));
    }
    let impatient = lab.start(0, &format!("{SMALL} --timeout 0.1"));
    impatient.finish().refuses("time limit");
}

#[test]
fn when_one_process_meets_a_limit_all_end_with_it() {
    let lab = Lab::new("limit", 3);
    for (limit, cause) in [
        ("--memory 1", "the memory limit of 1 MiB"),
        ("--memory 12", "the memory limit of 12 MiB"),
        ("--timeout 1.5", "the time limit of 1.5s"),
    ] {
        let others = [0, 2].map(|process| lab.start(process, ENDLESS));
        let limited = lab.start(1, &format!("connect4:7x6 --threads 1 {limit}"));
        limited.finish().refuses(&format!("error: {cause}"));
        for other in others {
            other
                .finish()
                .refuses(&format!("{} stopped: {cause}", lab.name(1)));
        }
    }
}

#[test]
fn processes_refuse_each_other_if_they_disagree() {
    let lab = Lab::new("disagree", 2);
    for other in ["connect4:4x5", "connect4:4x4 --moves 1"] {
        for (process, running) in [(1, lab.start(0, SMALL)), (0, lab.start(1, other))] {
            running
                .finish()
                .refuses(&format!("{} disagrees on the game", lab.name(process)));
        }
    }

    fresh("reversed");
    let reversed = Lab {
        folder: "reversed",
        hosts: lab.hosts.iter().rev().cloned().collect(),
    };
    fs::write(scratch("reversed/hosts"), reversed.hosts.join("\n")).unwrap();
    for running in [lab.start(0, SMALL), reversed.start(0, SMALL)] {
        running.finish().refuses("disagrees on the list of hosts");
    }

    let running = lab.start(0, SMALL);
    let _connections = lab.pose(|greeting| greeting[16] ^= 1);
    running.finish().refuses("disagrees on the version");
}

#[test]
fn strangers_neither_stop_nor_stall_a_build() {
    let lab = Lab::new("strangers", 2);
    let first = lab.start(0, SMALL);
    let words = [
        &b""[..],
        b"treeplay-cl",
        b"GET / HTTP/1.1\r\nHost: localhost\r\nAccept: */*\r\n\r\n",
        &[0xFF; 999],
    ];
    let _strangers = words.map(|words| {
        let mut stranger = lab.call(0);
        stranger.write_all(words).unwrap();
        stranger
    });
    drop(lab.call(0));
    // On Linux all of 127/8 is this machine, so a process that listened everywhere would answer.
    #[cfg(target_os = "linux")]
    assert!(TcpStream::connect(lab.hosts[0].replace("127.0.0.1", "127.0.0.2")).is_err());
    lab.finish(SMALL, [first, lab.start(1, SMALL)]);
}

#[test]
fn a_malformed_message_is_an_error() {
    let lab = Lab::new("malformed", 2);
    let mut wrong_checksum = [0; 60];
    wrong_checksum[39] = 8;
    for message in [&[0xFF; 48][..], &wrong_checksum, &[0; 52]] {
        let running = lab.start(0, SMALL);
        let mut connections = lab.pose(|_| ());
        connections[0].write_all(message).unwrap();
        running
            .finish()
            .refuses(&format!("{} sent a malformed message", lab.name(1)));
    }
}

#[test]
#[ignore = "waits ten seconds"]
fn a_process_that_falls_silent_is_named_within_seconds() {
    let lab = Lab::new("silent", 2);
    let (running, began) = (lab.start(0, SMALL), Instant::now());
    let _connections = lab.pose(|_| ());
    running
        .finish()
        .refuses(&format!("{} is lost: nothing has come", lab.name(1)));
    assert!(began.elapsed() < Duration::from_secs(30));
}

#[test]
fn a_bad_call_is_refused_with_its_cause() {
    let lab = Lab::new("calls", 2);
    lab.start(2, SMALL)
        .finish()
        .refuses("calls/hosts: invalid process");
    run("tablebase build tictactoe calls/table --process 0").refuses("--hosts");
    let _taken = TcpListener::bind(&lab.hosts[0]).unwrap();
    lab.start(0, SMALL)
        .finish()
        .refuses(&format!("cannot listen at {}", lab.hosts[0]));
}
