//! The CPUs and builds that the core is tested on. To add one, add a row to [`PLATFORMS`].

use anyhow::{Result, ensure};

/// One way to build and run the core's suites.
pub struct Platform {
    /// The part before the first hyphen is the platform's family.
    pub name: &'static str,
    /// The emulated machine, or `None` for this one.
    pub emulated: Option<Emulated>,
    /// The model, as Bochs spells it, of an x86 CPU too new for qemu.
    pub bochs: Option<&'static str>,
    /// The core's features, or `None` for its defaults.
    pub features: Option<&'static str>,
    /// Whether to compile the core at opt-level 0, where stack frames are largest.
    pub unoptimized: bool,
    /// Runs only the tests whose names contain this.
    pub filter: Option<&'static str>,
    /// The back end that detection must choose.
    pub backend: Option<&'static str>,
}

/// A CPU under qemu-user.
pub struct Emulated {
    pub target: &'static Target,
    /// The model, as qemu's `-cpu` spells it.
    pub cpu: &'static str,
}

/// An architecture, and the tools that link and run its programs.
pub struct Target {
    pub triple: &'static str,
    pub qemu: &'static str,
    /// Debian's prefix for the cross linker and the C library.
    pub gnu_prefix: &'static str,
    /// The Debian packages that hold those two.
    pub packages: &'static str,
}

impl Target {
    /// The cross linker's program name.
    pub fn linker(&self) -> String {
        format!("{}-gcc", self.gnu_prefix)
    }
}

const X86_64: Target = Target {
    triple: "x86_64-unknown-linux-gnu",
    qemu: "qemu-x86_64",
    gnu_prefix: "x86_64-linux-gnu",
    packages: "gcc-x86-64-linux-gnu libc6-dev-amd64-cross",
};

const AARCH64: Target = Target {
    triple: "aarch64-unknown-linux-gnu",
    qemu: "qemu-aarch64",
    gnu_prefix: "aarch64-linux-gnu",
    packages: "gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
};

pub const PLATFORMS: &[Platform] = &[
    emulated("x86-baseline", &X86_64, "qemu64", "portable"),
    emulated("x86-nehalem", &X86_64, "Nehalem", "ssse3"),
    emulated("x86-westmere", &X86_64, "Westmere", "ssse3-pclmul"),
    emulated("x86-no-pclmul", &X86_64, "Haswell,-pclmulqdq", "avx2"),
    emulated("x86-haswell", &X86_64, "Haswell", "avx2-pclmul"),
    bochs("bochs-skylake", "corei7_skylake_x", "avx512-pclmul"),
    bochs("bochs-icelake", "corei7_icelake_u", "avx512-gfni"),
    bochs("bochs-arrowlake", "arrow_lake", "avx2-gfni"),
    emulated("aarch64-pmull", &AARCH64, "cortex-a72", "neon-pmull"),
    // Every qemu model has PMULL, so the build has to leave it out.
    Platform {
        features: Some("simd"),
        ..emulated("aarch64-no-pmull", &AARCH64, "cortex-a72", "neon")
    },
    Platform { features: Some(""), backend: Some("portable"), ..native("no-default-features") },
    Platform { unoptimized: true, filter: Some("stack"), ..native("small-stack") },
];

const fn native(name: &'static str) -> Platform {
    Platform {
        name,
        emulated: None,
        bochs: None,
        features: None,
        unoptimized: false,
        filter: None,
        backend: None,
    }
}

const fn emulated(
    name: &'static str,
    target: &'static Target,
    cpu: &'static str,
    backend: &'static str,
) -> Platform {
    Platform { emulated: Some(Emulated { target, cpu }), backend: Some(backend), ..native(name) }
}

const fn bochs(name: &'static str, cpu: &'static str, backend: &'static str) -> Platform {
    Platform { bochs: Some(cpu), backend: Some(backend), ..native(name) }
}

impl Platform {
    fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.name.split('-').next() == Some(name)
    }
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

    #[test]
    fn a_misspelt_name_or_an_empty_selection_is_refused() {
        let (misspelt, family) = (["x68".to_owned()], ["x86".to_owned()]);
        assert!(select(&misspelt, &[]).is_err());
        assert!(select(&[], &misspelt).is_err());
        assert!(select(&family, &family).is_err());
    }
}
