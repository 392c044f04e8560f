//! The transform against plain evaluation.

use nimfield::bulk::Context;
use nimfield::{Backend, Field, Nim8, Nim64, fft};

use crate::common::{bits, elements, oracle_mul, panics};

fn check<T: Field>() {
    for levels in (0..=13).chain([17]).filter(|&levels| levels <= T::BITS) {
        let len = 1_usize << levels;
        let coefficients = Vec::from_iter(elements::<T>(levels.into()).take(len));
        let mut in_basis = coefficients.clone();
        fft::from_monomial(&mut in_basis);
        // Twiddles of every width, from none to the whole field.
        let offsets = [0, 0x1a7, 0x9e37_79b9, 0xf39c_c060_5ced_c835, u128::MAX / 7];
        for offset in &offsets[..if levels > 13 { 2 } else { 5 }] {
            let offset = T::from_low_bits(offset << levels);
            let mut values = in_basis.clone();
            fft::forward(&mut values, offset);
            for i in
                (0..len).step_by(len.saturating_mul(len) / 20_000 + 1).chain([len / 3, len - 1])
            {
                let point = T::from_low_bits(bits(offset) + i as u128);
                let mul = if len <= 8 { oracle_mul } else { T::mul };
                let value = coefficients.iter().rfold(T::ZERO, |value, &c| mul(value, point) + c);
                assert_eq!(values[i], value, "point {i} of {len} from {offset}");
            }
            for backend in Backend::available().take(if levels > 13 { 1 } else { usize::MAX }) {
                let mut xs = in_basis.clone();
                Context::new(backend).run(|| fft::forward(&mut xs, offset));
                assert!(xs == values, "forward, {len} from {offset} on {backend}");
                Context::new(backend).run(|| fft::inverse(&mut xs, offset));
                assert!(xs == in_basis, "inverse, {len} from {offset} on {backend}");
            }
        }
        fft::to_monomial(&mut in_basis);
        assert!(in_basis == coefficients, "{len}");
    }
}

#[test]
fn the_values_are_those_of_horners_rule_on_every_back_end() {
    in_every_field!(check);
}

#[test]
fn a_basis_polynomial_vanishes_below_its_index_and_is_one_there() {
    fn check<T: Field>() {
        for index in [1, 2, 16, 128] {
            let mut xs = [T::ZERO; 256];
            xs[index] = T::ONE;
            fft::forward(&mut xs, T::ZERO);
            assert!(xs[..index].iter().all(|&x| x == T::ZERO) && xs[index] == T::ONE);
        }
    }
    in_every_field!(check);
}

#[test]
fn a_bad_length_or_offset_panics() {
    assert!(panics(|| fft::forward::<Nim64>(&mut [], Nim64::ZERO)));
    assert!(panics(|| fft::inverse(&mut [Nim64::ONE; 3], Nim64::ZERO)));
    assert!(panics(|| fft::forward(&mut [Nim64::ONE; 4], Nim64::new(6))));
    assert!(panics(|| fft::from_monomial(&mut [Nim8::ONE; 512])));
    assert!(panics(|| fft::to_monomial(&mut [Nim8::ONE; 6])));
}

#[test]
fn a_large_matrix_is_transformed_as_its_columns_are() {
    fn check<T: Field>(rows: usize, width: usize, offset: u128) {
        let (plan, offset) =
            (fft::Plan::new(rows).unwrap(), T::from_low_bits(offset << rows.ilog2()));
        let start = Vec::from_iter(elements::<T>(1).take(1009)).repeat(rows * width / 1009 + 1);
        let (start, mut xs) = (&start[..rows * width], start[..rows * width].to_vec());
        plan.forward(&mut xs, offset).unwrap();
        for j in [0, width / 2, width - 1] {
            let column = |xs: &[T]| Vec::from_iter(xs.chunks(width).map(|row| row[j]));
            let mut expected = column(start);
            fft::forward(&mut expected, offset);
            assert!(column(&xs) == expected, "column {j} of {rows} by {width} from {offset}");
        }
        plan.inverse(&mut xs, offset).unwrap();
        assert!(xs == start, "{rows} by {width} from {offset}");
    }
    for (rows, width) in [(1 << 17, 2), (1 << 12, 37), (1 << 9, 512), (4, 50_001), (1, 5)] {
        for offset in [0, 0x1a7] {
            check::<Nim64>(rows, width, offset);
            check::<nimfield::Gf64>(rows, width, offset);
        }
    }
}

#[test]
fn extending_is_the_transform_of_the_coefficients_padded_with_zeros() {
    fn check<T: Field>() {
        for (rows, width, factor) in [(1, 1, 1), (1, 3, 4), (32, 5, 8), (64, 64, 2), (4, 0, 1)] {
            let coefficients = Vec::from_iter(elements::<T>(2).take(rows * width));
            let (mut out, mut expected) =
                (vec![T::ONE; rows * width * factor], coefficients.clone());
            fft::Plan::new(rows).unwrap().extend(&mut out, &coefficients).unwrap();
            expected.resize(out.len(), T::ZERO);
            fft::Plan::new(rows * factor).unwrap().forward(&mut expected, T::ZERO).unwrap();
            assert!(out == expected, "{rows} by {width}, {factor} times");
        }
    }
    in_every_field!(check);
}

#[test]
fn a_plan_names_what_does_not_fit_and_writes_nothing() {
    use fft::{FftError, Plan};
    for rows in [0, 3, 512] {
        assert_eq!(Plan::<Nim8>::new(rows), Err(FftError::Rows { rows, most_levels: 8 }));
    }
    let (plan, mut xs) = (Plan::new(4).unwrap(), [Nim8::ONE; 512]);
    assert_eq!(
        plan.forward(&mut xs[..6], Nim8::ZERO),
        Err(FftError::Length { length: 6, rows: 4 })
    );
    assert_eq!(plan.inverse(&mut xs, Nim8::new(2)), Err(FftError::Offset { offset: 2, rows: 4 }));
    for (out, coefficients) in [(12, 4), (0, 4), (4, 8), (4, 0)] {
        let result = plan.extend(&mut xs[..out], &[Nim8::ZERO; 8][..coefficients]);
        assert_eq!(result, Err(FftError::Extension { out, coefficients }));
    }
    assert_eq!(
        plan.extend(&mut xs, &[Nim8::ZERO; 4]),
        Err(FftError::Rows { rows: 512, most_levels: 8 })
    );
    assert_eq!(xs, [Nim8::ONE; 512]);
}

#[test]
fn a_plan_with_its_own_points_gives_the_values_there() {
    fn check<T: Field>() {
        let basis = [1, 3, 6, 13, 17, 60, 99, 201].map(T::from_low_bits);
        let (plan, offset) =
            (fft::Plan::new(256).unwrap().with_points(&basis).unwrap(), T::GENERATOR);
        // Basis polynomial 1 is x.
        let mut xs = [T::ZERO; 256];
        xs[1] = T::ONE;
        plan.forward(&mut xs, offset).unwrap();
        let point = |i: usize| (0..8).filter(|k| i >> k & 1 == 1).map(|k| basis[k]).sum::<T>();
        assert!((0..256).all(|i| xs[i] == offset + point(i)));
        let plan = fft::Plan::<T>::new(4).unwrap();
        assert_eq!(plan.clone().with_points(&[T::ONE; 2]), Err(fft::FftError::Point(1)));
        assert_eq!(
            plan.with_points(&[T::ONE]),
            Err(fft::FftError::Rows { rows: 4, most_levels: 1 })
        );
    }
    in_every_field!(check);
}
