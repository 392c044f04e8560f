//! This checkout beside the release.

use super::work::{algebra, big, one_call_each, slice};
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::{Big, Earlier, Nimfield, NimfieldAlgebra};
use crate::bench::contender::Tree::Release;
use crate::bench::names::{ELEMENTS, operations};
use crate::bench::stopwatch::Work;

/// A row's title, its operation, and the types and sizes to try.
const ALGEBRA: &[(&str, &str, &[&str], &[usize])] = &[
    ("Matrix product", "matrix_mul", &["Nim8", "Nim16", "Nim32", "Nim64", "Gf64"], &[16, 256]),
    ("Matrix product", "matrix_mul", &["Nim64"], &[4, 64, 1024]),
    ("Matrix determinant", "determinant", &["Nim8", "Nim64", "Gf64"], &[4, 16, 64, 256]),
    ("Matrix rank", "rank", &["Nim64"], &[18]),
    ("Matrix inverse", "inverse", &["Nim64"], &[128]),
    ("Matrix solve", "solve", &["Nim64", "Gf64"], &[4, 8, 128]),
    ("Matrix by vector", "mul_vector", &["Nim64"], &[256]),
    ("Poly product", "poly_mul", &["Nim16", "Nim64", "Gf64"], &[16, 256, 1 << 16]),
    ("Poly product", "poly_mul", &["Nim8", "Nim64"], &[64, 1024, 1 << 19]),
    ("Poly division", "poly_div_rem", &["Nim64"], &[64, 4096]),
    ("Poly gcd", "poly_gcd", &["Nim64", "Gf64"], &[8, 512]),
    ("Poly value", "poly_evaluate", &["Nim64"], &[16, 4096]),
    ("Poly values", "poly_evaluate_many", &["Nim64"], &[1024]),
    ("Poly interpolation", "poly_interpolate", &["Nim64"], &[1024]),
    ("Poly roots", "poly_roots", &["Nim8", "Nim16", "Nim64", "Gf64"], &[3, 8, 32]),
    ("Poly roots", "poly_roots", &["Nim64"], &[128, 1024, 4096]),
];

pub fn rows() -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    let mut add = |work: String, method| {
        rows.push(Comparison::new(work, "the release", method).at_most(1.1));
    };
    let race = |ours: Work<'static>| vec![ours, ours.by(Earlier(Release, &Nimfield))];
    let on = |element| operations(element).map(move |name| slice(name, element));
    for work in ELEMENTS.into_iter().flat_map(on) {
        add(format!("slice::{}, {}", work.operation, work.element), Method::Race(race(work)));
    }
    for &(title, operation, elements, sizes) in ALGEBRA {
        for (element, &size) in elements.iter().flat_map(|it| sizes.iter().map(move |n| (it, n))) {
            let ours = algebra(operation, element, size);
            let method = one_call_each(ours, ours.by(Earlier(Release, &NimfieldAlgebra)));
            add(format!("{title}, {element}, {size}"), method);
        }
    }
    for operation in ["mul", "inverse"] {
        for bits in [128, 1024, 16_384, 1 << 18] {
            let ours = big(operation, bits);
            add(
                format!("BigNimber {operation}, {bits} bits"),
                one_call_each(ours, ours.by(Earlier(Release, &Big))),
            );
        }
    }
    add("nimfield mul, a million pairs".into(), Method::TextAgainstRelease);
    add("Least program, CPU time of a cold debug build".into(), Method::ColdBuild(""));
    add("Least program, CPU time of a cold release build".into(), Method::ColdBuild("--release"));
    add("Least program, stripped size".into(), Method::ProgramSize);
    rows
}
