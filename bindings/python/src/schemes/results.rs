//! The results whose classes are written in Python.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple, PyType};
use quincunx::Secret;

use crate::bytes;

pub fn to_verdicts(verdicts: Bound<'_, PyList>) -> PyResult<Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let class = CLASS.import(verdicts.py(), "quincunx", "Verdicts")?;
    class.call1((verdicts,))
}

/// A shared secret, and the message that gives it to the other side.
pub struct Sent {
    pub shared_secret: Secret<32>,
    pub message: Vec<u8>,
}

impl Sent {
    pub fn to_encapsulation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        self.to_tuple(CLASS.import(py, "quincunx", "Encapsulation")?)
    }

    pub fn to_newhope_response<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        self.to_tuple(CLASS.import(py, "quincunx", "NewHopeResponse")?)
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
