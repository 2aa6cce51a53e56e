//! Building a table, and answering from it.

use std::fs;

use super::programs::{feed, run, scratch};

/// An empty folder among the examples' files, since an earlier run may have left work there.
pub fn fresh(folder: &str) {
    let _ = fs::remove_dir_all(scratch(folder));
    fs::create_dir(scratch(folder)).unwrap();
}

/// The output of a call, without what it says of its own effort.
fn answers(call: &str, input: &str) -> Vec<String> {
    let output = feed(call, input).says(&[]).stdout;
    let is_effort = |line: &&str| line.starts_with("searched:") || line.starts_with("seconds:");
    output
        .lines()
        .filter(|line| !is_effort(line))
        .map(String::from)
        .collect()
}

#[test]
fn a_table_whole_or_of_endings_changes_no_answer() {
    fresh("same");
    let counts = [
        "positions: 747",
        "wins: 384",
        "losses: 217",
        "draws: 146",
        "longest: 5",
    ];
    run("tablebase build tictactoe same/all").says(&counts);
    run("tablebase verify tictactoe same/all").says(&["verified: yes"]);
    run("tablebase build tictactoe same/endings --moves b2,a1 --threads 2").says(&[]);
    run("solve tictactoe --table same/all").says(&["searched: 0"]);
    run("solve tictactoe --table same/endings --moves b2,c3,a2").says(&["searched: 0"]);
    for (call, input) in [
        ("solve tictactoe", ""),
        ("solve tictactoe --moves b2,b1 --threads 2", ""),
        ("solve tictactoe --batch - --score-only", "b2\nb2 b1\n"),
        ("play tictactoe", "a1\nhint\nb1\nc2\n"),
        ("audit tictactoe --strategy perfect", ""),
        ("audit tictactoe --moves b2,b1,c2", ""),
    ] {
        let plain = answers(call, input);
        for table in ["all", "endings"] {
            assert_eq!(
                answers(&format!("{call} --table same/{table}"), input),
                plain
            );
        }
    }
}

#[test]
fn a_game_with_cycles_is_answered_from_its_table_without_search() {
    fresh("cycles");
    run("tablebase build quixo:3 cycles/table").says(&[]);
    run("solve quixo:3 --table cycles/table").says(&["outcome: win", "plies: 7", "searched: 0"]);
}

#[test]
#[ignore = "takes 280,000 rounds"]
fn a_long_distance_survives_the_file() {
    fresh("long");
    run("tablebase build subtraction:1,140001 long/table").says(&["longest: 140001"]);
    run("solve subtraction:1,140001 --table long/table").says(&["plies: 140001", "searched: 0"]);
}

#[test]
#[cfg(not(feature = "cluster"))]
fn a_cluster_needs_its_feature() {
    run("tablebase build tictactoe table --hosts hosts --process 0").refuses("--features cluster");
}

#[test]
fn a_damaged_or_foreign_table_is_an_error_and_no_reason_to_search() {
    fresh("damaged");
    run("tablebase build tictactoe damaged/table").says(&[]);
    run("solve fifteen --table damaged/table").refuses("other rules");
    run("play tictactoe --table damaged/absent").refuses("damaged/absent");
    run("tablebase").refuses("subcommand");
    run("tablebase build tictactoe damaged/other --moves b2,b2").refuses("move 2");
    run("tablebase build tictactoe damaged/other --threads 0").refuses("--threads");

    let mut bytes = fs::read(scratch("damaged/table")).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(scratch("damaged/table"), bytes).unwrap();
    run("tablebase verify tictactoe damaged/table").refuses("damaged/table: it is damaged");
    for call in [
        "solve tictactoe",
        "solve tictactoe --outcome-only",
        "play tictactoe --seat second",
        "audit tictactoe --strategy perfect",
        "audit tictactoe --moves b2",
    ] {
        run(&format!("{call} --table damaged/table")).refuses("damaged/table: it is damaged");
    }
}

#[test]
fn king_and_rook_mate_within_16_moves_and_senseless_material_is_refused() {
    fresh("three");
    run("chess krk three/rook --threads 2 --memory 16").says(&["longest mate: 16 moves"]);
    for (call, cause) in [
        ("chess KQK", "<FILE>"),
        ("chess KK three/none", "three or four men"),
        ("chess KQRKR three/none", "three or four men"),
        ("chess QKK three/none", "expected K"),
        ("chess KKK three/none", "expected K"),
        ("chess KQR three/none", "expected K"),
        ("chess KXK three/none", "expected K"),
    ] {
        run(call).refuses(cause);
    }
}

#[test]
#[ignore = "takes minutes"]
fn chess_endings_have_their_known_longest_mates() {
    fresh("four");
    for (material, moves) in [("KQK", 10), ("KPK", 28), ("KBNK", 33), ("KQKR", 35)] {
        run(&format!("chess {material} four/{material}"))
            .says(&[&format!("longest mate: {moves} moves")]);
    }
}
