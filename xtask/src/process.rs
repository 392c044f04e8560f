//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The workspace's root.
pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Where cargo puts what it builds.
pub fn target_directory() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// An empty folder among cargo's output.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = target_directory().join("xtask").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// A cargo command in the workspace's root, with `arguments` split at whitespace.
///
/// Cargo comes from `PATH`, so one build of xtask can drive any toolchain.
pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root()).args(arguments.split_whitespace());
    command
}

/// Shows a command, in a form that a shell can repeat, and runs it to success.
pub fn run(command: &mut Command) -> Result<()> {
    eprintln!("$ {command:?}");
    read(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a command to success and returns its standard output.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot start {command:?}"))?;
    ensure!(
        output.status.success(),
        "{}{command:?}: {}",
        String::from_utf8_lossy(&output.stdout),
        output.status
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Fails, naming the command that installs it, unless `program` answers `--version`.
pub fn require(program: &str, install: &str) -> Result<()> {
    let answer = Command::new(program).arg("--version").output();
    ensure!(
        answer.is_ok_and(|output| output.status.success()),
        "{program} is missing; install it with `{install}`"
    );
    Ok(())
}
