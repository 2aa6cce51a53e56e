//! The findings of the search for nimbers, in the order in which they were made.
//!
//! Their own table cannot be listed, and a save that reads a row of bytes is quicker too.

use super::format::{Kind, Writer, key_from};
use super::rules::Rules;
use crate::error::{Limit, Result};
use crate::limits::Budget;
use crate::store::List;

pub(in crate::solve) struct Journal {
    records: List<u8>,
    rules: Rules,
}

impl Journal {
    pub(super) fn new(rules: Rules, budget: &Budget) -> Self {
        Self {
            records: List::new(budget),
            rules,
        }
    }

    pub(in crate::solve) fn add(&mut self, key: u128, finding: u32) -> Result<(), Limit> {
        if self.rules.allow(key) {
            let (key_bytes, field_bytes) = Kind::Nimber.widths(self.rules);
            self.records.reserve(key_bytes + field_bytes)?;
            self.records
                .extend_from_slice(&key.to_le_bytes()[..key_bytes])?;
            self.records.extend_from_slice(&finding.to_le_bytes())?;
        }
        Ok(())
    }

    /// Gives back its memory.
    pub(in crate::solve) fn forget(&mut self) {
        self.records = List::new(self.records.budget());
    }

    pub(super) fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        let (key_bytes, field_bytes) = Kind::Nimber.widths(self.rules);
        for record in self.records.chunks_exact(key_bytes + field_bytes) {
            let (key, finding) = record.split_at(key_bytes);
            writer.put(Kind::Nimber, key_from(key), finding)?;
        }
        Ok(())
    }
}
