//! Checks that run no test.

use anyhow::Result;

use crate::process::{self, cargo};

/// Checks the formatting of all code and lints the workspace, stopping at the first failure.
pub fn workspace() -> Result<()> {
    process::require("rustfmt", "rustup component add rustfmt")?;
    require_clippy()?;
    run_each(&[
        "fmt --all --check",
        "fmt --check --manifest-path benches/peers/Cargo.toml",
        "fmt --check --manifest-path fuzz/Cargo.toml",
        "clippy --workspace --all-targets -- -D warnings",
        "check --workspace",
    ])?;
    process::run(cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}

/// Lints the crates that are workspaces of their own, and so share no build with the rest.
pub fn detached() -> Result<()> {
    require_clippy()?;
    run_each(&[
        "clippy --manifest-path fuzz/Cargo.toml --no-default-features -- -D warnings",
        "clippy --manifest-path benches/peers/Cargo.toml --all-targets --all-features -- -D warnings",
    ])
}

fn run_each(commands: &[&str]) -> Result<()> {
    commands.iter().try_for_each(|arguments| process::run(&mut cargo(arguments)))
}

/// Fails unless the toolchain has clippy.
pub fn require_clippy() -> Result<()> {
    process::require("cargo-clippy", "rustup component add clippy")
}
