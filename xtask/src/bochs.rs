//! The kernel suite in Bochs, the one emulator that has AVX-512, VPCLMULQDQ and GFNI.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::process::{self, cargo, root};

/// Where `xtask/bochs/setup` put the emulator and its Linux kernel.
pub fn directory() -> Result<PathBuf> {
    let directory = env::var_os("BOCHS").map(PathBuf::from);
    directory.filter(|directory| directory.join("vmlinuz").exists()).context(
        "Bochs is missing; install it with `xtask/bochs/setup DIR` and set BOCHS to that folder",
    )
}

/// The guest sees no host files, so the suite is linked statically. It is optimised as a release
/// is, since that is the code that users run.
pub fn test(cpu: &str, backend: &str) -> Result<()> {
    let mut command = cargo("test --quiet --release --package nimfield-core --test kernels");
    command
        .args(["--target", "x86_64-unknown-linux-gnu"])
        .env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS", "-C target-feature=+crt-static")
        .env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER", root().join("xtask/bochs/run"))
        .env("BOCHS", directory()?.canonicalize()?)
        .env("CPU", cpu)
        .env("LIMIT", "900")
        .env("NIMFIELD_EXPECT_BACKEND", backend);
    process::run(&mut command)
}
