//! Scalar arguments. One out of range raises `ValueError` with its name, not `OverflowError`.

use super::integers;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use quincunx::sample::{Cipher, Gaussian, Signs, WeightMethod, WideGaussian};

pub fn unsigned<T: TryFrom<u64>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    let value = integers::index(name, value)?;
    if let Some(value) = value.extract::<u64>().ok().and_then(|x| x.try_into().ok()) {
        return Ok(value);
    }
    Err(PyValueError::new_err(if value.lt(0)? {
        format!("{name} must not be negative")
    } else {
        let widest = format!("below 2^{}", 8 * size_of::<T>());
        let limit = limit(name).unwrap_or(&widest);
        format!("{name} is too large: it must be {limit}")
    }))
}

/// The limit of an argument that has one short of its type's. The library enforces it.
fn limit(name: &str) -> Option<&'static str> {
    Some(match name {
        "a prime" => "below 2^62",
        "base" => "at most 2^32, or 2^16 for sampling and for a Trapdoor",
        "bits" => "at most 62",
        "bound" => "at most 2^62",
        "count" => "at most 1024",
        "eta" | "noise_eta" => "at most 32",
        "length" => "at most 2^28 for bytes, and 2^24 for a fixed weight",
        "n" => "at most 2^17",
        "n or m" => "at most 2^30",
        "negatives" => "at most the weight",
        "size" => "at most 2^28",
        "weight" => "at most the length",
        _ => return None,
    })
}

/// One converter for `from_py_with` for each name.
macro_rules! unsigned_arguments {
    ($($name:ident: $type:ty),*) => {$(
        pub fn $name(value: &Bound<'_, PyAny>) -> PyResult<$type> {
            unsigned(stringify!($name), value)
        }
    )*};
}

unsigned_arguments!(base: u64, bits: u32, bound: u64, count: usize, eta: u32);
unsigned_arguments!(length: usize, n: usize, negatives: usize, weight: usize);

pub fn real(name: &str, value: &Bound<'_, PyAny>) -> PyResult<f64> {
    value.extract::<f64>().map_err(|error| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            let limit = match name {
                "center" => "be at most 2^50 in size",
                "noise_sigma" => "be at most 2^46",
                _ => "be below 2^1024",
            };
            return PyValueError::new_err(format!("{name} is too large: it must {limit}"));
        }
        error
    })
}

pub fn sigma(value: &Bound<'_, PyAny>) -> PyResult<f64> {
    real("sigma", value)
}

/// The sampler for a deviation of any width.
pub enum AnyGaussian {
    Narrow(Gaussian),
    Wide(WideGaussian),
}

/// From a real number, or an `int` that may be too large for one.
pub fn gaussian(sigma: &Bound<'_, PyAny>) -> PyResult<AnyGaussian> {
    const WIDEST_NARROW: u64 = 1 << 46;
    let sampler = if sigma.is_instance_of::<PyInt>() {
        let sigma = integers::index("sigma", sigma)?;
        if sigma.gt(PyInt::new(sigma.py(), 1).lshift(4096)?)? {
            let message = "sigma is too large: it must be at most 2^4096";
            return Err(PyValueError::new_err(message));
        }
        if sigma.gt(WIDEST_NARROW)? {
            WideGaussian::from_natural(&integers::to_natural(&sigma)?).map(AnyGaussian::Wide)
        } else {
            // Only a negative one fails to convert, and it is refused as zero is.
            Gaussian::new(sigma.extract::<u64>().unwrap_or(0) as f64).map(AnyGaussian::Narrow)
        }
    } else {
        match real("sigma", sigma)? {
            sigma if sigma > WIDEST_NARROW as f64 => {
                WideGaussian::new(sigma).map(AnyGaussian::Wide)
            }
            sigma => Gaussian::new(sigma).map(AnyGaussian::Narrow),
        }
    };
    let message = "sigma, a standard deviation, must be from 1 to 2^4096";
    sampler.map_err(|_| PyValueError::new_err(message))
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
