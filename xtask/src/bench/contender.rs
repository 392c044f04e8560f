//! Building the contenders and talking to them. `benches/peers/src/lib.rs` gives the protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::history::{FIRST_RELEASE, RELEASE, with_current_benches};
use crate::process::{self, cargo, root, target_directory};
use crate::{ci, python};

/// A program that times itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Contender {
    Nimfield,
    /// The same, built for this CPU.
    NimfieldNative,
    /// Without default features.
    NimfieldPortable,
    /// Its matrices, polynomials and transforms, on one thread.
    NimfieldAlgebra,
    /// Its `BigNimber` or, in mode `nimber`, the crate of that name.
    Big,
    /// Its other bases, its sumcheck and its adapter for Plonky3.
    Bases,
    /// Its codes and FFT.
    Codes,
    /// reed-solomon-simd, reed-solomon-erasure and commonware, built for this CPU.
    Codecs,
    /// Its heap games or, in mode `plain`, the quadratic recurrence.
    Games,
    /// Its example `reconcile` or, in mode `peer`, minisketch.
    Sketch,
    /// One of the above, built on a release's crates.
    Earlier(Tree, &'static Contender),
    Plonky3(Flags),
    /// A C++ program in `benches/peers/native`.
    Native(&'static NativePeer),
    /// The Python package or, in other modes, NumPy and galois.
    Python,
    PythonOnOneThread,
    /// The JavaScript package, on the back end that the mode names.
    Node,
}

/// How a Rust contender is compiled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Flags {
    Default,
    Native,
    /// On AVX-512, LLVM's SLP vectoriser turns the table look-ups of a change of basis into
    /// gathers, which can be slower than the loads that they replace.
    NativeWithoutSlp,
    /// With every kernel, whether or not a route names it.
    Survey,
}

impl Flags {
    /// A target folder, and its `RUSTFLAGS`.
    fn setting(self) -> (&'static str, &'static str) {
        match self {
            Self::Default => ("default", ""),
            Self::Survey => ("survey", "--cfg survey"),
            Self::Native => ("native", "-Ctarget-cpu=native"),
            Self::NativeWithoutSlp => ("no-slp", "-Ctarget-cpu=native -Cno-vectorize-slp"),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct NativePeer {
    pub source: &'static str,
    pub libraries: &'static [&'static str],
    pub package: &'static str,
    /// The environment variable that may name a folder with a build for this CPU.
    pub prefix_variable: &'static str,
}

/// Where the contenders and their inputs are kept between runs.
pub fn bench_directory() -> Result<PathBuf> {
    let folder = target_directory().join("bench");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

impl Contender {
    pub fn start(self) -> Result<Running> {
        let program = self.build(Tree::Current)?;
        let mut command = Command::new(&program);
        if matches!(self, Self::Python | Self::PythonOnOneThread) {
            command.arg(root().join("benches/contender.py"));
        }
        if self == Self::Node {
            command.arg(root().join("benches/contender.mjs"));
        }
        if matches!(
            self,
            Self::PythonOnOneThread
                | Self::NimfieldAlgebra
                | Self::Earlier(_, Self::NimfieldAlgebra)
        ) {
            command.env("RAYON_NUM_THREADS", "1");
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().context("no pipe")?);
        Ok(Running { program, child, answers })
    }

    pub fn build(self, tree: Tree) -> Result<PathBuf> {
        let ours = |binary, feature| tree.build_contender(binary, feature, Flags::Default);
        match self {
            Self::Nimfield => ours("ours", "accelerated"),
            Self::NimfieldNative => tree.build_contender("ours", "accelerated", Flags::Native),
            Self::NimfieldPortable => ours("ours", ""),
            Self::NimfieldAlgebra => ours("algebra", "algebra"),
            Self::Bases => ours("bases", "bases"),
            Self::Big => ours("big", "big"),
            Self::Codes => ours("codes", "codes"),
            Self::Codecs => tree.build_contender("codes", "codecs", Flags::Native),
            Self::Games => ours("games", "games"),
            Self::Sketch => ours("sketch", "sketch"),
            Self::Earlier(tree, contender) => contender.build(tree),
            Self::Plonky3(flags) => tree.build_contender("plonky3", "plonky3", flags),
            Self::Native(peer) => peer.build(),
            Self::Python | Self::PythonOnOneThread => python::install_wheel("release"),
            Self::Node => {
                let mut build = Command::new(env::current_exe()?);
                // Where it is named, that toolchain is the one with the WebAssembly target.
                if env::var_os("OLDEST_RUST").is_some() {
                    ci::use_oldest_rust(&mut build)?
                        .env("CARGO_TARGET_DIR", target_directory().join("oldest"));
                }
                process::read(build.args(["web", "package"])).map(|_| "node".into())
            }
        }
    }
}

/// Which version of nimfield to build.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tree {
    Current,
    Release,
    /// Version 0.1.0.
    First,
}

impl Tree {
    pub fn sources(self) -> Result<PathBuf> {
        match self {
            Self::Current => Ok(root().into()),
            Self::Release => with_current_benches(RELEASE),
            Self::First => with_current_benches(FIRST_RELEASE),
        }
    }

    /// Builds the command line as `cargo install` would.
    pub fn build_cli(self) -> Result<PathBuf> {
        let target = match self {
            Self::Current => target_directory(),
            Self::Release => bench_directory()?.join("released-cli"),
            Self::First => bench_directory()?.join("first-cli"),
        };
        let mut build = cargo("build --quiet --release --package nimfield-cli --target-dir");
        process::read(build.arg(&target).current_dir(self.sources()?))?;
        Ok(target.join("release/nimfield"))
    }

    pub fn build_contender(self, binary: &str, feature: &str, flags: Flags) -> Result<PathBuf> {
        let (folder, flags) = match self {
            Self::Current => flags.setting(),
            Self::Release => ("released", ""),
            Self::First => ("first", "--cfg first_release"),
        };
        let target = bench_directory()?.join(folder);
        let mut build = cargo("build --quiet --release --manifest-path benches/peers/Cargo.toml");
        build.args(["--bin", binary, "--features", feature]);
        if self == Self::Current {
            build.args(["--features", "unreleased"]);
        }
        build.arg("--target-dir").arg(&target).current_dir(self.sources()?);
        // minisketch-rs leaves its carry-less code out unless asked.
        // So does reed-solomon-erasure with its shuffles.
        build.env("RUST_REED_SOLOMON_ERASURE_ARCH", "native");
        build.env("CXXFLAGS", "-DHAVE_CLMUL -O3 -march=native");
        process::read(build.env("RUSTFLAGS", flags))?;
        // The next build of this binary, with other features, must not replace a running one.
        let program = target.join(format!("{binary}-{feature}"));
        fs::copy(target.join("release").join(binary), &program)?;
        Ok(program)
    }
}

impl NativePeer {
    pub fn prefix(&self) -> Option<PathBuf> {
        env::var_os(self.prefix_variable).map(PathBuf::from)
    }

    fn build(&self) -> Result<PathBuf> {
        let program = bench_directory()?.join(self.prefix_variable.to_lowercase());
        let mut build = Command::new("g++");
        build.args(["-std=c++17", "-O3", "-march=native", "-o"]).arg(&program);
        if let Some(prefix) = self.prefix() {
            // The compiler would pass over a wrong folder, and take the system's build.
            let libraries = prefix.join("lib").canonicalize();
            let libraries =
                libraries.with_context(|| format!("{} has no lib", self.prefix_variable))?;
            build.arg("-I").arg(prefix.join("include")).arg("-L").arg(&libraries);
            build.arg(format!("-Wl,-rpath,{}", libraries.display()));
        }
        build.arg(root().join("benches/peers/native").join(self.source)).args(self.libraries);
        process::read(&mut build).with_context(|| {
            format!("set {}, or run `apt-get install g++ {}`", self.prefix_variable, self.package)
        })?;
        Ok(program)
    }
}

pub struct Running {
    program: PathBuf,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Running {
    /// nimfield's chosen back end, or a C++ peer's build.
    pub fn describe(&self) -> Result<String> {
        Ok(process::read(Command::new(&self.program).arg("describe"))?.trim().into())
    }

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
