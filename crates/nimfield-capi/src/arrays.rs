//! From C's pointers to Rust's slices. No slice is made until it is known to alias no other.

use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use crate::element::Element;
use crate::status::{Outcome, Status};

/// An array that passed every check that can be made on one pointer.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Array<T>(*mut [T]);

impl<T: Element> Array<T> {
    /// Checks `len` elements of a field at `start`.
    #[inline(always)]
    pub fn of_elements(start: *const T::C, len: usize) -> Outcome<Self> {
        Self::new(start.cast(), len)
    }
}

impl<T: Copy> Array<T> {
    /// Checks `len` values at `start`.
    #[inline(always)]
    pub fn new(start: *const T, len: usize) -> Outcome<Self> {
        let start = if len == 0 { NonNull::dangling().as_ptr() } else { start.cast_mut() };
        if start.is_null() {
            Err(Status::NullPointer)
        } else if !start.is_aligned() {
            Err(Status::Misaligned)
        } else if len > isize::MAX as usize / size_of::<T>() {
            Err(Status::TooLong)
        } else {
            Ok(Self(ptr::slice_from_raw_parts_mut(start, len)))
        }
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.addr()
    }

    /// Refuses `other` if it shares a byte with this array.
    #[inline(always)]
    pub fn check_apart<S: Copy>(self, other: Array<S>) -> Outcome {
        let (bytes, other_bytes) = (self.0.len() * size_of::<T>(), other.0.len() * size_of::<S>());
        let first_bytes = if self.address() < other.address() { bytes } else { other_bytes };
        let is_either_empty = bytes == 0 || other_bytes == 0;
        if is_either_empty || self.address().abs_diff(other.address()) >= first_bytes {
            Ok(())
        } else {
            Err(Status::Overlap)
        }
    }

    /// # Safety
    ///
    /// The array is initialised, and nothing writes to it while the slice is in use.
    #[inline(always)]
    pub unsafe fn read<'a>(self) -> &'a [T] {
        // SAFETY: `new` checked the pointer and the length, and the caller vouches for the rest.
        unsafe { &*self.0 }
    }

    /// # Safety
    ///
    /// The array is initialised and writable, and no other slice of it is in use.
    #[inline(always)]
    pub unsafe fn modify<'a>(self) -> &'a mut [T] {
        // SAFETY: `new` checked the pointer and the length, and the caller vouches for the rest.
        unsafe { &mut *self.0 }
    }

    /// # Safety
    ///
    /// The array is writable, and no other slice of it is in use.
    #[inline(always)]
    pub unsafe fn overwrite<'a>(self) -> &'a mut [MaybeUninit<T>] {
        // SAFETY: as for `modify`, and `MaybeUninit` asks nothing of the contents.
        unsafe { &mut *(self.0 as *mut [MaybeUninit<T>]) }
    }
}

/// An input of a field's elements.
///
/// # Safety
///
/// The caller's contract holds, and nothing writes to the array while the slice is in use.
#[inline(always)]
pub unsafe fn read<'a, T: Element>(start: *const T::C, len: usize) -> Outcome<&'a [T]> {
    // SAFETY: the caller vouches for it.
    Array::of_elements(start, len).map(|array| unsafe { array.read() })
}

/// An array of a field's elements that is both input and output.
///
/// # Safety
///
/// The caller's contract holds, and no other slice of the array is in use.
#[inline(always)]
pub unsafe fn modify<'a, T: Element>(start: *mut T::C, len: usize) -> Outcome<&'a mut [T]> {
    // SAFETY: the caller vouches for it.
    Array::of_elements(start, len).map(|array| unsafe { array.modify() })
}

/// Checks an output of `len` elements and the inputs, each a start and a length. Only then does it
/// compute the result and copy it to the output, which may therefore overlap an input in any way.
///
/// # Safety
///
/// The caller's contract holds, and no slice of `out` is in use once `compute` has returned.
#[inline(always)]
pub unsafe fn store<T: Element, R: AsRef<[T]> + 'static, const N: usize>(
    out: *mut T::C,
    len: usize,
    inputs: [(*const T::C, usize); N],
    compute: impl FnOnce([&[T]; N]) -> Outcome<R>,
) -> Outcome {
    let out = Array::of_elements(out, len)?;
    let mut slices = [&[][..]; N];
    for (slice, (start, len)) in slices.iter_mut().zip(inputs) {
        // SAFETY: the caller's contract, and nothing is written until `compute` has returned.
        *slice = unsafe { read(start, len) }?;
    }
    let result = compute(slices)?;
    // SAFETY: the caller's contract. The result is `'static`, so the inputs are out of use.
    unsafe { out.overwrite() }.write_copy_of_slice(result.as_ref());
    Ok(())
}

/// Checks an output with room for `most` values, and one for their count. Only then does it compute
/// the values and write both, which may therefore overlap an input in any way.
///
/// # Safety
///
/// The caller's contract holds, and no slice of either output is in use once `compute` has returned.
pub unsafe fn store_counted<T: Copy>(
    out: *mut T,
    count: *mut usize,
    most: usize,
    compute: impl FnOnce() -> Outcome<Vec<T>>,
) -> Outcome {
    let (out, count) = (Array::new(out, most)?, Array::new(count, 1)?);
    out.check_apart(count)?;
    let values = compute()?;
    // SAFETY: the caller's contract, and the two outputs are disjoint.
    let (out, count) = unsafe { (out.overwrite(), count.overwrite()) };
    out[..values.len()].write_copy_of_slice(&values);
    count[0].write(values.len());
    Ok(())
}

/// The same for one count alone.
///
/// # Safety
///
/// As for [`store_counted`].
pub unsafe fn store_count(out: *mut usize, compute: impl FnOnce() -> Outcome<usize>) -> Outcome {
    let (out, count) = (Array::new(out, 1)?, compute()?);
    // SAFETY: the caller vouches for it.
    let out = unsafe { out.overwrite() };
    out[0].write(count);
    Ok(())
}
