//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Linux gives up after as many.
const MAX_LINKS: usize = 40;

/// Replaces the file once `write` has succeeded. A device or a pipe is written as it goes.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some(target) = replaceable(path) else {
        return write(&mut File::create(path)?);
    };
    let mut draft = draft_of(&target)?;
    write(&mut draft)?;
    draft.commit()
}

/// Fails if [`write_whole`] would fail to start. It changes nothing, and opens no pipe.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match replaceable(path) {
        Some(target) => draft_of(&target)?.discard(),
        None if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        None => Ok(()),
    }
}

fn draft_of(target: &Path) -> io::Result<AtomicWriteFile> {
    if target.exists() {
        // A rename would pass over the file's own permissions.
        File::options().write(true).open(target)?;
    }
    AtomicWriteFile::open(target)
}

/// The ordinary file, old or new, at the end of the links.
fn replaceable(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // `/dev/stdout` and its kin stand for an open descriptor, whatever file is behind it.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        let Ok(link) = fs::read_link(&path) else {
            return (path.is_file() || !path.exists()).then_some(path);
        };
        path = path.parent()?.join(link);
    }
    None
}
