//! From C's pointers to Rust's slices. No slice is made until it is known to alias no other.

use std::ptr::{self, NonNull};

use nimfield::Field;

use crate::status::{Status, guard};

/// An array that passed every check that can be made on one pointer.
#[derive(Clone, Copy)]
struct Array<T>(*mut [T]);

/// An input array, or `None` where the input is the output itself.
pub type Input<'a, T> = Option<&'a [T]>;

impl<T: Field> Array<T> {
    /// Checks `len` elements at `start`. A `Field` is a transparent wrapper of its `Int`.
    #[inline(always)]
    fn new(start: *const T::Int, len: usize) -> Result<Self, Status> {
        let start = if len == 0 { NonNull::dangling().as_ptr() } else { start as *mut T };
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

    /// # Safety
    ///
    /// The caller's contract holds, and nothing writes to the array while the slice is in use.
    #[inline(always)]
    unsafe fn read<'a>(self) -> &'a [T] {
        // SAFETY: `new` checked the pointer and the length, and the caller vouches for the rest.
        unsafe { &*self.0 }
    }

    /// # Safety
    ///
    /// The caller's contract holds, and no other slice of the array is in use.
    #[inline(always)]
    unsafe fn write<'a>(self) -> &'a mut [T] {
        // SAFETY: `new` checked the pointer and the length, and the caller vouches for the rest.
        unsafe { &mut *self.0 }
    }

    /// Checks an input as long as this output. The slice, if any, is disjoint from the output.
    ///
    /// # Safety
    ///
    /// The caller's contract holds.
    #[inline(always)]
    unsafe fn input<'a>(self, start: *const T::Int) -> Result<Input<'a, T>, Status> {
        let input = Self::new(start, self.0.len())?;
        match input.0.addr().abs_diff(self.0.addr()) {
            0 => Ok(None),
            distance if distance < self.0.len() * size_of::<T>() => Err(Status::Overlap),
            // SAFETY: a call writes only to its output, which lies elsewhere.
            _ => Ok(Some(unsafe { input.read() })),
        }
    }
}

/// Checks an output and its inputs, and only then runs `operation` on them.
///
/// # Safety
///
/// The caller's contract holds.
#[inline(always)]
pub unsafe fn update<T: Field, const N: usize>(
    out: *mut T::Int,
    starts: [*const T::Int; N],
    len: usize,
    operation: impl FnOnce(&mut [T], [Input<T>; N]),
) -> Status {
    guard(|| {
        let out = Array::new(out, len)?;
        let mut inputs = [None; N];
        for (input, start) in inputs.iter_mut().zip(starts) {
            // SAFETY: the caller's contract.
            *input = unsafe { out.input(start) }?;
        }
        // SAFETY: the caller's contract, and every slice in `inputs` is disjoint from `out`.
        operation(unsafe { out.write() }, inputs);
        Ok(())
    })
}

/// Checks the inputs, and stores the one element that `operation` makes of them.
///
/// # Safety
///
/// The caller's contract holds.
#[inline(always)]
pub unsafe fn reduce<T: Field, const N: usize>(
    out: *mut T::Int,
    starts: [*const T::Int; N],
    len: usize,
    operation: impl FnOnce([&[T]; N]) -> Result<T, Status>,
) -> Status {
    guard(|| {
        let out = Array::new(out, 1)?;
        let mut inputs = [&[][..]; N];
        for (input, start) in inputs.iter_mut().zip(starts) {
            // SAFETY: the caller's contract, and nothing is written until `operation` returns.
            *input = unsafe { Array::new(start, len)?.read() };
        }
        let result = operation(inputs)?;
        // SAFETY: the caller's contract. The inputs are out of use, so `out` may lie in one.
        unsafe { out.write()[0] = result };
        Ok(())
    })
}
