//! Products, each computed the way a textbook states it.

use std::collections::HashSet;

/// The nim products of all pairs below `size`, by Conway's definition:
/// `ab` is the least value that is not `a'b + ab' + a'b'` for any `a' < a` and `b' < b`.
///
/// The time grows as the fourth power of `size`.
///
/// ```
/// assert_eq!(nimfield_oracle::mex_table(16)[6][13], 15);
/// ```
pub fn mex_table(size: usize) -> Vec<Vec<u128>> {
    let mut table = vec![vec![0; size]; size];
    for (a, b) in pairs_below(size, size) {
        let options: HashSet<u128> =
            pairs_below(a, b).map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]).collect();
        while options.contains(&table[a][b]) {
            table[a][b] += 1;
        }
    }
    table
}

fn pairs_below(a: usize, b: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..a).flat_map(move |x| (0..b).map(move |y| (x, y)))
}

/// The nim product, by the two rules for a Fermat 2-power `F = 2^(2^n)`:
/// `F` times a smaller number is the ordinary product, and `F` times `F` is `F + F/2`.
///
/// ```
/// assert_eq!(nimfield_oracle::nim_mul(256, 256), 384);
/// ```
pub fn nim_mul(a: u128, b: u128) -> u128 {
    // The recursion's own answers for bytes, remembered: emulators run this too.
    static BYTES: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| {
        fn plain(a: u128, b: u128) -> u128 {
            fermat_step(a, b, plain)
        }
        (0..1 << 16).map(|pair| plain(pair >> 8, pair & 255) as u8).collect()
    });
    if a | b < 256 { BYTES[(a << 8 | b) as usize].into() } else { fermat_step(a, b, nim_mul) }
}

/// The product, from `smaller` products in the field of half the width.
fn fermat_step(a: u128, b: u128, smaller: fn(u128, u128) -> u128) -> u128 {
    if a < 2 || b < 2 {
        return a * b;
    }
    // The largest Fermat 2-power that an operand reaches.
    let shift = 1 << a.max(b).ilog2().ilog2();
    let fermat = 1u128 << shift;
    let (a_high, a_low) = (a >> shift, a & (fermat - 1));
    let (b_high, b_low) = (b >> shift, b & (fermat - 1));

    let high = smaller(a_high, b_high);
    let cross = smaller(a_high, b_low) ^ smaller(a_low, b_high);
    let low = smaller(a_low, b_low);
    ((high ^ cross) << shift) ^ smaller(high, fermat / 2) ^ low
}

/// The product of two polynomials over GF(2) modulo `x^64 + x^4 + x^3 + x + 1`, by long
/// multiplication and long division. Bit `i` is the coefficient of `x^i`.
///
/// ```
/// assert_eq!(nimfield_oracle::gf64_mul(1 << 63, 2), 0b11011);
/// ```
pub fn gf64_mul(a: u64, b: u64) -> u64 {
    const MODULUS: u128 = (1 << 64) | 0b11011;
    let mut product = 0;
    for i in (0..64).filter(|i| (b >> i) & 1 == 1) {
        product ^= u128::from(a) << i;
    }
    while product >> 64 != 0 {
        product ^= MODULUS << (product.ilog2() - 64);
    }
    product as u64
}

/// The product of polynomials over GF(2) modulo one of degree `bits`, whose top term may be left out.
pub fn polynomial_mul(bits: u32, modulus: u128, mut a: u128, b: u128) -> u128 {
    let mut product = 0;
    for i in 0..bits {
        if b >> i & 1 == 1 {
            product ^= a;
        }
        a = if a >> (bits - 1) == 1 { a << 1 ^ modulus } else { a << 1 }
            & (u128::MAX >> (128 - bits));
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fermat_rules_agree_with_the_definition() {
        let table = mex_table(48);
        for (a, b) in pairs_below(48, 48) {
            assert_eq!(nim_mul(a as u128, b as u128), table[a][b], "{a} * {b}");
        }
    }

    #[test]
    fn wide_products_match_known_values() {
        // The first is from Library Checker's `nim_product_64`.
        let ones = u128::from(u64::MAX);
        assert_eq!(nim_mul(ones, ones), 11290409524105353207);
        assert_eq!(nim_mul(1 << 64, 1 << 64), 3 << 63);
        assert_eq!(nim_mul(u128::MAX, u128::MAX), 208271294978544303233220014371917059470);
    }

    #[test]
    fn squaring_a_polynomial_64_times_gives_it_back() {
        for x in [2, 0x0123_4567_89ab_cdef, u64::MAX] {
            assert_eq!((0..64).fold(x, |y, _| gf64_mul(y, y)), x);
        }
    }
}
