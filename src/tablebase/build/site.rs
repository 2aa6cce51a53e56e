//! What stays the same when a build starts anew in a wider layout.

use super::crew::{Crew, WorkFiles};
use super::folder::Folder;
use super::layout::Width;
use super::plan::MemoryPlan;
use super::rules::Rules;
use crate::error::{FileFault, Result};
use crate::tablebase::spool::{Ledger, Spool};

pub(super) struct Site<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) crew: &'a dyn Crew,
    pub(super) folder: Folder,
    pub(super) spool: Spool,
    pub(super) plan: MemoryPlan,
}

impl Site<'_> {
    pub(super) fn files(&self) -> WorkFiles<'_> {
        let (folder, spool) = (&self.folder, &self.spool);
        WorkFiles { folder, spool }
    }

    /// The start of a ledger, which says whose work it is and how to read the rest.
    pub(super) fn enter(&self, width: &mut Width, ledger: &mut Ledger<'_>) -> Result<()> {
        let expected = self.rules.outline().of_work();
        let mut found = expected;
        ledger.number(&mut found)?;
        if found != expected {
            return Err(FileFault::OtherRules.at(&*self.folder.path));
        }
        ledger.one_of(width, &Width::ALL)
    }
}
