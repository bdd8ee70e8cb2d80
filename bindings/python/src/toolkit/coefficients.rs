//! Coefficients as flat arrays.

use super::arrays;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use quincunx::{Error, Ring};
use zeroize::Zeroizing;

/// From numbers that have as many words as the modulus. They become Python ints, unless they are
/// residues that fit int64.
pub fn to_array<'py>(
    py: Python<'py>,
    ring: &Ring,
    words: Vec<u64>,
    is_signed: bool,
) -> PyResult<Bound<'py, PyAny>> {
    if arrays::fits_int64(ring.modulus()) && !is_signed {
        return from_unsigned(py, words);
    }
    arrays::from_words(
        py,
        &Zeroizing::new(words),
        ring.modulus().words().len(),
        is_signed,
    )
}

pub fn from_unsigned(py: Python<'_>, words: Vec<u64>) -> PyResult<Bound<'_, PyAny>> {
    arrays::from_vec(py, words.into_iter().map(u64::cast_signed).collect())
}

pub fn from_short(py: Python<'_>, centered: Result<Vec<i64>, Error>) -> PyResult<Bound<'_, PyAny>> {
    let too_long =
        |_| PyValueError::new_err("a centered coefficient does not fit int64; leave dtype out");
    arrays::from_vec(py, centered.map_err(too_long)?)
}

/// Whether centered coefficients go in int64, as they do by default if the modulus fits.
pub fn is_int64(ring: &Ring, dtype: Option<&Bound<'_, PyAny>>) -> PyResult<bool> {
    let Some(dtype) = dtype else {
        return Ok(arrays::fits_int64(ring.modulus()));
    };
    let dtype = arrays::numpy(dtype.py())?.call_method1("dtype", (dtype,))?;
    match (dtype.eq("int64")?, dtype.eq("object")?) {
        (false, false) => Err(PyValueError::new_err(format!(
            "dtype must be int64 or object, not {dtype}"
        ))),
        (is_int64, _) => Ok(is_int64),
    }
}
