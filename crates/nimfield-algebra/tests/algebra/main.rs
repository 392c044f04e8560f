//! Matrices and polynomials, against schoolbook algorithms on the oracle's products.

use std::any::TypeId;

use nimfield_core::{Field, Gf64};
use nimfield_oracle::{gf64_mul, nim_mul};

macro_rules! in_every_field {
    ($check:ident) => {{
        $check::<nimfield_core::Nim8>();
        $check::<nimfield_core::Nim16>();
        $check::<nimfield_core::Nim32>();
        $check::<nimfield_core::Nim64>();
        $check::<nimfield_core::Nim128>();
        $check::<nimfield_core::Gf64>();
    }};
}

mod matrix;
mod poly;

fn oracle_mul<T: Field>(a: T, b: T) -> T {
    let (a, b): (u128, u128) = (a.get().into(), b.get().into());
    let is_polynomial = TypeId::of::<T>() == TypeId::of::<Gf64>();
    T::from_low_bits(if is_polynomial {
        gf64_mul(a as u64, b as u64).into()
    } else {
        nim_mul(a, b)
    })
}
