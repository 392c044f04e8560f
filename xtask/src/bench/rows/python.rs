//! The Python package beside the same calls in Rust, galois and NumPy.

use super::work::{against_fastest_call, algebra, one_call_each};
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::{Python, PythonOnOneThread};
use crate::bench::stopwatch::Work;

const MILLION: usize = 1_000_000;

pub fn rows() -> Vec<Comparison<'static>> {
    let python =
        |operation, element, mode, length| Work::ours(operation, element, mode, length).by(Python);
    let mut rows = Vec::new();
    for element in ["Nim8", "Nim64", "Nim128", "Gf64"] {
        for (call, operation) in [("a * b", "mul"), ("out=", "mul_into")] {
            let method = one_call_each(
                python(operation, element, "bulk-nimfield", MILLION),
                Work::ours("mul", element, "bulk", MILLION),
            );
            let work = format!("A million products, {element}, {call}");
            let row = Comparison::new(work, "bulk::mul in Rust", method).at_most(1.17);
            rows.push(row);
        }
    }
    for element in ["Nim8", "Nim64"] {
        let theirs = algebra("matrix_mul", element, 256);
        let method = one_call_each(theirs.by(PythonOnOneThread).with_mode("nimfield"), theirs);
        let work = format!("a @ b, {element}, 256, one thread");
        rows.push(Comparison::new(work, "Matrix::try_mul in Rust", method).at_most(1.25));
    }
    let compiled = &["bulk-galois-jit-lookup", "bulk-galois-jit-calculate"];
    // In GF(2^64) one whole call takes galois minutes, so it gets as many products in pieces.
    for (element, modes, split, at_most) in [
        ("Nim8", &compiled[..], 1, 0.1),
        ("Nim16", &compiled[..], 1, 0.1),
        ("Nim32", &compiled[1..], 1, 0.02),
        ("Gf64", &["bulk-galois-python-calculate"][..], 4, 0.02),
    ] {
        let calls = split * split * split;
        for (title, operation, length, piece) in [
            ("A million products", "mul", MILLION, MILLION / calls),
            ("a @ b, 256", "matrix_mul", 256, 256 / split),
        ] {
            let ours = python(operation, element, "bulk-nimfield", length);
            let theirs = modes.iter().map(|mode| python(operation, element, mode, piece));
            let method = Method::Calls { works: [ours].into_iter().chain(theirs).collect(), calls };
            let against =
                if calls > 1 { format!("galois, in {calls} pieces") } else { "galois".into() };
            rows.push(
                Comparison::new(format!("{title}, {element}"), against, method).at_most(at_most),
            );
        }
    }
    let ours = python("converted_row_reduce", "Nim8", "bulk-nimfield", 512);
    let theirs = compiled.map(|mode| python("row_reduce", "Nim8", mode, 512));
    let method = against_fastest_call(ours, theirs);
    rows.push(
        Comparison::new("row_reduce, Nim8, 512, with both conversions", "galois", method)
            .at_most(0.02),
    );
    let short = |operation, mode| python(operation, "Nim64", mode, 16);
    let method = one_call_each(short("mul", "nimfield"), short("xor", "numpy"));
    rows.push(Comparison::new("a * b, Nim64, 16", "NumPy's a ^ b", method).at_most(2.0));
    let [ours, theirs] = ["nimfield", "numpy"].map(|mode| python("scalar_mul", "Nim64", mode, 1));
    let method = one_call_each(ours, theirs);
    rows.push(Comparison::new("x * y, Nim64 scalars", "np.uint64's", method).at_most(2.0));
    let method = one_call_each(short("start", "bulk-nimfield"), short("start", "bulk-numpy"));
    rows.push(Comparison::new("Import and a first product", "import numpy", method).at_most(1.43));
    rows
}
