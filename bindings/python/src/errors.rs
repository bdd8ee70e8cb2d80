//! The library's errors as Python exceptions.

use pyo3::exceptions::{PyException, PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use quincunx::Error;

pyo3::create_exception!(
    quincunx,
    InvalidSignature,
    PyException,
    "A signature does not verify. The message says which check it fails."
);

pyo3::create_exception!(
    quincunx,
    InvalidTag,
    PyException,
    "An encrypted message does not open: it was altered, or is for another key."
);

/// The exception for `error`, with the library's message.
pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::InvalidSignature { .. } => InvalidSignature::new_err(message),
        Error::InvalidCiphertext { .. } => InvalidTag::new_err(message),
        Error::Randomness { .. } => PyOSError::new_err(message),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        Error::Fault => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Carries a result of the library over to Python.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("InvalidTag", module.py().get_type::<InvalidTag>())?;
    module.add(
        "InvalidSignature",
        module.py().get_type::<InvalidSignature>(),
    )
}
