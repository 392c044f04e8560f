//! `correct` mends all damage within its capacity. Past that it gives a codeword, or writes nothing.

#![no_main]

use nimfield::{Format, ReedSolomon};

/// A shard, a place in it, and the bits to flip there.
type Damage = (u16, u16, u8);

libfuzzer_sys::fuzz_target!(|input: ([u8; 4], Vec<u8>, Vec<Damage>)| {
    let ([format, k, m, len], lost, damage) = input;
    let format = Format::ALL[usize::from(format) % Format::ALL.len()];
    let (k, m, len) = (usize::from(k) + 1, usize::from(m % 40), 2 * usize::from(len) + 2);
    let Ok(code) = ReedSolomon::with_format(format, k, m) else { return };
    let shard =
        |i: usize| Vec::from_iter((0..len).map(|j| (((i + 3) * (j + 5)).pow(2) >> 3) as u8));
    let mut whole = Vec::from_iter((0..k + m).map(shard));
    let (data, parity) = whole.split_at_mut(k);
    code.encode(data, parity).unwrap();

    let (mut shards, mut lost) =
        (whole.clone(), Vec::from_iter(lost.iter().map(|&shard| usize::from(shard) % (k + m))));
    lost.sort_unstable();
    lost.dedup();
    lost.iter().for_each(|&shard| shards[shard].fill(1));
    for (shard, place, change) in damage {
        // A place past the end stands for the whole shard.
        let (shard, place) =
            (&mut shards[usize::from(shard) % (k + m)], usize::from(place) % (len + 9));
        let span = if place < len { place..place + 1 } else { 0..len };
        shard[span].iter_mut().for_each(|byte| *byte ^= change);
    }
    let kept = || (0..k + m).filter(|shard| !lost.contains(shard));
    let wrong = Vec::from_iter(kept().filter(|&shard| shards[shard] != whole[shard]));
    let most_errors = (0..len).map(|at| {
        let other = partner(format, k + m, at, len);
        wrong
            .iter()
            .filter(|&&i| [at, other].iter().any(|&at| shards[i][at] != whole[i][at]))
            .count()
    });
    let is_within = 2 * most_errors.max().unwrap_or(0) + lost.len() <= m;

    let damaged = shards.clone();
    match code.correct(&mut shards, &lost) {
        found if is_within => assert!(found == Ok(wrong) && shards == whole),
        Ok(_) => assert_eq!(code.verify(&shards[..k], &shards[k..]), Ok(true)),
        Err(_) => assert!(shards == damaged),
    }
});

/// Where the other byte of a symbol lies, if it has two.
fn partner(format: Format, shards: usize, at: usize, len: usize) -> usize {
    let (start, half) = (at / 64 * 64, (len - at / 64 * 64).min(64) / 2);
    match format {
        Format::Leopard => start + (at - start + half) % (2 * half),
        _ if shards > 256 => at ^ 1,
        _ => at,
    }
}
