//! What keeps the slice operations fast at every width and length.

use super::peers::against_plonky3;
use super::slice;
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::NimfieldNative;
use crate::bench::names::{ELEMENTS, operations};
use crate::bench::stopwatch::Work;
use crate::bench::survey::Survey;

pub fn rows() -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    let mut race = |ours: Work<'static>, theirs: Work<'static>, at_most| {
        let [work, against] = [ours, theirs].map(|it| format!("{}, {}", it.operation, it.element));
        rows.push(
            Comparison::new(work, against, Method::Race(vec![ours, theirs])).at_most(at_most),
        );
    };
    for operation in ["mul", "dot", "add_scaled"] {
        race(slice(operation, "Nim128"), slice(operation, "Nim64"), 4.2);
    }
    race(slice("invert", "Gf64"), slice("invert", "Nim64"), 1.8);
    for (operation, against, at_most) in [
        ("evaluate", "dot", 1.3),
        ("evaluate_bytes", "dot", 1.3),
        ("mul_add", "mul", 1.2),
        ("fold", "add_scaled", 1.2),
    ] {
        for element in ELEMENTS {
            race(slice(operation, element), slice(against, element), at_most);
        }
    }
    race(slice("dot_subfield", "Nim64"), slice("dot", "Nim64"), 0.6);

    rows.extend(against_poly64());
    rows.extend([against_greater_lengths(), against_loops(), bulk_against_slice()]);
    rows
}

/// Loops over single elements, as a user would write them.
fn against_poly64<'a>() -> [Comparison<'a>; 3] {
    let affine = slice("affine", "Gf64").with_mode("loop");
    [
        ("Gf64 *, chained", slice("mul", "Gf64").with_mode("chain"), 1.0),
        ("out[i] += a[i] * b[i] + c, Gf64", affine, 0.65),
        ("out[i] += a[i] * b[i] + c, Gf64, built for the CPU", affine.by(NimfieldNative), 0.95),
    ]
    .map(|(work, ours, speed)| {
        Comparison::new(work, "Plonky3 Poly64", against_plonky3(ours, &["Poly64"]))
            .at_most(1.0 / speed)
    })
}

/// Every operation on every type.
fn every_work<'a>() -> impl Iterator<Item = Work<'a>> {
    let on = |element| operations(element).map(move |operation| slice(operation, element));
    ELEMENTS.into_iter().flat_map(on)
}

/// Every length to `dense`, then to 1,024 each multiple of `step` and its neighbours, where a
/// block is just full, just not full or just begun.
fn lengths(dense: usize, step: usize) -> impl Iterator<Item = usize> {
    (1..=1024).filter(move |length| *length <= dense || (length + 1) % step <= 2)
}

fn against_greater_lengths<'a>() -> Comparison<'a> {
    let ladder =
        |work| Vec::from_iter(lengths(130, 32).chain([1025]).map(|length| Work { length, ..work }));
    let method = Method::Survey(Survey::Ladders(every_work().map(ladder).collect()));
    Comparison::new("Any length to 1,024", "any greater length", method).at_most(1.5)
}

fn against_loops<'a>() -> Comparison<'a> {
    let races = every_work().flat_map(|work| {
        lengths(66, 128).filter(|&length| length >= 4).map(move |length| {
            Vec::from(["slice", "loop"].map(|mode| Work { length, mode, ..work }))
        })
    });
    let method = Method::Survey(Survey::Races(races.collect()));
    Comparison::new("Any operation from 4 elements", "a scalar loop", method).at_most(1.1)
}

fn bulk_against_slice<'a>() -> Comparison<'a> {
    let races = every_work().flat_map(|work| {
        // The longest would take minutes on every type, and threads gain least on the cheapest.
        let longest = matches!(work.element, "Nim8" | "Gf64").then_some([22, 24]);
        (6..=20).chain(longest.into_iter().flatten()).map(move |log2| {
            Vec::from(["bulk", "slice"].map(|mode| Work { length: 1 << log2, mode, ..work }))
        })
    });
    let method = Method::Survey(Survey::Races(races.collect()));
    Comparison::new("Any bulk operation, 64 to 2^24", "its slice operation", method).at_most(1.1)
}
