//! Kalah, Dots and Boxes, Othello and Hex: their rules, their hints and their known answers.

use std::collections::BTreeSet;

use treeplay::adapters::WithoutHints;
use treeplay::games::{BoardSize, Capture, DotsAndBoxes, Hex, Kalah, Othello};
use treeplay::{Cell, Error, Game, Outcome, Player, Score, Solver, Value, laws, record};

use crate::common::erased::{Erased, Position, erase};

type Board = Erased<'static>;
/// A row and a column.
type Place = (i32, i32);

fn kalah(pits: usize, seeds: usize, capture: Capture) -> Board {
    erase(Kalah::new(pits, seeds).unwrap().with_capture(capture))
}

fn dots(rows: usize, columns: usize) -> Board {
    erase(DotsAndBoxes::with_size(BoardSize { rows, columns }).unwrap())
}

fn othello(rows: usize, columns: usize) -> Board {
    erase(Othello::with_size(BoardSize { rows, columns }).unwrap())
}

fn hex(side: usize) -> Board {
    erase(Hex::new(side).unwrap())
}

fn after(game: &Board, moves: &str) -> Position<'static> {
    let moves = record::parse_moves(game, &game.start(), moves).unwrap();
    record::play_moves(game, &game.start(), &moves).unwrap()
}

fn margin(game: Board) -> i32 {
    Solver::new(&game).score(&game.start()).unwrap().get()
}

fn name((row, column): Place) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

fn places(rows: i32, columns: i32) -> impl Iterator<Item = Place> + Clone {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// Plain rules that share nothing with the library's. Player 0 opens.
trait Model: Clone {
    /// Each move's name, the state after it, and whether `player` moves again.
    fn moves(&self, player: usize) -> Vec<(String, Self, bool)>;
    /// The first player's score, if the game is over.
    fn ending(&self) -> Option<i32>;
    /// The pieces of each player, by their places in the picture.
    fn pieces(&self) -> [BTreeSet<Place>; 2];
}

/// Plays seeded lines in both, and compares them at every step.
fn follow(game: &Board, start: &impl Model, lines: u64) {
    for mut seed in 0..lines {
        let (mut position, mut model, mut player) = (game.start(), start.clone(), 0);
        loop {
            let picture = game.picture(&position).unwrap();
            let shown = [Player::First, Player::Second].map(|owner| {
                let holds = |&(y, x): &Place| {
                    picture.cell(x as usize, y as usize) == Some(Cell::Piece(owner))
                };
                let all = places(picture.rows() as i32, picture.columns() as i32);
                BTreeSet::from_iter(all.filter(holds))
            });
            assert_eq!(shown, model.pieces(), "\n{picture}");
            let ending = model
                .ending()
                .map(|score| Score::new([score, -score][player]));
            assert_eq!(game.ending(&position), ending, "\n{picture}");
            if ending.is_some() {
                break;
            }
            let mut expected = model.moves(player);
            let named = |mv| (game.move_name(&position, &mv), mv);
            let mut moves = Vec::from_iter(game.moves(&position).into_iter().map(named));
            moves.sort_by_key(|mv| mv.0.clone());
            expected.sort_by_key(|mv| mv.0.clone());
            let names = moves.iter().map(|mv| &mv.0);
            assert!(names.eq(expected.iter().map(|mv| &mv.0)), "\n{picture}");

            seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            let choice = (seed >> 33) as usize % moves.len();
            let ((_, next, again), mv) = (expected.swap_remove(choice), &moves[choice].1);
            assert_eq!(game.keeps_turn(&position, mv), again, "\n{picture}");
            (position, model) = (game.play(&position, mv), next);
            player ^= usize::from(!again);
        }
    }
}

/// Lines and boxes are known by their places in the picture.
#[derive(Clone)]
struct PlainDots {
    size: Place,
    open: BTreeSet<Place>,
    boxes: [BTreeSet<Place>; 2],
}

impl Model for PlainDots {
    fn moves(&self, player: usize) -> Vec<(String, Self, bool)> {
        let around = |(y, x): Place| [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)];
        let is_box =
            |&(y, x): &Place| y % 2 == 1 && x % 2 == 1 && y < self.size.0 && x < self.size.1;
        Vec::from_iter(self.open.iter().map(|&(y, x)| {
            let mut next = self.clone();
            next.open.remove(&(y, x));
            let is_shut = |&place: &Place| !around(place).iter().any(|it| next.open.contains(it));
            next.boxes[player].extend(around((y, x)).into_iter().filter(is_box).filter(is_shut));
            let again = next.boxes != self.boxes;
            (
                name((y / 2, x / 2)) + &name(((y + 1) / 2, (x + 1) / 2)),
                next,
                again,
            )
        }))
    }
    fn ending(&self) -> Option<i32> {
        (self.open.is_empty()).then(|| self.boxes[0].len() as i32 - self.boxes[1].len() as i32)
    }
    fn pieces(&self) -> [BTreeSet<Place>; 2] {
        self.boxes.clone()
    }
}

#[derive(Clone)]
struct PlainOthello {
    size: Place,
    discs: [BTreeSet<Place>; 2],
}

impl PlainOthello {
    fn flips(&self, player: usize, (y, x): Place) -> Vec<Place> {
        let mut flips = Vec::new();
        let is_free = !self.discs.iter().any(|own| own.contains(&(y, x)));
        for (down, right) in places(3, 3).filter(|&way| is_free && way != (1, 1)) {
            let at = |steps: i32| (y + steps * (down - 1), x + steps * (right - 1));
            let end = (1..).find(|&steps| !self.discs[1 - player].contains(&at(steps)));
            if let Some(end) = end.filter(|&end| self.discs[player].contains(&at(end))) {
                flips.extend((1..end).map(at));
            }
        }
        flips
    }

    fn placements(&self, player: usize) -> impl Iterator<Item = Place> {
        places(self.size.0, self.size.1).filter(move |&place| !self.flips(player, place).is_empty())
    }
}

impl Model for PlainOthello {
    fn moves(&self, player: usize) -> Vec<(String, Self, bool)> {
        let mut moves = Vec::from_iter(self.placements(player).map(|place| {
            let (mut next, flips) = (self.clone(), self.flips(player, place));
            next.discs[1 - player].retain(|disc| !flips.contains(disc));
            next.discs[player].extend(flips.into_iter().chain([place]));
            (name(place), next, false)
        }));
        moves.extend((moves.is_empty()).then(|| ("pass".into(), self.clone(), false)));
        moves
    }
    fn ending(&self) -> Option<i32> {
        let is_over = self
            .placements(0)
            .chain(self.placements(1))
            .next()
            .is_none();
        is_over.then(|| self.discs[0].len() as i32 - self.discs[1].len() as i32)
    }
    fn pieces(&self) -> [BTreeSet<Place>; 2] {
        self.discs.clone()
    }
}

#[derive(Clone)]
struct PlainHex {
    side: i32,
    stones: [BTreeSet<Place>; 2],
}

impl Model for PlainHex {
    fn moves(&self, player: usize) -> Vec<(String, Self, bool)> {
        let is_free = |place: &Place| !self.stones.iter().any(|own| own.contains(place));
        Vec::from_iter(places(self.side, self.side).filter(is_free).map(|place| {
            let mut next = self.clone();
            next.stones[player].insert(place);
            (name(place), next, false)
        }))
    }
    fn ending(&self) -> Option<i32> {
        let has_joined = |&player: &usize| {
            let (mut rest, depth) = (self.stones[player].clone(), |(y, x): Place| [y, x][player]);
            let mut reached = Vec::from_iter(rest.iter().copied().filter(|&it| depth(it) == 0));
            while let Some((y, x)) = reached.pop() {
                if depth((y, x)) == self.side - 1 {
                    return true;
                }
                let steps = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)];
                reached.extend(
                    steps
                        .iter()
                        .filter_map(|(dy, dx)| rest.take(&(y + dy, x + dx))),
                );
            }
            false
        };
        (0..2).find(has_joined).map(|winner| [1, -1][winner])
    }
    fn pieces(&self) -> [BTreeSet<Place>; 2] {
        (self.stones.each_ref()).map(|own| own.iter().map(|&(y, x)| (y, 2 * x + y)).collect())
    }
}

#[test]
fn dots_and_boxes_follows_the_plain_rules() {
    for (rows, columns) in [(1, 1), (3, 2), (5, 5), (1, 21), (21, 1)] {
        let size = (2 * rows as i32 + 1, 2 * columns as i32 + 1);
        let open = places(size.0, size.1)
            .filter(|(y, x)| (y + x) % 2 == 1)
            .collect();
        let boxes = Default::default();
        follow(&dots(rows, columns), &PlainDots { size, open, boxes }, 3);
    }
}

#[test]
fn othello_follows_the_plain_rules() {
    for (rows, columns, lines) in [(4, 4, 30), (4, 8, 5), (6, 4, 5), (8, 8, 5)] {
        let (size, y, x) = (
            (rows as i32, columns as i32),
            rows as i32 / 2,
            columns as i32 / 2,
        );
        let discs = [
            [(y - 1, x), (y, x - 1)].into(),
            [(y - 1, x - 1), (y, x)].into(),
        ];
        follow(
            &othello(rows, columns),
            &PlainOthello { size, discs },
            lines,
        );
    }
}

#[test]
fn hex_follows_the_plain_rules() {
    for side in [1, 2, 5, 8] {
        let stones = Default::default();
        follow(&hex(side as usize), &PlainHex { side, stones }, 4);
    }
}

#[test]
fn kalah_sows_past_the_other_store_and_captures_by_its_rule() {
    for (seeds, capture, moves, expected) in [
        // The last seed in the store keeps the turn.
        (2, Capture::Always, "2", "2 0 3 (1) / 2 2 2 (0)"),
        // A whole round ends in the pit that it emptied.
        (7, Capture::Always, "1", "8 8 0 (0) / 0 8 8 (10)"),
        (1, Capture::NonEmpty, "3 2", "0 1 1 (0) / 1 0 0 (3)"),
        // The last seed falls opposite an empty pit.
        (1, Capture::Always, "2 2 1", "1 0 2 (0) / 0 0 2 (1)"),
        (1, Capture::NonEmpty, "2 2 1", "1 0 2 (0) / 0 1 2 (0)"),
    ] {
        let game = kalah(3, seeds, capture);
        assert_eq!(game.position_name(&after(&game, moves)), expected);
    }
}

#[test]
fn small_boards_have_their_known_margins() {
    for (pits, seeds, always, nonempty) in [
        (4, 1, 2, 2),
        (4, 2, 6, 6),
        (4, 3, 8, 6),
        (5, 1, 0, 0),
        (5, 2, 0, 2),
        (6, 1, 2, 2),
    ] {
        assert_eq!(margin(kalah(pits, seeds, Capture::Always)), always);
        assert_eq!(margin(kalah(pits, seeds, Capture::NonEmpty)), nonempty);
    }
    for (rows, columns, known) in [
        (1, 1, -1),
        (1, 2, 0),
        (2, 2, 2),
        (3, 2, -2),
        (2, 4, 2),
        (3, 3, -3),
    ] {
        assert_eq!(margin(dots(rows, columns)), known, "{rows}x{columns}");
    }
    assert_eq!(
        [othello(4, 4), othello(4, 6), othello(6, 4)].map(margin),
        [-8, 16, 16]
    );
    assert_eq!([1, 2, 3, 4, 5].map(hex).map(margin), [1; 5]);
}

#[test]
fn hex_on_four_by_four_is_won_only_from_the_short_diagonal() {
    let game = hex(4);
    let mut solver = Solver::new(&game);
    let mut openings = Vec::from_iter(places(4, 4).map(name));
    openings.retain(|cell| solver.outcome(&after(&game, cell)) == Ok(Outcome::Loss));
    assert_eq!(openings, ["d1", "c2", "b3", "a4"]);
}

#[test]
#[ignore = "takes minutes"]
fn large_boards_have_their_known_margins() {
    for (pits, seeds, always, nonempty) in [
        (4, 4, 2, 2),
        (4, 5, 2, 4),
        (4, 6, 0, 0),
        (5, 3, 8, 6),
        (5, 4, 12, 10),
        (6, 2, 10, 6),
        (6, 3, 2, 2),
        (6, 4, 10, 8),
    ] {
        assert_eq!(margin(kalah(pits, seeds, Capture::Always)), always);
        assert_eq!(margin(kalah(pits, seeds, Capture::NonEmpty)), nonempty);
    }
    assert_eq!([dots(3, 5), hex(6)].map(margin), [-1, 1]);
}

#[test]
fn the_hints_keep_their_promises() {
    let kalahs = [Capture::Always, Capture::NonEmpty].map(|capture| kalah(2, 3, capture));
    for game in kalahs
        .into_iter()
        .chain([dots(1, 1), dots(3, 1), dots(2, 2), hex(2), hex(3)])
    {
        laws::check(&game).unwrap();
    }
    for game in [
        kalah(6, 4, Capture::Always),
        dots(4, 4),
        othello(8, 6),
        hex(5),
    ] {
        laws::sample(&game, 1, 15).unwrap();
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_hints_keep_their_promises_on_larger_boards() {
    for game in [kalah(3, 3, Capture::Always), dots(2, 3), othello(4, 4)] {
        laws::check(&game).unwrap();
    }
    for game in [dots(3, 3), dots(2, 12), othello(6, 6), hex(4), hex(8)] {
        laws::sample(&game, 5, 15).unwrap();
    }
}

#[test]
fn the_hints_change_the_value_of_no_move() {
    for (game, moves) in [
        (kalah(3, 2, Capture::NonEmpty), ""),
        (dots(2, 3), "a1b1 b1c1 c1d1 a3b3 b3c3 c3d3"),
        (dots(3, 2), "a1b1 a1a2 b1c1 c1c2 a2a3 c2c3 a3b3"),
        (othello(4, 4), "b1"),
        (hex(4), "a1 c2 b2 d4 a4"),
    ] {
        let (position, plain) = (after(&game, moves), erase(WithoutHints::new(game.clone())));
        let values = |game: &Board, position: &Position<'static>| -> Vec<Value> {
            let values = Solver::new(game).move_values(position).unwrap();
            values.into_iter().map(|(_, value)| value).collect()
        };
        assert_eq!(
            values(&game, &position),
            values(&plain, &after(&plain, moves))
        );
    }
}

#[test]
fn senseless_and_oversized_boards_are_refused() {
    let huge = usize::MAX;
    let dots = [(0, 3), (3, 0), (5, 6), (1, 22), (huge, huge)]
        .map(|(rows, columns)| DotsAndBoxes::new(rows, columns).err());
    let othellos = [(0, 4), (2, 2), (4, 5), (10, 8), (huge, 4)]
        .map(|(rows, columns)| Othello::new(rows, columns).err());
    let kalahs = [(0, 4), (6, 0), (8, 1), (6, 11), (6, huge)]
        .map(|(pits, seeds)| Kalah::new(pits, seeds).err());
    let hexes = [0, 9, huge].map(|side| Hex::new(side).err());
    for error in [&dots[..], &othellos, &kalahs, &hexes].concat() {
        assert!(
            matches!(error, Some(Error::InvalidParameter { .. })),
            "{error:?}"
        );
    }
}
