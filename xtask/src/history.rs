//! The release, as a commit in git's history.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{self, root, target_directory};

pub const RELEASE: &str = "7470b5833c4824559b750756ea71b201815fb2f7";
/// Version 0.1.0, whose short calls are a yardstick.
pub const FIRST_RELEASE: &str = "c52275d8e8d89372e1f65d9a321cf0d183d268fd";

pub fn git() -> Command {
    let mut command = Command::new("git");
    command.current_dir(root());
    command
}

pub fn require_release() -> Result<()> {
    let found = git().args(["cat-file", "-e", RELEASE]).status().context("cannot start git")?;
    ensure!(
        found.success(),
        "the released commit {RELEASE:.7} is not in this checkout's history; \
         in a shallow clone, run `git fetch --unshallow`"
    );
    Ok(())
}

/// A folder with a release's files, but for `benches`, which is this checkout's: so both sides
/// of a race do the same work.
pub fn with_current_benches(commit: &str) -> Result<PathBuf> {
    require_release()?;
    // Both copies keep the files' times, so cargo does not build them again.
    let tree = process::scratch(&commit[..7])?;
    let archive = target_directory().join("xtask/release.tar");
    let mut pack_release = git();
    pack_release.args(["archive", "--output"]).arg(&archive).args([commit, ":!benches"]);
    let mut pack_benches = Command::new("tar");
    pack_benches.current_dir(root()).arg("-cf").arg(&archive).args(["--exclude=target", "benches"]);
    for mut pack in [pack_release, pack_benches] {
        process::read(&mut pack)?;
        process::read(Command::new("tar").arg("-xf").arg(&archive).current_dir(&tree))?;
    }
    Ok(tree)
}
