//! Objects that C holds by an opaque pointer.

use crate::arrays::Array;
use crate::status::{Outcome, Status};

/// Checks `out`, and only then makes an object and writes its pointer there.
///
/// # Safety
///
/// The caller's contract holds.
pub unsafe fn create<H>(out: *mut *mut H, make: impl FnOnce() -> Outcome<H>) -> Outcome {
    let out = Array::new(out, 1)?;
    let handle = Box::into_raw(Box::new(make()?));
    // SAFETY: by the caller's contract `out` is writable, and nothing else is borrowed.
    let out = unsafe { out.overwrite() };
    out[0].write(handle);
    Ok(())
}

/// # Safety
///
/// `handle` is null, or came from `create` and is not freed or changed while the reference is in use.
#[inline(always)]
pub unsafe fn borrow<'a, H>(handle: *const H) -> Outcome<&'a H> {
    // SAFETY: the caller vouches that the object is alive, and that nothing changes it meanwhile.
    unsafe { handle.as_ref() }.ok_or(Status::NullPointer)
}

/// # Safety
///
/// `handle` is null, or came from `create` and has no other use while the reference has one.
#[inline(always)]
pub unsafe fn borrow_mut<'a, H>(handle: *mut H) -> Outcome<&'a mut H> {
    // SAFETY: the caller vouches for it.
    unsafe { handle.as_mut() }.ok_or(Status::NullPointer)
}

/// # Safety
///
/// `handle` is null, or came from `create` and is never used again.
pub unsafe fn free<H>(handle: *mut H) {
    if !handle.is_null() {
        // SAFETY: `create` made it from a `Box`, and the caller gives it up.
        drop(unsafe { Box::from_raw(handle) });
    }
}
