//! Plonky3's binary fields as a contender. Its tower is another basis of the same fields.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield_peers::{Request, pool_length, random_words, serve, three_slices};
use p3_binary_field::{
    BinaryField8, BinaryField16, BinaryField32, BinaryField64, Poly64, TowerLevel,
};
use p3_field::{Field, PackedValue, batch_multiplicative_inverse};

fn main() -> io::Result<()> {
    serve(|request| match request.element {
        "Nim8" => time(request, |word| BinaryField8::from_repr(word as u8)),
        "Nim16" => time(request, |word| BinaryField16::from_repr(word as u16)),
        "Nim32" => time(request, |word| BinaryField32::from_repr(word as u32)),
        "Nim64" => time(request, BinaryField64::from_repr),
        "Gf64" => time(request, Poly64::new),
        _ => None,
    })
}

fn time<F: Field>(request: &Request, element: impl Fn(u64) -> F) -> Option<Duration> {
    let mut pool =
        Vec::from_iter(random_words(0).map(element).take(pool_length::<F>(request.length)));
    let [a, b, out] = three_slices(&mut pool, request.length);
    let (a, b) = (&*a, &*b);
    Some(match (request.operation, request.mode) {
        // A field with no packing is its own, so this is also the plain loop.
        ("mul", "slice" | "loop") => request.time(|| {
            let out = F::Packing::pack_slice_mut(black_box(&mut *out));
            let pairs = F::Packing::pack_slice(a).iter().zip(F::Packing::pack_slice(b));
            out.iter_mut().zip(pairs).for_each(|(out, (&a, &b))| *out = a * b);
        }),
        ("mul", "chain") => {
            request.time(|| black_box(a).iter().fold(b[0], |product, &x| product * x))
        }
        ("dot", "loop") => {
            request.time(|| black_box(a).iter().zip(b).map(|(&a, &b)| a * b).sum::<F>())
        }
        // `dot_product` reduces once, and takes its length as a constant.
        ("dot", "slice") => {
            let (a, b): (&[F; 4096], &[F; 4096]) = (a.try_into().ok()?, b.try_into().ok()?);
            request.time(|| F::dot_product(black_box(a), b))
        }
        ("invert", "slice") => request.time(|| batch_multiplicative_inverse(black_box(a))),
        ("invert", "loop") => request.time(|| {
            black_box(&mut *out).iter_mut().for_each(|x| *x = x.try_inverse().unwrap_or(F::ZERO));
        }),
        _ => return None,
    })
}
