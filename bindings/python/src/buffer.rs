//! Python's buffer protocol. PyO3's wrapper refuses scalars and the arrays of ctypes, and copies
//! only items of a known type.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};

use pyo3::ffi;
use pyo3::prelude::*;

/// An object's memory, which stays in place while this lives.
pub struct Buffer<'py> {
    py: Python<'py>,
    /// In a box, since an exporter may point its fields at one another.
    view: Box<ffi::Py_buffer>,
}

impl<'py> Buffer<'py> {
    pub fn new(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (py, mut view) = (object.py(), Box::new(ffi::Py_buffer::new()));
        // SAFETY: The object is alive, the thread is attached, and the view is ours to fill.
        match unsafe { ffi::PyObject_GetBuffer(object.as_ptr(), &mut *view, ffi::PyBUF_FULL_RO) } {
            0 => Ok(Self { py, view }),
            _ => Err(PyErr::fetch(py)),
        }
    }

    pub fn len(&self) -> usize {
        self.view.len.cast_unsigned()
    }

    /// Whether it is one row of single bytes.
    pub fn is_flat_bytes(&self) -> bool {
        self.view.ndim <= 1 && self.view.itemsize == 1
    }

    /// What its items are, in the notation of PEP 3118.
    pub fn format(&self) -> &[u8] {
        if self.view.format.is_null() {
            return b"B";
        }
        // SAFETY: A format is a C string that lasts as long as its view.
        unsafe { CStr::from_ptr(self.view.format) }.to_bytes()
    }

    /// Appends its bytes, in C's order, to an empty vector that has room for them.
    pub fn copy_to(&self, out: &mut Vec<u8>) -> PyResult<()> {
        const ORDER: c_char = b'C' as c_char;
        let (view, len) = (&*self.view, self.len());
        assert!(out.is_empty() && out.capacity() >= len);
        // SAFETY: The view is filled.
        if unsafe { ffi::PyBuffer_IsContiguous(view, ORDER) } == 0 {
            out.resize(len, 0);
            let out = out.as_mut_ptr().cast();
            // SAFETY: `out` has the view's length.
            return match unsafe { ffi::PyBuffer_ToContiguous(out, view, view.len, ORDER) } {
                0 => Ok(()),
                _ => Err(PyErr::fetch(self.py)),
            };
        }
        for start in (0..len).step_by(crate::bytes::LONG) {
            if start > 0 {
                self.py.check_signals()?;
            }
            let count = crate::bytes::LONG.min(len - start);
            // SAFETY: The view has `len` bytes in a row, and `out` has room for as many. No
            // reference to them is made, since another thread may be writing.
            unsafe {
                let piece = view.buf.cast::<u8>().add(start);
                piece.copy_to_nonoverlapping(out.as_mut_ptr().add(start), count);
                out.set_len(start + count);
            }
        }
        Ok(())
    }
}

impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        // SAFETY: The view is filled and is released once, and `py` shows that we are attached.
        unsafe { ffi::PyBuffer_Release(&mut *self.view) }
    }
}
