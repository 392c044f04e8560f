//! Plonky3's binary fields as a contender, under their own names.

#[path = "../transforms.rs"]
mod transforms;

use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield_benches::{CACHED_LENGTH, Operands};
use nimfield_peers::{Request, serve};
use p3_binary_dft::{LchNtt, PolyBasisNtt};
use p3_binary_field::{
    BinaryField8, BinaryField16, BinaryField32, BinaryField64, BinaryField128, Ghash128, Poly64,
    Rijndael8b, TowerLevel,
};
use p3_field::{Field, PackedValue, PrimeCharacteristicRing, batch_multiplicative_inverse};

fn main() -> io::Result<()> {
    serve(|request| match request.element {
        "PolyBasisNtt" => transforms::time(request, PolyBasisNtt),
        _ if request.operation.starts_with("fft") => {
            transforms::in_any_field!(request, LchNtt::default())
        }
        "BinaryField8" => time(request, |[byte]| BinaryField8::from_repr(byte)),
        "BinaryField16" => time(request, |x| BinaryField16::from_repr(u16::from_le_bytes(x))),
        "BinaryField32" => time(request, |x| BinaryField32::from_repr(u32::from_le_bytes(x))),
        "BinaryField64" => time(request, |x| BinaryField64::from_repr(u64::from_le_bytes(x))),
        "BinaryField128" => time(request, |x| BinaryField128::from_repr(u128::from_le_bytes(x))),
        "Rijndael8b" => time(request, |[byte]| Rijndael8b::from_byte(byte)),
        "Poly64" => time(request, |x| Poly64::new(u64::from_le_bytes(x))),
        "Ghash128" => time(request, Ghash128::from_le_bytes),
        _ => None,
    })
}

/// Mode `slice` is the library's packed or batched call, and `loop` uses its scalar operators.
fn time<F: Field, const BYTES: usize>(
    request: &Request,
    element: impl Fn([u8; BYTES]) -> F,
) -> Option<Duration> {
    let mut operands = Operands::default();
    let (out, a, b) = operands.slices(request.length, element);
    Some(match (request.operation, request.mode) {
        ("mul", "slice") => request.time(|| {
            let (out, rest) = F::Packing::pack_slice_with_suffix_mut(black_box(&mut *out));
            let [a, b] = [a, b].map(F::Packing::pack_slice_with_suffix);
            mul(out, a.0, b.0);
            mul(rest, a.1, b.1);
        }),
        ("mul", "loop") => request.time(|| mul(black_box(&mut *out), a, b)),
        ("add_scaled", "slice") => request.time(|| {
            let (out, c) = (
                F::Packing::pack_slice_mut(black_box(&mut *out)),
                F::Packing::from(black_box(b[0])),
            );
            out.iter_mut().zip(F::Packing::pack_slice(a)).for_each(|(sum, &x)| *sum += x * c);
        }),
        ("sumcheck", mode) => {
            let (mut a, mut b, r) = (a.to_vec(), b.to_vec(), F::Packing::from(a[0]));
            let (a, b) = (F::Packing::pack_slice_mut(&mut a), F::Packing::pack_slice_mut(&mut b));
            request.time(|| match mode {
                "apart" => sumcheck_apart(a, b, r),
                "packed" => sumcheck::<_, 16>(a, b, r),
                _ => sumcheck::<_, 1>(a, b, r),
            })
        }
        ("affine", "loop") => request.time(|| {
            let c = black_box(b[0]);
            black_box(&mut *out).iter_mut().zip(a).zip(b).for_each(|((x, &a), &b)| *x += a * b + c);
        }),
        ("mul", "chain") => {
            request.time(|| black_box(a).iter().fold(F::ONE, |product, &x| product * x))
        }
        ("dot", "loop") => {
            request.time(|| black_box(a).iter().zip(b).map(|(&a, &b)| a * b).sum::<F>())
        }
        ("dot", "slice") => request.time(|| dot(black_box(a), b)),
        ("dot", "packed") => request.time(|| {
            let [a, b] = [black_box(a), b].map(F::Packing::pack_slice_with_suffix);
            dot(a.0, b.0).as_slice().iter().copied().sum::<F>() + dot(a.1, b.1)
        }),
        ("invert", "slice") => request.time(|| batch_multiplicative_inverse(black_box(a))),
        ("invert", "loop") => request.time(|| {
            black_box(&mut *out).iter_mut().for_each(|x| *x = x.try_inverse().unwrap_or(F::ZERO));
        }),
        _ => return None,
    })
}

#[inline(always)]
fn mul<R: PrimeCharacteristicRing + Copy>(out: &mut [R], a: &[R], b: &[R]) {
    out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a * b);
}

/// `dot_product` reduces once, and takes its length as a constant.
#[inline(always)]
fn dot<R: PrimeCharacteristicRing + Copy>(mut a: &[R], mut b: &[R]) -> R {
    #[inline(always)]
    fn take<R: PrimeCharacteristicRing + Copy, const N: usize>(a: &mut &[R], b: &mut &[R]) -> R {
        let ((x, x_rest), (y, y_rest)) = (a.as_chunks::<N>(), b.as_chunks::<N>());
        (*a, *b) = (x_rest, y_rest);
        x.iter().zip(y).fold(R::ZERO, |sum, (x, y)| sum + R::dot_product(x, y))
    }
    let (a, b) = (&mut a, &mut b);
    take::<R, CACHED_LENGTH>(a, b) + take::<R, 64>(a, b) + take::<R, 8>(a, b) + take::<R, 1>(a, b)
}

/// Our prover's method on packed values: each round binds and sums in one pass, and reduces once in
/// `N` products. The last few rounds, which are too short for that, are left out.
fn sumcheck<R: PrimeCharacteristicRing + Copy, const N: usize>(a: &mut [R], b: &mut [R], r: R) {
    let (mut a, mut b, mut is_first) = (a.as_chunks_mut::<N>().0, b.as_chunks_mut::<N>().0, true);
    while a.len() >= 4 {
        let (len, mut sums) = (if is_first { a.len() } else { a.len() / 2 }, [R::ZERO; 3]);
        for i in 0..len / 2 {
            let line = |table: &mut [[R; N]]| {
                for at in [i, len / 2 + i].into_iter().filter(|_| !is_first) {
                    let upper = table[len + at];
                    table[at].iter_mut().zip(upper).for_each(|(x, y)| *x += (*x + y) * r);
                }
                std::array::from_fn(|j| table[i][j] + table[len / 2 + i][j])
            };
            sums[2] += R::dot_product::<N>(&line(a), &line(b));
            sums[0] += R::dot_product(&a[i], &b[i]);
            if is_first {
                sums[1] += R::dot_product(&a[len / 2 + i], &b[len / 2 + i]);
            }
        }
        black_box(sums);
        (a, b, is_first) = (&mut a[..len], &mut b[..len], false);
    }
}

/// Two dot products and then two folds in each round. The last few rounds are left out.
fn sumcheck_apart<R: PrimeCharacteristicRing + Copy>(a: &mut [R], b: &mut [R], r: R) {
    let (mut a, mut b) = (a.as_chunks_mut::<16>().0, b.as_chunks_mut::<16>().0);
    while a.len() >= 2 {
        let ((a0, a1), (b0, b1)) = (a.split_at_mut(a.len() / 2), b.split_at_mut(b.len() / 2));
        let slope = |low: &[R; 16], high: &[R; 16]| std::array::from_fn(|j| low[j] + high[j]);
        let mut sums = [R::ZERO; 2];
        for i in 0..a0.len() {
            sums[0] += R::dot_product(&a0[i], &b0[i]);
            sums[1] += R::dot_product::<16>(&slope(&a0[i], &a1[i]), &slope(&b0[i], &b1[i]));
        }
        black_box(sums);
        for (low, high) in [(&mut *a0, a1), (&mut *b0, b1)] {
            let pairs = low.as_flattened_mut().iter_mut().zip(high.as_flattened());
            pairs.for_each(|(x, &y)| *x += (*x + y) * r);
        }
        (a, b) = (a0, b0);
    }
}
