//! Which parts of the work file are free.

use std::collections::{BTreeMap, BTreeSet};

const GRAIN: usize = 512;

/// Hands out the smallest gap that fits, or else lengthens the file.
#[derive(Default)]
pub(super) struct Space {
    end: u64,
    /// The length of each gap by its start. No two touch.
    gaps: BTreeMap<u64, u64>,
    by_length: BTreeSet<(u64, u64)>,
    /// What is released but still named by the last ledger.
    held: Vec<(u64, u32)>,
    commits: u32,
}

impl Space {
    /// The space around the extents of a ledger.
    pub(super) fn around(mut extents: Vec<(u64, u32)>) -> Self {
        extents.sort_unstable();
        let mut space = Self {
            commits: 1,
            ..Self::default()
        };
        for (start, len) in extents {
            if start > space.end {
                space.add_gap(space.end, start - space.end);
            }
            space.end = start.saturating_add(len.into());
        }
        space
    }

    pub(super) fn end(&self) -> u64 {
        self.end
    }

    pub(super) fn commits(&self) -> u32 {
        self.commits
    }

    /// The start and the length of room for at least `bytes`.
    pub(super) fn allocate(&mut self, bytes: usize) -> (u64, u32) {
        let len = bytes.max(1).next_multiple_of(GRAIN) as u64;
        let Some(&(gap, start)) = self.by_length.range((len, 0)..).next() else {
            self.end += len;
            return (self.end - len, len as u32);
        };
        self.remove_gap(start, gap);
        if gap > len {
            self.add_gap(start + len, gap - len);
        }
        (start, len as u32)
    }

    /// Gives back room that was allocated when `born` commits had been made.
    pub(super) fn release(&mut self, start: u64, len: u32, born: u32) {
        match born == self.commits {
            true => self.free(start, len.into()),
            false => self.held.push((start, len)),
        }
    }

    /// A new ledger is safe on disk.
    pub(super) fn commit(&mut self) {
        self.commits = self.commits.wrapping_add(1);
        for (start, len) in std::mem::take(&mut self.held) {
            self.free(start, len.into());
        }
    }

    fn free(&mut self, mut start: u64, mut len: u64) {
        if let Some((&before, &gap)) = self.gaps.range(..start).next_back()
            && before + gap == start
        {
            self.remove_gap(before, gap);
            (start, len) = (before, gap + len);
        }
        if let Some(&gap) = self.gaps.get(&(start + len)) {
            self.remove_gap(start + len, gap);
            len += gap;
        }
        self.add_gap(start, len);
    }

    fn add_gap(&mut self, start: u64, len: u64) {
        self.gaps.insert(start, len);
        self.by_length.insert((len, start));
    }

    fn remove_gap(&mut self, start: u64, len: u64) {
        self.gaps.remove(&start);
        self.by_length.remove(&(len, start));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_that_a_ledger_names_is_used_again_only_after_the_next_one() {
        let mut space = Space::default();
        let [first, second] = [(); 2].map(|()| space.allocate(GRAIN));
        space.commit();
        space.release(first.0, first.1, 0);
        space.release(second.0, second.1, 0);
        let third = space.allocate(GRAIN);
        assert_eq!(third.0, 2 * GRAIN as u64);

        space.release(third.0, third.1, 1);
        assert_eq!(space.allocate(GRAIN), third);
        space.commit();
        assert_eq!(space.allocate(2 * GRAIN).0, 0);
    }
}
