//! Erasure codes and the FFT on one thread: nimfield's or, in mode `peer`, reed-solomon-simd's.
//!
//! A code's type is its shape, such as `10+4`, and its length is that of a shard.

use std::collections::HashMap;
use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield::{Backend, Nim64, ReedSolomon, fft};
use nimfield_peers::{Request, random_elements, random_words, serve};
use reed_solomon_simd::{ReedSolomonDecoder, ReedSolomonEncoder};

fn main() -> io::Result<()> {
    let mut stripes = HashMap::new();
    serve(|request| {
        if request.operation == "fft" {
            let mut xs = random_elements::<Nim64>(1, request.length);
            return Some(request.time(|| fft::forward(black_box(&mut xs), Nim64::ZERO)));
        }
        let (k, m) = request.element.split_once('+')?;
        let shape @ (k, m, len) = (k.parse().ok()?, m.parse().ok()?, request.length);
        stripes.entry(shape).or_insert_with(|| Stripe::new(k, m, len)).time(request)
    })
}

struct Stripe {
    k: usize,
    m: usize,
    /// The shards, laid out as in `native/serve.hpp`.
    pool: Vec<u8>,
    encoder: ReedSolomonEncoder,
    decoder: ReedSolomonDecoder,
}

impl Stripe {
    fn new(k: usize, m: usize, len: usize) -> Self {
        let bytes = random_words(1).flat_map(u64::to_le_bytes);
        Self {
            k,
            m,
            pool: bytes.take((k + m) * (len + 64) + 64).collect(),
            encoder: ReedSolomonEncoder::new(k, m, len).expect("a supported shape"),
            decoder: ReedSolomonDecoder::new(k, m, len).expect("a supported shape"),
        }
    }

    /// A rebuild takes as long whether or not the parity is right.
    fn time(&mut self, request: &Request) -> Option<Duration> {
        let (k, m, start) = (self.k, self.m, self.pool.as_ptr().align_offset(64));
        let shards = self.pool[start..].chunks_exact_mut(request.length + 64).take(k + m);
        let mut shards = Vec::from_iter(shards.map(|shard| &mut shard[..request.length]));
        let count = if request.operation == "rebuild_half" { m / 2 } else { m };
        let is_lost = |shard: &usize| *shard < k && shard.is_multiple_of(k / count);
        let lost = Vec::from_iter((0..k).filter(is_lost).take(count));
        if request.mode == "peer" {
            let kept =
                Vec::from_iter((0..k + m).filter(|i| lost.binary_search(i).is_err()).take(k));
            return Some(time_peer(request, &mut self.encoder, &mut self.decoder, &shards, &kept));
        }
        let backend =
            if request.mode == "slice" { Backend::detect() } else { request.mode.parse().ok()? };
        let code = ReedSolomon::with_backend(backend, k, m).ok()?;
        Some(if request.operation == "encode" {
            let (data, parity) = shards.split_at_mut(k);
            request.time(|| code.encode(black_box(&*data), parity).expect("equal shards"))
        } else {
            request.time(|| code.reconstruct(black_box(&mut shards), &lost).expect("few losses"))
        })
    }
}

/// Its coders are kept from call to call, and its results are left in its own buffers.
fn time_peer(
    request: &Request,
    encoder: &mut ReedSolomonEncoder,
    decoder: &mut ReedSolomonDecoder,
    shards: &[&mut [u8]],
    kept: &[usize],
) -> Duration {
    let k = kept.len();
    if request.operation == "encode" {
        return request.time(|| {
            shards[..k]
                .iter()
                .for_each(|shard| encoder.add_original_shard(shard).expect("it fits"));
            black_box(encoder.encode().expect("every shard is in"));
        });
    }
    request.time(|| {
        for &i in kept {
            match i.checked_sub(k) {
                None => decoder.add_original_shard(i, &shards[i]),
                Some(parity) => decoder.add_recovery_shard(parity, &shards[i]),
            }
            .expect("it fits");
        }
        black_box(decoder.decode().expect("enough shards are in"));
    })
}
