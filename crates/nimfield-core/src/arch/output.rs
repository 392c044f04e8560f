//! A slice to write to, which C or NumPy may not have initialised.

use core::mem::{self, MaybeUninit};

use bytemuck::Pod;

/// Hands out its elements from the front. Uninitialised ones are zeroed only then, just before a
/// kernel writes them, so that the extra stores hide behind its arithmetic.
pub(crate) struct Output<'a, T> {
    places: &'a mut [MaybeUninit<T>],
    is_initialised: bool,
}

impl<'a, T: Pod> From<&'a mut [T]> for Output<'a, T> {
    #[inline(always)]
    fn from(elements: &'a mut [T]) -> Self {
        // SAFETY: the layouts agree, and this type writes nothing but whole elements.
        let places = unsafe { &mut *(core::ptr::from_mut(elements) as *mut [MaybeUninit<T>]) };
        Self { places, is_initialised: true }
    }
}

impl<'a, T: Pod> Output<'a, T> {
    #[inline(always)]
    pub(crate) fn uninitialised(places: &'a mut [MaybeUninit<T>]) -> Self {
        Self { places, is_initialised: false }
    }

    #[inline(always)]
    pub(crate) fn start(&self) -> *const MaybeUninit<T> {
        self.places.as_ptr()
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub(crate) fn split_off(&mut self, len: usize) -> Self {
        let (places, rest) = mem::take(&mut self.places).split_at_mut(len);
        self.places = rest;
        Self { places, ..*self }
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, len: usize) -> &'a mut [T] {
        let places = self.split_off(len).places;
        if !self.is_initialised {
            places.fill(MaybeUninit::zeroed());
        }
        // SAFETY: the elements were initialised, or are now zero bytes, which any `Pod` may be.
        unsafe { places.assume_init_mut() }
    }
}
