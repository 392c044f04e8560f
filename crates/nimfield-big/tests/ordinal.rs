//! Transfinite nimbers against published values, the field laws and the stated limits.

use fastrand::Rng;
use nimfield_big::{BigNimber, OrdinalError, OrdinalNimber};
use num_bigint::BigUint;

fn ordinal(text: &str) -> OrdinalNimber {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn mul(a: &OrdinalNimber, b: &OrdinalNimber) -> OrdinalNimber {
    a.try_mul(b).unwrap()
}

fn refusal(text: &str) -> (usize, String) {
    let error = text.parse::<OrdinalNimber>().unwrap_err();
    (error.position(), error.to_string())
}

/// Each supported odd prime p with κ(p).
fn kappas() -> impl Iterator<Item = (u64, OrdinalNimber)> {
    let primes = (3..=577).filter(|n| (2..*n).all(|divisor| n % divisor != 0));
    primes.enumerate().map(|(place, prime)| (prime, ordinal(&format!("w^(w^{place})"))))
}

/// A few terms whose exponents have counts of 1, ω, ω^2, ... below `bounds`.
fn sample(rng: &mut Rng, bounds: &[u64]) -> OrdinalNimber {
    (0..rng.usize(1..5)).fold(OrdinalNimber::default(), |sum, _| {
        let places = bounds.iter().enumerate().rev();
        let exponent = places.map(|(place, &bound)| format!("w^{place}*{}", rng.u64(..bound)));
        let exponent = exponent.collect::<Vec<_>>().join("+");
        let count = [1, rng.u128(1..16), rng.u128(1..1 << 64), rng.u128(1..)][rng.usize(..4)];
        sum + ordinal(&format!("w^({exponent})*{count}"))
    })
}

const SMALL_FIELDS: [&[u64]; 6] =
    [&[1], &[27], &[1, 25], &[3, 5, 7], &[1, 5, 1, 11], &[3, 1, 1, 1, 13]];

/// From the tests of CGSuite (aaron-siegel/cgsuite).
#[test]
fn products_match_cgsuite() {
    for (a, b, product) in [
        ("[w]", "7", "[w*7]"),
        ("[w]", "[w^2]", "2"),
        ("[w^3]", "[w^6]", "[w]"),
        ("[w^8]", "[w^8]", "[w^5*2]"),
        ("[w^w]", "[w^(w*4)]", "4"),
        ("[w^(w^2*4)]", "[w^(w^2*3)]", "[w+1]"),
    ] {
        assert_eq!(mul(&ordinal(a), &ordinal(b)).to_string(), product);
    }
    assert_eq!(ordinal("[w^(w^13)]").pow(47).unwrap().to_string(), "[w^(w^7)+1]");
}

/// DiMuro, "On On_p", table 1.
#[test]
fn constants_match_the_published_table() {
    let table =
        "2 4 w+1 w^w+1 w+4 16 w^3+4 w^(w^3)+1 w^(w^2)+4 w^w+1 w^3+4 w^w+1 w^(w^2)+1 w^(w^7)+1";
    for ((prime, kappa), alpha) in kappas().zip(table.split(' ')) {
        assert_eq!(kappa.pow(prime), Ok(ordinal(alpha)), "p = {prime}");
    }
}

#[test]
fn every_generator_has_a_smaller_pth_power() {
    assert_eq!(kappas().count(), 105);
    for (place, (prime, kappa)) in kappas().enumerate() {
        let alpha = kappa.pow(prime).unwrap();
        assert!(OrdinalNimber::from(1) < alpha && alpha < kappa, "p = {prime}");
        assert_eq!(ordinal(&format!("w^(w^{place}*{prime})")).pow(prime), Ok(kappa));
    }
}

/// In GF(2^d), x is a p-th power if p does not divide 2^d - 1, or else if x^((2^d - 1) / p) is 1.
/// The degree d is found by squaring, so this checks the derivation from outside.
#[test]
fn constants_of_small_degree_are_no_pth_powers() {
    let mut checked = Vec::new();
    for (prime, kappa) in kappas().take_while(|&(prime, _)| prime <= 257) {
        let alpha = kappa.pow(prime).unwrap();
        let squares = std::iter::successors(alpha.pow(2).ok(), |x| x.pow(2).ok());
        let Some(steps) = squares.take(260).position(|x| x == alpha) else { continue };
        let order = (BigUint::from(1_u8) << (steps + 1)) - 1_u8;
        assert_eq!(&order % prime, BigUint::ZERO, "p = {prime}");
        let root = alpha.pow_big(&(order / prime)).unwrap();
        assert_ne!(root, 1.into(), "p = {prime}");
        assert_eq!(root.pow(prime), Ok(1.into()), "p = {prime}");
        checked.push(prime);
    }
    assert_eq!(checked[..13], [3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43]);
    assert_eq!(checked.last(), Some(&257));
}

#[test]
fn generators_have_inverses_and_square_roots() {
    for (prime, kappa) in kappas().take_while(|&(prime, _)| prime <= 257) {
        assert_eq!(mul(&kappa.inverse().unwrap(), &kappa), 1.into(), "p = {prime}");
        assert_eq!(kappa.sqrt().unwrap().pow(2), Ok(kappa), "p = {prime}");
    }
}

#[test]
fn products_commute_associate_and_distribute() {
    let mut rng = Rng::with_seed(1);
    let wide: [&[u64]; 2] = [&[1 << 54; 3], &[40; 5]];
    for bounds in SMALL_FIELDS.iter().chain(&wide).cycle().take(48) {
        let [a, b, c] = [(); 3].map(|()| sample(&mut rng, bounds));
        assert_eq!(mul(&a, &b), mul(&b, &a));
        assert_eq!(mul(&a, &(&b + &c)), mul(&a, &b) + mul(&a, &c));
        assert_eq!(mul(&mul(&a, &b), &c), mul(&a, &mul(&b, &c)));
    }
}

#[test]
fn quotients_and_roots_undo_products() {
    let mut rng = Rng::with_seed(2);
    for bounds in SMALL_FIELDS.iter().cycle().take(60) {
        let [a, b] = [(); 2].map(|()| sample(&mut rng, bounds));
        assert_eq!(mul(&a, &b).try_div(&b).as_ref(), Ok(&a));
        let root = a.sqrt().unwrap();
        assert_eq!(mul(&root, &root), a);
        assert_eq!(a.pow(3), Ok(mul(&a, &mul(&a, &a))));
    }
}

#[test]
fn finite_values_compute_as_big_nimbers_at_the_greatest_size() {
    let mut rng = Rng::with_seed(3);
    let big = BigNimber::from_limbs((0..1 << 14).map(|_| rng.u64(..)).collect());
    let x = OrdinalNimber::from(big.clone());
    assert!(mul(&x, &x).to_finite() == Some(big.square()));
    assert!(x.try_div(&x) == Ok(1.into()));
    assert!(x.sqrt().unwrap().pow(2) == Ok(x));
    assert_eq!(OrdinalNimber::default().pow(0), Ok(1.into()));
}

#[test]
fn printed_values_read_back_in() {
    let mut rng = Rng::with_seed(4);
    for bounds in SMALL_FIELDS.iter().chain([&&[1 << 54; 105][..]]).cycle().take(70) {
        let x = sample(&mut rng, bounds);
        assert_eq!(ordinal(&x.to_string()), x);
        assert_eq!(ordinal(&format!("{x:#x}")), x);
    }
}

#[test]
fn the_longest_decimal_coefficients_read_back_in() {
    let x = ordinal("w^2*3^660000+w*3^660001+3^290000");
    assert!(ordinal(&x.to_string()) == x);
}

#[test]
fn text_holds_ordinary_ordinal_arithmetic() {
    for (text, normal) in [
        ("[w^(w*4)+w^2*3+1]", "[w^(w*4)+w^2*3+1]"),
        (" [ OMEGA + ω + W + Ω ] ", "[w*4]"),
        ("1+w", "[w]"),
        ("2*w", "[w]"),
        ("(w+1)*2", "[w*2+1]"),
        ("(w+1)*w", "[w^2]"),
        ("(w*2+1)^2", "[w^2*2+w*2+1]"),
        ("(w+1)^(w+1)", "[w^(w+1)+w^w]"),
        ("2^w", "[w]"),
        ("2^(w^2*3+w+5)", "[w^(w*3+1)*32]"),
        ("w^w^2", "[w^(w^2)]"),
        ("2^3^2", "512"),
        ("0^0+0^w+1^w+w*0", "2"),
        ("*0x10+0b11+0o7+1_000", "1026"),
    ] {
        assert_eq!(ordinal(text).to_string(), normal, "{text}");
    }
}

#[test]
fn order_is_that_of_the_ordinals() {
    let rising = "0 1 2^200 w w+1 w*2 w^2 w^2+w*9 w^3 w^8 w^9 w^w w^w*2 w^(w+1) w^(w*5) w^(w^2)";
    assert!(rising.split(' ').map(ordinal).is_sorted_by(|a, b| a < b));
}

#[test]
fn bad_text_is_refused_with_its_place_and_cause() {
    for (text, position, cause) in [
        ("", 0, "expected a number"),
        ("[w", 2, "']'"),
        ("[w]+1", 3, "nothing after"),
        ("(w", 2, "')'"),
        ("ω 2", 3, "expected '+'"),
        ("2**3", 2, "expected a number"),
        ("w+2w", 2, "not a digit"),
        ("w^-1", 2, "negative"),
        ("[9^9^9^9]", 4, "does not fit"),
        ("2^(2^20)", 1, "does not fit"),
        ("[w^(w^w)]", 2, "out of range"),
        ("2^(w^w)", 1, "out of range"),
        ("w^(w^105)", 0, "out of range"),
        ("w^(2^64)", 0, "exponent of w"),
        ("(w+1)^(10^30)", 5, "too much work"),
        ("(w+1)^20000", 0, "too large to write"),
        (&"(".repeat(100_000), 65, "nested"),
        (&"1^".repeat(100_000), 130, "nested"),
    ] {
        let found = refusal(text);
        assert!(found.0 == position && found.1.contains(cause), "{text:.20}: {found:?}");
    }
}

#[test]
fn operations_past_the_limits_are_errors() {
    let huge = OrdinalNimber::from(BigNimber::from(BigUint::from(1_u8) << (1 << 20)));
    assert_eq!(huge.sqrt(), Err(OrdinalError::TooLarge));
    assert_eq!(OrdinalNimber::omega().try_div(&0.into()), Err(OrdinalError::DivisionByZero));
    let wide = ordinal("w^(w^50)+w^(w^40)+w^(w^30)+w");
    assert_eq!(wide.inverse(), Err(OrdinalError::TooMuchWork));
    assert_eq!(wide.pow(u64::MAX), Err(OrdinalError::TooMuchWork));
    let places: Vec<_> = (0..105).rev().map(|place| format!("w^{place}*(2^54)")).collect();
    let deep = ordinal(&format!("w^({})", places.join("+")));
    assert_eq!(deep.inverse(), Err(OrdinalError::TooMuchWork));
    assert_eq!(deep.sqrt(), Err(OrdinalError::TooMuchWork));
}
