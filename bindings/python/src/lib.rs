//! The extension module behind the `quincunx` Python package.

mod buffer;
mod bytes;
mod errors;
mod interpreter;
mod memory;
mod schemes;
#[cfg(thread_exit_unwinds)]
mod thread_exit;
mod toolkit;

use pyo3::prelude::*;

use errors::OrRaise;

/// The back end in use: "portable", "avx2", "avx512", "neon" or "sve".
///
/// It is the fastest that the CPU runs, unless the environment variable QUINCUNX_BACKEND names
/// another. Raises ValueError if that name is unknown or cannot run here.
#[pyfunction]
fn backend() -> PyResult<&'static str> {
    quincunx::backend().or_raise()
}

#[pymodule]
fn _quincunx(module: &Bound<'_, PyModule>) -> PyResult<()> {
    interpreter::claim(module.py())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(backend, module)?)?;
    errors::register(module)?;
    schemes::register(module)?;
    toolkit::register(module)
}
