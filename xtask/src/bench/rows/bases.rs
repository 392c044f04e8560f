//! Other people's fields: `Gf128`, changes of basis, the sumcheck and the adapter for Plonky3.

use super::rivals::against_plonky3;
use super::work::slice;
use crate::bench::comparison::{Comparison, Method};
use crate::bench::contender::Contender::Bases;
use crate::bench::stopwatch::Work;

pub fn rows() -> Vec<Comparison<'static>> {
    let mut rows = Vec::new();
    let ours = |operation, element| slice(operation, element).by(Bases);
    for operation in ["mul", "dot", "add_scaled"] {
        let method = against_plonky3(ours(operation, "Gf128"), &["Ghash128"]);
        rows.push(Comparison::new(
            format!("slice::{operation}, Gf128"),
            "Plonky3 Ghash128",
            method,
        ));
    }
    let chain = against_plonky3(ours("mul", "Gf128").with_mode("chain"), &["Ghash128"]);
    rows.push(Comparison::new("Gf128 *, chained", "Plonky3 Ghash128", chain));
    for (element, field) in [("Gf128", "Ghash128"), ("Gf64", "Poly64")] {
        let method =
            against_plonky3(Work { length: 1 << 20, ..ours("sumcheck", element) }, &[field]);
        let title = format!("Sumcheck, two tables of 2^20, {element}");
        rows.push(Comparison::new(title, format!("Plonky3 {field}"), method));
    }
    for element in ["Nim8", "Nim32", "Nim64", "Nim128"] {
        let method =
            Method::Race(["to_nimbers", "add_scaled"].map(|name| ours(name, element)).into());
        rows.push(Comparison::new(
            format!("Basis::to_nimbers, {element}"),
            "slice::add_scaled",
            method,
        ));
    }
    for field in ["BinaryField32", "BinaryField64", "BinaryField128", "Poly64", "Ghash128"] {
        for (operation, shape) in [("fft16", "2^16 by 16"), ("fft1024", "2^10 by 1024")] {
            let work = Work { length: 1 << 20, ..ours(operation, field) };
            let names: &[_] =
                if field == "BinaryField128" { &[field, "PolyBasisNtt"] } else { &[field] };
            let method = against_plonky3(work, names);
            rows.push(Comparison::new(format!("NimfieldNtt, {field}, {shape}"), "Plonky3", method));
        }
    }
    rows
}
