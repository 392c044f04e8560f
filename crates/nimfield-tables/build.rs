//! Computes every table from the Fermat 2-power rules and writes it out as Rust source.
//!
//! Source, because constant evaluation is slow and raw bytes would break cross-endian builds.

#[path = "build/arithmetic.rs"]
mod arithmetic;
#[path = "build/basis.rs"]
mod basis;
#[path = "build/evaluation.rs"]
mod evaluation;
#[path = "build/forms.rs"]
mod forms;
#[path = "build/linear.rs"]
mod linear;

use std::{env, fmt, fmt::Debug, fs, io, iter, path::Path};

use arithmetic::{mul, polynomial_mul, powers_of_least_generator, wide_mul};
use linear::{Blocks, LinearMap, preimage};

/// The basis that reed-solomon-simd writes its symbols in, as polynomials modulo 0x1002d.
const LEOPARD_BASIS: [u64; 16] = [
    0x0001, 0xacca, 0x3c0e, 0x163e, 0xc582, 0xed2e, 0x914c, 0x4012, 0x6c98, 0x10d8, 0x6a72, 0xb900,
    0xfdb8, 0xfb34, 0xff38, 0x991e,
];

fn main() -> io::Result<()> {
    let directory = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let write = |name: &str, table: &dyn Debug| {
        fs::write(Path::new(&directory).join(name), format!("{table:?}"))
    };

    let exp8 = powers_of_least_generator(8);
    let mut two_periods = exp8.repeat(2);
    two_periods.resize(1024, 0);
    write("log8", &logarithms(&exp8, 511))?;
    write("exp8", &two_periods)?;

    let exp16 = powers_of_least_generator(16);
    write("log16", &logarithms(&exp16, 0))?;
    write("exp16", &[&exp16[..], &[1]].concat())?;

    let square = LinearMap::new(64, |x| mul(x, x));
    let narrow = |images: Vec<u128>| LinearMap(images.into_iter().map(|x| x as u64).collect());
    let modulo = |bits, lower_terms| move |a, b| polynomial_mul(bits, lower_terms, a, b);
    let field = |bits, lower_terms| basis::polynomial_to_nimber(bits, modulo(bits, lower_terms));
    let from_polynomial = narrow(field(64, 0x1b));
    let to_polynomial = from_polynomial.inverse();
    let square_gf = LinearMap::new(64, |x| polynomial_mul(64, 0x1b, x.into(), x.into()) as u64);
    write("square", &square.tables(8))?;
    write("sqrt", &square.inverse().tables(8))?;
    write("sqrt_gf", &square_gf.inverse().tables(8))?;
    write("nim_to_gf", &to_polynomial.tables(8))?;
    write("gf_to_nim", &from_polynomial.tables(8))?;
    let from_narrow = narrow(field(32, 0x8d));
    write(
        "gf32_to_gf",
        &LinearMap::new(32, |x| to_polynomial.apply(from_narrow.apply(x))).tables(8),
    )?;
    write("nim_to_gf32", &from_narrow.inverse().tables(8))?;
    let square_plus_self = LinearMap::new(64, |x| mul(x, x) ^ x);
    let even_root = |c: u64| square_plus_self.preimage(c & u64::MAX >> 1) & !1;
    write("quadratic", &LinearMap::new(64, even_root).tables(8))?;
    write("times_top32", &LinearMap::new(32, |x| mul(x, 1 << 31)).tables(8))?;
    write("norm_term32", &LinearMap::new(32, |x| mul(mul(x, x), 1 << 31)).tables(8))?;

    let exp4 = powers_of_least_generator(4);
    let log4 = logarithms(&exp4, 255);
    let exp4_times = |c: u64| -> Vec<u64> { (0..16).map(|i| mul(exp4[i % 15], c)).collect() };
    let negated = |&log: &usize| if log < 15 { (15 - log) % 15 } else { log };
    write("log4", &log4)?;
    write("log4_inverse", &log4.iter().map(negated).collect::<Vec<_>>())?;
    write("exp4", &exp4_times(1))?;
    write("exp4_product", &[1, 128].map(|c| [17, 16, 8].map(|weight| exp4_times(mul(weight, c)))))?;
    write("norm_term4", &LinearMap::new(4, |x| mul(mul(x, x), 8)).tables(4)[0])?;

    let byte_maps = |maps: &[LinearMap]| maps.iter().map(|map| map.tables(4)).collect::<Vec<_>>();
    let scale: Vec<_> = (0..256).map(|c| LinearMap::new(8, |x| mul(x, c))).collect();
    let (forms, weights) = forms::byte_product();
    write("scale8", &byte_maps(&scale))?;
    write("square8", &LinearMap::new(8, |x| mul(x, x)).tables(4))?;
    write("forms8", &byte_maps(&forms))?;
    write("form_weights8", &byte_maps(&weights))?;

    let to_aes = narrow(basis::embed_tower(8, modulo(8, 0x1b)));
    write("to_aes", &to_aes.affine_matrix())?;
    write("from_aes", &to_aes.inverse().affine_matrix())?;
    write("aes_top", &[128, mul(128, 128)].map(|top| to_aes.apply(top)))?;
    write("scale8_matrix", &scale.iter().map(LinearMap::affine_matrix).collect::<Vec<_>>())?;

    let blocks = |map: &LinearMap| Blocks::new(&Vec::from_iter(map.0.iter().map(|&x| x.into())));
    for (name, map) in [
        ("square_gf", &square_gf),
        ("sqrt_gf", &square_gf.inverse()),
        ("nim_to_gf", &to_polynomial),
        ("gf_to_nim", &from_polynomial),
    ] {
        write(&format!("{name}_blocks"), &blocks(map))?;
    }
    let inverse = |images: &[u128]| Vec::from_iter((0..128).map(|bit| preimage(images, 1 << bit)));
    let squares = Vec::from_iter((0..128).map(|bit| wide_mul(1 << bit, 1 << bit)));
    write("square_blocks", &Blocks::new(&squares))?;
    write("sqrt_blocks", &Blocks::new(&inverse(&squares)))?;
    let from_wide = field(128, 0x87);
    let squares = Vec::from_iter((0..128).map(|bit| modulo(128, 0x87)(1 << bit, 1 << bit)));
    write("square_gf128_blocks", &Blocks::new(&squares))?;
    write("sqrt_gf128_blocks", &Blocks::new(&inverse(&squares)))?;
    for (name, images) in [("nim_to_gf128", inverse(&from_wide)), ("gf128_to_nim", from_wide)] {
        let sum = |four: &[u128], nibble: u128| {
            (0..4).fold(0, |sum, i| sum ^ ((nibble >> i & 1) * four[i]))
        };
        let rows =
            images.chunks(4).map(|four| Vec::from_iter((0..16).map(|nibble| sum(four, nibble))));
        write(name, &Vec::from_iter(rows))?;
        write(&format!("{name}_blocks"), &Blocks::new(&images))?;
    }

    let (from_11d, from_1002d) = (narrow(field(8, 0x1d)), narrow(field(16, 0x2d)));
    let from_leopard = LinearMap(LEOPARD_BASIS.map(|x| from_1002d.apply(x)).into());
    for (name, from) in [("11d", &from_11d), ("leopard", &from_leopard)] {
        let to = from.inverse();
        write(&format!("from_{name}"), &blocks(from))?;
        write(&format!("to_{name}"), &blocks(&to))?;
        let conjugate = |by: &LinearMap| LinearMap::new(8, |x| to.apply(by.apply(from.apply(x))));
        write(&format!("scales_{name}"), &Blocks(scale.iter().map(conjugate).collect()))?;
    }
    // Leopard's low bytes are the subfield, and its high byte is a nimber's, in the same basis.
    let to_leopard = from_leopard.inverse();
    let shear = LinearMap::new(8, |high| to_leopard.apply(from_leopard.apply(high << 8) & 255));
    write("shear_leopard", &blocks(&shear))?;

    let references = |rows: [Vec<u64>; 4]| rows.map(Slice);
    write("to_values", &references([2, 4, 8, 16].map(evaluation::to_values)))?;
    write("from_values", &references([2, 4, 8, 16].map(evaluation::from_values)))?;

    let bits = Vec::from_iter((0..32).map(|bit| 1 << bit));
    let step = |row: &Vec<u64>| Some(row.iter().map(|&x| square_plus_self.apply(x)).collect());
    write("twiddles", &Vec::from_iter(iter::successors(Some(bits), step).take(32)))?;

    let levels = [(64, 0x1b), (128, 0x87)]
        .map(|(bits, lower_terms)| basis::twiddles(bits, modulo(bits, lower_terms)));
    write("twiddles_gf", &levels.each_ref().map(|(twiddles, _)| twiddles))?;
    write("scales_gf", &levels.each_ref().map(|(_, scales)| scales))?;

    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=build");
    Ok(())
}

/// Is written as a reference, so that the rows of a table may differ in length.
struct Slice(Vec<u64>);

impl Debug for Slice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "&{:?}", self.0)
    }
}

/// Inverts a table of powers; `of_zero` stands where no logarithm exists.
fn logarithms(powers: &[u64], of_zero: usize) -> Vec<usize> {
    let mut logs = vec![of_zero; powers.len() + 1];
    for (exponent, &power) in powers.iter().enumerate() {
        logs[power as usize] = exponent;
    }
    logs
}
