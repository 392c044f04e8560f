//! What programs written against the release rely on. No name may be taken off these lists.

use nimfield::Backend;

/// Compiling is the test: cargo-semver-checks does not follow a re-export into another crate.
#[expect(unused_imports)]
mod paths {
    #[cfg(feature = "rayon")]
    use nimfield::bulk::{
        Parallel, add, add_assign, add_scaled, add_scaled_subfield, combine, dot, dot_subfield,
        evaluate as evaluate_slice, evaluate_bytes, fold, invert, mul, mul_add, mul_assign, pow,
        powers, product, scale, sqrt, square, sum,
    };
    #[cfg(feature = "games")]
    use nimfield::games::{
        Analysis, AnyGame, AnyMove, Budget, CoinGame, CoinRow, CoinRules, Coins, CoinsMove,
        CornersMove, Cram, CramMove, Game, GameError, Hackenbush, HackenbushMove, HeapMove,
        HeapRules, Heaps, Misere, Nim, NimMove, Northcott, NorthcottMove, Period, Playable,
        Sequence, Solver, Sum, SumMove, Tartan, TartanMove, TurningCorners, Wythoff, WythoffMove,
        mex,
    };
    use nimfield::{
        Backend, Field, Gf64, MinimalPolynomial, Multiplier, NarrowError, Nim8, Nim16, Nim32,
        Nim64, Nim128, NimberErrorKind, ParseBackendError, ParseNimberError, Subfield, bytemuck,
    };
    #[cfg(feature = "big")]
    use nimfield::{
        BigNimber, BigUint, Calculator, ExpressionError, OrdinalError, OrdinalNimber,
        ParseOrdinalError, evaluate,
    };
    #[cfg(feature = "algebra")]
    use nimfield::{
        Matrix, MatrixError, Poly, PolyError, Rebuild, ReedSolomon, ReedSolomonError,
        fft::{forward, from_monomial, inverse, to_monomial},
    };

    // Apart, since `bulk` has functions of the same names.
    mod slice {
        use nimfield::slice::{
            add, add_assign, add_scaled, add_scaled_subfield, combine, dot, dot_subfield, evaluate,
            evaluate_bytes, fold, invert, mul, mul_add, mul_assign, pow, powers, product, scale,
            scale_subfield, sqrt, square, sum, to_gf64, to_nim64,
        };
    }
}

const X86_64: &[&str] = &[
    "avx512-gfni",
    "avx2-gfni",
    "avx512-vpclmul",
    "avx512-pclmul",
    "avx2-vpclmul",
    "avx2-pclmul",
    "ssse3-pclmul",
    "gfni512",
    "gfni256",
    "avx512",
    "avx2",
    "ssse3",
    "vpclmul512",
    "vpclmul256",
    "pclmul",
];
const AARCH64: &[&str] = &["neon-pmull", "neon", "pmull"];

#[test]
fn every_released_back_end_keeps_its_name() {
    let accelerated = if cfg!(all(target_arch = "x86_64", feature = "simd", feature = "pclmul")) {
        X86_64
    } else if cfg!(all(target_arch = "aarch64", feature = "simd", feature = "pmull")) {
        AARCH64
    } else {
        &[]
    };
    let available = Backend::available().map(Backend::name);
    let known = Vec::from_iter(available.chain(Backend::unavailable()));
    for name in accelerated.iter().chain(&["portable"]) {
        assert!(known.contains(name), "{name} is not among {known:?}");
    }
}

/// Each file holds random data shards, and then the parity that commit c52275d gave them.
#[test]
#[cfg(feature = "algebra")]
fn released_parity_verifies_and_rebuilds_its_data() {
    for (k, m, stripe) in [
        (10, 4, &include_bytes!("released-parity/10+4.stripe")[..]),
        (128, 128, include_bytes!("released-parity/128+128.stripe")),
        (250, 50, include_bytes!("released-parity/250+50.stripe")),
    ] {
        let code = nimfield::ReedSolomon::new(k, m).unwrap();
        let mut shards = Vec::from_iter(stripe.chunks(stripe.len() / (k + m)).map(Vec::from));
        assert_eq!(code.verify(&shards[..k], &shards[k..]), Ok(true), "{k} + {m}");
        shards[..m].iter_mut().for_each(|shard| shard.fill(0));
        code.reconstruct(&mut shards, &Vec::from_iter(0..m)).unwrap();
        assert!(shards.concat() == stripe, "{k} + {m}");
    }
}
