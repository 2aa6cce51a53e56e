//! Keeping the memory that the allocator wastes within the limit.
//!
//! Blobs of many sizes come and go on several threads, and leave holes that later ones do not fit.
//! Unchecked, those take a build of Dobutsu shogi in 512 MiB to 582 MiB; checked, it takes 494.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::limits::resident_bytes;
use crate::store::pages::release_freed_pages;

/// The process is weighed whenever new blobs add up to one part in so many of the limit.
const LOOKS_PER_LIMIT: usize = 32;

pub(super) struct Waste {
    most_resident: u64,
    bytes_per_look: usize,
    allocated: AtomicUsize,
}

impl Waste {
    /// The process may grow by nearly `memory` from now on.
    pub(super) fn new(memory: usize) -> Self {
        Self {
            most_resident: resident_bytes()
                .unwrap_or(0)
                .saturating_add((memory / 16 * 15) as u64),
            bytes_per_look: (memory / LOOKS_PER_LIMIT).max(1 << 20),
            allocated: AtomicUsize::new(0),
        }
    }

    /// Pages that go back must be faulted in again, so they go only when the process is too large.
    pub(super) fn after_allocating(&self, bytes: usize) {
        if self.allocated.fetch_add(bytes, Ordering::Relaxed) > self.bytes_per_look {
            self.allocated.store(0, Ordering::Relaxed);
            if resident_bytes() > Some(self.most_resident) {
                release_freed_pages();
            }
        }
    }
}
