//! The rows of each table. To add a comparison, add a row.

mod bases;
mod codes;
mod engine;
mod games;
mod peers;
mod python;
mod release;
mod shapes;
mod sketches;
mod web;

use super::comparison::{Comparison, Method};
use super::contender::Contender;
use super::draw::Draw;
use super::names::CACHED_LENGTH;
use super::stopwatch::Work;

/// Some rows that are measured together.
pub struct Part {
    pub name: &'static str,
    /// That of its table in `docs/performance.md`, if it has one.
    pub heading: Option<&'static str>,
    pub rows: fn(&mut Draw) -> Vec<Comparison<'static>>,
}

pub const PARTS: [Part; 13] = [
    Part { name: "slices", heading: Some("Slices and single elements"), rows: |_| peers::slices() },
    Part { name: "codes", heading: Some("Erasure codes"), rows: |_| codes::codes() },
    Part { name: "formats", heading: Some("Other libraries' formats"), rows: |_| codes::formats() },
    Part { name: "transforms", heading: Some("Transforms"), rows: |_| codes::transforms() },
    Part { name: "bases", heading: Some("Other bases"), rows: |_| bases::rows() },
    Part {
        name: "algebra",
        heading: Some("Matrices, polynomials and big nimbers"),
        rows: |_| peers::of_algebra(),
    },
    Part { name: "sketches", heading: Some("Sketches"), rows: sketches::rows },
    Part { name: "games", heading: Some("Games"), rows: |_| games::rows() },
    Part { name: "python", heading: Some("Python"), rows: |_| python::rows() },
    Part { name: "web", heading: Some("WebAssembly"), rows: |_| web::rows() },
    Part { name: "shapes", heading: None, rows: shapes::rows },
    Part { name: "engine", heading: None, rows: |_| engine::rows() },
    Part { name: "release", heading: None, rows: |_| release::rows() },
];

fn slice<'a>(operation: &'a str, element: &'a str) -> Work<'a> {
    Work::ours(operation, element, "slice", CACHED_LENGTH)
}

/// Work on matrices of this side, or on polynomials of this length.
fn algebra<'a>(operation: &'a str, element: &'a str, length: usize) -> Work<'a> {
    Work::ours(operation, element, "slice", length).by(Contender::NimfieldAlgebra)
}

/// Work of several sizes. The last is its length, and the others follow its operation.
fn shaped(operation: &str, element: &'static str, sizes: &[usize]) -> Work<'static> {
    let (&length, others) = sizes.split_last().expect("a size");
    let name = others.iter().fold(operation.to_owned(), |name, size| format!("{name}/{size}"));
    algebra(name.leak(), element, length)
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
