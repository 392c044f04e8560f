//! The latency of single operations, as `latency/type/operation`.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use nimfield::{Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};
use nimfield_benches::{CACHED_LEN, operands};

/// Each step waits for the last one's result, and takes in a fresh element so that the chain
/// cannot settle into a short cycle of cached table entries.
fn chain<T: Field>(group: &mut BenchmarkGroup<WallTime>, name: &str, step: impl Fn(T, T) -> T) {
    let [elements, ..] = operands::<T>(CACHED_LEN);
    group.bench_function(name, |bencher| {
        bencher.iter(|| black_box(&elements).iter().fold(T::ONE, |x, &y| step(x, y)));
    });
}

fn latency<T: Field>(criterion: &mut Criterion, type_name: &str) {
    let mut group = criterion.benchmark_group(format!("latency/{type_name}"));
    group.throughput(Throughput::Elements(CACHED_LEN as u64));
    chain::<T>(&mut group, "mul", |x, y| x * y);
    chain::<T>(&mut group, "square", |x, y| x.square() + y);
    chain::<T>(&mut group, "sqrt", |x, y| x.sqrt() + y);
    chain::<T>(&mut group, "inverse", |x, y| x.inverse().unwrap_or(x) + y);
    if T::BITS <= 64 {
        let [values, ..] = operands::<T>(CACHED_LEN);
        let mut values = values.into_iter().cycle();
        group.throughput(Throughput::Elements(1));
        group.bench_function("log", |bencher| bencher.iter(|| values.next()?.log(T::GENERATOR)));
    }
    group.finish();
}

fn latencies(criterion: &mut Criterion) {
    latency::<Nim8>(criterion, "Nim8");
    latency::<Nim16>(criterion, "Nim16");
    latency::<Nim32>(criterion, "Nim32");
    latency::<Nim64>(criterion, "Nim64");
    latency::<Nim128>(criterion, "Nim128");
    latency::<Gf64>(criterion, "Gf64");
}

criterion_group!(benches, latencies);
criterion_main!(benches);
