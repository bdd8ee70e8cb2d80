//! `NttPoly`: a ring element, transformed.

use super::arithmetic::{self, Operator};
use super::poly::Poly;
use super::ring::{self, Ring};
use super::{Recipe, work};
use crate::errors::OrRaise;
use pyo3::prelude::*;
use std::borrow::Cow;

/// The transform of a `Poly`, from `Poly.ntt()`. It has the same operators, and cheaper products.
///
/// Its values and their order are private. It does not mix with `Poly`.
#[pyclass(frozen, eq, module = "quincunx")]
#[derive(PartialEq)]
pub struct NttPoly(pub quincunx::NttPoly);

#[pymethods]
impl NttPoly {
    /// Its ring.
    #[getter]
    fn ring(&self) -> Ring {
        Ring(self.0.ring().clone())
    }

    /// The element of which this is the transform.
    pub fn inverse_ntt(&self, py: Python<'_>) -> Poly {
        Poly(self.run(py, quincunx::NttPoly::inverse_ntt))
    }

    /// The transform of `Poly.inverse`.
    fn inverse(&self, py: Python<'_>) -> PyResult<Self> {
        let inverse = arithmetic::inverse(py, self.inverse_ntt(py).0)?;
        Ok(Self(self.run(py, |_| inverse.ntt())))
    }

    /// The transform of f(x^k), for an odd public k.
    fn automorphism(&self, py: Python<'_>, k: &Bound<'_, PyAny>) -> PyResult<Self> {
        let k = arithmetic::exponent(k, self.0.ring())?;
        self.run(py, |poly| poly.automorphism(k))
            .map(Self)
            .or_raise()
    }

    /// a[0] * b[0] + a[1] * b[1] + ...
    #[staticmethod]
    fn inner_product(a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> PyResult<Self> {
        arithmetic::inner_product::<Self>(a, b, |poly| Cow::Borrowed(&poly.0)).map(Self)
    }

    fn __add__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        arithmetic::apply(self, Operator::Add, other)
    }

    fn __radd__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        arithmetic::apply(self, Operator::Add, other)
    }

    fn __sub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        arithmetic::apply(self, Operator::Subtract, other)
    }

    fn __rsub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        arithmetic::apply(self, Operator::SubtractFrom, other)
    }

    fn __mul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        arithmetic::apply(self, Operator::Multiply, other)
    }

    fn __rmul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        arithmetic::apply(self, Operator::Multiply, other)
    }

    fn __neg__(&self, py: Python<'_>) -> Self {
        Self(self.run(py, |element| -element))
    }

    /// Makes numpy's integers leave `3 * element` to this class.
    #[classattr]
    fn __array_ufunc__() -> Option<u8> {
        None
    }

    fn __pow__(
        &self,
        exponent: &Bound<'_, PyAny>,
        modulus: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        arithmetic::power(&self.0, exponent, modulus).map(Self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (Poly,)> {
        Ok((
            py.get_type::<Poly>().getattr("ntt")?,
            (self.inverse_ntt(py),),
        ))
    }

    fn __repr__(&self) -> String {
        format!("<quincunx.NttPoly of {}>", ring::describe(self.0.ring()))
    }
}

impl NttPoly {
    fn run<T: Send>(&self, py: Python<'_>, task: impl FnOnce(&quincunx::NttPoly) -> T + Send) -> T {
        work::run(py, work::cost(self.0.ring()), || task(&self.0))
    }
}
