//! Whether Rust and C programs written against the release still build.
//!
//! What needs neither history nor a tool is checked by the tests named `released`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::capi;
use crate::history::{RELEASE, git, require_release};
use crate::process::{self, cargo, scratch, target_directory};

/// The crates with a public Rust API. That of nimfield-tables is internal.
const LIBRARIES: [&str; 6] = [
    "nimfield",
    "nimfield-algebra",
    "nimfield-big",
    "nimfield-bulk",
    "nimfield-core",
    "nimfield-games",
];

/// Runs the checks, quickest first, and stops at the first that fails.
pub fn check() -> Result<()> {
    require_release()?;
    let prefix = scratch("compatibility")?;
    capi::install(&prefix, "dev")?;
    let path = format!("{RELEASE}:crates/nimfield-capi/include/nimfield.h");
    let header = process::read(git().args(["show", &path]))?;
    ensure!(functions(&header).count() > 100, "the released header's functions were not found");
    check_symbols(&prefix, &header)?;
    check_header(&prefix, &header)?;
    check_rust_api()
}

/// The names that a header declares.
fn functions(header: &str) -> impl Iterator<Item = &str> {
    let code = header.lines().filter(|line| !line.trim_start().starts_with(['/', '*', '#']));
    let names = code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    names.filter(|name| name.starts_with("nimfield_"))
}

fn check_symbols(prefix: &Path, header: &str) -> Result<()> {
    let mut nm = Command::new("nm");
    nm.args(["--dynamic", "--defined-only"]).arg(prefix.join("lib/libnimfield.so"));
    let table = process::read(&mut nm)?;
    let exported = Vec::from_iter(table.lines().filter_map(|line| line.split(' ').next_back()));
    let lost = Vec::from_iter(functions(header).filter(|symbol| !exported.contains(symbol)));
    ensure!(lost.is_empty(), "libnimfield.so no longer exports {}", lost.join(", "));
    Ok(())
}

/// Compiles the released header after the current one, since C lets a function be declared twice
/// only with the same type.
fn check_header(prefix: &Path, header: &str) -> Result<()> {
    // An enum cannot be defined twice, so the released one is renamed, as is the include guard.
    let mut released =
        header.replace("NIMFIELD_", "RELEASED_").replace("enum nimfield_", "enum released_");
    // Nor can a struct, and a renamed one would be another type. So its text must be the same.
    let current = fs::read_to_string(prefix.join("include/nimfield.h"))?;
    for (start, _) in header.match_indices("typedef struct") {
        let rest = &header[start..];
        if rest.lines().next().is_some_and(|line| !line.ends_with(';')) {
            let body = rest.find('}').context("a struct has no end")?;
            let definition =
                &rest[..=body + rest[body..].find(';').context("a struct has no end")?];
            ensure!(current.contains(definition), "this struct has changed: {definition}");
            released = released.replace(definition, "");
        }
    }
    fs::write(prefix.join("released.h"), &released)?;

    let mut program = String::from("#include \"include/nimfield.h\"\n");
    for symbol in functions(header) {
        program += &format!("_Static_assert(sizeof &{symbol}, \"{symbol} is gone\");\n");
    }
    program += "#include \"released.h\"\n";
    let constants = released.lines().filter_map(|line| line.trim().strip_prefix("RELEASED_"));
    for (name, _) in constants.filter_map(|constant| constant.split_once(" = ")) {
        program += &format!(
            "_Static_assert((int)NIMFIELD_{name} == (int)RELEASED_{name}, \"{name} changed\");\n"
        );
    }
    fs::write(prefix.join("both.c"), program)?;
    let mut cc = Command::new("cc");
    cc.current_dir(prefix).args(["-std=c11", "-pedantic-errors", "-fsyntax-only", "both.c"]);
    process::run(&mut cc).context("nimfield.h no longer agrees with the released header")
}

fn check_rust_api() -> Result<()> {
    process::require("cargo-semver-checks", "cargo install --locked cargo-semver-checks@0.51.0")?;
    // With the kind of release stated, no version number can excuse a break.
    let mut check = cargo("semver-checks --all-features --release-type minor --baseline-rev");
    check.arg(RELEASE).args(LIBRARIES.iter().flat_map(|name| ["--package", name]));
    // Left to itself, the tool builds the dependencies afresh for each side of each crate.
    check.env("CARGO_TARGET_DIR", target_directory().join("xtask/semver"));
    process::run(&mut check).context("the Rust API fails the comparison with the release")
}
