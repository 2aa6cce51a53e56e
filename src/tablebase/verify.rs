//! Checking every entry of a table against its moves.
//!
//! A win in n plies must lead to a loss in n - 1, and so on down to an ending, so entries that all
//! agree with their moves are all right.

use super::Tablebase;
use super::format::Counts;
use super::identity::key_of;
use crate::error::{Error, Result};
use crate::game::{Game, checked_ending, describe, legal_moves};
use crate::limits::{Limits, Meter};
use crate::store::List;
use crate::value::Value;

/// Larger batches would save little, and sorting one would hold up a cancel.
const MOST_BATCH_BYTES: usize = 1 << 30;

/// An entry, and the best of its moves so far.
struct Claim {
    key: u128,
    value: Value,
    best: Option<Value>,
}

/// A move of a claim, and the key that it leads to.
#[derive(Clone, Copy)]
struct Question {
    key: u128,
    claim: u32,
    keeps_turn: bool,
}

/// Probing at random would decompress a block for each move, so moves are looked up in the order
/// of their keys, many at a time.
struct Batch<'a, G> {
    table: &'a Tablebase<G>,
    claims: List<Claim>,
    questions: List<Question>,
}

impl<G: Game> Tablebase<G> {
    /// Checks every checksum, and every entry against the values that its moves lead to.
    ///
    /// That proves the table right by the rules as they are now, whatever hints built it.
    ///
    /// # Errors
    ///
    /// [`Error::File`] or [`Error::WrongEntry`] for
    /// the first fault, or as for [`value`](Tablebase::value).
    pub fn verify(&self) -> Result<()> {
        self.verify_within(&Limits::new())
    }

    /// [`verify`](Tablebase::verify) within the given limits. More memory makes it faster.
    ///
    /// # Errors
    ///
    /// As for [`verify`](Tablebase::verify), or if a limit is reached.
    pub fn verify_within(&self, limits: &Limits) -> Result<()> {
        verify(self, &mut Meter::start(limits))
    }
}

fn verify<G: Game>(table: &Tablebase<G>, meter: &mut Meter) -> Result<()> {
    let reader = &table.reader;
    let most_bytes = (meter.budget().left() / 3).min(MOST_BATCH_BYTES);
    let mut batch = Batch {
        table,
        claims: List::new(meter.budget()),
        questions: List::new(meter.budget()),
    };
    let mut found = Counts::default();
    meter.describe("verifying", || 0);
    reader.for_each(&mut |key, value| {
        found.count_entry(value);
        batch.add(key, value, meter)?;
        if size_of_val(&batch.claims[..]) + size_of_val(&batch.questions[..]) > most_bytes {
            batch.check(meter)?;
        }
        Ok(())
    })?;
    batch.check(meter)?;
    let stated = reader.header().counts;
    if (found.entries, found.longest) != (stated.entries, stated.longest)
        || found.losses > stated.losses
        || found.draws > stated.draws
        || found.wins > stated.wins
    {
        return Err(reader.damaged(0, "the header's counts are not those of the entries"));
    }
    Ok(())
}

impl<G: Game> Batch<'_, G> {
    fn add(&mut self, key: u128, value: Value, meter: &mut Meter) -> Result<()> {
        meter.tick()?;
        let (game, claim) = (self.table.game(), self.claims.len() as u32);
        let position = game
            .position_of(key)
            .ok_or_else(|| self.wrong(key, value, None))?;
        let mut best = None;
        for (count, mv) in legal_moves(game, &position).enumerate() {
            meter.tick_move(count + 1)?;
            let (next, keeps_turn) = (game.play(&position, &mv), game.keeps_turn(&position, &mv));
            if let Some(score) = checked_ending(game, &next)? {
                best = best.max(Some(Value::new(score, 0).before_move(keeps_turn)));
            } else {
                let twin = self.table.twin(&next);
                let key = key_of(game, twin.as_ref().unwrap_or(&next))?;
                self.questions.push(Question {
                    key,
                    claim,
                    keeps_turn,
                })?;
            }
        }
        Ok(self.claims.push(Claim { key, value, best })?)
    }

    fn check(&mut self, meter: &mut Meter) -> Result<()> {
        crate::store::sort(&mut self.questions, |a, b| a.key.cmp(&b.key), meter)?;
        for alike in self.questions.chunk_by(|a, b| a.key == b.key) {
            meter.tick()?;
            let key = alike[0].key;
            let mut after = self.table.reader.get(key)?;
            if after.is_none()
                && let Some(maybe_stuck) = self.table.game().position_of(key)
            {
                after = self.table.look_up(&maybe_stuck)?;
            }
            for question in alike {
                let Claim { key, value, best } = self.claims[question.claim as usize];
                let after = after.ok_or_else(|| self.wrong(key, value, None))?;
                let best = best.max(Some(after.before_move(question.keeps_turn)));
                self.claims[question.claim as usize].best = best;
            }
        }
        if let Some(claim) = self
            .claims
            .iter()
            .find(|claim| claim.best != Some(claim.value))
        {
            return Err(self.wrong(claim.key, claim.value, claim.best));
        }
        self.claims.clear();
        self.questions.clear();
        Ok(())
    }

    #[cold]
    fn wrong(&self, key: u128, stored: Value, by_moves: Option<Value>) -> Error {
        let game = self.table.game();
        let position = game
            .position_of(key)
            .map(|position| describe(game, &position));
        Error::WrongEntry {
            path: self.table.reader.path().map(Into::into),
            position: position.unwrap_or_else(|| format!("number {key}")),
            reason: match by_moves {
                Some(value) => {
                    format!("it is stored as a {stored}, and its moves make it a {value}")
                }
                None => {
                    format!("it is stored as a {stored}, and its moves lead to no stored value")
                }
            },
        }
    }
}
