//! A census and a table of all values, against memoised recursion over `std`'s `HashMap` with our
//! hasher; and a table on disk against the one in memory.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use treeplay::games::ConnectFour;
use treeplay::graph::ValueTable;
use treeplay::tablebase::{Builder, Tablebase};
use treeplay::{Game, Limits, Score, Value, census_within};

use crate::harness::{Case, Run};

const MEMORY: usize = 2 << 30;

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (columns, rows) in [(5, 4), (5, 5)] {
        let game = move || ConnectFour::new(columns, rows).unwrap();
        cases.push(
            Case::new(
                format!("tables census connect4:{columns}x{rows}"),
                move || Run::time(|| our_census(&game())),
            )
            .against("HashMap", move || Run::time(|| memoised_census(&game()))),
        );
        cases.push(
            Case::new(
                format!("tables values connect4:{columns}x{rows}"),
                move || Run::time(|| our_values(&game())),
            )
            .against("HashMap", move || Run::time(|| memoised_values(&game()))),
        );
    }
    let game = || ConnectFour::new(5, 5).unwrap();
    cases.push(
        Case::new("tables tablebase connect4:5x5", move || {
            Run::time(|| our_tablebase(&game()))
        })
        .against("ValueTable", move || Run::time(|| our_values(&game()))),
    );
    cases
}

fn our_census(game: &ConnectFour) -> String {
    let counts = census_within(game, &Limits::new().memory(MEMORY)).unwrap();
    format!("{} {}", counts.positions(), counts.nodes())
}

fn our_values(game: &ConnectFour) -> String {
    let table = ValueTable::within(game, &Limits::new().memory(MEMORY)).unwrap();
    let value = table.value(&game.start()).unwrap();
    format!("{} {value}", table.positions())
}

fn our_tablebase(game: &ConnectFour) -> String {
    let path = std::env::temp_dir().join(format!("treeplay-{}.table", std::process::id()));
    let builder = Builder::new(game).limits(&Limits::new().memory(MEMORY));
    builder.threads(1).build(&path).unwrap();
    let table = Tablebase::open(game, &path).unwrap();
    let value = table.value(&game.start()).unwrap().unwrap();
    std::fs::remove_file(path).unwrap();
    format!("{} {value}", table.positions())
}

/// The recursion's best setting: it stores the game's key in one word, not the position.
fn short_key(game: &ConnectFour, position: &<ConnectFour as Game>::Position) -> u64 {
    game.key(position).unwrap() as u64
}

/// Counts only positions and nodes, which is less than a census gives.
fn memoised_census(game: &ConnectFour) -> String {
    let mut memo = HashMap::default();
    let nodes = recurse(
        game,
        &game.start(),
        &mut memo,
        &|_| 1_u64,
        &|nodes, more| nodes.unwrap_or(1) + more,
    );
    format!("{} {nodes}", memo.len())
}

fn memoised_values(game: &ConnectFour) -> String {
    let mut memo = HashMap::default();
    let at_the_end = |score| Value::new(score, 0);
    let value = recurse(
        game,
        &game.start(),
        &mut memo,
        &at_the_end,
        &|best, after| {
            let value = Value::new(-after.score(), after.plies().map_or(0, |plies| plies + 1));
            best.map_or(value, |best: Value| best.max(value))
        },
    );
    format!("{} {value}", memo.len())
}

/// `leaf` of a final score, or else the answers of the moves folded by `join`.
fn recurse<T: Copy>(
    game: &ConnectFour,
    position: &<ConnectFour as Game>::Position,
    memo: &mut HashMap<u64, T, FixedState>,
    leaf: &impl Fn(Score) -> T,
    join: &impl Fn(Option<T>, T) -> T,
) -> T {
    let key = short_key(game, position);
    if let Some(&known) = memo.get(&key) {
        return known;
    }
    let answer = game.ending(position).map_or_else(
        || {
            let answer = game.moves(position).into_iter().fold(None, |so_far, mv| {
                let after = recurse(game, &game.play(position, &mv), memo, leaf, join);
                Some(join(so_far, after))
            });
            answer.unwrap_or_else(|| leaf(Score::LOSS))
        },
        leaf,
    );
    memo.insert(key, answer);
    answer
}
