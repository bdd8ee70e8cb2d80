//! The module's classes and caches are statics, so they can belong to only one interpreter.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;

/// Refuses any interpreter but the first main one. That one may import the module again.
pub fn claim(py: Python<'_>) -> PyResult<()> {
    static CLAIMED: AtomicBool = AtomicBool::new(false);
    const MARK: &str = "quincunx.claimed";

    #[allow(unsafe_code)]
    // SAFETY: `py` shows that this thread has an interpreter, which lends its dict or gives null.
    let (id, state) = unsafe {
        let interpreter = ffi::PyInterpreterState_Get();
        (
            ffi::PyInterpreterState_GetID(interpreter),
            Bound::from_borrowed_ptr_or_err(py, ffi::PyInterpreterState_GetDict(interpreter))?,
        )
    };
    if id != 0 {
        return Err(PyImportError::new_err(
            "quincunx cannot be imported in a subinterpreter; use the main interpreter, or a process",
        ));
    }
    // The main interpreter after `Py_Finalize` and `Py_Initialize` has the same id, and a new dict.
    if CLAIMED.load(Relaxed) && !state.contains(MARK)? {
        return Err(PyImportError::new_err(
            "quincunx cannot be imported again after Python was finalized; use a new process",
        ));
    }
    state.set_item(MARK, true)?;
    CLAIMED.store(true, Relaxed);
    Ok(())
}
