//! `PublicRow`: the public half of a trapdoor.

use super::classes::{Matrix, Poly, Ring};
use super::estimate::Estimate;
use super::gadget::Gadget;
use super::poly;
use super::ring;
use super::{Recipe, preimages, work};
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use quincunx::trapdoor::PublicRow as Row;
use std::sync::Arc;

/// A trapdoor's public matrix A, with its parameters: all that a verifier needs. At rank 1 it is one row.
#[pyclass(frozen, eq, module = "quincunx")]
#[derive(PartialEq)]
pub struct PublicRow(pub Arc<Row>);

/// About the elements in A, or in T and its Gram matrix, if A0 has this shape.
pub fn elements((rank, rows): (usize, usize), k: usize) -> usize {
    let columns = rows.saturating_add(rank.saturating_mul(k));
    rank.max(rows / 2).saturating_mul(columns)
}

fn elements_of(row: &Row) -> usize {
    let (rank, k) = (row.rank(), row.gadget().digit_count());
    elements((rank, row.columns() - rank * k), k)
}

/// The words in the elements of `row`, or of its trapdoor.
pub fn cost(row: &Row) -> usize {
    work::cost(row.ring()).saturating_mul(elements_of(row))
}

/// The most memory that an operation on `row`, or on its trapdoor, needs.
pub fn size(row: &Row) -> usize {
    work::list_bytes(row.ring(), elements_of(row))
}

/// A, or with a `tag` H, [A0 | H G - A0 T].
pub fn matrix(py: Python<'_>, row: &Row, tag: Option<&Bound<'_, PyAny>>) -> PyResult<Matrix> {
    let Some(tag) = tag else {
        return Ok(Matrix(row.matrix().clone()));
    };
    let (tag, owned) = (preimages::tag(row, tag)?, row.clone());
    work::interruptible(py, cost(row), 2 * size(row), move || {
        owned.tagged(&tag).map(Matrix)
    })?
    .or_raise()
}

pub fn describe(row: &Row) -> String {
    let (ring, base) = (ring::describe(row.ring()), row.gadget().base());
    let rank = Some(row.rank())
        .filter(|&rank| rank > 1)
        .map(|rank| format!(", rank {rank}"));
    format!(
        "{ring}{}, base {base}, sigma {}",
        rank.unwrap_or_default(),
        row.sigma()
    )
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

    /// d: the number of rows.
    #[getter]
    fn rank(&self) -> usize {
        self.0.rank()
    }

    /// A = [A0 | G - A0 T], or with a `tag` H, [A0 | H G - A0 T].
    #[pyo3(signature = (tag = None))]
    fn matrix(&self, py: Python<'_>, tag: Option<&Bound<'_, PyAny>>) -> PyResult<Matrix> {
        matrix(py, &self.0, tag)
    }

    /// The cost of finding a preimage of the usual norm without the secret.
    fn estimate_forgery(&self) -> Estimate {
        Estimate(self.0.estimate_forgery())
    }

    /// Its elements, row by row. A generated trapdoor of rank 1 has k + 2, and the first is 1.
    fn elements(&self, py: Python<'_>) -> PyResult<Vec<Poly>> {
        let row = self.0.clone();
        work::interruptible(py, cost(&row), size(&row), move || {
            poly::wrap(row.elements())
        })
    }

    /// A x, at rank 1. This does not check that x is short, and anyone can find a long x for any target.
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
