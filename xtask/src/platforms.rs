//! The CPUs and builds that the core is tested on. To add one, add a row to [`PLATFORMS`].

use anyhow::{Result, ensure};

/// One way to build and run the core.
pub struct Platform {
    /// The part before the first hyphen is the platform's family.
    pub name: &'static str,
    /// `None` is this machine's.
    pub target: Option<&'static Target>,
    pub runner: Runner,
    pub build: Build,
    /// The core's features, or `None` for its defaults.
    pub features: Option<&'static str>,
    /// The arguments of `cargo test` that choose what runs.
    pub suites: &'static str,
    /// The back ends to test, of which detection must choose the first; none means all.
    pub backends: &'static [&'static str],
}

/// What executes the code. CPU models are spelled as each emulator spells them.
#[derive(Clone, Copy, PartialEq)]
pub enum Runner {
    Directly,
    Qemu {
        program: &'static str,
        cpu: &'static str,
    },
    /// The one emulator that has AVX-512, VPCLMULQDQ and GFNI.
    Bochs(&'static str),
    /// With the harness in `xtask/wasm`, since WebAssembly cannot run Rust's own.
    Node,
    /// The core is only built.
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Test,
    /// Optimised as users' code is, and linked statically, since Bochs's guest sees no files.
    StaticRelease,
    /// At opt-level 0, where stack frames are largest.
    Unoptimised,
    AddressSanitizer,
    /// With these crates of the standard library compiled from source.
    FromSource(&'static str),
}

pub struct Target {
    pub triple: &'static str,
    /// Debian's prefix for the cross linker and the C library, and the packages that hold them.
    pub gnu: Option<(&'static str, &'static str)>,
}

const X86_64: Target = Target {
    triple: "x86_64-unknown-linux-gnu",
    gnu: Some(("x86_64-linux-gnu", "gcc-x86-64-linux-gnu libc6-dev-amd64-cross")),
};
const AARCH64: Target = Target {
    triple: "aarch64-unknown-linux-gnu",
    gnu: Some(("aarch64-linux-gnu", "gcc-aarch64-linux-gnu libc6-dev-arm64-cross")),
};
const S390X: Target = Target {
    triple: "s390x-unknown-linux-gnu",
    gnu: Some(("s390x-linux-gnu", "gcc-s390x-linux-gnu libc6-dev-s390x-cross")),
};
const I686: Target = Target {
    triple: "i686-unknown-linux-gnu",
    gnu: Some(("i686-linux-gnu", "gcc-i686-linux-gnu libc6-dev-i386-cross")),
};
const THUMB: Target = Target { triple: "thumbv7em-none-eabihf", gnu: None };
pub const WASM32: Target = Target { triple: "wasm32-unknown-unknown", gnu: None };

const BOTH_SUITES: &str = "--test kernels --test scalar";
const KERNEL_SUITE: &str = "--test kernels";
const STACK_TESTS: &str = "--test scalar stack";

/// Together they use every register width of each instruction that came after AVX2.
const PAST_AVX2: Names = &["avx512-gfni", "avx512-pclmul", "avx2-gfni"];

pub const PLATFORMS: &[Platform] = &[
    x86("x86-baseline", "qemu64", &["portable"]),
    x86("x86-nehalem", "Nehalem", &["ssse3"]),
    x86("x86-westmere", "Westmere", &["ssse3-pclmul", "pclmul"]),
    x86("x86-no-pclmul", "Haswell,-pclmulqdq", &["avx2"]),
    x86("x86-haswell", "Haswell", &["avx2-pclmul"]),
    bochs("bochs-skylake", "corei7_skylake_x", &["avx512-pclmul", "avx512"]),
    bochs("bochs-icelake", "corei7_icelake_u", PAST_AVX2),
    bochs(
        "bochs-icelake-rest",
        "corei7_icelake_u",
        &["avx512-gfni", "avx512-vpclmul", "gfni512", "vpclmul512"],
    ),
    bochs("bochs-arrowlake", "arrow_lake", &["avx2-gfni", "avx2-vpclmul", "gfni256", "vpclmul256"]),
    qemu("aarch64-pmull", &AARCH64, "qemu-aarch64", "cortex-a72", &["neon-pmull", "neon", "pmull"]),
    // Every qemu model has PMULL, so the build has to leave it out.
    Platform {
        features: Some("simd"),
        suites: KERNEL_SUITE,
        ..qemu("aarch64-no-pmull", &AARCH64, "qemu-aarch64", "cortex-a72", &["neon"])
    },
    Platform {
        build: Build::FromSource("std"),
        ..qemu("s390x", &S390X, "qemu-s390x", "max", &["portable"])
    },
    Platform {
        build: Build::FromSource("std"),
        ..qemu("i686", &I686, "qemu-i386", "max", &["portable"])
    },
    Platform {
        target: Some(&THUMB),
        runner: Runner::Nothing,
        build: Build::FromSource("core"),
        ..native("bare-metal")
    },
    in_node("wasm32-kernels", KERNEL_SUITE),
    in_node("wasm32-algebra", "--test kernels --test algebra -p nimfield-codes --test codes"),
    Platform { features: Some(""), backends: &["portable"], ..native("no-default-features") },
    Platform { build: Build::Unoptimised, suites: STACK_TESTS, ..native("small-stack") },
    Platform { build: Build::AddressSanitizer, suites: KERNEL_SUITE, ..native("sanitizer") },
];

type Names = &'static [&'static str];

const fn native(name: &'static str) -> Platform {
    Platform {
        name,
        target: None,
        runner: Runner::Directly,
        build: Build::Test,
        features: None,
        suites: BOTH_SUITES,
        backends: &[],
    }
}

const fn in_node(name: &'static str, suites: &'static str) -> Platform {
    let backends = &["simd128", "portable"];
    Platform { target: Some(&WASM32), runner: Runner::Node, suites, backends, ..native(name) }
}

const fn qemu(
    name: &'static str,
    target: &'static Target,
    program: &'static str,
    cpu: &'static str,
    backends: Names,
) -> Platform {
    Platform {
        target: Some(target),
        runner: Runner::Qemu { program, cpu },
        backends,
        ..native(name)
    }
}

const fn x86(name: &'static str, cpu: &'static str, backends: Names) -> Platform {
    Platform { build: Build::StaticRelease, ..qemu(name, &X86_64, "qemu-x86_64", cpu, backends) }
}

const fn bochs(name: &'static str, cpu: &'static str, backends: Names) -> Platform {
    Platform { runner: Runner::Bochs(cpu), suites: KERNEL_SUITE, ..x86(name, cpu, backends) }
}

impl Platform {
    fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.name.split('-').next() == Some(name)
    }
}

/// Whether this CPU executes all of [`PAST_AVX2`]. The library would know, but is slow to build.
pub fn host_runs_all_past_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("gfni")
        && is_x86_feature_detected!("vpclmulqdq");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// All the platforms' names, for messages.
pub fn names() -> String {
    Vec::from_iter(PLATFORMS.iter().map(|platform| platform.name)).join(", ")
}

/// The platforms in `wanted`, or all if it is empty, less those in `except`.
pub fn select(wanted: &[String], except: &[String]) -> Result<Vec<&'static Platform>> {
    for name in wanted.iter().chain(except) {
        ensure!(
            PLATFORMS.iter().any(|platform| platform.answers_to(name)),
            "no platform is called {name:?}; there are {}",
            names()
        );
    }
    let is_in = |platform: &Platform, list: &[String]| list.iter().any(|n| platform.answers_to(n));
    let chosen = Vec::from_iter(
        PLATFORMS
            .iter()
            .filter(|platform| wanted.is_empty() || is_in(platform, wanted))
            .filter(|platform| !is_in(platform, except)),
    );
    ensure!(!chosen.is_empty(), "--except leaves no platform to test");
    Ok(chosen)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_family_and_its_complement_cover_every_platform_once() {
        let family = ["aarch64".to_owned()];
        let inside = select(&family, &[]).unwrap();
        let outside = select(&[], &family).unwrap();
        assert!(inside.iter().all(|p| p.name.starts_with("aarch64-")));
        assert!(outside.iter().all(|p| !p.name.starts_with("aarch64-")));
        assert_eq!(inside.len() + outside.len(), PLATFORMS.len());
    }

    /// A back end that never executed must never be selected.
    #[test]
    fn every_back_end_of_this_build_is_tested_on_some_platform() {
        let available = nimfield::Backend::available().map(nimfield::Backend::name);
        for name in available.chain(nimfield::Backend::unavailable()) {
            assert!(PLATFORMS.iter().any(|p| p.backends.contains(&name)), "{name}");
        }
    }

    #[test]
    fn the_library_agrees_on_whether_this_host_needs_bochs() {
        let available = Vec::from_iter(nimfield::Backend::available().map(nimfield::Backend::name));
        let runs_all = PAST_AVX2.iter().all(|name| available.contains(name));
        assert_eq!(host_runs_all_past_avx2(), runs_all);
    }

    #[test]
    fn a_misspelt_name_or_an_empty_selection_is_refused() {
        let (misspelt, family) = (["x68".to_owned()], ["x86".to_owned()]);
        assert!(select(&misspelt, &[]).is_err());
        assert!(select(&[], &misspelt).is_err());
        assert!(select(&family, &family).is_err());
    }
}
