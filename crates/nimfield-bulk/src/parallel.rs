//! The operations on a chosen back end: its serial ones, on [`pieces`](crate::pieces).

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ops::Range;

use nimfield_core::internal::{Work, assert_one_weight_for_each, assert_same_length, cost_of_each};
use nimfield_core::{Backend, Basis, Field, Subfield};

use crate::pieces::{piece_len, reduce, update};
use crate::threads;

/// The operations on a chosen back end.
///
/// ```
/// # use nimfield::{bulk::Parallel, Backend, Nim8};
/// let parallel = Parallel::new(Backend::portable());
/// let mut xs = [6, 4].map(Nim8::new);
/// parallel.mul_assign(&mut xs, &[13, 4].map(Nim8::new));
/// assert_eq!(xs, [15, 6].map(Nim8::new));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parallel {
    backend: Backend,
}

impl Parallel {
    /// Runs every piece of every call on `backend`.
    #[inline]
    #[must_use]
    pub const fn new(backend: Backend) -> Self {
        Self { backend }
    }

    /// [`add`](crate::add) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn add<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) {
        update(self.cost::<T>(Work::Sum), out, [a, b], |out, [a, b]| self.backend.add(out, a, b));
    }

    /// [`add_assign`](crate::add_assign) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn add_assign<T: Field>(self, xs: &mut [T], b: &[T]) {
        update(self.cost::<T>(Work::Sum), xs, [b], |xs, [b]| self.backend.add_assign(xs, b));
    }

    /// [`mul`](crate::mul) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn mul<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) {
        update(self.cost::<T>(Work::Product), out, [a, b], |out, [a, b]| {
            self.backend.mul(out, a, b)
        });
    }

    /// [`mul_assign`](crate::mul_assign) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn mul_assign<T: Field>(self, xs: &mut [T], b: &[T]) {
        update(self.cost::<T>(Work::Product), xs, [b], |xs, [b]| self.backend.mul_assign(xs, b));
    }

    /// [`mul_add`](crate::mul_add) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn mul_add<T: Field>(self, acc: &mut [T], a: &[T], b: &[T]) {
        update(self.cost::<T>(Work::Product), acc, [a, b], |acc, [a, b]| {
            self.backend.mul_add(acc, a, b)
        });
    }

    /// [`scale`](crate::scale) on this back end.
    pub fn scale<T: Field>(self, xs: &mut [T], c: T) {
        update(self.cost::<T>(Work::Scaling), xs, [], |xs, []: [&[T]; 0]| {
            self.backend.scale(xs, c)
        });
    }

    /// [`add_scaled`](crate::add_scaled) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn add_scaled<T: Field>(self, acc: &mut [T], xs: &[T], c: T) {
        update(self.cost::<T>(Work::Scaling), acc, [xs], |acc, [xs]| {
            self.backend.add_scaled(acc, xs, c)
        });
    }

    /// [`fold`](crate::fold) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn fold<T: Field>(self, low: &mut [T], high: &[T], r: T) {
        update(self.cost::<T>(Work::Scaling), low, [high], |low, [high]| {
            self.backend.fold(low, high, r)
        });
    }

    /// [`combine`](crate::combine) on this back end.
    ///
    /// # Panics
    ///
    /// Unless each term has a weight and is as long as `acc`, before any write.
    #[track_caller]
    pub fn combine<T: Field>(self, acc: &mut [T], terms: &[&[T]], weights: &[T]) {
        assert_one_weight_for_each(acc, terms, weights);
        let cost = self.cost::<T>(Work::Scaling) * terms.len() as u64;
        let Some(len) = piece_len::<T>(cost, acc.len()) else {
            return self.backend.combine(acc, terms, weights);
        };
        threads::for_each(acc.chunks_mut(len).enumerate(), |(index, acc)| {
            let terms = Vec::from_iter(terms.iter().map(|term| &term[index * len..][..acc.len()]));
            self.backend.combine(acc, &terms, weights);
        });
    }

    /// [`invert`](crate::invert) on this back end.
    pub fn invert<T: Field>(self, xs: &mut [T]) {
        update(self.cost::<T>(Work::Inverse), xs, [], |xs, []: [&[T]; 0]| self.backend.invert(xs));
    }

    /// [`square`](crate::square) on this back end.
    pub fn square<T: Field>(self, xs: &mut [T]) {
        update(self.cost::<T>(Work::Square), xs, [], |xs, []: [&[T]; 0]| self.backend.square(xs));
    }

    /// [`sqrt`](crate::sqrt) on this back end.
    pub fn sqrt<T: Field>(self, xs: &mut [T]) {
        update(self.cost::<T>(Work::SquareRoot), xs, [], |xs, []: [&[T]; 0]| self.backend.sqrt(xs));
    }

    /// [`to_nimbers`](crate::to_nimbers) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn to_nimbers<T: Field>(self, basis: &Basis<T>, xs: &mut [T], integers: &[T::Int]) {
        update(self.cost::<T>(Work::Scaling), xs, [integers], |xs, [integers]| {
            self.backend.to_nimbers(basis, xs, integers)
        });
    }

    /// [`from_nimbers`](crate::from_nimbers) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn from_nimbers<T: Field>(self, basis: &Basis<T>, integers: &mut [T::Int], xs: &[T]) {
        update(self.cost::<T>(Work::Scaling), integers, [xs], |integers, [xs]| {
            self.backend.from_nimbers(basis, integers, xs)
        });
    }

    /// [`pow`](crate::pow) on this back end.
    pub fn pow<T: Field>(self, xs: &mut [T], exponent: u64) {
        // The exponent counts modulo the group's order.
        let squares = exponent.checked_ilog2().unwrap_or(0).min(T::BITS - 1);
        let products = exponent.count_ones().saturating_sub(1).min(squares / 2 + 1);
        let cost = self.cost::<T>(Work::Square) * u64::from(squares)
            + self.cost::<T>(Work::Product) * u64::from(products);
        update(cost, xs, [], |xs, []: [&[T]; 0]| self.backend.pow(xs, exponent));
    }

    /// [`powers`](crate::powers) on this back end.
    pub fn powers<T: Field>(self, out: &mut [T], x: T) {
        let Some(len) = piece_len::<T>(self.cost::<T>(Work::Scaling), out.len()) else {
            return self.backend.powers(out, x);
        };
        let (first, rest) = out.split_at_mut(len);
        self.backend.powers(first, x);
        threads::for_each(rest.chunks_mut(len).zip(1..), |(piece, index): (&mut [T], u64)| {
            piece.copy_from_slice(&first[..piece.len()]);
            self.backend.scale(piece, x.pow(index * len as u64));
        });
    }

    /// [`add_scaled_subfield`](crate::add_scaled_subfield) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn add_scaled_subfield<T: Field, S: Subfield<T>>(self, wide: &mut [T], narrow: &[S], c: T) {
        let cost = self.cost::<T>(Work::Scaling).min(self.cost_of_limbs::<T, S>(Work::Product));
        update(cost, wide, [narrow], |wide, [narrow]| {
            self.backend.add_scaled_subfield(wide, narrow, c)
        });
    }

    /// [`dot`](crate::dot) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    #[must_use]
    #[track_caller]
    pub fn dot<T: Field>(self, a: &[T], b: &[T]) -> T {
        assert_same_length(a, b);
        reduce(
            self.cost::<T>(Work::Dot),
            a.len(),
            |part| self.backend.dot(&a[part.clone()], &b[part]),
            T::add,
        )
    }

    /// [`dot_subfield`](crate::dot_subfield) on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    #[must_use]
    #[track_caller]
    pub fn dot_subfield<T: Field, S: Subfield<T>>(self, wide: &[T], narrow: &[S]) -> T {
        assert_same_length(wide, narrow);
        let cost = self.cost::<T>(Work::Dot).min(self.cost_of_limbs::<T, S>(Work::Dot));
        reduce(
            cost,
            wide.len(),
            |part| self.backend.dot_subfield(&wide[part.clone()], &narrow[part]),
            T::add,
        )
    }

    /// [`sum`](crate::sum) on this back end.
    #[must_use]
    pub fn sum<T: Field>(self, xs: &[T]) -> T {
        reduce(self.cost::<T>(Work::Sum), xs.len(), |part| self.backend.sum(&xs[part]), T::add)
    }

    /// [`product`](crate::product) on this back end.
    #[must_use]
    pub fn product<T: Field>(self, xs: &[T]) -> T {
        reduce(
            self.cost::<T>(Work::Product),
            xs.len(),
            |part| self.backend.product(&xs[part]),
            T::mul,
        )
    }

    /// [`evaluate`](crate::evaluate) on this back end.
    #[must_use]
    pub fn evaluate<T: Field>(self, xs: &[T], x: T) -> T {
        let value = |part: Range<usize>| {
            shifted(self.backend.evaluate(&xs[part.clone()], x), x, part.start)
        };
        reduce(self.cost_of_evaluation::<T>(), xs.len(), value, T::add)
    }

    /// [`evaluate_bytes`](crate::evaluate_bytes) on this back end.
    #[must_use]
    pub fn evaluate_bytes<T: Field>(self, bytes: &[u8], x: T) -> T {
        let size = size_of::<T>();
        let value = |part: Range<usize>| {
            let bytes = &bytes[part.start * size..bytes.len().min(part.end * size)];
            shifted(self.backend.evaluate_bytes(bytes, x), x, part.start)
        };
        reduce(self.cost_of_evaluation::<T>(), bytes.len().div_ceil(size), value, T::add)
    }

    /// [`add`](Self::add) for the bindings, whose outputs may be uninitialised.
    #[doc(hidden)]
    pub fn add_uninit<T: Field>(self, out: &mut [MaybeUninit<T>], a: &[T], b: &[T]) {
        update(self.cost::<T>(Work::Sum), out, [a, b], |out, [a, b]| {
            self.backend.add_uninit(out, a, b)
        });
    }

    /// The same for [`mul`](Self::mul).
    #[doc(hidden)]
    pub fn mul_uninit<T: Field>(self, out: &mut [MaybeUninit<T>], a: &[T], b: &[T]) {
        let cost = self.cost::<T>(Work::Product);
        update(cost, out, [a, b], |out, [a, b]| self.backend.mul_uninit(out, a, b));
    }

    fn cost<T: Field>(self, work: Work) -> u64 {
        cost_of_each::<T>(self.backend, work)
    }

    fn cost_of_limbs<T: Field, S: Field>(self, work: Work) -> u64 {
        self.cost::<S>(work) * u64::from(T::BITS / S::BITS)
    }

    fn cost_of_evaluation<T: Field>(self) -> u64 {
        self.cost::<T>(Work::Dot).min(self.cost::<T>(Work::Scaling))
    }
}

/// `value * x^places`.
fn shifted<T: Field>(value: T, x: T, places: usize) -> T {
    if places == 0 { value } else { value * x.pow(places as u64) }
}
