//! Long messages and files, hashed a piece at a time, without the GIL and with looks for Ctrl-C.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::bytes::{self, Bytes, wrong_type};

/// How much of a file is read at a time.
const PIECE_LEN: usize = 1 << 18;

/// Gives the rest of `file` to `update`, a piece at a time.
pub fn read_file(file: &Bound<'_, PyAny>, mut update: impl FnMut(&[u8]) + Send) -> PyResult<()> {
    let py = file.py();
    let Some(read) = file.getattr_opt(intern!(py, "read"))? else {
        return Err(wrong_type("a binary file object", file));
    };
    loop {
        let piece = read.call1((PIECE_LEN,))?;
        if piece.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err(
                "the file is open in text mode; open it with \"rb\"",
            ));
        }
        // Taking this for the end would sign a part of the message.
        if piece.is_none() {
            return Err(PyValueError::new_err(
                "the file had no data ready; expected a blocking file",
            ));
        }
        let piece = Bytes::new(&piece)?;
        if piece.is_empty() {
            return Ok(());
        }
        py.detach(|| update(&piece));
        py.check_signals()?;
    }
}

/// Gives `message` to `update`, a piece at a time.
pub fn read_message(
    py: Python<'_>,
    message: &[u8],
    mut update: impl FnMut(&[u8]) + Send,
) -> PyResult<()> {
    message.chunks(bytes::LONG).try_for_each(|piece| {
        py.detach(|| update(piece));
        py.check_signals()
    })
}
