//! The objects that C holds by a pointer.

use std::ptr;

use crate::buffers::{null, place};
use crate::constants::Status;
use crate::failure::{Outcome, boundary};

/// Runs the body of a function that makes a handle. `*out` is null unless it succeeds.
///
/// # Safety
///
/// Unless it is null, `out` must be writable.
pub unsafe fn make<T>(out: *mut *mut T, body: impl FnOnce() -> Outcome<T>) -> Status {
    boundary(|| {
        // SAFETY: the caller's promise is passed on.
        let out = unsafe { place("new handle", out) }?.write(ptr::null_mut());
        *out = Box::into_raw(Box::new(body()?));
        Ok(())
    })
}

/// # Safety
///
/// Unless it is null, `handle` must be from [`make`], and nothing may change or free it during `'a`.
pub unsafe fn borrow<'a, T>(what: &str, handle: *const T) -> Outcome<&'a T> {
    // SAFETY: the caller vouches for a pointer that is not null.
    unsafe { handle.as_ref() }.ok_or_else(|| null(what))
}

/// # Safety
///
/// Unless it is null, `handle` must be from [`make`], and nothing else may use it during `'a`.
pub unsafe fn borrow_mut<'a, T>(what: &str, handle: *mut T) -> Outcome<&'a mut T> {
    // SAFETY: the caller vouches for a pointer that is not null.
    unsafe { handle.as_mut() }.ok_or_else(|| null(what))
}

/// # Safety
///
/// Unless it is null, `handle` must be from [`make`], and nothing may use it again.
pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(handle) });
    }
}
