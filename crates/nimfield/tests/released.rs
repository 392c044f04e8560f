//! The names that programs written against the release use. None may be taken off these lists.

use nimfield::Backend;

/// Compiling is the test: cargo-semver-checks does not follow a re-export into another crate.
#[expect(unused_imports)]
mod paths {
    #[cfg(feature = "rayon")]
    use nimfield::bulk::{Parallel, add, add_scaled, dot, invert, mul, mul_assign, scale};
    #[cfg(feature = "games")]
    use nimfield::games::{
        Analysis, Budget, CoinGame, CoinRow, CornersMove, Cram, CramMove, Game, GameError,
        Hackenbush, HackenbushMove, Nim, NimMove, Northcott, NorthcottMove, Playable, Solver, Sum,
        SumMove, Tartan, TartanMove, TurningCorners, mex,
    };
    use nimfield::{
        Backend, Field, Gf64, MinimalPolynomial, Multiplier, NarrowError, Nim8, Nim16, Nim32,
        Nim64, Nim128, ParseBackendError, ParseNimberError, Subfield,
    };
    #[cfg(feature = "big")]
    use nimfield::{
        BigNimber, BigUint, ExpressionError, OrdinalError, OrdinalNimber, ParseOrdinalError,
        evaluate,
    };
    #[cfg(feature = "algebra")]
    use nimfield::{Matrix, MatrixError, Poly, PolyError};

    // Apart, since `bulk` has functions of the same names.
    mod slice {
        use nimfield::slice::{
            add, add_scaled, dot, invert, mul, mul_assign, scale, scale_subfield, to_gf64, to_nim64,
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
