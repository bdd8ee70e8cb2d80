//! The results whose classes are written in Python.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple, PyType};
use quincunx::{SecretBytes, keyfile};

use crate::bytes;

pub fn to_verdicts(verdicts: Bound<'_, PyList>) -> PyResult<Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let class = CLASS.import(verdicts.py(), "quincunx._verdicts", "Verdicts")?;
    class.call1((verdicts,))
}

/// A shared secret, and the message that gives it to the other side.
pub struct Sent {
    shared_secret: SecretBytes,
    message: Vec<u8>,
}

impl From<keyfile::Encapsulation> for Sent {
    fn from(sent: keyfile::Encapsulation) -> Self {
        Self {
            shared_secret: sent.shared_secret,
            message: sent.ciphertext,
        }
    }
}

impl Sent {
    pub fn new(shared_secret: &[u8], message: &[u8]) -> Self {
        Self {
            shared_secret: shared_secret.into(),
            message: message.to_vec(),
        }
    }

    pub fn to_encapsulation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        self.to_tuple(CLASS.import(py, "quincunx._results", "Encapsulation")?)
    }

    pub fn to_newhope_response<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        self.to_tuple(CLASS.import(py, "quincunx._results", "NewHopeResponse")?)
    }

    /// A named tuple's own constructor is Python code, so this calls `tuple.__new__`.
    fn to_tuple<'py>(&self, class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = class.py();
        let new = NEW.get_or_try_init(py, || {
            py.get_type::<PyTuple>()
                .getattr("__new__")
                .map(Bound::unbind)
        })?;
        let fields = (
            bytes::to_python(py, &self.shared_secret)?,
            bytes::to_python(py, &self.message)?,
        );
        new.bind(py).call1((class, fields))
    }
}
