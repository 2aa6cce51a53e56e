//! Games that a test can stop after any number of moves.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use treeplay::{Bounds, Game, Limits, Nimber, Score, Value};

/// Counts the moves that are played, and cancels at one of them.
#[derive(Default)]
pub struct Watch {
    pub plays: AtomicU64,
    stop_at: AtomicU64,
    flag: Arc<AtomicBool>,
}

impl Watch {
    /// Limits that end a job after so many more moves.
    pub fn allow(&self, plays: u64, limits: Limits) -> Limits {
        self.flag.store(false, Relaxed);
        self.stop_at
            .store(self.plays.load(Relaxed) + plays, Relaxed);
        limits.cancel_flag(self.flag.clone())
    }
}

pub struct Watched<G> {
    pub game: G,
    pub watch: Arc<Watch>,
    pub hides_points: bool,
}

impl<G: Game> Game for Watched<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn play(&self, at: &G::Position, mv: &G::Move) -> G::Position {
        if self.watch.plays.fetch_add(1, Relaxed) + 1 == self.watch.stop_at.load(Relaxed) {
            self.watch.flag.store(true, Relaxed);
        }
        self.game.play(at, mv)
    }
    fn banked(&self, at: &G::Position) -> Option<(Score, G::Position)> {
        self.game.banked(at).filter(|_| !self.hides_points)
    }
    fn start(&self) -> G::Position {
        self.game.start()
    }
    fn moves(&self, at: &G::Position) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(at)
    }
    fn ending(&self, at: &G::Position) -> Option<Score> {
        self.game.ending(at)
    }
    fn keeps_turn(&self, at: &G::Position, mv: &G::Move) -> bool {
        self.game.keeps_turn(at, mv)
    }
    fn canonical(&self, at: &G::Position) -> Option<G::Position> {
        self.game.canonical(at)
    }
    fn key(&self, at: &G::Position) -> Option<u128> {
        self.game.key(at)
    }
    fn key_bits(&self) -> u32 {
        self.game.key_bits()
    }
    fn bounds(&self, at: &G::Position, threshold: Value) -> Bounds {
        self.game.bounds(at, threshold)
    }
    fn split(&self, at: &G::Position) -> Option<impl IntoIterator<Item = G::Position>> {
        self.game.split(at)
    }
    fn nimber(&self, at: &G::Position) -> Option<Nimber> {
        self.game.nimber(at)
    }
}
