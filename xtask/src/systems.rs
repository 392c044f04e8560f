//! Windows and macOS, as far as a Linux machine can try them.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::platforms::Target;
use crate::process::{self, cargo, root, scratch, target_directory};
use crate::{capi, cross, lint};

const CHECKED: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
const UNDER_WINE: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";

/// Runs clippy on the library, the program and the C library, for each system.
pub fn check() -> Result<()> {
    lint::require_clippy()?;
    let mut clippy = cargo("clippy --quiet --package nimfield-cli --package nimfield-capi");
    for triple in CHECKED {
        cross::require_target(&Target { triple, gnu: None })?;
        clippy.args(["--target", triple]);
    }
    process::run(clippy.args(["--", "-D", "warnings"]))
}

/// Runs the crates' tests, which run the program, and then the C example, as Windows programs.
pub fn test_under_wine() -> Result<()> {
    // Debian's package wine64 puts nothing on the path.
    let wine = env::var_os("WINE").map_or("/usr/lib/wine/wine64".into(), PathBuf::from);
    process::require(&wine.to_string_lossy(), "apt-get install wine64")?;
    process::require(COMPILER, "apt-get install gcc-mingw-w64-x86-64")?;
    let folder = scratch("wine")?;
    let mut shim = Command::new(COMPILER);
    shim.arg(root().join("xtask/wine/bcryptprimitives.c")).current_dir(&folder);
    process::run(shim.args(["-shared", "-o", "bcryptprimitives.dll", "-ladvapi32"]))?;

    let built = target_directory().join(UNDER_WINE).join("debug");
    let in_wine = |mut command: Command| {
        command.env("WINEPREFIX", folder.join("prefix")).env("WINEDEBUG", "-all");
        command.env("WINEPATH", format!("{};{}", folder.display(), built.display()));
        command.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", &wine);
        command.env("RUSTC_BOOTSTRAP", "1").env("RUST_BACKTRACE", "0");
        command
    };
    // Wine reports the making of its prefix on the standard error of the first program.
    process::read(in_wine(Command::new(&wine)).args(["wineboot", "--init"]))?;
    let for_windows = format!("--quiet --target {UNDER_WINE} -Zbuild-std=std,panic_unwind");
    process::run(&mut in_wine(cargo(&format!("test --no-fail-fast {for_windows}"))))?;
    process::run(&mut in_wine(cargo(&format!("build --profile test {for_windows}"))))?;

    let mut example = Command::new(COMPILER);
    example.arg(capi::source("examples/parity.c")).arg("-I").arg(capi::source("include"));
    example.arg(built.join("nimfield_capi.dll")).args(["-o", "parity.exe"]);
    process::run(example.current_dir(&folder))?;
    process::run(in_wine(Command::new(&wine)).arg(folder.join("parity.exe")))
}
