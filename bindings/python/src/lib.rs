//! The extension module behind the `quincunx` Python package.

mod errors;
mod toolkit;

use pyo3::prelude::*;

#[pymodule]
fn _quincunx(module: &Bound<'_, PyModule>) -> PyResult<()> {
    errors::register(module)?;
    toolkit::register(module)
}
