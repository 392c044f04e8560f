//! What nimfield is held to. To add a comparison, add a row.

use super::LENGTH;
use super::contender::Contender::{Native, NimfieldPortable, Plonky3, Plonky3DefaultFlags};
use super::contender::NativePeer;
use super::stopwatch::Work;

const GF_COMPLETE: &NativePeer = &NativePeer {
    source: "gf_complete.cpp",
    libraries: &["-lgf_complete"],
    package: "libgf-complete-dev",
};
const ISA_L: &NativePeer =
    &NativePeer { source: "isa_l.cpp", libraries: &["-lisal"], package: "libisal-dev" };

pub struct Target {
    pub work: &'static str,
    pub against: &'static str,
    /// The least acceptable ratio of their time to ours, per element.
    pub at_least: f64,
    pub method: Method,
}

pub enum Method {
    /// Our work, then theirs. Of several ways to call a peer, the fastest counts.
    Race(Vec<Work<'static>>),
    /// The worst case over every operation, type and these lengths, in our mode and in theirs.
    Worst { modes: [&'static str; 2], lengths: Vec<usize> },
    /// The command line against `wc -w`.
    Text,
}

pub fn all() -> Vec<Target> {
    let race = |work, against, at_least, works: &[Work<'static>]| Target {
        work,
        against,
        at_least,
        method: Method::Race(works.into()),
    };
    let plonky3 = |work, against, at_least, ours: Work<'static>| {
        race(work, against, at_least, &[ours, ours.by(Plonky3)])
    };
    let slice = |operation, element| Work::ours(operation, element, "slice", LENGTH);
    let scalar = |operation, mode| Work::ours(operation, "Nim64", mode, LENGTH);
    let (dot, scaled) = (slice("dot", "Nim64"), slice("add_scaled", "Nim64"));
    let region = scaled.by(Native(GF_COMPLETE));
    let bytes = Work::ours("add_scaled", "Nim8", "slice", 32 << 10);
    let product = scalar("mul", "loop");
    let long = Work::ours("mul", "Nim64", "slice", 1 << 20);
    let short_lengths = (1..=8).chain([
        11, 12, 15, 16, 17, 23, 24, 25, 31, 32, 33, 47, 48, 55, 56, 63, 64, 65, 95, 127, 128, 129,
        255, 256,
    ]);

    vec![
        plonky3("slice::mul, Nim64", "Plonky3 BinaryField64", 3.0, slice("mul", "Nim64")),
        plonky3("slice::mul, Nim32", "Plonky3 BinaryField32", 10.0, slice("mul", "Nim32")),
        plonky3("slice::mul, Nim16", "Plonky3 BinaryField16", 10.0, slice("mul", "Nim16")),
        plonky3("slice::mul, Nim8", "Plonky3 BinaryField8", 8.0, slice("mul", "Nim8")),
        plonky3("slice::mul, Gf64", "Plonky3 Poly64 packing", 0.95, slice("mul", "Gf64")),
        race(
            "slice::dot, Nim64",
            "Plonky3 sum of products",
            3.5,
            &[dot, dot.by(Plonky3).with_mode("loop")],
        ),
        plonky3("slice::dot, Nim64", "Plonky3 dot_product", 3.5, dot),
        race(
            "slice::add_scaled, Nim64",
            "gf-complete, w = 64",
            4.0,
            &[scaled, region, region.with_mode("split")],
        ),
        race(
            "slice::add_scaled, Nim8, 32 KiB",
            "ISA-L gf_vect_mad",
            0.95,
            &[bytes, bytes.by(Native(ISA_L))],
        ),
        plonky3("slice::invert, Nim64", "Plonky3 batch inverse", 3.0, slice("invert", "Nim64")),
        plonky3("Nim64 *, chained", "Plonky3 BinaryField64", 0.9, scalar("mul", "chain")),
        plonky3("Nim64 *, independent", "Plonky3 BinaryField64", 0.9, product),
        plonky3("Nim64 inverse", "Plonky3 BinaryField64", 2.0, scalar("invert", "loop")),
        race(
            "Nim64 *, no default features",
            "Plonky3, default flags",
            2.0,
            &[product.by(NimfieldPortable), product.by(Plonky3DefaultFlags)],
        ),
        race("slice::mul, Nim64", "a loop of Nim64 *", 1.5, &[slice("mul", "Nim64"), product]),
        Target {
            work: "Any slice operation, 1 to 256",
            against: "a scalar loop",
            at_least: 0.9,
            method: Method::Worst { modes: ["slice", "loop"], lengths: short_lengths.collect() },
        },
        race(
            "bulk::mul, Nim64, 2^20, 2 threads",
            "slice::mul",
            1.7,
            &[long.with_mode("bulk2"), long],
        ),
        Target {
            work: "Any bulk operation, 1 to 2^22",
            against: "its slice operation",
            at_least: 0.9,
            method: Method::Worst {
                modes: ["bulk0", "slice"],
                lengths: [0, 3, 6].into_iter().chain(10..=22).map(|log2| 1 << log2).collect(),
            },
        },
        Target {
            work: "nimfield mul, a million pairs",
            against: "LC_ALL=C wc -w",
            at_least: 1.0,
            method: Method::Text,
        },
    ]
}
