//! Reading and writing at given places, with errors that name the file.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, FileFault, Result};
use crate::limits::largest_file;

/// A file that threads can share. It is read, not mapped: a mapped file that shrinks is a signal.
#[derive(Debug)]
pub(crate) struct OpenFile {
    file: Mutex<File>,
    path: PathBuf,
    most_bytes: u64,
}

impl OpenFile {
    /// Refuses a folder or a pipe as not of the kind `expected`. To open a pipe would wait.
    pub(crate) fn to_read(path: &Path, expected: &'static str) -> Result<Self> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(FileFault::WrongKind { expected }.at(path));
        }
        Self::open(path, OpenOptions::new().read(true), 0)
    }

    /// Opens a file to read and write, or makes it. Nobody else can do so until this is dropped.
    pub(crate) fn to_write(path: &Path) -> Result<Self> {
        let mut options = OpenOptions::new();
        options.read(true).write(true).create(true);
        let file = Self::open(path, &options, largest_file())?;
        #[cfg(any(unix, windows))]
        if !file.with(|file| match fs4::FileExt::try_lock(file) {
            Err(fs4::TryLockError::WouldBlock) => Ok(false),
            locked => locked.map(|()| true).map_err(io::Error::from),
        })? {
            return Err(FileFault::InUse.at(path));
        }
        Ok(file)
    }

    fn open(path: &Path, options: &OpenOptions, most_bytes: u64) -> Result<Self> {
        let file = options.open(path);
        Ok(Self {
            file: Mutex::new(file.map_err(|error| Error::io_at(path, error))?),
            path: path.to_owned(),
            most_bytes,
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn len(&self) -> Result<u64> {
        self.with(|file| Ok(file.metadata()?.len()))
    }

    pub(crate) fn read_at(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        self.with(|file| {
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(bytes)
        })
    }

    /// [`read_at`](Self::read_at), but false if the file ends too soon.
    pub(crate) fn read_if_there(&self, offset: u64, bytes: &mut [u8]) -> Result<bool> {
        match self.read_at(offset, bytes) {
            Err(Error::Io {
                kind: io::ErrorKind::UnexpectedEof,
                ..
            }) => Ok(false),
            result => result.map(|()| true),
        }
    }

    pub(crate) fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.with(|file| {
            if offset + bytes.len() as u64 > self.most_bytes {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            file.seek(SeekFrom::Start(offset))?;
            file.write_all(bytes)
        })
    }

    pub(crate) fn truncate(&self, len: u64) -> Result<()> {
        // Linux takes a file that is cut to nothing for a new version, and flushes it when it closes.
        match self.len()? == len {
            true => Ok(()),
            false => self.with(|file| file.set_len(len)),
        }
    }

    /// Waits until what was written would outlast a loss of power.
    pub(crate) fn sync(&self) -> Result<()> {
        self.with(|file| file.sync_all())
    }

    /// Puts the file in the place of `path`, which holds the old one or this one at every moment.
    pub(crate) fn rename(&self, path: &Path) -> Result<()> {
        self.sync()?;
        fs::rename(&self.path, path).map_err(|error| Error::io_at(path, error))?;
        // Not every system can sync a folder, and the name is right either way.
        let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn with<T>(&self, job: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        job(&mut file).map_err(|error| Error::io_at(&self.path, error))
    }
}

/// Has `write` fill a new file beside `path`, and then puts that in its place.
pub(crate) fn replace(path: &Path, write: impl FnOnce(&OpenFile) -> Result<()>) -> Result<()> {
    let new = OpenFile::to_write(&with_suffix(path, ".new"))?;
    let result = (new.truncate(0))
        .and_then(|()| write(&new))
        .and_then(|()| new.rename(path));
    if result.is_err() {
        // The first error is the one to report.
        let _ = fs::remove_file(new.path());
    }
    result
}

/// The name of a file that lies beside `path`.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
