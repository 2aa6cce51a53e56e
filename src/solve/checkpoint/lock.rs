//! One solver at a time for each checkpoint.

use std::fs;
use std::path::Path;

use crate::disk::{OpenFile, with_suffix};
use crate::error::{Error, FileFault, Result};

/// An empty file beside the checkpoint. A lock on the checkpoint itself would go with every save.
pub(super) struct Lock(OpenFile);

impl Lock {
    pub(super) fn take(checkpoint: &Path) -> Result<Self> {
        match OpenFile::to_write(&with_suffix(checkpoint, ".lock")) {
            Ok(file) => Ok(Self(file)),
            Err(Error::File {
                fault: fault @ FileFault::InUse,
                ..
            }) => Err(fault.at(checkpoint)),
            Err(error) => Err(error),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file with contents is somebody else's. One that stays behind does no harm.
        if self.0.len() == Ok(0) {
            let _ = fs::remove_file(self.0.path());
        }
    }
}
