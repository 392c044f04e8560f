//! The kernels and `Multiplier` against the oracle.

use nimfield_core::{Backend, Field, Multiplier, Nim8, slice};

use crate::backends::tested_backends;
use crate::common::{bits, elements, oracle_add, oracle_mul};
use crate::windows::{column, repeated, windows, windows_on_every_backend, zip_with};

test_every_field!(
    sums_match_the_oracle,
    products_and_dot_products_match_the_oracle,
    constant_products_match_the_oracle,
    inverses_match_the_oracle,
    squares_and_roots_match_the_oracle,
    free_functions_match_the_oracle,
);

fn sums_match_the_oracle<T: Field>() {
    let [stale, a, b] = [1, 2, 3].map(column::<T>);
    let sums = zip_with(&a, &b, oracle_add);
    for w in windows_on_every_backend() {
        w.assert_writes(&stale, &sums, |out| w.backend.add(out, w.of(&a), w.of(&b)));
        w.assert_writes(&a, &sums, |xs| w.backend.add_assign(xs, w.of(&b)));
        assert_eq!(w.backend.sum(w.of(&a)), total(w.of(&a)), "{w:?}");
    }
}

fn products_and_dot_products_match_the_oracle<T: Field>() {
    let [stale, a, b] = [4, 5, 6].map(column::<T>);
    let products = zip_with(&a, &b, oracle_mul);
    let accumulated = zip_with(&stale, &products, oracle_add);
    for w in windows_on_every_backend() {
        let (backend, b) = (w.backend, w.of(&b));
        w.assert_writes(&stale, &accumulated, |acc| backend.mul_add(acc, w.of(&a), b));
        w.assert_writes(&stale, &products, |out| backend.mul(out, w.of(&a), b));
        w.assert_writes(&a, &products, |xs| backend.mul_assign(xs, b));
        assert_eq!(backend.dot(w.of(&a), b), total(w.of(&products)), "{w:?}");
    }
}

pub fn total<T: Field>(xs: &[T]) -> T {
    xs.iter().copied().fold(T::ZERO, oracle_add)
}

/// A constant with no zero nibble and no two bytes alike.
pub const DENSE: u128 = 0x1f2e_3d4c_5b6a_7988_97a6_b5c4_d3e2_f1b7;

fn constant_products_match_the_oracle<T: Field>() {
    let [acc, xs] = [7, 8].map(column::<T>);
    // These may take shortcuts: zero, one, members of subfields, and sparse or full bit patterns.
    let subfields = (1..T::BITS.ilog2()).map(|level| DENSE % (1 << (1 << level)));
    let special = [0, 1, 1 << (T::BITS - 1), u128::MAX].into_iter().chain(subfields);

    for constant in special.chain([DENSE]) {
        let c = T::from_low_bits(constant);
        let scaled = repeated(xs.iter().map(|&x| oracle_mul(x, c)));
        let accumulated = zip_with(&acc, &scaled, oracle_add);
        let high = zip_with(&acc, &xs, oracle_add);
        let stride = if constant == DENSE { 1 } else { 49 };
        for backend in tested_backends() {
            // One multiplier serves slices of every length.
            let multiplier = Multiplier::with_backend(backend, c);
            assert_eq!(multiplier.constant(), c);
            for w in windows(backend).step_by(stride) {
                w.assert_writes(&xs, &scaled, |xs| backend.scale(xs, c));
                w.assert_writes(&xs, &scaled, |xs| multiplier.scale(xs));
                w.assert_writes(&acc, &accumulated, |low| backend.fold(low, w.of(&high), c));
                let xs = w.of(&xs);
                w.assert_writes(&acc, &accumulated, |acc| backend.add_scaled(acc, xs, c));
                w.assert_writes(&acc, &accumulated, |acc| multiplier.add_scaled(acc, xs));
            }
        }
    }
}

/// Inverses are unique, so the oracle only has to confirm each one.
fn confirmed_inverses<T: Field>(xs: &[T]) -> Vec<T> {
    repeated(xs.iter().map(|&x| {
        if x == T::ZERO {
            return x;
        }
        let inverse = x.inverse().unwrap();
        assert_eq!(bits(oracle_mul(x, inverse)), 1, "1 / {x}");
        inverse
    }))
}

fn inverses_match_the_oracle<T: Field>() {
    let some_zeros = column::<T>(9);
    let no_zeros = repeated(elements(10).filter(|&x| x != T::ZERO));
    let all_zeros = repeated([T::ZERO].into_iter());
    for (xs, stride) in [(some_zeros, 1), (no_zeros, 7), (all_zeros, 49)] {
        let inverses = confirmed_inverses(&xs);
        for w in tested_backends().flat_map(|backend| windows(backend).step_by(stride)) {
            w.assert_writes(&xs, &inverses, |xs| w.backend.invert(xs));
        }
    }
}

fn squares_and_roots_match_the_oracle<T: Field>() {
    let xs = column::<T>(13);
    let squares = zip_with(&xs, &xs, oracle_mul);
    for w in tested_backends().flat_map(|backend| windows(backend).step_by(2)) {
        w.assert_writes(&xs, &squares, |xs| w.backend.square(xs));
        w.assert_writes(&squares, &xs, |xs| w.backend.sqrt(xs));
    }
}

fn free_functions_match_the_oracle<T: Field>() {
    let [a, b] = [11, 12].map(column::<T>);
    let c = T::from_low_bits(DENSE);
    let sums = zip_with(&a, &b, oracle_add);
    let products = zip_with(&a, &b, oracle_mul);
    let scaled = repeated(a.iter().map(|&x| oracle_mul(x, c)));
    let accumulated = zip_with(&b, &scaled, oracle_add);
    let inverses = confirmed_inverses(&a);
    let (squares, with_products) =
        (zip_with(&a, &a, oracle_mul), zip_with(&a, &products, oracle_add));
    let multiplier = Multiplier::new(c);

    // These have paths of their own for short slices.
    for w in windows(Backend::detect()) {
        w.assert_writes(&a, &sums, |out| slice::add(out, w.of(&a), w.of(&b)));
        w.assert_writes(&a, &products, |out| slice::mul(out, w.of(&a), w.of(&b)));
        w.assert_writes(&a, &products, |xs| slice::mul_assign(xs, w.of(&b)));
        w.assert_writes(&a, &scaled, |xs| slice::scale(xs, c));
        w.assert_writes(&a, &scaled, |xs| multiplier.scale(xs));
        w.assert_writes(&b, &accumulated, |acc| slice::add_scaled(acc, w.of(&a), c));
        w.assert_writes(&a, &inverses, slice::invert);
        w.assert_writes(&a, &sums, |xs| slice::add_assign(xs, w.of(&b)));
        w.assert_writes(&a, &with_products, |acc| slice::mul_add(acc, w.of(&a), w.of(&b)));
        w.assert_writes(&b, &accumulated, |low| slice::fold(low, w.of(&sums), c));
        w.assert_writes(&a, &squares, slice::square);
        w.assert_writes(&squares, &a, slice::sqrt);
        assert_eq!(slice::sum(w.of(&a)), total(w.of(&a)), "{w:?}");
        assert_eq!(slice::dot(w.of(&a), w.of(&b)), total(w.of(&products)), "{w:?}");
    }
}

#[test]
fn every_nim8_product_and_inverse_matches_the_oracle() {
    let all: Vec<Nim8> = (0..=255).map(Nim8::new).collect();
    let mut inverses = vec![Nim8::ZERO; 256];
    for (&c, inverse) in all.iter().zip(&mut inverses) {
        let row: Vec<Nim8> = all.iter().map(|&x| oracle_mul(x, c)).collect();
        if let Some(i) = row.iter().position(|&product| product == Nim8::ONE) {
            *inverse = all[i];
        }
        for backend in tested_backends() {
            let (mut multiplied, mut scaled) = (all.clone(), all.clone());
            backend.mul_assign(&mut multiplied, &[c; 256]);
            backend.scale(&mut scaled, c);
            assert_eq!(multiplied, row, "mul_assign by {c} on {backend}");
            assert_eq!(scaled, row, "scale by {c} on {backend}");
        }
    }
    for backend in tested_backends() {
        let mut xs = all.clone();
        backend.invert(&mut xs);
        assert_eq!(xs, inverses, "invert on {backend}");
    }
}
