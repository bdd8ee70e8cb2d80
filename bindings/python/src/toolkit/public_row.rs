//! `PublicRow`: the public half of a trapdoor.

use super::classes::{Poly, Ring};
use super::gadget::Gadget;
use super::poly;
use super::ring;
use super::{Recipe, work};
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use quincunx::trapdoor::PublicRow as Row;
use std::sync::Arc;

/// A trapdoor's public row A, with its parameters: all that a verifier needs.
#[pyclass(frozen, eq, module = "quincunx")]
#[derive(PartialEq)]
pub struct PublicRow(pub Arc<Row>);

/// The words in the elements of `row`.
pub fn cost(row: &Row) -> usize {
    work::cost(row.ring()).saturating_mul(row.gadget().digit_count() + 2)
}

/// The most memory that an operation on `row`, or on its trapdoor, needs.
pub fn size(row: &Row) -> usize {
    work::list_bytes(row.ring(), row.gadget().digit_count() + 2)
}

pub fn describe(row: &Row) -> String {
    let (ring, base) = (ring::describe(row.ring()), row.gadget().base());
    format!("{ring}, base {base}, sigma {}", row.sigma())
}

#[pymethods]
impl PublicRow {
    /// The ring of its elements.
    #[getter]
    fn ring(&self) -> Ring {
        Ring(self.0.ring().clone())
    }

    /// The gadget, which gives the base and k.
    #[getter]
    fn gadget(&self) -> Gadget {
        self.0.gadget().into()
    }

    /// The standard deviation of each coefficient of a preimage.
    #[getter]
    fn sigma(&self) -> f64 {
        self.0.sigma()
    }

    /// Its k + 2 elements. The first is 1.
    fn elements(&self, py: Python<'_>) -> PyResult<Vec<Poly>> {
        let row = self.0.clone();
        work::interruptible(py, cost(&row), size(&row), move || {
            poly::wrap(row.elements())
        })
    }

    /// A x. This does not check that x is short, and anyone can find a long x for any target.
    fn apply(&self, py: Python<'_>, x: &Bound<'_, PyAny>) -> PyResult<Poly> {
        let (row, x) = (self.0.clone(), poly::copies("x", x, self.0.ring())?);
        work::interruptible(py, cost(&row), size(&row), move || row.apply(&x).map(Poly))?.or_raise()
    }

    /// The parameters and the elements, in a format that every later release reads.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let row = self.0.clone();
        let bytes = work::interruptible(py, cost(&row), size(&row), move || row.to_bytes())?;
        bytes::to_python(py, &bytes)
    }

    /// Reads what `to_bytes` wrote.
    #[classmethod]
    fn from_bytes(class: &Bound<'_, PyType>, data: Bytes) -> PyResult<Self> {
        // The library asks for the memory, once it has read the header.
        let row = work::interruptible(class.py(), data.len(), 0, move || Row::from_bytes(&data))?;
        Ok(Self(Arc::new(row.or_raise()?)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (Bound<'py, PyBytes>,)> {
        Ok((
            py.get_type::<Self>().getattr("from_bytes")?,
            (self.to_bytes(py)?,),
        ))
    }

    fn __repr__(&self) -> String {
        format!("<quincunx.PublicRow over {}>", describe(&self.0))
    }
}
