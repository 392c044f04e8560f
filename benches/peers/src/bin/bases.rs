//! `Gf128`, `Basis`, the sumcheck and the adapter for Plonky3 as a contender, on one thread.

// By its path, since this workspace is also built beside the release, which lacks that crate.
#[path = "../../../../crates/nimfield-plonky3/src/lib.rs"]
mod adapter;
#[path = "../transforms.rs"]
mod transforms;

use std::hint::black_box;
use std::io;
use std::time::Duration;

use adapter::NimfieldNtt;
use nimfield::bytemuck::cast_slice;
use nimfield::multilinear::Sumcheck;
use nimfield::{Basis, Field, Gf64, Gf128, Nim8, Nim32, Nim64, Nim128};
use nimfield_benches::{Operands, prepare, time_on};
use nimfield_peers::{Request, serve};

fn main() -> io::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().map_err(io::Error::other)?;
    let mut operands = Operands::default();
    serve(|request| match request.element {
        "Nim8" => time::<Nim8>(request, &mut operands),
        "Nim32" => time::<Nim32>(request, &mut operands),
        "Nim64" => time::<Nim64>(request, &mut operands),
        "Nim128" => time::<Nim128>(request, &mut operands),
        "Gf64" => time::<Gf64>(request, &mut operands),
        "Gf128" => time::<Gf128>(request, &mut operands),
        _ => transforms::in_any_field!(request, NimfieldNtt),
    })
}

fn time<T: Field>(request: &Request, operands: &mut Operands<u8>) -> Option<Duration> {
    Some(match request.operation {
        "to_nimbers" => {
            let ((out, a, ..), basis) = (prepare::<T>(request, operands), Basis::wiedemann());
            request.time(|| basis.to_nimbers(black_box(&mut *out), cast_slice(a)))
        }
        "sumcheck" => {
            let (_, a, b, c) = prepare::<T>(request, operands);
            let (mut a, mut b) = (a.to_vec(), b.to_vec());
            request.time(|| {
                let mut prover = Sumcheck::new([&mut a[..], &mut b[..]]).expect("equal tables");
                while prover.variables() > 0 {
                    black_box(prover.round());
                    prover.bind(black_box(c));
                }
            })
        }
        _ => return time_on::<T>(request, operands),
    })
}
