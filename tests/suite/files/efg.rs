//! Gambit's `.efg` files.

use proptest::prelude::*;
use treeplay::formats::{FileGame, Payoff, decode};
use treeplay::{Game, Score, Value, census, iso};

use super::{HEADING, assert_fault, openings, value};
use crate::common;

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

fn payoffs(game: &FileGame) -> String {
    let [first, second] = game.payoffs(&game.start(), value(game).score()).unwrap();
    format!("{first}, {second}")
}

/// What each opening scores for the player who makes it.
fn scores(game: &FileGame) -> Vec<i32> {
    let start = game.start();
    let score = |mv| -game.ending(&game.play(&start, &mv)).unwrap().get();
    game.moves(&start).into_iter().map(score).collect()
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
fn a_backslash_that_swallows_a_closing_quote_is_named() {
    let leaves = r#"0 t "" 1 "" { 1, -1 } t "" 2 "" { -1, 1 }"#;
    for (nodes, column) in [
        (format!(r#"p "" 1 1 "" {{ "up\" "down" }} {leaves}"#), 18),
        (format!(r#"p "" 1 1 "" {{ "up\\" "" }} {leaves}"#), 19),
        (format!(r#"p "" 1 1 "" {{ "up\" " down" }} {leaves}"#), 18),
        (
            format!(r#"p "" 1 1 "" {{ "\"a\"" "\"b\" c\" }} {leaves}"#),
            31,
        ),
        (
            format!("\"é\\\"\np \"\" 1 1 \"\" {{ \"a\" \"b\" }} {leaves}"),
            3,
        ),
        (r#"t "" 1 "won\" { 1, -1 }"#.into(), 12),
    ] {
        assert_fault(efg(&nodes), (2, column), "a backslash before the closing");
    }
    let titled = FileGame::from_efg(r#"EFG 2 R "Hills\\" { "Ann" "Bob" } t "" 0"#);
    assert_fault(titled, (1, 16), "backslash");
    // Quotes that are meant take no blame for a later fault.
    for name in [r#"say \"yes\""#, r#"say \"yes\" "#, r#"a 5\" nail"#] {
        assert_fault(efg(&format!("t \"{name}\"\n7")), (3, 1), "outcome 7 is new");
    }
}

#[test]
fn escaped_quotes_and_padded_backslashes_are_read_as_they_were_meant() {
    let game = efg(r#"p "" 1 1 { "5\" " "a\ " "b\  " " c  d" } 0 t "" 0 t "" 0 t "" 0 t "" 0"#);
    assert_eq!(openings(&game.unwrap()), ["5\" ", "a\\", "b\\ ", " c  d"]);
}

#[test]
fn outcome_0_adds_nothing_and_is_written_only_bare_at_inner_nodes() {
    for none in ["0", "0 \"\" { 0, 0 }"] {
        let nodes = format!(r#"p "" 1 1 {{ "a" "b" }} 1 {{ 3 1 }} t "" {none} t "" 2 {{ -1 1 }}"#);
        assert_eq!(payoffs(&efg(&nodes).unwrap()), "3, 1");
    }
    let unequal = efg("p \"\" 1 1 { \"a\" \"b\" } 0 t \"\" 1 { 1 0 }\nt \"\" 0");
    assert_fault(unequal, (3, 1), "add up to 0 here");

    let text = efg(r#"p "" 1 1 { "a" } 0 t "" 0"#)
        .unwrap()
        .efg()
        .to_string();
    assert!(
        text.ends_with("{ \"a\" } 0\nt \"\" 1 \"\" { 0, 0 }\n"),
        "{text}"
    );
}

/// A game whose openings, and the nodes after them, have these labels.
fn labelled(labels: &[impl AsRef<str>]) -> FileGame {
    let quoted = |label: &str| format!("'{}'", label.replace('\'', "''"));
    let labels = Vec::from_iter(labels.iter().map(|label| quoted(label.as_ref())));
    FileGame::from_newick(&format!("({});\n", labels.join(","))).unwrap()
}

fn copy(game: &FileGame) -> FileGame {
    FileGame::from_efg(&game.efg().to_string()).unwrap()
}

#[test]
fn a_label_is_written_as_the_nearest_that_other_programs_take() {
    let (labels, written): (Vec<_>, Vec<_>) = [
        ("say \"yes\"", "say 'yes'"),
        (" left", "left#3"),
        ("left\u{a0}", "left#4"),
        ("left", "left"),
        ("left#2", "left#2"),
        ("two \r\n lines\u{2028}or\0more", "two lines or more"),
        ("C:\\", "C:\\_"),
        ("\t", "_"),
        ("é\u{a0}三\\}", "é\u{a0}三\\}"),
        ("", "10"),
        ("left", "left#11"),
    ]
    .into_iter()
    .unzip();
    assert_eq!(openings(&copy(&labelled(&labels))), written);
}

#[test]
fn players_stay_apart_and_a_title_loses_only_its_quotes() {
    let game = FileGame::from_efg(r#"EFG 2 R "" { "}" " } " } "a \"b\"" t "" 0"#).unwrap();
    let game = game.with_title(" \"Two\"\n lines\\");
    assert!(game.efg().to_string().contains("\n\"a 'b'\"\n"));
    let copy = copy(&game);
    assert_eq!(copy.title(), " 'Two'\n lines\\");
    assert_eq!(copy.players(), ["}_", "}_#2"]);
}

#[test]
fn a_fraction_with_long_terms_is_written_as_a_decimal_if_it_is_one() {
    let tiny = format!("1/{}", num_bigint::BigUint::from(2_u8).pow(1000));
    for (payoff, written) in [
        (".5", "1/2"),
        ("-1e-10", "-0.0000000001"),
        ("12.3333333333333", "12.3333333333333"),
        ("1e10", "10000000000"),
        ("1/30000000000", "1/30000000000"),
        (&tiny, &tiny),
    ] {
        let game = pick(&[&format!("{payoff} 0")]).unwrap();
        let text = game.efg().to_string();
        assert!(text.ends_with(&format!("{{ {written}, 0 }}\n")), "{text}");
        assert_eq!(payoffs(&copy(&game)), payoffs(&game));
    }
}

proptest! {
    #![proptest_config(common::seeded(1000))]

    #[test]
    fn any_labels_are_written_apart_and_fit_for_other_programs(
        labels in prop::collection::vec(common::text("(a|#2|[\"'\\\\_ \n\u{a0}\u{2029}}]|.){0,3}"), 1..8),
    ) {
        let game = labelled(&labels);
        let text = game.efg().to_string();
        for label in text.split('"').skip(1).step_by(2) {
            let blanks = label.replace(char::is_whitespace, " ");
            prop_assert!(blanks.trim() == blanks && !blanks.contains("  "), "{label:?}");
            prop_assert!(!label.contains(char::is_control) && !label.contains('\u{2029}'), "{label:?}");
            prop_assert!(!label.ends_with('\\'), "{label:?}");
        }
        let copy = copy(&game);
        // The reader would number a label that came twice, and the text would change.
        prop_assert_eq!(copy.efg().to_string(), text);
        prop_assert!(iso::compare(&game, &copy).unwrap().renaming().is_some());
    }
}
