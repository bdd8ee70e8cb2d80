//! The caller's pointers and lengths, checked.

use std::mem::MaybeUninit;
use std::slice;

use crate::constants::QUINCUNX_SHARED_SECRET_LEN;
use crate::failure::Failure;

/// # Safety
///
/// Unless it is null, `pointer` must be readable for `len` bytes, which do not change during `'a`.
pub unsafe fn input<'a>(what: &str, pointer: *const u8, len: usize) -> Result<&'a [u8], Failure> {
    if len == 0 {
        return Ok(&[]);
    }
    require_pointer(what, pointer)?;
    // Such a length is usually a negative number, cast to `size_t`.
    if isize::try_from(len).is_err() {
        return Err(Failure::length(what, len, "at most PTRDIFF_MAX"));
    }
    // SAFETY: the pointer is not null and the length fits; the caller vouches for the memory.
    Ok(unsafe { slice::from_raw_parts(pointer, len) })
}

/// Memory that may be uninitialised.
pub struct Output<'a>(&'a mut [MaybeUninit<u8>]);

impl Output<'_> {
    /// # Safety
    ///
    /// Unless it is null, `pointer` must be writable for `len` bytes, which nothing else uses.
    pub unsafe fn new(
        what: &str,
        pointer: *mut u8,
        len: usize,
        expected: usize,
    ) -> Result<Self, Failure> {
        require_pointer(what, pointer)?;
        if len != expected {
            return Err(Failure::length(what, len, expected));
        }
        // SAFETY: the pointer is not null and the length is a scheme's; the caller vouches for the memory.
        Ok(Self(unsafe {
            slice::from_raw_parts_mut(pointer.cast(), len)
        }))
    }

    /// # Safety
    ///
    /// That of [`new`](Self::new).
    pub unsafe fn shared_secret(pointer: *mut u8, len: usize) -> Result<Self, Failure> {
        // SAFETY: the caller's promise is passed on.
        unsafe { Self::new("shared secret", pointer, len, QUINCUNX_SHARED_SECRET_LEN) }
    }

    /// Writes `bytes` at the start.
    pub fn write(self, bytes: &[u8]) {
        for (slot, &byte) in self.0[..bytes.len()].iter_mut().zip(bytes) {
            slot.write(byte);
        }
    }
}

pub fn require_pointer<T>(what: &str, pointer: *const T) -> Result<(), Failure> {
    if pointer.is_null() {
        return Err(Failure::argument(format!(
            "the pointer to the {what} is null; expected valid memory"
        )));
    }
    Ok(())
}
