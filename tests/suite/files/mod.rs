//! Games in Newick and `.efg` files.

mod efg;
mod newick;

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use treeplay::adapters::StuckLoses;
use treeplay::formats::{FileGame, decode, read_within};
use treeplay::games::{ConnectFour, LineGame, Nim};
use treeplay::{Error, Game, Limit, Limits, Tree, Value, census, iso, record, solve};

use crate::common;
use crate::common::erased::erase;
use crate::common::random::{self, TableGame};

const HEADING: &str = "EFG 2 R \"\" { \"Ann\" \"Bob\" }\n";

pub fn path(branches: usize) -> FileGame {
    FileGame::from_newick(&format!(
        "{}{};",
        "(".repeat(branches),
        ")".repeat(branches)
    ))
    .unwrap()
}

fn value(game: &impl Game) -> Value {
    solve(game).unwrap().value()
}

fn openings(game: &FileGame) -> Vec<String> {
    let start = game.start();
    game.moves(&start)
        .into_iter()
        .map(|mv| game.move_name(&start, &mv))
        .collect()
}

#[track_caller]
fn assert_fault<T: std::fmt::Debug>(
    result: treeplay::Result<T>,
    place: (usize, usize),
    cause: &str,
) {
    let Err(Error::Parse(fault)) = result else {
        panic!("{result:?} is no fault in a text");
    };
    assert_eq!((fault.line(), fault.column()), place, "{fault}");
    assert!(fault.reason().contains(cause), "{fault}");
}

#[test]
fn reading_a_file_answers_to_the_limits_that_were_set() {
    let file = FileGame::of(&Nim::new([16])).unwrap();
    let (efg, newick) = (file.efg().to_string(), file.newick().to_string());
    for (limits, limit) in [
        (Limits::new().memory(1 << 20), Limit::Memory(1 << 20)),
        (
            Limits::new().cancel_flag(Arc::new(true.into())),
            Limit::Cancelled,
        ),
    ] {
        assert_eq!(
            FileGame::from_efg_within(&efg, &limits).unwrap_err(),
            limit.into()
        );
        assert_eq!(
            FileGame::from_newick_within(&newick, &limits).unwrap_err(),
            limit.into()
        );
    }
}

/// Counts the bytes that it is given, and cancels the job at the first.
struct Cancelling(Arc<AtomicBool>, usize);

impl Write for Cancelling {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.store(true, Ordering::Relaxed);
        self.1 += bytes.len();
        Ok(bytes.len())
    }
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `write` gives this long text, stops soon after it is cancelled, and notices a lack of one byte.
pub fn assert_written_within_limits(
    text: &str,
    write: &dyn Fn(&mut dyn Write, &Limits) -> treeplay::Result<()>,
) {
    let mut disk = vec![0; text.len()];
    write(&mut &mut disk[..], &Limits::new()).unwrap();
    assert!(disk == text.as_bytes());
    let error = write(&mut &mut disk[1..], &Limits::new()).unwrap_err();
    assert!(matches!(
        error,
        Error::Io {
            kind: io::ErrorKind::WriteZero,
            ..
        }
    ));

    let mut out = Cancelling(Arc::default(), 0);
    let limits = Limits::new().cancel_flag(out.0.clone());
    assert_eq!(write(&mut out, &limits), Err(Limit::Cancelled.into()));
    assert!(out.1 < text.len() / 2, "{} of {}", out.1, text.len());
}

#[test]
fn a_file_is_written_whole_or_until_a_limit_or_a_full_disk() {
    let (file, tight) = (path(20_000), Limits::new().memory(1 << 16));
    for (text, write) in [
        (
            file.efg().to_string(),
            FileGame::write_efg_within as fn(&_, &mut dyn Write, &_) -> _,
        ),
        (file.newick().to_string(), FileGame::write_newick_within),
    ] {
        assert_written_within_limits(&text, &|out, limits| write(&file, out, limits));
        assert_eq!(
            write(&file, &mut io::sink(), &tight),
            Err(Limit::Memory(1 << 16).into())
        );
    }
}

#[test]
fn a_text_and_its_game_count_against_shared_limits_while_they_live() {
    let full = Error::from(Limit::Memory(1 << 20));
    let limits = Limits::new().memory(1 << 20).shared();
    let read = |bytes| read_within(&mut io::repeat(b'a').take(bytes).chain(&b";"[..]), &limits);
    assert_eq!(read(u64::MAX).unwrap_err(), full);

    let text = read(600_000).unwrap();
    assert_eq!(
        FileGame::from_newick_within(&text, &limits).unwrap_err(),
        full
    );
    drop(text);
    let game = FileGame::from_newick_within(&read(400_000).unwrap(), &limits).unwrap();
    assert_eq!(read(700_000).unwrap_err(), full);
    drop(game);
    assert_eq!(read(1_000_000).unwrap().len(), 1_000_001);

    // UTF-16 needs room for its UTF-8 beside it.
    let wide = |letters| read_within(&mut &b"a\0".repeat(letters)[..], &limits);
    assert_eq!(wide(300_000).unwrap().len(), 300_000);
    assert_eq!(wide(400_000).unwrap_err(), full);
}

#[test]
fn an_endless_source_is_read_until_the_time_is_up() {
    let time = std::time::Duration::from_millis(1);
    let error = read_within(&mut io::repeat(b' '), &Limits::new().time(time));
    assert_eq!(error.unwrap_err(), Limit::Time(time).into());
}

#[test]
fn a_long_label_keeps_its_escapes_wherever_they_stand() {
    for length in 4093..4098 {
        let start = "x".repeat(length);
        let games = [
            FileGame::from_newick(&format!("('{start}\"''é');")),
            FileGame::from_newick(&format!("(\"{start}\"\"'é\");")),
            FileGame::from_efg(&format!(
                r#"{HEADING}p "" 1 1 {{ "{start}\"'é" }} 0 t "" 0"#
            )),
        ];
        for game in games {
            assert_eq!(openings(&game.unwrap()), [format!("{start}\"'é")]);
        }
    }
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean = format!("{HEADING}p \"\" 1 1 \"\" {{ \"é\n𝄞\" }} 0\nt \"\" 1 \"\" {{ 1, -1 }}\n");
    let marked = format!("\u{feff}{clean}");
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 9] = [
        marked.clone().into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace("0\n", "0 \t\n\n").trim_end().into(),
        clean
            .replace("EFG 2 R", "efg 2 d")
            .replace("t \"", "T \"")
            .into(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(&clean, u16::to_le_bytes),
        wide(&clean, u16::to_be_bytes),
        marked
            .chars()
            .flat_map(|letter| u32::from(letter).to_le_bytes())
            .collect(),
    ];
    let read = |bytes: &[u8]| {
        let game = FileGame::from_efg(&decode(bytes).unwrap()).unwrap();
        (game.efg().to_string(), openings(&game))
    };
    for bytes in saved {
        assert_eq!(read(&bytes), read(clean.as_bytes()), "{bytes:?}");
    }
    assert_fault(decode(b"(a,\ncaf\xE9);"), (2, 4), "not UTF-8");
    assert_fault(decode(b"\xFF\xFEa\0b"), (1, 2), "not UTF-16");
}

#[test]
fn tic_tac_toe_in_a_file_is_still_the_15_game() {
    let file = FileGame::of(&LineGame::tic_tac_toe()).unwrap();
    let game = FileGame::from_newick(&file.newick().to_string()).unwrap();
    assert_eq!(census(&game).unwrap().positions(), 549_946);
    assert!(
        iso::compare(&game, &LineGame::fifteen())
            .unwrap()
            .renaming()
            .is_some()
    );
    assert_eq!(value(&erase(StuckLoses::new(game))), Value::win_in(9));
}

#[test]
fn a_path_of_a_hundred_thousand_branches_overflows_nothing() {
    let text = format!("{}{};\n", "(".repeat(100_000), ")".repeat(100_000));
    let path = FileGame::from_newick(&text).unwrap();
    assert_eq!(value(&path), Value::loss_in(100_000));
    assert_eq!(path.newick().to_string(), text);
    let copy = FileGame::from_efg(&FileGame::of(&path).unwrap().efg().to_string()).unwrap();
    assert!(iso::compare(&path, &copy).unwrap().same_tree());
}

#[test]
fn a_node_may_have_a_hundred_thousand_branches() {
    let star = FileGame::from_newick(&format!("({});", ",".repeat(99_999))).unwrap();
    assert_eq!(solve(&star).unwrap().best_moves().len(), 100_000);
    assert!(record::parse_moves(&star, &star.start(), "100000").is_ok());
}

#[test]
fn a_tree_that_is_endless_or_too_large_is_not_written() {
    let error = FileGame::of(&TableGame::from_targets(&[&[1], &[2], &[0]])).unwrap_err();
    assert!(matches!(error, Error::EndlessPlay { .. }));
    // One heap of n has 2^n nodes.
    assert!(FileGame::of(&Nim::new([23])).is_ok());
    let error = FileGame::of(&Nim::new([24])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the limit of 10000000 nodes in a file's tree was exceeded"
    );
    let error = FileGame::within(
        &ConnectFour::new(7, 6).unwrap(),
        &Limits::new().memory(1 << 20),
    );
    assert_eq!(error.unwrap_err(), Limit::Memory(1 << 20).into());
}

#[test]
#[ignore = "slow"]
fn a_file_may_hold_ten_million_nodes() {
    let path = |nodes: usize| format!("{}{};", "(".repeat(nodes - 1), ")".repeat(nodes - 1));
    assert!(FileGame::from_newick(&path(FileGame::MOST_NODES)).is_ok());
    let error = FileGame::from_newick(&path(FileGame::MOST_NODES + 1)).unwrap_err();
    assert!(matches!(error, Error::Limit(Limit::Size { .. })));
}

/// Both ways to write a game and read it back.
fn copies(file: &FileGame) -> [FileGame; 2] {
    [
        FileGame::from_efg(&file.efg().to_string()),
        FileGame::from_newick(&file.newick().to_string()),
    ]
    .map(Result::unwrap)
}

/// `text` with some letters replaced by pieces of either format.
fn damaged(text: &str, edits: &[(usize, usize, String)]) -> String {
    let mut letters: Vec<_> = text.chars().collect();
    for (place, length, piece) in edits {
        let start = place % (letters.len() + 1);
        letters.splice(start..(start + length).min(letters.len()), piece.chars());
    }
    letters.into_iter().collect()
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn a_game_keeps_its_tree_turns_and_endings_in_both_formats(game in random::any_game(9, false)) {
        for copy in copies(&FileGame::of(&game).unwrap()) {
            prop_assert_eq!(Tree::of(&copy).unwrap(), Tree::of(&game).unwrap());
            prop_assert!(iso::compare(&copy, &game).unwrap().renaming().is_some());
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(3000))]

    #[test]
    fn a_damaged_file_is_refused_with_a_place_or_is_a_game_that_can_be_written(
        game in random::any_game(4, false),
        edits in prop::collection::vec((0..1000_usize, 0..3_usize, common::text("[-0-9ptc\"'\\\\(){}\\[\\]:;,./e \né]{0,2}")), 1..3),
    ) {
        let file = FileGame::of(&game).unwrap();
        let efg = FileGame::from_efg(&damaged(&file.efg().to_string(), &edits));
        let newick = FileGame::from_newick(&damaged(&file.newick().to_string(), &edits));
        for read in [efg, newick] {
            match read {
                Ok(game) => for copy in copies(&game) {
                    prop_assert_eq!(Tree::of(&copy).unwrap(), Tree::of(&game).unwrap());
                },
                Err(error) => prop_assert!(matches!(error, Error::Parse(_))),
            }
        }
    }

    #[test]
    fn any_bytes_are_text_or_an_error_with_a_place(
        bytes in prop::collection::vec(prop::sample::select(&[0, 0x0A, 0x41, 0xBB, 0xBF, 0xD8, 0xDC, 0xEF, 0xFE, 0xFF][..]), 0..9),
    ) {
        let read = read_within(&mut &bytes[..], &Limits::new());
        let decoded = decode(&bytes);
        prop_assert_eq!(read.as_deref(), decoded.as_deref());
        match decoded {
            Ok(text) => prop_assert!(!text.starts_with('\u{feff}'), "the mark is left"),
            Err(error) => prop_assert!(matches!(error, Error::Parse(_))),
        }
    }
}
