//! Every call of a code in every format. `portability.rs` pins their parity.

use nimfield::bulk::Context;
use nimfield::{Backend, Format, ReedSolomon, ReedSolomonError};
use nimfield_oracle::samples;

fn noise(seed: u64) -> impl Iterator<Item = usize> {
    let mut state = samples(64, seed).take(9).fold(seed, |sum, x| sum.rotate_left(7) ^ x as u64);
    std::iter::repeat_with(move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 40) as usize
    })
}

fn stripe(code: &ReedSolomon, len: usize) -> Vec<Vec<u8>> {
    let (k, mut bytes) = (code.data_shards(), noise(1).map(|x| x as u8));
    let mut shards = Vec::from_iter(
        (0..k + code.parity_shards()).map(|_| Vec::from_iter(bytes.by_ref().take(len))),
    );
    let (data, parity) = shards.split_at_mut(k);
    code.encode(data, parity).unwrap();
    shards
}

/// The numbers below `total`, shuffled.
fn shuffled(seed: u64, total: usize) -> Vec<usize> {
    let mut keyed = Vec::from_iter(noise(seed).zip(0..total));
    keyed.sort_unstable();
    keyed.into_iter().map(|pair| pair.1).collect()
}

fn codes(shapes: &[(usize, usize)]) -> Vec<ReedSolomon> {
    let of = |&format| {
        shapes.iter().filter_map(move |&(k, m)| ReedSolomon::with_format(format, k, m).ok())
    };
    Format::ALL.iter().flat_map(of).collect()
}

#[test]
fn any_shards_are_recovered_from_any_others_on_every_back_end() {
    for backend in Backend::available() {
        let shapes = [(1, 2), (10, 4), (5, 30), (64, 64), (200, 40), (700, 90)];
        for code in Context::new(backend).run(|| codes(&shapes)) {
            let (k, m) = (code.data_shards(), code.parity_shards());
            for (len, count) in [(2, m), (326, 1), (256, m / 2)] {
                let (whole, order) = (stripe(&code, len), shuffled(len as u64, k + m));
                let survivors = Vec::from_iter(order[count..].iter().map(|&i| (i, &whole[i])));
                let mut wanted = Vec::from_iter(order[..count].iter().map(|&i| (i, vec![9; len])));
                code.recover(&survivors, &mut wanted).unwrap();
                assert!(
                    wanted.iter().all(|(i, shard)| *shard == whole[*i]),
                    "{code:?}, {len} bytes"
                );

                let (mut changed, new) = (whole.clone(), vec![77; len]);
                code.update(k - 1, &whole[k - 1], &new, &mut changed[k..]).unwrap();
                changed[k - 1] = new;
                assert_eq!(code.verify(&changed[..k], &changed[k..]), Ok(true), "{code:?}");
                assert_eq!(code.verify(&whole[..k], &changed[k..]), Ok(false), "{code:?}");
            }
        }
    }
}

/// Each of these shapes splits into other blocks. The portable back end takes no matrix at all.
#[test]
fn three_or_four_parity_shards_are_the_same_on_every_back_end() {
    let shapes = Vec::from_iter((1..24).flat_map(|k| [(k, 3), (k, 4)]));
    let stripes = |backend| {
        let codes = Context::new(backend).run(|| codes(&shapes));
        Vec::from_iter(codes.iter().map(|code| stripe(code, 2598)))
    };
    let expected = stripes(Backend::portable());
    Backend::available().for_each(|backend| assert!(stripes(backend) == expected, "{backend}"));
}

#[test]
fn whole_shards_bursts_and_scattered_bytes_are_corrected_beside_losses() {
    for code in codes(&[(3, 2), (10, 4), (40, 21), (300, 30)]) {
        let (total, m, len) =
            (code.data_shards() + code.parity_shards(), code.parity_shards(), 2630);
        let whole = stripe(&code, len);
        for (lost, stretch) in [(0, len), (m / 3, len), (1, 640), (0, 64), (m, len)] {
            let order = shuffled(stretch as u64, total);
            let (mut shards, (lost, others)) = (whole.clone(), order.split_at(lost));
            lost.iter().for_each(|&shard| shards[shard].fill(1));
            // Each stretch has other wrong shards, as many as can be corrected. Short ones have few bad bytes.
            let mut wrong = Vec::new();
            for start in (0..len).step_by(stretch) {
                for i in &shuffled(start as u64, others.len())[..(m - lost.len()) / 2] {
                    let bytes = shards[others[*i]][start..].iter_mut().take(if stretch == 64 {
                        2
                    } else {
                        stretch
                    });
                    bytes.zip(noise(*i as u64)).for_each(|(byte, x)| *byte ^= (x % 255 + 1) as u8);
                    wrong.push(others[*i]);
                }
            }
            wrong.sort_unstable();
            wrong.dedup();
            let (mut copy, damaged) = (shards.clone(), shards.clone());
            match code.correct(&mut copy, lost) {
                found if 2 * wrong.len() + lost.len() <= m => {
                    assert!(found.as_ref() == Ok(&wrong) && copy == whole, "{code:?}, {stretch}");
                }
                found => assert!(found.is_err() && copy == damaged, "{code:?}, {stretch}"),
            }
            assert_eq!(
                code.correct_symbols(&mut shards, lost),
                Ok(wrong),
                "{code:?}, stretches of {stretch}"
            );
            assert!(shards == whole, "{code:?}, stretches of {stretch}");
        }
    }
}

#[test]
fn correcting_agrees_with_a_search_for_the_nearest_codeword() {
    for code in
        codes(&[(1, 2), (1, 5), (2, 3)]).into_iter().filter(|code| code.format() != Format::Leopard)
    {
        let (k, m) = (code.data_shards(), code.parity_shards());
        // Column c of this stripe is the codeword of the data c.
        let mut all = Vec::from_iter(
            (0..k + m).map(|j| Vec::from_iter((0..1_u64 << (8 * k)).map(|c| (c >> (8 * j)) as u8))),
        );
        let (data, parity) = all.split_at_mut(k);
        code.encode(data, parity).unwrap();
        for seed in 0..if k == 1 { 200 } else { 24 } {
            let (order, mut random) = (shuffled(seed, k + m), noise(seed));
            let (lost, others) = order.split_at(seed as usize % 3);
            let column = random.next().unwrap() % all[0].len();
            let mut word = Vec::from_iter(all.iter().map(|shard| [shard[column]]));
            order[..seed as usize / 3 % (k + m)]
                .iter()
                .zip(random)
                .for_each(|(&i, x)| word[i][0] ^= x as u8);
            let wrong = |c: usize| {
                others.iter().copied().filter(|&i| all[i][c] != word[i][0]).collect::<Vec<_>>()
            };
            let is_near = |&c: &usize| {
                2 * others.iter().filter(|&&i| all[i][c] != word[i][0]).count() + lost.len() <= m
            };
            let mut mended = word.clone();
            let result = code.correct(&mut mended, lost);
            assert_eq!(code.correct_symbols(&mut word.clone(), lost), result);
            if let Some(nearest) = (0..all[0].len()).find(is_near) {
                let mut expected = wrong(nearest);
                expected.sort_unstable();
                assert_eq!(result, Ok(expected), "{code:?}, seed {seed}");
                assert!(mended.iter().zip(&all).all(|(byte, shard)| byte[0] == shard[nearest]));
            } else {
                assert_eq!(
                    (result, mended),
                    (Err(ReedSolomonError::TooManyWrong { position: 0 }), word)
                );
            }
        }
    }
}

#[test]
fn damage_past_the_capacity_is_an_error_and_nothing_is_written() {
    for code in codes(&[(20, 12)]) {
        let mut shards = stripe(&code, 3000);
        shards[0].fill(0);
        shards[1..9].iter_mut().for_each(|shard| shard[2880] ^= 0x55);
        let damaged = shards.clone();
        let too_many = Err(ReedSolomonError::TooManyWrong { position: 2880 });
        assert_eq!(code.correct(&mut shards, &[]), too_many);
        assert_eq!(code.correct_symbols(&mut shards, &[]), too_many);
        assert!(shards == damaged);
    }
}

#[test]
fn zeroed_shards_of_sparse_data_are_an_error_and_never_other_data() {
    for (k, m, zeroed) in [(10, 4, 3), (4, 2, 2)] {
        let code = ReedSolomon::new(k, m).unwrap();
        for seed in 0..200 {
            let (mut shards, mut random) = (vec![vec![0; 4096]; k + m], noise(seed));
            for shard in (0..k).chain(0..k) {
                let x = random.next().unwrap();
                shards[shard][x % 4096] = (x / 4096 % 255 + 1) as u8;
            }
            let (data, parity) = shards.split_at_mut(k);
            code.encode(data, parity).unwrap();
            shuffled(seed, k + m)[..zeroed].iter().for_each(|&shard| shards[shard].fill(0));
            let damaged = shards.clone();
            let error = code.correct(&mut shards, &[]).unwrap_err();
            assert!(error.to_string().contains("correct_symbols") && shards == damaged);
        }
    }
}

/// There are more wrong bytes than one list of repairs holds.
#[test]
fn a_wrong_byte_at_every_position_is_mended_unless_the_last_is_past_the_capacity() {
    for code in codes(&[(6, 4)]) {
        let (len, whole) = (20_000, stripe(&code, 20_000));
        let mut shards = whole.clone();
        (0..len).for_each(|at| shards[at % 9][at] ^= 0x55);
        let mut worse = shards.clone();
        (0..4).for_each(|shard| worse[shard][len - 1] ^= 1 << shard);
        let before = worse.clone();
        assert!(code.correct_symbols(&mut worse, &[]).is_err() && worse == before, "{code:?}");
        assert_eq!(code.correct_symbols(&mut shards, &[]), Ok(Vec::from_iter(0..9)));
        assert!(shards == whole, "{code:?}");
    }
}

#[test]
fn what_the_other_library_refuses_is_an_error_that_names_the_format() {
    use Format::{Backblaze, IsaL, Leopard, Zfec};
    for (format, k, m) in [
        (Backblaze, 3, 0),
        (Backblaze, 250, 7),
        (IsaL, 256, 1),
        (Zfec, 0, 1),
        (Leopard, 1, 0),
        (Leopard, 4097, 61_440),
        (Leopard, usize::MAX, 1),
    ] {
        let message = ReedSolomon::with_format(format, k, m).unwrap_err().to_string();
        assert!(message.starts_with(&format!("the format {format} takes")), "{message}");
    }
    for (format, length) in [(Backblaze, 0), (Leopard, 0), (Leopard, 3)] {
        let result = ReedSolomon::with_format(format, 1, 1)
            .unwrap()
            .encode(&[vec![0; length]], &mut [vec![0; length]]);
        assert_eq!(result, Err(ReedSolomonError::UnsupportedLength { format, length }));
    }
    let code = ReedSolomon::new(2, 2).unwrap();
    let refusal = |survivors: &[usize], wanted: &[usize]| {
        code.prepare_recovery(survivors, wanted).unwrap_err()
    };
    assert_eq!(refusal(&[0], &[1]), ReedSolomonError::TooManyLost { lost: 3, most: 2 });
    assert_eq!(refusal(&[0, 1], &[1]), ReedSolomonError::Repeated(1));
    assert_eq!(refusal(&[0, 4], &[1]), ReedSolomonError::OutOfRange { shard: 4, count: 4 });
}

#[test]
fn accumulating_each_data_shard_from_zeros_encodes() {
    for backend in Backend::available() {
        for code in Context::new(backend).run(|| codes(&[(10, 4), (3, 9), (64, 64), (290, 3)])) {
            for len in [2, 66, 300, 1200] {
                let (k, whole) = (code.data_shards(), stripe(&code, len));
                let mut parity = vec![vec![0; len]; code.parity_shards()];
                (0..k).rev().for_each(|j| code.accumulate(j, &whole[j], &mut parity).unwrap());
                assert!(parity == whole[k..], "{code:?}, {len} bytes");
            }
        }
    }
}

#[test]
fn updating_long_shards_gives_the_parity_of_the_new_data() {
    for backend in Backend::available() {
        for code in Context::new(backend).run(|| codes(&[(10, 4), (300, 40)])) {
            let (k, mut whole) = (code.data_shards(), stripe(&code, 20_002));
            let (data, parity) = whole.split_at_mut(k);
            let new = data[0].clone();
            code.update(k - 1, &data[k - 1], &new, parity).unwrap();
            data[k - 1] = new;
            let mut expected = vec![vec![0; 20_002]; code.parity_shards()];
            code.encode(data, &mut expected).unwrap();
            assert!(parity == expected, "{code:?}");
        }
    }
}
