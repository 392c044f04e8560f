//! Checks that run no test.

use anyhow::{Result, ensure};

use crate::process::{self, cargo};

/// Runs the checks, and stops at the first that fails.
pub fn run() -> Result<()> {
    process::require("rustfmt", "rustup component add rustfmt")?;
    require_clippy()?;
    for arguments in [
        "fmt --all --check",
        "clippy --workspace --all-targets -- -D warnings",
        "check --workspace --all-targets",
        "check --package nimfield --no-default-features",
        "fmt --check --manifest-path benches/peers/Cargo.toml",
        "clippy --manifest-path benches/peers/Cargo.toml --all-targets --all-features -- -D warnings",
    ] {
        process::run(&mut cargo(arguments))?;
    }
    process::run(cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    check_minimal_dependencies()
}

/// Fails unless the toolchain has clippy.
pub fn require_clippy() -> Result<()> {
    process::require("cargo-clippy", "rustup component add clippy")
}

fn check_minimal_dependencies() -> Result<()> {
    // Build scripts and macros run in the compiler, so they are free to use std.
    let tree = process::read(
        cargo("tree --package nimfield --no-default-features --target all")
            .args(["--edges", "normal,no-proc-macro", "--prefix", "none"])
            .args(["--format", "{p} {f}"]),
    )?;
    let leaks = Vec::from_iter(tree.lines().filter(|line| needs_rayon_or_std(line)));
    ensure!(
        leaks.is_empty(),
        "without default features, nimfield still needs rayon or std:\n{}",
        leaks.join("\n")
    );
    Ok(())
}

/// Judges a line of `cargo tree`: a package, its version and its features.
fn needs_rayon_or_std(line: &str) -> bool {
    line.split([' ', ',']).any(|word| matches!(word, "rayon" | "rayon-core" | "std" | "use_std"))
}

#[cfg(test)]
mod tests {
    use super::needs_rayon_or_std;

    #[test]
    fn rayon_and_std_features_are_leaks_but_lookalikes_are_not() {
        assert!(needs_rayon_or_std("rayon v1.12.0 "));
        assert!(needs_rayon_or_std("memchr v2.8.0 alloc,std"));
        assert!(!needs_rayon_or_std("spin v0.9.8 no_std"));
        assert!(!needs_rayon_or_std("nimfield v0.1.0 (/std/nimfield) "));
    }
}
