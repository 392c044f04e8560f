//! The other libraries, each with every way in which it can be built and called.

use crate::bench::comparison::Method;
use crate::bench::contender::Contender::{Codecs, Native, Plonky3};
use crate::bench::contender::{Flags, NativePeer};
use crate::bench::stopwatch::Work;

pub const ISA_L: &NativePeer = &NativePeer {
    source: "isa_l.cpp",
    libraries: &["-lisal"],
    package: "libisal-dev",
    prefix_variable: "ISA_L_PREFIX",
};
const M4RIE: &NativePeer = &NativePeer {
    source: "m4rie.cpp",
    libraries: &["-lm4rie", "-lm4ri"],
    package: "libm4rie-dev",
    prefix_variable: "M4RIE_PREFIX",
};
pub const GF_COMPLETE: &NativePeer = &NativePeer {
    source: "gf_complete.cpp",
    libraries: &["-lgf_complete"],
    package: "libgf-complete-dev",
    prefix_variable: "GF_COMPLETE_PREFIX",
};
const NTL: &NativePeer = &NativePeer {
    source: "ntl.cpp",
    libraries: &["-lntl", "-lgmp", "-pthread"],
    package: "libntl-dev",
    prefix_variable: "NTL_PREFIX",
};
/// gf2x speeds up NTL's long products, and slows down those of single words.
const NTL_GF2X: &NativePeer = &NativePeer {
    libraries: &["-lntl", "-lgf2x", "-lgmp", "-pthread"],
    package: "libntl-dev libgf2x-dev",
    prefix_variable: "NTL_GF2X_PREFIX",
    ..*NTL
};

/// Our work, then each way in which Plonky3 can be built for this CPU and called to do it.
pub fn with_plonky3<'a>(ours: Work<'a>, fields: &[&'a str]) -> Vec<Work<'a>> {
    let modes: &[&str] = match (ours.operation, ours.mode) {
        ("mul" | "invert", "slice") | ("mul", "loop") => &["slice", "loop"],
        ("dot", _) => &["slice", "loop", "packed"],
        ("sumcheck", _) => &["slice", "packed", "apart"],
        _ => &[ours.mode],
    };
    let builds = [Flags::Native, Flags::NativeWithoutSlp].map(|flags| ours.by(Plonky3(flags)));
    let theirs = fields.iter().flat_map(|field| builds.map(|work| work.with_element(field)));
    let theirs = theirs.flat_map(|work| modes.iter().map(move |mode| work.with_mode(mode)));
    [ours].into_iter().chain(theirs).collect()
}

pub fn against_plonky3<'a>(ours: Work<'a>, fields: &[&'a str]) -> Method<'a> {
    Method::Race(with_plonky3(ours, fields))
}

/// The fields whose transforms do the job of this type's.
pub fn transform_fields(element: &str) -> &'static [&'static str] {
    match element {
        "Nim32" => &["BinaryField32"],
        "Nim64" => &["BinaryField64", "Poly64"],
        "Nim128" => &["BinaryField128", "Ghash128", "PolyBasisNtt"],
        _ => &["Poly64"],
    }
}

pub fn ntl(work: Work) -> [Work; 2] {
    [NTL, NTL_GF2X].map(|build| work.by(Native(build)))
}

pub fn m4rie(work: Work) -> [Work; 3] {
    let third = if work.operation == "rank" { "ple" } else { "blm" };
    ["packed", "sliced", third].map(|mode| work.by(Native(M4RIE)).with_mode(mode))
}

pub const FFT_CODECS: &str = "reed-solomon-simd, commonware";

pub fn fft_codecs(work: Work) -> [Work; 2] {
    ["simd", "commonware"].map(|mode| work.by(Codecs).with_mode(mode))
}
