//! Peak memory. It needs a process to itself, and so is one test.

use nimfield::{Format, ReedSolomon};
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
    let formats = Format::ALL.iter().map(|&format| ReedSolomon::with_format(format, 10, 4));
    for code in formats.chain([ReedSolomon::with_matrix(10, 4, &Vec::from_iter(1..=40))]) {
        let code = code.unwrap();
        let (rebuild, recovery) = (
            code.prepare(&[3]).unwrap(),
            code.prepare_recovery(&Vec::from_iter(0..10), &[10]).unwrap(),
        );
        for len in [2, 200] {
            let mut shards = vec![vec![1; len]; 14];
            let mut calls = || {
                rebuild.apply(&mut shards).unwrap();
                let (data, parity) = shards.split_at_mut(10);
                recovery.apply(data, &mut parity[..1]).unwrap();
                code.accumulate(3, &data[3], parity).unwrap();
                code.update(0, &data[0], &data[1], parity).unwrap();
                code.encode(data, parity).unwrap();
                assert_eq!(code.verify(data, parity), Ok(true));
            };
            // The harness's own thread may allocate during one try.
            assert_eq!((0..3).map(|_| peak_of(&mut calls)).min(), Some(0), "{code:?}, {len} bytes");
        }
    }
}
