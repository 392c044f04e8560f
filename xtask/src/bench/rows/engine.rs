//! What keeps the slice operations fast at every width and length.

use super::rivals::against_plonky3;
use super::work::{algebra, one_call_each, shaped, slice};
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::NimfieldNative;
use crate::bench::names::ELEMENTS;
use crate::bench::stopwatch::Work;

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
    rows.extend(narrow_and_small());
    rows.extend(from_memory());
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

/// Shapes that were once slow.
fn narrow_and_small() -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    for element in ELEMENTS {
        let [ours, twin] =
            [[7001, 5, 5], [5, 5, 7001]].map(|it| shaped("matrix_mul", element, &it));
        let title = format!("7,001 x 5 times 5 x 5, {element}");
        rows.push(Comparison::new(title, "its twin", one_call_each(ours, twin)).at_most(2.5));
    }
    for length in [8, 16, 32, 64, 128] {
        let [ours, nimbers] = ["Gf64", "Nim64"].map(|element| algebra("forward", element, length));
        let title = format!("fft::forward, Gf64, {length}");
        rows.push(Comparison::new(title, "Nim64", one_call_each(ours, nimbers)).at_most(1.5));
    }
    rows
}

/// Operands of 128 MiB should wait for the arithmetic or for the memory, and not for both in turn.
fn from_memory() -> Vec<Comparison<'static>> {
    let sizes = ELEMENTS.into_iter().zip([1, 2, 4, 8, 16, 8, 16]);
    let rows = sizes.flat_map(|(element, size)| {
        [("mul", "add"), ("add_scaled", "add_assign")].map(|(operation, xor)| {
            let (cached, length) = (slice(operation, element), (128 << 20) / size);
            let works =
                vec![Work { length, ..cached }, cached, Work { operation: xor, length, ..cached }];
            let title = format!("{operation} of 128 MiB, {element}");
            Comparison::new(title, "the slower of cached and XOR", Method::Floor(works))
                .at_most(1.0 / 0.75)
        })
    });
    rows.collect()
}
