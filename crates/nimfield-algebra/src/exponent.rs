//! Powers to exponents of any size, which are 64-bit words with the lowest first.

/// The bits after the leading one, highest first, or `None` for zero. Each asks for a square, and a
/// set one for a product as well.
pub(crate) fn steps(exponent: &[u64]) -> Option<impl Iterator<Item = bool>> {
    let last = exponent.iter().rposition(|&word| word != 0)?;
    let top = 64 * last + exponent[last].ilog2() as usize;
    Some((0..top).rev().map(|bit| exponent[bit / 64] >> (bit % 64) & 1 == 1))
}
