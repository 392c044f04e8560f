//! What is shipped: each feature alone, the licences, and installing the packages from outside.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::capi;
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

/// The first block of code in this language in the README.
pub fn readme_example(language: &str) -> Result<String> {
    example_in(&root().join("README.md"), language)
}

fn example_in(readme: &Path, language: &str) -> Result<String> {
    let readme = fs::read_to_string(readme)?;
    let block =
        readme.split(&format!("```{language}\n")).nth(1).and_then(|rest| rest.split_once("```"));
    Ok(block.with_context(|| format!("the README has no {language} example"))?.0.into())
}

/// Fails unless the command prints what the comments at the ends of the example's lines say.
pub fn check_printed(command: &mut Command, example: &str, comment: &str) -> Result<()> {
    let promised = example.lines().filter_map(|line| Some(line.split_once(comment)?.1));
    let (promised, printed) = (Vec::from_iter(promised), process::read(command)?);
    ensure!(
        !promised.is_empty() && printed.lines().eq(promised),
        "{command:?} printed {printed:?}"
    );
    Ok(())
}

/// The repository's own URL, and a clone from it in `away`.
pub fn clone_into(away: &Path) -> Result<(String, PathBuf)> {
    let url = format!("file://{}", root().canonicalize()?.display());
    process::run(Command::new("git").args(["clone", "--quiet", &url, "clone"]).current_dir(away))?;
    Ok((url, away.join("clone")))
}

/// Away from the checkout, installs all but Python's package from packages and from git, and runs
/// the README's examples on each.
pub fn install() -> Result<()> {
    let away = tempfile::tempdir()?;
    let away = away.path();
    let outside = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace());
        command.current_dir(away).env("CARGO_TARGET_DIR", away.join("target"));
        command
    };
    let (patches, (url, clone)) = (unpack_crates(away)?, clone_into(away)?);

    let program = format!("install --debug --root packaged --path nimfield-cli-{VERSION}");
    process::run(outside("cargo", &program).args(&patches))?;
    process::run(
        outside("cargo", "install --debug --locked --root cloned nimfield-cli --git").arg(&url),
    )?;
    let unpacked = away.join(format!("nimfield-capi-{VERSION}"));
    for (prefix, sources, patches) in
        [("packaged", &unpacked, &patches[..]), ("cloned", &clone, &[])]
    {
        let (prefix, mut build) = (away.join(prefix), outside("cargo", "cinstall --profile dev"));
        capi::install_by(build.args(patches).current_dir(sources), &prefix)?;
        check_program(&prefix)?;
        let mut cc = outside("cc", "-I include -L lib");
        process::run(
            cc.current_dir(&prefix).arg(unpacked.join("examples/parity.c")).arg("-lnimfield"),
        )?;
        process::run(
            Command::new(prefix.join("a.out")).env("LD_LIBRARY_PATH", prefix.join("lib")),
        )?;
    }

    process::run(&mut outside("cargo", "new --quiet --vcs none stranger"))?;
    process::run(
        outside("cargo", "add --manifest-path stranger/Cargo.toml nimfield --git").arg(&url),
    )?;
    let example = readme_example("rust")?;
    fs::write(away.join("stranger/src/main.rs"), format!("fn main() {{\n{example}}}\n"))?;
    process::run(&mut outside("cargo", "run --manifest-path stranger/Cargo.toml"))?;

    // npm installs no subfolder of a repository, so the way from git is to pack a clone.
    process::run(outside("npm", "pack --silent ./js --pack-destination ..").current_dir(&clone))?;
    fs::write(away.join("package.json"), "{}")?;
    process::run(&mut outside(
        "npm",
        &format!("install --offline --no-audit nimfield-{VERSION}.tgz"),
    ))?;
    for readme in [root().join("README.md"), away.join("node_modules/nimfield/README.md")] {
        let example = example_in(&readme, "js")?;
        let mut node = outside("node", "--input-type=module --eval");
        check_printed(node.arg(&example), &example, " // ")?;
    }
    Ok(())
}

/// Packages every crate, and unpacks it in `away`. They are not published yet, so this gives
/// cargo's arguments that make them stand in for one another.
fn unpack_crates(away: &Path) -> Result<Vec<String>> {
    let packages = published()?;
    let names = Vec::from_iter(packages.iter().filter_map(|package| package["name"].as_str()));
    // Cargo caches packages by folder and version, so in a used folder it would verify old ones.
    let (mut package, mut patches) = (cargo("package"), Vec::new());
    package.args(names.iter().flat_map(|name| ["--package", name]));
    process::run(package.env("CARGO_TARGET_DIR", away.join("target")))?;
    for name in names {
        let archive = away.join(format!("target/package/{name}-{VERSION}.crate"));
        process::run(Command::new("tar").arg("-xzf").arg(archive).current_dir(away))?;
        let unpacked = away.join(format!("{name}-{VERSION}"));
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(unpacked.join(file).is_file(), "the package {name} lacks {file}");
        }
        let readme = fs::read_to_string(unpacked.join("README.md"))?;
        ensure!(!readme.contains("]("), "the README of {name} has a link, which may be dead there");
        patches.push(format!("--config=patch.crates-io.{name}.path={unpacked:?}"));
    }
    Ok(patches)
}

fn check_program(prefix: &Path) -> Result<()> {
    for example in readme_example("console")?.split("$ nimfield ").skip(1) {
        let (arguments, promised) = example.split_once('\n').context("a command has no output")?;
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("bin/nimfield {arguments}")).current_dir(prefix);
        let printed = process::read(&mut shell)?;
        ensure!(printed == promised, "the installed `nimfield {arguments}` printed {printed:?}");
    }
    Ok(())
}
