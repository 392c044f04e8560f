//! Products need no large table on the stack.

use std::hint::black_box;
use std::thread;

use nimfield_core::{Backend, Field};

use crate::common::oracle_mul;

test_every_field!(products_fit_in_a_64_kib_stack);

fn products_fit_in_a_64_kib_stack<T: Field>() {
    let [a, b] = [u128::MAX / 7, u128::MAX / 11].map(T::from_low_bits);
    let product = oracle_mul(a, b);
    let multiply = move || {
        assert_eq!(black_box(a) * black_box(b), product);
        for backend in Backend::available() {
            for len in [1, 101, 5001] {
                let (xs, ys, mut out) = (vec![a; len], vec![b; len], vec![T::ZERO; len]);
                backend.mul(&mut out, &xs, &ys);
                assert_eq!(out, vec![product; len], "{backend}");
                backend.add_scaled(&mut out, &xs, b);
                assert_eq!(out, vec![T::ZERO; len], "{backend}");
                assert_eq!(backend.dot(&xs, &ys), product, "{backend}");
                assert_eq!(backend.evaluate(&xs, T::ONE), a, "{backend}");
            }
        }
    };
    let small_stack = thread::Builder::new().stack_size(64 << 10);
    small_stack.spawn(multiply).unwrap().join().unwrap();
}
