//! The file of a tablebase, as `docs/tablebase-format.md` specifies it. Nothing here knows of games.

mod block;
mod cache;
mod header;
mod index;
mod reader;
mod varint;

pub(super) use block::{BLOCK_ENTRIES, encode_block, encode_keys};
pub(super) use header::{Counts, Header, MOST_WITNESSES};
pub(super) use index::{Branch, FAN_OUT, Part, encode_branches};
pub(super) use reader::{Reader, Source};

/// Why some bytes are not what they should be.
type Reason = &'static str;
