//! Both corrections mend all damage within their capacity. Past that they give a codeword, or write
//! nothing.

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
    let can_mend = |wrong: usize| 2 * wrong + lost.len() <= m;

    for (by_symbols, errors) in [(false, wrong.len()), (true, most_errors.max().unwrap_or(0))] {
        let correct = if by_symbols { ReedSolomon::correct_symbols } else { ReedSolomon::correct };
        let mut mended = shards.clone();
        match correct(&code, &mut mended, &lost) {
            found if can_mend(errors) => assert!(found.as_ref() == Ok(&wrong) && mended == whole),
            Ok(found) => {
                assert!(by_symbols || can_mend(found.len()));
                assert_eq!(code.verify(&mended[..k], &mended[k..]), Ok(true));
            }
            Err(_) => assert!(mended == shards),
        }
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
