//! From a request's names to the call that is timed.

use std::hint::black_box;
use std::time::Duration;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield::{Backend, Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128, slice};

use crate::{Operands, Request, plain};

/// Times a request, or gives `None` if it names no known work.
///
/// The mode is `slice`, `bulk`, `loop` or a back end for the slice operations, and `chain` for
/// the latency of a scalar product.
// Inlined so that only a program that calls it compiles the hundreds of loops.
#[inline]
pub fn time(request: &Request, operands: &mut Operands<u8>) -> Option<Duration> {
    match (request.element, request.operation.ends_with("_subfield")) {
        ("Nim8", false) => time_on::<Nim8>(request, operands),
        ("Nim16", false) => time_on::<Nim16>(request, operands),
        ("Nim32", false) => time_on::<Nim32>(request, operands),
        ("Nim64", false) => time_on::<Nim64>(request, operands),
        ("Nim128", false) => time_on::<Nim128>(request, operands),
        ("Gf64", false) => time_on::<Gf64>(request, operands),
        #[cfg(not(first_release))]
        ("Gf128", false) => time_on::<nimfield::Gf128>(request, operands),
        (element, true) => match element {
            "Nim16" => time_with_subfield::<Nim16>(request, operands),
            "Nim32" => time_with_subfield::<Nim32>(request, operands),
            "Nim64" => time_with_subfield::<Nim64>(request, operands),
            "Nim128" => time_with_subfield::<Nim128>(request, operands),
            "Gf64" => time_with_subfield::<Gf64>(request, operands),
            #[cfg(not(first_release))]
            "Gf128" => time_with_subfield::<nimfield::Gf128>(request, operands),
            _ => None,
        },
        _ => None,
    }
}

/// Evaluates `$body` with `$on!(name(...))` standing for the call in the request's mode. A macro,
/// since modules and a back end share no trait, and a function pointer would not be inlined.
macro_rules! in_mode {
    ($request:ident, |$on:ident| $body:expr) => {
        match $request.mode {
            "slice" => {
                macro_rules! $on { ($name:ident $arguments:tt) => { slice::$name $arguments } }
                $body
            }
            "loop" => {
                macro_rules! $on { ($name:ident $arguments:tt) => { plain::$name $arguments } }
                $body
            }
            #[cfg(feature = "bulk")]
            "bulk" => {
                macro_rules! $on { ($name:ident $arguments:tt) => { nimfield::bulk::$name $arguments } }
                $body
            }
            name => {
                let backend: Backend = name.parse().ok()?;
                macro_rules! $on { ($name:ident $arguments:tt) => { backend.$name $arguments } }
                $body
            }
        }
    };
}

/// An output, two inputs and a constant.
pub fn prepare<'a, T: Field>(
    request: &Request,
    operands: &'a mut Operands<u8>,
) -> (&'a mut [T], &'a [T], &'a [T], T) {
    let (out, a, b) = operands.slices(request.length * size_of::<T>(), |[byte]| byte);
    // Earlier requests may have left zeros behind, which some scalar code would skip.
    if request.repetitions > 1 {
        out.copy_from_slice(a);
    }
    let c = T::from_low_bits(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    (cast_slice_mut(out), cast_slice(a), cast_slice(b), c)
}

/// [`time`] for a type that the caller names.
pub fn time_on<T: Field>(request: &Request, operands: &mut Operands<u8>) -> Option<Duration> {
    let (out, a, b, c) = prepare::<T>(request, operands);
    if request.mode == "chain" {
        return (request.operation == "mul").then(|| chain(request, a));
    } else if request.operation == "affine" {
        return Some(request.time(|| plain::affine(black_box(&mut *out), a, b, black_box(c))));
    }
    Some(in_mode!(request, |on| match request.operation {
        "add" => request.time(|| on!(add(black_box(&mut *out), a, b))),
        "mul" => request.time(|| on!(mul(black_box(&mut *out), a, b))),
        "mul_assign" => request.time(|| on!(mul_assign(black_box(&mut *out), b))),
        "scale" => request.time(|| on!(scale(black_box(&mut *out), black_box(c)))),
        "add_scaled" => request.time(|| on!(add_scaled(black_box(&mut *out), a, black_box(c)))),
        "dot" => request.time(|| on!(dot(black_box(a), b))),
        "invert" => request.time(|| on!(invert(black_box(&mut *out)))),
        "add_assign" => request.time(|| on!(add_assign(black_box(&mut *out), b))),
        "mul_add" => request.time(|| on!(mul_add(black_box(&mut *out), a, b))),
        "combine" => {
            let (rows, weights) = ([a, b], [c, c.square()]);
            request.time(|| on!(combine(black_box(&mut *out), &rows, black_box(&weights))))
        }
        "fold" => request.time(|| on!(fold(black_box(&mut *out), b, black_box(c)))),
        "sum" => request.time(|| on!(sum(black_box(a)))),
        "product" => request.time(|| on!(product(black_box(a)))),
        "square" => request.time(|| on!(square(black_box(&mut *out)))),
        "sqrt" => request.time(|| on!(sqrt(black_box(&mut *out)))),
        // The seventh power permutes each field, so repeating it keeps the elements random.
        "pow" => request.time(|| on!(pow(black_box(&mut *out), black_box(7)))),
        "powers" => request.time(|| on!(powers(black_box(&mut *out), black_box(c)))),
        "evaluate" => request.time(|| on!(evaluate(black_box(a), black_box(c)))),
        "evaluate_bytes" => {
            let bytes: &[u8] = cast_slice(a);
            request.time(|| on!(evaluate_bytes(black_box(bytes), black_box(c))))
        }
        _ => return None,
    }))
}

fn time_with_subfield<T: Field>(request: &Request, operands: &mut Operands<u8>) -> Option<Duration>
where
    Nim8: nimfield::Subfield<T>,
{
    let (out, a, b, c) = prepare::<T>(request, operands);
    let narrow: &[Nim8] = &cast_slice(b)[..b.len()];
    Some(in_mode!(request, |on| match request.operation {
        "dot_subfield" => request.time(|| on!(dot_subfield(black_box(a), narrow))),
        "add_scaled_subfield" => {
            request.time(|| on!(add_scaled_subfield(black_box(&mut *out), narrow, black_box(c))))
        }
        _ => return None,
    }))
}

/// Each step waits for the last one's result, and takes in a fresh element so that the chain
/// cannot settle into a short cycle of cached table entries.
fn chain<T: Field>(request: &Request, xs: &[T]) -> Duration {
    request.time(|| black_box(xs).iter().fold(T::ONE, |x, &y| x * y))
}
