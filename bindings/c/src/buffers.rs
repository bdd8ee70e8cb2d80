//! The caller's pointers and lengths, checked.

use std::mem::{self, MaybeUninit};
use std::slice;

use quincunx::{Algorithm as Set, ByteArray};

use crate::algorithms::max_signature_len;
use crate::constants::QUINCUNX_SHARED_SECRET_LEN;
use crate::failure::{Failure, Outcome};

/// # Safety
///
/// Unless it is null, `pointer` must be readable for `len` bytes, which do not change during `'a`.
pub unsafe fn input<'a>(what: &str, pointer: *const u8, len: usize) -> Outcome<&'a [u8]> {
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

pub fn exact<'a, A: ByteArray>(what: &str, bytes: &'a [u8]) -> Outcome<&'a A> {
    A::from_slice(bytes).ok_or_else(|| Failure::length(what, bytes.len(), size_of::<A>()))
}

/// # Safety
///
/// Unless it is null, `pointer` must be writable, and nothing else may use it during `'a`.
pub unsafe fn place<'a, T>(what: &str, pointer: *mut T) -> Outcome<&'a mut MaybeUninit<T>> {
    // SAFETY: the caller vouches for a pointer that is not null.
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| null(what))
}

/// Memory that may be uninitialised.
pub struct Output<'a>(&'a mut [MaybeUninit<u8>]);

impl Output<'_> {
    /// # Safety
    ///
    /// Unless it is null, `pointer` must be writable for `len` bytes, which nothing else uses.
    pub unsafe fn new(what: &str, pointer: *mut u8, len: usize, expected: usize) -> Outcome<Self> {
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
    pub unsafe fn shared_secret(pointer: *mut u8, len: usize) -> Outcome<Self> {
        // SAFETY: the caller's promise is passed on.
        unsafe { Self::new("shared secret", pointer, len, QUINCUNX_SHARED_SECRET_LEN) }
    }

    /// The first `needed` bytes of a buffer that may be longer.
    ///
    /// # Safety
    ///
    /// That of [`new`](Self::new).
    pub unsafe fn at_least(
        what: &str,
        pointer: *mut u8,
        len: usize,
        needed: usize,
    ) -> Outcome<Self> {
        if len < needed {
            return Err(Failure::length(
                what,
                len,
                format_args!("at least {needed}"),
            ));
        }
        // SAFETY: the caller's promise covers `len` bytes, which is no fewer.
        unsafe { Self::new(what, pointer, needed, needed) }
    }

    /// Writes `bytes` at the start.
    pub fn write(self, bytes: &[u8]) {
        for (slot, &byte) in self.0[..bytes.len()].iter_mut().zip(bytes) {
            slot.write(byte);
        }
    }

    /// Gives the first `len` bytes, and keeps the rest.
    pub fn split_off(&mut self, len: usize) -> Self {
        let (first, rest) = mem::take(&mut self.0).split_at_mut(len);
        self.0 = rest;
        Self(first)
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.split_off(bytes.len()).write(bytes);
    }
}

/// Room for the longest signature, and for its length.
pub struct SignatureOutput<'a> {
    bytes: Output<'a>,
    len: &'a mut MaybeUninit<usize>,
}

impl SignatureOutput<'_> {
    /// # Safety
    ///
    /// That of [`Output::new`] for the buffer, and that of [`place`] for `len`.
    pub unsafe fn new(
        set: Set,
        pointer: *mut u8,
        capacity: usize,
        len: *mut usize,
    ) -> Outcome<Self> {
        let longest = max_signature_len(set)?;
        // SAFETY: the caller's promise is passed on.
        unsafe {
            Ok(Self {
                bytes: Output::at_least("signature's buffer", pointer, capacity, longest)?,
                len: place("signature's length", len)?,
            })
        }
    }

    pub fn write(self, signature: &[u8]) {
        self.bytes.write(signature);
        self.len.write(signature.len());
    }
}

pub fn require_pointer<T>(what: &str, pointer: *const T) -> Outcome {
    if pointer.is_null() {
        return Err(null(what));
    }
    Ok(())
}

pub fn null(what: &str) -> Failure {
    Failure::argument(format!(
        "the pointer to the {what} is null; expected valid memory"
    ))
}
