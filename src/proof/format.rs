//! Reading the bytes of a proof, as `docs/proof-format.md` lays them out.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

use crate::error::{Error, FileFault, Result};
use crate::limits::{Budget, Charge, Meter};
use crate::preamble::Preamble;
use crate::value::Score;

pub(super) const PREAMBLE: Preamble = Preamble {
    mark: *b"treeplay-pf\n",
    kind: "a proof",
    version: 1,
};

const BUFFER_BYTES: usize = 1 << 12;

/// Unpacks the choices as they are asked for, so that no input can fill the memory.
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    state: Box<InflateState>,
    unpacked: std::vec::IntoIter<u8>,
    has_ended: bool,
    _charge: Charge,
}

impl<'a> Reader<'a> {
    /// Also returns the score that is claimed.
    pub(super) fn open(bytes: &'a [u8], budget: &Budget) -> Result<(Score, Self)> {
        let rest = PREAMBLE.strip(bytes).map_err(|fault| fault.at(None))?;
        let score = (rest.first_chunk().map(|it| i32::from_le_bytes(*it)))
            .filter(|&score| score != i32::MIN)
            .ok_or_else(|| damaged(Preamble::BYTES, "it states no score"))?;
        let reader = Self {
            _charge: budget.charge(size_of::<InflateState>() + BUFFER_BYTES)?,
            bytes,
            offset: Preamble::BYTES + size_of::<i32>(),
            state: InflateState::new_boxed(DataFormat::Zlib),
            unpacked: Vec::new().into_iter(),
            has_ended: false,
        };
        Ok((Score::new(score), reader))
    }

    /// The next number, in groups of seven bits. `None` if there is none, or it is too long.
    pub(super) fn choice(&mut self, meter: &mut Meter) -> Result<Option<u32>> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let Some(byte) = self.byte(meter)? else { break };
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    pub(super) fn finish(mut self, meter: &mut Meter) -> Result<()> {
        if self.byte(meter)?.is_some() || self.offset < self.bytes.len() {
            return Err(damaged(self.offset, "it goes on after both strategies"));
        }
        Ok(())
    }

    fn byte(&mut self, meter: &mut Meter) -> Result<Option<u8>> {
        while self.unpacked.len() == 0 && !self.has_ended {
            meter.tick()?;
            let (rest, mut buffer) = (&self.bytes[self.offset..], vec![0; BUFFER_BYTES]);
            let input = &rest[..rest.len().min(BUFFER_BYTES)];
            let step = inflate(&mut self.state, input, &mut buffer, MZFlush::None);
            let reason = match rest {
                [] => "it is cut short",
                _ => "its moves cannot be unpacked",
            };
            let status = step.status.map_err(|_| damaged(self.offset, reason))?;
            self.has_ended = status == MZStatus::StreamEnd;
            self.offset += step.bytes_consumed;
            buffer.truncate(step.bytes_written);
            self.unpacked = buffer.into_iter();
        }
        Ok(self.unpacked.next())
    }
}

#[cold]
fn damaged(offset: usize, reason: &'static str) -> Error {
    let offset = offset as u64;
    FileFault::Damaged { offset, reason }.at(None)
}
