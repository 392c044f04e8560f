//! The sumcheck protocol over `Gf128`: a proof of the sum of f * g over a cube of 2^n points.
//!
//! f and g are multilinear, and given by their values. In each round the prover sends the sum as a
//! quadratic in one variable, and the verifier fixes that variable at a random value. At the end it
//! needs f and g at a single point, which a real system would get from a commitment. A false claim
//! survives with a chance of at most 2n in 2^128.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use nimfield::multilinear::{self, Sumcheck};
use nimfield::{Gf128, slice};

/// Whether a prover who holds `tables` convinces a verifier that the sum of `f[i] * g[i]` is `claim`.
fn verify(mut claim: Gf128, [f, g]: [&[Gf128]; 2], mut tables: [Vec<Gf128>; 2]) -> bool {
    let Ok(mut prover) = Sumcheck::new(tables.each_mut().map(Vec::as_mut_slice)) else {
        return false;
    };
    let mut point = Vec::from_iter(random().take(prover.variables() as usize));
    for &challenge in &point {
        let quadratic = prover.round();
        if quadratic[0] + slice::sum(&quadratic) != claim {
            return false;
        }
        claim = slice::evaluate(&quadratic, challenge);
        prover.bind(challenge);
    }
    // The highest variable was bound first.
    point.reverse();
    claim == multilinear::evaluate(f, &point) * multilinear::evaluate(g, &point)
}

/// Good enough for a demonstration, and not for cryptography.
fn random() -> impl Iterator<Item = Gf128> {
    let state = RandomState::new();
    let word = move |index: (u64, bool)| u128::from(state.hash_one(index));
    (0..).map(move |index| Gf128::new(word((index, true)) << 64 | word((index, false))))
}

fn main() {
    let [f, g] = [(); 2].map(|()| Vec::from_iter(random().take(1 << 20)));
    let start = Instant::now();
    let claim = slice::dot(&f, &g);
    let is_convinced = verify(claim, [&f, &g], [f.clone(), g.clone()]);
    println!("The sum over 2^20 points is {claim:#x}.");
    println!("The verifier is convinced: {is_convinced}, after {:.0?}.", start.elapsed());
}

#[test]
fn a_true_sum_is_accepted_and_lies_are_caught() {
    let table = |seed: u128| Vec::from_iter((1..=256).map(|i| Gf128::new(seed.wrapping_pow(i))));
    let (f, g) = (table(0x9e37_79b9_7f4a_7c15), table(0xbf58_476d_1ce4_e5b9));
    let sum = |f: &[Gf128]| f.iter().zip(&g).map(|(f, g)| f * g).sum::<Gf128>();
    let prover = |f: &[Gf128]| [f.to_vec(), g.clone()];
    assert!(verify(sum(&f), [&f, &g], prover(&f)));
    assert!(!verify(sum(&f) + Gf128::ONE, [&f, &g], prover(&f)));
    // Every round of this proof is consistent, but it is about another table.
    let mut forged = f.clone();
    forged[7] += Gf128::ONE;
    assert!(!verify(sum(&forged), [&f, &g], prover(&forged)));
}
