//! Parallel operations on long `Nim64` slices, as `bulk/operation/threads`.

use std::iter::successors;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use nimfield_benches::{Operands, Request, operations, time};
use rayon::ThreadPoolBuilder;

/// 1, 2, 4 and so on, ending with all of the machine's threads.
fn thread_counts() -> impl Iterator<Item = usize> {
    let all = rayon::current_num_threads();
    successors(Some(1), move |&n| (n < all).then(|| all.min(2 * n)))
}

fn by_thread_count(criterion: &mut Criterion) {
    let (element, mode, length) = ("Nim64", "bulk", 1 << 20);
    let mut operands = Operands::default();
    let mut group = criterion.benchmark_group("bulk");
    group.throughput(Throughput::Elements(length as u64));
    group.sampling_mode(SamplingMode::Flat);
    for operation in operations(element) {
        for threads in thread_counts() {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            let pool = pool.expect("the system should start the threads");
            group.bench_function(BenchmarkId::new(operation, threads), |bencher| {
                bencher.iter_custom(|repetitions| {
                    let request = Request { operation, element, mode, length, repetitions };
                    pool.install(|| time(&request, &mut operands)).expect("known work")
                });
            });
        }
    }
    group.finish();
}

criterion_group!(benches, by_thread_count);
criterion_main!(benches);
