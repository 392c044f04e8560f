//! Frobenius, trace, norm, orders, logarithms, quadratics and minimal polynomials.

use nimfield_core::{Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};

use crate::common::{bits, elements, oracle_mul};

test_every_field!(
    frobenius_is_repeated_squaring_and_the_trace_is_its_sum,
    the_norm_is_the_product_with_the_conjugate,
    the_generator_has_full_order,
    a_logarithm_is_the_least_exponent,
    quadratics_give_back_their_roots,
    a_minimal_polynomial_vanishes_and_has_one_root_for_each_conjugate,
);

fn frobenius_is_repeated_squaring_and_the_trace_is_its_sum<T: Field>() {
    for x in elements::<T>(1).take(12) {
        let (mut power, mut sum) = (x, T::ZERO);
        for times in 0..T::BITS {
            assert_eq!([x.frobenius(times), x.frobenius(times + 3 * T::BITS)], [power; 2]);
            (power, sum) = (oracle_mul(power, power), sum + power);
        }
        assert_eq!(bits(sum), x.trace().into());
    }
}

fn the_norm_is_the_product_with_the_conjugate<T: Field>() {
    for x in elements::<T>(2).take(100) {
        let (low, high) = x.split();
        assert_eq!(T::join(low, high), x);
        assert_eq!(T::join(x.norm(), T::Half::ZERO), oracle_mul(x, x.pow_u128(1 << (T::BITS / 2))));
    }
}

fn the_generator_has_full_order<T: Field>() {
    assert_eq!(T::GENERATOR.order().map(Into::into), Some(bits(T::from_low_bits(u128::MAX))));
    assert_eq!(T::ZERO.order(), None);
}

fn a_logarithm_is_the_least_exponent<T: Field>() {
    for (base, exponent) in elements::<T>(3).zip(elements::<T>(4).map(bits)).take(60) {
        // The group's largest prime, of 46 bits, has a test of its own.
        let base = if T::BITS == 128 { base.pow(67_280_421_310_721) } else { base };
        let Some(order) = base.order().map(Into::<u128>::into) else { continue };
        assert_eq!(base.pow_u128(order), T::ONE);
        assert_eq!(base.pow_u128(exponent).log(base).map(Into::into), Some(exponent % order));
        assert_eq!(T::ZERO.log(base), None);
    }
}

fn quadratics_give_back_their_roots<T: Field>() {
    for (r, s) in elements::<T>(5).zip(elements::<T>(6)).take(200) {
        assert_eq!(T::quadratic_roots(r + s, oracle_mul(r, s)), Some([r.min(s), r.max(s)]));
        assert_eq!(T::quadratic_roots(T::ZERO, oracle_mul(r, r)), Some([r, r]));
        assert_eq!(T::quadratic_roots(T::ONE, r).is_none(), r.trace());
    }
}

fn a_minimal_polynomial_vanishes_and_has_one_root_for_each_conjugate<T: Field>() {
    for x in elements::<T>(7).take(30) {
        let polynomial = x.minimal_polynomial();
        let terms = (0..=2 * T::BITS).filter(|&power| polynomial.coefficient(power));
        assert_eq!(terms.clone().next_back(), Some(polynomial.degree()));
        assert_eq!(terms.map(|power| x.pow(power.into())).sum::<T>(), T::ZERO);
        assert_eq!((1..).find(|&times| x.frobenius(times) == x), Some(polynomial.degree()));
    }
}

#[test]
#[ignore = "tens of millions of products"]
fn a_logarithm_may_need_all_128_bits() {
    let exponent = u128::MAX / 7;
    assert_eq!(Nim128::GENERATOR.pow_u128(exponent).log(Nim128::GENERATOR), Some(exponent));
}

#[test]
fn wide_squares_have_their_known_values() {
    assert_eq!(Nim128::new(1 << 64).square().get(), 27670116110564327424);
    assert_eq!(Nim128::new(u128::MAX).square().get(), 208271294978544303233220014371917059470);
}

#[test]
fn byte_logarithms_and_orders_match_a_search() {
    for base in (0..=255).map(Nim8::new) {
        let powers: Vec<_> = (0..=255).map(|n| base.pow(n)).collect();
        let order = (1..=255).find(|&n| powers[usize::from(n)] == Nim8::ONE);
        assert_eq!(base.order(), order);
        for x in (0..=255).map(Nim8::new) {
            assert_eq!(x.log(base).map(usize::from), powers.iter().position(|&power| power == x));
        }
    }
}

/// The examples of Codeforces 1310F.
#[test]
fn published_logarithms_hold() {
    let rows = [
        (2, 3, Some(2)),
        (8, 10, Some(4)),
        (8, 2, None),
        (321321321321, 2, Some(6148914691236517205)),
    ];
    for (base, x, log) in rows {
        assert_eq!(Nim64::new(x).log(Nim64::new(base)), log);
    }
}

/// OEIS A212203 and A212204 give 18, 258 and 65540.
#[test]
fn generators_are_the_least() {
    fn least<T: Field>() -> u128 {
        let generates = |&x: &u128| T::from_low_bits(x).order() == T::GENERATOR.order();
        let least = (1 << (T::BITS / 2)..).find(generates).unwrap();
        assert_eq!(least, bits(T::GENERATOR));
        least
    }
    assert_eq!([least::<Nim8>(), least::<Nim16>(), least::<Nim32>()], [18, 258, 65540]);
    least::<Nim64>();
    least::<Nim128>();
    assert_eq!(Gf64::GENERATOR, Nim64::GENERATOR.into());
}

#[test]
fn minimal_polynomials_of_all_ones_are_oeis_a382121() {
    let expected = [7, 25, 425, 101021, 7158330089, 27971386341277386797];
    for (n, expected) in (1..).zip(expected) {
        let polynomial = Nim64::new(u64::MAX >> (64 - (1 << n))).minimal_polynomial();
        assert_eq!(polynomial.lower_bits() | 1 << polynomial.degree(), expected);
    }
    // The seventh term, less 2^128.
    let widest = Nim128::new(u128::MAX).minimal_polynomial();
    assert_eq!(
        (widest.degree(), widest.lower_bits()),
        (128, 216737038595874297066640208058057310977)
    );
}

#[test]
fn minimal_polynomials_print_from_the_highest_term_down() {
    let printed = [0, 1, 2].map(|x| Gf64::new(x).minimal_polynomial().to_string());
    assert_eq!(printed, ["x", "x + 1", "x^64 + x^4 + x^3 + x + 1"]);
}

#[test]
#[should_panic(expected = "does not fit in 4 bits")]
fn joining_bytes_into_a_byte_panics() {
    Nim8::join(Nim8::new(16), Nim8::ZERO);
}
