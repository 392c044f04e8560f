//! Sketches against minisketch, at the capacities that have targets and at some between them.

use super::work::one_call_each;
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::Sketch;
use crate::bench::draw::Draw;
use crate::bench::stopwatch::Work;

/// Capacities, and how many times as fast as minisketch we are to be there.
type Targets = [(usize, f64)];

const BUILDING: &Targets = &[(3, 2.0), (8, 4.0), (128, 10.0), (1024, 25.0), (65_536, 800.0)];
const DECODING: &Targets = &[(3, 1.0), (8, 1.5), (128, 10.0), (1024, 60.0)];
const TOGGLING: &Targets = &[(3, 1.0), (8, 1.0), (128, 1.0)];

pub fn rows(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    let jobs: [(_, _, fn(_) -> _); 3] = [
        ("Build from many ids", BUILDING, building),
        ("Decode a full sketch", DECODING, |work| calling("decode", work)),
        ("Toggle 64 ids, each alone", TOGGLING, |work| calling("toggle", work)),
    ];
    for (name, targets, method) in jobs {
        for element in ["u64", "u32"] {
            let row = |(capacity, speedup): (usize, f64)| {
                let work = Work::ours("", element, "nimfield", capacity).by(Sketch);
                Comparison::new(
                    format!("{name}, {element}, capacity {capacity}"),
                    "minisketch",
                    method(work),
                )
                .at_most(1.0 / speedup)
            };
            rows.extend(targets.iter().copied().map(row));
            rows.extend(targets.windows(2).map(|ends| row(between(draw, ends))));
        }
    }
    let full = Work::ours("decode", "u64", "nimfield", 10_000).by(Sketch);
    let few = one_call_each(Work { operation: "decode/5", ..full }, full);
    rows.push(
        Comparison::new("Decode 5 ids, u64, capacity 10000", "a full sketch", few).at_most(0.1),
    );
    for (operation, place) in [("subspace", "a subspace"), ("subfield", "a subfield")] {
        for length in [15, 127, 1023] {
            let full = Work { length, ..full };
            let name = format!("Decode ids in {place}, u64, capacity {length}");
            let method = one_call_each(Work { operation, ..full }, full);
            rows.push(Comparison::new(name, "a full sketch", method).at_most(3.0));
        }
    }
    rows
}

/// The target lies on a straight line in the logarithms.
fn between(draw: &mut Draw, ends: &Targets) -> (usize, f64) {
    let [(low, at_low), (high, at_high)] = [ends[0], ends[1]];
    let capacity = draw.size(low + 1..=high - 1);
    let share = (capacity as f64 / low as f64).log(high as f64 / low as f64);
    (capacity, at_low * (at_high / at_low).powf(share))
}

fn calling(operation: &'static str, work: Work<'static>) -> Method<'static> {
    one_call_each(Work { operation, ..work }, Work { operation, mode: "peer", ..work })
}

/// minisketch takes each id alone, so it is timed on a part of them.
fn building(work: Work<'static>) -> Method<'static> {
    let count = (8 * work.length).next_power_of_two().max(4096);
    let part = if work.length < 128 { count } else { 64 };
    let of = |count, mode| Work { operation: format!("build/{count}").leak(), mode, ..work };
    Method::Calls { works: vec![of(count, work.mode), of(part, "peer")], calls: count / part }
}
