//! The rows of each table. To add a comparison, add a row.

mod bases;
mod codes;
mod engine;
mod games;
mod peers;
mod python;
mod release;
mod web;

pub use engine::rows as engine;
pub use games::rows as games;
pub use peers::rows as peers;
pub use python::rows as python;
pub use release::rows as release;
pub use web::rows as web;

use super::comparison::Method;
use super::contender::Contender;
use super::names::CACHED_LENGTH;
use super::stopwatch::Work;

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
    Method::Calls { works: vec![ours, theirs], calls: 1 }
}
