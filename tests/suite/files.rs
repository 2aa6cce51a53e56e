//! Games in Newick and `.efg` files.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use treeplay::adapters::StuckLoses;
use treeplay::formats::{FileGame, Payoff, decode, read_within};
use treeplay::games::{ConnectFour, LineGame, Nim};
use treeplay::{Error, Game, Limit, Limits, Score, Tree, Value, census, iso, record, solve};

use crate::common;
use crate::common::erased::erase;
use crate::common::random::{self, TableGame};

const HEADING: &str = "EFG 2 R \"\" { \"Ann\" \"Bob\" }\n";

fn efg(nodes: &str) -> treeplay::Result<FileGame> {
    FileGame::from_efg(&format!("{HEADING}{nodes}"))
}

/// The first player picks one of these pairs of payoffs.
fn pick(payoffs: &[&str]) -> treeplay::Result<FileGame> {
    let leaves = payoffs
        .iter()
        .zip(1..)
        .map(|(pair, id)| format!("\nt \"\" {id} \"\" {{ {pair} }}"));
    let actions = "\"\" ".repeat(payoffs.len());
    efg(&format!(
        "p \"\" 1 1 \"\" {{ {actions}}} 0{}",
        String::from_iter(leaves)
    ))
}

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

fn payoffs(game: &FileGame) -> String {
    let [first, second] = game.payoffs(&game.start(), value(game).score()).unwrap();
    format!("{first}, {second}")
}

fn openings(game: &FileGame) -> Vec<String> {
    let start = game.start();
    game.moves(&start)
        .into_iter()
        .map(|mv| game.move_name(&start, &mv))
        .collect()
}

/// What each opening scores for the player who makes it.
fn scores(game: &FileGame) -> Vec<i32> {
    let start = game.start();
    let score = |mv| -game.ending(&game.play(&start, &mv)).unwrap().get();
    game.moves(&start).into_iter().map(score).collect()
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
#[ignore = "needs published data"]
fn published_gambit_files_have_their_known_values_or_are_refused_for_their_kind() {
    let source = common::data("efg/SOURCE");
    let table = std::fs::read_to_string(&source).unwrap();
    let rows: Vec<_> = table
        .lines()
        .filter(|line| line.contains(".efg\t"))
        .collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [file, _, _, _, kind, nodes, leaves, known, _] = Vec::from_iter(row.split('\t'))[..]
        else {
            panic!("{row}");
        };
        let bytes = std::fs::read(source.with_file_name(file)).unwrap();
        match FileGame::from_efg(&decode(&bytes).unwrap()) {
            Ok(game) => {
                let counts = census(&game).unwrap();
                let found = [
                    counts.nodes().to_string(),
                    counts.leaves().to_string(),
                    payoffs(&game),
                ];
                assert_eq!(
                    (kind, found),
                    ("solvable", [nodes, leaves, known].map(String::from)),
                    "{file}"
                );
                let copy = FileGame::from_efg(&game.efg().to_string()).unwrap();
                assert_eq!(
                    (copy.title(), copy.players()),
                    (game.title(), game.players())
                );
                assert_eq!(payoffs(&copy), known, "{file}");
            }
            Err(error) => {
                let names =
                    |cause: &str| error.to_string().contains(cause.trim_start_matches("3 "));
                assert!(kind.split(", ").any(names), "{file}: {error}");
            }
        }
    }
}

#[test]
fn games_of_another_kind_are_refused_at_their_line() {
    let choice = "p \"\" 1 1 \"\" { \"a\" \"b\" } 0\n";
    assert_fault(
        efg(&format!("{choice}c \"\" 1 \"\" {{ \"x\" 1 }} 0")),
        (3, 1),
        "chance",
    );
    let twice = format!("{choice}p \"\" 2 1 \"\" {{ \"x\" }} 0 t \"\" 0\np \"\" 2 1 0 t \"\" 0");
    assert_fault(efg(&twice), (4, 8), "hidden information");
    assert_fault(pick(&["1 -1", "1 0"]), (4, 1), "constant-sum");
    assert_fault(
        FileGame::from_efg(r#"EFG 2 R "" { "a" "b" "c" }"#),
        (1, 12),
        "has 3",
    );
}

#[test]
fn a_fault_in_a_gambit_file_is_reported_at_its_place() {
    for (nodes, place, cause) in [
        ("t \"\" 0\nt \"\" 0", (3, 1), "the tree is complete"),
        ("p \"\" 1 1 \"\" { \"a } 0", (2, 15), "never closed"),
        ("t \"\" 1 \"\" { 1 }", (2, 11), "found 1"),
        ("t \"\" 1 \"\" { 1 -1 0 }", (2, 11), "found 3"),
        ("\"two\nlines\"\n  x \"\" 0", (4, 3), "found `x`"),
        (
            "p \"\" 1 1 \"\" { \"a\" \"b\" } 0 t \"\" 0",
            (2, 33),
            "the end of the file",
        ),
        ("p \"\" 3 1 \"\" { \"a\" } 0", (2, 6), "1 or 2"),
        ("p \"\" 1 1 \"\" { } 0", (2, 13), "at least one action"),
        ("t \"\" 7", (2, 6), "outcome 7 is new"),
        ("t \"\" 0 \"\" { 1 -1 }", (2, 6), "stands for none"),
        (
            "p \"\" 1 1 { \"a\" } 1 { 0 0 }\nt \"\" 1 { 1 -1 }",
            (3, 6),
            "other payoffs",
        ),
        ("t \"\" 1 { 1/0 1 }", (2, 10), "a payoff"),
        ("t \"\" 1 { 1 1e99999999999 }", (2, 12), "1000 digits"),
    ] {
        assert_fault(efg(nodes), place, cause);
    }
    assert_eq!(value(&efg("t \"\" 0").unwrap()), Value::DRAW);
}

#[test]
fn a_player_who_moves_twice_wins_in_three() {
    let game = efg(
        r#"p "" 2 1 "" { "a" } 0  p "" 2 2 "" { "b" } 0  p "" 2 3 "" { "lose" "win" } 0
        t "" 1 "" { 1 -1 }  t "" 2 "" { -1 1 }"#,
    )
    .unwrap();
    assert_eq!(value(&game), Value::win_in(3));
    assert_eq!(game.players()[game.player_to_move(&game.start())], "Bob");
    assert_eq!(payoffs(&game), "-1, 1");
}

#[test]
fn outcomes_add_up_along_a_path() {
    let game = efg(r#"p "" 1 1 { "a" "b" } 1 { 10, 0, }  t "" 2 { -3 3 }
        p "" 2 1 { "c" } 2  t "" 2"#)
    .unwrap();
    assert_eq!(
        (payoffs(&game), value(&game).score().get()),
        ("7, 3".into(), 2)
    );
}

#[test]
fn payoffs_are_exact_and_measured_from_an_even_split() {
    assert_eq!(scores(&pick(&["3 -3", "-6 6"]).unwrap()), [3, -6]);
    assert_eq!(
        scores(&pick(&["1 0", "0 1", "1/2 .5"]).unwrap()),
        [1, -1, 0]
    );
    let decimals = pick(&[".1 .2", "3e-1 0", "+0.15 15E-2"]).unwrap();
    assert_eq!(
        (scores(&decimals), payoffs(&decimals)),
        (vec![-1, 3, 0], "3/10, 0".into())
    );
    assert_eq!(decimals.payoffs(&decimals.start(), Score::new(2)), None);
}

#[test]
fn payoffs_too_large_for_a_score_keep_their_order() {
    let game = pick(&[
        "10000000000000000000 -1e19",
        "-7 7",
        "10000000000000000001 -10000000000000000001",
    ])
    .unwrap();
    assert_eq!(scores(&game), [2, -1, 3]);
    assert_eq!(
        payoffs(&game),
        "10000000000000000001, -10000000000000000001"
    );
    assert_eq!(
        scores(&pick(&["2147483647 -2147483647"]).unwrap()),
        [i32::MAX]
    );
    assert_eq!(scores(&pick(&["-2147483648 2147483648"]).unwrap()), [-1]);
}

#[test]
fn a_payoff_may_have_a_thousand_digits() {
    let most = Payoff::MOST_DIGITS;
    assert!(pick(&[&format!("{} 0", "9".repeat(most))]).is_ok());
    assert_fault(pick(&[&format!("1e{most} 0")]), (3, 13), "digits");
    for number in [f64::MAX, f64::MIN_POSITIVE, 5e-324, -0.1, 0.0] {
        let game = pick(&[&format!("{number:e} 0")]).unwrap();
        let [payoff, _] = game.payoffs(&game.start(), value(&game).score()).unwrap();
        assert_eq!(payoff.to_f64(), number);
    }
}

#[test]
fn moves_with_no_label_or_the_same_one_are_still_distinct() {
    let game = FileGame::from_newick("(a,,a,2,'a#3');").unwrap();
    assert_eq!(openings(&game), ["a", "2'", "a#3'", "2", "a#3"]);
    assert_eq!(game.newick().to_string(), "(a,,a,2,'a#3');\n");
}

#[test]
fn no_two_nodes_of_a_gambit_file_have_one_name() {
    let game = FileGame::from_newick("(a,(a,'a#2',,)a);").unwrap();
    let text = game.efg().to_string();
    let names = text
        .lines()
        .skip(3)
        .filter_map(|node| node.split('"').nth(1));
    assert_eq!(
        Vec::from_iter(names),
        ["", "a", "a#3", "a#4", "a#2", "", ""]
    );
    assert_eq!(FileGame::from_efg(&text).unwrap().efg().to_string(), text);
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
        let label = format!("{}\"'é", "x".repeat(length));
        let game = FileGame::from_newick(&format!("('{}');", label.replace('\'', "''"))).unwrap();
        assert_eq!(copies(&game).map(|copy| openings(&copy)), [[&*label]; 2]);
    }
}

#[test]
fn payoffs_with_long_continued_fractions_need_little_stack() {
    // Neighbouring ratios of Fibonacci numbers agree in all but the last of 4,500 terms.
    let mut terms = [1_u8, 1, 2].map(num_bigint::BigUint::from);
    for _ in 0..4500 {
        terms = [terms[1].clone(), terms[2].clone(), &terms[1] + &terms[2]];
    }
    let [a, b, c] = terms;
    let pairs = [format!("{b}/{a} -{b}/{a}"), format!("{c}/{b} -{c}/{b}")];
    let read = move || scores(&pick(&[&pairs[0], &pairs[1]]).unwrap());
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    assert_eq!(thread.spawn(read).unwrap().join().unwrap(), [1, 2]);
}

#[test]
fn punctuation_in_quotes_and_comments_is_no_structure() {
    for (text, leaves) in [
        ("('a (b); c',d);", 2),
        ("('a:1':0.5,'it''s');", 2),
        ("((a,b)[x,y],c);", 3),
        ("([n](a,b),c);", 3),
        ("(,(,));", 3),
        (
            "[a [nested] (note)] ( a [x] : [y] 1e-3 [&&NHX:S=b] , b ) root : 0 ; [end]",
            2,
        ),
        (";", 1),
    ] {
        assert_eq!(
            census(&FileGame::from_newick(text).unwrap())
                .unwrap()
                .leaves(),
            leaves,
            "{text}"
        );
    }
    let game = FileGame::from_newick("(a_b,'c_d','it''s');").unwrap();
    assert_eq!(openings(&game), ["a b", "c_d", "it's"]);
}

#[test]
fn a_fault_in_a_newick_file_is_reported_at_its_place() {
    for (text, place, cause) in [
        ("(a b,c);", (1, 4), "needs 'single quotes'"),
        ("(a,\n (b,c;", (2, 2), "bracket is never closed"),
        ("(a,b));", (1, 6), "found `);`"),
        ("(a,b)", (1, 6), "`;`"),
        ("(a,b);\n(c,d);", (2, 1), "one tree"),
        ("(a,'b);", (1, 4), "quote is never closed"),
        ("(a,[b);", (1, 4), "comment is never closed"),
        ("(a:x,b);", (1, 4), "branch length"),
        ("(a[&&NHX:game_score=-2147483648]);", (1, 3), "whole number"),
        ("(a)[&&NHX:game_score=1];", (1, 4), "only a leaf"),
        ("#NEXUS\nbegin trees;", (1, 1), "NEXUS"),
        (" \n", (2, 1), "a Newick tree"),
    ] {
        assert_fault(FileGame::from_newick(text), place, cause);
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
        FileGame::from_efg(&decode(bytes).unwrap())
            .unwrap()
            .efg()
            .to_string()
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

    #[test]
    fn any_label_survives_both_formats(label in common::text("(<script>|[\"'\\\\&_ \n\r()\\[\\]:;,#{}\u{feff}]|.){1,6}")) {
        let game = FileGame::from_newick(&format!("('{}');\n", label.replace('\'', "''"))).unwrap();
        let [efg, newick] = copies(&game.with_title(&label));
        prop_assert_eq!(efg.title(), &label);
        prop_assert_eq!([openings(&efg), openings(&newick)].concat(), [label.as_str(); 2]);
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
