//! Slices just long enough to be shared, against the serial operations.

use std::any::type_name;
use std::panic::{AssertUnwindSafe, catch_unwind};

use nimfield_core::{Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128, slice};
use nimfield_oracle::samples;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::work::Work;

/// An operation as a function of an output and two inputs, all of one length.
type Call<T> = fn(&mut [T], &[T], &[T]);

/// The name, the work, the bulk call and the serial call of each operation.
#[rustfmt::skip]
fn operations<T: Field>() -> [(&'static str, Work, Call<T>, Call<T>); 7] {
    use Work::{ConstantProduct, Inverse, Product, Sum};
    [
        ("add", Sum, crate::add, slice::add),
        ("mul", Product, crate::mul, slice::mul),
        ("mul_assign", Product,
            |xs, a, _| crate::mul_assign(xs, a),
            |xs, a, _| slice::mul_assign(xs, a)),
        ("add_scaled", ConstantProduct,
            |acc, a, _| crate::add_scaled(acc, a, constant()),
            |acc, a, _| slice::add_scaled(acc, a, constant())),
        ("dot", Product,
            |out, a, b| out[0] = crate::dot(a, b),
            |out, a, b| out[0] = slice::dot(a, b)),
        ("scale", ConstantProduct,
            |xs, _, _| crate::scale(xs, constant()),
            |xs, _, _| slice::scale(xs, constant())),
        ("invert", Inverse, |xs, _, _| crate::invert(xs), |xs, _, _| slice::invert(xs)),
    ]
}

fn constant<T: Field>() -> T {
    T::from_low_bits(0xfedc_ba98_7654_3217)
}

/// The values repeat with a prime period, which no piece's length shares.
fn values<T: Field>(seed: u64, len: usize) -> Vec<T> {
    let period: Vec<T> = samples(T::BITS, seed).take(1009).map(T::from_low_bits).collect();
    let mut values = period.repeat(len.div_ceil(period.len()));
    values.truncate(len);
    values
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn assert_matches_serial<T: Field>(pools: &[ThreadPool]) {
    for (name, work, bulk, serial) in operations::<T>() {
        for len in [100, work.min_shared_len::<T>() + 37] {
            let [start, a, b] = [1, 2, 3].map(|seed| values::<T>(seed, len));
            let mut expected = start.clone();
            serial(&mut expected, &a, &b);
            for pool in pools {
                let mut out = start.clone();
                pool.install(|| bulk(&mut out, &a, &b));
                assert!(out == expected, "{name} of {len} {} on {pool:?}", type_name::<T>());
            }
        }
    }
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let pools = [1, 2, 5].map(pool);
    assert_matches_serial::<Nim8>(&pools);
    assert_matches_serial::<Nim16>(&pools);
    assert_matches_serial::<Nim32>(&pools);
    assert_matches_serial::<Nim64>(&pools);
    assert_matches_serial::<Nim128>(&pools);
    assert_matches_serial::<Gf64>(&pools);
}

#[test]
fn only_long_slices_in_a_pool_of_several_threads_are_shared() {
    let (one, two) = (pool(1), pool(2));
    for (name, work, ..) in operations::<Nim64>() {
        let shortest = work.min_shared_len::<Nim64>();
        let piece_len = |pool: &ThreadPool, len| pool.install(|| work.piece_len::<Nim64>(len));
        assert_eq!(piece_len(&one, shortest), None, "{name}");
        assert_eq!(piece_len(&two, shortest - 1), None, "{name}");
        assert!(piece_len(&two, shortest).is_some_and(|len| len < shortest / 2), "{name}");
    }
}

#[test]
fn unequal_lengths_panic_before_any_write() {
    let pool = pool(2);
    for (name, work, bulk, _) in operations::<Nim64>() {
        let len = work.min_shared_len::<Nim64>() + 37;
        let start = values::<Nim64>(1, len);
        let (full, short) = (&start[..], &start[1..]);
        let inputs = match name {
            "scale" | "invert" => continue,
            "mul_assign" | "add_scaled" => &[(short, full)][..],
            _ => &[(short, full), (full, short)],
        };
        for (a, b) in inputs {
            let mut out = start.clone();
            let call = AssertUnwindSafe(|| pool.install(|| bulk(&mut out, a, b)));
            assert!(catch_unwind(call).is_err(), "{name} did not panic");
            assert!(out == start, "{name} wrote before it panicked");
        }
    }
}
