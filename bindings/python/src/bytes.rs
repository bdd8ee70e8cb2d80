//! Bytes-like arguments.

use std::ops::Deref;

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyMemoryView};

/// The contents of any object with the buffer protocol, which stay fixed while the GIL is released.
pub enum Bytes {
    /// A `bytes` object cannot change, so it is read in place.
    Shared(PyBackedBytes),
    /// It may be a secret, so it is wiped.
    Copied(Vec<u8>),
}

impl Bytes {
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Shared(bytes.clone().into()));
        }
        let py = object.py();
        let buffer = PyUntypedBuffer::get(object);
        if let Ok(Ok(buffer)) = buffer.as_ref().map(PyUntypedBuffer::as_typed::<u8>) {
            let (mut copy, len) = (Vec::new(), buffer.len_bytes());
            copy.try_reserve_exact(len)
                .map_err(|_| PyMemoryError::new_err(format!("cannot copy {len} bytes")))?;
            copy.resize(len, 0);
            buffer.copy_to_slice(py, &mut copy)?;
            return Ok(Self::Copied(copy));
        }
        // Wider items, and buffers that have no shape or strides, such as those of ctypes.
        match PyMemoryView::from(object) {
            // The bytes of an array of objects are addresses.
            Ok(view) if !holds_objects(&view.getattr("format")?.extract::<String>()?) => {
                Self::new(&view.call_method0("tobytes")?)
            }
            Err(error) if !error.is_instance_of::<PyTypeError>(py) => Err(error),
            _ => Err(wrong_type("a bytes-like object", object)),
        }
    }

    /// An absent argument is empty.
    pub fn or_empty(bytes: &Option<Self>) -> &[u8] {
        bytes.as_deref().unwrap_or_default()
    }
}

/// Whether a buffer's format has the code `O`. What stands between colons is a field's name.
fn holds_objects(format: &str) -> bool {
    format
        .split(':')
        .step_by(2)
        .any(|codes| codes.contains('O'))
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

/// Names only the type of `object`, whose value may be a secret.
pub fn wrong_type(expected: &str, object: &Bound<'_, PyAny>) -> PyErr {
    match object.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}
