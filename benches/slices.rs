//! Every slice operation on one thread, as `operation/type/back end`, and the `Nim64` product
//! beside the loop that it replaces.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use nimfield::{Backend, Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128, slice};
use nimfield_benches::{CACHED_LEN, operands};

/// An operation on a back end, an output and two inputs.
type Operation<T> = fn(Backend, &mut [T], &[T], &[T]);

fn by_backend<T: Field>(criterion: &mut Criterion, type_name: &str) {
    let operations: [(&str, Operation<T>); 7] = [
        ("add", |on, out, a, b| on.add(out, a, b)),
        ("mul", |on, out, a, b| on.mul(out, a, b)),
        ("mul_assign", |on, out, a, _| on.mul_assign(out, a)),
        ("scale", |on, out, _, b| on.scale(out, b[0])),
        ("add_scaled", |on, out, a, b| on.add_scaled(out, a, b[0])),
        ("dot", |on, out, a, b| out[0] = on.dot(a, b)),
        ("invert", |on, out, _, _| on.invert(out)),
    ];
    for (name, operation) in operations {
        let mut group = criterion.benchmark_group(format!("{name}/{type_name}"));
        group.throughput(Throughput::Elements(CACHED_LEN as u64));
        for backend in Backend::available() {
            let [mut out, a, b] = operands(CACHED_LEN);
            group.bench_function(backend.name(), |bencher| {
                bencher
                    .iter(|| operation(backend, black_box(&mut out), black_box(&a), black_box(&b)));
            });
        }
        group.finish();
    }
}

fn by_type(criterion: &mut Criterion) {
    by_backend::<Nim8>(criterion, "Nim8");
    by_backend::<Nim16>(criterion, "Nim16");
    by_backend::<Nim32>(criterion, "Nim32");
    by_backend::<Nim64>(criterion, "Nim64");
    by_backend::<Nim128>(criterion, "Nim128");
    by_backend::<Gf64>(criterion, "Gf64");
}

fn scalar_loop(out: &mut [Nim64], a: &[Nim64], b: &[Nim64]) {
    for ((product, &x), &y) in out.iter_mut().zip(a).zip(b) {
        *product = x * y;
    }
}

fn slice_against_loop(criterion: &mut Criterion) {
    let [mut out, a, b] = operands::<Nim64>(CACHED_LEN);
    let mut group = criterion.benchmark_group("slice_against_loop");
    group.throughput(Throughput::Elements(CACHED_LEN as u64));
    group.bench_function("slice_mul", |bencher| {
        bencher.iter(|| slice::mul(black_box(&mut out), black_box(&a), black_box(&b)));
    });
    group.bench_function("scalar_loop", |bencher| {
        bencher.iter(|| scalar_loop(black_box(&mut out), black_box(&a), black_box(&b)));
    });
    group.finish();
}

criterion_group! {
    name = benches;
    // There are hundreds of cases, and an iteration takes microseconds.
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = slice_against_loop, by_type
}
criterion_main!(benches);
