//! The types and numbers of OpenSSL's `core.h` and `core_dispatch.h`, which never change.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::{ptr, slice};

use crate::failure::{Failure, Reason};
use crate::params::Param;

/// A table of functions by their numbers, with its end.
macro_rules! dispatch {
    ($($number:literal => $function:expr,)*) => {
        vec![
            $($crate::abi::Dispatch { number: $number, function: $function as *const () },)*
            $crate::abi::Dispatch { number: 0, function: std::ptr::null() },
        ]
    };
}

/// A static list of the types and names of parameters, with its end.
macro_rules! described {
    ($($type:ident $name:literal),* $(,)?) => {{
        use $crate::params::Param;
        static LIST: &[Param] = &[$(Param::described($name, described!(@$type)),)* Param::END];
        LIST.as_ptr()
    }};
    (@integer) => { $crate::params::Type::INTEGER };
    (@text) => { $crate::params::Type::TEXT };
    (@octets) => { $crate::params::Type::OCTETS };
    (@pointer) => { $crate::params::Type::TEXT_POINTER };
}

/// `OSSL_DISPATCH`.
#[repr(C)]
pub struct Dispatch {
    pub number: c_int,
    pub function: *const (),
}

/// `OSSL_ALGORITHM`.
#[repr(C)]
pub struct Algorithm {
    names: *const c_char,
    properties: *const c_char,
    functions: *const Dispatch,
    description: *const c_char,
}

impl Algorithm {
    pub const END: Self = Self {
        names: ptr::null(),
        properties: ptr::null(),
        functions: ptr::null(),
        description: ptr::null(),
    };

    pub fn new(
        names: &'static CStr,
        properties: &'static CStr,
        functions: *const Dispatch,
    ) -> Self {
        Self {
            names: names.as_ptr(),
            properties: properties.as_ptr(),
            functions,
            description: c"quincunx".as_ptr(),
        }
    }
}

/// `const OSSL_CORE_HANDLE *`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Handle(*const c_void);

/// `OSSL_CORE_BIO *`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bio(*mut c_void);

/// `OSSL_CALLBACK *`.
pub type Callback = unsafe extern "C" fn(*const Param, *mut c_void) -> c_int;

pub mod operation {
    use std::ffi::c_int;

    pub const KEY_MANAGEMENT: c_int = 10;
    pub const SIGNATURE: c_int = 12;
    pub const KEM: c_int = 14;
    pub const ENCODER: c_int = 20;
    pub const DECODER: c_int = 21;
}

/// The parts of a key that a call is about.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Selection(c_int);

impl Selection {
    pub fn is_anything(self) -> bool {
        self.0 == 0
    }

    pub fn has_private(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn has_public(self) -> bool {
        self.0 & 2 != 0
    }

    pub fn has_either(self) -> bool {
        self.has_private() || self.has_public()
    }
}

/// # Safety
///
/// Unless it is null, `pointer` must be readable for `len` bytes, which do not change during `'a`.
pub unsafe fn input<'a>(what: &str, pointer: *const u8, len: usize) -> Result<&'a [u8], Failure> {
    if len == 0 {
        return Ok(&[]);
    }
    if pointer.is_null() || isize::try_from(len).is_err() {
        return Err(Reason::Argument.with(format!(
            "the {what} is null or has a negative length; expected valid memory"
        )));
    }
    // SAFETY: the pointer is not null and the length fits; the caller vouches for the memory.
    Ok(unsafe { slice::from_raw_parts(pointer, len) })
}

/// The caller's buffer for a result of a known length. It may be uninitialised.
pub struct Output {
    pointer: *mut u8,
    len: usize,
}

impl Output {
    /// # Safety
    ///
    /// Unless it is null, `pointer` must be writable for `capacity` bytes while this lives.
    pub unsafe fn new(
        what: &str,
        pointer: *mut u8,
        capacity: usize,
        len: usize,
    ) -> Result<Self, Failure> {
        let capacity = if pointer.is_null() { 0 } else { capacity };
        if capacity < len {
            return Err(Reason::Argument.with(format!(
                "the buffer for the {what} has {capacity} bytes; expected at least {len}"
            )));
        }
        Ok(Self { pointer, len })
    }

    pub fn write(self, bytes: &[u8]) {
        assert_eq!(bytes.len(), self.len);
        // SAFETY: `new` has checked the room, and `bytes` is our own memory.
        unsafe {
            self.pointer
                .copy_from_nonoverlapping(bytes.as_ptr(), self.len)
        };
    }
}
