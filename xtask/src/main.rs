//! The checks that go beyond `cargo test`. Run them as `cargo xtask`.

mod bench;
mod capi;
mod ci;
mod compatibility;
mod cross;
mod fuzz;
mod header;
mod history;
mod lint;
mod packaging;
mod platforms;
mod process;
mod python;
mod systems;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use platforms::select;

/// Lints nimfield, tests it on other CPUs and measures it
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Run the checks for every push, or all of them
    Ci(ci::Options),
    /// Race nimfield against its peers, its targets and the release
    Bench(bench::Options),
    /// Measure which kernel is fastest at each length, and rewrite the routes of this CPU's back ends
    Routes {
        /// The back ends to measure [default: all that this CPU runs]
        backends: Vec<String>,
    },
    /// Check formatting, clippy and rustdoc
    Lint {
        /// Run clippy on the peers and the fuzz targets instead
        #[arg(long)]
        detached: bool,
    },
    /// Build each feature of the library alone, and check what the features keep out
    Features,
    /// Check the licences of the dependencies with cargo-deny
    Licences,
    /// Package the committed crates, and install them as a stranger would
    Install,
    /// Run the suites of the peers, and compare results with theirs
    Conformance,
    /// Run each fuzz target for a while
    Fuzz {
        /// The time for each target
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// Check that Rust and C programs written against the release still build
    Compatibility,
    /// Generate the C header with cbindgen
    Header {
        /// Write nothing, and fail if the header is out of date
        #[arg(long)]
        check: bool,
    },
    /// Test the C library from C and C++, or install it
    Capi {
        /// Install a release build under this folder, in place of testing
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
    },
    /// Lint the Python package, and test its installed wheel
    Python {
        /// Install the committed package with pip from a git URL and an sdist instead
        #[arg(long)]
        install: bool,
        /// Test on the oldest supported NumPy and Dask instead
        #[arg(long, conflicts_with = "install")]
        oldest: bool,
        /// Test on the Python that NEWEST_PYTHON names, with the newest NumPy, instead
        #[arg(long, conflicts_with_all = ["install", "oldest"])]
        newest: bool,
    },
    /// Build the JavaScript package and the page, and serve the page on localhost
    Web {
        #[arg(value_enum, default_value = "serve")]
        step: web::Step,
    },
    /// Check that the library, the program and the C library compile for macOS and Windows
    Systems,
    /// Run the tests, the program and the C example as Windows programs, under Wine
    Wine,
    /// Test the core on other CPUs and in other builds
    #[command(after_help = format!("Platforms: {}", platforms::names()))]
    Cross {
        /// Platforms, or families such as `x86` [default: all]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Leave out a platform or a family
        #[arg(long, value_name = "NAME")]
        except: Vec<String>,
    },
}

fn main() -> ExitCode {
    if let Err(error) = run(Arguments::parse().task) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Ci(options) => ci::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Routes { backends } => bench::write_routes(&backends),
        Task::Compatibility => compatibility::check(),
        Task::Conformance => conformance(),
        Task::Fuzz { seconds } => fuzz::run(seconds),
        Task::Features => packaging::features(),
        Task::Licences => packaging::licences(),
        Task::Install => packaging::install(),
        Task::Lint { detached: false } => lint::workspace(),
        Task::Lint { detached: true } => lint::detached(),
        Task::Header { check: true } => header::check(),
        Task::Header { check: false } => header::write(),
        Task::Capi { prefix: Some(prefix) } => capi::install(&prefix, "release"),
        Task::Capi { prefix: None } => capi::test(),
        Task::Python { install: true, .. } => python::install_as_a_stranger(),
        Task::Python { oldest: true, .. } => python::test_on_oldest(),
        Task::Python { newest: true, .. } => python::test_on_newest(),
        Task::Python { .. } => python::test(),
        Task::Systems => systems::check(),
        Task::Wine => systems::test_under_wine(),
        Task::Web { step } => web::run(step),
        Task::Cross { names, except } => cross::run(&select(&names, &except)?),
    }
}

fn conformance() -> Result<()> {
    let tests = "test --quiet --manifest-path benches/peers/Cargo.toml --all-features --test *";
    process::run(&mut process::cargo(tests))
}
