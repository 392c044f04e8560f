//! Logarithms that share a table, against those that Pollard's rho finds one at a time.

use nimfield_algebra::logarithms;
use nimfield_core::{Field, Nim128};

use crate::common::elements;

#[test]
fn many_logarithms_are_the_single_ones() {
    fn check<T: Field>() {
        // This leaves out the one prime that takes millions of steps.
        let generator = T::GENERATOR.pow(if T::BITS == 128 { 67_280_421_310_721 } else { 1 });
        let powers = (1..6).map(|n| generator.pow(n * n * 0x1234_5678_9abc));
        let xs = Vec::from_iter(powers.chain(elements(1).take(12)).chain([T::ZERO, T::ONE]));
        for base in [generator, generator.pow(255), generator.pow(65_535 * 3), T::ONE, T::ZERO] {
            let singly = Vec::from_iter(xs.iter().map(|x| x.log(base).map(Into::into)));
            assert_eq!(logarithms(&xs, base), singly, "to the base {base}");
            assert_eq!(logarithms(&xs[..1], base), singly[..1]);
        }
    }
    in_every_field!(check);
}

#[test]
#[ignore = "takes tens of millions of products"]
fn logarithms_of_128_bits_undo_powers() {
    let exponents = [u128::MAX - 1, u128::MAX / 7, 1 << 100];
    let xs = exponents.map(|n| Nim128::GENERATOR.pow_u128(n));
    assert_eq!(logarithms(&xs, Nim128::GENERATOR), exponents.map(Some));
}
