//! The work files of a build.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::seat::Seat;
use crate::disk::{OpenFile, with_suffix};
use crate::error::{Error, FileFault, Result};

/// The folder beside a table, which holds its build's spool and ledger, and the table as it grows.
pub(crate) struct Folder {
    pub(super) path: PathBuf,
    pub(crate) ledger: PathBuf,
    /// The ledger that follows it, until it is known that every process has written one.
    pub(crate) next_ledger: PathBuf,
    pub(super) table: OpenFile,
}

impl Folder {
    /// Makes the folder if need be, and keeps other builds out. Returns the spool's file too.
    pub(super) fn claim(table: &Path, seat: Seat) -> Result<(Self, OpenFile)> {
        // Now, and not when hours of work are to be moved there.
        if table.is_dir() || !table.file_name().is_some_and(|name| ends_with(table, name)) {
            return Err(Error::io_at(table, ErrorKind::IsADirectory.into()));
        }
        let path = match (seat.process, seat.processes) {
            (_, 1) => with_suffix(table, ".work"),
            (process, processes) => with_suffix(table, &format!(".{process}-of-{processes}.work")),
        };
        tolerate(fs::create_dir(&path), ErrorKind::AlreadyExists, &path)?;
        let open = |name| {
            OpenFile::to_write(&path.join(name)).map_err(|error| match error {
                Error::File { .. } => FileFault::InUse.at(table),
                _ => error,
            })
        };
        let (spool, table) = (open("spool")?, open("table")?);
        let folder = Self {
            ledger: path.join("ledger"),
            next_ledger: path.join("next-ledger"),
            path,
            table,
        };
        Ok((folder, spool))
    }

    pub(crate) fn has_no_ledger(&self) -> bool {
        [&self.ledger, &self.next_ledger]
            .iter()
            .all(|path| path.try_exists().is_ok_and(|exists| !exists))
    }

    pub(crate) fn forget_ledgers(&self) -> Result<()> {
        remove(&self.ledger)?;
        remove(&self.next_ledger)
    }

    /// The ledgers go first, since they name the rest. Files of other people stay.
    pub(super) fn remove(&self) -> Result<()> {
        self.forget_ledgers()?;
        for name in ["ledger.new", "next-ledger.new", "table", "spool"] {
            remove(&self.path.join(name))?;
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

/// Removes a file, if it is there.
pub(crate) fn remove(path: &Path) -> Result<()> {
    tolerate(fs::remove_file(path), ErrorKind::NotFound, path)
}

fn tolerate(result: io::Result<()>, harmless: ErrorKind, path: &Path) -> Result<()> {
    match result {
        Err(error) if error.kind() != harmless => Err(Error::io_at(path, error)),
        _ => Ok(()),
    }
}
