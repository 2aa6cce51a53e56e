//! Guesses at the worth of moves, from the rules alone. They only ever steer the order of moves.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::evaluation::Evaluation;
use super::path::Node;
use super::sketch::sketch_of;
use crate::error::Limit;
use crate::limits::Meter;
use crate::{Game, Score};

/// A guess looks at so many of a position's moves.
const MOST_MOVES: usize = 256;
/// This bounds the recursion of a look ahead, which is not made for larger positions.
const MOST_PLIES_AHEAD: u32 = 32;
const MOST_POSITION_BYTES: usize = 1 << 10;
/// It does not tell apart the moves that are more points than this behind the best.
const CLOSE: f32 = 3.0;

/// A hash of a move, above a bit for the side that makes it.
#[inline(always)]
pub(super) fn signature(mv: &impl Hash, side: bool) -> u16 {
    (FixedState::default().hash_one(mv) >> 48) as u16 & !1 | u16::from(side)
}

/// Plays at random until the game ends or the `line` of signatures is full. Returns the plies, and
/// the score for the player who began, whose side is 0.
pub(super) fn play_out<G: Game>(
    game: &G,
    mut position: G::Position,
    seed: &mut u64,
    line: &mut [u16],
    meter: &mut Meter,
) -> Result<(usize, Score), Limit> {
    let mut side = false;
    for (plies, entry) in line.iter_mut().enumerate() {
        meter.tick()?;
        let ending = game.ending(&position);
        let pick = || {
            let count = game.moves(&position).into_iter().take(MOST_MOVES).count() as u64;
            *seed = seed.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
            let index = ((*seed >> 32) * count) >> 32;
            game.moves(&position).into_iter().nth(index as usize)
        };
        let Some(mv) = ending.is_none().then(pick).flatten() else {
            let score = ending.unwrap_or(Score::LOSS);
            return Ok((plies, if side { -score } else { score }));
        };
        *entry = signature(&mv, side);
        side ^= !game.keeps_turn(&position, &mv);
        position = game.play(&position, &mv);
    }
    Ok((line.len(), Score::DRAW))
}

/// Sets the score that each move promises, as far ahead as `steps` moves reach.
pub(super) fn look_ahead<G: Game>(
    game: &G,
    positions: &[G::Position],
    moves: &mut [Node],
    evaluation: &Evaluation,
    steps: u64,
    meter: &mut Meter,
) -> Result<(), Limit> {
    if size_of::<G::Position>() > MOST_POSITION_BYTES {
        return Ok(());
    }
    let mut ahead = Lookahead {
        game,
        evaluation,
        meter,
        steps: 0,
        most_steps: 2 * steps,
        plies: 0,
    };
    for turns in 1..MOST_PLIES_AHEAD / 2 {
        let mut best = f32::MIN;
        for node in &mut *moves {
            let window = [best - CLOSE, f32::MAX];
            let points =
                ahead.after_move(&positions[node.played()], node.keeps_turn, turns, window)?;
            if ahead.steps > ahead.most_steps {
                return Ok(());
            }
            (best, node.promise) = (best.max(points), Some(points));
        }
        if 3 * ahead.steps > steps {
            break;
        }
        moves.sort_by(|a, b| {
            b.promise
                .unwrap_or(0.0)
                .total_cmp(&a.promise.unwrap_or(0.0))
        });
    }
    Ok(())
}

/// Alpha-beta to a fixed number of turns.
struct Lookahead<'a, G> {
    game: &'a G,
    evaluation: &'a Evaluation,
    meter: &'a mut Meter,
    steps: u64,
    most_steps: u64,
    plies: u32,
}

impl<G: Game> Lookahead<'_, G> {
    /// What the move to `position` promises to the player who makes it.
    #[inline(always)]
    fn after_move(
        &mut self,
        position: &G::Position,
        keeps_turn: bool,
        turns: u32,
        [alpha, beta]: [f32; 2],
    ) -> Result<f32, Limit> {
        let (turns, sign, window) = match keeps_turn {
            true => (turns, 1.0, [alpha, beta]),
            false => (turns - 1, -1.0, [-beta, -alpha]),
        };
        let points = match self.game.ending(position) {
            Some(score) => score.get() as f32,
            None if turns == 0
                || self.plies == MOST_PLIES_AHEAD
                || self.steps > self.most_steps =>
            {
                match self.game.banked(position) {
                    Some((points, rest)) => {
                        points.get() as f32 + self.evaluation.points(&sketch_of(&rest))
                    }
                    None => self.evaluation.points(&sketch_of(position)),
                }
            }
            None => {
                self.plies += 1;
                let points = self.search(position, turns, window)?;
                self.plies -= 1;
                points
            }
        };
        Ok(sign * points)
    }

    fn search(
        &mut self,
        position: &G::Position,
        turns: u32,
        [alpha, beta]: [f32; 2],
    ) -> Result<f32, Limit> {
        let (game, mut best) = (self.game, i32::MIN as f32);
        for keeps_turn in [true, false] {
            for mv in game.moves(position).into_iter().take(MOST_MOVES) {
                if game.keeps_turn(position, &mv) == keeps_turn {
                    self.steps += 1;
                    self.meter.tick()?;
                    let (next, window) = (game.play(position, &mv), [alpha.max(best), beta]);
                    best = best.max(self.after_move(&next, keeps_turn, turns, window)?);
                    if best >= beta {
                        return Ok(best);
                    }
                }
            }
        }
        Ok(best)
    }
}
