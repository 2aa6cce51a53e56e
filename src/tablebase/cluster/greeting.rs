//! What two processes say first, to find out whether they belong together.

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64;

use super::roster::Cluster;
use crate::error::{PeerFault, Result};

const MARK: [u8; 16] = *b"treeplay-cluster";
/// Goes up when the messages, the rounds or the version of `timely` change.
const PROTOCOL: u32 = 1;

/// Its form never changes, so that any two releases can tell each other apart.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Greeting {
    mark: [u8; 16],
    /// A hash of all that the later messages depend on.
    version: [u8; 8],
    hosts: [u8; 8],
    process: u8,
}

impl Greeting {
    pub(super) fn of(cluster: &Cluster) -> Self {
        let (release, byte_order) = (env!("CARGO_PKG_VERSION"), 1_u16.to_ne_bytes());
        let hash = |text: String| xxh3_64(text.as_bytes()).to_le_bytes();
        Self {
            mark: MARK,
            version: hash(format!("{release} {PROTOCOL} {byte_order:?}")),
            hosts: hash(cluster.hosts.join("\n")),
            process: cluster.process as u8,
        }
    }

    /// The index that its sender claims; `None` if these bytes are no greeting at all.
    pub(super) fn sender(&self) -> Option<usize> {
        (self.mark == MARK).then_some(self.process.into())
    }

    pub(super) fn agree_with(&self, own: &Self) -> Result<(), PeerFault> {
        let subject = if self.version != own.version {
            "the version of treeplay, or the order of bytes"
        } else if self.hosts != own.hosts {
            "the list of hosts"
        } else if self.process == own.process {
            "which process it is"
        } else {
            return Ok(());
        };
        Err(PeerFault::Disagrees { subject })
    }
}
