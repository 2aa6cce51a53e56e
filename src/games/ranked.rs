//! The cells of a word, sorted by merit without allocation.

use super::word::Word;

/// Yields the cell of highest merit first, and of equals the lowest.
pub(super) struct Ranked {
    /// Each is a merit above the complement of a cell. The best comes last.
    entries: [i32; 64],
    count: usize,
}

impl Ranked {
    /// A merit has at most 24 bits.
    #[inline(always)]
    pub(super) fn new(cells: u64, mut merit: impl FnMut(u32) -> i32) -> Self {
        let (mut entries, mut count) = ([0; 64], 0);
        for cell in cells.indices() {
            let (entry, mut place) = (merit(cell) << 8 | i32::from(!(cell as u8)), count);
            while place > 0 && entries[place - 1] > entry {
                entries[place] = entries[place - 1];
                place -= 1;
            }
            (entries[place], count) = (entry, count + 1);
        }
        Self { entries, count }
    }
}

impl Iterator for Ranked {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        self.count = self.count.checked_sub(1)?;
        Some(!(self.entries[self.count] as u8))
    }
}
