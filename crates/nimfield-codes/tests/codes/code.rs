//! Rebuilding, verifying and updating. The parity itself is pinned in `portability.rs`.

use nimfield::ReedSolomonError::*;
use nimfield::{Backend, ReedSolomon};
use nimfield_oracle::samples;

fn stripe(code: &ReedSolomon, len: usize) -> Vec<Vec<u8>> {
    let (k, m) = (code.data_shards(), code.parity_shards());
    let mut bytes = samples(64, 1).flat_map(|word| (word as u64).to_le_bytes());
    let mut shards = Vec::from_iter((0..k + m).map(|_| Vec::from_iter(bytes.by_ref().take(len))));
    let (data, parity) = shards.split_at_mut(k);
    code.encode(data, parity).unwrap();
    shards
}

#[track_caller]
fn assert_rebuilds(code: &ReedSolomon, whole: &[Vec<u8>], lost: &[usize]) {
    let mut shards = whole.to_vec();
    lost.iter().for_each(|&shard| shards[shard].fill(0xa5));
    code.reconstruct(&mut shards, lost).unwrap();
    assert!(shards == whole, "{code:?} lost {:?}", &lost[..lost.len().min(9)]);
}

#[test]
fn every_pattern_of_losses_in_a_small_code_is_rebuilt() {
    for backend in Backend::available() {
        for (k, m) in [(1, 0), (1, 3), (3, 1), (4, 4), (5, 3)] {
            let code = ReedSolomon::with_backend(backend, k, m).unwrap();
            let whole = stripe(&code, 67);
            for pattern in
                (0_u32..1 << (k + m)).filter(|pattern| pattern.count_ones() as usize <= m)
            {
                let lost = Vec::from_iter((0..k + m).rev().filter(|i| pattern >> i & 1 == 1));
                assert_rebuilds(&code, &whole, &lost);
            }
        }
    }
}

#[test]
fn losses_in_large_and_full_codes_are_rebuilt() {
    let shapes = [(100, 156), (255, 1), (1, 255), (130, 126), (256, 1), (1000, 200), (3, 700)];
    for (k, m) in shapes.into_iter().chain([(32_768, 32_768), (60_001, 5535), (1, 65_535)]) {
        let total = k + m;
        for backend in Backend::available().take(if total > 2000 { 1 } else { usize::MAX }) {
            let code = ReedSolomon::with_backend(backend, k, m).unwrap();
            let whole = stripe(&code, if total > 2000 { 2 } else { 130 });
            // A prime stride visits every shard once.
            let scattered = (0..m as u64).map(|i| (i * 65_537 * 101 % total as u64) as usize);
            // A few among many are rebuilt from syndromes, lost parity with them.
            let few = Vec::from_iter([total - 1, k].into_iter().chain((0..k).step_by(97)).take(m));
            for lost in [
                Vec::from_iter(0..m),
                Vec::from_iter(k..total),
                scattered.collect(),
                vec![k - 1],
                few,
            ] {
                assert_rebuilds(&code, &whole, &lost);
            }
        }
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "there is one thread")]
fn long_shards_are_coded_alike_on_any_number_of_threads() {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    for (k, m, len) in [(10, 4, 700_001), (300, 40, 20_002)] {
        let code = ReedSolomon::new(k, m).unwrap();
        let mut whole = pool(1).install(|| stripe(&code, len));
        pool(3).install(|| {
            assert!(stripe(&code, len) == whole);
            assert_rebuilds(&code, &whole, &[0, 7, k]);
            assert_eq!(code.verify(&whole[..k], &whole[k..]), Ok(true));
            whole[1][len - 1] ^= 1;
            assert_eq!(code.verify(&whole[..k], &whole[k..]), Ok(false));
        });
    }
}

#[test]
fn an_update_gives_the_parity_of_the_new_data() {
    for backend in Backend::available() {
        for (k, m, len) in [(1, 1, 0), (10, 4, 333), (3, 200, 65), (300, 70, 4200)] {
            let code = ReedSolomon::with_backend(backend, k, m).unwrap();
            let mut shards = stripe(&code, len);
            let (data, parity) = shards.split_at_mut(k);
            let new = Vec::from_iter(data[k / 2].iter().map(|byte| byte ^ 0x5a));
            let old = std::mem::replace(&mut data[k / 2], new);
            assert_eq!(code.verify(data, parity), Ok(len == 0));
            code.update(k / 2, &old, &data[k / 2], parity).unwrap();
            let mut expected = parity.to_vec();
            code.encode(data, &mut expected).unwrap();
            assert!(parity == expected && code.verify(data, parity) == Ok(true), "{code:?}");
        }
    }
}

#[test]
fn a_bad_call_is_an_error_and_writes_nothing() {
    assert_eq!(ReedSolomon::new(0, 1).unwrap_err(), NoDataShards);
    assert_eq!(ReedSolomon::new(65_536, 1).unwrap_err(), TooManyShards);
    assert_eq!(ReedSolomon::new(1, usize::MAX).unwrap_err(), TooManyShards);

    let code = ReedSolomon::new(2, 2).unwrap();
    let before = [vec![1; 4], vec![2; 4], vec![3; 4], vec![4; 3]];
    let (mut shards, short) = (before.clone(), UnequalLengths { shard: 3, length: 3, expected: 4 });
    assert_eq!(code.reconstruct(&mut shards, &[0, 1, 2]), Err(TooManyLost { lost: 3, most: 2 }));
    assert_eq!(code.reconstruct(&mut shards, &[1, 1]), Err(Repeated(1)));
    assert_eq!(code.reconstruct(&mut shards, &[4]), Err(OutOfRange { shard: 4, count: 4 }));
    assert_eq!(code.reconstruct(&mut shards, &[0]), Err(short));
    assert_eq!(code.reconstruct(&mut shards[..3], &[0]), Err(ShardCount { expected: 4, found: 3 }));
    let (data, parity) = shards.split_at_mut(2);
    assert_eq!(code.encode(data, parity), Err(short));
    assert_eq!(code.verify(data, parity), Err(short));
    assert_eq!(code.encode(&data[..1], parity), Err(ShardCount { expected: 2, found: 1 }));
    assert_eq!(code.update(0, &data[0], &data[1], parity), Err(short));
    assert_eq!(code.update(2, &[], &[], parity), Err(OutOfRange { shard: 2, count: 2 }));
    assert_eq!(shards, before);

    let mut parity = [[7]];
    assert_eq!(
        ReedSolomon::new(256, 1).unwrap().encode(&[[1]; 256], &mut parity),
        Err(OddLength(1))
    );
    assert_eq!(parity, [[7]]);
}
