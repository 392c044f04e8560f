//! Each job against its best peer, at shapes that are drawn at random.

use super::rivals::{FFT_CODECS, ISA_L, fft_codecs, m4rie, ntl, transform_fields, with_plonky3};
use super::work::{Case, algebra, coded, drawn};
use crate::bench::comparison::Comparison;
use crate::bench::contender::Contender::{Native, Sketch};
use crate::bench::draw::Draw;
use crate::bench::stopwatch::Work;

pub fn rows(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let jobs = [slices, transforms, against_isa_l, many_shards, of_algebra, sketches];
    jobs.into_iter().flat_map(|job| job(draw)).collect()
}

fn beside<const N: usize>(
    ours: Work<'static>,
    theirs: fn(Work<'static>) -> [Work<'static>; N],
) -> Case {
    [ours].into_iter().chain(theirs(ours)).collect()
}

fn slices(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let towers = &[
        ("Nim16", "BinaryField16"),
        ("Nim32", "BinaryField32"),
        ("Nim64", "BinaryField64"),
        ("Nim128", "BinaryField128"),
    ][..];
    let polynomials = &[("Gf64", "Poly64"), ("Gf128", "Ghash128")][..];
    let families = [
        ("Nim8", &[("Nim8", "Rijndael8b")][..], &["mul"][..]),
        ("Nim16 to Nim128", towers, &["mul", "dot", "invert"]),
        ("Gf64 and Gf128", polynomials, &["mul", "dot"]),
    ];
    let mut rows = Vec::new();
    for (types, fields, operations) in families {
        rows.extend(operations.iter().map(|&operation| {
            drawn((&format!("slice::{operation}, {types}"), "Plonky3", 1.0), 100, || {
                let (element, field) = draw.one_of(fields);
                let work = Work::ours(operation, element, "slice", draw.size(1..=1 << 16));
                with_plonky3(work, &[field])
            })
        }));
    }
    rows
}

fn transforms(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let families = [("Nim32 to Nim128", &["Nim32", "Nim64", "Nim128"][..]), ("Gf64", &["Gf64"])];
    Vec::from(families.map(|(types, elements)| {
        drawn((&format!("FFT, {types}"), "Plonky3", 1.0), 50, || {
            let [rows, columns] = [draw.size(4..=1 << 14).next_power_of_two(), draw.size(1..=64)];
            let element = draw.one_of(elements);
            let work = coded(format!("fft{columns}").leak(), element, rows * columns);
            with_plonky3(work, transform_fields(element))
        })
    }))
}

/// Few shards, in some format.
pub fn stripe(draw: &mut Draw, operation: &'static str, format: &'static str) -> Work<'static> {
    let shape = format!("{}+{}", draw.size(2..=32), draw.size(1..=8));
    // Leopard takes only even lengths.
    let length = draw.size(64..=1 << 20) & !usize::from(format == "leopard");
    coded(operation, shape.leak(), length).with_mode(format)
}

pub fn against_isa_l(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    for (place, suffix) in [("in cache", ""), ("from memory", "-cold")] {
        for (name, operation) in
            [("Encode", "encode"), ("Accumulate", "accumulate"), ("Recover", "recover_prepared")]
        {
            rows.push(drawn((&format!("{name}, {place}"), "ISA-L", 1.0 / 0.8), 100, || {
                let work = stripe(draw, operation, "isa-l");
                let (k, m) = work.element.split_once('+').expect("a shape");
                // With its tables made beforehand, ISA-L recovers a shard by encoding one.
                let (theirs, m) = if name == "Recover" { ("encode", "1") } else { (operation, m) };
                let work = work.with_element(format!("{k}+{m}{suffix}").leak());
                vec![work, Work { operation: theirs, ..work.by(Native(ISA_L)) }]
            }));
        }
    }
    rows
}

fn many_shards(draw: &mut Draw) -> Vec<Comparison<'static>> {
    Vec::from([("Encode", "encode"), ("Rebuild", "rebuild")].map(|(name, operation)| {
        drawn((&format!("{name}, many shards"), FFT_CODECS, 1.0), 50, || {
            let shape = format!("{}+{}", draw.size(16..=1024), draw.size(8..=512));
            beside(coded(operation, shape.leak(), 2 * draw.size(32..=4096)), fft_codecs)
        })
    }))
}

fn of_algebra(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let narrow = [("Matrix product", "matrix_mul", 1024), ("Matrix rank", "rank", 256)];
    let mut rows = Vec::from(narrow.map(|(name, operation, most)| {
        drawn((&format!("{name}, Nim8 and Nim16"), "M4RIE", 1.0), 30, || {
            beside(algebra(operation, draw.one_of(&["Nim8", "Nim16"]), draw.size(2..=most)), m4rie)
        })
    }));
    let wide = [
        ("Matrix product", "matrix_mul", 256),
        ("Determinant", "determinant", 256),
        ("Polynomial product", "poly_mul", 1 << 16),
    ];
    rows.extend(wide.map(|(name, operation, most)| {
        drawn((&format!("{name}, Nim64"), "NTL", 1.0), 30, || {
            beside(algebra(operation, "Nim64", draw.size(2..=most)), ntl)
        })
    }));
    rows
}

fn sketches(draw: &mut Draw) -> Vec<Comparison<'static>> {
    let jobs = [("Sketch 4,096 ids", "build/4096"), ("Decode a full sketch", "decode")];
    Vec::from(jobs.map(|(name, operation)| {
        drawn((name, "minisketch", 1.0), 40, || {
            let element = draw.one_of(&["u32", "u64"]);
            let work = Work::ours(operation, element, "nimfield", draw.size(2..=1024)).by(Sketch);
            beside(work, |work| [work.with_mode("peer")])
        })
    }))
}
