//! `Estimate`, and what `quincunx.estimate` calls.

use super::{argument, integers};
use crate::errors::OrRaise;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use quincunx::estimate::{self, Attack, Norm};

/// The most bits in a modulus, which are those of the widest ring.
const MAX_BITS: usize = 4096;

/// The core-SVP cost of the attacks on one problem. See `quincunx.estimate`.
#[pyclass(frozen, eq, module = "quincunx")]
#[derive(PartialEq)]
pub struct Estimate(pub estimate::Estimate);

impl Estimate {
    fn cheapest(&self) -> &Attack {
        &self.0.attacks()[0]
    }
}

#[pymethods]
impl Estimate {
    #[staticmethod]
    fn _lwe(
        n: &Bound<'_, PyAny>,
        q: &Bound<'_, PyAny>,
        sigma: &Bound<'_, PyAny>,
        m: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (q, m) = (integers::modulus(q, MAX_BITS)?, m.map(count).transpose()?);
        estimate::lwe(count(n)?, &q, argument::sigma(sigma)?, m)
            .map(Self)
            .or_raise()
    }

    #[staticmethod]
    fn _sis(
        n: &Bound<'_, PyAny>,
        q: &Bound<'_, PyAny>,
        m: &Bound<'_, PyAny>,
        bound: &Bound<'_, PyAny>,
        norm: &str,
    ) -> PyResult<Self> {
        let norm = argument::choice(
            "norm",
            norm,
            &[("euclidean", Norm::Euclidean), ("infinity", Norm::Infinity)],
        )?;
        let (q, bound) = (
            integers::modulus(q, MAX_BITS)?,
            argument::real("bound", bound)?,
        );
        estimate::sis(count(n)?, &q, count(m)?, bound, norm)
            .map(Self)
            .or_raise()
    }

    /// The logarithm of the cheapest attack's classical cost. It is infinite if every attack fails.
    #[getter]
    fn bits(&self) -> f64 {
        self.0.bits()
    }

    /// The same with a quantum sieve.
    #[getter]
    fn quantum_bits(&self) -> f64 {
        self.cheapest().quantum_bits
    }

    /// That attack's block size. At 50, the least, the problem is easy, and `bits` only an upper bound.
    #[getter]
    fn block_size(&self) -> u64 {
        self.cheapest().block_size
    }

    /// The bits of each attack that was modelled, by name, the cheapest first.
    #[getter]
    fn attacks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let attacks = self.0.attacks().iter();
        attacks
            .map(|attack| (attack.name, attack.bits))
            .into_py_dict(py)
    }

    /// The attacks that are not modelled.
    #[getter]
    fn left_out(&self) -> &'static str {
        estimate::LEFT_OUT
    }

    fn __repr__(&self) -> String {
        let Attack {
            name,
            block_size,
            bits,
            ..
        } = self.cheapest();
        format!(
            "<quincunx.Estimate: {bits:.1} bits, by the {name} attack with blocks of {block_size}>"
        )
    }
}

fn count(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    argument::unsigned("n or m", value)
}
