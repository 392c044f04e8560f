//! The fast path for rows as programs write them: digits, one separator, digits, a line end.
//!
//! It reads eight decimal digits at a time in a `u64`. It reports no errors: whatever it declines
//! goes to the general parser.

/// Holds two numbers of up to three words each, with what follows them.
const WINDOW: usize = 56;
const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
const POWERS_OF_TEN: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The two numbers on the first line of `text`, and that line's length with its ending.
#[inline]
pub fn row(text: &[u8]) -> Option<(u64, u64, usize)> {
    let window = text.first_chunk()?;
    pair(window, decimal).or_else(|| pair_in_either_base(window))
}

/// The value of a cell that holds nothing but a plain number.
#[inline]
pub fn cell(text: &[u8]) -> Option<u64> {
    let mut padded = [0; 24];
    padded.get_mut(..text.len())?.copy_from_slice(text);
    number(&padded).filter(|&(_, length)| length == text.len()).map(|(value, _)| value)
}

/// Out of line and second, so that decimal rows pay nothing for it.
#[inline(never)]
fn pair_in_either_base(window: &[u8; WINDOW]) -> Option<(u64, u64, usize)> {
    pair(window, number)
}

#[inline(always)]
fn pair(
    window: &[u8; WINDOW],
    number: impl Fn(&[u8; 24]) -> Option<(u64, usize)>,
) -> Option<(u64, u64, usize)> {
    let (a, gap) = number(window.first_chunk()?)?;
    if !matches!(window[gap], b' ' | b'\t' | b',' | b';') {
        return None;
    }
    let (b, length) = number(window[gap + 1..].first_chunk()?)?;
    let end = gap + 1 + length;
    match window[end..] {
        [b'\r', b'\n', ..] => Some((a, b, end + 2)),
        [b'\n' | b'\r', ..] => Some((a, b, end + 1)),
        _ => None,
    }
}

/// The value and the length of the number at the start of `text`.
#[inline(always)]
fn number(text: &[u8; 24]) -> Option<(u64, usize)> {
    match text {
        [b'0', b'x', digits @ ..] => hexadecimal(digits).map(|(value, count)| (value, count + 2)),
        _ => decimal(text),
    }
}

fn hexadecimal(text: &[u8; 22]) -> Option<(u64, usize)> {
    let count = text.iter().position(|byte| !byte.is_ascii_hexdigit())?;
    // A letter has bit 6 set, and a low nibble of 9 less than its value.
    let digits = text[..count].iter().map(|byte| (byte & 15) + 9 * (byte >> 6));
    let value = digits.fold(0, |value, digit| value << 4 | u64::from(digit));
    (1..=16).contains(&count).then_some((value, count))
}

#[inline(always)]
fn decimal(text: &[u8; 24]) -> Option<(u64, usize)> {
    let mut value = 0_u64;
    for (index, word) in text.as_chunks().0.iter().enumerate() {
        let digits = u64::from_le_bytes(*word) ^ (EACH_BYTE * u64::from(b'0'));
        // Adding 118 sets the top bit of a byte above 9. Only such a byte can carry into the next.
        let others = (digits.wrapping_add(EACH_BYTE * 118) | digits) & (EACH_BYTE * 0x80);
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            // Two shifts, since one by all 64 bits would overflow.
            let last = value_of(digits << 8 << (56 - 8 * count));
            let value = value.checked_mul(POWERS_OF_TEN[count])?.checked_add(last)?;
            let length = 8 * index + count;
            return (length > 0).then_some((value, length));
        }
        value = value.wrapping_mul(100_000_000).wrapping_add(value_of(digits));
    }
    None
}

/// Joins eight digits, the first in the lowest byte, into twos, fours and then one number.
#[inline(always)]
fn value_of(digits: u64) -> u64 {
    let twos = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_agree_with_std_whatever_byte_ends_them() {
        for digits in ["18446744073709551615000", "18446744073709551616", "00099999999999999999999"]
        {
            for length in 0..=digits.len() {
                for end in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
                    let mut text = [b'7'; 24];
                    text[..length].copy_from_slice(&digits.as_bytes()[..length]);
                    text[length] = end;
                    let expected = digits[..length].parse().ok().map(|value| (value, length));
                    assert_eq!(decimal(&text), expected, "{text:?}");
                }
            }
        }
    }

    #[test]
    fn hexadecimals_agree_with_std_whatever_byte_ends_them() {
        for digits in ["fedcba9876543210f", "ABCDEF0123456789A"] {
            for length in 0..=digits.len() {
                for end in (0..=u8::MAX).filter(|byte| !byte.is_ascii_hexdigit()) {
                    let mut text = *b"0x7777777777777777777777";
                    text[2..][..length].copy_from_slice(&digits.as_bytes()[..length]);
                    text[2 + length] = end;
                    let expected = u64::from_str_radix(&digits[..length], 16).ok();
                    assert_eq!(number(&text), expected.map(|value| (value, 2 + length)));
                }
            }
        }
    }
}
