//! Slices just long enough to be shared, against the serial operations.

use std::any::type_name;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Barrier, Mutex};

use nimfield::bytemuck::cast_slice;
use nimfield_bulk as bulk;
use nimfield_bulk::threads::{self, MIN_SHARED_COST};
use nimfield_core::internal::{Work, cost_of_each};
use nimfield_core::{Backend, Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128, slice};
use nimfield_oracle::samples;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// An operation as a function of an output and two inputs, all of one length.
type Call<T> = fn(&mut [T], &[T], &[T]);

/// Its name, its cheapest work, how many inputs must match the output, and both its calls.
struct Operation<T>(&'static str, Work, usize, [Call<T>; 2]);

macro_rules! both {
    ($work:ident, $inputs:literal, |$out:ident, $a:tt, $b:tt| $($result:ident)? = $name:ident $arguments:tt) => {
        Operation(stringify!($name), Work::$work, $inputs, [
            |$out, $a, $b| { $($result[0] =)? bulk::$name $arguments; },
            |$out, $a, $b| { $($result[0] =)? slice::$name $arguments; },
        ])
    };
}

fn operations<T: Field>() -> Vec<Operation<T>> {
    vec![
        both!(Sum, 2, |out, a, b| = add(out, a, b)),
        both!(Sum, 1, |out, a, _| = add_assign(out, a)),
        both!(Sum, 0, |out, a, _| out = sum(a)),
        both!(Product, 2, |out, a, b| = mul(out, a, b)),
        both!(Product, 1, |out, a, _| = mul_assign(out, a)),
        both!(Product, 2, |out, a, b| = mul_add(out, a, b)),
        both!(Product, 0, |out, _, b| out = product(b)),
        both!(Product, 0, |out, _, _| = pow(out, 11)),
        both!(Dot, 2, |out, a, b| out = dot(a, b)),
        both!(Scaling, 0, |out, _, _| = scale(out, constant())),
        both!(Scaling, 1, |out, a, _| = add_scaled(out, a, constant())),
        both!(Scaling, 1, |out, a, _| = fold(out, a, constant())),
        both!(Scaling, 2, |out, a, b| = combine(out, &[a, b], &[constant(), T::GENERATOR])),
        both!(Scaling, 0, |out, _, _| = powers(out, constant())),
        both!(Dot, 0, |out, a, _| out = evaluate(a, constant())),
        both!(Dot, 0, |out, a, _| out = evaluate_bytes(&cast_slice(a)[1..], constant())),
        both!(Inverse, 0, |out, _, _| = invert(out)),
        both!(Square, 0, |out, _, _| = square(out)),
        both!(SquareRoot, 0, |out, _, _| = sqrt(out)),
    ]
}

fn with_subfields() -> Vec<Operation<Nim64>> {
    fn bytes(xs: &[Nim64]) -> &[Nim8] {
        &cast_slice(xs)[..xs.len()]
    }
    let more = [
        both!(Sum, 2, |out, a, b| out = dot_subfield(a, bytes(b))),
        both!(Sum, 1, |out, a, _| = add_scaled_subfield(out, bytes(a), constant())),
    ];
    operations().into_iter().chain(more).collect()
}

fn constant<T: Field>() -> T {
    T::from_low_bits(0xfedc_ba98_7654_3217)
}

/// The values repeat with a prime period, which no piece's length shares.
fn values<T: Field>(seed: u64, len: usize) -> Vec<T> {
    let is_kept = |x: &T| seed != 3 || *x != T::ZERO;
    let period: Vec<T> =
        samples(T::BITS, seed).map(T::from_low_bits).filter(is_kept).take(1009).collect();
    let mut values = period.repeat(len.div_ceil(period.len()));
    values.truncate(len);
    values
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn shared_len<T: Field>(work: Work) -> usize {
    let cost = |work| cost_of_each::<T>(Backend::detect(), work);
    let least = if work == Work::Dot { cost(work).min(cost(Work::Scaling)) } else { cost(work) };
    (MIN_SHARED_COST / least) as usize + 37
}

fn assert_match_serial<T: Field>(operations: Vec<Operation<T>>, pools: &[ThreadPool]) {
    for Operation(name, work, _, [bulk, serial]) in operations {
        for len in [100, shared_len::<T>(work)] {
            let [start, a, b] = [1, 2, 3].map(|seed| values::<T>(seed, len));
            let mut expected = start.clone();
            serial(&mut expected, &a, &b);
            for pool in pools {
                let mut out = start.clone();
                pool.install(|| bulk(&mut out, &a, &b));
                let same = cast_slice::<T, u8>(&out) == cast_slice::<T, u8>(&expected);
                assert!(same, "{name} of {len} {} on {pool:?}", type_name::<T>());
            }
        }
    }
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let pools = [1, 2, 5].map(pool);
    assert_match_serial::<Nim8>(operations(), &pools[1..2]);
    assert_match_serial::<Nim16>(operations(), &pools[2..]);
    assert_match_serial::<Nim32>(operations(), &pools[1..2]);
    assert_match_serial(with_subfields(), &pools);
    assert_match_serial::<Nim128>(operations(), &pools);
    assert_match_serial::<Gf64>(operations(), &pools);
}

#[test]
fn only_costly_work_in_a_pool_of_several_threads_is_shared() {
    let (one, two) = (pool(1), pool(2));
    assert_eq!(one.install(|| threads::pieces(u64::MAX)), 1);
    assert_eq!(two.install(|| threads::pieces(MIN_SHARED_COST - 1)), 1);
    assert!(two.install(|| threads::pieces(MIN_SHARED_COST)) > 2);

    // Neither item ends until both have started.
    let (both, seen) = (Barrier::new(2), Mutex::new(HashSet::new()));
    two.install(|| {
        threads::for_each(0..2, |_| {
            both.wait();
            seen.lock().unwrap().insert(rayon::current_thread_index());
        });
    });
    assert_eq!(seen.into_inner().unwrap(), HashSet::from([Some(0), Some(1)]));
}

#[test]
fn unequal_lengths_panic_before_any_write() {
    let pool = pool(2);
    for Operation(name, work, inputs, [bulk, _]) in with_subfields() {
        let start = values::<Nim64>(1, shared_len::<Nim64>(work));
        let (full, short) = (&start[..], &start[1..]);
        for (a, b) in &[(short, full), (full, short)][..inputs] {
            let mut out = start.clone();
            let call = AssertUnwindSafe(|| pool.install(|| bulk(&mut out, a, b)));
            assert!(catch_unwind(call).is_err(), "{name} did not panic");
            assert!(out == start, "{name} wrote before it panicked");
        }
    }
}
