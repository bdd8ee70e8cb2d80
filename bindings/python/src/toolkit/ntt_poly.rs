//! `NttPoly`: a ring element, transformed.

use super::arithmetic::{self, Operator};
use super::classes::{NttPoly, Poly, Ring};
use super::ring;
use super::{Recipe, work};
use crate::errors::OrRaise;
use pyo3::prelude::*;
use std::borrow::Cow;

element_methods!(impl NttPoly {
    /// The element of which this is the transform.
    pub fn inverse_ntt(&self, py: Python<'_>) -> PyResult<Poly> {
        self.run(py, quincunx::NttPoly::inverse_ntt).map(Poly)
    }

    /// The transform of `Poly.inverse`.
    fn inverse(&self, py: Python<'_>) -> PyResult<Self> {
        let inverse = arithmetic::inverse(py, self.inverse_ntt(py)?.0)?;
        self.run(py, |_| inverse.ntt()).map(Self)
    }

    /// a[0] * b[0] + a[1] * b[1] + ...
    #[staticmethod]
    fn inner_product(a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> PyResult<Self> {
        arithmetic::inner_product::<Self>(a, b, |poly| Cow::Borrowed(&poly.0)).map(Self)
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
            (self.inverse_ntt(py)?,),
        ))
    }
});
