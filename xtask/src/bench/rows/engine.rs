//! What keeps the slice operations fast at every width and length.

use super::peers::against_plonky3;
use super::slice;
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::{NimfieldNative, Plonky3, Routes};
use crate::bench::contender::Flags;
use crate::bench::names::{ELEMENTS, ROUTED, operations};
use crate::bench::stopwatch::Work;
use crate::bench::survey::Survey;

/// `backends` starts with the detected one.
pub fn rows(backends: &[&'static str]) -> Vec<Comparison<'static>> {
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

    rows.extend(against_poly64(backends));
    rows.extend([against_greater_lengths(), against_loops(), bulk_against_slice()]);
    rows.push(against_single_methods(backends));
    rows
}

fn against_poly64(backends: &[&'static str]) -> Vec<Comparison<'static>> {
    let product = slice("mul", "Gf64");
    let row = |work: &str, method| Comparison::new(work, "Plonky3 Poly64", method).at_most(1.05);
    let mut rows = vec![row("mul, Gf64", against_plonky3(product, "Poly64"))];
    let (affine, chain) = (slice("affine", "Gf64").with_mode("loop"), product.with_mode("chain"));
    for (work, ours, speed) in [
        ("dot, Gf64", slice("dot", "Gf64"), 1.0),
        ("Gf64 *, chained", chain, 1.0),
        ("out[i] += a[i] * b[i] + c, Gf64", affine, 0.65),
        ("out[i] += a[i] * b[i] + c, Gf64, built for the CPU", affine.by(NimfieldNative), 0.95),
    ] {
        rows.push(row(work, against_plonky3(ours, "Poly64")).at_most(1.0 / speed));
    }
    // Where the detected back end has wider products, both sides do without them for this row.
    let narrow = backends.iter().position(|name| name.split('-').any(|part| part == "pclmul"));
    if let Some(index @ 1..) = narrow {
        let theirs = product.by(Plonky3(Flags::NativeWithoutVpclmul)).with_element("Poly64");
        let works = vec![product.with_mode(backends[index]), theirs, theirs.with_mode("loop")];
        rows.push(row("mul, Gf64, 128-bit PCLMUL only", Method::Race(works)));
    }
    rows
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

fn against_single_methods(backends: &[&'static str]) -> Comparison<'static> {
    let methods = "Scalars Tables Single Carryless NarrowCarryless Planes NarrowPlanes".split(' ');
    let routed = ELEMENTS
        .into_iter()
        .chain(["Gf128"])
        .flat_map(|element| ROUTED.map(|name| slice(name, element)));
    let works = Vec::from_iter(routed.chain([slice("to_gf64", "Nim64")]));
    let races = backends.iter().flat_map(|backend| {
        let single = methods.clone().map(|method| &*format!("{backend}/{method}").leak());
        let modes = Vec::from_iter([*backend].into_iter().chain(single));
        let race = move |work: &Work<'static>| {
            Vec::from_iter(modes.iter().map(|mode| work.by(Routes).with_mode(mode)))
        };
        works.iter().map(race)
    });
    let method = Method::Survey(Survey::Races(races.collect()));
    Comparison::new("Any route at 4,096", "the best kernel of its back end", method).at_most(1.11)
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
