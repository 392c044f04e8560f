//! Plonky3's binary fields as a contender, under their own names.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield_benches::{CACHED_LENGTH, Operands};
use nimfield_peers::{Request, random_words, serve};
use p3_binary_dft::{AdditiveNtt, LchNtt, PolyBasisNtt};
use p3_binary_field::{
    BinaryField8, BinaryField16, BinaryField32, BinaryField64, BinaryField128, Ghash128, Poly64,
    Rijndael8b, TowerLevel,
};
use p3_field::{Field, PackedValue, PrimeCharacteristicRing, batch_multiplicative_inverse};
use p3_matrix::dense::RowMajorMatrix;

fn main() -> io::Result<()> {
    serve(|request| match request.element {
        _ if request.operation.starts_with("fft") => time_any_fft(request),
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

/// In place, like ours: the vector moves into the call and back.
fn time_fft<F: TowerLevel>(
    request: &Request,
    ntt: impl AdditiveNtt<F>,
    element: impl Fn(u128) -> F,
) -> Option<Duration> {
    let columns = request.operation.strip_prefix("fft")?.parse().ok()?;
    let words =
        random_words(1).zip(random_words(2)).map(|(a, b)| u128::from(a) << 64 | u128::from(b));
    let mut xs = Vec::from_iter(words.map(element).take(request.length));
    Some(
        request.time(|| {
            xs = ntt.ntt_batch(RowMajorMatrix::new(std::mem::take(&mut xs), columns)).values
        }),
    )
}

fn time_any_fft(request: &Request) -> Option<Duration> {
    match request.element {
        "BinaryField32" => {
            time_fft(request, LchNtt::default(), |x| BinaryField32::from_repr(x as u32))
        }
        "BinaryField64" => {
            time_fft(request, LchNtt::default(), |x| BinaryField64::from_repr(x as u64))
        }
        "BinaryField128" => time_fft(request, LchNtt::default(), BinaryField128::from_repr),
        "PolyBasisNtt" => time_fft(request, PolyBasisNtt::default(), BinaryField128::from_repr),
        "Poly64" => time_fft(request, LchNtt::default(), |x| Poly64::new(x as u64)),
        "Ghash128" => {
            time_fft(request, LchNtt::default(), |x| Ghash128::from_le_bytes(x.to_le_bytes()))
        }
        _ => None,
    }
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
            let out = F::Packing::pack_slice_mut(black_box(&mut *out));
            mul(out, F::Packing::pack_slice(a), F::Packing::pack_slice(b));
        }),
        ("mul", "loop") => request.time(|| mul(black_box(&mut *out), a, b)),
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
        // `dot_product` reduces once, and takes its length as a constant.
        ("dot", "slice") => {
            let (a, b): (&[F; CACHED_LENGTH], _) = (a.try_into().ok()?, b.try_into().ok()?);
            request.time(|| F::dot_product(black_box(a), b))
        }
        ("dot", "packed") => request.time(|| {
            let (a, _) = F::Packing::pack_slice(black_box(a)).as_chunks::<64>();
            let (b, _) = F::Packing::pack_slice(b).as_chunks::<64>();
            let sums: F::Packing =
                a.iter().zip(b).map(|(a, b)| F::Packing::dot_product(a, b)).sum();
            sums.as_slice().iter().copied().sum::<F>()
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
