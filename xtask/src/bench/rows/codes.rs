//! Erasure codes, transforms and byte matrices beside the specialists.

use super::{algebra, one_call_each};
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::{Codes, Native, Plonky3};
use crate::bench::contender::{Flags, NativePeer};
use crate::bench::stopwatch::Work;

pub const ISA_L: &NativePeer = &NativePeer {
    source: "isa_l.cpp",
    libraries: &["-lisal"],
    package: "libisal-dev",
    prefix_variable: "ISA_L_PREFIX",
};
const M4RIE: &NativePeer = &NativePeer {
    source: "m4rie.cpp",
    libraries: &["-lm4rie", "-lm4ri"],
    package: "libm4rie-dev",
    prefix_variable: "M4RIE_PREFIX",
};

pub fn rows() -> Vec<Comparison<'static>> {
    let ours = |operation, shape, length| {
        Work::ours(operation, shape, "slice", length).by(Codes(Flags::Default))
    };
    let mut rows = Vec::new();
    for (size, length) in [("4 KiB", 4 << 10), ("64 KiB", 64 << 10), ("1 MiB", 1 << 20)] {
        let (work, title) = (ours("encode", "10+4", length), format!("Encode 10 + 4, {size}"));
        let theirs = work.by(Native(ISA_L));
        rows.push(Comparison::new(&title, "ISA-L", one_call_each(work, theirs)));
        if has_more_than_avx2() {
            let method = one_call_each(work.with_mode("avx2-pclmul"), theirs.with_mode("avx2"));
            rows.push(Comparison::new(title + ", AVX2", "ISA-L", method));
        }
    }
    let (high_rate, full) = (("1000+200", 4096), ("32768+32768", 1024));
    for (title, operation, (shape, length)) in [
        ("Encode 1,000 + 200, 4 KiB", "encode", high_rate),
        ("Rebuild 200 of 1,000 + 200, 4 KiB", "rebuild", high_rate),
        ("Encode 32,768 + 32,768, 1 KiB", "encode", full),
        ("Rebuild 32,768 of 32,768 + 32,768, 1 KiB", "rebuild", full),
        ("Rebuild 16,384 of 32,768 + 32,768, 1 KiB", "rebuild_half", full),
    ] {
        let work = ours(operation, shape, length);
        let theirs = work.by(Codes(Flags::Native)).with_mode("peer");
        rows.push(Comparison::new(title, "reed-solomon-simd 3.1", one_call_each(work, theirs)));
    }
    for levels in [16, 20] {
        let work = ours("fft", "Nim64", 1 << levels);
        let theirs = [Flags::Native, Flags::NativeWithoutSlp]
            .map(|flags| work.by(Plonky3(flags)).with_element("Poly64"));
        let method = Method::Race([work].into_iter().chain(theirs).collect());
        rows.push(Comparison::new(
            format!("FFT, Nim64, 2^{levels}"),
            "Plonky3 LchNtt, Poly64",
            method,
        ));
    }
    for (title, operation, third) in [("product", "matrix_mul", "blm"), ("rank", "rank", "ple")] {
        for element in ["Nim8", "Nim16"] {
            let work = algebra(operation, element, 1024);
            let theirs =
                ["packed", "sliced", third].map(|mode| work.by(Native(M4RIE)).with_mode(mode));
            let method =
                Method::Calls { works: [work].into_iter().chain(theirs).collect(), calls: 1 };
            rows.push(Comparison::new(
                format!("Matrix {title}, {element}, 1,024"),
                "M4RIE",
                method,
            ));
        }
    }
    let method =
        one_call_each(algebra("determinant", "Nim64", 1024), algebra("matrix_mul", "Nim64", 1024));
    rows.push(Comparison::new(
        "Matrix determinant, Nim64, 1,024",
        "a product of that size",
        method,
    ));
    rows
}

fn has_more_than_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && (is_x86_feature_detected!("gfni") || is_x86_feature_detected!("avx512bw"));
    #[cfg(not(target_arch = "x86_64"))]
    false
}
