//! `NtruTrapdoor`.

use super::classes::{Matrix, Poly, Ring};
use super::estimate::Estimate;
use super::rng::{self, Rng};
use super::trapdoor::secret_array;
use super::{Recipe, poly, ring, work};
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use std::sync::Arc;

/// The most memory that an operation needs.
const BYTES: usize = 4 << 20;

/// A public h, with the short NTRU basis that finds short (s1, s2) with s1 + s2 h = u.
///
/// It has Falcon's key generation and sampler. The basis is wiped when freed, and never printed. A
/// pickle holds it, unencrypted.
#[pyclass(frozen, module = "quincunx")]
pub struct NtruTrapdoor(Arc<quincunx::NtruTrapdoor>);

#[pymethods]
impl NtruTrapdoor {
    /// Makes a trapdoor over `Ring(512, 12289)` or `Ring(1024, 12289)`.
    #[classmethod]
    #[pyo3(signature = (ring, rng = None))]
    fn generate(class: &Bound<'_, PyType>, ring: &Ring, rng: Option<&Rng>) -> PyResult<Self> {
        let ring = ring.0.clone();
        let generate =
            move |rng: &mut _| quincunx::NtruTrapdoor::generate(&ring, rng).map(Arc::new);
        rng::or_system(rng, |rng| {
            rng.draw_interruptibly(class.py(), work::BULK, BYTES, generate)
        })
        .map(Self)
    }

    /// The ring of h.
    #[getter]
    fn ring(&self) -> Ring {
        Ring(self.0.ring().clone())
    }

    /// h = g / f.
    #[getter]
    fn public(&self) -> Poly {
        Poly(self.0.public().clone())
    }

    /// The standard deviation of each coefficient of a preimage.
    #[getter]
    fn sigma(&self) -> f64 {
        self.0.sigma()
    }

    /// Falcon's bound, which no preimage's squared norm is over.
    #[getter]
    fn max_norm_squared(&self) -> u64 {
        self.0.max_norm_squared()
    }

    /// [[1, h]].
    fn matrix(&self) -> PyResult<Matrix> {
        let (ring, h) = (self.0.ring(), self.0.public());
        quincunx::Matrix::from_entries(ring, (1, 2), [&ring.one(), h])
            .map(Matrix)
            .or_raise()
    }

    /// The basis [[g, -f], [G, -F]], as an int64 array of shape (2, 2, n). It is wiped when freed.
    fn secret<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let basis = self.0.secret_matrix();
        secret_array(py, basis.centered(), 2, basis.ring())
    }

    /// [s1, s2], with s1 + s2 h = u. They are Gaussian of deviation `sigma`, within `max_norm_squared`.
    ///
    /// Two different preimages of one target differ by a short vector, so a scheme must salt its targets.
    #[pyo3(signature = (u, rng = None))]
    fn preimage(&self, py: Python<'_>, u: &Poly, rng: Option<&Rng>) -> PyResult<Vec<Poly>> {
        ring::check_same(self.0.ring(), u.0.ring())?;
        let (trapdoor, u) = (self.0.clone(), u.copy()?);
        let sample = move |rng: &mut _| trapdoor.preimage(&u, rng).map(Vec::from);
        rng::or_system(rng, |rng| {
            rng.draw_interruptibly(py, work::BULK, BYTES, sample)
        })
        .map(poly::wrap)
    }

    /// The cost of finding (f, g) from h.
    fn estimate_key_recovery(&self) -> Estimate {
        Estimate(self.0.estimate_key_recovery())
    }

    /// The cost of finding a preimage within `max_norm_squared`, without the basis.
    fn estimate_forgery(&self) -> Estimate {
        Estimate(self.0.estimate_forgery())
    }

    /// The basis, in a format that every later release reads.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes::to_python(py, &self.0.to_bytes())
    }

    /// Reads what `to_bytes` wrote. The result gives the same preimages as the original.
    #[classmethod]
    fn from_bytes(class: &Bound<'_, PyType>, data: Bytes) -> PyResult<Self> {
        let read = move || quincunx::NtruTrapdoor::from_bytes(&data).map(Arc::new);
        work::interruptible(class.py(), work::BULK, BYTES, read)?
            .map(Self)
            .or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (Bound<'py, PyBytes>,)> {
        Ok((
            py.get_type::<Self>().getattr("from_bytes")?,
            (self.to_bytes(py)?,),
        ))
    }

    /// The secrets are compared in constant time.
    fn __eq__(&self, other: &Self) -> bool {
        self.0.to_bytes() == other.0.to_bytes()
    }

    fn __repr__(&self) -> String {
        format!(
            "<quincunx.NtruTrapdoor over {}>",
            ring::describe(self.0.ring())
        )
    }
}
