//! Newick files.

use std::sync::Arc;

use proptest::prelude::*;
use treeplay::formats::FileGame;
use treeplay::{Limit, Limits, census};

use super::{assert_fault, openings};
use crate::common;

#[test]
fn moves_with_no_label_or_the_same_one_are_still_distinct() {
    let game = FileGame::from_newick("(a,,a,2,'a#3');").unwrap();
    assert_eq!(openings(&game), ["a", "2'", "a#3'", "2", "a#3"]);
    assert_eq!(game.newick().to_string(), "(a,,a,2,'a#3');\n");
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
        ("(a,b);\n(c,d);", (2, 1), "all_from_newick"),
        ("(a,\"b);", (1, 4), "quote is never closed"),
        ("(\"a, b\"c,d);", (1, 8), "found `c,d);`"),
        ("('Baird's tapir',d);", (1, 9), "is doubled"),
        ("(a,“oak, red”);", (1, 4), "curly quote"),
        ("4 1 (a,b);", (1, 3), "found `1`"),
        ("4 1 1\n(a,b);", (1, 3), "found `1`"),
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
fn labels_beyond_the_grammar_are_read_as_their_writers_meant() {
    for (text, labels) in [
        (r#"("fir, tall",b);"#, ["fir, tall", "b"]),
        (
            r#"("a;(b)[c]":1,"it's ""d_e""");"#,
            ["a;(b)[c]", "it's \"d_e\""],
        ),
        (r#"("Big"_fir,5");"#, ["\"Big\" fir", "5\""]),
        (
            "(Pere_David's,d'Urville's:2);",
            ["Pere David's", "d'Urville's"],
        ),
        ("(5',3');", ["5'", "3'"]),
        ("(“yes”, “no”);", ["“yes”", "“no”"]),
        (
            "(\u{a0}a\u{a0}b\u{a0}:\u{a0}1\u{a0},c\u{202f}d\u{3000});",
            ["a\u{a0}b", "c\u{202f}d"],
        ),
    ] {
        assert_eq!(openings(&FileGame::from_newick(text).unwrap()), labels);
    }
}

fn written(games: &[FileGame]) -> String {
    games.iter().map(|game| game.newick().to_string()).collect()
}

#[test]
fn a_line_of_counts_is_no_part_of_the_tree() {
    for counts in ["2 1\n", "  2\t1 \r\n\r\n", "1\r", "[by hand]\n2 1\n[&R] "] {
        let game = FileGame::from_newick(&format!("{counts}(a,b);")).unwrap();
        assert_eq!(written(&[game]), "(a,b);\n");
    }
    assert_eq!(written(&[FileGame::from_newick("12\n;").unwrap()]), "12;\n");
}

#[test]
fn each_tree_of_a_file_is_a_game_of_its_own() {
    let trees = "(a,b[&&NHX:game_score=0])c;\n((b,b),,a);\n7;\n";
    let read = |text: &str| FileGame::all_from_newick(text);
    for text in [trees, &trees.replace('\n', ""), &format!("3\n{trees}[end]")] {
        let games = read(text).unwrap();
        assert_eq!(written(&games), trees);
        assert_eq!(openings(&games[1]), ["1", "2", "a"]);
    }
    assert_fault(read("(a,b);\n(c,d);\n(e f);"), (3, 4), "found `f);`");
    assert_fault(read("(a,b);\n(c,d)"), (2, 6), "`;`");
    assert_fault(read("[none]"), (1, 7), "a Newick tree");
}

#[test]
fn the_trees_of_a_file_share_its_limits() {
    let read = |trees, limits| FileGame::all_from_newick_within(&";".repeat(trees), limits);
    let limits = Limits::new().memory(1 << 20);
    assert_eq!(read(500, &limits).unwrap().len(), 500);
    assert_eq!(
        read(5000, &limits).unwrap_err(),
        Limit::Memory(1 << 20).into()
    );
    let cancelled = Limits::new().cancel_flag(Arc::new(true.into()));
    assert_eq!(read(2, &cancelled).unwrap_err(), Limit::Cancelled.into());
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn any_label_survives_newick(label in common::text("(<script>|[\"'“\\\\&_ \u{a0}\n\r()\\[\\]:;,#{}\u{feff}]|.){1,6}")) {
        for quote in ["'", "\""] {
            let quoted = label.replace(quote, &quote.repeat(2));
            let game = FileGame::from_newick(&format!("({quote}{quoted}{quote});\n")).unwrap();
            let copy = FileGame::from_newick(&game.newick().to_string()).unwrap();
            prop_assert_eq!(openings(&copy), [label.as_str()]);
        }
    }
}
