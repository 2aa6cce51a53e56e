//! Every step of a growing analysis can be interrupted.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::*;
use crate::graph::ValueTable;
use crate::hash::hash_of;
use crate::{Error, Limit, Limits, Score};

/// Random moves, mostly to lower positions. It counts them, and now and then cancels.
struct Maze {
    seed: u32,
    plays: Cell<u32>,
    flag: Arc<AtomicBool>,
}

const SIZE: u32 = 300;

impl Maze {
    fn dice(&self, at: u32, salt: u32) -> u32 {
        hash_of(&(self.seed, at, salt)) as u32
    }
}

impl Game for Maze {
    type Position = u32;
    type Move = u32;

    /// It leads everywhere.
    fn start(&self) -> u32 {
        SIZE
    }
    fn moves(&self, &at: &u32) -> impl IntoIterator<Item = u32> {
        0..if at == SIZE {
            SIZE
        } else {
            self.dice(at, 9) % 5
        }
    }
    fn play(&self, &at: &u32, &mv: &u32) -> u32 {
        self.plays.set(self.plays.get() + 1);
        self.flag
            .store(self.dice(self.plays.get(), 8) < u32::MAX / 20, Relaxed);
        let next = (at + self.seed % 8).saturating_sub(self.dice(at, mv) % 16);
        if at == SIZE { mv } else { next.min(SIZE - 1) }
    }
    fn ending(&self, &at: &u32) -> Option<Score> {
        (at % 9 == 0).then(|| Score::new((self.dice(at, 7) % 7) as i32 - 3))
    }
    fn keeps_turn(&self, &at: &u32, mv: &u32) -> bool {
        self.dice(at, 10 + mv) < u32::MAX / 4
    }
    fn key(&self, &at: &u32) -> Option<u128> {
        (self.seed % 3 < 2).then_some(at.into())
    }
}

#[test]
fn no_work_is_lost_whatever_the_questions_and_the_limits() {
    for seed in 0..100 {
        let (plays, flag) = (Cell::new(0), Arc::default());
        let game = &Maze { seed, plays, flag };
        let table = ValueTable::of(game).unwrap();
        let moves = table.iter().filter(|it| game.ending(&it.0).is_none());
        let moves: usize = moves.map(|it| game.moves(&it.0).into_iter().count()).sum();
        game.plays.set(0);
        let (limits, mut memory) = (Limits::new().cancel_flag(game.flag.clone()), 0);
        let budget = Budget::new(&limits);
        let mut analysis = GrowingAnalysis::new(game, &0, &budget);
        for round in 0.. {
            let at = (game.dice(round / 2, 6) % (20 + 2 * round)).min(SIZE);
            game.flag.store(false, Relaxed);
            budget.set_limits(&Limits::new().memory(memory));
            match analysis.solve(game, &at, 500, &mut Meter::resume(&limits, &budget)) {
                Ok(Some(_)) if at == SIZE => break,
                Ok(Some(value)) => assert_eq!(Some(value), table.value(&at)),
                Err(Error::Limit(Limit::Memory(_))) => memory += 200,
                other => assert!(matches!(
                    other,
                    Ok(None) | Err(Error::Limit(Limit::Cancelled))
                )),
            }
        }
        // Each refusal of memory may cost the move whose position found no room.
        assert!((moves..=moves + memory / 200).contains(&(game.plays.get() as usize)));
        assert!((0..=SIZE).all(|at| analysis.get(game, &at) == table.value(&at)));
        drop(analysis);
        assert_eq!(budget.used(), 0);
    }
}
