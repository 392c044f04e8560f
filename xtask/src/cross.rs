//! Building and running, on a platform, the code that differs from one CPU to the next.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::lint;
use crate::platforms::{Build, Platform, Runner, Target};
use crate::process::{self, cargo, root};

/// Tests each platform, and stops at the first that fails.
pub fn run(platforms: &[&Platform]) -> Result<()> {
    let host = rustc_print(&["host-tuple"])?;
    // A missing tool should show before minutes of tests, not after them.
    lint::require_clippy()?;
    platforms.iter().try_for_each(|platform| require_tools(platform, &host))?;
    for platform in platforms {
        let start = Instant::now();
        test(platform, &host).with_context(|| format!("{} failed", platform.name))?;
        eprintln!("== {} passed in {} s\n", platform.name, start.elapsed().as_secs());
    }
    Ok(())
}

fn test(platform: &Platform, host: &str) -> Result<()> {
    let on_core = |task: &str| {
        let mut command =
            cargo_for(platform, host, &format!("{task} --quiet --package nimfield-core"))?;
        if let Some(features) = platform.features {
            command.args(["--no-default-features", "--features", features]);
        }
        anyhow::Ok(command)
    };
    if platform.runner == Runner::Nothing {
        return process::run(&mut on_core("build")?);
    }
    // `lint` never sees the code of another architecture or feature set.
    if platform.build == Build::Test {
        process::run(on_core("clippy")?.args(["--", "-D", "warnings"]))?;
    }
    let mut tests = on_core("test")?;
    tests.args(platform.suites.split(' '));
    // The algebra's tests would turn the core's default features back on.
    if platform.features.is_none() && platform.build != Build::Unoptimised {
        tests.args(["--package", "nimfield-algebra", "--test", "portability"]);
    }
    let report = process::read(&mut tests)?;
    print!("{report}");
    // Cargo counts a filter that matches nothing as a success.
    ensure!(!report.contains("ok. 0 passed"), "`{}` ran no test", platform.suites);
    // A module has no environment, from which the suite would learn what it must detect.
    let tested = format!("back ends tested: {:?}", platform.backends);
    ensure!(platform.runner != Runner::Node || report.contains(&tested), "expected {tested}");
    Ok(())
}

/// A cargo command that builds for the platform and runs on it.
fn cargo_for(platform: &Platform, host: &str, arguments: &str) -> Result<Command> {
    let triple = platform.target.map_or(host, |target| target.triple);
    let setting =
        |name: &str| format!("CARGO_TARGET_{}_{name}", triple.to_uppercase().replace('-', "_"));
    let mut command = cargo(arguments);
    // Naming the host as a target rebuilds every dependency, but keeps flags off build scripts.
    if platform.target.is_some() || platform.build == Build::AddressSanitizer {
        command.args(["--target", triple]);
    }
    match platform.build {
        Build::Test => &mut command,
        Build::StaticRelease => {
            command.arg("--release").env(setting("RUSTFLAGS"), "-Ctarget-feature=+crt-static")
        }
        Build::Unoptimised => {
            command.args(["--config", "profile.test.package.nimfield-core.opt-level=0"])
        }
        // The core never allocates, and a test leaks the back ends that it makes on purpose.
        Build::AddressSanitizer => command
            .env("ASAN_OPTIONS", "detect_leaks=0")
            .env("RUSTC_BOOTSTRAP", "1")
            .env(setting("RUSTFLAGS"), "-Zsanitizer=address"),
        // An unoptimised standard library crawls under emulation, and a fully optimised one
        // takes long to build.
        Build::FromSource(crates) => command
            .env("RUSTC_BOOTSTRAP", "1")
            .args([&format!("-Zbuild-std={crates}"), "--release"])
            .args(["--config", "profile.release.opt-level=1"])
            .args(["--config", "profile.release.overflow-checks=true"]),
    };
    let cross_prefix = gnu_tools(platform, host).map(|(prefix, _)| prefix);
    command.envs(cross_prefix.map(|prefix| (setting("LINKER"), format!("{prefix}-gcc"))));
    match platform.runner {
        Runner::Qemu { program, cpu } => {
            // The guest's loader would prefer a 32-bit libc of the host's, and hang with it.
            let libraries = cross_prefix.map_or_else(String::new, |prefix| {
                format!(" -L /usr/{prefix} -E LD_LIBRARY_PATH=/usr/{prefix}/lib")
            });
            command.env(setting("RUNNER"), format!("{program} -cpu {cpu}{libraries}"));
        }
        Runner::Bochs(cpu) => {
            command.env(setting("RUNNER"), root().join("xtask/bochs/run"));
            command.env("BOCHS", bochs_directory()?).env("CPU", cpu);
        }
        Runner::Node => {
            let host = root().join("xtask/wasm/run.mjs");
            command.arg("--config").arg(format!("target.{triple}.runner=['node', {host:?}]"));
            enable_simd128(&mut command).env("RUSTC_BOOTSTRAP", "1");
        }
        _ => {}
    }
    if !platform.backends.is_empty() {
        command.env("NIMFIELD_BACKENDS", platform.backends.join(","));
    }
    // The suites panic on purpose, and an emulator is slow to trace each one.
    command.env("RUST_BACKTRACE", "0");
    Ok(command)
}

fn gnu_tools(platform: &Platform, host: &str) -> Option<(&'static str, &'static str)> {
    platform.target.filter(|target| target.triple != host)?.gnu
}

fn require_tools(platform: &Platform, host: &str) -> Result<()> {
    match platform.runner {
        Runner::Qemu { program, .. } => process::require(program, "apt-get install qemu-user")?,
        Runner::Bochs(_) => drop(bochs_directory()?),
        Runner::Node => process::require("node", "apt-get install nodejs")?,
        Runner::Directly | Runner::Nothing => {}
    }
    if let Some((prefix, packages)) = gnu_tools(platform, host) {
        process::require(&format!("{prefix}-gcc"), &format!("apt-get install {packages}"))?;
    }
    // Cargo itself says how to install the standard library's source.
    if let Some(target) = platform.target
        && !matches!(platform.build, Build::FromSource(_))
    {
        require_target(target)?;
    }
    Ok(())
}

pub fn require_target(Target { triple, .. }: &Target) -> Result<()> {
    ensure!(
        Path::new(&rustc_print(&["target-libdir", "--target", triple])?).is_dir(),
        "Rust's library for {triple} is missing; install it with `rustup target add {triple}`"
    );
    Ok(())
}

/// The user's `RUSTFLAGS` would take the place of this flag.
pub fn enable_simd128(cargo: &mut Command) -> &mut Command {
    let flags = "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS";
    cargo.env_remove("RUSTFLAGS").env(flags, "-Ctarget-feature=+simd128")
}

/// Where `xtask/bochs/setup` put the emulator and its Linux kernel.
fn bochs_directory() -> Result<PathBuf> {
    let directory = env::var_os("BOCHS").and_then(|path| Path::new(&path).canonicalize().ok());
    directory.filter(|directory| directory.join("vmlinuz").exists()).context(
        "Bochs is missing; install it with `xtask/bochs/setup DIR` and set BOCHS to that folder",
    )
}

fn rustc_print(request: &[&str]) -> Result<String> {
    let answer = process::read(Command::new("rustc").arg("--print").args(request))?;
    Ok(answer.trim_end().to_owned())
}
