//! The games of lines and Connect Four: their rules, their hints, and their published results.

use std::time::Duration;

use proptest::prelude::*;
use treeplay::adapters::{StartAt, StuckLoses, WithoutHints};
use treeplay::games::{BoardSize, ConnectFour, LineGame};
use treeplay::{Error, Game, Limits, Outcome, Solver, Value, laws, record, solve};

use crate::common;
use crate::common::erased::{Plain, erase};
use crate::common::reference;

#[test]
fn the_15_game_and_tic_tac_toe_are_drawn_after_any_first_move() {
    for game in [
        LineGame::fifteen(),
        LineGame::tic_tac_toe(),
        LineGame::nine_words(),
    ] {
        let solution = solve(&game).unwrap();
        assert_eq!((game.lines().len(), solution.value()), (8, Value::DRAW));
        assert_eq!(solution.best_moves(), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    }
}

#[test]
fn the_triples_are_the_lines_of_the_magic_square() {
    let game = LineGame::fifteen();
    let triples = [
        [1, 5, 9],
        [1, 6, 8],
        [2, 4, 9],
        [2, 5, 8],
        [2, 6, 7],
        [3, 4, 8],
        [3, 5, 7],
        [4, 5, 6],
    ];
    assert_eq!(game.lines().collect::<Vec<_>>(), triples);
    assert!(
        (1..=9)
            .map(|number| game.frequency(number))
            .eq([2, 3, 2, 3, 4, 3, 2, 3, 2])
    );
}

#[test]
fn only_exactly_three_numbers_make_15() {
    let game = LineGame::fifteen();
    let ending =
        |moves: &[u8]| game.ending(&record::play_moves(&game, &game.start(), moves).unwrap());
    assert_eq!(ending(&[9, 1, 6]), None);
    assert_eq!(ending(&[1, 3, 2, 5, 4, 9, 8]), None);
    assert_eq!(
        ending(&[2, 9, 6, 7, 8, 5, 1]).unwrap().outcome(),
        Outcome::Loss
    );
}

#[test]
fn the_near_relatives_are_won_by_the_first_player() {
    let games = [
        (LineGame::mnk(2, 2, 2), 6, 3),
        (LineGame::mnk(4, 3, 3), 14, 7),
        (LineGame::sum(9, 3, 14), 8, 7),
        (LineGame::sum(9, 3, 16), 8, 7),
    ];
    for (game, lines, plies) in games {
        let game = game.unwrap();
        assert_eq!(
            (game.lines().len(), solve(&game).unwrap().value()),
            (lines, Value::win_in(plies))
        );
    }
}

#[test]
fn the_next_magic_square_has_more_sums_than_lines() {
    assert_eq!(LineGame::sum(16, 4, 34).unwrap().lines().len(), 86);
    assert_eq!(LineGame::mnk(4, 4, 4).unwrap().lines().len(), 10);
}

#[test]
fn where_the_stuck_player_loses_any_first_move_of_tic_tac_toe_wins() {
    let solution = solve(&erase(StuckLoses::new(LineGame::tic_tac_toe()))).unwrap();
    assert_eq!(
        (solution.value(), solution.best_moves().len()),
        (Value::win_in(9), 9)
    );
}

#[test]
fn senseless_boards_are_refused_and_the_largest_are_not() {
    let refused = [
        LineGame::mnk(0, 3, 3),
        LineGame::mnk(3, 3, 0),
        LineGame::mnk(43, 3, 3),
        LineGame::mnk(usize::MAX, 2, 3),
        LineGame::sum(0, 3, 15),
        LineGame::sum(9, 0, 15),
        LineGame::sum(128, 20, 1290),
        LineGame::new(3, [[1, 4]]),
        LineGame::new(3, [[2, 2]]),
        LineGame::new(3, [[0_u8; 0]]),
    ];
    for game in refused {
        assert!(
            matches!(game, Err(Error::InvalidParameter { .. })),
            "{game:?}"
        );
    }
    for (columns, rows) in [(0, 6), (7, 0), (12, 10), (usize::MAX, usize::MAX)] {
        assert!(matches!(
            ConnectFour::new(columns, rows),
            Err(Error::InvalidParameter { .. })
        ));
    }
    assert_eq!(
        solve(&LineGame::mnk(16, 8, 2).unwrap()).unwrap().value(),
        Value::win_in(3)
    );
    assert_eq!(
        solve(&LineGame::mnk(1, 1, 1).unwrap()).unwrap().value(),
        Value::win_in(1)
    );
    for (columns, rows) in [(1, 1), (1, 127)] {
        assert_eq!(
            solve(&ConnectFour::new(columns, rows).unwrap())
                .unwrap()
                .value(),
            Value::DRAW
        );
    }
}

#[test]
fn a_board_size_says_which_side_is_which() {
    let size = BoardSize {
        rows: 2,
        columns: 5,
    };
    let (lines, columns) = (LineGame::with_size(size, 3), ConnectFour::with_size(size));
    let (lines, columns) = (lines.unwrap(), columns.unwrap());
    assert_eq!(lines.move_name(&lines.start(), &10), "e2");
    assert_eq!((columns.rows(), columns.columns()), (2, 5));
}

#[test]
fn the_hints_hold_in_every_position_of_small_boards() {
    for (columns, rows, length) in [(3, 3, 3), (3, 3, 2), (5, 2, 3), (7, 1, 3), (2, 2, 3)] {
        laws::check(&erase(LineGame::mnk(columns, rows, length).unwrap())).unwrap();
    }
    laws::check(&erase(LineGame::sum(9, 3, 14).unwrap())).unwrap();
    for (columns, rows) in [(4, 3), (3, 4), (2, 7), (5, 2), (9, 1)] {
        laws::check(&erase(ConnectFour::new(columns, rows).unwrap())).unwrap();
    }
}

/// A position after so many plies, where possible of moves that do not lose at once.
fn late_position<G: Game>(game: &G, plies: usize, choices: &[usize]) -> G::Position {
    let options = |at: &G::Position| -> Vec<_> {
        let moves = reference::legal_moves(game, at);
        moves.iter().map(|mv| game.play(at, mv)).collect()
    };
    let goes_on = |at: &G::Position| game.ending(at).is_none();
    let mut position = game.start();
    for choice in &choices[..plies] {
        let mut open = options(&position);
        open.retain(goes_on);
        let count = open.len();
        open.rotate_left(choice % count.max(1));
        let calm = open.iter().find(|at| options(at).iter().all(goes_on));
        position = calm.or(open.first()).unwrap_or(&position).clone();
    }
    position
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn the_hints_hold_for_any_lines(
        lines in prop::collection::vec(prop::collection::btree_set(1..=7_u8, 1..=4), 0..8),
    ) {
        laws::check(&erase(LineGame::new(7, lines).unwrap())).unwrap();
    }

    #[test]
    fn the_hints_hold_in_the_endgames_of_large_boards(
        (columns, rows) in prop::sample::select(&[(7, 6), (6, 5), (8, 7), (9, 7), (5, 8), (16, 7), (20, 4)]),
        choices in prop::collection::vec(0..1000_usize, 128),
    ) {
        let game = ConnectFour::new(columns, rows).unwrap();
        let position = late_position(&game, columns * rows - 9, &choices);
        laws::check(&erase(StartAt::new(game, position))).unwrap();
    }

    #[test]
    fn hints_change_no_move_value_in_the_middle_of_a_game(
        choices in prop::collection::vec(0..1000_usize, 32),
    ) {
        fn compare<G>(game: &G, plies: usize, choices: &[usize])
        where
            G: Game<Position: Plain, Move = u8> + Sync,
        {
            let position = late_position(game, plies, choices);
            let plain = erase(WithoutHints::new(game));
            let values = Solver::new(&plain).move_values(&plain.position(position.clone()));
            let plain = Vec::from_iter(values.unwrap().iter().map(|(mv, value)| (*mv.get(), *value)));
            assert_eq!(Solver::new(game).move_values(&position).unwrap(), plain, "{position:?}");
        }
        compare(&ConnectFour::new(7, 6).unwrap(), 28, &choices);
        compare(&ConnectFour::new(6, 5).unwrap(), 17, &choices);
        compare(&LineGame::mnk(5, 4, 4).unwrap(), 11, &choices);
    }
}

/// Checks the first `count` positions of one of Pascal Pons's test sets.
fn check_scores(set: &str, count: usize) {
    let path = common::data(&format!("connect4/{set}"));
    let game = ConnectFour::new(7, 6).unwrap();
    let mut solver = Solver::within(&game, &Limits::new().memory(64 << 20));
    for line in std::fs::read_to_string(path).unwrap().lines().take(count) {
        let (moves, score) = line.split_once(' ').unwrap();
        let columns: Vec<_> = moves.bytes().map(|digit| digit - b'0').collect();
        let value = solver
            .value(&record::play_moves(&game, &game.start(), &columns).unwrap())
            .unwrap();
        // The score is one more than the stones that the winner has left.
        let size = value
            .plies()
            .map_or(0, |plies| (44 - moves.len() as i32 - plies as i32) / 2);
        assert_eq!((size * value.score().get()).to_string(), score, "{moves}");
    }
}

#[test]
#[ignore = "needs published data"]
fn connect_four_positions_have_their_published_scores() {
    for (set, count) in [
        ("Test_L3_R1", 1000),
        ("Test_L2_R1", 1000),
        ("Test_L1_R1", 100),
        ("Test_L2_R2", 50),
    ] {
        check_scores(set, count);
    }
}

#[test]
#[ignore = "takes a quarter of an hour with --release"]
fn large_sets_of_connect_four_positions_have_their_published_scores() {
    for set in ["Test_L1_R1", "Test_L2_R2", "Test_L1_R2", "Test_L1_R3"] {
        check_scores(set, 1000);
    }
}

/// Checks the published outcomes of the boards of up to 9 columns whose cells are within `sizes`.
fn check_outcomes(sizes: std::ops::RangeInclusive<usize>) {
    fn outcome(game: impl Game) -> Outcome {
        let limits = Limits::new().time(Duration::from_secs(600));
        Solver::within(&game, &limits)
            .outcome(&game.start())
            .unwrap()
    }
    for row in common::data_rows("outcomes.tsv") {
        let [columns, rows, length] = [1, 2, 3].map(|field| row[field].parse().unwrap());
        if !row[4].is_empty() && columns <= 9 && sizes.contains(&(columns * rows)) {
            let found = match row[0].as_str() {
                "mnk" => outcome(LineGame::mnk(columns, rows, length).unwrap()),
                _ => outcome(ConnectFour::new(columns, rows).unwrap()),
            };
            assert_eq!(found.to_string(), row[4], "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs published data"]
fn small_boards_have_their_published_outcomes() {
    check_outcomes(1..=30);
}

#[test]
#[ignore = "takes a minute with --release"]
fn larger_boards_have_their_published_outcomes() {
    check_outcomes(31..=44);
}

#[test]
fn four_in_a_line_is_a_draw_on_the_smallest_boards() {
    for (columns, rows) in [(4, 4), (5, 4)] {
        assert_eq!(
            solve(&LineGame::mnk(columns, rows, 4).unwrap())
                .unwrap()
                .value(),
            Value::DRAW
        );
        assert_eq!(
            solve(&ConnectFour::new(columns, rows).unwrap())
                .unwrap()
                .value(),
            Value::DRAW
        );
    }
}

#[test]
fn a_short_win_is_found_on_a_board_too_large_to_search() {
    let game = LineGame::mnk(7, 7, 4).unwrap();
    let limits = Limits::new().time(Duration::from_secs(120));
    assert_eq!(
        Solver::within(&game, &limits)
            .outcome(&game.start())
            .unwrap(),
        Outcome::Win
    );
}
