//! Quixo and Dobutsu shogi, against plain rules on arrays of letters.

use std::collections::{BTreeMap, BTreeSet};

use treeplay::games::{Dobutsu, Quixo};
use treeplay::{Error, Game, Score};

/// The rules of a game on the names of its positions and moves.
trait PlainRules {
    fn ending(&self) -> Option<Score>;
    /// The name of each move, with the name of the position that it leads to.
    fn children(&self) -> BTreeMap<String, String>;
    fn images(&self) -> BTreeSet<String>;
}

type Rows = Vec<Vec<char>>;

fn rows(name: &str) -> Rows {
    name.split('/').map(|row| row.chars().collect()).collect()
}

fn rows_name(rows: &Rows) -> String {
    Vec::from_iter(rows.iter().map(String::from_iter)).join("/")
}

fn cells(rows: &Rows) -> impl Iterator<Item = (usize, usize)> + use<> {
    let width = rows[0].len();
    (0..rows.len() * width).map(move |cell| (cell / width, cell % width))
}

fn cell_name((row, column): (usize, usize)) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

fn mirrored(rows: &Rows) -> Rows {
    let reversed = |row: &Vec<char>| row.iter().rev().copied().collect();
    rows.iter().map(reversed).collect()
}

fn transposed(rows: &Rows) -> Rows {
    let column = |at| rows.iter().map(|row: &Vec<char>| row[at]).collect();
    (0..rows[0].len()).map(column).collect()
}

struct PlainQuixo(Rows);

impl PlainRules for PlainQuixo {
    fn ending(&self) -> Option<Score> {
        let diagonal = |rows: &Rows| (0..rows.len()).map(|at| rows[at][at]).collect();
        let diagonals = vec![diagonal(&self.0), diagonal(&mirrored(&self.0))];
        let lines = [self.0.clone(), transposed(&self.0), diagonals].concat();
        let has_line = |mark| lines.iter().any(|line| line.iter().all(|&it| it == mark));
        (has_line('X').then_some(Score::WIN)).or(has_line('O').then_some(Score::LOSS))
    }

    fn children(&self) -> BTreeMap<String, String> {
        let last = self.0.len() - 1;
        let mut children = BTreeMap::new();
        for from @ (row, column) in cells(&self.0) {
            let ends = [(row, 0), (row, last), (0, column), (last, column)];
            if self.0[row][column] == 'O' || !ends.contains(&from) {
                continue;
            }
            for to in ends.into_iter().filter(|&to| to != from) {
                let pushed = |mut rows: Rows, line: usize, out: usize, into: usize| {
                    rows[line].remove(out);
                    rows[line].insert(into, 'X');
                    rows
                };
                let after = if to.0 == row {
                    pushed(self.0.clone(), row, column, to.1)
                } else {
                    transposed(&pushed(transposed(&self.0), column, row, to.0))
                };
                let swapped = rows_name(&after).replace('X', "o").replace('O', "X");
                let name = format!("{}-{}", cell_name(from), cell_name(to));
                children.insert(name, swapped.to_uppercase());
            }
        }
        children
    }

    fn images(&self) -> BTreeSet<String> {
        let mut rows = self.0.clone();
        let reflections = [mirrored, transposed].into_iter().cycle().take(8);
        let next = |reflect: fn(&Rows) -> Rows| {
            rows = reflect(&rows);
            rows_name(&rows)
        };
        reflections.map(next).collect()
    }
}

#[derive(Clone)]
struct PlainDobutsu {
    board: Rows,
    hands: Vec<char>,
}

impl PlainDobutsu {
    fn read(name: &str) -> Self {
        let (board, hands) = name.split_once(' ').unwrap_or((name, ""));
        Self {
            board: rows(board),
            hands: hands.chars().collect(),
        }
    }

    fn name(mut self) -> String {
        self.hands.sort_unstable();
        let name = rows_name(&self.board) + " " + &String::from_iter(self.hands);
        name.trim_end().to_owned()
    }

    fn turned(mut self) -> Self {
        self.board = mirrored(&self.board);
        self.board.reverse();
        for letter in self.board.iter_mut().flatten().chain(&mut self.hands) {
            if letter.is_ascii_alphabetic() {
                *letter = char::from(*letter as u8 ^ b' ');
            }
        }
        self
    }

    fn steps(&self) -> Vec<[(usize, usize); 2]> {
        let pairs =
            cells(&self.board).flat_map(|from| cells(&self.board).map(move |to| [from, to]));
        let is_step = |&[from, to]: &[(usize, usize); 2]| {
            let pattern = match self.board[from.0][from.1] {
                'L' => ["***", "*.*", "***"],
                'G' => [".*.", "*.*", ".*."],
                'E' => ["*.*", "...", "*.*"],
                'C' => [".*.", "...", "..."],
                'H' => ["***", "*.*", ".*."],
                _ => return false,
            };
            (from.0.abs_diff(to.0) <= 1 && from.1.abs_diff(to.1) <= 1)
                && pattern[to.0 + 1 - from.0].as_bytes()[to.1 + 1 - from.1] == b'*'
                && !self.board[to.0][to.1].is_uppercase()
        };
        pairs.filter(is_step).collect()
    }
}

impl PlainRules for PlainDobutsu {
    fn ending(&self) -> Option<Score> {
        let won = (self.steps().iter()).any(|[_, to]| self.board[to.0][to.1] == 'l');
        (won.then_some(Score::WIN)).or(self.board[3].contains(&'l').then_some(Score::LOSS))
    }

    fn children(&self) -> BTreeMap<String, String> {
        let mut children = BTreeMap::new();
        for [from, to] in self.steps() {
            let mut after = self.clone();
            let piece = match std::mem::replace(&mut after.board[from.0][from.1], '.') {
                'C' if to.0 == 0 => 'H',
                piece => piece,
            };
            match std::mem::replace(&mut after.board[to.0][to.1], piece) {
                '.' => {}
                'h' => after.hands.push('C'),
                taken => after.hands.push(taken.to_ascii_uppercase()),
            }
            let name = format!("{}-{}", cell_name(from), cell_name(to));
            children.insert(name, after.turned().name());
        }
        for (at, piece) in self.hands.iter().enumerate() {
            let is_free = |to: &(usize, usize)| self.board[to.0][to.1] == '.';
            for to in cells(&self.board).filter(|to| piece.is_uppercase() && is_free(to)) {
                let mut after = self.clone();
                after.board[to.0][to.1] = after.hands.remove(at);
                children.insert(format!("{piece}*{}", cell_name(to)), after.turned().name());
            }
        }
        children
    }

    fn images(&self) -> BTreeSet<String> {
        let mut image = self.clone();
        image.board = mirrored(&self.board);
        [self.clone().name(), image.name()].into()
    }
}

/// Walks through the game, away from endings, and compares every move with the plain rules.
fn assert_plays_like<G: Game>(game: &G, plies: u32, plain: &dyn Fn(&str) -> Box<dyn PlainRules>) {
    let name = |position: &G::Position| game.position_name(position);
    let (mut position, mut random) = (game.start(), 15_u64);
    let mut representatives = BTreeMap::new();
    for _ in 0..plies {
        let rules = plain(&name(&position));
        let (mut children, mut open) = (BTreeMap::new(), Vec::new());
        for mv in game.moves(&position) {
            let child = game.play(&position, &mv);
            let child_rules = plain(&name(&child));
            assert_eq!(
                game.ending(&child),
                child_rules.ending(),
                "{}",
                name(&child)
            );
            let key = game.key(&child).unwrap();
            assert_eq!(key >> game.key_bits(), 0);
            assert_eq!(game.position_of(key).as_ref(), Some(&child));
            let (images, canonical) =
                (child_rules.images(), name(&game.canonical(&child).unwrap()));
            assert!(images.contains(&canonical));
            assert_eq!(
                *representatives.entry(images).or_insert(canonical.clone()),
                canonical
            );
            assert_eq!(
                children.insert(game.move_name(&position, &mv), name(&child)),
                None
            );
            if game.ending(&child).is_none() {
                let is_listed = game
                    .unmoves(&child)
                    .unwrap()
                    .into_iter()
                    .any(|unmove| unmove == (position.clone(), mv.clone()));
                assert_eq!(is_listed, game.stage(&child) == game.stage(&position));
                open.push(child);
            }
        }
        assert_eq!(children, rules.children(), "{}", name(&position));
        for (before, mv) in game.unmoves(&position).unwrap() {
            assert!(game.moves(&before).into_iter().any(|legal| legal == mv));
            assert_eq!(game.play(&before, &mv), position);
            assert_eq!(game.position_of(game.key(&before).unwrap()), Some(before));
        }
        random = random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        position = match open.len() {
            0 => game.start(),
            count => open.swap_remove((random >> 33) as usize % count),
        };
    }
}

#[test]
fn quixo_follows_its_plain_rules() {
    for side in 3..=Quixo::MOST_SIDE {
        let game = Quixo::new(side).unwrap();
        assert_plays_like(&game, 120, &|name| Box::new(PlainQuixo(rows(name))));
    }
}

#[test]
fn dobutsu_follows_its_plain_rules() {
    assert_plays_like(&Dobutsu::new(), 2500, &|name| {
        Box::new(PlainDobutsu::read(name))
    });
}

#[test]
fn dobutsu_takes_back_no_move_into_a_finished_game() {
    let game = Dobutsu::new();
    let positions = (0..1 << 32)
        .step_by(100_003)
        .filter_map(|key| game.position_of(key));
    for position in positions.filter(|position| game.ending(position).is_none()) {
        for (before, _) in game.unmoves(&position).unwrap() {
            assert_eq!(game.ending(&before), None);
        }
    }
}

#[test]
fn every_number_below_three_to_the_ninth_is_the_key_of_a_small_quixo_board() {
    let game = Quixo::new(3).unwrap();
    for key in 0..19_683 {
        assert_eq!(game.key(&game.position_of(key).unwrap()), Some(key));
    }
    assert_eq!(game.position_of(19_683), None);
}

#[test]
fn a_quixo_board_has_a_side_from_three_to_five() {
    for side in [0, 2, 6, usize::MAX] {
        assert!(matches!(
            Quixo::new(side),
            Err(Error::InvalidParameter { .. })
        ));
    }
}
