//! Telling one game's rules from another's, by how they behave on a sample of positions.
//!
//! Stored files hold these numbers, so nothing here may change what it computes.

use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};
use crate::game::{Game, checked_ending, legal_moves};
use crate::limits::Meter;

/// A sample ends with the position that brings its moves and positions to so many.
const SAMPLE_STEPS: u64 = 8192;
const MOST_PLIES: u32 = 512;
const MOST_LINES: u64 = 64;

/// A 64-bit hash of two numbers that is the same on every machine and in every release.
fn scramble(first: u128, second: u128) -> u64 {
    let mut bytes = [0; 32];
    bytes[..16].copy_from_slice(&first.to_le_bytes());
    bytes[16..].copy_from_slice(&second.to_le_bytes());
    xxh3_64(&bytes)
}

/// Visits the positions of some lines of play that depend on the keys alone, and not on the order or
/// the names of the moves. The `job` is named if the game has no keys.
pub(crate) fn sample_of_play<G: Game>(
    game: &G,
    job: &'static str,
    meter: &mut Meter,
    visit: &mut dyn FnMut(&G::Position, &mut Meter) -> Result<()>,
) -> Result<()> {
    let key = |position: &_| (game.key(position)).ok_or(Error::MissingHint { job, hint: "key" });
    let mut steps = 0;
    key(&game.start())?;
    for line in 0..MOST_LINES {
        let mut position = game.start();
        for ply in 0..MOST_PLIES {
            if steps >= SAMPLE_STEPS {
                return Ok(());
            }
            meter.tick()?;
            visit(&position, meter)?;
            steps += 1;
            let seed = u128::from(line) << 64 | u128::from(ply);
            let mut picked = None;
            for (count, mv) in legal_moves(game, &position).enumerate() {
                meter.tick_move(count + 1)?;
                steps += 1;
                let next = game.play(&position, &mv);
                let lot = scramble(key(&next)?, seed);
                if picked.as_ref().is_none_or(|&(least, _)| lot < least) {
                    picked = Some((lot, next));
                }
            }
            let Some((_, next)) = picked else { break };
            position = next;
        }
    }
    Ok(())
}

/// A hash of what the rules say of some positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint(pub(crate) u64);

impl Fingerprint {
    pub(crate) fn add(&mut self, number: u128) {
        self.0 = scramble(self.0.into(), number);
    }

    /// Adds a position's key, its canonical key, its ending, and where its moves lead.
    pub(crate) fn add_position<G: Game>(
        &mut self,
        game: &G,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<()> {
        let key = |position: &_| game.key(position).unwrap_or(u128::MAX);
        let twin = game.canonical(position);
        let ending = checked_ending(game, position)?;
        let mut moves = 0_u64;
        for (count, mv) in legal_moves(game, position).enumerate() {
            meter.tick_move(count + 1)?;
            let keeps_turn = game.keeps_turn(position, &mv);
            let next = key(&game.play(position, &mv));
            moves = moves.wrapping_add(scramble(next, keeps_turn.into()));
        }
        self.add(key(position));
        self.add(key(twin.as_ref().unwrap_or(position)));
        self.add(ending.map_or(1 << 32, |score| score.get().cast_unsigned().into()));
        self.add(moves.into());
        Ok(())
    }
}
