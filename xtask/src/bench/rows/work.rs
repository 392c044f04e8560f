//! Short ways to name work, and to race it.

use std::iter::repeat_with;

use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender;
use crate::bench::names::CACHED_LENGTH;
use crate::bench::stopwatch::Work;

/// Our work, and then the work that it is measured by, of which the fastest counts.
pub type Case = Vec<Work<'static>>;

pub fn slice<'a>(operation: &'a str, element: &'a str) -> Work<'a> {
    Work::ours(operation, element, "slice", CACHED_LENGTH)
}

/// Work on matrices of this side, or on polynomials of this length.
pub fn algebra<'a>(operation: &'a str, element: &'a str, length: usize) -> Work<'a> {
    Work::ours(operation, element, "slice", length).by(Contender::NimfieldAlgebra)
}

/// Work of several sizes. The last is its length, and the others follow its operation.
pub fn shaped(operation: &str, element: &'static str, sizes: &[usize]) -> Work<'static> {
    let (&length, others) = sizes.split_last().expect("a size");
    let name = others.iter().fold(operation.to_owned(), |name, size| format!("{name}/{size}"));
    algebra(name.leak(), element, length)
}

pub fn big(operation: &str, bits: usize) -> Work<'_> {
    Work::ours(operation, "BigNimber", "nimfield", bits).by(Contender::Big)
}

pub fn one_call_each<'a>(ours: Work<'a>, theirs: Work<'a>) -> Method<'a> {
    against_fastest_call(ours, [theirs])
}

pub fn against_fastest_call<'a, const N: usize>(
    ours: Work<'a>,
    theirs: [Work<'a>; N],
) -> Method<'a> {
    Method::Calls { works: [ours].into_iter().chain(theirs).collect(), calls: 1 }
}

/// A code of some shape with shards of this length, or a transform of so many elements.
pub fn coded<'a>(operation: &'a str, element: &'a str, length: usize) -> Work<'a> {
    Work::ours(operation, element, "slice", length).by(Contender::Codes)
}

/// A row of `count` cases.
pub fn drawn(
    (work, against, at_most): (&str, &str, f64),
    count: usize,
    case: impl FnMut() -> Case,
) -> Comparison<'static> {
    let method = Method::Survey(repeat_with(case).take(count).collect());
    Comparison::new(work, against, method).at_most(at_most)
}
