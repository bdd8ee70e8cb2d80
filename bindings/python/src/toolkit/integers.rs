//! Python's integers, of any size, to and from 64-bit words, least significant first.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};
use quincunx::ring::Natural;

pub fn wrong_type(name: &str, expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(given) => PyTypeError::new_err(format!("{name} must be {expected}, not {given}")),
        Err(error) => error,
    }
}

/// `value` as a plain `int`. numpy's integers qualify, and floats do not.
pub fn index<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static INDEX: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if value.is_exact_instance_of::<PyInt>() {
        return Ok(value.clone());
    }
    let py = value.py();
    let converted = INDEX.import(py, "operator", "index")?.call1((value,));
    converted.map_err(|error| match error.is_instance_of::<PyTypeError>(py) {
        true => wrong_type(name, "an integer", value),
        false => error,
    })
}

/// Writes an `int` that is not negative, and fits.
pub fn write_words(out: &mut [u64], value: &Bound<'_, PyAny>) -> PyResult<()> {
    let bytes = value.call_method1(
        pyo3::intern!(value.py(), "to_bytes"),
        (8 * out.len(), "little"),
    )?;
    let (words, _) = bytes.cast::<PyBytes>()?.as_bytes().as_chunks();
    for (out, word) in out.iter_mut().zip(words) {
        *out = u64::from_le_bytes(*word);
    }
    Ok(())
}

/// An `int` that is not negative.
pub fn to_natural(value: &Bound<'_, PyAny>) -> PyResult<Natural> {
    let bits: usize = value.call_method0("bit_length")?.extract()?;
    let mut words = zeroize::Zeroizing::new(vec![0; bits.div_ceil(64).max(1)]);
    write_words(&mut words, value)?;
    Ok(Natural::from_words(&words))
}

/// A `q` from 2 to 2^`bits`.
pub fn modulus(q: &Bound<'_, PyAny>, bits: usize) -> PyResult<Natural> {
    let q = index("q", q)?;
    if q.lt(2)? || q.gt(PyInt::new(q.py(), 1).lshift(bits)?)? {
        return Err(PyValueError::new_err(match bits {
            1024 => "the modulus q must be from 2 to 2^1024",
            _ => {
                "the modulus q must be from 2 to 2^1024, or a product of friendly primes up to 2^4096"
            }
        }));
    }
    to_natural(&q)
}

/// The `int`s of `width` words each, in two's complement if `signed`.
pub fn split<'py>(
    py: Python<'py>,
    words: &[u64],
    width: usize,
    signed: bool,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let from_bytes = py.get_type::<PyInt>().getattr("from_bytes")?;
    let options = [("signed", signed)].into_py_dict(py)?;
    let convert = |words: &[u64]| {
        let bytes = PyBytes::new_with(py, 8 * width, |bytes| {
            for (out, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
                *out = word.to_le_bytes();
            }
            Ok(())
        })?;
        from_bytes.call((bytes, pyo3::intern!(py, "little")), Some(&options))
    };
    words.chunks(width).map(convert).collect()
}

pub fn from_natural<'py>(py: Python<'py>, value: &Natural) -> PyResult<Bound<'py, PyAny>> {
    match *value.words() {
        [] => Ok(PyInt::new(py, 0).into_any()),
        [word] => Ok(PyInt::new(py, word).into_any()),
        ref words => Ok(split(py, words, words.len(), false)?.remove(0)),
    }
}
