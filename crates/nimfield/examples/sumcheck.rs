//! The sumcheck protocol over `Nim128`: a proof of the sum of f * g over a cube of 2^n points.
//!
//! f and g are multilinear, and given by their values. In each round the prover sends the sum as a
//! quadratic in one variable, and the verifier fixes that variable at a random value. At the end it
//! needs f and g at a single point, which a real system would get from a commitment. A false claim
//! survives with a chance of at most 2n in 2^128.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use nimfield::{Nim128, slice};

/// The coefficients of a round's polynomial, lowest first.
type Quadratic = [Nim128; 3];

struct Prover {
    f: Vec<Nim128>,
    g: Vec<Nim128>,
}

impl Prover {
    /// Along the last variable, f is low + (low + high) t. So the sum has its values at 0 and 1 and
    /// its leading coefficient in three dot products.
    fn round(&self) -> Quadratic {
        let half = self.f.len() / 2;
        let ((f0, f1), (g0, g1)) = (self.f.split_at(half), self.g.split_at(half));
        let (mut f_slope, mut g_slope) = (f0.to_vec(), g0.to_vec());
        slice::add_assign(&mut f_slope, f1);
        slice::add_assign(&mut g_slope, g1);
        let (at_zero, at_one) = (slice::dot(f0, g0), slice::dot(f1, g1));
        let leading = slice::dot(&f_slope, &g_slope);
        [at_zero, at_zero + at_one + leading, leading]
    }

    fn fix(&mut self, challenge: Nim128) {
        fix_last_variable(&mut self.f, challenge);
        fix_last_variable(&mut self.g, challenge);
    }
}

fn fix_last_variable(values: &mut Vec<Nim128>, at: Nim128) {
    let half = values.len() / 2;
    let (low, high) = values.split_at_mut(half);
    slice::fold(low, high, at);
    values.truncate(half);
}

/// The verifier's one look at a table.
fn value_at(values: &[Nim128], point: &[Nim128]) -> Nim128 {
    let mut values = values.to_vec();
    point.iter().for_each(|&at| fix_last_variable(&mut values, at));
    values[0]
}

/// Whether the prover convinces a verifier that the sum of `f[i] * g[i]` is `claim`.
fn verify(mut claim: Nim128, [f, g]: [&[Nim128]; 2], mut prover: Prover) -> bool {
    let mut point = Vec::new();
    for challenge in random().take(f.len().ilog2() as usize) {
        let quadratic = prover.round();
        if quadratic[0] + slice::sum(&quadratic) != claim {
            return false;
        }
        claim = slice::evaluate(&quadratic, challenge);
        prover.fix(challenge);
        point.push(challenge);
    }
    claim == value_at(f, &point) * value_at(g, &point)
}

/// Good enough for a demonstration, and not for cryptography.
fn random() -> impl Iterator<Item = Nim128> {
    let state = RandomState::new();
    let word = move |index: (u64, bool)| u128::from(state.hash_one(index));
    (0..).map(move |index| Nim128::new(word((index, true)) << 64 | word((index, false))))
}

fn main() {
    let [f, g] = [(); 2].map(|()| Vec::from_iter(random().take(1 << 20)));
    let start = Instant::now();
    let claim = slice::dot(&f, &g);
    let is_convinced = verify(claim, [&f, &g], Prover { f: f.clone(), g: g.clone() });
    println!("The sum over 2^20 points is {claim:#x}.");
    println!("The verifier is convinced: {is_convinced}, after {:.0?}.", start.elapsed());
}

#[test]
fn a_true_sum_is_accepted_and_lies_are_caught() {
    let table = |seed: u128| Vec::from_iter((1..=256).map(|i| Nim128::new(seed.wrapping_pow(i))));
    let (f, g) = (table(0x9e37_79b9_7f4a_7c15), table(0xbf58_476d_1ce4_e5b9));
    let sum = |f: &[Nim128]| f.iter().zip(&g).map(|(f, g)| f * g).sum::<Nim128>();
    let prover = |f: &[Nim128]| Prover { f: f.to_vec(), g: g.clone() };
    assert!(verify(sum(&f), [&f, &g], prover(&f)));
    assert!(!verify(sum(&f) + Nim128::ONE, [&f, &g], prover(&f)));
    // Every round of this proof is consistent, but it is about another table.
    let mut forged = f.clone();
    forged[7] += Nim128::ONE;
    assert!(!verify(sum(&forged), [&f, &g], prover(&forged)));
}
