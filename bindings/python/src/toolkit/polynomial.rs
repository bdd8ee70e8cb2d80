//! A ring's polynomial, by its name or its coefficients.

use super::arrays::{IntegerList, Integers};
use super::{argument, integers};
use crate::errors::OrRaise;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use quincunx::Ring;
use quincunx::ring::{Natural, Polynomial};

const NAMES: [(&str, Polynomial); 3] = [
    ("x^n+1", Polynomial::PlusOne),
    ("x^n-1", Polynomial::MinusOne),
    ("x^n-x-1", Polynomial::MinusXMinusOne),
];

pub fn ring(n: usize, q: &Natural, modulus: &Bound<'_, PyAny>) -> PyResult<Ring> {
    let make = |polynomial| {
        modulus
            .py()
            .detach(|| Ring::with_polynomial(n, q, polynomial))
            .or_raise()
    };
    if let Ok(name) = modulus.cast::<PyString>() {
        return make(argument::choice(
            "modulus",
            &name.to_cow()?.replace(' ', ""),
            &NAMES,
        )?);
    }
    let (list, width) = (
        IntegerList::new("modulus's coefficients", modulus)?,
        (q.bits() + 1).div_ceil(64),
    );
    if list.len.checked_sub(1) != Some(n) {
        let message = format!(
            "the modulus has {} coefficients; expected one more than n, which is {n}",
            list.len
        );
        return Err(PyValueError::new_err(message));
    }
    match list.read(0, list.len, q, width)? {
        Integers::Signed(values) => make(Polynomial::Monic(&values)),
        Integers::Unsigned(values) => make(Polynomial::MonicWords(
            &Vec::from_iter(values.iter().flat_map(|&x| [x, 0])),
            2,
        )),
        Integers::Residues(words) => make(Polynomial::MonicWords(&words, width)),
    }
}

pub fn name(ring: &Ring) -> Option<&'static str> {
    NAMES
        .into_iter()
        .find(|(_, named)| ring.polynomial() == Some(*named))
        .map(|(name, _)| name)
}

/// What [`ring`] takes.
pub fn to_python<'py>(py: Python<'py>, ring: &Ring) -> PyResult<Bound<'py, PyAny>> {
    if let Some(name) = name(ring) {
        return Ok(PyString::new(py, name).into_any());
    }
    let coefficients = integers::split(
        py,
        &ring.polynomial_words(),
        ring.modulus().words().len(),
        false,
    )?;
    Ok(PyList::new(py, coefficients)?.into_any())
}

/// A long polynomial shows as a checksum, which tells it from another.
pub fn describe(ring: &Ring) -> String {
    use std::hash::{DefaultHasher, Hash, Hasher};
    if let Some(name) = name(ring) {
        return format!("{name:?}");
    }
    let (words, mut checksum) = (ring.polynomial_words(), DefaultHasher::new());
    if words.len() <= 9 && ring.modulus().words().len() == 1 {
        return format!("{words:?}");
    }
    words.hash(&mut checksum);
    format!("<polynomial {:08x}>", checksum.finish() as u32)
}
