//! Any text is refused, or is a legal list of moves that reads back, whatever the moves are called.
#![no_main]

use std::collections::BTreeSet;

use treeplay::games::LineGame;
use treeplay::record::{format_each_within, format_moves, parse_moves};
use treeplay::{Error, Game, Limits};

/// One position, with a move of each name.
struct Named<'a>(BTreeSet<&'a str>);

impl<'a> Game for Named<'a> {
    type Position = ();
    type Move = &'a str;

    fn start(&self) {}
    fn moves(&self, (): &()) -> impl IntoIterator<Item = &'a str> {
        self.0.iter().copied()
    }
    fn play(&self, (): &(), _: &&str) {}
    fn move_name(&self, (): &(), name: &&str) -> String {
        (*name).to_owned()
    }
}

fn reads_back<G: Game>(game: &G, moves: &[G::Move]) {
    let written = format_moves(game, &game.start(), moves).unwrap();
    assert_eq!(
        parse_moves(game, &game.start(), &written).unwrap(),
        moves,
        "{written}"
    );
}

fn check(game: &impl Game, text: &str) {
    match parse_moves(game, &game.start(), text) {
        Ok(moves) => reads_back(game, &moves),
        Err(error) => assert!(matches!(error, Error::Parse(_)), "{error}"),
    }
}

// The input is a text, and then any names of moves, each after a `|`.
libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut pieces = input.split('|');
    let (text, names) = (pieces.next().unwrap(), Vec::from_iter(pieces));
    let named = Named(names.iter().copied().collect());
    check(&LineGame::fifteen(), text);
    check(&LineGame::tic_tac_toe(), text);
    check(&named, text);
    reads_back(&named, &names);
    let alone = names.iter().map(|&name| format_moves(&named, &(), &[name]));
    let together = format_each_within(&named, &(), &names, &Limits::new());
    assert_eq!(together, alone.collect());
});
