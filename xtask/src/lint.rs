//! Checks that run no test.

use anyhow::Result;

use crate::process::{self, cargo};

/// Runs the checks, and stops at the first that fails.
pub fn run() -> Result<()> {
    process::require("rustfmt", "rustup component add rustfmt")?;
    require_clippy()?;
    for arguments in [
        "fmt --all --check",
        "clippy --workspace --all-targets -- -D warnings",
        "check --workspace",
        "fmt --check --manifest-path benches/peers/Cargo.toml",
        "fmt --check --manifest-path fuzz/Cargo.toml",
        "clippy --manifest-path fuzz/Cargo.toml --no-default-features -- -D warnings",
        "clippy --manifest-path benches/peers/Cargo.toml --all-targets --all-features -- -D warnings",
    ] {
        process::run(&mut cargo(arguments))?;
    }
    process::run(cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}

/// Fails unless the toolchain has clippy.
pub fn require_clippy() -> Result<()> {
    process::require("cargo-clippy", "rustup component add clippy")
}
