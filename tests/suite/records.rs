//! Lists of moves: playing, reading and writing them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use treeplay::games::{ConnectFour, LineGame, NumberGame};
use treeplay::record::{self, format_each_within, format_moves, parse_moves, play_moves};
use treeplay::{Error, Game, Limit, Limits};

use crate::common;

/// Every move is always legal, and has one of these names.
struct Named(Vec<String>);

impl Named {
    fn new(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| name.to_owned()).collect())
    }
}

impl Game for Named {
    type Position = ();
    type Move = usize;

    fn start(&self) {}
    fn moves(&self, (): &()) -> impl IntoIterator<Item = usize> {
        0..self.0.len()
    }
    fn play(&self, (): &(), _: &usize) {}
    fn move_name(&self, (): &(), &mv: &usize) -> String {
        self.0[mv].clone()
    }
}

fn read<G: Game>(game: &G, text: &str) -> Result<Vec<G::Move>, String> {
    parse_moves(game, &game.start(), text).map_err(|error| error.to_string())
}

#[test]
fn an_illegal_move_is_named_with_its_place() {
    let game = LineGame::fifteen();
    let error = play_moves(&game, &game.start(), &[5, 1, 5]).unwrap_err();
    assert!(matches!(error, Error::IllegalMove { ply: 3, name, .. } if name == "5"));
    assert_eq!(
        read(&game, "5,\n1, 5").unwrap_err(),
        "line 2, column 4: move 3 (5) is illegal: the legal moves are 2, 3, 4, 6, 7, 8, 9"
    );
}

#[test]
fn no_move_follows_the_end_of_a_game() {
    let game = LineGame::fifteen();
    let moves = [2, 9, 6, 7, 8, 5, 1, 3];
    let error = format_moves(&game, &game.start(), &moves).unwrap_err();
    assert_eq!(error.to_string(), "move 8 (3) is illegal: the game is over");
}

#[test]
fn commas_blanks_and_letter_case_do_not_matter() {
    let game = LineGame::tic_tac_toe();
    for text in ["b2 a1", "B2,A1", "\u{feff} b2 ,\tA1,\r\n", "\"b2\",\"A1\""] {
        assert_eq!(read(&game, text), Ok(vec![5, 1]), "{text:?}");
    }
    assert_eq!(read(&game, " "), Ok(vec![]));
}

#[test]
fn only_one_letter_moves_may_run_together() {
    assert_eq!(
        read(&ConnectFour::new(7, 6).unwrap(), "445 3"),
        Ok(vec![4, 4, 5, 3])
    );
    assert_eq!(read(&ConnectFour::new(12, 4).unwrap(), "12"), Ok(vec![12]));
    assert!(
        read(&NumberGame::new(12).unwrap(), "23")
            .unwrap_err()
            .contains("move 1 (23)")
    );
}

#[test]
fn the_longest_name_is_taken_unless_quotes_say_otherwise() {
    let game = Named::new(&["take", "take 2", "2"]);
    assert_eq!(read(&game, "Take 2 take"), Ok(vec![1, 0]));
    assert_eq!(read(&game, "take, 2"), Ok(vec![0, 2]));
    assert_eq!(format_moves(&game, &(), &[0, 2]).unwrap(), r#""take" "2""#);
    assert_eq!(format_moves(&game, &(), &[1, 0]).unwrap(), "take 2, take");
}

#[test]
fn letter_case_decides_between_moves_that_differ_in_nothing_else() {
    let game = Named::new(&["Ab", "aB"]);
    assert_eq!(read(&game, "aB Ab"), Ok(vec![1, 0]));
    assert!(
        read(&game, "ab")
            .unwrap_err()
            .contains("more than one move")
    );
}

/// One position with so many moves. It counts those that it lists, and cancels at one of them.
#[derive(Default)]
struct Wide {
    moves: usize,
    listed: AtomicUsize,
    cancels_at: usize,
    flag: Arc<AtomicBool>,
}

impl Wide {
    fn new(moves: usize, cancels_at: usize) -> Self {
        Self {
            moves,
            cancels_at,
            ..Self::default()
        }
    }
}

impl Game for Wide {
    type Position = ();
    type Move = usize;

    fn start(&self) {}
    fn moves(&self, (): &()) -> impl IntoIterator<Item = usize> {
        (0..self.moves).inspect(|_| {
            if self.listed.fetch_add(1, Relaxed) + 1 == self.cancels_at {
                self.flag.store(true, Relaxed);
            }
        })
    }
    fn play(&self, (): &(), _: &usize) {}
}

#[test]
fn endless_moves_are_not_searched_for_ever() {
    let refusal = play_moves(&Wide::new(usize::MAX, 0), &(), &[usize::MAX]);
    assert!(matches!(refusal, Err(Error::Limit(Limit::Size { .. }))));
}

#[test]
fn all_moves_of_a_position_are_written_in_one_pass() {
    let (game, moves) = (Wide::new(10_000, 0), Vec::from_iter(0..10_000));
    let names = format_each_within(&game, &(), &moves, &Limits::new()).unwrap();
    assert_eq!((names.len(), &*names[9999]), (10_000, "9999"));
    assert_eq!(game.listed.into_inner(), 10_000);

    let refusal = format_each_within(&Wide::new(2, 0), &(), &[1, 2], &Limits::new());
    assert!(matches!(refusal, Err(Error::IllegalMove { ply: 2, .. })));
}

#[test]
fn a_record_is_cancelled_at_the_next_move() {
    type Job = fn(&Wide, &Limits) -> Option<Error>;
    let jobs: [(Job, usize); 5] = [
        (
            |game, it| record::play_moves_within(game, &(), &[99, 99], it).err(),
            150,
        ),
        (
            |game, it| record::parse_moves_within(game, &(), "0 0", it).err(),
            150,
        ),
        (
            |game, it| record::format_moves_within(game, &(), &[99], it).err(),
            50,
        ),
        // By then it is reading its text back.
        (
            |game, it| record::format_moves_within(game, &(), &[99], it).err(),
            150,
        ),
        (|game, it| format_each_within(game, &(), &[0], it).err(), 50),
    ];
    for (job, cancels_at) in jobs {
        let game = Wide::new(100, cancels_at);
        let error = job(&game, &Limits::new().cancel_flag(game.flag.clone()));
        assert_eq!(error, Some(Limit::Cancelled.into()));
        assert_eq!(game.listed.into_inner(), cancels_at);
    }
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn a_written_record_reads_back_whatever_its_moves_are_called(
        names in prop::collection::btree_set(common::text("[aAbİß ,\"\n]{0,3}"), 1..6),
        choices in prop::collection::vec(0..60_usize, 0..6),
    ) {
        let moves: Vec<_> = choices.iter().map(|choice| choice % names.len()).collect();
        let game = Named(names.into_iter().collect());
        let text = format_moves(&game, &(), &moves).unwrap();
        prop_assert_eq!(read(&game, &text), Ok(moves), "{:?}", text);
    }

    #[test]
    fn moves_written_together_are_written_as_each_is_alone(
        names in prop::collection::vec(common::text("[aA ,\"]{0,3}"), 1..6),
    ) {
        let (moves, game) = (Vec::from_iter(0..names.len()), Named(names));
        let alone = moves.iter().map(|&mv| format_moves(&game, &(), &[mv])).collect();
        prop_assert_eq!(format_each_within(&game, &(), &moves, &Limits::new()), alone);
    }

    #[test]
    fn any_text_gives_legal_moves_or_an_error_with_a_place(text in common::text("([a-cB][1-3]|[ ,\"\n1é]|\\PC){0,8}")) {
        let game = LineGame::tic_tac_toe();
        match parse_moves(&game, &game.start(), &text) {
            Ok(moves) => prop_assert!(play_moves(&game, &game.start(), &moves).is_ok()),
            Err(error) => prop_assert!(matches!(error, Error::Parse(_))),
        }
    }
}
