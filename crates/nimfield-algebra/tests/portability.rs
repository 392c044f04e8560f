//! What must come out the same on every back end and byte order. Emulators run this suite too.
//!
//! `NIMFIELD_BACKENDS` may list the back ends to test.

#![cfg_attr(
    target_family = "wasm",
    feature(custom_test_frameworks),
    test_runner(nimfield_wasm_tests::run)
)]

use nimfield::bulk::Context;
use nimfield::{Format, Matrix, ReedSolomon, fft};
use nimfield_core::{Backend, Field, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128, slice};
use nimfield_oracle::{nim_mul, samples};
use sha2::{Digest, Sha256};

fn backends() -> Vec<Backend> {
    let listed = |names: String| names.split(',').map(|name| name.parse().unwrap()).collect();
    std::env::var("NIMFIELD_BACKENDS").map_or_else(|_| Backend::available().collect(), listed)
}

/// Byte i of the data is the top byte of (i + 1)² times 2^64 / φ, so that no library decides it.
fn data(shards: usize, len: usize) -> Vec<Vec<u8>> {
    let byte = |i: usize| ((i as u64 + 1).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8;
    (0..shards).map(|shard| (shard * len..(shard + 1) * len).map(byte).collect()).collect()
}

/// Encodes into buffers at every alignment, between guards.
fn parity(backend: Backend, data: &[Vec<u8>], count: usize) -> Vec<Vec<u8>> {
    let len = data[0].len();
    let mut buffer = vec![0x5a; count * (len + 1) + 1];
    let mut parity = Vec::from_iter(buffer[1..].chunks_mut(len + 1).map(|shard| &mut shard[..len]));
    ReedSolomon::with_backend(backend, data.len(), count)
        .unwrap()
        .encode(data, &mut parity)
        .unwrap();
    let parity = parity.into_iter().map(|shard| shard.to_vec()).collect();
    assert!(buffer.iter().step_by(len + 1).all(|&guard| guard == 0x5a));
    parity
}

/// One symbol, straight from the definition in the manual.
fn reference(data: &[Vec<u8>], count: usize, shard: usize, place: usize) -> Vec<u8> {
    let size = if data.len() + count <= 256 { 1 } else { 2 };
    let q = 1_u128 << (8 * size);
    let terms = data.iter().zip(0..).map(|(bytes, j)| {
        let symbol =
            bytes[place * size..][..size].iter().rfold(0, |sum, &b| sum << 8 | u128::from(b));
        let divisor = (q - 1 - shard as u128) ^ j;
        let inverse = Nim16::from_low_bits(divisor).inverse().unwrap().get().into();
        assert_eq!(nim_mul(inverse, divisor), 1);
        nim_mul(symbol, inverse)
    });
    terms.fold(0, |sum, term| sum ^ term).to_le_bytes()[..size].to_vec()
}

/// The shape, the length and the SHA-256 of the parity. These must never change.
const PINNED: [(usize, usize, usize, &str); 7] = [
    (10, 4, 1001, "5e648820858f71d09cdb2e1e9277fb67e9eaa1b13f324b23cc836fc687c4f671"),
    (70, 13, 301, "3a84baa893943491b728d98cb18bd4015112564d2676498d043d4a51025f09cf"),
    (128, 128, 129, "c9d030ee219bc6dfccde39e0d364c3f6c5b88a721986df0101c052135fbcb188"),
    (99, 157, 65, "71f1230e3c9e072a00188490e0974f1cd6d8c4109a0b84b81bbb85f94455d220"),
    (256, 1, 66, "3903ab284d44379e74aa60b4d671e0422249baca6dd44cbadf38ba46fafaca3f"),
    (1000, 200, 130, "6fab446a760fc7fd7d3030359b5d1d80fd584cb38e96ad1370d5c4027564ef0b"),
    (5, 300, 4100, "6a13b459986a97fc8717f196407f41d56bfe852c853e7bbce4e127c2418addb7"),
];

#[test]
fn the_parity_follows_its_definition_and_never_changes() {
    for (k, m, len, hash) in PINNED {
        let (data, size) = (data(k, len), if k + m <= 256 { 1 } else { 2 });
        let first = parity(backends()[0], &data, m);
        for (shard, place) in [(0, 0), (m / 2, 17), (m - 1, len / size - 1)] {
            assert_eq!(first[shard][place * size..][..size], reference(&data, m, shard, place));
        }
        let digest =
            String::from_iter(Sha256::digest(first.concat()).iter().map(|b| format!("{b:02x}")));
        assert_eq!(digest, hash, "{k} + {m}");
        for backend in backends() {
            assert!(parity(backend, &data, m) == first, "{k} + {m} on {backend}");
            let whole = [&data[..], &first].concat();
            let (mut shards, lost) = (whole.clone(), Vec::from_iter((0..k + m).step_by(2).take(m)));
            lost.iter().for_each(|&shard| shards[shard].fill(0));
            ReedSolomon::with_backend(backend, k, m)
                .unwrap()
                .reconstruct(&mut shards, &lost)
                .unwrap();
            assert!(shards == whole, "{k} + {m} rebuilt on {backend}");
        }
    }
}

#[test]
fn shares_added_and_updated_give_the_same_parity() {
    for (k, m, len) in [(2, 1, 7), (2, 2, 100), (3, 7, 1100)] {
        let data = data(k, len);
        for backend in backends() {
            let code = ReedSolomon::with_backend(backend, k, m).unwrap();
            let mut sums = vec![vec![0; len]; m];
            (0..k).for_each(|shard| code.accumulate(shard, &data[0], &mut sums).unwrap());
            (1..k).for_each(|shard| code.update(shard, &data[0], &data[shard], &mut sums).unwrap());
            assert!(sums == parity(backend, &data, m), "{k} + {m} on {backend}");
        }
    }
}

/// SHA-256 of the parity that ISA-L 2.32, zfec 1.6, reed-solomon-erasure 6 and reed-solomon-simd 3.1 give.
#[test]
fn the_parity_of_other_libraries_never_changes() {
    let shapes = [
        (1, 1, 2),
        (10, 4, 1090),
        (3, 9, 66),
        (32, 32, 512),
        (128, 128, 130),
        (200, 55, 70),
        (37, 91, 300),
    ];
    for (format, hash) in [
        (Format::IsaL, "32d9c75042815dd3c30c66961e80282fd9ede6fc55a09f0a9897718a99d19748"),
        (Format::Zfec, "6e5416eb76ffa52c227c854bcac3c204fee213c59726ada2f5ae4650ea4b7d3b"),
        (Format::Backblaze, "ba50a5421c1ee70faa953ae0ca87bca40cf542fb7a4d60e51c83d42a1c8ed098"),
        (Format::Leopard, "93179cb9f11540ee64f8066dea20b7379b06742157af7c5d6f85d0b3f361cb68"),
    ] {
        for backend in backends() {
            let mut hasher = Sha256::new();
            for (k, m, len) in shapes {
                let shard = |j: usize| {
                    Vec::from_iter(
                        (0..len).map(|t| ((j * 151 + t * t * 7 + t * j + 13) % 251) as u8),
                    )
                };
                let code =
                    Context::new(backend).run(|| ReedSolomon::with_format(format, k, m)).unwrap();
                let mut parity = vec![vec![0; len]; m];
                code.encode(&Vec::from_iter((0..k).map(shard)), &mut parity).unwrap();
                hasher.update(parity.concat());
            }
            let digest = String::from_iter(hasher.finalize().iter().map(|b| format!("{b:02x}")));
            assert_eq!(digest, hash, "{format} on {backend}");
        }
    }
}

#[test]
fn a_full_code_follows_the_definition_where_data_and_parity_meet() {
    let data = data(65_533, 2);
    let parity = parity(backends()[0], &data, 3);
    assert_eq!(parity[2], reference(&data, 3, 2, 0));
}

#[test]
fn every_length_and_band_of_a_small_code_matches_scalar_arithmetic() {
    for (backend, len) in backends()
        .into_iter()
        .flat_map(|on| (0..70).chain([255, 256, 257, 1300]).map(move |len| (on, len)))
    {
        let (data, count) = (data(3, len), 1 + len % 11);
        for (i, shard) in parity(backend, &data, count).iter().enumerate() {
            let term = |place: usize, j: usize| {
                Nim8::new(data[j][place]) / Nim8::new((255 - i as u8) ^ j as u8)
            };
            let expected = (0..len).map(|place| (0..3).map(|j| term(place, j)).sum::<Nim8>().get());
            assert!(shard.iter().copied().eq(expected), "{len} bytes on {backend}");
        }
    }
}

fn random<T: Field>(seed: u64, len: usize) -> Vec<T> {
    samples(T::BITS, seed).map(T::from_low_bits).take(len).collect()
}

#[test]
fn a_transform_evaluates_on_every_back_end() {
    fn check<T: Field>(len: usize) {
        let (coefficients, offset) =
            (random::<T>(1, len), T::from_low_bits((u128::MAX / 7) << len.ilog2()));
        let mut in_basis = coefficients.clone();
        fft::from_monomial(&mut in_basis);
        for (backend, offset) in backends().into_iter().flat_map(|on| [(on, T::ZERO), (on, offset)])
        {
            let mut xs = in_basis.clone();
            Context::new(backend).run(|| fft::forward(&mut xs, offset));
            for (i, &value) in xs.iter().enumerate() {
                assert_eq!(
                    value,
                    slice::evaluate(&coefficients, offset + T::from_low_bits(i as u128))
                );
            }
            Context::new(backend).run(|| fft::inverse(&mut xs, offset));
            assert!(xs == in_basis, "{backend}");
        }
    }
    check::<Nim8>(256);
    check::<Nim16>(1024);
    check::<Nim32>(256);
    check::<Nim64>(512);
    check::<Nim128>(128);
}

/// Rows of whole blocks, of less than one and of awkward lengths, with twiddles of every width.
#[test]
fn a_plan_transforms_each_column_as_the_portable_back_end_does() {
    fn check<T: Field>() {
        let whole = [(2, 1), (16, 64), (64, 2), (256, 8)];
        let awkward = [(2, 70), (8, 41), (32, 3), (64, 13), (128, 3), (128, 7), (256, 20)];
        for (rows, width) in whole.into_iter().chain(awkward) {
            let start = random::<T>(1, rows * width);
            for offset in [0, 0x1a7, 0x9e37_79b9, u128::MAX / 7] {
                let offset = T::from_low_bits(offset << rows.ilog2());
                let transformed = |backend, mut xs: Vec<T>| {
                    fft::Plan::with_backend(backend, rows)
                        .unwrap()
                        .forward(&mut xs, offset)
                        .unwrap();
                    xs
                };
                let last = |xs: &[T]| Vec::from_iter(xs.chunks(width).map(|row| row[width - 1]));
                let expected = transformed(Backend::portable(), start.clone());
                assert!(last(&expected) == transformed(Backend::portable(), last(&start)));
                for backend in backends().into_iter().filter(|&it| it != Backend::portable()) {
                    let mut xs = transformed(backend, start.clone());
                    assert!(xs == expected, "{rows} by {width} from {offset} on {backend}");
                    fft::Plan::with_backend(backend, rows)
                        .unwrap()
                        .inverse(&mut xs, offset)
                        .unwrap();
                    assert!(xs == start, "back, {rows} by {width} from {offset} on {backend}");
                }
            }
        }
    }
    check::<Nim8>();
    check::<Nim32>();
    check::<Nim128>();
    check::<Gf64>();
    check::<Gf128>();
}

#[test]
fn a_transpose_swaps_the_indices_on_every_back_end() {
    fn check<T: Field>() {
        // Every count of rows in a lane, both ways round, with and without a last tile that overlaps.
        let narrow = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17].map(|few| [few, 256 + few * few]);
        for [m, n] in narrow.into_iter().chain([[70, 131], [63, 63], [64, 64], [65, 5]]) {
            let a = Matrix::new(m, n, random::<T>(1, m * n)).unwrap();
            let expected = Matrix::from_fn(n, m, |j, i| a[(i, j)]).unwrap();
            for backend in backends() {
                let both = Context::new(backend).run(|| [a.transpose(), expected.transpose()]);
                assert!(both[0] == expected && both[1] == a, "{m} by {n} on {backend}");
            }
        }
    }
    check::<Nim8>();
    check::<Nim16>();
    check::<Nim32>();
    check::<Nim64>();
    check::<Nim128>();
}

/// Tall matrices are multiplied as their transposes, in bands. Some of these end in a short one.
#[test]
fn a_narrow_product_is_its_dot_products_on_every_back_end() {
    fn check<T: Field>() {
        for [m, k, n] in [[47, 40, 3], [70, 33, 2], [4100, 3, 2], [600, 21, 1], [1030, 1, 5]] {
            let a = Matrix::new(m, k, random::<T>(2, m * k)).unwrap();
            let b = Matrix::new(k, n, random::<T>(3, k * n)).unwrap();
            let entry = |i, j| (0..k).map(|l| a[(i, l)] * b[(l, j)]).sum();
            let expected = Matrix::from_fn(m, n, entry).unwrap();
            for backend in backends() {
                let product = Context::new(backend).run(|| &a * &b);
                assert!(product == expected, "{m} by {k} by {n} on {backend}");
            }
        }
    }
    check::<Nim8>();
    check::<Nim16>();
    check::<Nim64>();
}

/// Large enough for the byte kernel, on the detected back end.
#[test]
fn a_matrix_product_is_its_dot_products() {
    fn check<T: Field>() {
        let (rows, depth, columns) = (131, 133, 259);
        let a = Matrix::new(rows, depth, random::<T>(2, rows * depth)).unwrap();
        let b = Matrix::new(depth, columns, random::<T>(3, depth * columns)).unwrap();
        // Freivalds's check, twice, since one vector of bytes would miss one fault in 256.
        let product = a.try_mul(&b).unwrap();
        let times =
            |m: &Matrix<T>, x: &[T]| Vec::from_iter((0..m.rows()).map(|i| slice::dot(m.row(i), x)));
        for x in [4, 5]
            .map(|seed| Vec::from_iter(random::<T>(seed, columns).iter().map(|&x| x.max(T::ONE))))
        {
            assert!(times(&product, &x) == times(&a, &times(&b, &x)));
        }
    }
    check::<Nim8>();
    check::<Nim16>();
    check::<Nim32>();
    check::<Nim64>();
    check::<Nim128>();
    check::<Gf64>();
    check::<Gf128>();
}
