//! A position as a few bytes, for the model that orders moves. Positions may share a sketch.

use std::hash::{Hash, Hasher};

pub(super) const SKETCH_BYTES: usize = 32;

pub(super) type Sketch = [u64; SKETCH_BYTES / 8];

/// What the position feeds to `Hash`, wrapped round if there is more.
#[inline(always)]
pub(super) fn sketch_of(position: &impl Hash) -> Sketch {
    let mut sketch = Sketcher::default();
    position.hash(&mut sketch);
    sketch.words
}

/// Visits the place and the value of each byte, but for whole words of zeros.
#[inline(always)]
pub(super) fn for_each_byte(sketch: &Sketch, mut visit: impl FnMut(usize, usize)) {
    for (index, word) in sketch.iter().enumerate().filter(|(_, word)| **word != 0) {
        for (offset, byte) in word.to_le_bytes().into_iter().enumerate() {
            visit(8 * index + offset, byte.into());
        }
    }
}

#[derive(Default)]
struct Sketcher {
    words: Sketch,
    len: usize,
}

impl Hasher for Sketcher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..piece.len()].copy_from_slice(piece);
            let spread = u128::from(u64::from_le_bytes(word)) << (self.len % 8 * 8);
            self.words[self.len % SKETCH_BYTES / 8] ^= spread as u64;
            self.words[(self.len + 8) % SKETCH_BYTES / 8] ^= (spread >> 64) as u64;
            self.len += piece.len();
        }
    }

    /// Mostly a length or a small count, which would waste seven bytes.
    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u8(number as u8);
    }

    fn finish(&self) -> u64 {
        self.words[0]
    }
}
