//! Writing the bytes of a proof.

use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};

use super::format::PREAMBLE;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;
use crate::value::Score;

/// What the compressor holds, on the heap and off it.
const COMPRESSOR_BYTES: usize = 320 << 10;
const CHUNK_BYTES: usize = 1 << 14;

/// Seven bits to a byte, the lowest first. All bytes but the last have their top bit set.
pub(super) fn push_choice(choices: &mut List<u8>, mut choice: u32) -> Result<(), Limit> {
    while choice >= 0x80 {
        choices.push(choice as u8 | 0x80)?;
        choice >>= 7;
    }
    choices.push(choice as u8)
}

pub(super) fn pack(score: Score, choices: &[u8], meter: &mut Meter) -> Result<List<u8>, Limit> {
    let mut bytes = List::new(meter.budget());
    bytes.extend_from_slice(&PREAMBLE.to_bytes())?;
    bytes.extend_from_slice(&score.get().to_le_bytes())?;
    let _charge = meter.budget().charge(COMPRESSOR_BYTES)?;
    let mut compressor = CompressorOxide::default();
    let chunks = choices.chunks(CHUNK_BYTES).map(|it| (it, TDEFLFlush::None));
    for (chunk, flush) in chunks.chain([(&[][..], TDEFLFlush::Finish)]) {
        meter.check_now()?;
        let mut written = Ok(());
        compress_to_output(&mut compressor, chunk, flush, |packed| {
            written = bytes.extend_from_slice(packed);
            written.is_ok()
        });
        written?;
    }
    Ok(bytes)
}
