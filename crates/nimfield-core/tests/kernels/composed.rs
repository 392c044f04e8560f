//! The operations that are built on the kernels, against the oracle.

use bytemuck::cast_slice;
use nimfield_core::{
    Backend, Field, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128, Subfield, slice,
};

use crate::backends::tested_backends;
use crate::common::{bits, elements, oracle_add, oracle_mul};
use crate::operations::{DENSE, total};
use crate::windows::{Window, column, repeated, windows, zip_with};

test_every_field!(
    combinations_match_the_oracle,
    products_and_powers_match_the_oracle,
    evaluations_match_the_oracle,
    zero_stays_zero_under_a_power_of_the_groups_order,
);

/// The kernels' own tests cover every tail. `None` stands for the free functions.
fn some_windows() -> impl Iterator<Item = (Option<Backend>, Window)> {
    let on = |backend| windows(backend).filter(Window::is_landmark);
    let chosen = tested_backends().flat_map(on).map(|w| (Some(w.backend), w));
    chosen.chain(on(Backend::detect()).map(|w| (None, w)))
}

/// Calls the back end's method, or the free function.
macro_rules! call {
    ($on:ident.$name:ident($($argument:expr),+)) => {
        match $on {
            Some(backend) => backend.$name($($argument),+),
            None => slice::$name($($argument),+),
        }
    };
}

fn combinations_match_the_oracle<T: Field>() {
    let [acc, a, b] = [1, 2, 3].map(column::<T>);
    let [c, d] = [DENSE, DENSE / 7].map(T::from_low_bits);
    let terms = repeated(a.iter().zip(&b).map(|(&a, &b)| oracle_mul(a, c) + oracle_mul(b, d)));
    let combined = zip_with(&acc, &terms, oracle_add);
    for (on, w) in some_windows() {
        let (a, b) = (w.of(&a), w.of(&b));
        w.assert_writes(&acc, &combined, |acc| {
            call!(on.combine(acc, &[a, b, a], &[c, d, T::ZERO]))
        });
        // An odd number of each, and more than one batch of the byte kernel.
        w.assert_writes(&acc, &combined, |acc| {
            call!(on.combine(acc, &[a, b].repeat(9), &[c, d].repeat(9)))
        });
        w.assert_writes(&acc, &acc, |acc| call!(on.combine(acc, &[], &[])));
    }
}

/// For long runs the oracle is too slow, but it confirms `*` in the scalar suite and here.
fn products_and_powers_match_the_oracle<T: Field>() {
    let (xs, x) = (repeated(elements::<T>(4).filter(|&x| x != T::ZERO)), T::from_low_bits(DENSE));
    let square = |x| oracle_mul(x, x);
    let thirteenth =
        repeated(xs.iter().map(|&x| oracle_mul(square(square(oracle_mul(square(x), x))), x)));
    let powers = Vec::from_iter(std::iter::successors(Some(T::ONE), |&p| Some(p * x)).take(20_000));
    assert_eq!(powers[19_999], oracle_mul(powers[9_999], powers[10_000]));
    let prefixes =
        Vec::from_iter(xs.iter().scan(T::ONE, |p, &x| Some(std::mem::replace(p, *p * x))));
    for (on, w) in some_windows() {
        let (start, len) = (w.start(), w.of(&xs).len());
        w.assert_writes(&xs, &thirteenth, |xs| call!(on.pow(xs, 13)));
        let shifted = [&xs[..start], &powers[..len]].concat();
        w.assert_writes(&xs, &shifted, |out| call!(on.powers(out, x)));
        assert_eq!(call!(on.product(w.of(&xs))) * prefixes[start], prefixes[start + len], "{w:?}");
    }
    let mut long = vec![T::ZERO; powers.len()];
    slice::powers(&mut long, x);
    assert!(long == powers);
}

fn evaluations_match_the_oracle<T: Field>() {
    let (xs, x) = (column::<T>(5), T::from_low_bits(DENSE));
    // The value of each suffix, from which that of any window follows.
    let mut values = vec![T::ZERO; xs.len() + 1];
    (0..xs.len()).rev().for_each(|i| values[i] = values[i + 1] * x + xs[i]);
    assert_eq!(values[0], oracle_add(oracle_mul(values[1], x), xs[0]));
    let little_endian = |x: &T| bits(*x).to_le_bytes().into_iter().take(size_of::<T>());
    let bytes = Vec::from_iter([0].into_iter().chain(xs.iter().flat_map(little_endian)));
    let aligned = bytes[1..].to_vec();
    for (on, w) in some_windows() {
        let (start, len) = (w.start(), w.of(&xs).len());
        let shift = x.pow(len as u64);
        let expected = values[start] + values[start + len] * shift;
        assert_eq!(call!(on.evaluate(w.of(&xs), x)), expected, "{w:?}");
        let ends = [T::ZERO, T::ONE].map(|x| call!(on.evaluate(w.of(&xs), x)));
        assert_eq!(ends, [total(&w.of(&xs)[..len.min(1)]), total(w.of(&xs))], "{w:?}");

        let spare = len % size_of::<T>();
        let partial = T::from_low_bits(bits(xs[start + len]) % (1 << (8 * spare)));
        let bytes = if len % 3 == 0 { &bytes[1..] } else { &aligned };
        let bytes = &bytes[start * size_of::<T>()..][..len * size_of::<T>() + spare];
        assert_eq!(call!(on.evaluate_bytes(bytes, x)), expected + partial * shift, "{w:?}");
    }
}

fn zero_stays_zero_under_a_power_of_the_groups_order<T: Field>() {
    let xs = [0, 1, 2, 3].map(T::from_low_bits).repeat(25);
    for backend in tested_backends() {
        // Each of these elements but zero is a cube root of 1.
        for (exponent, powers) in [(0, [1; 4]), (255, [0, 1, 1, 1]), (u64::MAX, [0, 1, 1, 1])] {
            let mut nimbers = Vec::from_iter(xs.iter().map(|&x| embed::<T>(bits(x))));
            backend.pow(&mut nimbers, exponent);
            assert_eq!(nimbers, powers.map(T::from_low_bits).repeat(25), "{exponent} on {backend}");
        }
    }
}

/// The element that stands for this nimber.
fn embed<T: Field>(nimber: u128) -> T {
    if std::any::TypeId::of::<T>() == std::any::TypeId::of::<Gf128>() {
        return cast_slice(&[Gf128::from(Nim128::new(nimber))])[0];
    } else if std::any::TypeId::of::<T>() != std::any::TypeId::of::<Gf64>() {
        return T::from_low_bits(nimber);
    }
    cast_slice(&[Gf64::from(Nim64::from_low_bits(nimber))])[0]
}

#[test]
fn subfield_operands_act_as_their_embeddings() {
    fn check<S: Subfield<T>, T: Field>() {
        let (wide, narrow, c) = (column::<T>(6), column::<S>(7), T::from_low_bits(DENSE));
        let embedded = repeated(narrow.iter().map(|&x| embed::<T>(bits(x))));
        let products = zip_with(&wide, &embedded, oracle_mul);
        let sums = repeated(wide.iter().zip(&embedded).map(|(&sum, &x)| sum + oracle_mul(x, c)));
        for (on, w) in some_windows() {
            let narrow = w.of(&narrow);
            assert_eq!(
                call!(on.dot_subfield(w.of(&wide), narrow)),
                total(w.of(&products)),
                "{w:?}"
            );
            w.assert_writes(&wide, &sums, |wide| call!(on.add_scaled_subfield(wide, narrow, c)));
        }
    }
    check::<Nim8, Nim16>();
    check::<Nim16, Nim32>();
    check::<Nim8, Nim64>();
    check::<Nim32, Nim64>();
    check::<Nim8, Nim128>();
    check::<Nim64, Nim128>();
    check::<Nim8, Gf64>();
    check::<Nim32, Gf64>();
    check::<Nim8, Gf128>();
    check::<Nim64, Gf128>();
}
