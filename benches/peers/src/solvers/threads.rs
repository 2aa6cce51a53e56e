//! Two threads on one search, against what the machine gives two unrelated searches.

use crate::harness::{Case, Run};

/// `work` takes a number of threads. Two solves side by side count half their time for each, so the
/// ratio is the share of their gain that two threads reach.
pub fn case(name: &str, work: impl Fn(usize) -> Run + Copy + Send + 'static) -> Case {
    let side_by_side = move || {
        let other = std::thread::spawn(move || work(1));
        let (own, other) = (work(1), other.join().unwrap());
        let time = (own.time + other.time) / 4;
        Run { time, ..own }
    };
    Case::new(format!("two threads on {name}"), move || work(2))
        .in_all_rounds()
        .against("treeplay, two solves side by side", side_by_side)
        .against("treeplay, one thread", move || work(1))
}
