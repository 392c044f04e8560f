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
