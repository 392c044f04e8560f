//! Running the fuzz targets.

use anyhow::{Result, ensure};

use crate::process::{self, cargo, target_directory};

/// Runs each target for so many seconds, and stops at the first finding.
pub fn run(seconds: u32) -> Result<()> {
    process::require("cargo-fuzz", "cargo install --locked cargo-fuzz")?;
    let targets = process::read(&mut cargo("fuzz list"))?;
    ensure!(!targets.is_empty(), "there is no fuzz target");
    for target in targets.lines() {
        let mut fuzz = cargo("fuzz run --sanitizer none --codegen-units 16 --target-dir");
        fuzz.arg(target_directory()).args([target, "--", "-verbosity=0", "-print_final_stats=1"]);
        process::run(fuzz.arg(format!("-max_total_time={seconds}")).env("RUSTC_BOOTSTRAP", "1"))?;
    }
    Ok(())
}
