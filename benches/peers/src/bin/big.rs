//! Arithmetic on long nimbers, by nimfield or the `nimber` crate. The length is in bits.

use std::hint::black_box;
use std::io;

use nimber::FiniteNimber;
use nimfield::BigNimber;
use nimfield_peers::{random_words, serve};

fn main() -> io::Result<()> {
    serve(|request| {
        let limbs = [1, 2].map(|seed| Vec::from_iter(random_words(seed).take(request.length / 64)));
        match (request.operation, request.mode) {
            ("mul", "nimfield") => {
                let [a, b] = limbs.map(BigNimber::from_limbs);
                Some(request.time(|| black_box(&a) * black_box(&b)))
            }
            ("inverse", "nimfield") => {
                let [a, _] = limbs.map(BigNimber::from_limbs);
                Some(request.time(|| black_box(&a).inverse()))
            }
            ("mul", "nimber") => {
                let [a, b] = limbs.map(FiniteNimber::from);
                Some(request.time(|| black_box(&a) * black_box(&b)))
            }
            _ => None,
        }
    })
}
