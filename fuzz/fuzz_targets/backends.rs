//! Every back end that this CPU runs agrees with the oracle.

#![no_main]

use nimfield::{Backend, Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};
use nimfield_oracle::{gf64_mul, nim_mul};

/// `data` gives a few distinct pairs, which repeat up to `length`, as the oracle is slow.
fn check<T: Field>(data: &[u8], length: usize, oracle: fn(u128, u128) -> u128) {
    let elements: Vec<T> =
        data.chunks_exact(size_of::<T>()).take(14).map(bytemuck::pod_read_unaligned).collect();
    let (a, b) = elements.split_at(elements.len() / 2);
    let (&[c, ..], b) = (a, &b[..a.len()]) else { return };
    let mul = |x: T, y: T| T::from_low_bits(oracle(x.get().into(), y.get().into()));
    let column = |f: &dyn Fn(T, T) -> T| {
        let period = Vec::from_iter(a.iter().zip(b).map(|(&x, &y)| f(x, y)));
        Vec::from_iter(period.into_iter().cycle().take(length))
    };
    let (products, scaled) = (column(&mul), column(&|_, y| mul(y, c)));
    let (a, b) = (column(&|x, _| x), column(&|_, y| y));

    for backend in Backend::available() {
        let mut out = b.clone();
        backend.scale(&mut out, c);
        assert_eq!(out, scaled, "{backend}");
        backend.add_scaled(&mut out, &b, c);
        assert!(out.iter().all(|&x| x == T::ZERO), "{backend}");
        backend.mul(&mut out, &a, &b);
        assert_eq!(out, products, "{backend}");
        assert_eq!(backend.dot(&a, &b), products.iter().copied().sum(), "{backend}");
        out.copy_from_slice(&a);
        backend.invert(&mut out);
        backend.mul_assign(&mut out, &a);
        assert!(out.iter().zip(&a).all(|(&one, &x)| one == x.min(T::ONE)), "{backend}");
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, length, data @ ..] = data else { return };
    let length = usize::from(*length) + usize::from(choice / 128) * 256;
    match choice % 6 {
        0 => check::<Nim8>(data, length, nim_mul),
        1 => check::<Nim16>(data, length, nim_mul),
        2 => check::<Nim32>(data, length, nim_mul),
        3 => check::<Nim64>(data, length, nim_mul),
        4 => check::<Nim128>(data, length, nim_mul),
        _ => check::<Gf64>(data, length, |a, b| gf64_mul(a as u64, b as u64).into()),
    }
});
