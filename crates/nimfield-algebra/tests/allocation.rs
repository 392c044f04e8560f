//! Peak memory. It needs a process to itself, and so is one test.

use nimfield::{Field, Matrix, Nim8, Nim16, Nim64, Poly, Sketch};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn memory_stays_within_its_bounds() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        algebra_takes_at_most_four_times_its_operands_and_result::<Nim8>();
        algebra_takes_at_most_four_times_its_operands_and_result::<Nim16>();
        algebra_takes_at_most_four_times_its_operands_and_result::<Nim64>();
        a_sketch_takes_no_more_for_more_ids();
    });
}

fn peak_of<R>(work: impl FnOnce() -> R) -> usize {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    work();
    HEAP.peak_usage() - before
}

fn algebra_takes_at_most_four_times_its_operands_and_result<T: Field>() {
    let entry = |i: usize| T::from_low_bits((i as u128).pow(3) / 7 + 1);
    let check = |what: String, peak: usize, entries: usize| {
        let bytes = entries * size_of::<T>();
        assert!(peak <= 4 * bytes, "{what}, {} bits: {peak} bytes for {bytes}", T::BITS);
    };
    for n in [20_000, 40_000, 80_000, 131_072] {
        let p = Poly::new((0..n).map(entry).collect());
        check(format!("polynomials of {n}"), peak_of(|| &p * &p), 4 * n);
    }
    for (rows, columns) in [(1, 100_000), (100_000, 1), (256, 256)] {
        let a = Matrix::from_fn(rows, columns, |i, j| entry(i * columns + j)).unwrap();
        check(format!("rank of {rows} by {columns}"), peak_of(|| a.rank()), rows * columns);
        if rows == columns {
            check(format!("product of {rows}"), peak_of(|| a.try_mul(&a)), 3 * rows * rows);
        }
    }
}

fn a_sketch_takes_no_more_for_more_ids() {
    let ids = Vec::from_iter(0..200_000_u64);
    for capacity in [10, 4096] {
        let peak = peak_of(|| Sketch::new(capacity).toggle(&ids));
        assert!(peak <= (32 << 10) + 200 * capacity, "{peak} bytes for a capacity of {capacity}");
    }
}
