//! OSSL_PARAM(3): the lists of named values in which everything passes.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::marker::PhantomData;
use std::ptr;

use crate::abi::{Callback, Output, input};
use crate::failure::{Failure, Reason};

#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Type(c_uint);

impl Type {
    pub const INTEGER: Self = Self(1);
    const UNSIGNED: Self = Self(2);
    pub const TEXT: Self = Self(4);
    pub const OCTETS: Self = Self(5);
    pub const TEXT_POINTER: Self = Self(6);
    const OCTETS_POINTER: Self = Self(7);
}

/// `OSSL_PARAM`.
#[repr(C)]
pub struct Param {
    name: *const c_char,
    kind: Type,
    data: *mut c_void,
    size: usize,
    returned_size: usize,
}

// SAFETY: the static ones point only to static strings, and nothing writes to them.
unsafe impl Sync for Param {}

impl Param {
    pub const END: Self = Self {
        name: ptr::null(),
        kind: Type(0),
        data: ptr::null_mut(),
        size: 0,
        returned_size: 0,
    };

    const fn new(name: &'static CStr, kind: Type, data: *const c_void, size: usize) -> Self {
        Self {
            name: name.as_ptr(),
            kind,
            data: data.cast_mut(),
            size,
            returned_size: usize::MAX,
        }
    }

    pub const fn described(name: &'static CStr, kind: Type) -> Self {
        let is_integer = kind.0 == Type::INTEGER.0;
        Self::new(
            name,
            kind,
            ptr::null(),
            if is_integer { size_of::<c_int>() } else { 0 },
        )
    }

    pub fn text_request(name: &'static CStr, answer: *mut *const c_char) -> Self {
        Self::new(name, Type::TEXT_POINTER, answer.cast(), 0)
    }

    fn is_integer(&self) -> bool {
        [Type::INTEGER, Type::UNSIGNED].contains(&self.kind) && !self.data.is_null()
    }
}

fn wrong_type(name: &CStr, expected: &str) -> Failure {
    Reason::Argument.with(format!(
        "the parameter {name:?} has the wrong type; expected {expected}"
    ))
}

/// The entry of that name, in a list that is null or has its end.
unsafe fn locate(list: *const Param, name: &CStr) -> Option<*const Param> {
    // SAFETY: the walk stops at the end, and every name before it is a string.
    unsafe {
        let entries = (0..).map(|i| list.wrapping_add(i));
        entries
            .take_while(|&entry| !list.is_null() && !(*entry).name.is_null())
            .find(|&entry| CStr::from_ptr((*entry).name) == name)
    }
}

/// A value that we give to OpenSSL.
pub enum Value<'a> {
    Integer(&'a c_int),
    Unsigned(&'a c_uint),
    Text(&'a CStr),
    Octets(&'a [u8]),
}

/// A list that OpenSSL has given to the current call. A name that we do not know is ignored.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Params<'a>(*const Param, PhantomData<&'a Param>);

impl<'a> Params<'a> {
    /// Gives `values` to one of OpenSSL's callbacks.
    pub fn send(
        values: &[(&'static CStr, Value)],
        callback: Callback,
        argument: *mut c_void,
    ) -> Result<(), Failure> {
        let entry = |(name, value): &(&'static CStr, Value)| match *value {
            Value::Integer(n) => {
                Param::new(name, Type::INTEGER, ptr::from_ref(n).cast(), size_of_val(n))
            }
            Value::Unsigned(n) => Param::new(
                name,
                Type::UNSIGNED,
                ptr::from_ref(n).cast(),
                size_of_val(n),
            ),
            Value::Text(text) => {
                Param::new(name, Type::TEXT, text.as_ptr().cast(), text.count_bytes())
            }
            Value::Octets(bytes) => {
                Param::new(name, Type::OCTETS, bytes.as_ptr().cast(), bytes.len())
            }
        };
        let list = Vec::from_iter(values.iter().map(entry).chain([Param::END]));
        // SAFETY: the list and its values outlive the call, which only reads them.
        match unsafe { callback(list.as_ptr(), argument) } {
            0 => Err(Reason::Transfer.with("OpenSSL refused the values")),
            _ => Ok(()),
        }
    }

    fn get(self, name: &CStr) -> Option<&'a Param> {
        // SAFETY: the list is OpenSSL's, and lasts for the call.
        unsafe { locate(self.0, name).map(|entry| &*entry) }
    }

    pub fn octets(self, name: &CStr) -> Result<Option<&'a [u8]>, Failure> {
        // SAFETY: the data is what the type and size say.
        let read = |entry: &Param| unsafe {
            match entry.kind {
                Type::OCTETS => input("parameter", entry.data.cast(), entry.size),
                Type::OCTETS_POINTER if !entry.data.is_null() => {
                    input("parameter", *entry.data.cast(), entry.size)
                }
                _ => Err(wrong_type(name, "an octet string")),
            }
        };
        self.get(name).map(read).transpose()
    }

    /// The value of a parameter that must have `len` bytes.
    pub fn octets_of(self, name: &CStr, len: usize) -> Result<Option<&'a [u8]>, Failure> {
        match self.octets(name)? {
            Some(bytes) if bytes.len() != len => Err(Reason::Argument.with(format!(
                "the parameter {name:?} has {} bytes; expected {len}",
                bytes.len()
            ))),
            found => Ok(found),
        }
    }

    /// Whether an integer is other than zero.
    pub fn flag(self, name: &CStr) -> Result<Option<bool>, Failure> {
        let read = |entry: &Param| match entry.is_integer() {
            // SAFETY: the data has that size.
            true => Ok(
                unsafe { input("parameter", entry.data.cast(), entry.size) }?
                    .iter()
                    .any(|&byte| byte != 0),
            ),
            false => Err(wrong_type(name, "an integer")),
        };
        self.get(name).map(read).transpose()
    }

    /// Whether a text is other than null.
    pub fn has_text(self, name: &CStr) -> Option<bool> {
        self.get(name).map(|entry| !entry.data.is_null())
    }
}

/// A list that OpenSSL asks the current call to fill. Each method does nothing unless its name is there.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Requests(*mut Param);

impl Requests {
    fn answer(
        self,
        name: &CStr,
        fill: impl FnOnce(&mut Param) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        // SAFETY: the list is OpenSSL's, and this call alone may write to it.
        unsafe { locate(self.0, name).map_or(Ok(()), |entry| fill(&mut *entry.cast_mut())) }
    }

    pub fn has(self, name: &CStr) -> bool {
        // SAFETY: the list is OpenSSL's.
        unsafe { locate(self.0, name).is_some() }
    }

    pub fn integer(self, name: &CStr, value: usize) -> Result<(), Failure> {
        self.answer(name, |entry| {
            // SAFETY: the data has that size.
            unsafe {
                match (entry.is_integer(), entry.size) {
                    (true, 4) => entry.data.cast::<u32>().write_unaligned(value as u32),
                    (true, 8) => entry.data.cast::<u64>().write_unaligned(value as u64),
                    _ if entry.data.is_null() => {}
                    _ => return Err(wrong_type(name, "an integer of 32 or 64 bits")),
                }
            }
            entry.returned_size = entry.size.max(4);
            Ok(())
        })
    }

    pub fn octets(self, name: &CStr, bytes: &[u8]) -> Result<(), Failure> {
        self.string(name, Type::OCTETS, bytes, bytes.len())
    }

    pub fn text(self, name: &CStr, text: &CStr) -> Result<(), Failure> {
        self.string(
            name,
            Type::TEXT,
            text.to_bytes_with_nul(),
            text.count_bytes(),
        )
    }

    /// Without a buffer, the request is for the length alone.
    fn string(self, name: &CStr, kind: Type, bytes: &[u8], len: usize) -> Result<(), Failure> {
        self.answer(name, |entry| {
            if entry.kind != kind {
                return Err(wrong_type(name, "a string"));
            }
            entry.returned_size = len;
            if !entry.data.is_null() {
                // SAFETY: the data has that size.
                unsafe { Output::new("parameter", entry.data.cast(), entry.size, bytes.len()) }?
                    .write(bytes);
            }
            Ok(())
        })
    }

    pub fn static_text(self, name: &CStr, text: &'static CStr) -> Result<(), Failure> {
        self.answer(name, |entry| {
            if entry.kind != Type::TEXT_POINTER {
                return Err(wrong_type(name, "a pointer to a string"));
            }
            entry.returned_size = text.count_bytes();
            if !entry.data.is_null() {
                // SAFETY: for this type, the data is a pointer.
                unsafe { entry.data.cast::<*const c_char>().write(text.as_ptr()) };
            }
            Ok(())
        })
    }
}
