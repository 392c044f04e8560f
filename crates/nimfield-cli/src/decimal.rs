//! Writing 64-bit numbers in decimal, eight digits at a time.

const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Appends `value` in groups of eight digits. Every copy has a fixed length, so it is one store.
#[inline]
pub fn push_decimal(value: u64, text: &mut Vec<u8>) {
    const GROUP: u64 = 100_000_000;
    if value < GROUP {
        return push_first_group(value, text);
    }
    let upper = value / GROUP;
    if upper < GROUP {
        push_first_group(upper, text);
    } else {
        push_first_group(upper / GROUP, text);
        push_digits(eight_digits(upper % GROUP), text);
    }
    push_digits(eight_digits(value % GROUP), text);
}

#[inline]
fn push_first_group(group: u64, text: &mut Vec<u8>) {
    let digits = eight_digits(group);
    // The last digit stays even if it is zero.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    push_digits(digits >> (8 * zeros), text);
    text.truncate(text.len() - zeros);
}

#[inline]
fn push_digits(digits: u64, text: &mut Vec<u8>) {
    text.extend_from_slice(&(digits | ASCII_ZEROS).to_le_bytes());
}

/// The digits of a number below 10^8, one a byte, with the first in the lowest.
///
/// Each step divides all lanes at once: x / 100 is x * 10486 >> 20 below 10^4, and x / 10 is
/// x * 103 >> 10 below 100.
#[inline]
fn eight_digits(group: u64) -> u64 {
    let fours = (group / 10_000) | ((group % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - 10 * tens) << 8)
}
