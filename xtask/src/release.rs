//! What a stranger meets: single features, licences, packages, and installing from outside.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::{self, cargo, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Crates that only the command line needs.
const COMMAND_LINE_ONLY: [&str; 5] = ["clap", "encoding_rs_io", "indicatif", "png", "rustyline"];

/// The workspace's published packages, as `cargo metadata` describes them.
fn published() -> Result<Vec<Value>> {
    let metadata = process::read(&mut cargo("metadata --no-deps --format-version 1"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    Ok(packages.iter().filter(|package| package["publish"].is_null()).cloned().collect())
}

/// Checks each feature of the library alone, and what the features keep out of a build.
pub fn features() -> Result<()> {
    let packages = published()?;
    let library = packages.iter().find(|package| package["name"] == "nimfield");
    let features = library.and_then(|package| package["features"].as_object());
    for feature in
        features.context("nimfield has no features")?.keys().map(String::as_str).chain([""])
    {
        let mut check = cargo("clippy --quiet --package nimfield --no-default-features --features");
        process::run(check.args([feature, "--", "-D", "warnings"]))?;
    }
    refuse("--all-features", &COMMAND_LINE_ONLY)?;
    refuse("", &["nimfield-games"])?;
    refuse("--no-default-features", &["rayon", "rayon-core", "std", "use_std"])
}

/// Fails if the library's dependency tree has a package or a feature of one of these names.
fn refuse(features: &str, names: &[&str]) -> Result<()> {
    // Build scripts and macros run in the compiler, so they are free to use std.
    let mut tree =
        cargo(&format!("tree --package nimfield {features} --edges normal,no-proc-macro"));
    let tree = process::read(tree.args(["--prefix", "none", "--format", "{p} {f}"]))?;
    let leak = tree.lines().find(|line| line.split([' ', ',']).any(|word| names.contains(&word)));
    leak.map_or(Ok(()), |line| {
        anyhow::bail!("with features `{features}`, nimfield pulls in {line}")
    })
}

/// Checks the licences of all dependencies.
pub fn licences() -> Result<()> {
    process::require("cargo-deny", "cargo install --locked cargo-deny")?;
    process::run(&mut cargo("deny --workspace --all-features check licenses"))
}

/// Packages every crate, then installs and builds from the packages and from git, away from here.
pub fn install() -> Result<()> {
    let packages = published()?;
    let names = Vec::from_iter(packages.iter().filter_map(|package| package["name"].as_str()));
    let away = tempfile::tempdir()?;
    let away = away.path();
    // Cargo caches packages by folder and version, so in a used folder it would verify old ones.
    let mut package = cargo("package");
    package.args(names.iter().flat_map(|name| ["--package", name]));
    process::run(package.env("CARGO_TARGET_DIR", away.join("target")))?;

    let outside = |arguments: &str| {
        let mut command = cargo(arguments);
        command.current_dir(away).env("CARGO_TARGET_DIR", away.join("target"));
        command
    };
    let mut from_packages = outside("install --debug --root packaged --path");
    from_packages.arg(format!("nimfield-cli-{VERSION}"));
    for name in names {
        let archive = away.join(format!("target/package/{name}-{VERSION}.crate"));
        process::run(Command::new("tar").arg("-xzf").arg(archive).current_dir(away))?;
        let unpacked = away.join(format!("{name}-{VERSION}"));
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(unpacked.join(file).is_file(), "the package {name} lacks {file}");
        }
        // The packages are not published yet, so they stand in for one another.
        from_packages.arg("--config").arg(format!("patch.crates-io.{name}.path={unpacked:?}"));
    }
    process::run(&mut from_packages)?;
    assert_multiplies(&away.join("packaged"))?;

    let url = format!("file://{}", root().canonicalize()?.display());
    process::run(outside("install --debug --locked --root cloned nimfield-cli --git").arg(&url))?;
    assert_multiplies(&away.join("cloned"))?;

    process::run(&mut outside("new --quiet --vcs none stranger"))?;
    process::run(outside("add --manifest-path stranger/Cargo.toml nimfield --git").arg(&url))?;
    let readme = fs::read_to_string(root().join("README.md"))?;
    let example = readme.split_once("```rust\n").and_then(|(_, rest)| rest.split_once("```"));
    let (example, _) = example.context("the README has no example")?;
    fs::write(away.join("stranger/src/main.rs"), format!("fn main() {{\n{example}}}\n"))?;
    process::run(&mut outside("run --manifest-path stranger/Cargo.toml"))
}

fn assert_multiplies(prefix: &Path) -> Result<()> {
    let product =
        process::read(Command::new(prefix.join("bin/nimfield")).args(["mul", "6", "13"]))?;
    ensure!(product == "15\n", "the installed program says 6 * 13 = {product:?}");
    Ok(())
}
