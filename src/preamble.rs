//! The first bytes of a file, which say its kind and its version.

use crate::error::FileFault;

/// Twelve bytes that mark the kind of file, then the version of its format in four.
pub(crate) struct Preamble {
    pub(crate) mark: [u8; 12],
    /// What people call such a file, with its article.
    pub(crate) kind: &'static str,
    pub(crate) version: u32,
}

impl Preamble {
    pub(crate) const BYTES: usize = 16;

    pub(crate) fn to_bytes(&self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..12].copy_from_slice(&self.mark);
        bytes[12..].copy_from_slice(&self.version.to_le_bytes());
        bytes
    }

    /// The bytes that follow it. Call this before any checksum, which another version may move.
    pub(crate) fn strip<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], FileFault> {
        let rest = bytes.strip_prefix(&self.mark[..]);
        let (version, rest) =
            (rest.and_then(<[u8]>::split_first_chunk)).ok_or(FileFault::WrongKind {
                expected: self.kind,
            })?;
        match u32::from_le_bytes(*version) {
            found if found == self.version => Ok(rest),
            found => Err(FileFault::Version {
                found,
                supported: self.version,
            }),
        }
    }
}
