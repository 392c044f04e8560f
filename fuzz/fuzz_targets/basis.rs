//! `Basis::polynomial` takes just the irreducible moduli, and its conversions keep products.

#![no_main]

use nimfield::{Basis, BasisError, Field, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128, Poly};

fn check<T: Field>(modulus: u128, [a, b]: [u128; 2]) {
    let mask = u128::MAX >> (128 - T::BITS);
    let basis = Basis::<T>::polynomial(modulus);
    if modulus >> 1 > mask {
        return assert!(matches!(basis, Err(BasisError::Degree { .. })));
    }
    let Ok(basis) = basis else {
        // An irreducible modulus of this degree has all its roots in the field, and none in half of it.
        let bits = (0..T::BITS).map(|bit| T::from_low_bits(modulus >> bit & 1));
        let roots = Poly::from_iter(bits.chain([T::ONE])).roots().unwrap();
        return assert!(roots.iter().all(|root| root.minimal_polynomial().degree() < T::BITS));
    };
    let (a, b) = (a & mask, b & mask);
    let times_x = |p: u128| ((p << 1) ^ ((p >> (T::BITS - 1)) * modulus)) & mask;
    let product = (0..T::BITS).rev().fold(0, |sum, bit| times_x(sum) ^ ((b >> bit & 1) * a));
    let [x, y] = [a, b].map(|integer| basis.to_nimber(T::from_low_bits(integer).get()));
    assert_eq!(basis.from_nimber(x * y).into(), product);

    let mut xs = [T::ZERO; 70];
    basis.to_nimbers(&mut xs, &[T::from_low_bits(a).get(); 70]);
    assert_eq!(xs, [x; 70]);
}

libfuzzer_sys::fuzz_target!(|input: (u8, u8, u128, [u128; 2])| {
    let (choice, shift, modulus, operands) = input;
    let modulus = modulus >> (shift % 128);
    let checks = [
        check::<Nim8>,
        check::<Nim16>,
        check::<Nim32>,
        check::<Nim64>,
        check::<Nim128>,
        check::<Gf64>,
        check::<Gf128>,
    ];
    checks[usize::from(choice) % checks.len()](modulus, operands);
});
