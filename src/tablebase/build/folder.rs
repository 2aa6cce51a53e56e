//! The work files of a build.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::disk::{OpenFile, with_suffix};
use crate::error::{Error, FileFault, Result};

/// The folder beside a table, which holds its build's spool and ledger, and the table as it grows.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    pub(super) ledger: PathBuf,
    pub(super) table: OpenFile,
}

impl Folder {
    /// Makes the folder if need be, and keeps other builds out. Returns the spool's file too.
    pub(super) fn claim(table: &Path) -> Result<(Self, OpenFile)> {
        // Now, and not when hours of work are to be moved there.
        if table.is_dir() || !table.file_name().is_some_and(|name| ends_with(table, name)) {
            return Err(Error::io_at(table, ErrorKind::IsADirectory.into()));
        }
        let path = with_suffix(table, ".work");
        tolerate(fs::create_dir(&path), ErrorKind::AlreadyExists, &path)?;
        let open = |name| {
            OpenFile::to_write(&path.join(name)).map_err(|error| match error {
                Error::File { .. } => FileFault::InUse.at(table),
                _ => error,
            })
        };
        let (spool, table) = (open("spool")?, open("table")?);
        let ledger = path.join("ledger");
        Ok((
            Self {
                path,
                ledger,
                table,
            },
            spool,
        ))
    }

    pub(super) fn forget_ledger(&self) -> Result<()> {
        tolerate(
            fs::remove_file(&self.ledger),
            ErrorKind::NotFound,
            &self.ledger,
        )
    }

    /// The ledger goes first, since it names the rest. Files of other people stay.
    pub(super) fn remove(&self) -> Result<()> {
        for path in ["ledger", "ledger.new", "table", "spool"].map(|name| self.path.join(name)) {
            tolerate(fs::remove_file(&path), ErrorKind::NotFound, &path)?;
        }
        tolerate(
            fs::remove_dir(&self.path),
            ErrorKind::DirectoryNotEmpty,
            &self.path,
        )
    }
}

/// Not so for `name/`, whose suffix would lie within it.
fn ends_with(path: &Path, name: &std::ffi::OsStr) -> bool {
    (path.as_os_str().as_encoded_bytes()).ends_with(name.as_encoded_bytes())
}

fn tolerate(result: io::Result<()>, harmless: ErrorKind, path: &Path) -> Result<()> {
    match result {
        Err(error) if error.kind() != harmless => Err(Error::io_at(path, error)),
        _ => Ok(()),
    }
}
