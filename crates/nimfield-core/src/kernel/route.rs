//! Divides a slice between a back end's block kernels and its scalar loops.

use super::Kernels;
use super::loops::{Loops, Portable};
use crate::{Field, Gf64, Nim8, Nim16, Nim32, Nim64};

/// The most elements in any kernel's block.
const MAX_BLOCK: usize = 64;

/// A back end's kernels for every type.
pub(crate) struct Engine {
    pub(crate) name: &'static str,
    pub(crate) nim8: Route<Nim8>,
    pub(crate) nim16: Route<Nim16>,
    pub(crate) nim32: Route<Nim32>,
    pub(crate) nim64: Route<Nim64>,
    pub(crate) gf64: Route<Gf64>,
}

impl Engine {
    /// Portable kernels throughout; each instruction set then replaces those that it speeds up.
    pub(crate) const fn portable(name: &'static str) -> Self {
        Self {
            name,
            nim8: Route::PORTABLE,
            nim16: Route::PORTABLE,
            nim32: Route::PORTABLE,
            nim64: Route::PORTABLE,
            gf64: Route::PORTABLE,
        }
    }
}

/// A back end's kernels for one type.
pub(crate) struct Route<T: 'static> {
    /// Kernels for lengths that are a multiple of the block size, a power of two.
    pub(super) blocks: Option<(&'static dyn Kernels<T>, usize)>,
    /// Kernels for any length.
    pub(super) scalar: &'static dyn Kernels<T>,
}

impl<T: Field> Route<T> {
    const PORTABLE: Self = Self { blocks: None, scalar: &Loops(Portable) };

    /// How many of `length` elements fill whole blocks.
    #[inline]
    pub(crate) fn vector_length(&self, length: usize) -> usize {
        self.blocks.map_or(0, |(_, block)| length & !(block - 1))
    }

    pub(crate) fn add(&self, out: &mut [T], a: &[T], b: &[T]) {
        // A sum needs no blocks.
        self.blocks.map_or(self.scalar, |(kernels, _)| kernels).add(out, a, b);
    }

    pub(crate) fn mul(&self, out: &mut [T], a: &[T], b: &[T]) {
        self.run(out, [a, b], |kernels, out, [a, b]| kernels.mul(out, Some(a), b));
    }

    pub(crate) fn mul_assign(&self, xs: &mut [T], b: &[T]) {
        self.run(xs, [b], |kernels, xs, [b]| kernels.mul(xs, None, b));
    }

    pub(crate) fn scale(&self, xs: &mut [T], c: T) {
        self.run(xs, [], |kernels, xs, []| kernels.scale(xs, c));
    }

    pub(crate) fn add_scaled(&self, acc: &mut [T], xs: &[T], c: T) {
        self.run(acc, [xs], |kernels, acc, [xs]| kernels.add_scaled(acc, xs, c));
    }

    pub(crate) fn dot(&self, a: &[T], b: &[T]) -> T {
        let mut sum = T::ZERO;
        self.run(&mut [], [a, b], |kernels, _, [a, b]| sum += kernels.dot(a, b));
        sum
    }

    pub(crate) fn invert(&self, xs: &mut [T]) {
        self.run(xs, [], |kernels, xs, []| kernels.invert(xs));
    }

    /// Applies `operation` to the whole blocks and then to the tail. `out` is as long as the
    /// inputs, or empty.
    #[inline(always)]
    fn run<const N: usize>(
        &self,
        out: &mut [T],
        inputs: [&[T]; N],
        mut operation: impl FnMut(&dyn Kernels<T>, &mut [T], [&[T]; N]),
    ) {
        let Some((kernels, block)) = self.blocks else {
            return operation(self.scalar, out, inputs);
        };
        let length = inputs.first().map_or(out.len(), |input| input.len());
        let whole = self.vector_length(length);
        let (out, out_tail) = out.split_at_mut(whole.min(out.len()));
        if whole > 0 {
            operation(kernels, out, inputs.map(|input| &input[..whole]));
        }
        let tails = inputs.map(|input| &input[whole..]);
        match length - whole {
            0 => {}
            tail if 4 * tail < 3 * block => operation(self.scalar, out_tail, tails),
            // Most of a block is cheaper padded with zeros, which change no sum.
            _ => {
                let (mut out, inputs) = (padded(out_tail), tails.map(padded));
                operation(
                    kernels,
                    &mut out[..block],
                    inputs.each_ref().map(|input| &input[..block]),
                );
                out_tail.copy_from_slice(&out[..out_tail.len()]);
            }
        }
    }
}

#[inline]
fn padded<T: Field>(tail: &[T]) -> [T; MAX_BLOCK] {
    let mut block = [T::ZERO; MAX_BLOCK];
    block[..tail.len()].copy_from_slice(tail);
    block
}
