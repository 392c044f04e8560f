//! nimfield beside other libraries, and beside what a user would write without it.

use super::codes::{self, ISA_L};
use super::{algebra, big, one_call_each, slice};
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::{Native, NimfieldPortable, Plonky3, Sketch};
use crate::bench::contender::{Flags, NativePeer};
use crate::bench::names::CACHED_LENGTH;
use crate::bench::stopwatch::Work;

const GF_COMPLETE: &NativePeer = &NativePeer {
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

pub fn rows() -> Vec<Comparison<'static>> {
    [
        codes::rows(),
        slices(),
        super::bases::rows(),
        scalars(),
        matrices(),
        polynomials(),
        sketches(),
        big_numbers(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Our work, then each way in which Plonky3 can be built for this CPU and called to do it.
pub fn against_plonky3<'a>(ours: Work<'a>, field: &'a str) -> Method<'a> {
    let modes: &[&str] = match (ours.operation, ours.mode) {
        ("mul", "slice" | "loop") => &["slice", "loop"],
        ("dot", _) => &["slice", "loop", "packed"],
        ("sumcheck", _) => &["slice", "packed"],
        _ => &[ours.mode],
    };
    let theirs = [Flags::Native, Flags::NativeWithoutSlp].into_iter().flat_map(|flags| {
        modes.iter().map(move |mode| ours.by(Plonky3(flags)).with_element(field).with_mode(mode))
    });
    Method::Race([ours].into_iter().chain(theirs).collect())
}

fn slices() -> Vec<Comparison<'static>> {
    let plonky3 = [
        ("mul", "Nim8", "BinaryField8"),
        ("mul", "Nim8", "Rijndael8b"),
        ("mul", "Nim16", "BinaryField16"),
        ("mul", "Nim32", "BinaryField32"),
        ("mul", "Nim64", "BinaryField64"),
        ("mul", "Nim128", "BinaryField128"),
        ("mul", "Nim128", "Ghash128"),
        ("mul", "Gf64", "Poly64"),
        ("dot", "Nim8", "Rijndael8b"),
        ("dot", "Nim64", "BinaryField64"),
        ("dot", "Nim128", "BinaryField128"),
        ("dot", "Nim128", "Ghash128"),
        ("invert", "Nim64", "BinaryField64"),
    ];
    let mut rows = Vec::from(plonky3.map(|(operation, element, field)| {
        let method = against_plonky3(slice(operation, element), field);
        Comparison::new(
            format!("slice::{operation}, {element}"),
            format!("Plonky3 {field}"),
            method,
        )
    }));

    let race =
        |work, against, works: &[_]| Comparison::new(work, against, Method::Race(works.into()));
    let (product, scaled) = (slice("mul", "Nim64"), slice("add_scaled", "Nim64"));
    let region = |mode| scaled.by(Native(GF_COMPLETE)).with_mode(mode);
    let regions = [scaled, region("default"), region("split"), region("carry_free")];
    let bytes = Work { length: 32 << 10, ..slice("add_scaled", "Nim8") };
    let long = Work { length: 1 << 20, ..product };
    rows.extend([
        race("slice::add_scaled, Nim64", "gf-complete, w = 64", &regions),
        race(
            "slice::add_scaled, Nim8, 32 KiB",
            "ISA-L gf_vect_mad",
            &[bytes, bytes.by(Native(ISA_L))],
        ),
        race("slice::mul, Nim64", "a loop of Nim64 *", &[product, product.with_mode("loop")]),
        race("bulk::mul, Nim64, 2^20, 2 threads", "slice::mul", &[long.with_mode("bulk2"), long]),
        Comparison::new("nimfield mul, a million pairs", "LC_ALL=C wc -w", Method::TextAgainstWc),
    ]);
    rows
}

fn scalars() -> Vec<Comparison<'static>> {
    let plonky3 = |work, operation, mode| {
        let method = against_plonky3(slice(operation, "Nim64").with_mode(mode), "BinaryField64");
        Comparison::new(work, "Plonky3 BinaryField64", method)
    };
    let portable = slice("mul", "Nim64").with_mode("loop").by(NimfieldPortable);
    let theirs = portable.by(Plonky3(Flags::Default)).with_element("BinaryField64");
    vec![
        plonky3("Nim64 *, chained", "mul", "chain"),
        plonky3("Nim64 *, independent", "mul", "loop"),
        plonky3("Nim64 inverse", "invert", "loop"),
        Comparison::new(
            "Nim64 *, no default features",
            "Plonky3, default flags",
            Method::Race(vec![portable, theirs]),
        ),
    ]
}

fn ntl(work: &str, ours: Work<'static>) -> Comparison<'static> {
    let works = vec![ours, ours.by(Native(NTL)), ours.by(Native(NTL_GF2X))];
    Comparison::new(work, "NTL GF2E", Method::Calls { works, calls: 1 })
}

fn matrices() -> Vec<Comparison<'static>> {
    let (product, rank) = (algebra("matrix_mul", "Nim64", 256), algebra("rank", "Nim64", 18));
    vec![
        ntl("Matrix product, Nim64, 256", product),
        Comparison::new(
            "Matrix product, Nim64, 256",
            "256^3 terms of slice::dot, Gf64",
            Method::Calls {
                works: vec![product, slice("dot", "Gf64")],
                calls: (1 << 24) / CACHED_LENGTH,
            },
        ),
        ntl("Matrix determinant, Nim64, 256", algebra("determinant", "Nim64", 256)),
        Comparison::new(
            "Matrix rank, Nim64, 18",
            "scalar elimination",
            one_call_each(rank, rank.with_mode("loop")),
        ),
    ]
}

fn polynomials() -> Vec<Comparison<'static>> {
    let [short, long] = [1 << 16, 1 << 19].map(|length| algebra("poly_mul", "Nim64", length));
    vec![
        ntl("Poly product, Nim64, 2^16", short),
        Comparison::new(
            "Poly product, Nim64, 2^19",
            "12 products of 2^16",
            Method::Calls { works: vec![long, short], calls: 12 },
        ),
        Comparison::new(
            "Poly product, Nim64, 2^19, memory",
            "8 products of 2^16",
            Method::PolyMemory { length: short.length, factor: 8 },
        ),
        Comparison::new(
            "Poly gcd, Nim64, 2^16",
            "8 of 2^13",
            Method::Calls {
                works: [1 << 16, 1 << 13]
                    .map(|degree| algebra("poly_gcd", "Nim64", degree + 1))
                    .into(),
                calls: 8,
            },
        ),
    ]
}

fn sketches() -> Vec<Comparison<'static>> {
    Vec::from([128, 1024, 4096].map(|ids| {
        let ours = Work::ours("decode", "Gf64", "nimfield", ids).by(Sketch);
        let method = one_call_each(ours, ours.with_mode("peer"));
        Comparison::new(format!("Decode a sketch of {ids} ids"), "minisketch, CLMUL", method)
    }))
}

fn big_numbers() -> Vec<Comparison<'static>> {
    Vec::from([128, 1024, 16_384].map(|bits| {
        let ours = big("mul", bits);
        let method = one_call_each(ours, ours.with_mode("nimber"));
        Comparison::new(format!("BigNimber *, {bits} bits"), "nimber 0.1.1", method)
    }))
}
