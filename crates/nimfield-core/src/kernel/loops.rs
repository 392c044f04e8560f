//! Slice operations as loops of a scalar product: the portable back end, and every other's tails.

use super::{Cpu, Kernels, NibbleTables, each};
use crate::Field;

/// A way to multiply single elements.
pub(crate) trait Scalar<T: Field>: Cpu {
    fn mul(self, a: T, b: T) -> T;

    #[inline(always)]
    fn dot(self, a: &[T], b: &[T]) -> T {
        each::sum(
            a,
            b,
            #[inline(always)]
            |a, b| self.mul(a, b),
        )
    }

    #[inline(always)]
    fn invert(self, xs: &mut [T]) {
        each::map(xs, T::inverse_or_zero);
    }
}

/// The CPU that has no special instructions.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

impl<T: Field> Scalar<T> for Portable {
    #[inline(always)]
    fn mul(self, a: T, b: T) -> T {
        a.portable_mul(b)
    }
}

pub(crate) struct Loops<S>(pub(crate) S);

impl<S> Loops<S> {
    /// A constant's tables cost one product for each bit, and then save about half of each.
    #[inline(always)]
    fn tables<T: Field>(&self, c: T, length: usize) -> Option<NibbleTables<T>>
    where
        S: Scalar<T>,
    {
        let pays = length >= 4 * T::BITS as usize;
        pays.then(|| NibbleTables::new(|bit| self.0.enter(move || self.0.mul(bit, c))))
    }
}

impl<T: Field, S: Scalar<T>> Kernels<T> for Loops<S> {
    fn add(&self, out: &mut [T], a: &[T], b: &[T]) {
        each::combine(out, a, b, T::add);
    }

    fn mul(&self, out: &mut [T], a: Option<&[T]>, b: &[T]) {
        let cpu = self.0;
        cpu.enter(
            #[inline(always)]
            || match a {
                Some(a) => each::combine(
                    out,
                    a,
                    b,
                    #[inline(always)]
                    |a, b| cpu.mul(a, b),
                ),
                None => each::update(
                    out,
                    b,
                    #[inline(always)]
                    |a, b| cpu.mul(a, b),
                ),
            },
        );
    }

    fn scale(&self, xs: &mut [T], c: T) {
        let cpu = self.0;
        match &self.tables(c, xs.len()) {
            Some(tables) => each::map(xs, |x| tables.apply(x)),
            None => cpu.enter(
                #[inline(always)]
                || {
                    each::map(
                        xs,
                        #[inline(always)]
                        |x| cpu.mul(x, c),
                    )
                },
            ),
        }
    }

    fn add_scaled(&self, acc: &mut [T], xs: &[T], c: T) {
        let cpu = self.0;
        match &self.tables(c, xs.len()) {
            Some(tables) => each::update(acc, xs, |sum, x| sum + tables.apply(x)),
            None => cpu.enter(
                #[inline(always)]
                || {
                    each::update(
                        acc,
                        xs,
                        #[inline(always)]
                        |sum, x| sum + cpu.mul(x, c),
                    )
                },
            ),
        }
    }

    fn dot(&self, a: &[T], b: &[T]) -> T {
        self.0.enter(
            #[inline(always)]
            || self.0.dot(a, b),
        )
    }

    fn invert(&self, xs: &mut [T]) {
        self.0.invert(xs);
    }
}
