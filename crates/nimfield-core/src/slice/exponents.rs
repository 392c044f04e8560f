//! Repeated products, composed from the other operations over chunks that stay in the cache.

use bytemuck::cast_slice;

use crate::backend::Backend;
use crate::field::Field;
use crate::kernel::routes::{Work, chain_len, is_inline};
use crate::scratch::{Scratch, chunk_len};

operations! {
    /// The product of the elements, which is 1 if there are none.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// assert_eq!(slice::product(&[6, 13, 1].map(Nim64::new)), Nim64::new(15));
    /// ```
    #[must_use]
    pub fn product<T: Field>(self, xs: &[T]) -> T {
        if xs.len() >= const { chain_len::<T>() * if T::BITS <= 16 { 3 } else { 2 } / 2 } {
            return self.product_by_halves(xs);
        }
        short_product(xs)
    }

    /// Raises each element to an ordinary integer power. 0^0 is 1.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// let mut xs = [0, 4].map(Nim64::new);
    /// slice::pow(&mut xs, 5);
    /// assert_eq!(xs, [0, 2].map(Nim64::new));
    /// ```
    pub fn pow<T: Field>(self, xs: &mut [T], exponent: u64) {
        // A step on a few bytes waits longer for the last step's store than it computes.
        if !is_inline::<T>(Work::Product, xs.len() / if T::BITS == 8 { 2 } else { 1 }) {
            return self.pow_by_chunks(xs, exponent);
        }
        xs.iter_mut().for_each(|x| *x = x.pow(exponent));
    }

    /// `out[i] = x^i`.
    ///
    /// ```
    /// # use nimfield::{Nim64, slice};
    /// let mut out = [Nim64::ZERO; 4];
    /// slice::powers(&mut out, Nim64::new(2));
    /// assert_eq!(out, [1, 2, 3, 1].map(Nim64::new));
    /// ```
    pub fn powers<T: Field>(self, out: &mut [T], x: T) {
        if out.len() >= const { chain_len::<T>() } {
            return self.powers_by_doubling(out, x);
        }
        chain_of_powers(out, x);
    }
}

/// Two chains take turns, so that a product need not wait for the one before it.
#[inline(always)]
fn short_product<T: Field>(xs: &[T]) -> T {
    let [first, second, rest @ ..] = xs else { return xs.first().copied().unwrap_or(T::ONE) };
    let (first, second) = rest.iter().fold((*first, *second), |(a, b), &x| (b, a * x));
    first * second
}

impl Backend {
    fn product_by_halves<T: Field>(self, xs: &[T]) -> T {
        let (first, rest) = xs.split_at(xs.len().min(chunk_len::<T>()));
        let mut room = Scratch::EMPTY;
        let mut factors: &mut [T] = room.copy_of(cast_slice(first));
        for chunk in rest.chunks(chunk_len::<T>()) {
            self.mul_assign(&mut factors[..chunk.len()], chunk);
        }
        while factors.len() >= chain_len::<T>() {
            let (low, high) = factors.split_at_mut(factors.len().next_power_of_two() / 2);
            self.mul_assign(&mut low[..high.len()], high);
            factors = low;
        }
        short_product(factors)
    }

    fn pow_by_chunks<T: Field>(self, xs: &mut [T], exponent: u64) {
        let Some(below) = exponent.checked_sub(1) else { return xs.fill(T::ONE) };
        // Reduced to the group's order at most, and never to 0, so that zero stays zero.
        let exponent = below % (u64::MAX >> 64_u32.saturating_sub(T::BITS)) + 1;
        for chunk in xs.chunks_mut(chunk_len::<T>()) {
            let mut room = Scratch::EMPTY;
            let base: &[T] = room.copy_of(cast_slice(chunk));
            for bit in (0..exponent.ilog2()).rev() {
                self.square(chunk);
                if exponent >> bit & 1 == 1 {
                    self.mul_assign(chunk, base);
                }
            }
        }
    }

    fn powers_by_doubling<T: Field>(self, out: &mut [T], x: T) {
        let mut done = out.len().min(chain_len::<T>().next_power_of_two() / 2);
        // The last `stride` powers, times x^stride, are the next.
        let (mut stride, mut step) = (done, chain_of_powers(&mut out[..done], x));
        while done < out.len() {
            let count = stride.min(out.len() - done);
            out.copy_within(done - stride..done - stride + count, done);
            self.scale(&mut out[done..done + count], step);
            done += count;
            if stride < 4 * chunk_len::<T>() {
                (stride, step) = (2 * stride, step.square());
            }
        }
    }
}

/// Returns the next power.
#[inline(always)]
fn chain_of_powers<T: Field>(out: &mut [T], x: T) -> T {
    // In a longer run, the odd and the even powers are two chains. One of `Gf128` fills the multiplier.
    let has_two = if T::IS_NIMBER { out.len() > 4 } else { T::BITS == 64 && out.len() > 8 };
    let mut powers = [T::ONE, x];
    let step = if has_two { x.square() } else { x };
    for out in out {
        *out = powers[0];
        powers = if has_two { [powers[1], *out * step] } else { [*out * step, x] };
    }
    powers[0]
}
