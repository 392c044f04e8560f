//! Each operation: the serial one of a back end, on [`pieces`](crate::pieces).

use alloc::vec::Vec;
use core::ops::Range;

use nimfield_core::internal::{Work, assert_one_weight_for_each, assert_same_length};
#[cfg(doc)]
use nimfield_core::slice;
use nimfield_core::{Basis, Field, Subfield};

use crate::parallel::Parallel;
use crate::pieces::{piece_len, reduce, update};
use crate::threads;

/// Work on so many bytes is never shared, and so needs no estimate.
const SHORT: usize = 8 << 10;

macro_rules! unequal_lengths {
    () => {
        "\n# Panics\n\nIf the lengths differ, before any write."
    };
}

/// Declares each operation as a method of `Parallel`, and as a function in the current context. After
/// `where` come the bytes that it works on.
macro_rules! operations {
    ($(
        $(#[doc = $doc:expr])+ $(#[must_use $(= $why:literal)?])?
        pub fn $name:ident<$($T:ident: $bound:path),+>($self:ident $(, $operand:ident: $type:ty)+)
            $(-> $result:ty)? where $bytes:expr => $body:block
    )+) => {$(
        $(#[doc = $doc])+ $(#[must_use $(= $why)?])?
        #[inline(always)]
        #[track_caller]
        pub fn $name<$($T: $bound),+>($($operand: $type),+) $(-> $result)? {
            if $bytes <= SHORT {
                return threads::backend().$name($($operand),+);
            }
            Parallel::new(threads::backend()).$name($($operand),+)
        }

        impl Parallel {
            #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), "()) on this back end.")]
            #[doc = "It panics where that does."]
            $(#[must_use $(= $why)?])?
            #[track_caller]
            pub fn $name<$($T: $bound),+>($self $(, $operand: $type)+) $(-> $result)? $body
        }
    )+};
}

operations! {
    /// [`slice::add`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(0); 100];
    /// bulk::add(&mut xs, &[Nim64::new(7); 100], &[Nim64::new(14); 100]);
    /// assert_eq!(xs, [Nim64::new(9); 100]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn add<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) where size_of_val(out) => {
        self.update(Work::Sum, out, [a, b], |out, [a, b]| self.backend.add(out, a, b));
    }

    /// [`slice::add_assign`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(7); 100];
    /// bulk::add_assign(&mut xs, &[Nim64::new(14); 100]);
    /// assert_eq!(xs, [Nim64::new(9); 100]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn add_assign<T: Field>(self, xs: &mut [T], b: &[T]) where size_of_val(xs) => {
        self.update(Work::Sum, xs, [b], |xs, [b]| self.backend.add_assign(xs, b));
    }

    /// [`slice::mul`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(0); 100];
    /// bulk::mul(&mut xs, &[Nim64::new(6); 100], &[Nim64::new(13); 100]);
    /// assert_eq!(xs, [Nim64::new(15); 100]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn mul<T: Field>(self, out: &mut [T], a: &[T], b: &[T]) where size_of_val(out) => {
        self.update(Work::Product, out, [a, b], |out, [a, b]| self.backend.mul(out, a, b));
    }

    /// [`slice::mul_assign`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(6); 100];
    /// bulk::mul_assign(&mut xs, &[Nim64::new(13); 100]);
    /// assert_eq!(xs, [Nim64::new(15); 100]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn mul_assign<T: Field>(self, xs: &mut [T], b: &[T]) where size_of_val(xs) => {
        self.update(Work::Product, xs, [b], |xs, [b]| self.backend.mul_assign(xs, b));
    }

    /// [`slice::mul_add`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(1); 100];
    /// bulk::mul_add(&mut xs, &[Nim64::new(6); 100], &[Nim64::new(13); 100]);
    /// assert_eq!(xs, [Nim64::new(14); 100]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn mul_add<T: Field>(self, acc: &mut [T], a: &[T], b: &[T]) where size_of_val(acc) => {
        self.update(Work::Product, acc, [a, b], |acc, [a, b]| self.backend.mul_add(acc, a, b));
    }

    /// [`slice::scale`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(6); 100];
    /// bulk::scale(&mut xs, Nim64::new(13));
    /// assert_eq!(xs, [Nim64::new(15); 100]);
    /// ```
    pub fn scale<T: Field>(self, xs: &mut [T], c: T) where size_of_val(xs) => {
        self.update(Work::Scaling, xs, [], |xs, []: [&[T]; 0]| self.backend.scale(xs, c));
    }

    /// [`slice::add_scaled`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(1); 100];
    /// bulk::add_scaled(&mut xs, &[Nim64::new(6); 100], Nim64::new(13));
    /// assert_eq!(xs, [Nim64::new(14); 100]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn add_scaled<T: Field>(self, acc: &mut [T], xs: &[T], c: T) where size_of_val(acc) => {
        self.update(Work::Scaling, acc, [xs], |acc, [xs]| self.backend.add_scaled(acc, xs, c));
    }

    /// [`slice::fold`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(1); 100];
    /// bulk::fold(&mut xs, &[Nim64::new(2); 100], Nim64::new(4));
    /// assert_eq!(xs, [Nim64::new(13); 100]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn fold<T: Field>(self, low: &mut [T], high: &[T], r: T) where size_of_val(low) => {
        self.update(Work::Scaling, low, [high], |low, [high]| self.backend.fold(low, high, r));
    }

    /// [`slice::combine`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(1); 100];
    /// bulk::combine(&mut xs, &[&[Nim64::new(6); 100]], &[Nim64::new(13)]);
    /// assert_eq!(xs, [Nim64::new(14); 100]);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless each term has a weight and is as long as `acc`, before any write.
    pub fn combine<T: Field>(self, acc: &mut [T], terms: &[&[T]], weights: &[T])
    where size_of_val(acc).saturating_mul(terms.len()) => {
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

    /// [`slice::invert`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(2); 100];
    /// bulk::invert(&mut xs);
    /// assert_eq!(xs, [Nim64::new(3); 100]);
    /// ```
    pub fn invert<T: Field>(self, xs: &mut [T]) where size_of_val(xs) => {
        self.update(Work::Inverse, xs, [], |xs, []: [&[T]; 0]| self.backend.invert(xs));
    }

    /// [`slice::square`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(4); 100];
    /// bulk::square(&mut xs);
    /// assert_eq!(xs, [Nim64::new(6); 100]);
    /// ```
    pub fn square<T: Field>(self, xs: &mut [T]) where size_of_val(xs) => {
        self.update(Work::Square, xs, [], |xs, []: [&[T]; 0]| self.backend.square(xs));
    }

    /// [`slice::sqrt`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(6); 100];
    /// bulk::sqrt(&mut xs);
    /// assert_eq!(xs, [Nim64::new(4); 100]);
    /// ```
    pub fn sqrt<T: Field>(self, xs: &mut [T]) where size_of_val(xs) => {
        self.update(Work::SquareRoot, xs, [], |xs, []: [&[T]; 0]| self.backend.sqrt(xs));
    }

    /// [`slice::pow`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::new(4); 100];
    /// bulk::pow(&mut xs, 5);
    /// assert_eq!(xs, [Nim64::new(2); 100]);
    /// ```
    pub fn pow<T: Field>(self, xs: &mut [T], exponent: u64)
    where size_of_val(xs).saturating_mul(128) => {
        // The exponent counts modulo the group's order.
        let squares = exponent.checked_ilog2().unwrap_or(0).min(T::BITS - 1);
        let products = exponent.count_ones().saturating_sub(1).min(squares / 2 + 1);
        let cost = self.cost::<T>(Work::Square) * u64::from(squares)
            + self.cost::<T>(Work::Product) * u64::from(products);
        update(cost, xs, [], |xs, []: [&[T]; 0]| self.backend.pow(xs, exponent));
    }

    /// [`slice::powers`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// let mut xs = [Nim64::ZERO; 100];
    /// bulk::powers(&mut xs, Nim64::new(4));
    /// assert_eq!(xs[5], Nim64::new(2));
    /// ```
    pub fn powers<T: Field>(self, out: &mut [T], x: T) where size_of_val(out) => {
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

    /// [`slice::add_scaled_subfield`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim8, Nim64, bulk};
    /// let mut xs = [Nim64::new(1); 100];
    /// bulk::add_scaled_subfield(&mut xs, &[Nim8::new(6); 100], Nim64::new(13));
    /// assert_eq!(xs, [Nim64::new(14); 100]);
    /// ```
    #[doc = unequal_lengths!()]
    pub fn add_scaled_subfield<T: Field, S: Subfield<T>>(self, wide: &mut [T], narrow: &[S], c: T)
    where size_of_val(wide) => {
        let cost = self.cost::<T>(Work::Scaling).min(self.cost_of_limbs::<T, S>(Work::Product));
        update(cost, wide, [narrow], |wide, [narrow]| {
            self.backend.add_scaled_subfield(wide, narrow, c)
        });
    }

    /// [`slice::dot`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// assert_eq!(bulk::dot(&[Nim64::new(6); 101], &[Nim64::new(13); 101]), Nim64::new(15));
    /// ```
    #[doc = unequal_lengths!()]
    #[must_use]
    pub fn dot<T: Field>(self, a: &[T], b: &[T]) -> T where size_of_val(a) => {
        assert_same_length(a, b);
        let value = |part: Range<usize>| self.backend.dot(&a[part.clone()], &b[part]);
        reduce(self.cost::<T>(Work::Dot), a.len(), value, T::add)
    }

    /// [`slice::dot_subfield`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim8, Nim64, bulk};
    /// assert_eq!(bulk::dot_subfield(&[Nim64::new(6); 101], &[Nim8::new(13); 101]), Nim64::new(15));
    /// ```
    #[doc = unequal_lengths!()]
    #[must_use]
    pub fn dot_subfield<T: Field, S: Subfield<T>>(self, wide: &[T], narrow: &[S]) -> T
    where size_of_val(wide) => {
        assert_same_length(wide, narrow);
        let cost = self.cost::<T>(Work::Dot).min(self.cost_of_limbs::<T, S>(Work::Dot));
        let value = |part: Range<usize>| self.backend.dot_subfield(&wide[part.clone()], &narrow[part]);
        reduce(cost, wide.len(), value, T::add)
    }

    /// [`slice::sum`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// assert_eq!(bulk::sum(&[Nim64::new(6); 101]), Nim64::new(6));
    /// ```
    #[must_use]
    pub fn sum<T: Field>(self, xs: &[T]) -> T where size_of_val(xs) => {
        reduce(self.cost::<T>(Work::Sum), xs.len(), |part| self.backend.sum(&xs[part]), T::add)
    }

    /// [`slice::product`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// assert_eq!(bulk::product(&[Nim64::new(2); 101]), Nim64::new(3));
    /// ```
    #[must_use]
    pub fn product<T: Field>(self, xs: &[T]) -> T where size_of_val(xs) => {
        let value = |part: Range<usize>| self.backend.product(&xs[part]);
        reduce(self.cost::<T>(Work::Product), xs.len(), value, T::mul)
    }

    /// [`slice::evaluate`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// assert_eq!(bulk::evaluate(&[Nim64::ONE; 99], Nim64::new(2)), Nim64::ZERO);
    /// ```
    #[must_use]
    pub fn evaluate<T: Field>(self, xs: &[T], x: T) -> T where size_of_val(xs) => {
        let value = |part: Range<usize>| {
            shifted(self.backend.evaluate(&xs[part.clone()], x), x, part.start)
        };
        reduce(self.cost_of_evaluation::<T>(), xs.len(), value, T::add)
    }

    /// [`slice::evaluate_bytes`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Nim64, bulk};
    /// assert_eq!(bulk::evaluate_bytes(&[1; 24], Nim64::new(2)), Nim64::ZERO);
    /// ```
    #[must_use]
    pub fn evaluate_bytes<T: Field>(self, bytes: &[u8], x: T) -> T where bytes.len() => {
        let size = size_of::<T>();
        let value = |part: Range<usize>| {
            let bytes = &bytes[part.start * size..bytes.len().min(part.end * size)];
            shifted(self.backend.evaluate_bytes(bytes, x), x, part.start)
        };
        reduce(self.cost_of_evaluation::<T>(), bytes.len().div_ceil(size), value, T::add)
    }

    /// [`Basis::to_nimbers`] on many threads.
    ///
    /// ```
    /// # use nimfield::{Basis, Nim64, bulk};
    /// let (basis, mut xs, mut back) = (Basis::wiedemann(), [Nim64::ZERO; 100], [0; 100]);
    /// bulk::to_nimbers(&basis, &mut xs, &[77; 100]);
    /// bulk::from_nimbers(&basis, &mut back, &xs);
    /// assert_eq!((xs[0], back), (basis.to_nimber(77), [77; 100]));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn to_nimbers<T: Field>(self, basis: &Basis<T>, xs: &mut [T], integers: &[T::Int])
    where size_of_val(xs) => {
        self.update(Work::Scaling, xs, [integers], |xs, [integers]| {
            self.backend.to_nimbers(basis, xs, integers)
        });
    }

    /// [`Basis::from_nimbers`] on many threads.
    #[doc = unequal_lengths!()]
    pub fn from_nimbers<T: Field>(self, basis: &Basis<T>, integers: &mut [T::Int], xs: &[T])
    where size_of_val(xs) => {
        update(self.cost::<T>(Work::Scaling), integers, [xs], |integers, [xs]| {
            self.backend.from_nimbers(basis, integers, xs)
        });
    }
}

/// `value * x^places`.
fn shifted<T: Field>(value: T, x: T, places: usize) -> T {
    if places == 0 { value } else { value * x.pow(places as u64) }
}
