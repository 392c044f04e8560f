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
    if target.exists() {
        // A rename would pass over the file's own permissions.
        File::options().write(true).open(&target)?;
    }
    let mut draft = AtomicWriteFile::open(target)?;
    write(&mut draft)?;
    draft.commit()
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
