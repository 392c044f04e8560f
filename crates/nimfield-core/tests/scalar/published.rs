//! Values published by others: the OEIS (CC BY-SA 4.0) and Library Checker (Apache-2.0).

use std::io::Write;

use nimfield_core::{Field, Gf64, Nim8, Nim16, Nim32, Nim64, slice};
use sha2::{Digest, Sha256};

use crate::common::bits;

/// Asserts that `terms` begins with `expected`.
#[track_caller]
fn assert_starts_with<T: Field>(terms: impl Iterator<Item = T>, expected: &[u128]) {
    let terms: Vec<u128> = terms.take(expected.len()).map(bits).collect();
    assert_eq!(terms, expected);
}

/// The pairs (0, 0), (0, 1), (1, 0), (0, 2), (1, 1) and so on.
fn antidiagonals() -> impl Iterator<Item = (u64, u64)> {
    (0..).flat_map(|sum| (0..=sum).map(move |a| (a, sum - a)))
}

#[test]
fn textbook_sums_and_products_hold() {
    let products = [
        [6, 13, 15],
        [4, 4, 6],
        [4, 3, 12],
        [4, 7, 10],
        [2, 4, 8],
        [2, 3, 1],
        [1, 42, 42],
        [256, 256, 384],
    ];
    for [a, b, product] in products.map(|row| row.map(Nim64::new)) {
        assert_eq!(a * b, product);
    }
    assert_eq!(Nim64::new(7) + Nim64::new(14), Nim64::new(9));
}

#[test]
fn squares_are_oeis_a006042() {
    let expected = [
        0, 1, 3, 2, 6, 7, 5, 4, 13, 12, 14, 15, 11, 10, 8, 9, 24, 25, 27, 26, 30, 31, 29, 28, 21,
        20, 22, 23, 19, 18, 16, 17, 52, 53, 55, 54, 50, 51, 49, 48, 57, 56, 58, 59, 63, 62, 60, 61,
        44, 45, 47, 46, 42, 43, 41, 40, 33, 32, 34, 35, 39, 38, 36, 37, 103, 102, 100, 101, 97, 96,
        98, 99,
    ];
    assert_starts_with((0..).map(|n| Nim64::new(n).square()), &expected);
}

#[test]
fn square_roots_are_oeis_a160679() {
    let expected = [
        0, 1, 3, 2, 7, 6, 4, 5, 14, 15, 13, 12, 9, 8, 10, 11, 30, 31, 29, 28, 25, 24, 26, 27, 16,
        17, 19, 18, 23, 22, 20, 21, 57, 56, 58, 59, 62, 63, 61, 60, 55, 54, 52, 53, 48, 49, 51, 50,
        39, 38, 36, 37, 32, 33, 35, 34, 41, 40, 42, 43, 46, 47, 45, 44, 124, 125, 127, 126, 123,
        122, 120,
    ];
    assert_starts_with((0..).map(|n| Nim64::new(n).sqrt()), &expected);
}

#[test]
fn inverses_are_oeis_a051917() {
    let expected = [
        1, 3, 2, 15, 12, 9, 11, 10, 6, 8, 7, 5, 14, 13, 4, 170, 160, 109, 107, 131, 139, 116, 115,
        228, 234, 92, 89, 73, 77, 220, 209, 85, 214, 80, 219, 199, 179, 203, 184, 66, 226, 70, 236,
        156, 247, 149, 248, 255, 182, 189, 240, 120, 164, 174, 127, 142, 100, 98, 134,
    ];
    assert_starts_with((1..).map(|n| Nim64::ONE / Nim64::new(n)), &expected);
}

#[test]
fn squares_of_powers_of_two_are_oeis_a006017() {
    let expected = [
        1, 3, 6, 13, 24, 52, 103, 222, 384, 832, 1648, 3552, 6237, 13563, 26511, 56906, 98304,
        212992, 421888, 909312, 1596672, 3472128, 6786816, 14567936, 25190110, 54589881, 108036850,
        232800673, 408783316, 888883132,
    ];
    assert_starts_with((0..).map(|n| Nim32::new(1 << n).square()), &expected);
}

#[test]
fn products_of_powers_of_two_are_oeis_a223541() {
    let expected = [
        1, 2, 2, 4, 3, 4, 8, 8, 8, 8, 16, 12, 6, 12, 16, 32, 32, 11, 11, 32, 32, 64, 48, 64, 13,
        64, 48, 64, 128, 128, 128, 128, 128, 128, 128, 128, 256, 192, 96, 192, 24, 192, 96, 192,
        256, 512, 512, 176, 176, 44, 44, 176, 176, 512, 512, 1024, 768,
    ];
    let products = antidiagonals().map(|(m, n)| Nim16::new(1 << m) * Nim16::new(1 << n));
    assert_starts_with(products, &expected);
}

#[test]
fn all_ones_is_a_root_of_its_polynomial_in_oeis_a382121() {
    let polynomials: [u128; 6] = [7, 25, 425, 101021, 7158330089, 27971386341277386797];
    for (n, polynomial) in (1..).zip(polynomials) {
        let x = Nim64::new(u64::MAX >> (64 - (1 << n)));
        let exponents = (0..128).filter(|i| (polynomial >> i) & 1 == 1);
        assert_eq!(exponents.map(|i| x.pow(i)).sum::<Nim64>(), Nim64::ZERO, "{x}");
    }
}

#[test]
fn the_least_generators_are_those_of_oeis_a212203() {
    /// The group's order is the product of `primes`.
    fn least_generator<T: Field>(primes: &[u64]) -> Option<u128> {
        let order: u64 = primes.iter().product();
        let generates = |x: T| primes.iter().all(|p| x.pow(order / p) != T::ONE);
        // Anything smaller lies in a subfield.
        (1 << (T::BITS / 2)..).find(|&x| generates(T::from_low_bits(x)))
    }
    assert_eq!(least_generator::<Nim8>(&[3, 5, 17]), Some(18));
    assert_eq!(least_generator::<Nim16>(&[3, 5, 17, 257]), Some(258));
    assert_eq!(least_generator::<Nim32>(&[3, 5, 17, 257, 65537]), Some(65540));
}

#[test]
fn powers_match_the_logarithms_of_codeforces_1310f() {
    for (base, exponent, power) in [(2, 2, 3), (8, 4, 10), (321321321321, 6148914691236517205, 2)] {
        assert_eq!(Nim64::new(base).pow(exponent), Nim64::new(power));
    }
}

#[test]
fn gf64_gives_library_checkers_example_convolution() {
    let coefficient = |degree: u64| -> Gf64 {
        let terms = (0..5).filter(|&i| i <= degree && degree - i < 7);
        terms.map(|i| Gf64::new(1 + i) * Gf64::new(6 + degree - i)).sum()
    };
    assert_starts_with((0..).map(coefficient), &[6, 11, 12, 8, 2, 63, 8, 0, 26, 23, 60]);
}

/// The SHA-256 of the answer to a case of `nim_product_64`, on which scalars and slices agree.
fn answer_hash(pairs: impl Iterator<Item = (u64, u64)>) -> String {
    let (a, b): (Vec<_>, Vec<_>) = pairs.map(|(a, b)| (Nim64::new(a), Nim64::new(b))).unzip();
    let mut products = vec![Nim64::ZERO; a.len()];
    slice::mul(&mut products, &a, &b);
    let mut answer = Vec::new();
    for ((a, b), product) in a.iter().zip(&b).zip(products) {
        assert_eq!(a * b, product, "{a} * {b}");
        writeln!(answer, "{product}").unwrap();
    }
    Sha256::digest(answer).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn library_checkers_small_00_has_the_official_hash() {
    assert_eq!(
        answer_hash(antidiagonals().take(1_000_000)),
        "38f86b959c2780d0b971cad6a86de6897a26fda7e6e0c0627022a4f5666db867"
    );
}

#[test]
fn library_checkers_large_00_has_the_official_hash() {
    let pairs = antidiagonals().map(|(a, b)| (u64::MAX - a, u64::MAX - b));
    assert_eq!(
        answer_hash(pairs.take(1_000_000)),
        "181b0859671696d060515e4bcb1d6cf9f50c5d2357ecdeb5ed879b9f70730c1c"
    );
}

#[test]
fn library_checkers_power_of_two_00_has_the_official_hash() {
    let pairs = (0..64).flat_map(|m| (0..64).map(move |n| (1 << m, 1 << n)));
    assert_eq!(
        answer_hash(pairs),
        "f5c77b830d337bfcf8c6faef1db6619ab43049e6d903f9710ab2d4f378a64a4d"
    );
}
