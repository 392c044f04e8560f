//! A slice as the coefficients of a polynomial.
//!
//! Horner's rule is a chain, so it is regrouped. Where a product by a constant is cheaper than a
//! term of a dot product, the halves fold: low + x^h high. Elsewhere each block is a dot product
//! with the first powers of x, and the chain has one step for each block.

use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut, try_cast_slice};

use crate::backend::Backend;
use crate::field::Field;
use crate::kernel::routes::{Work, chain_len};
use crate::scratch::{Scratch, chunk_len};

operations! {
    /// The sum of `xs[i] * x^i`.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// // 2 is a root of 1 + x + x^2.
    /// assert_eq!(slice::evaluate(&[Nim64::ONE; 3], Nim64::new(2)), Nim64::ZERO);
    /// ```
    #[must_use]
    pub fn evaluate<T: Field>(self, xs: &[T], x: T) -> T {
        if xs.len() >= const { chain_len::<T>() } {
            return self.evaluate_any(Terms { bytes: cast_slice(xs), is_swapped: false }, x);
        }
        if let [constant] = xs { *constant } else { horner(xs.iter().copied(), x) }
    }

    /// [`evaluate`] on little-endian elements, the last padded with zeros.
    ///
    /// The bytes need no alignment. Alone it is no sound hash: it ignores trailing zeros, and the
    /// first word is not multiplied by `x`. The example `streaming_hash` mends both.
    ///
    /// ```
    /// # use nimfield::{Nim16, slice};
    /// let x = Nim16::new(300);
    /// assert_eq!(slice::evaluate_bytes(&[1, 2, 3], x), Nim16::new(0x201) + Nim16::new(3) * x);
    /// ```
    #[must_use]
    pub fn evaluate_bytes<T: Field>(self, bytes: &[u8], x: T) -> T {
        if bytes.len() >= const { chain_len::<T>() * size_of::<T>() } {
            return self.evaluate_any(Terms { bytes, is_swapped: cfg!(target_endian = "big") }, x);
        }
        let (lower, top) = bytes.split_at(bytes.len().saturating_sub(1) / size_of::<T>() * size_of::<T>());
        // A length that the compiler can see keeps each copy from becoming a call.
        let top = top.get(..size_of::<T>()).map_or_else(|| from_little_endian(top), from_little_endian);
        lower.rchunks_exact(size_of::<T>()).fold(top, |value: T, c| value * x + from_little_endian::<T>(c))
    }
}

impl Backend {
    fn evaluate_any<T: Field>(self, terms: Terms, x: T) -> T {
        let [dot, scaling] =
            [Work::Dot, Work::Scaling].map(|it| self.0.routes().cost_of_each::<T>(it));
        if 9 * dot < 8 * scaling { self.by_dots(terms, x) } else { self.by_folding(terms, x) }
    }

    fn by_dots<T: Field>(self, terms: Terms, x: T) -> T {
        let (len, routes) = (terms.bytes.len().div_ceil(size_of::<T>()), self.0.routes());
        // This balances the cost of the powers against that of the steps.
        let step_cost = self.0.cost::<T>(Work::Dot, 1) + self.0.cost::<T>(Work::Product, 1);
        let block =
            (len as u64 * (step_cost / routes.cost_of_each::<T>(Work::Scaling) + 1)).isqrt();
        let block = (block as usize).next_power_of_two().min(chunk_len::<T>()).min(len.max(1));
        let mut room = Scratch::EMPTY;
        let mut spare = Scratch::EMPTY;
        let powers = room.zeros(block);
        self.powers(powers, x);
        let values = (0..len).step_by(block).map(|start| {
            let terms = terms.get(start..len.min(start + block), &mut spare);
            self.dot(terms, &powers[..terms.len()])
        });
        horner(values, powers[block - 1] * x)
    }

    fn by_folding<T: Field>(self, terms: Terms, x: T) -> T {
        let (len, chunk) = (terms.bytes.len().div_ceil(size_of::<T>()), chunk_len::<T>());
        let mut squares = [x; 13];
        for level in 1..=len.clamp(1, chunk).ilog2() as usize {
            squares[level] = squares[level - 1].square();
        }
        let mut room = Scratch::EMPTY;
        let mut spare = Scratch::EMPTY;
        let mut sums: &mut [T] =
            room.copy_of(cast_slice(terms.get::<T>(0..len.min(chunk), &mut spare)));
        let mut weight = T::ONE;
        for start in (chunk..len).step_by(chunk) {
            let terms = terms.get(start..len.min(start + chunk), &mut spare);
            weight *= squares[chunk.ilog2() as usize];
            self.add_scaled(&mut sums[..terms.len()], terms, weight);
        }
        while sums.len() > chain_len::<T>() / 6 {
            let (low, high) = sums.split_at_mut(sums.len().next_power_of_two() / 2);
            let weight = squares[low.len().ilog2() as usize];
            self.add_scaled(&mut low[..high.len()], high, weight);
            sums = low;
        }
        horner(sums.iter().copied(), x)
    }
}

#[inline(always)]
fn horner<T: Field>(coefficients: impl DoubleEndedIterator<Item = T>, x: T) -> T {
    coefficients.rev().reduce(|value, c| value * x + c).unwrap_or(T::ZERO)
}

#[inline(always)]
fn from_little_endian<T: Field>(bytes: &[u8]) -> T {
    let mut padded = [0; 16];
    padded[..bytes.len()].copy_from_slice(bytes);
    T::from_low_bits(u128::from_le_bytes(padded))
}

/// The bytes of the coefficients, which need no alignment and may end within the last.
#[derive(Clone, Copy)]
struct Terms<'a> {
    bytes: &'a [u8],
    is_swapped: bool,
}

impl<'a> Terms<'a> {
    /// At most a chunk of them, in `spare` if they have to be converted.
    fn get<T: Field>(self, range: Range<usize>, spare: &'a mut Scratch) -> &'a [T] {
        let size = size_of::<T>();
        let bytes = &self.bytes[range.start * size..self.bytes.len().min(range.end * size)];
        if !self.is_swapped && bytes.len() == range.len() * size {
            return try_cast_slice(bytes).unwrap_or_else(|_| spare.copy_of(bytes));
        }
        let elements: &mut [T] = spare.zeros(range.len());
        let copy: &mut [u8] = cast_slice_mut(elements);
        copy[..bytes.len()].copy_from_slice(bytes);
        if self.is_swapped {
            copy.chunks_mut(size).for_each(<[u8]>::reverse);
        }
        elements
    }
}
