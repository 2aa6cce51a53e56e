//! The tree that leads from a key to its block.

use xxhash_rust::xxh3::xxh3_64;

use super::Reason;

/// The most branches of a node.
pub(crate) const FAN_OUT: usize = 256;

/// Where a part of the file lies, and what its bytes must hash to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, packed)]
pub(crate) struct Part {
    pub(crate) offset: u64,
    pub(crate) len: u32,
    pub(crate) checksum: u64,
}

/// A block or a node, and the least key under it.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, packed)]
pub(crate) struct Branch {
    pub(crate) first: u128,
    pub(crate) part: Part,
}

impl Part {
    pub(super) const MOST_BYTES: u32 = 1 << 22;

    pub(crate) fn of(bytes: &[u8], offset: u64) -> Self {
        Self {
            offset,
            len: bytes.len() as u32,
            checksum: xxh3_64(bytes),
        }
    }

    pub(super) fn write(self, bytes: &mut Vec<u8>) {
        bytes.extend(self.offset.to_le_bytes());
        bytes.extend(self.len.to_le_bytes());
        bytes.extend(self.checksum.to_le_bytes());
    }

    pub(super) fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self {
            offset: u64::from_le_bytes(take(bytes)?),
            len: u32::from_le_bytes(take(bytes)?),
            checksum: u64::from_le_bytes(take(bytes)?),
        })
    }
}

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

pub(crate) fn encode_branches(branches: &[Branch]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size_of_val(branches));
    for branch in branches {
        bytes.extend(branch.first.to_le_bytes());
        branch.part.write(&mut bytes);
    }
    bytes
}

pub(super) fn decode_branches(mut bytes: &[u8]) -> Result<Vec<Branch>, Reason> {
    let mut branches = Vec::<Branch>::new();
    while branches.is_empty() || !bytes.is_empty() {
        let first = take(&mut bytes).map(u128::from_le_bytes);
        let (first, part) = (first.zip(Part::read(&mut bytes))).ok_or("a branch is cut short")?;
        if branches.len() == FAN_OUT {
            return Err("a node has too many branches");
        } else if branches.last().is_some_and(|last| last.first >= first) {
            return Err("the keys of a node do not rise");
        }
        branches.push(Branch { first, part });
    }
    Ok(branches)
}
