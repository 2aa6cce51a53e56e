//! A long job that is killed, timed out or short of disk goes on when it is called again.

use std::fs;
use std::thread::sleep;
use std::time::Instant;

use super::programs::{Running, run, run_after, scratch};
use super::tables::fresh;

fn read(file: &str) -> Option<Vec<u8>> {
    fs::read(scratch(file)).ok()
}

fn files_in(folder: &str) -> usize {
    fs::read_dir(scratch(folder)).unwrap().count()
}

#[test]
fn a_build_that_is_killed_leaves_no_table_or_the_old_one_and_ends_with_the_same_bytes() {
    fresh("killed");
    run("tablebase build tictactoe killed/old").says(&[]);
    let started = Instant::now();
    run("tablebase build connect4:4x4 killed/whole").says(&[]);
    let (time, whole) = (started.elapsed(), read("killed/whole"));
    for (file, old) in [("killed/new", None), ("killed/old", read("killed/old"))] {
        let call = &format!("tablebase build connect4:4x4 {file}");
        for tenths in [0, 1, 3, 6, 9] {
            let build = Running::start(call);
            sleep(time * tenths / 10);
            drop(build);
            assert!(read(file) == old || read(file) == whole);
        }
        run(call).says(&[]);
        assert!(read(file) == whole);
    }
    assert_eq!(files_in("killed"), 3);
}

#[test]
fn a_build_short_of_disk_keeps_the_old_table_and_goes_on_when_there_is_room() {
    fresh("full");
    run("tablebase build tictactoe full/table").says(&[]);
    let (old, call) = (
        read("full/table"),
        "tablebase build connect4:4x4 full/table",
    );
    run_after("ulimit -f 16", call).refuses("too large");
    assert!(read("full/table") == old);
    run(call).says(&[]);
    run("tablebase verify connect4:4x4 full/table").says(&["verified: yes"]);
    assert_eq!(files_in("full"), 1);
}

#[test]
fn of_two_builds_on_one_path_the_second_is_refused() {
    fresh("two");
    let call = "tablebase build connect4:6x5 two/table --threads 1 --memory 16 --timeout 60";
    let mut first = Running::start(call);
    first.wait_for("two/table.work/table");
    run(call).refuses("two/table: another job is writing it");
    assert!(first.is_running());
}

const SEARCH: &str = "solve connect4:6x5 --outcome-only --checkpoint";

#[test]
fn a_search_that_is_run_again_and_again_ends_with_the_answer() {
    fresh("again");
    let call = &format!("{SEARCH} again/work --timeout 0.1");
    let runs = (0..1000).position(|_| !run(call).stdout.is_empty());
    assert!(runs.is_some());
    run(call).says(&["outcome: draw", "searched: 0"]);
    assert_eq!(files_in("again"), 1);
}

#[test]
fn a_search_has_its_path_to_itself_and_what_it_saved_outlives_a_kill() {
    fresh("search");
    let call = "solve connect4:8x7 --checkpoint search/work --timeout";
    let mut first = Running::start(&format!("{call} 60 --threads 2"));
    first.wait_for("search/work");
    run(&format!("{call} 60")).refuses("search/work: another job is writing it");
    drop(first);
    run(&format!("{call} 0.01")).refuses("time limit");
    assert_eq!(files_in("search"), 1);
}

#[test]
fn a_search_short_of_disk_says_so_and_keeps_the_old_checkpoint() {
    fresh("short");
    let call = "solve connect4:5x4 --checkpoint short/work";
    run(&format!("{call} --moves 3333222244")).says(&[]);
    let old = read("short/work");
    run_after("ulimit -f 4", call).refuses("too large");
    assert!(read("short/work") == old && files_in("short") == 1);
    run(call).says(&["outcome: draw"]);
    run("solve connect4:4x4 --checkpoint short/work").refuses("other rules");
}
