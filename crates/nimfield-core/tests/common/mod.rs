//! What the suites of the core and the algebra share: the list of fields, and the oracle in their terms.

use std::any::TypeId;

use nimfield_core::{Field, Gf64, Gf128};
use nimfield_oracle::{gf64_mul, nim_mul, polynomial_mul, samples};

/// Makes a test of each named generic function for each field.
macro_rules! test_every_field {
    ($($(#[$attribute:meta])* $test:ident),+ $(,)?) => {
        test_every_field!(@ nim8, Nim8, $($(#[$attribute])* $test)+);
        test_every_field!(@ nim16, Nim16, $($(#[$attribute])* $test)+);
        test_every_field!(@ nim32, Nim32, $($(#[$attribute])* $test)+);
        test_every_field!(@ nim64, Nim64, $($(#[$attribute])* $test)+);
        test_every_field!(@ nim128, Nim128, $($(#[$attribute])* $test)+);
        test_every_field!(@ gf64, Gf64, $($(#[$attribute])* $test)+);
        test_every_field!(@ gf128, Gf128, $($(#[$attribute])* $test)+);
    };
    (@ $module:ident, $field:ident, $($(#[$attribute:meta])* $test:ident)+) => {
        mod $module {
            $(#[test]
            $(#[$attribute])*
            fn $test() {
                super::$test::<nimfield_core::$field>();
            })+
        }
    };
}

#[cfg(target_family = "wasm")]
pub use nimfield_wasm_tests::panics;

#[cfg(not(target_family = "wasm"))]
pub fn panics(call: impl FnOnce()) -> bool {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).is_err()
}

pub fn bits<T: Field>(x: T) -> u128 {
    x.get().into()
}

pub fn oracle_add<T: Field>(a: T, b: T) -> T {
    T::from_low_bits(bits(a) ^ bits(b))
}

pub fn oracle_mul<T: Field>(a: T, b: T) -> T {
    T::from_low_bits(if TypeId::of::<T>() == TypeId::of::<Gf64>() {
        gf64_mul(bits(a) as u64, bits(b) as u64).into()
    } else if TypeId::of::<T>() == TypeId::of::<Gf128>() {
        polynomial_mul(128, 0x87, bits(a), bits(b))
    } else {
        nim_mul(bits(a), bits(b))
    })
}

/// An endless stream of elements that leans on edge cases.
pub fn elements<T: Field>(seed: u64) -> impl Iterator<Item = T> {
    samples(T::BITS, seed).map(T::from_low_bits)
}
