//! Operands from a subfield.
//!
//! A nimber of a subfield multiplies each limb of its own width alone. So with a copy of it beside
//! each limb, the subfield's kernels do the work. Otherwise it is widened for the field's own.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::backend::Backend;
use crate::element::sum_of_lane;
use crate::field::{Field, Subfield};
use crate::kernel::jobs::Job;
use crate::kernel::routes::{Method, Work, inline_len};
use crate::lengths::assert_same_length;
use crate::scratch::{Scratch, chunk_len};
use crate::slice::scaling::scale;

/// `xs[i] *= c`, for a `c` in a subfield. On nimbers it costs what the subfield's [`scale`] does.
///
/// ```
/// # use nimfield::{Nim8, Nim64, slice};
/// let mut xs = [Nim64::new(0x0603)];
/// slice::scale_subfield(&mut xs, Nim8::new(4));
/// assert_eq!(xs, [Nim64::new(0x0e0c)]);
/// ```
#[inline(always)]
pub fn scale_subfield<T: Field, S: Subfield<T>>(xs: &mut [T], c: S) {
    if T::IS_NIMBER {
        scale(cast_slice_mut(xs), c);
    } else {
        scale(xs, T::from_nimber_bits(c.nimber_bits()));
    }
}

operations! {
    /// The sum of `wide[i] * narrow[i]`, where `narrow` holds elements of a subfield.
    ///
    /// ```
    /// # use nimfield::{Nim8, Nim64, slice};
    /// let sum = slice::dot_subfield(&[0x0603, 1].map(Nim64::new), &[4, 1].map(Nim8::new));
    /// assert_eq!(sum, Nim64::new(0x0e0d));
    /// ```
    #[doc = unequal_lengths!()]
    #[must_use]
    pub fn dot_subfield<T: Field, S: Subfield<T>>(self, wide: &[T], narrow: &[S]) -> T {
        assert_same_length(wide, narrow);
        if wide.len() >= const { subfield_inline_len::<T, S>() } {
            return self.dot_by_chunks(wide, narrow);
        }
        wide.iter().zip(narrow).map(|(x, &c)| x.mul_subfield(c)).sum()
    }

    /// `wide[i] += narrow[i] * c`, where `narrow` holds elements of a subfield.
    ///
    /// ```
    /// # use nimfield::{Nim8, Nim64, slice};
    /// let mut wide = [1, 1].map(Nim64::new);
    /// slice::add_scaled_subfield(&mut wide, &[4, 1].map(Nim8::new), Nim64::new(0x0603));
    /// assert_eq!(wide, [0x0e0d, 0x0602].map(Nim64::new));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn add_scaled_subfield<T: Field, S: Subfield<T>>(self, wide: &mut [T], narrow: &[S], c: T) {
        assert_same_length(wide, narrow);
        if wide.len() >= const { subfield_inline_len::<T, S>() } {
            return self.add_scaled_by_chunks(wide, narrow, c);
        }
        wide.iter_mut().zip(narrow).for_each(|(sum, &x)| *sum += c.mul_subfield(x));
    }
}

impl Backend {
    fn dot_by_chunks<T: Field, S: Subfield<T>>(self, wide: &[T], narrow: &[S]) -> T {
        let by_limbs = self.prefers_limbs::<T, S>(Work::Dot, Work::Dot, wide.len());
        let mut room = Scratch::EMPTY;
        let room: &mut [T] = room.zeros(wide.len().min(chunk_len::<T>()));
        let chunks = wide.chunks(chunk_len::<T>()).zip(narrow.chunks(chunk_len::<T>()));
        let sums = chunks.map(|(wide, narrow)| {
            let factors = Self::widen(room, narrow, by_limbs);
            if !by_limbs {
                return self.dot(wide, factors);
            }
            let (lane, inputs) = (0.into(), [wide, factors].map(|xs| Some(cast_slice(xs))));
            S::dots().of(self.0).kernel(usize::MAX)(&mut Job { out: &lane, inputs, parameter: () });
            sum_of_lane(lane.get())
        });
        sums.sum()
    }

    fn add_scaled_by_chunks<T: Field, S: Subfield<T>>(self, wide: &mut [T], narrow: &[S], c: T) {
        let by_limbs = self.prefers_limbs::<T, S>(Work::Product, Work::Scaling, wide.len());
        let mut room = Scratch::EMPTY;
        let mut spare = Scratch::EMPTY;
        let len = wide.len().min(chunk_len::<T>());
        let room: &mut [T] = room.zeros(len);
        let copies: &mut [T] = spare.zeros(if by_limbs { len } else { 0 });
        copies.fill(c);
        for (wide, narrow) in wide.chunks_mut(chunk_len::<T>()).zip(narrow.chunks(chunk_len::<T>()))
        {
            let factors = Self::widen(room, narrow, by_limbs);
            if by_limbs {
                let (factors, copies) = (cast_slice(factors), cast_slice(&copies[..wide.len()]));
                self.mul_add::<S>(cast_slice_mut(wide), factors, copies);
            } else {
                self.add_scaled(wide, factors, c);
            }
        }
    }

    /// Whether `narrow` work on the limbs beats `wide` work on the elements.
    fn prefers_limbs<T: Field, S: Field>(self, narrow: Work, wide: Work, len: usize) -> bool {
        // A scalar dot product would add the limbs to one another.
        let routes = self.0.routes();
        let keeps_limbs_apart = narrow != Work::Dot
            || matches!(routes.of::<S>(narrow).long.method, Method::Planes | Method::NarrowPlanes);
        let limbs = len.saturating_mul(size_of::<T>() / size_of::<S>());
        T::IS_NIMBER
            && keeps_limbs_apart
            && self.0.cost::<S>(narrow, limbs) < self.0.cost::<T>(wide, len)
    }

    /// The elements in the wide type: as themselves or, `in_each_limb`, as copies.
    fn widen<'a, T: Field, S: Field>(
        room: &'a mut [T],
        narrow: &[S],
        in_each_limb: bool,
    ) -> &'a [T] {
        let room = &mut room[..narrow.len()];
        if in_each_limb {
            let limbs = cast_slice_mut(room).chunks_exact_mut(size_of::<T>() / size_of::<S>());
            limbs.zip(narrow).for_each(|(limbs, &x): (&mut [S], _)| limbs.fill(x));
            return room;
        }
        room.iter_mut().zip(narrow).for_each(|(wide, x)| *wide = T::from_nimber_bits(x.raw_bits()));
        room
    }
}

/// A call here is worth about eight plain ones, with its scratch space and its choice.
const fn subfield_inline_len<T: Field, S: Field>() -> usize {
    let limbs = if T::IS_NIMBER { size_of::<T>() / size_of::<S>() } else { 2 };
    2 + 8 * inline_len::<S>(Work::Product) / limbs
}
