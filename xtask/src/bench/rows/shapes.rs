//! Every job at shapes that are drawn at random, each against its yardsticks.

use super::drawn::{against_isa_l, stripe};
use super::work::{Case, drawn, shaped};
use crate::bench::comparison::Comparison;
use crate::bench::contender::Contender::{self, Codes, Earlier, Nimfield, NimfieldAlgebra};
use crate::bench::contender::Tree;
use crate::bench::draw::Draw;
use crate::bench::names::{ELEMENTS, operations};
use crate::bench::stopwatch::Work;

pub fn rows(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let jobs = [slices, matrix_products, solves, polynomials, transforms, codes];
    jobs.into_iter().flat_map(|job| job(draw)).collect()
}

const LOOP: f64 = 1.0 / 0.8;
const FIRST: f64 = 1.0 / 0.9;
const LARGER: f64 = 1.3;
const RELEASE: f64 = 1.0 / 0.95;

fn against_loop(work: Work<'static>) -> Case {
    vec![work, work.with_mode("loop")]
}

fn against_earlier(tree: Tree, work: Work<'static>) -> Case {
    let program: &Contender = if work.contender == Nimfield { &Nimfield } else { &NimfieldAlgebra };
    // The first release has no `Gf128`.
    let is_missing = tree == Tree::First && work.element == "Gf128";
    let work = if is_missing { work.with_element("Gf64") } else { work };
    vec![work, work.by(Earlier(tree, program))]
}

/// The same work with one of its sizes greater.
fn against_larger<const N: usize>(draw: &mut Draw, operation: &str, sizes: [usize; N]) -> Case {
    let (element, which) = (draw.one_of(&ELEMENTS), draw.one_of(&Vec::from_iter(0..N)));
    let with = |size| {
        let mut sizes = sizes;
        sizes[which] = size;
        shaped(operation, element, &sizes)
    };
    [sizes[which]].into_iter().chain(draw.above(sizes[which])).map(with).collect()
}

fn slices(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let work = |draw: &mut Draw, modes: &[&'static str], lengths| {
        let element = draw.one_of(&ELEMENTS);
        let operation = draw.one_of(&Vec::from_iter(operations(element)));
        Work::ours(operation, element, draw.one_of(modes), draw.size(lengths))
    };
    let (serial, both) = (&["slice"], &["slice", "bulk"]);
    vec![
        drawn(("Slices to 1,024", "a scalar loop", LOOP), 1000, || {
            against_loop(work(draw, both, 1..=1024))
        }),
        drawn(("Slices to 256", "0.1.0", FIRST), 1000, || {
            against_earlier(Tree::First, work(draw, both, 1..=256))
        }),
        drawn(("Slices to 4,096", "longer ones", LARGER), 1000, || {
            let work = work(draw, serial, 1..=4096);
            let lengths = [work.length].into_iter().chain(draw.above(work.length));
            lengths.map(|length| Work { length, ..work }).collect()
        }),
        drawn(("Slices to 2^20", "the release", RELEASE), 200, || {
            against_earlier(Tree::Release, work(draw, serial, 1024..=1 << 20))
        }),
        drawn(("Slices by bulk to 2^20", "one thread", 1.1), 200, || {
            let work = work(draw, &["bulk"], 64..=1 << 20);
            vec![work, work.with_mode("slice")]
        }),
    ]
}

fn any<const N: usize>(draw: &mut Draw, operation: &str, sizes: [usize; N]) -> Work<'static> {
    shaped(operation, draw.one_of(&ELEMENTS), &sizes)
}

fn matrix_products(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let product = |draw: &mut Draw, sides, most| {
        let sizes = draw.sizes::<3>(sides, most);
        any(draw, "matrix_mul", sizes)
    };
    vec![
        drawn(("Matrix products to 64", "a scalar loop", LOOP), 300, || {
            against_loop(product(draw, 1..=64, 1 << 14))
        }),
        drawn(("Matrix products to 32", "0.1.0", FIRST), 300, || {
            against_earlier(Tree::First, product(draw, 1..=32, 1 << 15))
        }),
        drawn(("Matrix products to 2,048", "larger ones", LARGER), 300, || {
            let sizes = draw.sizes::<3>(1..=2048, 1 << 20);
            against_larger(draw, "matrix_mul", sizes)
        }),
        drawn(("Matrix products to 16,384", "their transposed twins", 2.5), 300, || {
            let ([m, k, n], element) = (draw.sizes(1..=1 << 14, 1 << 20), draw.one_of(&ELEMENTS));
            [[m, k, n], [n, k, m]].map(|sizes| shaped("matrix_mul", element, &sizes)).into()
        }),
        drawn(("Matrix products from 32", "the release", RELEASE), 60, || {
            against_earlier(Tree::Release, product(draw, 32..=1024, 1 << 25))
        }),
    ]
}

fn solves(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let solve = |draw: &mut Draw, sides| {
        let side = draw.size(sides);
        any(draw, "solve", [side])
    };
    vec![
        drawn(("Solves to 48", "a scalar loop", LOOP), 100, || against_loop(solve(draw, 1..=48))),
        drawn(("Solves to 48", "0.1.0", FIRST), 100, || {
            against_earlier(Tree::First, solve(draw, 1..=48))
        }),
        drawn(("Solves to 128", "larger ones", LARGER), 100, || {
            let side = draw.size(1..=128);
            against_larger(draw, "solve", [side])
        }),
        drawn(("Solves from 16", "the release", RELEASE), 50, || {
            against_earlier(Tree::Release, solve(draw, 16..=400))
        }),
    ]
}

fn polynomials(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let product = |draw: &mut Draw, lengths| {
        let sizes = draw.sizes::<2>(lengths, usize::MAX);
        any(draw, "poly_mul", sizes)
    };
    vec![
        drawn(("Poly products to 64", "a scalar loop", LOOP), 200, || {
            against_loop(product(draw, 1..=64))
        }),
        drawn(("Poly products to 64", "0.1.0", FIRST), 200, || {
            against_earlier(Tree::First, product(draw, 1..=64))
        }),
        drawn(("Poly products to 16,384", "longer ones", LARGER), 300, || {
            let sizes = draw.sizes::<2>(1..=1 << 14, usize::MAX);
            against_larger(draw, "poly_mul", sizes)
        }),
        drawn(("Poly products from 32", "the release", RELEASE), 100, || {
            against_earlier(Tree::Release, product(draw, 32..=1 << 15))
        }),
        drawn(("Poly roots to 256", "more roots", LARGER), 100, || {
            let degree = draw.size(1..=256);
            against_larger(draw, "poly_roots", [degree])
        }),
        drawn(("Poly roots to 512", "the release", RELEASE), 100, || {
            let degree = draw.size(1..=512);
            against_earlier(Tree::Release, any(draw, "poly_roots", [degree]))
        }),
    ]
}

fn transforms(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let shape = |draw: &mut Draw, most_rows: usize, most_columns| {
        let element = draw.one_of(&ELEMENTS);
        let rows = draw.size(2..=most_rows).next_power_of_two();
        let rows = if element == "Nim8" { rows.min(256) } else { rows };
        (element, rows, draw.size(1..=most_columns))
    };
    vec![
        drawn(("Transforms of 1 to 100 columns", "more columns", LARGER), 300, || {
            let (element, rows, columns) = shape(draw, 1 << 12, 100);
            let all = [columns].into_iter().chain(draw.above(columns));
            all.map(|columns| shaped("plan", element, &[rows, columns])).collect()
        }),
        drawn(("Transforms of 1 to 16 columns", "the release", RELEASE), 100, || {
            let (element, rows, columns) = shape(draw, 1 << 16, 16);
            against_earlier(Tree::Release, shaped("plan", element, &[rows, columns]))
        }),
    ]
}

fn codes(draw: &mut Draw) -> Vec<Comparison<'static>> {
    const FORMATS: [&str; 5] = ["nimfield", "backblaze", "isa-l", "zfec", "leopard"];
    let in_any_format = |draw: &mut Draw, operations: &[&'static str]| {
        let (operation, format) = (draw.one_of(operations), draw.one_of(&FORMATS));
        stripe(draw, operation, format)
    };
    let mut rows = against_isa_l(draw);
    rows.extend([
        drawn(("Codes, update", "accumulate", 1.4), 100, || {
            let work = stripe(draw, "update", "isa-l");
            vec![work, Work { operation: "accumulate", ..work }]
        }),
        drawn(("Codes, any format", "longer shards", LARGER), 100, || {
            let work = in_any_format(draw, &["encode"]);
            let longer = draw.above(work.length).map(|length| length.next_multiple_of(2));
            [work.length].into_iter().chain(longer).map(|length| Work { length, ..work }).collect()
        }),
        drawn(("Codes, any format", "the release", RELEASE), 200, || {
            let work = in_any_format(draw, &["encode", "rebuild", "recover_prepared", "update"]);
            vec![work, work.by(Earlier(Tree::Release, &Codes))]
        }),
    ]);
    rows
}
