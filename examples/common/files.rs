//! Reading a file within limits, and replacing one whole or not at all.

use std::error::Error;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use treeplay::Limits;
use treeplay::formats::{Text, read_within};

use super::Result;

/// The largest file that an example reads.
const MOST_FILE_BYTES: u64 = 1 << 30;
/// As in Linux.
const MOST_LINKS: usize = 40;

/// An error that names the file that it is about.
pub fn error_at(path: &Path, cause: impl Display) -> Box<dyn Error> {
    format!("{}: {cause}", path.display()).into()
}

/// The text of a file in any Unicode encoding; `-` is stdin. An error names the file.
pub fn read_text(path: impl AsRef<Path>, limits: &Limits) -> Result<Text> {
    read(path.as_ref(), MOST_FILE_BYTES, &|source| {
        Ok(read_within(source, limits)?)
    })
}

/// The bytes of a file, which may take a quarter as much as a `memory` limit beside it.
pub fn read_bytes(path: &Path, memory: Option<usize>) -> Result<Vec<u8>> {
    let most = memory.map_or(u64::MAX, |bytes| bytes as u64 / 4);
    read(path, most.min(MOST_FILE_BYTES), &|source| {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes)?;
        Ok(bytes)
    })
}

fn read<T>(path: &Path, most: u64, take_in: &dyn Fn(&mut dyn Read) -> Result<T>) -> Result<T> {
    let read = || {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        let mut source = source.take(most + 1);
        let contents = take_in(&mut source);
        match source.limit() {
            0 if most < MOST_FILE_BYTES => Err("it is too large for the memory limit".into()),
            0 => Err(format!("a file may hold at most {} MiB", most >> 20).into()),
            _ => contents,
        }
    };
    read().map_err(|error| error_at(path, error))
}

/// Puts what `write` writes in the place of a file, which is left as it was if anything fails.
/// A device or a pipe is written to as it is. An error names the file.
pub fn save(path: &Path, write: &dyn Fn(&mut dyn Write) -> Result) -> Result {
    let save = || match replaceable(path)? {
        Some(file) => replace(&file, write),
        None => write(&mut File::create(path)?),
    };
    save().map_err(|error| error_at(path, error))
}

/// Fails as [`save`] would, so that a mistyped path costs no long job. It changes nothing.
pub fn expect_to_save(path: &Path) -> Result {
    let try_out = || match replaceable(path)? {
        Some(file) => draft_of(&file).map(drop),
        None if path.is_dir() => Err(ErrorKind::IsADirectory.into()),
        None => Ok(()),
    };
    try_out().map_err(|error| error_at(path, error))
}

/// The regular file that `path` leads to through its symbolic links, whether it exists or not.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        // `/dev/stdout` leads here. It means the open stream, even if that is a regular file.
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            break;
        }
        match path.symlink_metadata() {
            Ok(found) if found.is_symlink() => path = folder.join(path.read_link()?),
            Ok(found) if !found.is_file() => break,
            _ => return Ok(Some(path)),
        }
    }
    Ok(None)
}

fn replace(path: &Path, write: &dyn Fn(&mut dyn Write) -> Result) -> Result {
    let mut new = draft_of(path)?;
    write(new.as_file_mut())?;
    // Some file systems report a full disk only now.
    new.as_file().sync_all()?;
    new.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// An empty file that can take the place of `path`.
fn draft_of(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // Opened for writing, so that a file that is protected stays so.
    let old = match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        old => Some(old?.metadata()?),
    };
    let folder = path.parent().unwrap_or(path);
    // `tempfile_in` would make a new file private.
    let new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    Ok(new)
}

/// As far as the system allows: only root may give a file away.
#[cfg(unix)]
fn keep_owner(new: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}
