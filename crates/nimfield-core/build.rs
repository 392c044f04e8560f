//! Names the combinations of target and features that decide which kernels are compiled.

use std::env::var;

fn main() {
    let is = |name: &str, value: &str| var(name).is_ok_and(|found| found == value);
    let feature = |name: &str| var(format!("CARGO_FEATURE_{name}")).is_ok();
    // Kernels and firmware may not touch vector registers, and their targets leave these out.
    let baseline = var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    let has = |name: &str| baseline.split(',').any(|found| found == name);

    let x86 = is("CARGO_CFG_TARGET_ARCH", "x86_64") && has("sse2");
    let arm = is("CARGO_CFG_TARGET_ARCH", "aarch64")
        && is("CARGO_CFG_TARGET_ENDIAN", "little")
        && has("neon");
    let wasm = is("CARGO_CFG_TARGET_ARCH", "wasm32") && has("simd128");
    let planes = (x86 || arm || wasm) && feature("SIMD");
    let carryless = (x86 && feature("PCLMUL")) || (arm && feature("PMULL"));

    for (name, enabled) in [
        ("planes", planes),
        ("carryless", carryless),
        ("vectors", planes || carryless),
        // A kernel is then compiled by the crate that calls it, if any does. Where only this crate is
        // optimised, as a debug profile may ask, it compiles them itself. WebAssembly has few
        // kernels, and two crates' copies of one would both be downloaded.
        ("on_demand", (is("PROFILE", "release") || is("OPT_LEVEL", "0")) && !wasm),
        // Without optimisation, inlining a whole kernel would give it a frame of over 100 KiB.
        ("optimised", !is("OPT_LEVEL", "0")),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if enabled {
            println!("cargo::rustc-cfg={name}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
