//! Building the contenders and talking to them. `benches/peers/src/lib.rs` gives the protocol.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::process::{self, cargo, root, target_directory};

/// A program that times itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Contender {
    Nimfield,
    /// Without default features.
    NimfieldPortable,
    /// Its matrices and polynomials, on one thread.
    NimfieldAlgebra,
    /// Its `BigNimber` or, in mode `nimber`, the crate of that name.
    Big,
    /// With `target-cpu=native`.
    Plonky3,
    Plonky3DefaultFlags,
    /// A C++ program in `benches/peers/native`.
    Native(&'static NativePeer),
}

#[derive(PartialEq, Eq, Hash)]
pub struct NativePeer {
    pub source: &'static str,
    pub libraries: &'static [&'static str],
    pub package: &'static str,
}

/// Where the contenders and their inputs are kept between runs.
pub fn bench_directory() -> Result<PathBuf> {
    let folder = target_directory().join("bench");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

impl Contender {
    pub fn start(self) -> Result<Running> {
        let program = match self {
            Self::Nimfield => build_rust("ours", "accelerated", false),
            Self::NimfieldPortable => build_rust("ours", "", false),
            Self::NimfieldAlgebra => build_rust("algebra", "algebra", false),
            Self::Big => build_rust("big", "big", false),
            Self::Plonky3 => build_rust("plonky3", "plonky3", true),
            Self::Plonky3DefaultFlags => build_rust("plonky3", "plonky3", false),
            Self::Native(peer) => peer.build(),
        }?;
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().context("no pipe")?);
        Ok(Running { child, answers })
    }
}

/// The most bytes that a product of two polynomials of this length holds at once.
pub fn poly_memory(length: usize) -> Result<f64> {
    let mut program = Command::new(build_rust("poly_memory", "algebra", false)?);
    Ok(process::read(program.arg(length.to_string()))?.trim().parse()?)
}

fn build_rust(binary: &str, features: &str, native: bool) -> Result<PathBuf> {
    let (folder, flags) = if native { ("native", "-C target-cpu=native") } else { ("default", "") };
    let target = bench_directory()?.join(folder);
    let mut build = cargo("build --quiet --release --manifest-path benches/peers/Cargo.toml");
    build.args(["--bin", binary, "--features", features, "--target-dir"]).arg(&target);
    process::read(build.env("RUSTFLAGS", flags))?;
    // The next build of this binary, with other features, must not replace a running one.
    let program = target.join(format!("{binary}-{features}"));
    fs::copy(target.join("release").join(binary), &program)?;
    Ok(program)
}

impl NativePeer {
    fn build(&self) -> Result<PathBuf> {
        let program = bench_directory()?.join(Path::new(self.source).with_extension(""));
        let mut build = Command::new("g++");
        build.args(["-std=c++17", "-O3", "-march=native", "-o"]).arg(&program);
        build.arg(root().join("benches/peers/native").join(self.source)).args(self.libraries);
        process::read(&mut build)
            .with_context(|| format!("install it with `apt-get install g++ {}`", self.package))?;
        Ok(program)
    }
}

pub struct Running {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Running {
    /// Keeps the contender's main thread on our first core, or lets it and its new threads use all.
    #[cfg(target_os = "linux")]
    pub fn pin(&self, to_one_core: bool) -> Result<()> {
        use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_setaffinity};
        let mut cores = sched_getaffinity(None)?;
        if to_one_core {
            let first = (0..CpuSet::MAX_CPU).find(|&core| cores.is_set(core)).context("no core")?;
            cores = CpuSet::new();
            cores.set(first);
        }
        Ok(sched_setaffinity(Some(Pid::from_child(&self.child)), &cores)?)
    }

    /// The time of `repetitions` of the work that `request` names.
    pub fn time(&mut self, request: &str, repetitions: u64) -> Result<Duration> {
        let requests = self.child.stdin.as_mut().context("no pipe")?;
        requests.write_all(format!("{request} {repetitions}\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let nanoseconds = answer.trim().parse();
        Ok(Duration::from_nanos(nanoseconds.with_context(|| format!("no answer to {request:?}"))?))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}
