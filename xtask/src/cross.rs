//! Building and running the core's suites on a platform.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platforms::{Emulated, Platform};
use crate::process::{self, cargo};
use crate::{bochs, lint};

/// Only the core differs from one CPU to the next, so only its suites are repeated.
const SUITES: &str = "test --quiet --test kernels --test scalar";

/// Tests each platform, and stops at the first that fails.
pub fn run(platforms: &[&Platform]) -> Result<()> {
    let host = rustc_print(&["host-tuple"])?;
    // A missing tool should show before minutes of tests, not after them.
    lint::require_clippy()?;
    for emulated in platforms.iter().filter_map(|p| p.emulated.as_ref()) {
        require_tools(emulated, &host)?;
    }
    if platforms.iter().any(|platform| platform.bochs.is_some()) {
        bochs::directory()?;
    }
    for platform in platforms {
        eprintln!("\n== {}", platform.name);
        test(platform, &host).with_context(|| format!("{} failed", platform.name))?;
    }
    Ok(())
}

fn test(platform: &Platform, host: &str) -> Result<()> {
    if let (Some(cpu), Some(backend)) = (platform.bochs, platform.backend) {
        return bochs::test(cpu, backend);
    }
    // `lint` never sees the code of another architecture or feature set.
    if platform.features.is_some() || foreign_triple(platform, host).is_some() {
        process::run(cargo_for(platform, host, "clippy --quiet").args(["--", "-D", "warnings"]))?;
    }
    if let Some(filter) = platform.filter {
        // Cargo counts a filter that matches nothing as a success.
        let list = process::read(cargo_for(platform, host, SUITES).args([filter, "--", "--list"]))?;
        ensure!(list.contains(": test"), "no test has {filter:?} in its name");
    }
    process::run(cargo_for(platform, host, SUITES).args(platform.filter))
}

/// A cargo command on the core, set up to build for the platform and to run on it.
fn cargo_for(platform: &Platform, host: &str, arguments: &str) -> Command {
    let mut command = cargo(arguments);
    // The suites panic on purpose, and an emulator is slow to trace each one.
    command.args(["--package", "nimfield-core"]).env("RUST_BACKTRACE", "0");
    // Naming the host as a target would rebuild every dependency.
    if let Some(triple) = foreign_triple(platform, host) {
        command.args(["--target", triple]);
    }
    if let Some(features) = platform.features {
        command.args(["--no-default-features", "--features", features]);
    }
    if platform.unoptimized {
        command.args(["--config", "profile.test.package.nimfield-core.opt-level=0"]);
    }
    if let Some(backend) = platform.backend {
        command.env("NIMFIELD_EXPECT_BACKEND", backend);
    }
    if let Some(emulated) = &platform.emulated {
        set_linker_and_runner(&mut command, emulated, host);
    }
    command
}

fn foreign_triple(platform: &Platform, host: &str) -> Option<&'static str> {
    let triple = platform.emulated.as_ref()?.target.triple;
    (triple != host).then_some(triple)
}

fn set_linker_and_runner(command: &mut Command, Emulated { target, cpu }: &Emulated, host: &str) {
    let triple = target.triple.to_uppercase().replace('-', "_");
    let mut runner = format!("{} -cpu {cpu}", target.qemu);
    if target.triple != host {
        runner += &format!(" -L /usr/{}", target.gnu_prefix);
        command.env(format!("CARGO_TARGET_{triple}_LINKER"), target.linker());
    }
    command.env(format!("CARGO_TARGET_{triple}_RUNNER"), runner);
}

fn require_tools(Emulated { target, .. }: &Emulated, host: &str) -> Result<()> {
    process::require(target.qemu, "apt-get install qemu-user")?;
    if target.triple != host {
        let triple = target.triple;
        process::require(&target.linker(), &format!("apt-get install {}", target.packages))?;
        let libraries = rustc_print(&["target-libdir", "--target", triple])?;
        ensure!(
            Path::new(&libraries).is_dir(),
            "Rust's library for {triple} is missing; install it with `rustup target add {triple}`"
        );
    }
    Ok(())
}

fn rustc_print(request: &[&str]) -> Result<String> {
    let answer = process::read(Command::new("rustc").arg("--print").args(request))?;
    Ok(answer.trim_end().to_owned())
}
