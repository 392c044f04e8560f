//! The lookup tables behind [nimfield](https://docs.rs/nimfield), computed at build time.
//!
//! This crate is an implementation detail of nimfield's other crates, which pin its exact version.
//! The layouts may change in any release.
//!
//! Logarithms are to the least generator of each field. The *top* of a field is its highest bit.

#![no_std]

macro_rules! table {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

/// A GF(2)-linear map: the XOR of one lookup for each byte of the input.
pub type ByteTables<T, const BYTES: usize> = [[T; 256]; BYTES];

/// The table of one byte-shuffle instruction.
pub type Shuffle = [u8; 16];

/// A GF(2)-linear map of bytes: the XOR of a shuffle by the low nibble and one by the high.
pub type ShufflePair = [Shuffle; 2];

/// Logarithms in the 8-bit field. Zero gets 511, which lands among the zeros of [`EXP8`].
pub static LOG8: [u16; 256] = table!("log8");
/// Two periods of powers, then zeros, so that a sum of two logarithms needs no reduction.
pub static EXP8: [u8; 1024] = table!("exp8");
/// Logarithms in the 16-bit field. The entry for zero means nothing.
pub static LOG16: [u16; 1 << 16] = table!("log16");
/// Powers in the 16-bit field; the last entry is 1 again.
pub static EXP16: [u16; 1 << 16] = table!("exp16");

/// Squares. The fields are nested, so the first rows serve the narrower ones.
pub static SQUARE: ByteTables<u64, 8> = table!("square");
/// Square roots, nested like [`SQUARE`].
pub static SQRT: ByteTables<u64, 8> = table!("sqrt");
/// Square roots in the polynomial basis.
pub static SQRT_GF: ByteTables<u64, 8> = table!("sqrt_gf");
/// The even root of x * x + x = c, where the top bit of c is clear. Nested like [`SQUARE`].
pub static QUADRATIC: ByteTables<u64, 8> = table!("quadratic");
/// From Conway's basis to the polynomial basis.
pub static NIM_TO_GF: ByteTables<u64, 8> = table!("nim_to_gf");
/// From the polynomial basis to Conway's.
pub static GF_TO_NIM: ByteTables<u64, 8> = table!("gf_to_nim");
/// From polynomials modulo x^32 + x^7 + x^3 + x^2 + 1 into the polynomial basis of 64 bits.
pub static GF32_TO_GF: ByteTables<u64, 4> = table!("gf32_to_gf");
/// From Conway's basis to those polynomials of 32 bits.
pub static NIM_TO_GF32: ByteTables<u32, 4> = table!("nim_to_gf32");
/// x * 2^31.
pub static TIMES_TOP32: ByteTables<u32, 4> = table!("times_top32");
/// x * x * 2^31, the high half's term in a 64-bit norm.
pub static NORM_TERM32: ByteTables<u32, 4> = table!("norm_term32");

/// Logarithms in the 4-bit field. Zero gets 255, which a shuffle turns back into zero.
pub const LOG4: Shuffle = table!("log4");
/// The logarithm of 1 / x, with 255 for zero.
pub const LOG4_INVERSE: Shuffle = table!("log4_inverse");
/// Powers in the 4-bit field.
pub const EXP4: Shuffle = table!("exp4");
/// Powers times 17, 16 and 8: what the products of the low nibbles, the nibble sums and the high
/// nibbles add to a byte product. The second set is multiplied by 128 as well.
pub const EXP4_PRODUCT: [[Shuffle; 3]; 2] = table!("exp4_product");
/// x * x * 8, the high nibble's term in a byte's norm.
pub const NORM_TERM4: Shuffle = table!("norm_term4");

/// Multiplication by each byte.
pub static SCALE8: [ShufflePair; 256] = table!("scale8");
/// The square of a byte.
pub const SQUARE8: ShufflePair = table!("square8");
/// Maps f and g such that a * b is linear in f(a) & f(b), g(a) & g(b) and (f + g)(a) & (f + g)(b).
pub const FORMS8: [ShufflePair; 2] = table!("forms8");
/// The linear maps from those three ANDs to the product.
pub const FORM_WEIGHTS8: [ShufflePair; 3] = table!("form_weights8");

/// The GFNI matrix from Conway's basis to that of AES.
pub const TO_AES: u64 = table!("to_aes");
/// The GFNI matrix from the basis of AES to Conway's.
pub const FROM_AES: u64 = table!("from_aes");
/// 128 and its square, in the basis of AES.
pub const AES_TOP: [u8; 2] = table!("aes_top");
/// The GFNI matrix of multiplication by each byte, in Conway's basis.
pub static SCALE8_MATRIX: [u64; 256] = table!("scale8_matrix");

/// A GF(2)-linear map of n bytes, as maps of single bytes. Entry n j + i is what byte j of the
/// operand adds to byte i of the result.
#[derive(Clone, Copy, Debug)]
pub struct LinearMap<'a> {
    /// For byte shuffles.
    pub shuffles: &'a [ShufflePair],
    /// For GFNI. The tables here have them on x86-64 alone.
    pub matrices: &'a [u64],
}

/// The maps that the kernel on planes applies.
pub mod linear_maps {
    use super::LinearMap;

    /// Squares of 16 bytes. The fields are nested, so this serves every width. As a constant, it
    /// lets the compiler leave out the zero blocks.
    pub const SQUARE: LinearMap = table!("square_blocks");
    /// Square roots, likewise.
    pub const SQRT: LinearMap = table!("sqrt_blocks");
    /// Squares in the polynomial basis of 64 bits.
    pub static SQUARE_GF: LinearMap = table!("square_gf_blocks");
    /// Square roots in that basis.
    pub static SQRT_GF: LinearMap = table!("sqrt_gf_blocks");
    /// From Conway's basis to that one.
    pub static NIM_TO_GF: LinearMap = table!("nim_to_gf_blocks");
    /// And back.
    pub static GF_TO_NIM: LinearMap = table!("gf_to_nim_blocks");
    /// Squares in the polynomial basis of 128 bits.
    pub static SQUARE_GF128: LinearMap = table!("square_gf128_blocks");
    /// Square roots in that basis.
    pub static SQRT_GF128: LinearMap = table!("sqrt_gf128_blocks");
    /// From Conway's basis to that one.
    pub static NIM_TO_GF128: LinearMap = table!("nim_to_gf128_blocks");
    /// And back.
    pub static GF128_TO_NIM: LinearMap = table!("gf128_to_nim_blocks");
    /// To Conway's basis, from polynomials modulo 0x11d.
    pub static FROM_11D: LinearMap = table!("from_11d");
    /// And back.
    pub static TO_11D: LinearMap = table!("to_11d");
    /// Not one map, but the product of such a polynomial by each nimber below 256.
    pub static SCALES_11D: LinearMap = table!("scales_11d");
    /// To Conway's basis, from the Cantor basis of Leopard's 16-bit field.
    pub static FROM_LEOPARD: LinearMap = table!("from_leopard");
    /// And back.
    pub static TO_LEOPARD: LinearMap = table!("to_leopard");
    /// What the high byte of Leopard's symbol adds to the low one. After that, the two are the bytes
    /// of a `Nim16`, each written in Leopard's basis of the subfield.
    pub static SHEAR_LEOPARD: LinearMap = table!("shear_leopard");
    /// The product of such a byte by each nimber below 256.
    pub static SCALES_LEOPARD: LinearMap = table!("scales_leopard");
}

/// From Conway's basis to the polynomial basis of 128 bits: the XOR of one lookup for each nibble.
pub static NIM_TO_GF128: [[u128; 16]; 32] = table!("nim_to_gf128");
/// And back.
pub static GF128_TO_NIM: [[u128; 16]; 32] = table!("gf128_to_nim");

/// For elements of n = 2, 4, 8 and 16 bytes, the 2n - 1 by n matrix over `Nim8` that evaluates one,
/// as a polynomial in 2^(4n), at 0, 1, 2, ...
pub static TO_VALUES: [&[u8]; 4] = table!("to_values");
/// The n by 2n - 1 matrices from the values of a product back to its bytes.
pub static FROM_VALUES: [&[u8]; 4] = table!("from_values");

/// Entry j of row i is 2^j after i steps of x * x + x.
pub static TWIDDLES: [[u128; 32]; 32] = table!("twiddles");

/// The same for `Gf64` and `Gf128`, where each step first divides by the value at 2^i.
pub static TWIDDLES_GF: [[[u128; 32]; 32]; 2] = table!("twiddles_gf");

/// One over each of those divisors.
pub static SCALES_GF: [[u128; 32]; 2] = table!("scales_gf");
