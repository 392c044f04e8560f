//! Polynomials against naive arithmetic on the oracle's products.

use nimfield_algebra::{Poly, PolyError};
use nimfield_core::{Field, Gf64, Nim8, Nim16};

use crate::common::{self, oracle_mul};

pub fn elements<T: Field>(len: usize, seed: u64) -> Vec<T> {
    common::elements(seed).take(len).collect()
}

pub fn distinct<T: Field>(len: usize) -> Vec<T> {
    // An odd multiplier permutes the integers of any width.
    (0..len as u128).map(|i| T::from_low_bits(i * 0x9e37_79b9_7f4a_7c15)).collect()
}

/// A polynomial of exactly `len` coefficients.
pub fn poly<T: Field>(len: usize, seed: u64) -> Poly<T> {
    let mut coefficients = elements(len, seed);
    if let Some(lead) = coefficients.last_mut() {
        *lead = T::from_low_bits(0xa7).max(*lead);
    }
    Poly::new(coefficients)
}

pub fn naive_product<T: Field>(a: &Poly<T>, b: &Poly<T>, mul: impl Fn(T, T) -> T) -> Poly<T> {
    let mut sum = vec![T::ZERO; a.coefficients().len() + b.coefficients().len()];
    for (i, &a) in a.coefficients().iter().enumerate() {
        for (j, &b) in b.coefficients().iter().enumerate() {
            sum[i + j] += mul(a, b);
        }
    }
    Poly::new(sum)
}

pub fn horner<T: Field>(p: &Poly<T>, x: T, mul: impl Fn(T, T) -> T) -> T {
    p.coefficients().iter().rfold(T::ZERO, |value, &c| mul(value, x) + c)
}

#[test]
fn the_library_checker_convolution_example_holds() {
    let poly = |values: &[u64]| Poly::new(values.iter().copied().map(Gf64::new).collect());
    let product = poly(&[1, 2, 3, 4, 5]) * poly(&[6, 7, 8, 9, 10, 11, 12]);
    assert_eq!(product, poly(&[6, 11, 12, 8, 2, 63, 8, 0, 26, 23, 60]));
}

#[test]
fn short_products_match_the_oracle() {
    fn check<T: Field>() {
        for (m, n) in [(0, 0), (0, 5), (1, 1), (3, 40), (50, 60)] {
            let (a, b) = (poly::<T>(m, 1), poly(n, 2));
            assert_eq!(&a * &b, naive_product(&a, &b, oracle_mul), "{m} by {n}");
        }
    }
    in_every_field!(check);
}

#[test]
fn products_match_scalar_arithmetic_at_every_change_of_method() {
    fn check<T: Field>() {
        let balanced = [48, 49, 64, 65, 74, 129, 256, 385, 1025].map(|n| (n, n));
        for (m, n) in balanced.into_iter().chain([(7, 4100), (49, 3000), (128, 129), (130, 900)]) {
            let (a, b) = (poly::<T>(m, 3), poly(n, 4));
            assert_eq!(&a * &b, naive_product(&a, &b, T::mul), "{m} by {n}");
        }
    }
    in_every_field!(check);
}

#[test]
fn a_long_product_takes_the_product_of_the_values() {
    fn check<T: Field>() {
        for (m, n) in
            [(4096, 4096), (1500, 20_000), (3000, 12_000), (65_536, 65_536), (131_072, 131_072)]
        {
            let (a, b) = (poly::<T>(m, 5), poly(n, 6));
            let product = &a * &b;
            assert_eq!(product.degree(), Some(m + n - 2));
            for x in distinct::<T>(4) {
                let [a, b, product] = [&a, &b, &product].map(|p| horner(p, x, T::mul));
                assert_eq!(product, oracle_mul(a, b), "{m} by {n} at {x}");
            }
        }
    }
    in_every_field!(check);
}

#[test]
fn the_largest_library_checker_size_takes_the_product_of_the_values() {
    let (a, b) = (poly::<Gf64>(1 << 19, 7), poly(1 << 19, 8));
    let x = Gf64::new(0x0123_4567_89ab_cdef);
    assert_eq!(horner(&(&a * &b), x, |a, b| a * b), a.evaluate(x) * b.evaluate(x));
}

#[test]
fn division_recovers_the_quotient_and_the_remainder() {
    fn check<T: Field>() {
        for (m, n) in [(0, 4), (9, 1), (1, 9), (70, 40), (400, 1500), (1501, 400), (8200, 8200)] {
            let (quotient, divisor, remainder) = (poly::<T>(m, 9), poly(n, 10), poly(n - 1, 11));
            let dividend = &(&quotient * &divisor) + &remainder;
            assert_eq!(dividend.div_rem(&divisor), Ok((quotient, remainder)), "{m} by {n}");
        }
    }
    in_every_field!(check);
}

#[test]
fn the_gcd_is_monic_and_has_the_shared_roots() {
    fn check<T: Field>() {
        let roots = distinct::<T>(100);
        let a = Poly::from_roots(&roots[..70]) * poly(1, 12);
        let b = Poly::from_roots(&roots[30..]) * poly(1, 13);
        let zero = Poly::default();
        assert_eq!(a.gcd(&b), Poly::from_roots(&roots[30..70]));
        assert_eq!(zero.gcd(&a), Poly::from_roots(&roots[..70]));
        assert_eq!(zero.gcd(&zero), zero);
    }
    in_every_field!(check);
}

#[test]
fn evaluation_matches_horners_rule() {
    fn check<T: Field>() {
        for (len, count) in [(0, 40), (5, 0), (700, 3), (20, 300), (800, 1700), (2500, 2100)] {
            let (p, points) = (poly::<T>(len, 14), elements(count, 15));
            let expected: Vec<T> = points.iter().map(|&x| horner(&p, x, T::mul)).collect();
            assert_eq!(p.evaluate_many(&points), expected, "{len} at {count}");
        }
    }
    in_every_field!(check);
}

#[test]
fn interpolation_undoes_evaluation() {
    fn check<T: Field>() {
        for len in [0, 1, 2, 33, 256, 257, 1500].into_iter().filter(|&n| T::BITS > 8 || n <= 256) {
            let (p, points) = (poly::<T>(len, 16), distinct(len));
            assert_eq!(Poly::interpolate(&points, &p.evaluate_many(&points)), Ok(p), "{len}");
        }
    }
    in_every_field!(check);
}

#[test]
fn roots_match_exhaustive_search() {
    for seed in 0..60 {
        let p = poly::<Nim8>(1 + seed as usize % 12, seed);
        let field = (0..=255).map(Nim8::new);
        let expected = field.filter(|&x| horner(&p, x, oracle_mul) == Nim8::ZERO).collect();
        assert_eq!(p.roots(), Ok(expected));
    }
}

#[test]
fn x_cubed_plus_x_plus_one_has_no_root_and_adds_none() {
    fn check<T: Field>() {
        let cubic = Poly::new(vec![T::ONE, T::ONE, T::ZERO, T::ONE]);
        assert_eq!(cubic.roots(), Ok(vec![]));
        let mut roots = [distinct::<T>(256), elements(40, 17), distinct(5)].concat();
        let p = Poly::from_roots(&roots) * cubic * poly(1, 18);
        roots.sort();
        roots.dedup();
        assert_eq!(p.roots(), Ok(roots));
    }
    in_every_field!(check);
}

#[test]
fn questions_without_an_answer_are_errors() {
    let (zero, points) = (Poly::default(), [4, 7, 5, 7].map(Nim16::new));
    assert_eq!(poly::<Nim16>(3, 19).div_rem(&zero), Err(PolyError::DivisionByZero));
    assert_eq!(zero.roots(), Err(PolyError::RootsOfZero));
    let repeated = PolyError::RepeatedPoint { first: 1, second: 3 };
    assert_eq!(Poly::interpolate(&points, &points), Err(repeated));
    let mismatch = PolyError::LengthMismatch { points: 4, values: 3 };
    assert_eq!(Poly::interpolate(&points, &points[1..]), Err(mismatch));
}

#[test]
fn the_operators_agree_with_the_methods() {
    fn check<T: Field>() {
        let (a, b, c) = (poly::<T>(30, 1), poly(11, 2), T::from_low_bits(0x53));
        assert_eq!(Ok((&a / &b, a.clone() % b.clone())), a.div_rem(&b));
        assert_eq!(a.scaled(c), naive_product(&a, &Poly::from_iter([c]), oracle_mul));
        assert_eq!(&a.scaled(c) / c, -&a);
        assert!(a.scaled(T::ZERO).is_zero());
        let mut x = a.clone();
        x *= &b;
        x += poly(5, 3);
        x *= c;
        x /= c;
        let mut remainder = x.clone();
        remainder %= &b;
        x -= &remainder;
        x /= b;
        assert_eq!((x, remainder), (a, poly(5, 3)));
    }
    in_every_field!(check);
}

#[test]
fn a_product_by_an_element_is_that_by_the_constant_polynomial() {
    fn check<T: Field>() {
        let p = poly::<T>(70, 1);
        for c in [T::ZERO, T::ONE, T::GENERATOR] {
            let (expected, mut assigned) = (&p * &Poly::from_iter([c]), p.clone());
            assigned *= c;
            assert_eq!([&(&p * c), &(p.clone() * c), &assigned], [&expected; 3]);
        }
    }
    in_every_field!(check);
}

#[test]
#[expect(clippy::op_ref, reason = "the reference is what is inferred")]
fn the_right_operand_is_inferred_and_coerced() {
    let p = poly::<Nim8>(3, 1);
    assert!((&p + &Box::new(p.clone())).is_zero());
    assert_eq!(Nim8::ONE * &Default::default(), Nim8::ZERO);
}

#[test]
#[should_panic = "division by the zero polynomial"]
fn the_remainder_by_zero_panics() {
    let _ = poly::<Nim8>(3, 1) % Poly::default();
}

#[test]
fn text_has_the_highest_power_first_and_is_padded() {
    let of = |values: &[u8]| Poly::from_iter(values.iter().copied().map(Nim8::new));
    assert_eq!(of(&[1, 5, 0, 1]).to_string(), "x^3 + 5x + 1");
    assert_eq!(format!("{:>3}|{:3}|{:^5}", of(&[]), of(&[1]), of(&[0, 1])), "  0|1  |  x  ");
}

#[test]
fn the_derivative_obeys_the_product_rule() {
    fn check<T: Field>() {
        let (a, b) = (poly::<T>(30, 1), poly(11, 2));
        assert_eq!((&a * &b).derivative(), &a.derivative() * &b + &a * &b.derivative());
        assert_eq!(Poly::from_roots(&[T::ONE]).derivative().coefficients(), [T::ONE]);
    }
    in_every_field!(check);
}

#[test]
fn a_modular_power_takes_the_power_of_the_value_at_each_root_of_the_modulus() {
    fn check<T: Field>() {
        for (degree, exponent) in [(0, 0), (1, 5), (9, 0), (9, 1), (40, u64::MAX), (250, 1000)] {
            let (points, base) = (distinct::<T>(degree), poly::<T>(300, 1));
            let power = base.pow_mod(exponent, &Poly::from_roots(&points)).unwrap();
            assert!(power.coefficients().len() <= degree);
            for x in points {
                assert_eq!(power.evaluate(x), base.evaluate(x).pow(exponent));
            }
        }
        assert_eq!(poly::<T>(2, 1).pow_mod(1, &Poly::default()), Err(PolyError::DivisionByZero));
    }
    in_every_field!(check);
}

#[test]
fn chosen_roots_are_found_whatever_their_pattern_or_multiplicity() {
    fn check<T: Field>() {
        let rootless = Poly::from_iter([1, 1, 0, 1].map(T::from_low_bits));
        for count in [3, 4, 5, 16, 33, 64, 200, 512] {
            let consecutive = Vec::from_iter((0..count as u128).map(T::from_low_bits));
            for mut roots in [distinct(count), elements(count, 1), consecutive] {
                let split = Poly::from_roots(&roots);
                let repeated = &split * &Poly::from_roots(&roots[..count / 2].repeat(3));
                roots.sort_unstable();
                roots.dedup();
                assert_eq!(split.roots().unwrap(), roots, "{count}");
                assert_eq!((&repeated * &rootless).roots().unwrap(), roots, "{count}");
            }
        }
    }
    in_every_field!(check);
}

#[test]
fn the_roots_of_a_cubic_are_the_elements_at_which_it_vanishes() {
    for (b, c) in (0..=255).step_by(5).flat_map(|b| (0..=255).map(move |c| (b, c))) {
        let p = Poly::from_iter([c, b, b ^ c, 1].map(Nim8::new));
        let zeros = (0..=255).map(Nim8::new).filter(|&x| p.evaluate(x) == Nim8::ZERO);
        assert_eq!(p.roots(), Ok(zeros.collect()), "{p}");
    }
}

#[test]
fn few_roots_are_found_beside_repeats_and_a_factor_that_has_none() {
    fn check<T: Field>() {
        // Its constant has trace 1.
        let constant = common::elements::<T>(1).find(|c| c.trace()).unwrap();
        let rootless = Poly::new(vec![constant, T::ONE, T::ONE]);
        for (count, backend) in (0..=30).zip(nimfield::Backend::available().cycle()) {
            let mut roots = elements::<T>(count, count as u64);
            let split = Poly::from_roots(&roots);
            roots.sort_unstable();
            roots.dedup();
            for p in [&split * &rootless, split] {
                assert_eq!(p.roots().unwrap(), roots, "{count} of {} bits", T::BITS);
                assert_eq!(nimfield::bulk::Context::new(backend).run(|| p.roots()).unwrap(), roots);
            }
        }
    }
    in_every_field!(check);
}
