//! The other libraries judge their formats: each side rebuilds from the other's shards.

use nimfield::{Format, ReedSolomon};
use nimfield_peers::random_words;
use reed_solomon_erasure::galois_8;

const LENGTHS: [usize; 7] = [2, 30, 64, 66, 256, 770, 1090];

/// Our stripe, and the shards to lose: as many data shards as can be rebuilt.
fn stripe(code: &ReedSolomon, len: usize) -> (Vec<Vec<u8>>, Vec<usize>) {
    let (k, m, mut bytes) =
        (code.data_shards(), code.parity_shards(), random_words(1).map(|x| x as u8));
    let mut shards = Vec::from_iter((0..k + m).map(|_| Vec::from_iter(bytes.by_ref().take(len))));
    let (data, parity) = shards.split_at_mut(k);
    code.encode(data, parity).unwrap();
    (shards, (0..k).rev().take(m).collect())
}

fn assert_rebuilds(code: &ReedSolomon, theirs: &[Vec<u8>], lost: &[usize]) {
    let mut shards = theirs.to_vec();
    lost.iter().for_each(|&shard| shards[shard].fill(0));
    code.reconstruct(&mut shards, lost).unwrap();
    assert!(shards == theirs, "{code:?}");
}

fn shapes(large: &[(usize, usize)]) -> impl Iterator<Item = (usize, usize)> {
    (0..10).flat_map(|k| (0..10).map(move |m| (k, m))).chain(large.iter().copied())
}

#[test]
fn backblaze_is_the_format_of_reed_solomon_erasure() {
    for (k, m) in shapes(&[(10, 4), (32, 32), (128, 128), (200, 55), (37, 91), (255, 1), (255, 2)])
    {
        let (ours, theirs) =
            (ReedSolomon::with_format(Format::Backblaze, k, m), galois_8::ReedSolomon::new(k, m));
        assert_eq!(ours.is_ok(), theirs.is_ok(), "{k} + {m}");
        let (Ok(ours), Ok(theirs)) = (ours, theirs) else { continue };
        for len in LENGTHS.into_iter().chain([1, 301]) {
            let (whole, lost) = stripe(&ours, len);
            let mut encoded = [&whole[..k], &vec![vec![0; len]; m]].concat();
            theirs.encode(&mut encoded).unwrap();
            assert!(encoded == whole, "{k} + {m} of {len}");
            assert_rebuilds(&ours, &encoded, &lost);
            let mut left =
                Vec::from_iter((0..k + m).map(|i| (!lost.contains(&i)).then(|| whole[i].clone())));
            theirs.reconstruct(&mut left).unwrap();
            assert!(left.iter().flatten().eq(&whole));
        }
    }
}

#[test]
fn leopard_is_the_format_of_reed_solomon_simd() {
    for (k, m) in shapes(&[
        (10, 4),
        (32, 32),
        (128, 128),
        (200, 55),
        (37, 91),
        (1000, 200),
        (300, 2000),
        (4096, 61_440),
        (4097, 61_440),
    ]) {
        let ours = ReedSolomon::with_format(Format::Leopard, k, m);
        assert_eq!(
            ours.is_ok(),
            reed_solomon_simd::ReedSolomonEncoder::supports(k, m),
            "{k} + {m}"
        );
        let Ok(ours) = ours else { continue };
        for len in LENGTHS.into_iter().take(if k < 2000 { 7 } else { 1 }) {
            let (whole, lost) = stripe(&ours, len);
            let parity = reed_solomon_simd::encode(k, m, &whole[..k]).unwrap();
            assert!(parity == whole[k..], "{k} + {m} of {len}");
            assert_rebuilds(&ours, &[&whole[..k], &parity].concat(), &lost);
            let kept = whole[..k - lost.len()].iter().enumerate();
            let restored =
                reed_solomon_simd::decode(k, m, kept, whole[k..].iter().enumerate()).unwrap();
            assert!(lost.iter().all(|i| restored[i] == whole[*i]));
        }
    }
}
