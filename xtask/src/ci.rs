//! The list of checks that CI runs, and a queue that keeps the cores busy with them.

use std::env;
use std::fs::{self, File};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::platforms;
use crate::process::{self, root, scratch, target_directory};

#[derive(clap::Args)]
pub struct Options {
    /// Add the slow checks to those for every push
    #[arg(long)]
    full: bool,
    /// Only the checks whose result depends on this machine's architecture
    #[arg(long)]
    host: bool,
    /// Leave out `cargo test --workspace`, for a caller that has run it
    #[arg(long)]
    skip_tests: bool,
    /// Print the checks, and run none
    #[arg(long)]
    list: bool,
}

#[derive(Clone, Copy)]
struct Check {
    /// A program and its arguments.
    command: &'static str,
    quick: bool,
    full: bool,
    depends_on_host: bool,
    on_oldest_rust: bool,
    /// Where it builds, under the target directory. Checks in one folder share their builds, but
    /// cargo lets only one of them compile at a time.
    folder: &'static str,
}

const TESTS: &str = "cargo test --workspace";
const BOCHS_ICELAKE: &str = "xtask cross bochs-icelake";

/// In the order of starting. Long ones come early, so that no core is left waiting at the end, and
/// neighbours differ in folder.
const CHECKS: &[Check] = &[
    quick(TESTS).on_each_host(),
    quick(BOCHS_ICELAKE).in_folder("x86"),
    quick("xtask web test").on_oldest_rust().not_in_full(),
    full("xtask web test-all").on_oldest_rust(),
    quick("xtask lint").on_each_host(),
    quick("xtask cross aarch64-pmull").on_oldest_rust(),
    quick("xtask python").on_each_host(),
    quick("xtask cross wasm32-kernels").on_oldest_rust(),
    full("xtask compatibility"),
    full("cargo test --release --workspace --lib --tests -- --ignored").in_folder("detached"),
    full("xtask wine").in_folder("from-source"),
    full("xtask fuzz").in_folder("fuzz"),
    full("xtask conformance").on_each_host().in_folder("detached"),
    full("xtask cross x86 bochs-skylake bochs-icelake-rest bochs-arrowlake").in_folder("x86"),
    full("xtask cross s390x i686 bare-metal").in_folder("from-source"),
    full("xtask install").on_oldest_rust(),
    full("xtask python --install"),
    full("xtask cross wasm32-algebra").on_oldest_rust(),
    full("xtask cross sanitizer").on_each_host(),
    full("xtask cross aarch64-no-pmull").on_oldest_rust(),
    full("xtask lint --detached").in_folder("detached"),
    quick("xtask cross no-default-features small-stack").on_each_host(),
    quick("xtask features").on_each_host().on_oldest_rust(),
    quick("xtask systems").on_oldest_rust(),
    quick("xtask capi").on_each_host(),
    quick("xtask header --check"),
    quick("actionlint"),
    full("xtask python --oldest"),
    full("xtask python --newest"),
    full("xtask licences"),
];

const fn quick(command: &'static str) -> Check {
    Check {
        command,
        quick: true,
        full: true,
        depends_on_host: false,
        on_oldest_rust: false,
        folder: "",
    }
}

const fn full(command: &'static str) -> Check {
    Check { quick: false, ..quick(command) }
}

impl Check {
    /// For a check that a slower one includes.
    const fn not_in_full(self) -> Self {
        Self { full: false, ..self }
    }

    const fn on_each_host(self) -> Self {
        Self { depends_on_host: true, ..self }
    }

    const fn on_oldest_rust(self) -> Self {
        Self { on_oldest_rust: true, ..self.in_folder("oldest") }
    }

    const fn in_folder(self, folder: &'static str) -> Self {
        Self { folder, ..self }
    }

    /// Runs the check with its output in `log`, since several run at once.
    fn run(&self, xtask: &Path, log: &Path) -> Result<()> {
        let (program, arguments) = self.command.split_once(' ').unwrap_or((self.command, ""));
        let mut command = Command::new(if program == "xtask" { xtask } else { program.as_ref() });
        command.current_dir(root()).args(arguments.split_whitespace());
        command.env("CARGO_TARGET_DIR", target_directory().join(self.folder));
        if self.on_oldest_rust {
            use_oldest_rust(&mut command)?;
        }
        let output = File::create(log)?;
        let status = command.stdout(output.try_clone()?).stderr(output).status();
        let status = status.with_context(|| format!("cannot start {program}"))?;
        ensure!(status.success(), "{status}\n{}", String::from_utf8_lossy(&fs::read(log)?));
        Ok(())
    }
}

/// Puts the oldest supported toolchain first on the command's `PATH`.
pub fn use_oldest_rust(command: &mut Command) -> Result<&mut Command> {
    let mut path = vec![oldest_rust()?.join("bin")];
    path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    Ok(command.env("PATH", env::join_paths(path)?).env_remove("CARGO"))
}

/// The folder of the toolchain that the workspace's `rust-version` names.
fn oldest_rust() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("OLDEST_RUST") {
        let folder = PathBuf::from(folder);
        // Otherwise the search would go on along `PATH`, and find the current toolchain.
        ensure!(folder.join("bin/cargo").exists(), "OLDEST_RUST has no bin/cargo");
        return Ok(folder);
    }
    let version = env!("CARGO_PKG_RUST_VERSION");
    let mut rustup = Command::new("rustup");
    let folder = process::read(rustup.args(["run", version, "rustc", "--print", "sysroot"]))
        .with_context(|| format!("run `rustup toolchain install {version}`, or set OLDEST_RUST"))?;
    Ok(folder.trim_end().into())
}

/// Runs every chosen check, even after one fails.
pub fn run(options: &Options) -> Result<()> {
    let mut checks = Vec::from_iter(CHECKS.iter().filter(|check| {
        (if options.full { check.full } else { check.quick })
            && (check.depends_on_host || !options.host)
            && !(options.skip_tests && check.command == TESTS)
    }));
    if !options.full && platforms::host_runs_all_past_avx2() {
        for check in checks.extract_if(.., |check| check.command == BOCHS_ICELAKE) {
            eprintln!("skipped, since the tests run its back ends on this CPU: {}", check.command);
        }
    }
    if options.list {
        checks.iter().for_each(|check| println!("{}", check.command));
        return Ok(());
    }
    let folder = scratch("ci")?;
    // A check may rebuild the program that is running.
    let xtask = folder.join("xtask");
    fs::copy(env::current_exe()?, &xtask)?;

    let next = AtomicUsize::new(0);
    let work_through_queue = || {
        let mut failures = Vec::new();
        while let Some(check) = checks.get(next.fetch_add(1, Ordering::Relaxed)) {
            let log = folder.join(check.command.replace(' ', "_") + ".log");
            let start = Instant::now();
            eprintln!("started: {}", check.command);
            match check.run(&xtask, &log) {
                Ok(()) => eprintln!("passed in {} s: {}", start.elapsed().as_secs(), check.command),
                Err(error) => {
                    eprintln!("FAILED: {}: {error:#}", check.command);
                    failures.push(check.command);
                }
            }
        }
        failures
    };
    // More than this would mostly wait for one another's folders.
    let workers = thread::available_parallelism().map_or(1, NonZero::get).min(4);
    let failures: Vec<_> = thread::scope(|scope| {
        let workers = Vec::from_iter((0..workers).map(|_| scope.spawn(work_through_queue)));
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
    });
    ensure!(failures.is_empty(), "these checks failed: {}", failures.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platforms::{PLATFORMS, Platform, select};

    fn platforms_of(checks: impl Iterator<Item = &'static Check>) -> Vec<&'static Platform> {
        let names = checks.filter_map(|check| check.command.strip_prefix("xtask cross "));
        select(&Vec::from_iter(names.flat_map(str::split_whitespace).map(String::from)), &[])
            .unwrap()
    }

    #[test]
    fn the_full_tier_runs_every_platform() {
        assert_eq!(platforms_of(CHECKS.iter().filter(|check| check.full)).len(), PLATFORMS.len());
    }

    /// The other back ends of x86 run on the host, or combine the kernels of those that are run.
    #[test]
    fn the_quick_tier_executes_the_best_back_end_of_each_architecture() {
        let quick = platforms_of(CHECKS.iter().filter(|check| check.quick));
        for name in ["avx512-gfni", "neon-pmull", "simd128", "portable"] {
            assert!(quick.iter().any(|platform| platform.backends.contains(&name)), "{name}");
        }
    }
}
