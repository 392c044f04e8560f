//! Erasure codes and transforms: nimfield's, or in the modes `simd` and `commonware`, those crates'.
//!
//! A code's type is its shape, such as `10+4`, and its length is that of a shard. A transform's
//! operation is `fft` and its number of columns. Only the mode `bulk` takes several threads. A mode
//! may name a format, and `erasure` is reed-solomon-erasure. After a shape, `-cold` makes each call
//! take the next stripe of 256 MiB.

use std::collections::HashMap;
use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield::bulk::Context;
use nimfield::{Backend, Field, Format, Gf64, Nim32, Nim64, Nim128, ReedSolomon, fft};
use nimfield_peers::{Request, random_elements, random_words, serve};

fn main() -> io::Result<()> {
    let (mut stripes, mut stream) = (HashMap::new(), None);
    serve(|request| {
        let context = Context::new(request.mode.parse().unwrap_or_else(|_| Backend::detect()));
        let context = if request.mode == "bulk" { context } else { context.on_one_thread() };
        context.run(|| match request.element {
            "Nim32" => time_transform::<Nim32>(request),
            "Nim64" => time_transform::<Nim64>(request),
            "Nim128" => time_transform::<Nim128>(request),
            "Gf64" => time_transform::<Gf64>(request),
            shape => {
                let (k, m) = shape.trim_end_matches("-cold").split_once('+')?;
                let shape @ (k, m, len) = (k.parse().ok()?, m.parse().ok()?, request.length);
                if request.element.ends_with("-cold") {
                    let shards = stream.get_or_insert_with(Stream::new).next(request, k + m);
                    return time_in_turn(request, &code(request, k, m)?, shards);
                }
                stripes.entry(shape).or_insert_with(|| Stripe::new(k, m, len)).time(request)
            }
        })
    })
}

fn time_transform<T: Field>(request: &Request) -> Option<Duration> {
    let columns: usize = request.operation.strip_prefix("fft")?.parse().ok()?;
    let (plan, mut xs) =
        (fft::Plan::new(request.length / columns).ok()?, random_elements(1, request.length));
    Some(request.time(|| plan.forward(black_box(&mut xs), T::ZERO)))
}

fn code(request: &Request, k: usize, m: usize) -> Option<ReedSolomon> {
    let format = Format::ALL.iter().find(|format| format.to_string() == request.mode);
    ReedSolomon::with_format(format.copied().unwrap_or_default(), k, m).ok()
}

/// Each request goes on where the last one stopped, so it finds nothing in a cache.
struct Stream {
    pool: Vec<u8>,
    place: usize,
}

impl Stream {
    fn new() -> Self {
        Self {
            pool: random_words(1).flat_map(u64::to_le_bytes).take(256 << 20).collect(),
            place: 0,
        }
    }

    /// The shards of a stripe for each call, as far as the pool has them.
    fn next(&mut self, request: &Request, count: usize) -> Vec<&mut [u8]> {
        let (stride, room) = (request.length + 64, self.pool.len());
        let bytes =
            count * stride * (request.repetitions as usize + 1).min(room / (count * stride));
        let start = if self.place + bytes > room { 0 } else { self.place };
        self.place = start + bytes;
        let shards = self.pool[start..self.place].chunks_exact_mut(stride);
        shards.map(|shard| &mut shard[..request.length]).collect()
    }
}

/// The operations that take the stripes of `shards` in turn.
fn time_in_turn(
    request: &Request,
    code: &ReedSolomon,
    mut shards: Vec<&mut [u8]>,
) -> Option<Duration> {
    fn time(
        (request, count, shards): (&Request, usize, &mut [&mut [u8]]),
        mut work: impl FnMut(&mut [&mut [u8]]),
    ) -> Option<Duration> {
        let mut first = 0;
        Some(request.time(|| {
            work(black_box(&mut shards[first..first + count]));
            first = if first + count == shards.len() { 0 } else { first + count };
        }))
    }
    let k = code.data_shards();
    let stripes = (request, k + code.parity_shards(), &mut shards[..]);
    match request.operation {
        "encode" => time(stripes, |stripe| {
            let (data, parity) = stripe.split_at_mut(k);
            code.encode(data, parity).expect("equal shards");
        }),
        #[cfg(feature = "unreleased")]
        "accumulate" => time(stripes, |stripe| {
            let (data, parity) = stripe.split_at_mut(k);
            for (i, shard) in data.iter().enumerate() {
                code.accumulate(i, shard, parity).expect("equal shards");
            }
        }),
        "update" => {
            let zeros = vec![0; request.length];
            time(stripes, |stripe| {
                let (data, parity) = stripe.split_at_mut(k);
                for (i, shard) in data.iter().enumerate() {
                    code.update(i, &zeros, shard, parity).expect("equal shards");
                }
            })
        }
        "recover_prepared" => {
            let recovery = code.prepare_recovery(&Vec::from_iter(1..=k), &[0]).ok()?;
            time(stripes, |stripe| {
                let (wanted, survivors) = stripe[..=k].split_at_mut(1);
                recovery.apply(survivors, wanted).expect("k shards");
            })
        }
        _ => None,
    }
}

struct Stripe {
    k: usize,
    m: usize,
    /// The shards, laid out as in `native/serve.hpp`.
    pool: Vec<u8>,
    #[cfg(feature = "codecs")]
    peers: peers::Coders,
}

impl Stripe {
    fn new(k: usize, m: usize, len: usize) -> Self {
        let bytes = random_words(1).flat_map(u64::to_le_bytes);
        Self {
            k,
            m,
            pool: bytes.take((k + m) * (len + 64) + 64).collect(),
            #[cfg(feature = "codecs")]
            peers: peers::Coders::default(),
        }
    }

    /// A rebuild takes as long whether or not the parity is right. `rebuild` may have the number of
    /// losses after it, which are evenly spread.
    fn time(&mut self, request: &Request) -> Option<Duration> {
        let (k, m, start) = (self.k, self.m, self.pool.as_ptr().align_offset(64));
        let shards = self.pool[start..].chunks_exact_mut(request.length + 64).take(k + m);
        let mut shards = Vec::from_iter(shards.map(|shard| &mut shard[..request.length]));
        let count = request.operation.trim_start_matches("rebuild").parse().unwrap_or(m.min(k));
        let lost = Vec::from_iter((0..count).map(|i| i * (k / count)));
        #[cfg(feature = "codecs")]
        if matches!(request.mode, "simd" | "commonware" | "erasure") {
            let kept =
                Vec::from_iter((0..k + m).filter(|i| lost.binary_search(i).is_err()).take(k));
            return Some(self.peers.time(request, &mut shards, &kept));
        }
        let code = code(request, k, m)?;
        let (data, parity) = shards.split_at_mut(k);
        if matches!(request.operation, "encode" | "accumulate" | "update" | "recover_prepared") {
            return time_in_turn(request, &code, shards);
        } else if request.operation == "rebuild_prepared" {
            let rebuild = code.prepare(&lost).ok()?;
            return Some(
                request.time(|| rebuild.apply(black_box(&mut shards)).expect("equal shards")),
            );
        } else if request.operation.starts_with("rebuild") {
            return Some(
                request
                    .time(|| code.reconstruct(black_box(&mut shards), &lost).expect("few losses")),
            );
        }
        code.encode(data, parity).ok()?;
        Some(match request.operation {
            "verify" => request.time(|| code.verify(black_box(&*data), parity)),
            "recover_one" => {
                let kept =
                    shards.iter().enumerate().filter(|(i, _)| lost.binary_search(i).is_err());
                let (kept, mut wanted) = (Vec::from_iter(kept), [(0, vec![0; request.length])]);
                request.time(|| code.recover(black_box(&kept), &mut wanted).expect("k survivors"))
            }
            "correct_clean" => request.time(|| code.correct(black_box(&mut shards), &[])),
            "correct" => request.time(|| {
                let wrong = lost
                    .iter()
                    .step_by(2)
                    .inspect(|&&i| shards[i].iter_mut().for_each(|x| *x = !*x))
                    .count();
                assert_eq!(code.correct(&mut shards, &[]).map(|found| found.len()), Ok(wrong));
            }),
            _ => return None,
        })
    }
}

/// Their coders are kept from call to call, and their results are left in their own buffers.
#[cfg(feature = "codecs")]
mod peers {
    use commonware_cryptography::reed_solomon::{Decoder, Encoder};
    use reed_solomon_erasure::galois_8;
    use reed_solomon_simd::{ReedSolomonDecoder, ReedSolomonEncoder};

    use super::{Duration, Request, black_box};

    #[derive(Default)]
    pub struct Coders {
        simd: Option<(ReedSolomonEncoder, ReedSolomonDecoder)>,
        erasure: Option<galois_8::ReedSolomon>,
        commonware: Option<(Encoder, Decoder)>,
    }

    impl Coders {
        pub fn time(
            &mut self,
            request: &Request,
            shards: &mut [&mut [u8]],
            kept: &[usize],
        ) -> Duration {
            let (k, m, len) = (kept.len(), shards.len() - kept.len(), request.length);
            // The two crates have the same calls, and no trait in common.
            macro_rules! time {
                ($coders:ident, $Encoder:ident, $Decoder:ident) => {{
                    let new = || {
                        (
                            $Encoder::new(k, m, len).expect("a shape"),
                            $Decoder::new(k, m, len).expect("a shape"),
                        )
                    };
                    let (encoder, decoder) = self.$coders.get_or_insert_with(new);
                    if request.operation == "encode" {
                        return request.time(|| {
                            for shard in &shards[..k] {
                                encoder.add_original_shard(shard).expect("it fits");
                            }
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
                }};
            }
            match request.mode {
                "erasure" => {
                    let code = self
                        .erasure
                        .get_or_insert_with(|| galois_8::ReedSolomon::new(k, m).expect("a shape"));
                    if request.operation == "encode" {
                        return request.time(|| code.encode(&mut *shards).expect("equal shards"));
                    }
                    let mut marked = Vec::from_iter(
                        shards
                            .iter_mut()
                            .enumerate()
                            .map(|(i, shard)| (&mut **shard, i >= k || kept.contains(&i))),
                    );
                    request.time(|| code.reconstruct_data(&mut marked).expect("few losses"))
                }
                "simd" => time!(simd, ReedSolomonEncoder, ReedSolomonDecoder),
                _ => time!(commonware, Encoder, Decoder),
            }
        }
    }
}
