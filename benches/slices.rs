//! Every slice operation on one thread, as `operation/type/back end`, beside the `loop` that it
//! replaces.

use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use nimfield::Backend;
use nimfield_benches::{CACHED_LENGTH, ELEMENTS, Operands, Request, operations, time};

fn by_backend(criterion: &mut Criterion) {
    let (mut operands, length) = (Operands::default(), CACHED_LENGTH);
    for element in ELEMENTS {
        for operation in operations(element) {
            let mut group = criterion.benchmark_group(format!("{operation}/{element}"));
            group.throughput(Throughput::Elements(length as u64));
            for mode in Backend::available().map(Backend::name).chain(["loop"]) {
                group.bench_function(mode, |bencher| {
                    bencher.iter_custom(|repetitions| {
                        let request = Request { operation, element, mode, length, repetitions };
                        time(&request, &mut operands).expect("known work")
                    });
                });
            }
            group.finish();
        }
    }
}

criterion_group! {
    name = benches;
    // There are hundreds of cases, and an iteration takes microseconds.
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = by_backend
}
criterion_main!(benches);
