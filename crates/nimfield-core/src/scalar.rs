//! Scalar arithmetic by tables, as `const fn`s on plain integers.
//!
//! Up to 16 bits a product adds logarithms. Above that, with X = 2^h and the half field's top
//! t = 2^(h-1), the rule X * X = X + t gives
//!
//! ```text
//! (a0 + a1 X)(b0 + b1 X) = (a0 b0 + t a1 b1) + (a0 b0 + (a0 + a1)(b0 + b1)) X
//! 1 / (a0 + a1 X)        = ((a0 + a1) + a1 X) / (a0 (a0 + a1) + t a1 a1)
//! ```
//!
//! Each width is spelled out, because a `const fn` cannot be generic over a trait.

use nimfield_tables::{
    ByteTables, EXP8, EXP16, GF_TO_NIM, LOG8, LOG16, NIM_TO_GF, NORM_TERM32, QUADRATIC, SQRT,
    SQRT_GF, SQUARE, TIMES_TOP32,
};

#[inline]
pub(crate) const fn mul8(a: u8, b: u8) -> u8 {
    EXP8[(LOG8[a as usize] as usize + LOG8[b as usize] as usize) % EXP8.len()]
}

#[inline]
pub(crate) const fn mul16(a: u16, b: u16) -> u16 {
    exp_of_sum(a, b, log16(a), log16(b))
}

#[inline]
pub(crate) const fn mul32(a: u32, b: u32) -> u32 {
    let (a0, a1, b0, b1) = (a as u16, (a >> 16) as u16, b as u16, (b >> 16) as u16);
    let low = mul16(a0, b0);
    (low ^ mul_top16(a1, b1)) as u32 | ((low ^ mul16(a0 ^ a1, b0 ^ b1)) as u32) << 16
}

pub(crate) const fn mul64(a: u64, b: u64) -> u64 {
    let (a0, a1, b0, b1) = (a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32);
    let low = mul32(a0, b0);
    let high = map32(&TIMES_TOP32, mul32(a1, b1));
    (low ^ high) as u64 | ((low ^ mul32(a0 ^ a1, b0 ^ b1)) as u64) << 32
}

pub(crate) const fn mul128(a: u128, b: u128) -> u128 {
    let (a0, a1, b0, b1) = (a as u64, (a >> 64) as u64, b as u64, (b >> 64) as u64);
    let low = mul64(a0, b0);
    (low ^ times_top64(mul64(a1, b1))) as u128 | ((low ^ mul64(a0 ^ a1, b0 ^ b1)) as u128) << 64
}

/// (x0 + x1 X) t X = t t x1 + t (x0 + x1) X.
#[inline]
pub(crate) const fn times_top64(x: u64) -> u64 {
    let (x0, x1) = (x as u32, (x >> 32) as u32);
    map32(&TIMES_TOP32, map32(&TIMES_TOP32, x1)) as u64
        | (map32(&TIMES_TOP32, x0 ^ x1) as u64) << 32
}

pub(crate) const fn mul_gf64(a: u64, b: u64) -> u64 {
    nim_to_gf(mul64(gf_to_nim(a), gf_to_nim(b)))
}

pub(crate) const fn mul_gf128(a: u128, b: u128) -> u128 {
    nim_to_gf128(mul128(gf128_to_nim(a), gf128_to_nim(b)))
}

#[inline]
pub(crate) const fn nim_to_gf128(a: u128) -> u128 {
    map128(&nimfield_tables::NIM_TO_GF128, a)
}

#[inline]
pub(crate) const fn gf128_to_nim(a: u128) -> u128 {
    map128(&nimfield_tables::GF128_TO_NIM, a)
}

const fn map128(rows: &[[u128; 16]; 32], a: u128) -> u128 {
    let (bytes, mut sum, mut i) = (a.to_le_bytes(), 0, 0);
    while i < 16 {
        sum ^= rows[2 * i][bytes[i] as usize % 16] ^ rows[2 * i + 1][bytes[i] as usize / 16];
        i += 1;
    }
    sum
}

#[inline]
pub(crate) const fn invert8(a: u8) -> u8 {
    // The logarithm of zero wraps round to one of the table's trailing zeros.
    EXP8[255_usize.wrapping_sub(LOG8[a as usize] as usize) % EXP8.len()]
}

#[inline]
pub(crate) const fn invert16(a: u16) -> u16 {
    exp_of_sum(a, a, !log16(a), 0)
}

#[inline]
pub(crate) const fn invert32(a: u32) -> u32 {
    let (a0, a1) = (a as u16, (a >> 16) as u16);
    let sum = a0 ^ a1;
    let scale = !log16(mul16(a0, sum) ^ mul_top16(a1, a1));
    exp_of_sum(sum, 1, log16(sum), scale) as u32
        | (exp_of_sum(a1, 1, log16(a1), scale) as u32) << 16
}

pub(crate) const fn invert64(a: u64) -> u64 {
    let (a0, a1) = (a as u32, (a >> 32) as u32);
    let scale = invert32(mul32(a0, a0 ^ a1) ^ map32(&NORM_TERM32, a1));
    mul32(a0 ^ a1, scale) as u64 | (mul32(a1, scale) as u64) << 32
}

#[inline]
pub(crate) const fn square<const BYTES: usize>(little_endian: [u8; BYTES]) -> u64 {
    map64(&SQUARE, little_endian)
}

#[inline]
pub(crate) const fn sqrt<const BYTES: usize>(little_endian: [u8; BYTES]) -> u64 {
    map64(&SQRT, little_endian)
}

#[inline]
pub(crate) const fn sqrt_gf64(a: u64) -> u64 {
    map64(&SQRT_GF, a.to_le_bytes())
}

/// The even root of x * x + x = c, for a c of trace zero.
#[inline]
pub(crate) const fn quadratic_root<const BYTES: usize>(little_endian: [u8; BYTES]) -> u64 {
    map64(&QUADRATIC, little_endian)
}

#[inline(always)]
pub(crate) const fn nim_to_gf(a: u64) -> u64 {
    map64(&NIM_TO_GF, a.to_le_bytes())
}

#[inline(always)]
pub(crate) const fn gf_to_nim(a: u64) -> u64 {
    map64(&GF_TO_NIM, a.to_le_bytes())
}

/// x * 2^(`bits` - 1), for an x of that many bits: 8, 16, 32 or 64.
#[cfg(planes)]
#[inline]
pub(crate) const fn times_top(x: u64, bits: u32) -> u64 {
    match bits {
        8 => mul8(x as u8, 1 << 7) as u64,
        16 => mul16(x as u16, 1 << 15) as u64,
        32 => map32(&TIMES_TOP32, x as u32) as u64,
        _ => times_top64(x),
    }
}

/// a * b * 2^15.
#[inline]
const fn mul_top16(a: u16, b: u16) -> u16 {
    const LOG_TOP: u16 = LOG16[1 << 15];
    exp_of_sum(a, b, add_logs(log16(a), LOG_TOP), log16(b))
}

#[inline]
const fn log16(a: u16) -> u16 {
    LOG16[a as usize]
}

/// The power at the sum of two logarithms, or zero if `a` or `b` is.
#[inline]
const fn exp_of_sum(a: u16, b: u16, first: u16, second: u16) -> u16 {
    if a == 0 || b == 0 { 0 } else { EXP16[add_logs(first, second) as usize] }
}

/// Modulo 65535 the carry is worth 1, and `!x` is `-x`.
#[inline]
const fn add_logs(a: u16, b: u16) -> u16 {
    let (sum, carry) = a.overflowing_add(b);
    sum + carry as u16
}

#[inline]
const fn map32(tables: &ByteTables<u32, 4>, x: u32) -> u32 {
    let [b0, b1, b2, b3] = x.to_le_bytes();
    tables[0][b0 as usize]
        ^ tables[1][b1 as usize]
        ^ tables[2][b2 as usize]
        ^ tables[3][b3 as usize]
}

#[inline(always)]
const fn map64<const BYTES: usize>(tables: &ByteTables<u64, 8>, bytes: [u8; BYTES]) -> u64 {
    let (mut sum, mut i) = (0, 0);
    while i < BYTES {
        sum ^= tables[i][bytes[i] as usize];
        i += 1;
    }
    sum
}
