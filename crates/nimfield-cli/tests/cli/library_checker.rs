//! Cases of Library Checker's `nim_product_64`, rebuilt from their rules.
//!
//! The SHA-256 hashes are those of its files (yosupo06/library-checker-problems, Apache-2.0).

use nimfield::Backend;
use sha2::{Digest, Sha256};

use crate::run::{Saved, nimfield};

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The input file of a case, checked against its hash.
fn case(pairs: impl Iterator<Item = (u64, u64)>, hash: &str) -> String {
    let rows: String = pairs.map(|(a, b)| format!("{a} {b}\n")).collect();
    let text = format!("{}\n{rows}", rows.lines().count());
    assert_eq!(sha256(&text), hash);
    text
}

/// The first million pairs in order of their sum.
fn diagonals() -> impl Iterator<Item = (u64, u64)> {
    (0..).flat_map(|sum| (0..=sum).map(move |a| (a, sum - a))).take(1_000_000)
}

#[test]
fn large_00_has_the_official_hash_on_every_back_end() {
    let text = case(
        diagonals().map(|(a, b)| (u64::MAX - a, u64::MAX - b)),
        "545c8d706f574483084a386e28aeb114872d86cf06f6d0f6011649209e37666f",
    );
    let file = Saved::new("large_00", &text);
    for backend in Backend::available() {
        let products = nimfield(&["mul", "--backend", backend.name(), "--file", &file.0], "");
        assert_eq!(
            sha256(&products.results()),
            "181b0859671696d060515e4bcb1d6cf9f50c5d2357ecdeb5ed879b9f70730c1c",
            "{backend}"
        );
    }
}

#[test]
fn small_00_has_the_official_hash_and_dot_is_its_nim_sum() {
    let text =
        case(diagonals(), "8df9862dfa578236ae4220b14bf4579bb2ebbfd87851591a3e0510447f400351");
    let products = nimfield(&["mul", "--threads", "1"], &text).results();
    assert_eq!(
        sha256(&products),
        "38f86b959c2780d0b971cad6a86de6897a26fda7e6e0c0627022a4f5666db867"
    );

    let sum = products.lines().fold(0, |sum, line| sum ^ line.parse::<u64>().unwrap());
    let file = Saved::new("small_00", &text);
    let dot = nimfield(&["dot", "--threads", "3", "--file", &file.0], "");
    assert_eq!(dot.results(), format!("{sum}\n"));
}

#[test]
fn power_of_two_00_has_the_official_hash() {
    let text = case(
        (0..64).flat_map(|i| (0..64).map(move |j| (1 << i, 1 << j))),
        "81ee6b83e91ffb55a15068dc7fb7028cac09c96f2cf16b105ce4005f7dc718ca",
    );
    assert_eq!(
        sha256(&nimfield(&["mul"], text).results()),
        "f5c77b830d337bfcf8c6faef1db6619ab43049e6d903f9710ab2d4f378a64a4d"
    );
}
