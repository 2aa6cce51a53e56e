//! The 15 game as its pictures show it: on the magic square.

use treeplay::draw::Options;
use treeplay::games::LineGame;
use treeplay::{Cell, Game, Picture, Player, Score};

use crate::lesson::joined;

type Position = <LineGame as Game>::Position;

/// Tic-tac-toe with a number on each square. A move is a number.
#[derive(Clone)]
pub struct MagicSquare {
    board: LineGame,
    /// In reading order.
    numbers: Vec<u8>,
    /// The only first move, if there is no choice.
    opening: Option<u8>,
    is_climb: bool,
}

impl MagicSquare {
    pub fn new(board: LineGame, numbers: Vec<u8>) -> Self {
        Self {
            board,
            numbers,
            opening: None,
            is_climb: false,
        }
    }

    /// The game with one first move. X still moves at the root, so ▲ is its win in every picture.
    pub fn opened_with(&self, number: u8) -> Self {
        Self {
            opening: Some(number),
            ..self.clone()
        }
    }

    /// The same moves, of which the last one wins. Unlike `TreeClimbing`, it keeps their names and
    /// their order, so that its picture can be held against the game's.
    pub fn climb(&self) -> Self {
        Self {
            is_climb: true,
            ..self.clone()
        }
    }

    pub fn options() -> Options {
        Options::new().players("X", "O")
    }

    fn square(&self, number: u8) -> u8 {
        let before = self.numbers.iter().take_while(|&&it| it != number);
        before.count() as u8 + 1
    }
}

impl Game for MagicSquare {
    type Position = Position;
    type Move = u8;

    fn start(&self) -> Position {
        self.board.start()
    }

    fn moves(&self, position: &Position) -> impl IntoIterator<Item = u8> {
        let only = self.opening.filter(|_| *position == self.start());
        let is_free = |&number: &u8| position.owner(self.square(number)).is_none();
        only.map_or(1..=self.board.points(), |only| only..=only)
            .filter(is_free)
    }

    fn play(&self, position: &Position, &number: &u8) -> Position {
        self.board.play(position, &self.square(number))
    }

    fn ending(&self, position: &Position) -> Option<Score> {
        let score = self.board.ending(position)?;
        Some(if self.is_climb { Score::LOSS } else { score })
    }

    fn canonical(&self, position: &Position) -> Option<Position> {
        // The board's hint also merges endings that only a climb tells apart.
        self.board.canonical(position).filter(|_| !self.is_climb)
    }

    fn position_name(&self, position: &Position) -> String {
        let held = |player| {
            let is_held = |&number: &u8| position.owner(self.square(number)) == Some(player);
            joined((1..=self.board.points()).filter(is_held), " ")
        };
        format!("X: {}; O: {}", held(Player::First), held(Player::Second))
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        let board = self.board.picture(position)?;
        Some(Picture::from_fn(
            board.columns(),
            board.rows(),
            |column, row| {
                let number = self.numbers[row * board.columns() + column];
                match board.cell(column, row) {
                    Some(piece @ Cell::Piece(_)) => piece,
                    _ => Cell::Symbol(char::from(b'0' + number)),
                }
            },
        ))
    }
}
