//! The tower of fields above the finite nimbers, after Conway and Lenstra ("On the algebraic
//! closure of two", 1977).
//!
//! For the odd prime p at place k, counted from 0, the generator κ(p^(n+1)) is ω^(ω^k p^n). Its
//! p-th power is κ(p^n), or α(p) when n is 0.

use std::sync::LazyLock;

use num_bigint::BigUint;

use super::OrdinalNimber;
use super::term::{Generator, Monomial, Term};

/// How many odd primes have a known constant.
pub(super) const PRIMES: usize = 105;

pub(crate) const GREATEST_PRIME: u16 = 577;

/// Lenstra's excess for each odd prime from 3 to 577: OEIS A380496.
const EXCESSES: [u8; PRIMES] = [
    0, 0, 1, 1, 0, 0, 4, 1, 0, 1, 0, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 0, 1, 0, 1, 0, 0, 1, 0, 1,
    0, 1, 0, 1, 4, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 0, 0, 1, 1,
    1, 0, 1, 1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1, 0, 1, 1, 0,
    0, 0, 0, 0, 1, 1, 1, 1, 0,
];

static TOWER: LazyLock<Tower> = LazyLock::new(Tower::derive);

impl Generator {
    /// The generator's degree over the field of all smaller ordinals.
    #[inline]
    pub(super) fn prime(self) -> u16 {
        TOWER.0[usize::from(self.place)].prime
    }

    /// The generator to the power of its prime, which is a smaller ordinal.
    #[inline]
    pub(super) fn radicand(self) -> OrdinalNimber {
        match self.level.checked_sub(1) {
            Some(level) => Self { level, ..self }.to_the(1),
            None => TOWER.0[usize::from(self.place)].alpha.clone(),
        }
    }

    /// The degree over GF(2).
    #[inline]
    pub(super) fn degree(self) -> BigUint {
        let storey = &TOWER.0[usize::from(self.place)];
        BigUint::from(storey.prime).pow(u32::from(self.level) + 1) * storey.degree
    }

    /// A power below the prime.
    #[inline]
    pub(super) fn to_the(self, power: u16) -> OrdinalNimber {
        OrdinalNimber(vec![Term { monomial: Monomial::power(self, power), coefficient: 1.into() }])
    }
}

impl OrdinalNimber {
    /// α(p), if p is an odd prime of the tower.
    #[inline]
    pub(crate) fn alpha(p: u64) -> Option<Self> {
        Some(TOWER.0.iter().find(|storey| u64::from(storey.prime) == p)?.alpha.clone())
    }

    /// κ(q), if q is a power of a prime of the tower, or a power of two whose κ is in range.
    #[inline]
    pub(crate) fn kappa(q: u64) -> Option<Self> {
        if q.is_power_of_two() {
            let finite = || crate::BigNimber::from(BigUint::from(1_u8) << (q / 2)).into();
            return (2..=Self::MAX_BITS.into()).contains(&q).then(finite);
        }
        TOWER.0.iter().zip(0..).find_map(|(storey, place)| {
            let prime = u64::from(storey.prime);
            let level = q.checked_ilog(prime)?.checked_sub(1)?;
            (prime.pow(level + 1) == q).then(|| Generator { place, level: level as u8 }.to_the(1))
        })
    }
}

struct Storey {
    prime: u16,
    alpha: OrdinalNimber,
    /// The degree of `alpha` over GF(2).
    degree: u64,
}

struct Tower(Vec<Storey>);

/// A sum of distinct generators and a finite part.
#[derive(Default)]
struct Kappa {
    generators: Vec<Generator>,
    finite: BigUint,
}

impl Tower {
    /// α(p) is the ordinal sum of κ(f) and the excess, where f is the order of 2 modulo p. The
    /// primes of f are below p, so each storey needs only those beneath it.
    #[inline]
    fn derive() -> Self {
        let mut tower = Self(Vec::new());
        let primes = (3..).filter(|&n| least_prime(n) == n);
        for (excess, prime) in EXCESSES.into_iter().zip(primes) {
            let mut kappa = tower.kappa(order_of_two(prime));
            kappa.finite += excess;
            let degree = tower.degree(&kappa);
            let finite = crate::BigNimber::from(kappa.finite).into();
            let alpha = kappa.generators.iter().fold(finite, |sum, next| sum + next.to_the(1));
            tower.0.push(Storey { prime, alpha, degree });
        }
        tower
    }

    /// κ(h), the least ordinal whose degree is a multiple of h. With q the power in h of its
    /// least prime, it is κ(h / q), plus κ(q) unless q already divides that one's degree.
    #[inline]
    fn kappa(&self, h: u16) -> Kappa {
        if h == 1 {
            return Kappa::default();
        }
        let prime = least_prime(h);
        let level =
            (0..).take_while(|n| u32::from(h).is_multiple_of(u32::from(prime).pow(n + 2))).count();
        let q = prime.pow(level as u32 + 1);
        let mut kappa = self.kappa(h / q);
        if !self.degree(&kappa).is_multiple_of(q.into()) {
            match self.0.iter().position(|storey| storey.prime == prime) {
                Some(place) => {
                    kappa.generators.push(Generator { place: place as u8, level: level as u8 });
                }
                None => kappa.finite = BigUint::from(1_u8) << (q / 2),
            }
        }
        kappa
    }

    /// An automorphism that fixes the sum fixes each part, so the degree is the parts' lcm.
    #[inline]
    fn degree(&self, kappa: &Kappa) -> u64 {
        let degrees = kappa.generators.iter().map(|generator| {
            let storey = &self.0[usize::from(generator.place)];
            storey.degree * u64::from(storey.prime).pow(u32::from(generator.level) + 1)
        });
        degrees.fold(kappa.finite.bits().next_power_of_two(), |a, b| a / gcd(a, b) * b)
    }
}

#[inline]
fn least_prime(n: u16) -> u16 {
    (2..n).find(|&divisor| n.is_multiple_of(divisor)).unwrap_or(n)
}

#[inline]
pub(super) fn order_of_two(prime: u16) -> u16 {
    let powers = std::iter::successors(Some(2), |power| Some(power * 2 % prime));
    powers.take_while(|&power| power != 1).count() as u16 + 1
}

#[inline]
fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
