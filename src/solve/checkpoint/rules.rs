//! What ties a checkpoint to its game. Stored files depend on every step of it.

use crate::disk::{Fingerprint, sample_of_play};
use crate::error::Result;
use crate::game::Game;
use crate::limits::Meter;

/// A game, as far as a checkpoint knows it.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Rules {
    pub(super) fingerprint: u64,
    key_bits: u32,
}

impl Rules {
    pub(in crate::solve) fn of<G: Game>(game: &G, meter: &mut Meter) -> Result<Self> {
        let key_bits = game.key_bits().clamp(1, u128::BITS);
        let mut print = Fingerprint::default();
        print.add(key_bits.into());
        sample_of_play(game, "a checkpoint", meter, &mut |position, meter| {
            print.add_position(game, position, meter)?;
            // Facts are filed under the position without its points, and count from those.
            let goes_on = game.ending(position).is_none();
            if let Some((points, rest)) = goes_on.then(|| game.banked(position)).flatten() {
                let rest = game.canonical(&rest).unwrap_or(rest);
                print.add(points.get().cast_unsigned().into());
                print.add(game.key(&rest).unwrap_or(u128::MAX));
            }
            Ok(())
        })?;
        Ok(Self {
            fingerprint: print.0,
            key_bits,
        })
    }

    pub(super) fn key_bytes(self) -> usize {
        self.key_bits.div_ceil(u8::BITS) as usize
    }

    /// Whether a key is as short as they promise.
    pub(super) fn allow(self, key: u128) -> bool {
        u128::BITS - key.leading_zeros() <= self.key_bits
    }
}
