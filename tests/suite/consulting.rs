//! A solver that consults a table of endings gives the plain answers, and stops at the table.

use std::collections::HashSet;
use std::sync::Mutex;

use proptest::prelude::*;
use treeplay::tablebase::{Builder, Consulting, Tablebase};
use treeplay::{Game, Score, Solver};

use crate::common::erased::erase;
use crate::common::random::{self, Edge, Node, TableGame};
use crate::common::{reference, seeded};

/// It notes the positions whose moves are played.
struct Noting {
    game: TableGame,
    is_impartial: bool,
    expanded: Mutex<HashSet<usize>>,
}

impl Game for Noting {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, at: &usize) -> impl IntoIterator<Item = usize> {
        self.game.moves(at)
    }
    fn play(&self, at: &usize, mv: &usize) -> usize {
        self.expanded.lock().unwrap().insert(*at);
        self.game.play(at, mv)
    }
    fn ending(&self, at: &usize) -> Option<Score> {
        self.game.ending(at)
    }
    fn keeps_turn(&self, at: &usize, mv: &usize) -> bool {
        self.game.keeps_turn(at, mv)
    }
    fn key(&self, &at: &usize) -> Option<u128> {
        Some(at as u128)
    }
    fn key_bits(&self) -> u32 {
        16
    }
    fn position_of(&self, key: u128) -> Option<usize> {
        (key < self.game.nodes.len() as u128).then_some(key as usize)
    }
    fn split(&self, &at: &usize) -> Option<impl IntoIterator<Item = usize>> {
        self.is_impartial.then_some([at])
    }
}

fn what_follows(game: &TableGame, first: usize) -> HashSet<usize> {
    let (mut found, mut open) = (HashSet::new(), Vec::from_iter(first..game.nodes.len()));
    while let Some(at) = open.pop() {
        if found.insert(at) {
            open.extend(game.nodes[at].edges.iter().map(|edge| edge.target));
        }
    }
    found
}

/// Tables what follows the positions from `first_ending` on, and asks about all the others.
fn check(game: TableGame, is_impartial: bool, first_ending: usize) {
    let (values, count) = (reference::values(&game, &0), game.nodes.len());
    let noting = Noting {
        game,
        is_impartial,
        expanded: Mutex::default(),
    };
    let (game, folder) = (&erase(&noting), tempfile::tempdir().unwrap());
    let path = folder.path().join("endings");
    let roots = (first_ending..count).map(|at| game.position(at));
    Builder::new(game)
        .threads(1)
        .roots(roots)
        .build(&path)
        .unwrap();
    let table = Tablebase::open(game, &path).unwrap();
    let consulting = Consulting::new(game, &table);
    noting.expanded.lock().unwrap().clear();

    let mut asked = Vec::from_iter(values);
    asked.sort();
    let mut solver = Solver::new(&consulting);
    for &(at, value) in &asked {
        assert_eq!(solver.outcome(&game.position(at)), Ok(value.outcome()));
    }
    for &(at, value) in &asked {
        assert_eq!(solver.value(&game.position(at)), Ok(value));
    }
    let expanded = std::mem::take(&mut *noting.expanded.lock().unwrap());
    let tabled = what_follows(&noting.game, first_ending);
    let is_tabled = |at: usize| tabled.contains(&at);
    let edges = (0..count)
        .filter(|&at| !is_tabled(at))
        .flat_map(|at| &noting.game.nodes[at].edges);
    let rim = HashSet::<usize>::from_iter(edges.map(|edge| edge.target));
    for at in expanded.into_iter().filter(|&at| is_tabled(at)) {
        // The search for nimbers looks one move into an option, to put the options in order.
        assert!(is_impartial && rim.contains(&at), "{at} was searched");
    }
    let plain = Solver::new(game).solution(&game.start());
    assert_eq!(solver.solution(&game.start()), plain);
    assert_eq!(consulting.error(), None);
}

#[test]
fn a_search_in_circles_does_not_enter_a_table_of_long_wins() {
    // A ring, from which a move leads into a long chain.
    let edge = |label, target| Edge {
        label,
        target,
        keeps_turn: false,
    };
    let node = |at| Node {
        ending: None,
        edges: match at {
            ..100 => vec![edge(0, (at + 1) % 100), edge(1, 100 + at % 7)],
            100..599 => vec![edge(0, at + 1)],
            _ => Vec::new(),
        },
    };
    check(
        TableGame {
            nodes: (0..600).map(node).collect(),
        },
        false,
        100,
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn search_and_analysis_stop_at_the_table(game in random::any_game(60, true)) {
        let first_ending = game.nodes.len() * 3 / 4;
        check(game, false, first_ending);
    }

    #[test]
    fn the_search_for_nimbers_stops_at_the_table(game in random::game(60, Default::default())) {
        let first_ending = game.nodes.len() / 2;
        check(game, true, first_ending);
    }
}
