//! Canonical forms of Domineering against `cgt`.

mod tables;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::games::domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::{ParallelTranspositionTable, TranspositionTable};
use treeplay::games::Domineering;
use treeplay::partizan::{Conway, value};

use crate::harness::{Case, Run};
use tables::{Folded, Plain};

pub fn cases() -> Vec<Case> {
    vec![race(3, 8), race(4, 6), race(5, 5), race(5, 6)]
}

fn race(rows: u8, columns: u8) -> Case {
    let game = Domineering::new(rows.into(), columns.into()).unwrap();
    let ours = move || run(|| value(&game).unwrap(), |value| value);
    Case::new(format!("partizan domineering {rows}x{columns}"), ours)
        .against("cgt, its table, symmetry", move || {
            peer(rows, columns, &Folded(ParallelTranspositionTable::new()))
        })
        .against("cgt, a plain table, symmetry", move || {
            peer(rows, columns, &Folded(Plain::default()))
        })
}

fn peer(
    rows: u8,
    columns: u8,
    table: &(impl TranspositionTable<domineering::Domineering> + Sync),
) -> Run {
    let game = domineering::Domineering::new(SmallBitGrid::empty(columns, rows).unwrap());
    run(
        || game.canonical_form(table),
        |form| form.to_string().parse().unwrap(),
    )
}

/// Times `work`. Its result is then read as a value, so that answers are compared as games.
fn run<T>(work: impl FnOnce() -> T, read: impl FnOnce(T) -> Conway) -> Run {
    let started = Instant::now();
    let found = work();
    let time = started.elapsed();
    let (value, mut digest) = (read(found), DefaultHasher::new());
    value.hash(&mut digest);
    let temperature = value.temperature().unwrap();
    Run {
        answer: format!("temperature {temperature}, form {:x}", digest.finish()),
        time,
        nodes: None,
    }
}
