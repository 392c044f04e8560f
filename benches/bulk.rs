//! Parallel operations on long `Nim64` slices, as `bulk/operation/threads`.

use std::hint::black_box;
use std::iter::successors;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use nimfield::{Nim64, bulk};
use nimfield_benches::operands;
use rayon::ThreadPoolBuilder;

const LEN: usize = 1 << 20;

/// An operation on an output and two inputs.
type Operation = fn(&mut [Nim64], &[Nim64], &[Nim64]);

const OPERATIONS: [(&str, Operation); 7] = [
    ("add", bulk::add),
    ("mul", bulk::mul),
    ("mul_assign", |out, a, _| bulk::mul_assign(out, a)),
    ("scale", |out, _, b| bulk::scale(out, b[0])),
    ("add_scaled", |out, a, b| bulk::add_scaled(out, a, b[0])),
    ("dot", |out, a, b| out[0] = bulk::dot(a, b)),
    ("invert", |out, _, _| bulk::invert(out)),
];

/// 1, 2, 4 and so on, ending with all of the machine's threads.
fn thread_counts() -> impl Iterator<Item = usize> {
    let all = rayon::current_num_threads();
    successors(Some(1), move |&n| (n < all).then(|| all.min(2 * n)))
}

fn by_thread_count(criterion: &mut Criterion) {
    let [mut out, a, b] = operands(LEN);
    let mut group = criterion.benchmark_group("bulk");
    group.throughput(Throughput::Elements(LEN as u64));
    group.sampling_mode(SamplingMode::Flat);
    for (name, operation) in OPERATIONS {
        for threads in thread_counts() {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            let pool = pool.expect("the system should start the threads");
            group.bench_function(BenchmarkId::new(name, threads), |bencher| {
                bencher.iter(|| pool.install(|| operation(black_box(&mut out), &a, &b)));
            });
        }
    }
    group.finish();
}

criterion_group!(benches, by_thread_count);
criterion_main!(benches);
