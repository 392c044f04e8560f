//! The allowance of work for one operation. It counts steps, so every machine refuses the same
//! inputs. A unit is about a nanosecond on a slow CPU.

use super::{OrdinalError, OrdinalNimber};

const ALLOWANCE: u64 = 400_000_000;

/// The most words in a result or a parsed value, which bounds the time to print it and read it back.
pub(super) const MAX_WORDS: usize = 40_000;

pub(super) struct Budget(u64);

impl Budget {
    pub(super) fn new() -> Self {
        Self(ALLOWANCE)
    }

    pub(super) fn spend(&mut self, units: u64) -> Result<(), OrdinalError> {
        self.0 = self.0.checked_sub(units).ok_or(OrdinalError::TooMuchWork)?;
        Ok(())
    }

    /// Pays for making, moving or comparing terms that hold `words` words in all.
    pub(super) fn spend_on_terms(
        &mut self,
        terms: usize,
        words: usize,
    ) -> Result<(), OrdinalError> {
        self.spend(100 * terms as u64 + 10 * words as u64)
    }
}

/// The cost of a product by Karatsuba's method, with the long factor cut to the short one's width.
pub(crate) fn product_cost(a_bits: u64, b_bits: u64) -> u64 {
    let [short, long] = [a_bits.min(b_bits), a_bits.max(b_bits)].map(|bits| bits.div_ceil(64));
    let width = short.next_power_of_two();
    long.div_ceil(width) * (24 * 3_u64.pow(width.ilog2()) + 60 * (width - 1))
}

/// The cost of reading a number. Only decimal takes quadratic time, and a number too long for
/// `MAX_BITS` is refused before that.
pub(super) fn literal_cost(word: &str) -> u64 {
    let length = word.len() as u64;
    let decimal = !word.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic);
    let digits = if decimal { length.min(OrdinalNimber::MAX_BITS / 3) } else { 0 };
    20 * length + digits * digits / 640
}
