//! Divides a slice between a back end's block kernels and its scalar loops.

use bytemuck::{cast_slice, cast_slice_mut};

use super::loops::{Loops, Portable};
use super::{BasisChange, Kernels, each};
use crate::{Field, Gf64, Nim8, Nim16, Nim32, Nim64};

/// The most elements in the block of a route's narrowest kernels.
const MAX_PADDED: usize = 32;

/// Copying a tail into a block and back pays only for this many slow products.
const MIN_PADDED: usize = 26;

/// A back end's kernels for every type.
pub(crate) struct Engine {
    pub(crate) name: &'static str,
    pub(crate) nim8: Route<Nim8>,
    pub(crate) nim16: Route<Nim16>,
    pub(crate) nim32: Route<Nim32>,
    pub(crate) nim64: Route<Nim64>,
    pub(crate) gf64: Route<Gf64>,
    pub(super) basis_change: Option<&'static dyn BasisChange>,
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
            basis_change: None,
        }
    }

    /// From `Nim64` to `Gf64`, or back.
    pub(crate) fn change_basis<A: Field, B: Field + From<A>>(&self, out: &mut [B], xs: &[A]) {
        let done = self
            .basis_change
            .map_or(0, |kernel| kernel.convert(cast_slice_mut(out), cast_slice(xs), B::IS_NIMBER));
        each::update(&mut out[done..], &xs[done..], |_, x| x.into());
    }
}

/// A back end's kernels for one type.
pub(crate) struct Route<T: 'static> {
    /// Kernels for the multiples of their block size, a power of two. The widest come first.
    blocks: [Option<(&'static dyn Kernels<T>, usize)>; 2],
    /// Kernels for any length.
    pub(super) scalar: &'static dyn Kernels<T>,
    /// Shorter dot products do not repay the block kernels' fixed cost.
    pub(super) scalar_dot_below: usize,
}

impl<T: Field> Route<T> {
    const PORTABLE: Self =
        Self { blocks: [None; 2], scalar: &Loops(Portable), scalar_dot_below: 0 };

    #[cfg(vectors)]
    pub(super) const fn push(&mut self, kernels: &'static dyn Kernels<T>, block: usize) {
        assert!(
            block <= MAX_PADDED || self.blocks[0].is_some(),
            "a wide block needs a narrower one"
        );
        self.blocks = [Some((kernels, block)), self.blocks[0]];
    }

    /// Applies `operation` to the whole blocks and then to the tail. `out` is as long as the
    /// inputs, or empty.
    #[inline(always)]
    fn run<const N: usize>(
        &self,
        mut out: &mut [T],
        mut inputs: [&[T]; N],
        mut operation: impl FnMut(&dyn Kernels<T>, &mut [T], [&[T]; N]),
    ) {
        let mut length = inputs.first().map_or(out.len(), |input| input.len());
        let mut narrowest = None;
        for (kernels, block) in self.blocks.iter().map_while(|&blocks| blocks) {
            let whole = length & !(block - 1);
            if whole == length {
                return operation(kernels, out, inputs);
            } else if whole > 0 {
                let (blocks, rest) = out.split_at_mut(whole.min(out.len()));
                operation(kernels, blocks, inputs.map(|input| &input[..whole]));
                (out, inputs, length) = (rest, inputs.map(|input| &input[whole..]), length - whole);
            }
            narrowest = Some(kernels);
        }
        match narrowest {
            // A dot product, whose `out` is empty, would pay its fixed cost a second time.
            Some(kernels) if size_of::<T>() >= 4 && out.len() >= MIN_PADDED => {
                let (mut block, inputs) = (padded(out), inputs.map(padded));
                operation(kernels, &mut block, inputs.each_ref().map(|input| &input[..]));
                out.copy_from_slice(&block[..out.len()]);
            }
            _ => operation(self.scalar, out, inputs),
        }
    }
}

/// These take any length.
impl<T: Field> Kernels<T> for &Route<T> {
    #[inline]
    fn vector_length(&self, length: usize) -> usize {
        self.blocks[1].or(self.blocks[0]).map_or(0, |(_, block)| length & !(block - 1))
    }

    fn add(&self, out: &mut [T], a: &[T], b: &[T]) {
        // A sum needs no blocks.
        self.blocks[0].map_or(self.scalar, |(kernels, _)| kernels).add(out, a, b);
    }

    #[inline]
    fn mul(&self, out: &mut [T], a: Option<&[T]>, b: &[T]) {
        match a {
            Some(a) => self.run(out, [a, b], |kernels, out, [a, b]| kernels.mul(out, Some(a), b)),
            None => self.run(out, [b], |kernels, xs, [b]| kernels.mul(xs, None, b)),
        }
    }

    fn scale(&self, xs: &mut [T], c: T) {
        self.run(xs, [], |kernels, xs, []| kernels.scale(xs, c));
    }

    fn add_scaled(&self, acc: &mut [T], xs: &[T], c: T) {
        self.run(acc, [xs], |kernels, acc, [xs]| kernels.add_scaled(acc, xs, c));
    }

    fn dot(&self, a: &[T], b: &[T]) -> T {
        if a.len() < self.scalar_dot_below {
            return self.scalar.dot(a, b);
        }
        let mut sum = T::ZERO;
        self.run(&mut [], [a, b], |kernels, _, [a, b]| sum += kernels.dot(a, b));
        sum
    }

    fn invert(&self, xs: &mut [T]) {
        self.run(xs, [], |kernels, xs, []| kernels.invert(xs));
    }
}

#[inline]
fn padded<T: Field>(tail: &[T]) -> [T; MAX_PADDED] {
    let mut block = [T::ZERO; MAX_PADDED];
    block[..tail.len()].copy_from_slice(tail);
    block
}
