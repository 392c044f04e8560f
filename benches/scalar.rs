//! The latency of single operations, as `latency/type/operation`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use nimfield_benches::{CACHED_LENGTH, ELEMENTS, Operands, Request, time};

fn latencies(criterion: &mut Criterion) {
    let mut operands = Operands::default();
    for element in ELEMENTS {
        let mut group = criterion.benchmark_group(format!("latency/{element}"));
        let chains = ["mul", "square", "sqrt", "inverse"].map(|name| (name, CACHED_LENGTH));
        // One logarithm in `Nim128` takes longer than a whole benchmark.
        let log = (element != "Nim128").then_some(("log", 128));
        for (operation, length) in chains.into_iter().chain(log) {
            group.throughput(Throughput::Elements(length as u64));
            group.bench_function(operation, |bencher| {
                bencher.iter_custom(|repetitions| {
                    let request =
                        Request { operation, element, mode: "chain", length, repetitions };
                    time(&request, &mut operands).expect("known work")
                });
            });
        }
        group.finish();
    }
}

criterion_group!(benches, latencies);
criterion_main!(benches);
