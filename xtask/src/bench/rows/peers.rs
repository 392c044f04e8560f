//! nimfield beside other libraries, and beside what a user would write without it.

use super::rivals::{self, GF_COMPLETE, ISA_L, against_plonky3};
use super::work::{against_fastest_call, algebra, big, one_call_each, slice};
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::{Native, NimfieldPortable, Plonky3};
use crate::bench::contender::Flags;
use crate::bench::stopwatch::Work;

pub fn slices() -> Vec<Comparison<'static>> {
    let plonky3 = [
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
        ("dot", "Gf64", "Poly64"),
        ("invert", "Nim64", "BinaryField64"),
    ];
    let mut rows = Vec::from(plonky3.map(|(operation, element, field)| {
        let method = against_plonky3(slice(operation, element), &[field]);
        let (work, against) =
            (format!("slice::{operation}, {element}"), format!("Plonky3 {field}"));
        let at_most = (field == "Poly64").then_some(if operation == "mul" { 1.05 } else { 1.0 });
        Comparison { at_most, ..Comparison::new(work, against, method) }
    }));

    let race =
        |work, against, works: &[_]| Comparison::new(work, against, Method::Race(works.into()));
    let scaled = slice("add_scaled", "Nim64");
    let region = |mode| scaled.by(Native(GF_COMPLETE)).with_mode(mode);
    let regions = [scaled, region("default"), region("split"), region("carry_free")];
    let bytes = Work { length: 32 << 10, ..slice("add_scaled", "Nim8") };
    rows.extend([
        race("slice::add_scaled, Nim64", "gf-complete, w = 64", &regions),
        race(
            "slice::add_scaled, Nim8, 32 KiB",
            "ISA-L gf_vect_mad",
            &[bytes, bytes.by(Native(ISA_L))],
        ),
        Comparison::new("nimfield mul, a million pairs", "LC_ALL=C wc -w", Method::TextAgainstWc),
    ]);
    rows.extend(scalars());
    rows
}

fn scalars() -> Vec<Comparison<'static>> {
    let plonky3 = |work, operation, mode| {
        let method = against_plonky3(slice(operation, "Nim64").with_mode(mode), &["BinaryField64"]);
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
    Comparison::new(work, "NTL GF2E", against_fastest_call(ours, rivals::ntl(ours)))
}

pub fn of_algebra() -> Vec<Comparison<'static>> {
    let mut rows = matrices();
    rows.extend([
        ntl("Matrix product, Nim64, 256", algebra("matrix_mul", "Nim64", 256)),
        ntl("Matrix determinant, Nim64, 256", algebra("determinant", "Nim64", 256)),
        ntl("Poly product, Nim64, 2^16", algebra("poly_mul", "Nim64", 1 << 16)),
    ]);
    rows.extend([128, 1024].map(|bits| {
        let ours = big("mul", bits);
        let method = one_call_each(ours, ours.with_mode("nimber"));
        Comparison::new(format!("BigNimber *, {bits} bits"), "nimber 0.1.1", method)
    }));
    rows
}

fn matrices() -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    for element in ["Nim8", "Nim64"] {
        let work = algebra("transpose", element, 1024);
        let method = one_call_each(work, work.with_mode("copy"));
        rows.push(Comparison::new(format!("Matrix transpose, {element}, 1,024"), "a copy", method));
    }
    for (title, operation) in [("product", "matrix_mul"), ("rank", "rank")] {
        for element in ["Nim8", "Nim16"] {
            let work = algebra(operation, element, 1024);
            let method = against_fastest_call(work, rivals::m4rie(work));
            rows.push(Comparison::new(
                format!("Matrix {title}, {element}, 1,024"),
                "M4RIE",
                method,
            ));
        }
    }
    rows
}
