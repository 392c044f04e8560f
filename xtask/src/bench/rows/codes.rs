//! Erasure codes and transforms beside the specialists.

use super::rivals::{FFT_CODECS, ISA_L, against_plonky3, fft_codecs, transform_fields};
use super::work::{against_fastest_call, coded, one_call_each};
use crate::bench::comparison::Comparison;
use crate::bench::contender::Contender::{Codecs, Native, PythonOnOneThread};
use crate::bench::stopwatch::Work;

fn size(bytes: usize) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) }
}

fn title(verb: &str, work: Work) -> String {
    format!("{verb} {}, {}", work.element.replace('+', " + "), size(work.length))
}

fn on_two_threads(title: String, work: Work<'static>) -> Comparison<'static> {
    Comparison::new(
        title + ", all threads",
        "one thread",
        one_call_each(work.with_mode("bulk"), work),
    )
}

pub fn codes() -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    for (shape, length) in [
        ("10+4", 4 << 10),
        ("10+4", 64 << 10),
        ("10+4", 1 << 20),
        ("6+3", 16 << 10),
        ("17+3", 16 << 10),
    ] {
        let work = coded("encode", shape, length);
        let (theirs, title) = (work.by(Native(ISA_L)), title("Encode", work));
        rows.push(Comparison::new(&title, "ISA-L", one_call_each(work, theirs)));
        if has_more_than_avx2() {
            let method = one_call_each(work.with_mode("avx2-pclmul"), theirs.with_mode("avx2"));
            rows.push(Comparison::new(title + ", AVX2", "ISA-L", method));
        }
    }
    let large = coded("encode", "10+4", 1 << 20);
    let xor = Work::ours("add", "Nim8", "loop", 14 * (1 << 20) / 3);
    rows.push(Comparison::new(
        title("Encode", large),
        "an XOR that touches 14 MiB",
        one_call_each(large, xor),
    ));
    for (verb, operation) in [("Encode", "encode"), ("Rebuild m of", "rebuild")] {
        for (shape, length) in
            [("32+32", 1024), ("128+128", 1024), ("1000+200", 4096), ("32768+32768", 1024)]
        {
            let work = coded(operation, shape, length);
            let method = against_fastest_call(work, fft_codecs(work));
            rows.push(Comparison::new(title(verb, work), FFT_CODECS, method));
            if shape.len() > 7 {
                rows.push(on_two_threads(title(verb, work), work));
            }
        }
    }
    for (verb, operation) in
        [("Rebuild 32 spread of", "rebuild32"), ("Rebuild 820 spread of", "rebuild")]
    {
        let [work, encoding] = [operation, "encode"].map(|name| coded(name, "16384+820", 16 << 10));
        rows.push(Comparison::new(title(verb, work), "encoding", one_call_each(work, encoding)));
    }
    rows
}

pub fn formats() -> Vec<Comparison<'static>> {
    let shapes = [("10+4", 64 << 10), ("32+32", 1024), ("128+128", 1024)];
    let operations = [("encode", "encode"), ("rebuild m of", "rebuild")];
    let mut rows = Vec::new();
    for format in ["backblaze", "isa-l", "leopard"] {
        let past_256_shards = (format == "leopard").then_some(("1000+200", 4096));
        for (shape, length) in shapes.into_iter().chain(past_256_shards) {
            for (verb, operation) in operations {
                let own = coded(operation, shape, length);
                let (work, title) =
                    (own.with_mode(format), title(&format!("{format}, {verb}"), own));
                let against_ours =
                    Comparison::new(&title, "our own format", one_call_each(work, own));
                rows.push(against_ours.at_most(1.0 / 0.9));
                let (name, theirs) = match format {
                    "backblaze" => ("reed-solomon-erasure 6", own.by(Codecs).with_mode("erasure")),
                    "leopard" => ("reed-solomon-simd 3.1", own.by(Codecs).with_mode("simd")),
                    // With its tables made beforehand, ISA-L rebuilds m shards by the same call.
                    _ => ("ISA-L", coded("encode", shape, length).by(Native(ISA_L))),
                };
                rows.push(Comparison::new(title, name, one_call_each(work, theirs)));
            }
        }
    }
    for (shape, length) in shapes {
        let work = coded("rebuild_prepared", shape, length).with_mode("isa-l");
        let method = one_call_each(work, coded("encode", shape, length).by(Native(ISA_L)));
        rows.push(Comparison::new(title("isa-l, prepared rebuild of", work), "ISA-L", method));
    }
    for (shape, length) in shapes {
        for (verb, operation) in operations {
            let work = Work::ours(operation, shape, "nimfield", length).by(PythonOnOneThread);
            let title = title(&format!("zfec from Python, {verb}"), work);
            rows.push(Comparison::new(
                title,
                "zfec 1.6",
                one_call_each(work, work.with_mode("zfec")),
            ));
        }
    }
    for (verb, operation, against, other) in [
        ("Recover 1 with 200 missing of", "recover_one", "rebuilding all 200", "rebuild"),
        ("Correct a clean", "correct_clean", "verify", "verify"),
        ("Correct 100 wrong shards of", "correct", "rebuilding 200", "rebuild"),
    ] {
        let [work, other] = [operation, other].map(|name| coded(name, "1000+200", 4096));
        rows.push(Comparison::new(title(verb, work), against, one_call_each(work, other)));
    }
    rows
}

pub fn transforms() -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    for element in ["Nim32", "Nim64", "Nim128", "Gf64"] {
        let shapes = [(16, "fft1", 1), (20, "fft1", 1), (16, "fft16", 16), (10, "fft1024", 1024)];
        for (levels, operation, columns) in
            shapes.into_iter().take(if element == "Gf64" { 2 } else { 4 })
        {
            let work = coded(operation, element, columns << levels);
            let title = format!("FFT, {element}, 2^{levels} by {columns}");
            let method = against_plonky3(work, transform_fields(element));
            rows.push(Comparison::new(&title, "Plonky3's fastest field", method));
            if element == "Nim64" && work.length >= 1 << 20 {
                rows.push(on_two_threads(title, work));
            }
        }
    }
    rows
}

fn has_more_than_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && (is_x86_feature_detected!("gfni") || is_x86_feature_detected!("avx512bw"));
    #[cfg(not(target_arch = "x86_64"))]
    false
}
