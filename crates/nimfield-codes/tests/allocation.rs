//! Peak memory. It needs a process to itself, and so is one test.

use nimfield::{Backend, Format, ReedSolomon};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn memory_stays_within_its_bounds() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        longer_shards_take_no_more_memory();
        more_damage_takes_no_more_memory();
        short_shards_take_no_memory();
    });
}

fn peak_of<R>(work: impl FnOnce() -> R) -> usize {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    work();
    HEAP.peak_usage() - before
}

fn longer_shards_take_no_more_memory() {
    for (k, m) in [(10, 4), (300, 20)] {
        let code = ReedSolomon::new(k, m).unwrap();
        // So many that both lengths fill the rebuild's buffer, which has a row for each.
        let lost = Vec::from_iter((0..m / 2).chain([k]));
        let peak = |len: usize| {
            let (mut shards, old) = (vec![vec![1; len]; k + m], vec![2; len]);
            peak_of(|| {
                code.reconstruct(&mut shards, &lost).unwrap();
                let (data, parity) = shards.split_at_mut(k);
                code.encode(data, parity).unwrap();
                code.update(0, &old, &data[0], parity).unwrap();
                assert_eq!(code.verify(data, parity), Ok(false));
            })
        };
        let [short, long] = [200_000, 600_000].map(peak);
        // The harness's own thread may allocate a little.
        assert!(long <= short + 4096, "{k} + {m}: {short} and then {long} bytes");
    }
}

fn more_damage_takes_no_more_memory() {
    let code = ReedSolomon::new(10, 4).unwrap();
    for (sector, len) in [(512, 2 << 20), (1, 100_000)] {
        let mut shards = vec![vec![0; len]; 14];
        (0..len).for_each(|at| shards[at / sector % 14][at] = 1);
        let peak = peak_of(|| code.correct_symbols(&mut shards, &[]).unwrap());
        assert!(peak < 2 << 20 && shards == vec![vec![0; len]; 14], "{peak} bytes");
    }
}

fn short_shards_take_no_memory() {
    for (backend, (k, m)) in Backend::available().flat_map(|b| [(b, (10, 4)), (b, (32, 8))]) {
        let matrix = Vec::from_iter((1..=255).cycle().take(k * m));
        let codes = Format::ALL
            .iter()
            .map(|&format| ReedSolomon::with_backend_and_format(backend, format, k, m));
        for code in codes.chain([ReedSolomon::with_backend_and_matrix(backend, k, m, &matrix)]) {
            let code = code.unwrap();
            let rebuild = code.prepare(&[3]).unwrap();
            let recovery = code.prepare_recovery(&Vec::from_iter(0..k), &[k]).unwrap();
            for len in [2, 200, 1200, 2048] {
                let mut shards = vec![vec![1; len]; k + m];
                let mut calls = || {
                    rebuild.apply(&mut shards).unwrap();
                    let (data, parity) = shards.split_at_mut(k);
                    recovery.apply(data, &mut parity[..1]).unwrap();
                    code.accumulate(3, &data[3], parity).unwrap();
                    code.update(0, &data[0], &data[1], parity).unwrap();
                    code.encode(data, parity).unwrap();
                    assert_eq!(code.verify(data, parity), Ok(true));
                };
                // The harness's own thread may allocate during one try.
                let is_free = (0..3).any(|_| peak_of(&mut calls) == 0);
                assert!(is_free, "{code:?}, {len} bytes");
            }
        }
    }
}
