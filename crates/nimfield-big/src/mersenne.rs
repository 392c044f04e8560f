//! The prime factors of 2^n - 1, which is the size of the multiplicative group of GF(2^n).
//!
//! Each prime first divides 2^k - 1 for one divisor k of n, and is then 1 modulo k. So the number
//! falls into a part for each k. Published factors, trial division and Pollard's rho split those.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::OrdinalError;
use crate::budget::Budget;

type Outcome<T> = Result<T, OrdinalError>;

/// 2^4096 + 1 is the first Fermat number with no known complete factorisation.
pub(crate) const MAX_EXPONENT: u32 = 4096;

/// For the Fermat numbers 2^(k/2) + 1 from the sixth to the eleventh: k, and each prime factor
/// but the greatest.
const FERMAT_FACTORS: [(u32, &[&str]); 6] = [
    (128, &["274177"]),
    (256, &["59649589127497217"]),
    (512, &["1238926361552897"]),
    (1024, &["2424833", "7455602825647884208337395736200454918783366342657"]),
    (2048, &["45592577", "6487031809", "4659775785220018543264560743076778192897"]),
    (4096, &["319489", "974849", "167988556341760475137", "3560841906445833920513"]),
];

const TRIAL_BOUND: u32 = 1 << 16;

/// These decide every number below 2^78. The base 2 alone would pass all that are tested here.
const WITNESSES: [u8; 12] = [3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 2];

/// Each prime of 2^n - 1 with its multiplicity.
#[inline]
pub(crate) fn factors(n: u32, budget: &mut Budget) -> Outcome<Vec<(BigUint, u32)>> {
    let mut rest = two_to(n) - 1_u8;
    let mut factors = Vec::new();
    for k in (2..=n).filter(|&k| n.is_multiple_of(k)) {
        budget.spend(gcd_cost(&rest))?;
        let mut parts = vec![rest.gcd(&(two_to(k) - 1_u8))];
        while let Some(part) = parts.pop() {
            if part.bits() == 1 {
                continue;
            }
            if let Some(divisor) = proper_divisor(&part, k, budget)? {
                parts.extend([part / &divisor, divisor]);
                continue;
            }
            let mut multiplicity = 0;
            while rest.is_multiple_of(&part) {
                rest /= &part;
                multiplicity += 1;
            }
            // A prime may come up twice: 1093^2 divides 2^364 - 1.
            if multiplicity > 0 {
                factors.push((part, multiplicity));
            }
        }
    }
    Ok(factors)
}

/// A divisor of `part`, all of whose primes are 1 modulo `k`, or `None` if it is prime.
#[inline]
fn proper_divisor(part: &BigUint, k: u32, budget: &mut Budget) -> Outcome<Option<BigUint>> {
    budget.spend(5 * gcd_cost(part))?;
    let mut common = known_divisors(k).map(|known| known.gcd(part));
    if let Some(divisor) = common.find(|divisor| divisor.bits() > 1 && divisor != part) {
        return Ok(Some(divisor));
    }
    if is_probable_prime(part, budget)? {
        return Ok(None);
    }
    budget.spend(u64::from(TRIAL_BOUND / k) * (50 + part.bits() / 4))?;
    match (k + 1..TRIAL_BOUND).step_by(k as usize).find(|&trial| part % trial == BigUint::ZERO) {
        Some(prime) => Ok(Some(prime.into())),
        None => rho(part, budget).map(Some),
    }
}

/// Divisors of 2^k - 1 that take no search.
#[inline]
fn known_divisors(k: u32) -> impl Iterator<Item = BigUint> {
    let published = FERMAT_FACTORS.into_iter().filter(move |row| row.0 == k).flat_map(|row| row.1);
    // Aurifeuille: 4x^4 + 1 is (2x^2 + 2x + 1)(2x^2 - 2x + 1).
    let algebraic = (k % 8 == 4).then(|| two_to(k / 4) + two_to(k / 8 + 1) + 1_u8);
    published.map(|digits| digits.parse().expect("the table holds digits")).chain(algebraic)
}

/// Miller and Rabin's test, for an odd `n` above 1.
#[inline]
fn is_probable_prime(n: &BigUint, budget: &mut Budget) -> Outcome<bool> {
    let minus_one = n - 1_u8;
    let twos = minus_one.trailing_zeros().expect("n is above 1");
    for witness in WITNESSES.map(BigUint::from).iter().filter(|&witness| witness < n) {
        budget.spend(n.bits() * step_cost(n))?;
        let first = witness.modpow(&(&minus_one >> twos), n);
        let is_one = first.bits() == 1;
        let squares = std::iter::successors(Some(first), |x| Some(x * x % n));
        if !is_one && !squares.take(twos as usize).any(|x| x == minus_one) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A proper divisor of a composite `n`. The walk x -> x^2 + c repeats modulo a prime p after about
/// √p steps, which shows in the difference from a point that is saved at each power of two.
#[inline]
fn rho(n: &BigUint, budget: &mut Budget) -> Outcome<BigUint> {
    const STEPS_PER_GCD: u64 = 64;
    let mut c = 0_u32;
    loop {
        c += 1;
        let (mut x, mut saved) = (BigUint::from(2_u8), BigUint::ZERO);
        for round in 1_u64.. {
            budget.spend(2 * STEPS_PER_GCD * step_cost(n) + gcd_cost(n))?;
            let mut differences = BigUint::from(1_u8);
            for _ in 0..STEPS_PER_GCD {
                x = (&x * &x + c) % n;
                differences = differences * (n + &x - &saved) % n;
            }
            match differences.gcd(n) {
                divisor if divisor == *n => break,
                divisor if divisor.bits() > 1 => return Ok(divisor),
                _ if round.is_power_of_two() => saved.clone_from(&x),
                _ => {}
            }
        }
    }
}

#[inline]
fn two_to(exponent: u32) -> BigUint {
    BigUint::from(1_u8) << exponent
}

/// The cost of a product modulo `n`.
#[inline]
fn step_cost(n: &BigUint) -> u64 {
    150 + 3 * n.bits().div_ceil(64).pow(2)
}

#[inline]
fn gcd_cost(n: &BigUint) -> u64 {
    n.bits() * (20 + n.bits() / 64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn checked_factors(n: u32) -> Vec<(BigUint, u32)> {
        let factors = factors(n, &mut Budget::new()).unwrap();
        let product: BigUint = factors.iter().map(|(prime, power)| prime.pow(*power)).product();
        assert_eq!(product + 1_u8, two_to(n));
        factors
    }

    #[test]
    fn small_factors_are_primes_by_trial_division() {
        for (prime, _) in (1..=60).flat_map(checked_factors) {
            let prime = u64::try_from(prime).unwrap();
            assert!((2..=prime.isqrt()).all(|trial| prime % trial != 0), "{prime}");
        }
    }

    #[test]
    fn the_fermat_numbers_have_factors_of_the_published_lengths() {
        let factors = checked_factors(MAX_EXPONENT);
        let lengths = |m: u32| {
            let own = factors.iter().filter(|f| (two_to(1 << m) + 1_u8).is_multiple_of(&f.0));
            let mut lengths = Vec::from_iter(own.map(|f| f.0.to_string().len()));
            lengths.sort_unstable();
            lengths
        };
        let published: [&[usize]; 7] = [
            &[3, 7],
            &[6, 14],
            &[17, 22],
            &[16, 62],
            &[7, 49, 99],
            &[8, 10, 40, 252],
            &[6, 6, 21, 22, 564],
        ];
        assert_eq!(Vec::from_iter((5..=11).map(lengths)), published);
    }

    #[test]
    fn coles_factors_and_wieferichs_square_are_found() {
        assert!(checked_factors(67).contains(&(193_707_721_u32.into(), 1)));
        let factors = checked_factors(364);
        assert!(factors.contains(&(1093_u32.into(), 2)) && factors.iter().all(|f| f.1 > 0));
    }
}
