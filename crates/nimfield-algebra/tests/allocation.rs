//! What a code allocates does not depend on the length of its shards. It needs a process to itself.

use nimfield::ReedSolomon;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn longer_shards_take_no_more_memory() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (k, m) in [(10, 4), (300, 20)] {
        let code = ReedSolomon::new(k, m).unwrap();
        let peak = |len: usize| {
            let (mut shards, old) = (vec![vec![1; len]; k + m], vec![2; len]);
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage();
            code.reconstruct(&mut shards, &[0, k]).unwrap();
            let (data, parity) = shards.split_at_mut(k);
            code.encode(data, parity).unwrap();
            code.update(0, &old, &data[0], parity).unwrap();
            assert_eq!(code.verify(data, parity), Ok(false));
            HEAP.peak_usage() - before
        };
        let [short, long] = pool.install(|| [2, 200_000].map(peak));
        // The harness's own thread may allocate a little.
        assert!(long <= short + 4096, "{k} + {m}: {short} and then {long} bytes");
    }
}
