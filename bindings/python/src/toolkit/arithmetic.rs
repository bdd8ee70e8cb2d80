//! The arithmetic of `Poly` and `NttPoly`, written once.

use super::classes::{NttPoly, Poly};
use super::{integers, work};
use crate::errors::OrRaise;
use crate::memory;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::types::PyBytes;
use pyo3::{IntoPyObjectExt, PyClass};
use quincunx::Error;
use quincunx::ring::Natural;

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    /// With its operands exchanged.
    SubtractFrom,
    Multiply,
}

/// A ring element, in either domain.
pub trait Element:
    PyClass<Frozen = True> + PartialEq + Send + Sync + for<'py> IntoPyObject<'py>
{
    const CLASS: &str;
    fn parent(&self) -> &quincunx::Ring;
    fn one(ring: &quincunx::Ring) -> Self;
    fn scaled(&self, scalar: &Natural) -> Self;
    fn combine(&self, operator: Operator, other: &Self) -> Result<Self, Error>;
}

/// `left` with an element of its own class, or with an integer, which stands for a constant.
pub fn apply<T: Element>(
    left: &T,
    operator: Operator,
    right: &Bound<'_, PyAny>,
) -> PyResult<Py<PyAny>> {
    let (py, ring) = (right.py(), left.parent());
    let cost = work::cost(ring);
    if let Ok(right) = right.cast::<T>() {
        let right = right.get();
        super::ring::check_same(ring, right.parent())?;
        let result = work::run(py, cost, || left.combine(operator, right))?;
        return result.or_raise()?.into_py_any(py);
    }
    let Some(scalar) = scalar(right, ring)? else {
        return Ok(py.NotImplemented());
    };
    let result = work::run(py, cost, || match operator {
        Operator::Multiply => Ok(left.scaled(&scalar)),
        _ => left.combine(operator, &T::one(ring).scaled(&scalar)),
    })?;
    result.or_raise()?.into_py_any(py)
}

/// `value` modulo q, if it is an integer.
pub fn scalar(value: &Bound<'_, PyAny>, ring: &quincunx::Ring) -> PyResult<Option<Natural>> {
    let py = value.py();
    match integers::index("the operand", value) {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
        integer => {
            let residue = integer?.rem(integers::from_natural(py, ring.modulus())?)?;
            integers::to_natural(&residue).map(Some)
        }
    }
}

/// By squaring and multiplying, so the exponent is public.
pub fn power(
    base: &quincunx::NttPoly,
    exponent: &Bound<'_, PyAny>,
    modulus: Option<&Bound<'_, PyAny>>,
) -> PyResult<quincunx::NttPoly> {
    if modulus.is_some() {
        return Err(PyTypeError::new_err(
            "a ring element's pow() takes no modulus",
        ));
    }
    let (py, exponent) = (exponent.py(), integers::index("the exponent", exponent)?);
    work::ask_for_elements(work::cost(base.ring()))?;
    let inverse = exponent.lt(0)?.then(|| inverse(py, base.inverse_ntt()));
    let inverse = inverse.transpose()?.map(|inverse| inverse.ntt());
    let base = inverse.as_ref().unwrap_or(base);
    let bits: usize = exponent.call_method0("bit_length")?.extract()?;
    let bytes = exponent
        .abs()?
        .call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
    let bytes = bytes.cast::<PyBytes>()?.as_bytes();
    let mut power = base.ring().one().ntt();
    for bit in (0..bits).rev() {
        py.check_signals()?;
        let step = || match (bytes[bit / 8] >> (bit % 8)) & 1 {
            0 => &power * &power,
            _ => (&power * &power)? * base,
        };
        power = work::run(py, work::cost(base.ring()), step)?.or_raise()?;
    }
    Ok(power)
}

pub fn inverse(py: Python<'_>, poly: quincunx::Poly) -> PyResult<quincunx::Poly> {
    let words = work::cost(poly.ring());
    let cost = words * poly.ring().modulus().bits();
    // There is room for the tables of another ring.
    let bytes = (work::RING_BYTES + work::ELEMENT_BYTES) * words;
    work::interruptible(py, cost, bytes, move || poly.inverse())?.or_raise()
}

/// The exponent of x -> x^k, modulo 2n.
pub fn exponent(k: &Bound<'_, PyAny>, ring: &quincunx::Ring) -> PyResult<i64> {
    integers::index("k", k)?.rem(2 * ring.degree())?.extract()
}

/// The items of an iterable of elements.
pub fn elements<T: Element>(name: &str, items: &Bound<'_, PyAny>) -> PyResult<Vec<Py<T>>> {
    const MAX_ITEMS: usize = 1 << 20;
    let mut elements = Vec::new();
    for item in items.try_iter()? {
        let item = item?;
        if elements.len() == MAX_ITEMS {
            let message = format!("{name} is too long: expected at most {MAX_ITEMS} elements");
            return Err(PyValueError::new_err(message));
        }
        let refusal = |_| integers::wrong_type(&format!("each item of {name}"), T::CLASS, &item);
        let element = item.cast::<T>().map_err(refusal)?.clone().unbind();
        memory::push(name, &mut elements, element)?;
    }
    Ok(elements)
}

/// The sum of the products of the transforms that `transform` gives.
pub fn inner_product<T: Element>(
    a: &Bound<'_, PyAny>,
    b: &Bound<'_, PyAny>,
    transform: fn(&T) -> std::borrow::Cow<'_, quincunx::NttPoly>,
) -> PyResult<quincunx::NttPoly> {
    let (py, a, b) = (a.py(), elements::<T>("a", a)?, elements::<T>("b", b)?);
    if a.is_empty() || a.len() != b.len() {
        return Err(PyValueError::new_err(format!(
            "a and b must have the same length, of at least 1, not {} and {}",
            a.len(),
            b.len()
        )));
    }
    let ring = a[0].get().parent();
    let mut sum = work::run(py, work::cost(ring), || ring.zero().ntt())?;
    for (a, b) in a.iter().zip(&b) {
        py.check_signals()?;
        super::ring::check_same(ring, a.get().parent())
            .and(super::ring::check_same(ring, b.get().parent()))?;
        let step = || sum.add_product_in_place(&transform(a.get()), &transform(b.get()));
        work::run(py, work::cost(ring), step)?.or_raise()?;
    }
    Ok(sum)
}

/// Implements [`Element`] for a wrapper of the library's type.
macro_rules! element {
    ($type:ident, $class:literal, $one:expr) => {
        impl Element for $type {
            const CLASS: &str = $class;

            fn parent(&self) -> &quincunx::Ring {
                self.0.ring()
            }

            fn one(ring: &quincunx::Ring) -> Self {
                Self($one(ring))
            }

            fn scaled(&self, scalar: &Natural) -> Self {
                Self(&self.0 * scalar)
            }

            fn combine(&self, operator: Operator, other: &Self) -> Result<Self, Error> {
                let result = match operator {
                    Operator::Add => &self.0 + &other.0,
                    Operator::Subtract => &self.0 - &other.0,
                    Operator::SubtractFrom => &other.0 - &self.0,
                    Operator::Multiply => &self.0 * &other.0,
                };
                result.map(Self)
            }
        }
    };
}

element!(Poly, "a Poly", quincunx::Ring::one);
element!(NttPoly, "an NttPoly", |ring: &quincunx::Ring| ring
    .one()
    .ntt());
