//! The Python package: built, installed in an environment of its own, and tested there.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::packaging;
use crate::process::{self, root, scratch, target_directory};

/// Lints the sources, and tests the installed wheel.
pub fn test() -> Result<()> {
    let python = install_wheel("dev")?;
    for arguments in ["ruff format --check", "ruff check", "mypy", "pytest"] {
        process::run(&mut module(&python, arguments))?;
    }
    Ok(())
}

/// Runs some tests on the oldest NumPy and Dask that pyproject.toml allows.
pub fn test_on_oldest() -> Result<()> {
    let python = install_wheel("dev")?;
    // They go in a folder that is searched first.
    let oldest = target_directory().join("xtask/oldest-packages");
    if !oldest.exists() {
        let install = "pip install --quiet --no-compile -r python/requirements-oldest.txt --target";
        process::run(module(&python, install).arg(&oldest))?;
    }
    let tests = "pytest python/tests/test_dask.py python/tests/test_arithmetic.py";
    process::run(module(&python, tests).env("PYTHONPATH", oldest))
}

/// Tests the wheel on another interpreter, with the newest release of each package.
pub fn test_on_newest() -> Result<()> {
    let newest = env::var_os("NEWEST_PYTHON").context("set NEWEST_PYTHON to a python program")?;
    let folder = scratch("newest-venv")?;
    process::run(module(newest.as_ref(), "venv").arg(&folder))?;
    let python = folder.join("bin/python");
    let install = "pip install --quiet --no-compile -r python/requirements-newest.txt";
    process::run(module(&python, install).arg(build_wheel(&tools()?, "dev", "newest-wheels")?))?;
    process::run(&mut module(&python, "pytest"))
}

/// Installs the committed package from git and from an sdist, away from the checkout. pip builds a
/// wheel from each.
pub fn install_as_a_stranger() -> Result<()> {
    let away = tempfile::tempdir()?;
    let away = away.path();
    let (url, clone) = packaging::clone_into(away)?;
    let mut sdist = module(&tools()?, "maturin sdist --out");
    process::run(sdist.arg(away.join("sdist")).current_dir(&clone))?;

    let python = new_environment(&away.join("venv"))?;
    for source in [format!("git+{url}").into(), only_file(&away.join("sdist"))?] {
        let mut pip = module(&python, "pip install --quiet --force-reinstall --no-cache-dir");
        pip.arg(&source).current_dir(away).env("CARGO_TARGET_DIR", away.join("target"));
        process::run(pip.env("MATURIN_PEP517_ARGS", "--profile dev"))?;
        let (example, mut run) = (packaging::readme_example("python")?, Command::new(&python));
        packaging::check_printed(run.args(["-c", &example]).current_dir(away), &example, "  # ")?;
    }
    Ok(())
}

/// Builds the wheel with a profile of cargo's, and returns the interpreter that then has it.
pub fn install_wheel(profile: &str) -> Result<PathBuf> {
    let python = tools()?;
    let mut pip = module(&python, "pip install --quiet --force-reinstall --no-deps");
    process::run(pip.arg(build_wheel(&python, profile, "wheels")?))?;
    Ok(python)
}

fn build_wheel(tools: &Path, profile: &str, folder: &str) -> Result<PathBuf> {
    let (mut build, wheels) =
        (module(tools, "maturin build --quiet --locked --profile"), scratch(folder)?);
    process::run(build.arg(profile).arg("--out").arg(&wheels))?;
    only_file(&wheels)
}

/// The interpreter of an environment with the development tools, which is kept between runs.
fn tools() -> Result<PathBuf> {
    let python = new_environment(&target_directory().join("xtask/venv"))?;
    process::run(&mut module(
        &python,
        "pip install --quiet --no-compile -r python/requirements-dev.txt",
    ))?;
    Ok(python)
}

fn new_environment(folder: &Path) -> Result<PathBuf> {
    if !folder.join("bin/pip").exists() {
        process::require("python3", "apt-get install python3-venv")?;
        process::run(Command::new("python3").args(["-m", "venv"]).arg(folder))?;
    }
    Ok(folder.join("bin/python"))
}

fn module(python: &Path, arguments: &str) -> Command {
    let mut command = Command::new(python);
    command.current_dir(root()).arg("-m").args(arguments.split_whitespace());
    command.env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    command
}

fn only_file(folder: &Path) -> Result<PathBuf> {
    Ok(fs::read_dir(folder)?.next().context("maturin built nothing")??.path())
}
