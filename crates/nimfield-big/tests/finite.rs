//! `BigNimber` against the oracle, a plain recursion on integers, and the field's laws.

use nimfield_big::BigNimber;
use nimfield_core::{Nim8, Nim64, Nim128, ParseNimberError};
use nimfield_oracle::{nim_mul, samples};
use num_bigint::BigUint;

/// Limb counts on both sides of each change of method.
const LENGTHS: [usize; 11] = [0, 1, 2, 3, 4, 5, 8, 13, 32, 100, 513];

fn random(limbs: usize, seed: u64) -> BigNimber {
    let words = samples(64, seed).skip(100).filter(|&word| word != 0);
    BigNimber::from_limbs(words.take(limbs).map(|word| word as u64).collect())
}

fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1_u8) << exponent
}

/// Four half products and X^2 = X + X/2, down to the 64-bit field.
fn plain_product(a: &BigUint, b: &BigUint) -> BigUint {
    if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
        return (Nim64::new(a) * Nim64::new(b)).get().into();
    }
    if a.min(b).bits() == 0 {
        return BigUint::ZERO;
    }
    let half = a.max(b).bits().next_power_of_two() as usize / 2;
    let [(a0, a1), (b0, b1)] = [a, b].map(|x| (x & (power_of_two(half) - 1_u8), x >> half));
    let highs = plain_product(&a1, &b1);
    let low = plain_product(&a0, &b0) ^ plain_product(&highs, &power_of_two(half - 1));
    low ^ (plain_product(&a0, &b1) ^ plain_product(&a1, &b0) ^ highs) << half
}

#[test]
fn products_to_128_bits_match_the_oracle() {
    let big = |value| BigNimber::from(Nim128::new(value));
    for (a, b) in samples(128, 1).zip(samples(128, 2).skip(7)).take(300) {
        assert_eq!(big(a) * big(b), big(nim_mul(a, b)));
    }
}

#[test]
fn sums_and_products_match_plain_integer_code() {
    let pairs = LENGTHS[..9].iter().flat_map(|&left| LENGTHS.map(|right| (left, right)));
    for (left, right) in pairs.chain([(2, 700), (3, 1100), (128, 128), (70, 300)]) {
        let (a, b) = (random(left, 3), random(right, 4));
        let (x, y) = (BigUint::from(&a), BigUint::from(&b));
        assert!(&a * &b == plain_product(&x, &y).into(), "{left} and {right} limbs");
        assert!(b + a == (x ^ y).into(), "{left} and {right} limbs");
    }
}

#[test]
fn fermat_powers_follow_conways_rules() {
    for bits in (6..=19).map(|log| 1 << log) {
        let fermat = BigNimber::from(power_of_two(bits));
        assert!(&fermat * &fermat == (power_of_two(bits - 1) * 3_u8).into(), "2^{bits}");
        let below = random(bits / 64, 5);
        assert!(&fermat * &below == (BigUint::from(below) << bits).into(), "2^{bits}");
    }
}

#[test]
fn squares_roots_and_inverses_agree_with_the_product() {
    for limbs in LENGTHS {
        let x = random(limbs, 6);
        assert!(x.square() == &x * &x && x.sqrt().square() == x, "{limbs} limbs");
        assert!(x.inverse().map(|y| y * &x) == (limbs > 0).then_some(BigNimber::ONE));
    }
}

#[test]
fn a_sum_that_cancels_equals_the_short_nimber() {
    let (long, short) = (random(9, 7), random(2, 8));
    assert_eq!(&long + &short - &long, short);
}

#[test]
fn powers_are_repeated_products_with_the_groups_period() {
    for limbs in 1..=5_usize {
        let x = random(limbs, 9);
        let period = power_of_two(64 * limbs.next_power_of_two()) - 1_u8;
        assert_eq!(x.pow_big(&(&period - 1_u8)), x.inverse().unwrap());
        assert_eq!(BigNimber::ZERO.pow_big(&period), BigNimber::ZERO);
        for count in 0..7 {
            let product: BigNimber = (0..count).map(|_| &x).product();
            assert_eq!(x.pow(count), product);
            assert_eq!(x.pow_big(&(&period * &period + count)), product);
        }
    }
    assert_eq!(BigNimber::ZERO.pow_big(&BigUint::ZERO), BigNimber::ONE);
}

#[test]
fn quadratic_roots_have_the_right_sum_and_product() {
    let mut in_the_next_field = 0;
    for (seed, &limbs) in (0..60).zip(LENGTHS[..10].iter().cycle()) {
        let (b, c) = (random(seed as usize % 4, seed), random(limbs, !seed));
        let [x, y] = BigNimber::quadratic_roots(&b, &c);
        assert!(x <= y && &x + &y == b && &x * &y == c, "seed {seed}");
        in_the_next_field += usize::from(y.bits() > b.max(c).bits().next_power_of_two());
    }
    assert!(in_the_next_field > 0);
}

#[test]
fn order_width_and_text_are_those_of_the_integer() {
    for limbs in LENGTHS {
        let (x, other) = (random(limbs, 10), random(4, 11));
        let integer = BigUint::from(&x);
        assert_eq!((x.bits(), x.cmp(&other)), (integer.bits(), integer.cmp(&other.into())));
        assert_eq!(format!("{x:>50} {x:#X}"), format!("{integer:>50} {integer:#X}"));
        for text in [format!("*00{x}_"), format!("0X_{x:X}"), format!("+{x:#o}"), format!("{x:#b}")]
        {
            assert_eq!(text.parse().as_ref(), Ok(&x));
        }
    }
}

#[test]
fn bad_text_has_the_errors_of_the_fixed_widths() {
    for text in ["", "0x", "-1", "_1", "**1", &format!("{}z", "9".repeat(99))] {
        assert_eq!(text.parse::<BigNimber>().err(), Some(text.parse::<Nim8>().unwrap_err()));
    }
}

#[test]
fn a_bounded_parse_stops_exactly_at_its_limit() {
    for bits in 1..400 {
        let past = power_of_two(bits as usize);
        let last = &past - 1_u8;
        assert_eq!(BigNimber::parse_within(&format!("000{last}"), bits), Ok(last.into()));
        let refusal = BigNimber::parse_within(&past.to_string(), bits);
        assert_eq!(refusal, Err(ParseNimberError::TooLarge { bits }));
    }
}

#[test]
fn narrowing_keeps_the_value_or_fails() {
    assert_eq!(Nim8::try_from(&BigNimber::from(255)), Ok(Nim8::new(255)));
    assert_eq!(Nim64::try_from(&random(2, 12)).unwrap_err().bits, 64);
    assert_eq!(Nim128::try_from(&random(3, 12)).unwrap_err().bits, 128);
}

#[test]
#[should_panic(expected = "divide by zero")]
fn division_by_zero_panics() {
    let _ = random(3, 13) / BigNimber::ZERO;
}
