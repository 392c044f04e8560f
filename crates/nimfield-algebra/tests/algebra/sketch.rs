//! Sketches, against sums of the oracle's powers.

use std::collections::BTreeSet;

use nimfield::{Minisketch, Sketch, SketchError, SketchId};
use nimfield_oracle::{polynomial_mul, samples};

trait Id: SketchId + TryFrom<u64> {
    const BITS: u32 = 8 * size_of::<Self>() as u32;

    fn of(value: u64) -> Self {
        Self::try_from(value & u64::MAX >> (64 - Self::BITS)).ok().unwrap()
    }
}

impl Id for u32 {}
impl Id for u64 {}

macro_rules! at_both_widths {
    ($($name:ident),+) => {$(
        #[test]
        fn $name() {
            checks::$name::<u32>();
            checks::$name::<u64>();
        }
    )+};
}

at_both_widths!(
    each_method_gives_the_sums_of_odd_powers,
    a_set_is_decoded_up_to_the_capacity_and_refused_past_it,
    ids_with_a_pattern_are_decoded_or_refused,
    a_merge_is_the_difference_at_the_lesser_capacity,
    most_bounds_a_minisketch_and_zero_is_refused,
    any_bytes_decode_to_ids_with_those_bytes_or_to_an_error,
    bytes_of_no_sketch_are_refused
);

/// Distinct, ascending and not zero.
fn hashed<I: Id>(count: usize, seed: u64) -> Vec<I> {
    let (mut ids, mut state) = (BTreeSet::new(), seed);
    while ids.len() < count {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        ids.insert(I::of(state ^ state >> 32).max(I::of(1)));
    }
    ids.into_iter().collect()
}

fn sketch_of<I: Id>(capacity: usize, ids: &[I]) -> Sketch<I> {
    let mut sketch = Sketch::new(capacity);
    sketch.toggle(ids);
    sketch
}

fn minisketch_of<I: Id>(capacity: usize, ids: &[I]) -> Minisketch<I> {
    let mut sketch = Minisketch::new(capacity);
    sketch.toggle(ids).unwrap();
    sketch
}

mod checks {
    use super::*;

    pub fn each_method_gives_the_sums_of_odd_powers<I: Id>() {
        let times = |a, b| polynomial_mul(I::BITS, if I::BITS == 32 { 0x8d } else { 0x1b }, a, b);
        let edges = samples(I::BITS, 1).map(|id| I::of(id as u64)).filter(|&id| id != I::of(0));
        let ids = Vec::from_iter(edges.take(300));
        for count in [1, 2, 17, 300] {
            let mut sums = [0; 300];
            for id in ids[..count].iter().map(|&id| u128::from(id.into())) {
                let (mut power, square) = (id, times(id, id));
                for sum in &mut sums {
                    (*sum, power) = (*sum ^ power, times(power, square));
                }
            }
            let bytes = sums.map(|sum| sum.to_le_bytes()[..size_of::<I>()].to_vec()).concat();
            for capacity in (0..18).chain([47, 48, 49, 145, 257, 300]) {
                let found = minisketch_of(capacity, &ids[..count]).to_bytes();
                assert!(found == bytes[..capacity * size_of::<I>()], "{count} ids in {capacity}");
            }
        }
        // The tree, against single ids.
        for (capacity, count) in [(3000, 1000), (2048, 4065), (1500, 9000)] {
            let (ids, mut singly) = (hashed::<I>(count, 2), Minisketch::new(capacity));
            ids.iter().for_each(|&id| singly.toggle(&[id]).unwrap());
            assert!(minisketch_of(capacity, &ids) == singly, "{count} ids in {capacity}");
        }
    }

    pub fn a_set_is_decoded_up_to_the_capacity_and_refused_past_it<I: Id>() {
        for capacity in (0_usize..10).chain([20, 33, 130]) {
            for count in [0, 1, capacity / 2, capacity, capacity + 1, capacity + 2, 3 * capacity] {
                for mut ids in [hashed::<I>(count, 3), hashed(count, 4)] {
                    if ids.first().is_some_and(|&id| id.into() % 2 == 0) {
                        ids[0] = I::of(0);
                    }
                    let sent = sketch_of(capacity, &ids).to_bytes();
                    let too_many = SketchError::TooManyIds { most: capacity };
                    let expected = if count <= capacity { Ok(ids) } else { Err(too_many) };
                    assert_eq!(Sketch::from_bytes(&sent).unwrap().decode(), expected);
                }
            }
        }
    }

    pub fn ids_with_a_pattern_are_decoded_or_refused<I: Id>() {
        // Runs are subspaces and their cosets. In these moduli, the last ids lie in a subfield.
        let times = |a, b| polynomial_mul(I::BITS, if I::BITS == 32 { 0x8d } else { 0x1b }, a, b);
        let norm = |x| {
            (0..I::BITS / 8)
                .fold((1, x), |(all, x), _| (times(all, x), (0..8).fold(x, |x, _| times(x, x))))
                .0
        };
        let subfield = BTreeSet::from_iter((1..60).map(|x| norm(x) as u64));
        for ids in [0..64, 1..256, 3072..3200, 1 << 31..(1 << 31) + 32]
            .map(BTreeSet::from_iter)
            .into_iter()
            .chain([subfield])
        {
            let ids = Vec::from_iter(ids.into_iter().map(I::of));
            assert_eq!(sketch_of(ids.len(), &ids).decode().as_ref(), Ok(&ids));
            for capacity in [0, 1, 7, ids.len() - 1] {
                assert_eq!(
                    sketch_of(capacity, &ids).decode(),
                    Err(SketchError::TooManyIds { most: capacity })
                );
            }
        }
        assert_eq!(
            minisketch_of(100, &Vec::from_iter((1..256).map(I::of))).decode(100),
            Ok(vec![])
        );
    }

    pub fn a_merge_is_the_difference_at_the_lesser_capacity<I: Id>() {
        let ids = hashed::<I>(500, 5);
        let (ours, theirs) = (sketch_of(20, &ids[..495]), sketch_of(9, &ids[4..]));
        for (mut first, second) in [(ours.clone(), &theirs), (theirs.clone(), &ours)] {
            first.merge(second);
            assert_eq!(
                (first.capacity(), first.decode()),
                (9, Ok([&ids[..4], &ids[495..]].concat()))
            );
        }
        assert_eq!(sketch_of(9, &[&ids[..], &ids[1..]].concat()), sketch_of(9, &ids[..1]));
    }

    pub fn most_bounds_a_minisketch_and_zero_is_refused<I: Id>() {
        let (ids, mut sketch) = (hashed::<I>(5, 6), Minisketch::new(8));
        assert_eq!(
            sketch.toggle(&[ids[0], I::of(0), I::of(0)]),
            Err(SketchError::ZeroId { index: 1 })
        );
        sketch.toggle(&ids).unwrap();
        assert_eq!(sketch.decode(4), Err(SketchError::TooManyIds { most: 4 }));
        assert_eq!([5, usize::MAX].map(|most| sketch.decode(most)), [Ok(ids.clone()), Ok(ids)]);
    }

    pub fn any_bytes_decode_to_ids_with_those_bytes_or_to_an_error<I: Id>() {
        let (mut words, mut decoded) = (samples(I::BITS, 7), 0);
        for capacity in (0..600).map(|round| 1 + round % 6) {
            let word = |word: u128| word.to_le_bytes().into_iter().take(size_of::<I>());
            let bytes = Vec::from_iter(words.by_ref().take(capacity).flat_map(word));
            let sketch = Minisketch::<I>::from_bytes(&bytes).unwrap();
            assert_eq!(sketch.to_bytes(), bytes);
            if let Ok(ids) = sketch.decode(capacity) {
                assert!(ids.is_sorted_by(|a, b| a < b) && minisketch_of(capacity, &ids) == sketch);
                decoded += 1;
            }
        }
        assert!((100..400).contains(&decoded), "{decoded}");
    }

    pub fn bytes_of_no_sketch_are_refused<I: Id>() {
        let (bytes, bits) = (sketch_of::<I>(2, &[]).to_bytes(), I::BITS);
        for found in (0..bytes.len()).filter(|&len| len < 16 || len % size_of::<I>() != 0) {
            assert_eq!(
                Sketch::<I>::from_bytes(&bytes[..found]),
                Err(SketchError::Length { found, bits })
            );
        }
        assert_eq!(
            Minisketch::<I>::from_bytes(&[0; 9]),
            Err(SketchError::Length { found: 9, bits })
        );
        assert_eq!(Sketch::<I>::from_bytes(&[0; 32]), Err(SketchError::NotASketch));
        let either =
            Sketch::<u32>::from_bytes(&bytes).err().xor(Sketch::<u64>::from_bytes(&bytes).err());
        assert_eq!(either, Some(SketchError::OtherWidth { bits }));
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "takes minutes there")]
fn a_large_sketch_gives_few_ids_and_many() {
    for count in [5, 4200] {
        let ids = hashed::<u32>(count, 8);
        assert!(sketch_of(8200, &ids).decode() == Ok(ids));
    }
}

#[test]
fn the_bytes_of_a_narrow_sketch_stay() {
    // SplitMix64 gives 0xe220a8397b1dcdaf for the seed 0, and 0x910a2dec89025cc1 for 1.
    let check = (0xe220_a839_7b1d_cdaf_u64 ^ 0x910a_2dec_8902_5cc1).to_le_bytes();
    assert_eq!(
        sketch_of::<u32>(1, &[0, 1]).to_bytes(),
        [b"nimske32", &check[..], &[1, 0, 0, 0]].concat()
    );
}

#[test]
fn a_capacity_has_a_sum_for_the_bits_that_the_factorial_lacks() {
    for (most, error_bits) in (0..=34).flat_map(|most| (0..200).map(move |bits| (most, bits))) {
        let lacking = u32::saturating_sub(error_bits, (1..=most as u128).product::<u128>().ilog2());
        assert_eq!(
            Minisketch::<u32>::capacity_for(most, error_bits),
            most + lacking.div_ceil(32) as usize
        );
        assert_eq!(
            Minisketch::<u64>::capacity_for(most, error_bits),
            most + lacking.div_ceil(64) as usize
        );
    }
    assert_eq!(Minisketch::<u32>::capacity_for(usize::MAX, 256), usize::MAX);
}
