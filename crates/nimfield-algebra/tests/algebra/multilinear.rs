//! Multilinear tables against their definitions.

use nimfield::multilinear::{self, Sumcheck, SumcheckError};
use nimfield::{Field, Gf64, Nim8, slice};

use crate::common::{elements, panics};

fn random<T: Field>(seed: u64, len: usize) -> Vec<T> {
    Vec::from_iter(elements(seed).take(1009)).into_iter().cycle().take(len).collect()
}

#[test]
fn eq_and_evaluate_follow_the_definition() {
    fn check<T: Field>() {
        for variables in [0, 1, 5, 10, 11] {
            let (point, table) =
                (random::<T>(variables, variables as usize), random::<T>(99, 1 << variables));
            let factor =
                |i: usize, (j, &r): (usize, &T)| if i >> j & 1 == 1 { r } else { r + T::ONE };
            let weight = |i| point.iter().enumerate().map(|pair| factor(i, pair)).product::<T>();
            let mut out = table.clone();
            multilinear::eq(&mut out, &point);
            assert!(out.iter().copied().eq((0..1 << variables).map(weight)));
            let expected = table.iter().zip(&out).map(|(&x, &weight)| x * weight).sum();
            assert_eq!(multilinear::evaluate(&table, &point), expected);
        }
        assert!(panics(|| _ = multilinear::evaluate(&[T::ONE; 4], &[T::ONE])));
    }
    in_every_field!(check);
}

fn check_rounds<T: Field, const N: usize>(variables: u32) {
    let start: [Vec<T>; N] = std::array::from_fn(|j| random(j as u64, 1 << variables));
    let (mut tables, mut plain) = (start.clone(), start.clone());
    let mut prover = Sumcheck::new(tables.each_mut().map(|table| &mut table[..])).unwrap();
    let mut challenges = random::<T>(50, variables as usize);
    for (round, &r) in challenges.iter().enumerate() {
        let half = plain[0].len() / 2;
        let at = |t: &[T], i: usize, x: T| t[i] + (t[i] + t[half + i]) * x;
        // A round may be left out.
        if round != 2 {
            let polynomial = prover.round();
            assert_eq!((polynomial.len(), &polynomial), (N + 1, &prover.round()));
            for x in (0..=N).map(|i| T::from_low_bits(i as u128 * 37)) {
                let sum = (0..half).map(|i| plain.iter().map(|t| at(t, i, x)).product::<T>()).sum();
                assert_eq!(slice::evaluate(&polynomial, x), sum, "round {round} of {N} tables");
            }
        }
        prover.bind(r);
        plain = plain.map(|t| (0..half).map(|i| at(&t, i, r)).collect());
    }
    assert!(prover.variables() == 0 && panics(|| _ = prover.round()));
    challenges.reverse();
    assert_eq!(tables.map(|t| t[0]), start.map(|t| multilinear::evaluate(&t, &challenges)));
}

#[test]
fn each_round_is_the_sum_over_the_other_variables() {
    fn check<T: Field>() {
        check_rounds::<T, 1>(1);
        check_rounds::<T, 2>(10);
        check_rounds::<T, 3>(5);
        check_rounds::<T, 4>(6);
    }
    in_every_field!(check);
    check_rounds::<Gf64, 1>(5);
    // Long enough to be shared among threads.
    check_rounds::<Gf64, 3>(16);
}

#[test]
fn tables_that_do_not_fit_are_errors() {
    let (mut a, mut b) = ([Nim8::ONE; 8], [Nim8::ONE; 8]);
    for len in [0, 1, 3, 6] {
        assert_eq!(Sumcheck::new([&mut a[..len]]).unwrap_err(), SumcheckError::Length(len));
    }
    let unequal = SumcheckError::UnequalLengths { table: 1, length: 4, expected: 8 };
    assert_eq!(Sumcheck::new([&mut a[..], &mut b[..4]]).unwrap_err(), unequal);
    assert_eq!(Sumcheck::<Nim8, 0>::new([]).unwrap_err(), SumcheckError::TableCount(0));
    let mut five = [[Nim8::ONE; 2]; 5];
    let error = Sumcheck::new(five.each_mut().map(|table| &mut table[..])).unwrap_err();
    assert_eq!(error, SumcheckError::TableCount(5));
}
