//! Scalar arguments. One out of range raises `ValueError` with its name, not `OverflowError`.

use super::integers;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use quincunx::sample::{Cipher, Signs, WeightMethod};

pub fn unsigned<T: TryFrom<u64>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    let value = integers::index(name, value)?;
    if let Some(value) = value.extract::<u64>().ok().and_then(|x| x.try_into().ok()) {
        return Ok(value);
    }
    Err(PyValueError::new_err(if value.lt(0)? {
        format!("{name} must not be negative")
    } else {
        let bits = 8 * size_of::<T>();
        format!("{name} is too large: it must at least fit {bits} bits")
    }))
}

/// One converter for `from_py_with` for each name.
macro_rules! unsigned_arguments {
    ($($name:ident: $type:ty),*) => {$(
        pub fn $name(value: &Bound<'_, PyAny>) -> PyResult<$type> {
            unsigned(stringify!($name), value)
        }
    )*};
}

unsigned_arguments!(base: u64, bits: u32, bound: u64, count: usize, eta: u32, index: u64);
unsigned_arguments!(length: usize, n: usize, negatives: usize, weight: usize);

pub fn real(name: &str, value: &Bound<'_, PyAny>) -> PyResult<f64> {
    value.extract::<f64>().map_err(|error| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            return PyValueError::new_err(format!("{name} is too large: it must fit a float"));
        }
        error
    })
}

pub fn sigma(value: &Bound<'_, PyAny>) -> PyResult<f64> {
    real("sigma", value)
}

pub const CIPHERS: [(&str, Cipher); 4] = [
    ("aes256-ctr", Cipher::Aes256Ctr),
    ("chacha20", Cipher::ChaCha20),
    ("sha256", Cipher::Sha256),
    ("shake256", Cipher::Shake256),
];

pub fn choice<T: Copy>(name: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|choice| choice.0 == given);
    found.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        PyValueError::new_err(format!(
            "unknown {name} {given:.40?}: expected one of {names:?}"
        ))
    })
}

pub fn weight_method(given: &str) -> PyResult<WeightMethod> {
    let methods = [
        ("repeated-and", WeightMethod::RepeatedAnd),
        ("sorting", WeightMethod::Sorting),
        ("rejection", WeightMethod::Rejection),
        ("shuffle", WeightMethod::Shuffle),
    ];
    choice("method", given, &methods)
}

pub fn signs(random_signs: bool, negatives: usize) -> PyResult<Signs> {
    match (random_signs, negatives) {
        (false, 0) => Ok(Signs::Positive),
        (false, _) => Ok(Signs::Negatives(negatives)),
        (true, 0) => Ok(Signs::Random),
        (true, _) => Err(PyValueError::new_err(
            "give random_signs or negatives, not both",
        )),
    }
}
