//! A route may name any method at any length, so each is tested where no route takes it today.

use nimfield_core::internal::{Method, OneMethod};
use nimfield_core::{Backend, Field, Multiplier};

use crate::backends::tested_backends;
use crate::operations::DENSE;
use crate::windows::column;

test_every_field!(every_method_agrees_with_the_portable_back_end);

fn every_method_agrees_with_the_portable_back_end<T: Field>() {
    let [start, a, b] = [1, 2, 3].map(column::<T>);
    let c = T::from_low_bits(DENSE);
    // Each step is a bijection of `xs`, so no later one hides a fault.
    let result = |on: Backend, len: usize| {
        let (mut xs, a, b) = (start[..len].to_vec(), &a[..len], &b[..len]);
        on.mul_add(&mut xs, a, b);
        on.square(&mut xs);
        on.fold(&mut xs, a, c);
        on.invert(&mut xs);
        Multiplier::with_backend(on, c).add_scaled(&mut xs, b);
        on.sqrt(&mut xs);
        on.scale(&mut xs, c);
        (xs, on.dot(a, b))
    };
    for len in [7, 70] {
        let expected = result(Backend::portable(), len);
        for (backend, method) in tested_backends().flat_map(|on| Method::ALL.map(|it| (on, it))) {
            let only = Box::leak(Box::new(OneMethod::new(backend, method))).backend();
            assert!(result(only.0, len) == expected, "{method:?} of {len} on {backend}");
        }
    }
}
