//! `Ring`, and the ways to make its elements.

use super::arrays::{IntegerList, Integers};
use super::classes::{Poly, Ring};
use super::rng::{self, Rng};
use super::{Recipe, argument, integers, work};
use crate::bytes::Bytes;
use crate::errors::OrRaise;
use crate::memory;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use quincunx::Error;
use quincunx::ring::{MAX_DEGREE, Method};
use quincunx::sample::Gaussian;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

impl Hash for Ring {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.degree(), self.0.modulus()).hash(state);
    }
}

#[pymethods]
impl Ring {
    #[new]
    fn new(#[pyo3(from_py_with = argument::n)] n: usize, q: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, q) = (q.py(), integers::modulus(q)?);
        ask_for_tables(n, q.words().len())?;
        let ring = py.detach(|| quincunx::Ring::with_modulus(n, &q));
        ring.map(Self).or_raise()
    }

    /// The ring whose modulus is the product of distinct primes, each below 2^62 and 1 modulo 2n.
    #[classmethod]
    fn from_primes(
        class: &Bound<'_, PyType>,
        #[pyo3(from_py_with = argument::n)] n: usize,
        primes: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        // The library refuses a list that is this long.
        let primes = primes.try_iter()?.take(1025);
        let primes = primes.map(|prime| argument::unsigned("a prime", &prime?));
        let primes = primes.collect::<PyResult<Vec<u64>>>()?;
        // Each prime has tables of its own, as a word of any other modulus has.
        ask_for_tables(n, primes.len())?;
        let ring = class
            .py()
            .detach(|| quincunx::Ring::from_primes(n, &primes));
        ring.map(Self).or_raise()
    }

    /// The degree.
    #[getter]
    fn n(&self) -> usize {
        self.0.degree()
    }

    /// The modulus.
    #[getter]
    fn q<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integers::from_natural(py, self.0.modulus())
    }

    /// How it multiplies: by one "ntt", on the "residues" modulo each factor of q, or through
    /// "auxiliary" primes. Rings are equal, and their elements mix, if n, q and this agree.
    #[getter]
    fn method(&self) -> &'static str {
        match self.0.method() {
            Method::Ntt { .. } => "ntt",
            Method::Residues { .. } => "residues",
            _ => "auxiliary",
        }
    }

    fn __call__(&self, coefficients: &Bound<'_, PyAny>) -> PyResult<Poly> {
        let (ring, list) = (&self.0, IntegerList::new("coefficients", coefficients)?);
        let (n, q) = (ring.degree(), ring.modulus());
        if list.len != n {
            let message = format!("wrong number of coefficients: {}, expected {n}", list.len);
            return Err(PyValueError::new_err(message));
        }
        // One more bit is for the sign.
        let width = (q.bits() + 1).div_ceil(64);
        work::ask_for_elements(work::cost(ring))?;
        let integers = list.read(0, n, q, width)?;
        let poly = work::run(coefficients.py(), work::cost(ring), || match &integers {
            Integers::Signed(values) => ring.poly(values),
            Integers::Unsigned(values) => ring.poly(values),
            Integers::Residues(words) => ring.poly_from_words(words, width),
        })?;
        poly.map(Poly).or_raise()
    }

    /// The element 0.
    fn zero(&self) -> PyResult<Poly> {
        work::ask_for_elements(work::cost(&self.0))?;
        Ok(Poly(self.0.zero()))
    }

    /// The element 1.
    fn one(&self) -> PyResult<Poly> {
        work::ask_for_elements(work::cost(&self.0))?;
        Ok(Poly(self.0.one()))
    }

    /// Reads what `Poly.to_bytes` wrote.
    fn poly_from_bytes(&self, py: Python<'_>, data: Bytes) -> PyResult<Poly> {
        let poly = work::run(py, work::cost(&self.0), || self.0.poly_from_bytes(&data))?;
        poly.map(Poly).or_raise()
    }

    /// The element of this ring that has the centered coefficients of `poly`, reduced.
    ///
    /// The ring of `poly` has the same degree, and any modulus.
    fn lift(&self, py: Python<'_>, poly: &Poly) -> PyResult<Poly> {
        self.switch(py, poly, quincunx::Ring::lift)
    }

    /// `poly` times self.q / poly.ring.q, with each coefficient rounded, and a half rounded up.
    ///
    /// This switches a modulus, compresses, and encodes or decodes a message, in constant time.
    fn rescale(&self, py: Python<'_>, poly: &Poly) -> PyResult<Poly> {
        self.switch(py, poly, quincunx::Ring::rescale)
    }

    /// A uniform element.
    #[pyo3(signature = (rng = None))]
    fn uniform(&self, py: Python<'_>, rng: Option<&Rng>) -> PyResult<Poly> {
        self.draw(py, rng, |rng| Ok(self.0.uniform(rng)))
    }

    /// An element whose coefficients are -1, 0 and 1, with equal probability.
    #[pyo3(signature = (rng = None))]
    fn ternary(&self, py: Python<'_>, rng: Option<&Rng>) -> PyResult<Poly> {
        self.draw(py, rng, |rng| Ok(self.0.ternary(rng)))
    }

    /// An element whose coefficients are uniform in [-bound, bound]. `bound` is from 1 to 2^62.
    #[pyo3(signature = (bound, rng = None))]
    fn bounded(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::bound)] bound: u64,
        rng: Option<&Rng>,
    ) -> PyResult<Poly> {
        self.draw(py, rng, |rng| self.0.bounded(bound, rng))
    }

    /// An element with centered binomial coefficients in [-eta, eta].
    #[pyo3(signature = (eta, rng = None))]
    fn binomial(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::eta)] eta: u32,
        rng: Option<&Rng>,
    ) -> PyResult<Poly> {
        self.draw(py, rng, |rng| self.0.binomial(eta, rng))
    }

    /// An element with discrete Gaussian coefficients, of standard deviation `sigma`.
    #[pyo3(signature = (sigma, rng = None))]
    fn gaussian(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::sigma)] sigma: f64,
        rng: Option<&Rng>,
    ) -> PyResult<Poly> {
        self.draw(py, rng, |rng| {
            Ok(self.0.gaussian(&Gaussian::new(sigma)?, rng))
        })
    }

    /// An element with the coefficients of `Rng.fixed_weight`.
    #[pyo3(signature = (weight, rng = None, *, method = "repeated-and", negatives = 0, random_signs = false))]
    fn fixed_weight(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::weight)] weight: usize,
        rng: Option<&Rng>,
        method: &str,
        #[pyo3(from_py_with = argument::negatives)] negatives: usize,
        random_signs: bool,
    ) -> PyResult<Poly> {
        let method = argument::weight_method(method)?;
        let signs = argument::signs(random_signs, negatives)?;
        self.draw(py, rng, |rng| {
            self.0.fixed_weight(weight, signs, method, rng)
        })
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Recipe<'py, (usize, Bound<'py, PyAny>, Vec<u64>)> {
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (self.n(), self.q(py)?, factors(&self.0))))
    }

    /// Each pickled element names its ring, so the last ring is kept, and its tables are shared.
    #[classmethod]
    fn _restore(
        class: &Bound<'_, PyType>,
        #[pyo3(from_py_with = argument::n)] n: usize,
        q: &Bound<'_, PyAny>,
        primes: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        static LAST: Mutex<Option<quincunx::Ring>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        // A statement of its own, so that no Python code runs under the lock.
        let known = last().clone();
        let modulus = integers::modulus(q)?;
        let ring = match known.filter(|ring| ring.degree() == n && *ring.modulus() == modulus) {
            Some(ring) if primes.eq(factors(&ring))? => Self(ring),
            _ if primes.is_empty()? => Self::new(n, q)?,
            _ => Self::from_primes(class, n, primes)?,
        };
        *last() = Some(ring.0.clone());
        Ok(ring)
    }

    fn __repr__(&self) -> String {
        describe(&self.0)
    }
}

impl Ring {
    fn switch(
        &self,
        py: Python<'_>,
        poly: &Poly,
        switch: fn(&quincunx::Ring, &quincunx::Poly) -> Result<quincunx::Poly, Error>,
    ) -> PyResult<Poly> {
        let cost = work::cost(&self.0).max(work::cost(poly.0.ring()));
        let switched = work::run(py, cost, || switch(&self.0, &poly.0))?;
        switched.map(Poly).or_raise()
    }

    fn draw(
        &self,
        py: Python<'_>,
        rng: Option<&Rng>,
        draw: impl FnOnce(&mut quincunx::Rng) -> Result<quincunx::Poly, Error> + Send,
    ) -> PyResult<Poly> {
        work::ask_for_elements(work::cost(&self.0))?;
        rng::or_system(rng, |rng| rng.draw(py, work::cost(&self.0), draw)).map(Poly)
    }
}

/// Past its limits, the library refuses a ring before it allocates.
fn ask_for_tables(n: usize, words: usize) -> PyResult<()> {
    if n > MAX_DEGREE {
        return Ok(());
    }
    // No more than 64 primes that are 1 modulo a large 2n fit the largest modulus.
    memory::ask("the ring", work::RING_BYTES * n * words.min(64))
}

/// The factors of the modulus, if the ring works on them, since they may be hard to find again.
fn factors(ring: &quincunx::Ring) -> Vec<u64> {
    match ring.method() {
        Method::Residues { .. } => ring.primes(),
        _ => Vec::new(),
    }
}

pub fn describe(ring: &quincunx::Ring) -> String {
    format!("Ring({}, {})", ring.degree(), ring.modulus())
}

/// The `count` largest primes of exactly `bits` bits that are 1 modulo 2n, largest first.
///
/// Products are fastest at 14, 30 or 50 bits.
#[pyfunction]
#[pyo3(signature = (n, bits, count = 1))]
pub fn ntt_primes(
    py: Python<'_>,
    #[pyo3(from_py_with = argument::n)] n: usize,
    #[pyo3(from_py_with = argument::bits)] bits: u32,
    #[pyo3(from_py_with = argument::count)] count: usize,
) -> PyResult<Vec<u64>> {
    py.detach(|| quincunx::ring::ntt_primes(n, bits, count))
        .or_raise()
}
