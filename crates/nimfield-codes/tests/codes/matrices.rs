//! Codes from the caller's matrix, against the oracle's products modulo 0x11d.

use nimfield::bulk::Context;
use nimfield::{Backend, Format, ReedSolomon, ReedSolomonError};
use nimfield_oracle::polynomial_mul;

fn mul(a: u8, b: u8) -> u8 {
    polynomial_mul(8, 0x1d, a.into(), b.into()) as u8
}

fn bytes(seed: usize, len: usize) -> Vec<u8> {
    (0..len).map(|i| (((i + seed + 3).pow(2) + 131 * seed) % 257) as u8).collect()
}

fn stripe(k: usize, matrix: &[u8], len: usize) -> Vec<Vec<u8>> {
    let mut shards = Vec::from_iter((0..k).map(|j| bytes(j, len)));
    for row in matrix.chunks(k) {
        let sum = |at: usize| (0..k).fold(0, |sum, j| sum ^ mul(row[j], shards[j][at]));
        shards.push((0..len).map(sum).collect());
    }
    shards
}

/// By elimination that multiplies in place of dividing.
fn rank(mut rows: Vec<Vec<u8>>) -> usize {
    let Some(row) = rows.pop() else { return 0 };
    let Some(pivot) = row.iter().position(|&x| x != 0) else { return rank(rows) };
    for other in &mut rows {
        let weight = other[pivot];
        other.iter_mut().zip(&row).for_each(|(x, &y)| *x = mul(*x, row[pivot]) ^ mul(y, weight));
    }
    1 + rank(rows)
}

/// Two groups of three with a local parity each, and two global ones.
const LOCAL: [u8; 24] =
    [1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 16, 32, 48, 1, 4, 5, 29, 116, 105];

#[test]
fn parity_is_the_matrix_times_the_data_at_every_length_and_on_every_back_end() {
    for (k, m) in [(1, 1), (3, 2), (5, 3), (9, 7)] {
        let matrix = bytes(m, k * m);
        let whole = stripe(k, &matrix, 1100);
        for backend in Backend::available() {
            let code =
                Context::new(backend).run(|| ReedSolomon::with_matrix(k, m, &matrix).unwrap());
            for len in (0..270).step_by(if k == 3 { 1 } else { 19 }).chain([513, 1030, 1100]) {
                let shards = Vec::from_iter(whole.iter().map(|shard| &shard[..len]));
                let (mut encoded, mut added) = (vec![vec![7; len]; m], vec![vec![0; len]; m]);
                code.encode(&shards[..k], &mut encoded).unwrap();
                (0..k).for_each(|j| code.accumulate(j, shards[j], &mut added).unwrap());
                assert!(encoded == shards[k..] && added == encoded, "{len} bytes, {code:?}");
            }
        }
    }
}

#[test]
fn a_shard_is_recovered_just_if_its_row_depends_on_those_of_the_survivors() {
    let (code, whole) = (ReedSolomon::with_matrix(6, 4, &LOCAL).unwrap(), stripe(6, &LOCAL, 9));
    let row = |shard: usize| match shard.checked_sub(6) {
        None => Vec::from_iter((0..6).map(|j| u8::from(j == shard))),
        Some(i) => LOCAL[6 * i..][..6].to_vec(),
    };
    for pattern in 0..1 << 10 {
        let (lost, kept): (Vec<_>, Vec<_>) = (0..10).partition(|shard| pattern >> shard & 1 == 1);
        let rank_with = |more: &[usize]| rank(kept.iter().chain(more).copied().map(row).collect());
        let survivors = Vec::from_iter(kept.iter().map(|&shard| (shard, &whole[shard])));
        let mut outcome = Ok(());
        for &shard in &lost {
            let mut wanted = [(shard, vec![7; 9])];
            let found = code.recover(&survivors, &mut wanted);
            if rank_with(&[shard]) == rank_with(&[]) {
                assert!(found.is_ok() && wanted[0].1 == whole[shard], "{shard} from {kept:?}");
            } else {
                assert_eq!(
                    (found, &wanted[0].1),
                    (Err(ReedSolomonError::Undetermined(shard)), &vec![7; 9])
                );
                outcome = outcome.and(found);
            }
        }
        let mut shards = whole.clone();
        lost.iter().for_each(|&shard| shards[shard].fill(7));
        let expected = if outcome.is_ok() { whole.clone() } else { shards.clone() };
        assert_eq!((code.reconstruct(&mut shards, &lost), shards), (outcome, expected));
    }
}

#[test]
fn a_local_repair_reads_only_its_group() {
    let (code, whole) = (ReedSolomon::with_matrix(6, 4, &LOCAL).unwrap(), stripe(6, &LOCAL, 9));
    let mut shards = whole.clone();
    [1, 3, 4, 5, 7, 8, 9].into_iter().for_each(|shard| shards[shard].fill(7));
    code.reconstruct(&mut shards, &[1]).unwrap();
    assert_eq!(shards[1], whole[1]);
}

#[test]
fn a_wrong_matrix_and_damage_to_correct_are_errors() {
    let refusal = |k, m, len| ReedSolomon::with_matrix(k, m, &vec![1; len]).unwrap_err();
    assert_eq!(refusal(3, 2, 5), ReedSolomonError::MatrixSize { expected: 6, found: 5 });
    assert!(refusal(0, 2, 0).to_string().contains("at least one data shard"));
    assert!(refusal(256, 1, 256).to_string().contains("256"));
    assert!(ReedSolomon::with_format(Format::Matrix, 3, 2).is_err());

    let (code, mut shards) =
        (ReedSolomon::with_matrix(6, 4, &LOCAL).unwrap(), stripe(6, &LOCAL, 9));
    assert_eq!(code.correct(&mut shards, &[]), Ok(Vec::new()));
    shards[0][0] ^= 1;
    assert_eq!(code.correct(&mut shards, &[]), Err(ReedSolomonError::NotCorrectable));
    assert_eq!(code.correct_symbols(&mut shards, &[0]), Err(ReedSolomonError::NotCorrectable));
}
