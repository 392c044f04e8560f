//! Installing the C library, and testing it from C and C++.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{self, cargo, root, scratch};

const SONAME: &str = concat!("libnimfield.so.", env!("CARGO_PKG_VERSION_MAJOR"));

/// Each program's compiler, standard and source.
const PROGRAMS: [[&str; 3]; 6] = [
    ["cc", "-std=c99", "examples/parity.c"],
    ["c++", "-std=c++14", "tests/api.cpp"],
    ["c++", "-std=c++17", "tests/bases.cpp"],
    ["c++", "-std=c++17", "tests/codes.cpp"],
    ["c++", "-std=c++17", "tests/operations.cpp"],
    ["c++", "-std=c++17", "tests/sketches.cpp"],
];

const WARNINGS: [&str; 5] = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"];

/// A file of the crate nimfield-capi.
pub fn source(name: &str) -> PathBuf {
    root().join("crates/nimfield-capi").join(name)
}

/// Builds the library in a cargo profile, and lays it out under `prefix`.
pub fn install(prefix: &Path, profile: &str) -> Result<()> {
    install_by(cargo("cinstall").args(["--profile", profile]), prefix)
}

/// Installs debug builds in scratch folders, and runs each program on the shared library, on the
/// static one, and on one that AddressSanitizer watches.
pub fn test() -> Result<()> {
    process::require("pkg-config", "apt-get install pkg-config")?;
    let prefix = scratch("capi")?;
    install(&prefix, "dev")?;
    install_sanitised(&prefix.join("sanitised"))?;
    // Paths relative to the prefix have no spaces, so pkg-config's answers split simply.
    let pkg_config = |arguments: &[&str]| {
        let mut command = Command::new("pkg-config");
        command.current_dir(&prefix).env("PKG_CONFIG_PATH", "lib/pkgconfig");
        process::read(command.args(arguments).arg("nimfield"))
    };
    let compile_flags = pkg_config(&["--cflags"])?;
    let version = pkg_config(&["--modversion"])?;
    let shared = pkg_config(&["--libs"])? + " -Wl,-rpath,$ORIGIN/lib";
    // With no run path, these programs would not start if they needed the shared library.
    let system = format!("-Wl,--as-needed {}", pkg_config(&["--static", "--libs"])?);
    let archive = format!("lib/libnimfield.a {system}");
    // The run-time library replaces `malloc`, so the programs' own code needs no second compilation.
    let sanitised = format!("-fsanitize=address sanitised/lib/libnimfield.a {system}");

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
        for (name, flags) in [("shared", &shared), ("static", &archive), ("watched", &sanitised)] {
            process::run(
                compiler().args(["program.o", "-o", name]).args(flags.split_whitespace()),
            )?;
            process::run(Command::new(prefix.join(name)).env_remove("LD_LIBRARY_PATH"))?;
        }
    }
    check_soname(&prefix.join("shared"))
}

fn install_sanitised(prefix: &Path) -> Result<()> {
    let mut command = cargo("cinstall --profile dev --library-type staticlib");
    // With other flags, a shared folder would be rebuilt each time.
    command.arg("--target-dir").arg(process::target_directory().join("xtask/capi-sanitised"));
    command.env("RUSTC_BOOTSTRAP", "1");
    command.env("RUSTFLAGS", "-Zsanitizer=address -Zexternal-clangrt");
    install_by(&mut command, prefix)
}

fn check_soname(program: &Path) -> Result<()> {
    let needs = process::read(Command::new("readelf").arg("--dynamic").arg(program))?;
    ensure!(needs.contains(&format!("[{SONAME}]")), "a program does not name {SONAME}:\n{needs}");
    Ok(())
}

/// cargo-c overwrites files, so it installs to one side. Renaming them into place then lets running
/// programs keep the library that they mapped.
pub fn install_by(cinstall: &mut Command, prefix: &Path) -> Result<()> {
    process::require("cargo-cinstall", "cargo install --locked cargo-c")?;
    let prefix = path::absolute(prefix)?;
    fs::create_dir_all(&prefix).with_context(|| format!("cannot create {prefix:?}"))?;
    let stage =
        tempfile::tempdir_in(&prefix).with_context(|| format!("cannot write {prefix:?}"))?;
    // cargo-c copies files after cargo's own lock has ended, and CI runs two installations at once.
    fs::create_dir_all(process::target_directory())?;
    let turn = File::create(process::target_directory().join("cinstall.lock"))?;
    turn.lock()?;
    cinstall.args(["--package", "nimfield-capi", "--libdir", "lib"]);
    process::run(cinstall.arg("--prefix").arg(&prefix).arg("--destdir").arg(stage.path()))?;
    let staged = stage.path().join(PathBuf::from_iter(prefix.components().filter(is_named)));
    make_relocatable(&staged.join("lib/pkgconfig/nimfield.pc"))?;
    move_files(&staged, &prefix)
}

fn is_named(component: &path::Component) -> bool {
    matches!(component, path::Component::Normal(_) | path::Component::ParentDir)
}

fn make_relocatable(description: &Path) -> Result<()> {
    let text = fs::read_to_string(description).context("cargo-c wrote no nimfield.pc")?;
    let lines = text.lines().filter(|line| !line.starts_with("prefix="));
    let rest = String::from_iter(lines.flat_map(|line| [line, "\n"]));
    Ok(fs::write(description, format!("prefix=${{pcfiledir}}/../..\n{rest}"))?)
}

fn move_files(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).with_context(|| format!("cannot create {to:?}"))?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let place = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            move_files(&entry.path(), &place)?;
        } else {
            fs::rename(entry.path(), &place).with_context(|| format!("cannot write {place:?}"))?;
        }
    }
    Ok(())
}
