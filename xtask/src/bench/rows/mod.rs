//! The rows of each table. To add a comparison, add a row.

mod bases;
mod codes;
mod engine;
mod games;
mod peers;
mod python;
mod release;
mod web;

use super::comparison::{Comparison, Method};
use super::contender::Contender;
use super::names::CACHED_LENGTH;
use super::stopwatch::Work;

/// Some rows that are measured together.
pub struct Part {
    pub name: &'static str,
    /// That of its table in `docs/performance.md`, if it has one.
    pub heading: Option<&'static str>,
    pub rows: fn() -> Vec<Comparison<'static>>,
}

pub const PARTS: [Part; 11] = [
    Part { name: "slices", heading: Some("Slices and single elements"), rows: peers::slices },
    Part { name: "codes", heading: Some("Erasure codes"), rows: codes::codes },
    Part { name: "formats", heading: Some("Other libraries' formats"), rows: codes::formats },
    Part { name: "transforms", heading: Some("Transforms"), rows: codes::transforms },
    Part { name: "bases", heading: Some("Other bases"), rows: bases::rows },
    Part {
        name: "algebra",
        heading: Some("Matrices, polynomials and big nimbers"),
        rows: peers::of_algebra,
    },
    Part { name: "games", heading: Some("Games"), rows: games::rows },
    Part { name: "python", heading: Some("Python"), rows: python::rows },
    Part { name: "web", heading: Some("WebAssembly"), rows: web::rows },
    Part { name: "engine", heading: None, rows: engine::rows },
    Part { name: "release", heading: None, rows: release::rows },
];

fn slice<'a>(operation: &'a str, element: &'a str) -> Work<'a> {
    Work::ours(operation, element, "slice", CACHED_LENGTH)
}

/// Work on matrices of this side, or on polynomials of this length.
fn algebra<'a>(operation: &'a str, element: &'a str, length: usize) -> Work<'a> {
    Work::ours(operation, element, "slice", length).by(Contender::NimfieldAlgebra)
}

fn big(operation: &str, bits: usize) -> Work<'_> {
    Work::ours(operation, "BigNimber", "nimfield", bits).by(Contender::Big)
}

fn one_call_each<'a>(ours: Work<'a>, theirs: Work<'a>) -> Method<'a> {
    against_fastest_call(ours, [theirs])
}

fn against_fastest_call<'a, const N: usize>(ours: Work<'a>, theirs: [Work<'a>; N]) -> Method<'a> {
    Method::Calls { works: [ours].into_iter().chain(theirs).collect(), calls: 1 }
}
