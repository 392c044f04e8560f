//! `BigNimber` beside the `nimber` crate, on seeded random inputs.

use nimber::FiniteNimber;
use nimfield::BigNimber;
use nimfield_peers::random_words;

fn random(seed: u64, limbs: usize) -> (BigNimber, FiniteNimber) {
    let limbs = Vec::from_iter(random_words(seed).take(limbs));
    (BigNimber::from_limbs(limbs.clone()), limbs.into())
}

fn ours(theirs: FiniteNimber) -> BigNimber {
    BigNimber::from_limbs(theirs.as_slice().to_vec())
}

#[test]
fn sums_and_products_agree() {
    let lengths = [(0, 3), (1, 1), (2, 2), (1, 9), (2, 7), (3, 4), (5, 20), (16, 16), (64, 64)];
    for (seed, (left, right)) in (0..).zip(lengths) {
        let ((a, their_a), (b, their_b)) = (random(seed, left), random(!seed, right));
        assert_eq!(&a + &b, ours(&their_a + &their_b), "{left} and {right} limbs");
        assert_eq!(&a * &b, ours(&their_a * &their_b), "{left} and {right} limbs");
    }
}

#[test]
fn squares_square_roots_and_inverses_agree() {
    for limbs in [0, 1, 2, 3, 4, 7, 16] {
        let (x, theirs) = random(limbs as u64, limbs);
        assert_eq!(x.square(), ours(theirs.square()), "{limbs} limbs");
        assert_eq!(x.sqrt(), ours(theirs.sqrt()), "{limbs} limbs");
        assert_eq!(x.inverse(), theirs.inverse().map(ours), "{limbs} limbs");
    }
}

#[test]
fn quadratic_roots_agree() {
    for seed in 0..16 {
        let limbs = 1 + seed as usize % 4;
        let ((b, their_b), (c, their_c)) = (random(seed, limbs), random(!seed, limbs));
        let mut roots = <[_; 2]>::from(FiniteNimber::quadratic2(&their_b, &their_c)).map(ours);
        roots.sort();
        assert_eq!(BigNimber::quadratic_roots(&b, &c), roots, "seed {seed}");
    }
}
