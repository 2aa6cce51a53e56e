//! The solver that people write for one game of points: fail-soft MTD(f) by recursion, a table keyed
//! on the board alone, bounds from the points in play, and extra turns, then captures, first.
//!
//! It runs the library's rules with all their hints, compiled into it. It has no limits, no threads
//! and no plies, and takes for granted that keys and scores are small.

use treeplay::{Game, Value};

const MOST_MOVES: usize = 32;
const KEY_BITS: u32 = 48;

pub struct PurposeBuilt<'a, G> {
    game: &'a G,
    /// A key above a lower and an upper bound, a byte each. A new entry always replaces the old.
    table: Vec<u64>,
    pub nodes: u64,
}

impl<'a, G: Game<Position: Copy>> PurposeBuilt<'a, G> {
    pub fn new(game: &'a G, table_bytes: usize) -> Self {
        assert!(game.key_bits() <= KEY_BITS && table_bytes.is_power_of_two());
        Self {
            game,
            table: vec![0; table_bytes / size_of::<u64>()],
            nodes: 0,
        }
    }

    pub fn score(&mut self, position: &G::Position) -> i32 {
        let (mut lower, mut upper, mut guess) = (i32::MIN, i32::MAX, 0);
        while lower < upper {
            let beta = guess.max(lower + 1);
            guess = self.test(position, beta);
            *if guess < beta { &mut upper } else { &mut lower } = guess;
        }
        lower
    }

    fn test(&mut self, position: &G::Position, beta: i32) -> i32 {
        let game = self.game;
        if let Some(score) = game.ending(position) {
            return score.get();
        }
        let bounds = game.bounds(position, Value::DRAW);
        let (mut lower, mut upper) = (bounds.lower().score().get(), bounds.upper().score().get());
        if lower >= beta || upper < beta {
            return if lower >= beta { lower } else { upper };
        }
        let (lead, board) = game.banked(position).unwrap();
        let (lead, board) = (lead.get(), game.canonical(&board).unwrap_or(board));
        let key = game.key(&board).unwrap() as u64;
        let place = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.table.len().ilog2());
        let entry = self.table[place as usize];
        if entry >> 16 == key && entry != 0 {
            lower = lead + i32::from((entry >> 8) as i8);
            upper = lead + i32::from(entry as i8);
            if lower >= beta || upper < beta {
                return if lower >= beta { lower } else { upper };
            }
        }

        self.nodes += 1;
        let (mut children, mut count) = ([(0, false, *position); MOST_MOVES], 0);
        let mut add = |mv: G::Move, is_ordered: bool| {
            let (child, again) = (game.play(position, &mv), game.keeps_turn(position, &mv));
            let points = || game.banked(&child).map_or(0, |(points, _)| points.get());
            let rank = match (is_ordered, again) {
                (true, _) => -(count as i32),
                (_, true) => 1000,
                (_, false) => -points(),
            };
            let mut index = count;
            while index > 0 && children[index - 1].0 < rank {
                children[index] = children[index - 1];
                index -= 1;
            }
            (children[index], count) = ((rank, again, child), count + 1);
        };
        match game.shortlist(position) {
            Some(moves) => moves.into_iter().for_each(|mv| add(mv, true)),
            None => game
                .moves(position)
                .into_iter()
                .for_each(|mv| add(mv, false)),
        }
        let mut best = i32::MIN;
        for (_, again, child) in &children[..count] {
            best = best.max(match again {
                true => self.test(child, beta),
                false => -self.test(child, 1 - beta),
            });
            if best >= beta {
                break;
            }
        }
        *if best < beta { &mut upper } else { &mut lower } = best;
        let byte = |bound: i32| u64::from((bound - lead) as u8);
        self.table[place as usize] = key << 16 | byte(lower) << 8 | byte(upper);
        best
    }
}
