//! What nimfield is held to. To add a comparison, add a row.

use super::LENGTH;
use super::contender::Contender::{
    Big, Native, NimfieldAlgebra, NimfieldPortable, Plonky3, Plonky3DefaultFlags,
};
use super::contender::NativePeer;
use super::stopwatch::Work;

const GF_COMPLETE: &NativePeer = &NativePeer {
    source: "gf_complete.cpp",
    libraries: &["-lgf_complete"],
    package: "libgf-complete-dev",
};
const ISA_L: &NativePeer =
    &NativePeer { source: "isa_l.cpp", libraries: &["-lisal"], package: "libisal-dev" };
const NTL: &NativePeer =
    &NativePeer { source: "ntl.cpp", libraries: &["-lntl", "-pthread"], package: "libntl-dev" };

pub struct Target {
    pub work: &'static str,
    pub against: &'static str,
    /// The least acceptable ratio of their time to ours.
    pub at_least: f64,
    pub method: Method,
}

pub enum Method {
    /// Our work, then theirs. Of several ways to call a peer, the fastest counts.
    Race(Vec<Work<'static>>),
    /// One call of our work, then `calls` calls of theirs.
    Calls { works: [Work<'static>; 2], calls: usize },
    /// The peak memory of a polynomial product of `factor * length`, then `factor` of `length`.
    PolyMemory { length: usize, factor: usize },
    /// The worst case over every operation, type and these lengths, in our mode and in theirs.
    Worst { modes: [&'static str; 2], lengths: Vec<usize> },
    /// The command line against `wc -w`.
    Text,
}

pub fn all() -> Vec<Target> {
    arithmetic().into_iter().chain(algebra()).chain(big()).collect()
}

fn big() -> [Target; 3] {
    let products = [
        ("BigNimber *, 128 bits", 128),
        ("BigNimber *, 1,024 bits", 1024),
        ("BigNimber *, 16,384 bits", 16_384),
    ];
    products.map(|(work, bits)| {
        let ours = Work::ours("mul", "BigNimber", "nimfield", bits).by(Big);
        let method = Method::Calls { works: [ours, ours.with_mode("nimber")], calls: 1 };
        Target { work, against: "nimber 0.1.1", at_least: 1000.0, method }
    })
}

fn algebra() -> Vec<Target> {
    let versus = |work, against, at_least, works, calls| Target {
        work,
        against,
        at_least,
        method: Method::Calls { works, calls },
    };
    let ntl = |work, at_least, ours: Work<'static>| {
        versus(work, "NTL GF2E", at_least, [ours, ours.by(Native(NTL))], 1)
    };
    let ours =
        |operation, length| Work::ours(operation, "Nim64", "slice", length).by(NimfieldAlgebra);
    let (product, rank) = (ours("matrix_mul", 256), ours("rank", 18));
    let (short, long) = (ours("poly_mul", 1 << 16), ours("poly_mul", 1 << 19));
    let dot = Work::ours("dot", "Gf64", "slice", LENGTH);

    vec![
        ntl("Matrix product, Nim64, 256", 50.0, product),
        versus(
            "Matrix product, Nim64, 256",
            "256^3 terms of slice::dot, Gf64",
            0.67,
            [product, dot],
            (1 << 24) / LENGTH,
        ),
        ntl("Matrix determinant, Nim64, 256", 30.0, ours("determinant", 256)),
        versus(
            "Matrix rank, Nim64, 18",
            "scalar elimination",
            1.0,
            [rank, rank.with_mode("loop")],
            1,
        ),
        ntl("Poly product, Nim64, 2^16", 50.0, short),
        versus("Poly product, Nim64, 2^19", "12 products of 2^16", 1.0, [long, short], 12),
        Target {
            work: "Poly product, Nim64, 2^19, memory",
            against: "8 products of 2^16",
            at_least: 1.0,
            method: Method::PolyMemory { length: short.length, factor: 8 },
        },
    ]
}

fn arithmetic() -> Vec<Target> {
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
                modes: ["bulk", "slice"],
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
