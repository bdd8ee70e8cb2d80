//! Bytes-like arguments, and `bytes` results.

use std::ops::Deref;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyString};

use crate::buffer::Buffer;
use crate::memory;

/// How many bytes are hashed or copied between looks for Ctrl-C: about 50 ms of work.
pub const LONG: usize = 1 << 24;

/// The contents of any object with the buffer protocol, which stay fixed while the GIL is released.
pub enum Bytes {
    /// A `bytes` object cannot change, so it is read in place.
    Shared(PyBackedBytes),
    /// It may be a secret, so it is wiped.
    Copied(Vec<u8>),
}

impl Bytes {
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::admitting(object, |_| Ok(()))
    }

    /// Shows `admit` the length of a copy, before it is made.
    pub fn admitting(
        object: &Bound<'_, PyAny>,
        admit: impl FnOnce(usize) -> PyResult<()>,
    ) -> PyResult<Self> {
        const EXPECTED: &str = "a bytes-like object";
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Shared(bytes.clone().into()));
        }
        // A subclass, such as numpy's, may have a buffer.
        if object.is_instance_of::<PyString>() {
            return Err(wrong_type(EXPECTED, object));
        }
        let buffer = Buffer::new(object).map_err(|error| {
            match error.is_instance_of::<PyTypeError>(object.py()) {
                true => wrong_type(EXPECTED, object),
                false => error,
            }
        })?;
        if let Some(items) = unfit_items(buffer.format()) {
            let name = object.get_type().name()?;
            let message = format!("expected {EXPECTED}, not {name} that holds {items}");
            return Err(PyTypeError::new_err(message));
        }
        let (mut copy, len) = (Vec::new(), buffer.len());
        admit(len)?;
        let reserved = copy.try_reserve_exact(len);
        reserved.map_err(|_| memory::lacking("a copy of the buffer", len))?;
        let outcome = buffer.copy_to(&mut copy);
        // Made first, so that part of a copy is wiped too.
        let copied = Self::Copied(copy);
        outcome.map(|()| copied)
    }

    /// An absent argument is empty.
    pub fn or_empty(bytes: &Option<Self>) -> &[u8] {
        bytes.as_deref().unwrap_or_default()
    }
}

/// What a buffer of this format holds, if its bytes are not the data that the caller sees.
fn unfit_items(format: &[u8]) -> Option<&'static str> {
    // What stands between colons is a field's name.
    let codes = format.split(|&code| code == b':').step_by(2);
    let mut tails = codes.flat_map(|codes| (0..codes.len()).map(|start| &codes[start..]));
    tails.find_map(|tail| match tail {
        [b'u' | b'w', ..] => Some("text; encode it first"),
        // A complex number. Alone, `Z` is ctypes' pointer to wide text.
        [b'Z', b'e' | b'f' | b'd' | b'g', ..] => None,
        [b'O' | b'P' | b'X' | b'Z' | b'z' | b'&', ..] => Some("objects or pointers"),
        _ => None,
    })
}

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Self::new(&object)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Shared(bytes) => bytes,
            Self::Copied(bytes) => bytes,
        }
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        if let Self::Copied(bytes) = self {
            zeroize::zeroize_bytes(bytes);
        }
    }
}

/// `bytes` as an array, or an error that calls them `what`.
pub fn exactly<'a, const N: usize>(what: &str, bytes: &'a [u8]) -> PyResult<&'a [u8; N]> {
    bytes.try_into().map_err(|_| {
        let actual = bytes.len();
        PyValueError::new_err(format!(
            "the {what} has the wrong length: {actual} bytes, expected {N}"
        ))
    })
}

/// `PyBytes::new` would panic where this raises `MemoryError`.
pub fn to_python<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |out| {
        out.copy_from_slice(bytes);
        Ok(())
    })
}

/// Names only the type of `object`, whose value may be a secret.
pub fn wrong_type(expected: &str, object: &Bound<'_, PyAny>) -> PyErr {
    match object.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}
