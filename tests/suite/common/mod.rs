//! What the tests share: random games, a plain solver, and the optional outside data.

pub mod erased;
pub mod jobs;
pub mod peak;
pub mod random;
pub mod reference;

use std::path::PathBuf;

use proptest::string::{RegexGeneratorStrategy, string_regex};
use proptest::test_runner::{Config, RngSeed};

/// The settings of a seeded property test.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Texts that match a pattern. A bare `&str` would do, but is compiled again for every case.
pub fn text(pattern: &str) -> RegexGeneratorStrategy<String> {
    string_regex(pattern).unwrap()
}

/// A file of published answers, which the repository does not carry. Says so if it is absent.
pub fn data(name: &str) -> Option<PathBuf> {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let folder = std::env::var_os("TREEPLAY_DATA").map_or_else(beside, PathBuf::from);
    let path = folder.join(name);
    if !path.exists() {
        // Written past the test harness, which hides what passing tests print.
        let notice = format!("skipped: {name} not found; set TREEPLAY_DATA to its folder\n");
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
        return None;
    }
    Some(path)
}

/// The rows of a tab-separated [`data`] file without its comments and header; none if it is absent.
pub fn data_rows(name: &str) -> Vec<Vec<String>> {
    let text = data(name).map_or_else(String::new, |path| std::fs::read_to_string(path).unwrap());
    let rows = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    rows.map(|row| row.split('\t').map(String::from).collect())
        .collect()
}
