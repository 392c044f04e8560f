//! Installing the C library, and testing it from C and C++.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::header;
use crate::process::{self, cargo, root, scratch};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Each program's compiler, standard and source.
const PROGRAMS: [[&str; 3]; 2] =
    [["cc", "-std=c99", "examples/parity.c"], ["c++", "-std=c++14", "tests/api.cpp"]];

const WARNINGS: [&str; 5] = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"];

/// A file of the crate nimfield-capi.
pub fn source(name: &str) -> PathBuf {
    root().join("crates/nimfield-capi").join(name)
}

/// Builds the library in a cargo profile, and lays it out under `prefix`.
pub fn install(prefix: &Path, profile: &str) -> Result<()> {
    let lib = prefix.join("lib");
    for folder in [prefix.join("include"), lib.join("pkgconfig")] {
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {folder:?}"))?;
    }
    let (archive, system_libraries) = build(profile)?;
    let description = fs::read_to_string(source("nimfield.pc.in"))?
        .replace("@VERSION@", VERSION)
        .replace("@SYSTEM_LIBRARIES@", &system_libraries);
    replace(&lib.join("libnimfield.a"), &fs::read(&archive)?)?;
    replace(&lib.join("libnimfield.so"), &fs::read(archive.with_extension("so"))?)?;
    replace(&lib.join("pkgconfig/nimfield.pc"), description.as_bytes())?;
    replace(&prefix.join("include/nimfield.h"), &fs::read(header::path())?)
}

/// Installs a debug build in a scratch folder, and runs each program on both kinds of library.
pub fn test() -> Result<()> {
    process::require("pkg-config", "apt-get install pkg-config")?;
    let prefix = scratch("capi")?;
    install(&prefix, "dev")?;
    // Paths relative to the prefix have no spaces, so pkg-config's answers split simply.
    let pkg_config = |arguments: &[&str]| {
        let mut command = Command::new("pkg-config");
        command.current_dir(&prefix).env("PKG_CONFIG_PATH", "lib/pkgconfig");
        process::read(command.args(arguments).arg("nimfield"))
    };
    let compile_flags = pkg_config(&["--cflags"])?;
    let version = pkg_config(&["--modversion"])?;
    let shared = pkg_config(&["--libs"])? + " -Wl,-rpath,$ORIGIN/lib";
    // With no run path, this program would not start if it needed the shared library.
    let archive =
        format!("lib/libnimfield.a -Wl,--as-needed {}", pkg_config(&["--static", "--libs"])?);

    for [compiler, standard, program] in PROGRAMS {
        let compiler = || {
            let mut command = Command::new(compiler);
            command.current_dir(&prefix);
            command
        };
        process::run(
            compiler()
                .args([standard, &format!("-DEXPECTED_VERSION={:?}", version.trim())])
                .args(WARNINGS)
                .args(compile_flags.split_whitespace())
                .args(["-c", "-o", "program.o"])
                .arg(source(program)),
        )?;
        for (name, link_flags) in [("shared", &shared), ("static", &archive)] {
            process::run(
                compiler().args(["program.o", "-o", name]).args(link_flags.split_whitespace()),
            )?;
            process::run(Command::new(prefix.join(name)).env_remove("LD_LIBRARY_PATH"))?;
        }
    }
    Ok(())
}

/// Returns the static library, which has the shared one beside it, and what it must be linked with.
fn build(profile: &str) -> Result<(PathBuf, String)> {
    let output = process::read(
        cargo("rustc --package nimfield-capi --message-format json")
            .args(["--profile", profile, "--", "--print", "native-static-libs"])
            .arg("-Clink-arg=-Wl,-soname,libnimfield.so"),
    )
    .context("`cargo build --package nimfield-capi` shows the compiler's errors")?;
    let messages: Vec<Value> =
        output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let archive = messages
        .iter()
        .filter_map(|message| message["filenames"].as_array())
        .flatten()
        .find_map(|file| file.as_str().filter(|file| file.ends_with("libnimfield_capi.a")))
        .context("cargo built no static library")?;
    let system_libraries = messages
        .iter()
        .find_map(|note| note["message"]["message"].as_str()?.strip_prefix("native-static-libs: "))
        .context("rustc named no system libraries")?;
    Ok((archive.into(), system_libraries.into()))
}

/// Writes a file by renaming, so that running programs keep the library that they mapped.
fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("new");
    fs::write(&draft, contents)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {path:?}"))
}
