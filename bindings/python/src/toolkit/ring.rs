//! `Ring`, and the ways to make its elements.

use super::argument::AnyGaussian;
use super::arrays::{IntegerList, Integers};
use super::classes::{Matrix, Poly, Ring};
use super::rng::{self, Rng};
use super::{Recipe, argument, arithmetic, integers, polynomial, shapes, work};
use crate::bytes::Bytes;
use crate::errors::OrRaise;
use crate::memory;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use quincunx::Error;
use quincunx::matrix::Shape;
use quincunx::ring::{Distribution, MAX_DEGREE, Method, Polynomial};
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};
use zeroize::Zeroizing;

impl Hash for Ring {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.degree(), self.0.modulus()).hash(state);
    }
}

#[pymethods]
impl Ring {
    #[new]
    #[pyo3(signature = (n, q, modulus = None))]
    fn new(
        #[pyo3(from_py_with = argument::n)] n: usize,
        q: &Bound<'_, PyAny>,
        modulus: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (py, q) = (q.py(), integers::modulus(q, 4096)?);
        // The library refuses any other q before it allocates.
        let may_be_friendly =
            modulus.is_none() && (q.words()[0] ^ 1).trailing_zeros() > n.trailing_zeros();
        if q.bits() <= 1025 || may_be_friendly {
            ask_for_tables(n, q.words().len() * if modulus.is_some() { 8 } else { 1 })?;
        }
        match modulus {
            Some(modulus) => polynomial::ring(n, &q, modulus).map(Self),
            None => py
                .detach(|| quincunx::Ring::with_modulus(n, &q))
                .map(Self)
                .or_raise(),
        }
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
    /// "auxiliary" primes. Rings are equal, and their elements mix, if n, q, their polynomials and this agree.
    #[getter]
    fn method(&self) -> &'static str {
        match self.0.method() {
            Method::Ntt { .. } => "ntt",
            Method::Residues { .. } => "residues",
            _ => "auxiliary",
        }
    }

    /// Its polynomial: "x^n+1", "x^n-1", "x^n-x-1", or a list of n + 1 coefficients.
    #[getter]
    fn modulus<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        polynomial::to_python(py, &self.0)
    }

    /// The primes of q in ascending order, if they are 1 modulo 2n or there is one below 2^62.
    /// Any other ring has none.
    #[getter]
    fn primes(&self) -> Vec<u64> {
        self.0.factors()
    }

    /// The element x.
    #[getter]
    fn x(&self) -> PyResult<Poly> {
        work::ask_for_elements(work::cost(&self.0))?;
        Ok(Poly(self.0.x()))
    }

    /// The ring without one of its primes, by default the last. `rescale` drops that prime with rounding.
    #[pyo3(signature = (prime = None))]
    pub fn without_prime(
        &self,
        py: Python<'_>,
        prime: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let prime = prime
            .map(|prime| argument::unsigned("prime", prime))
            .transpose()?;
        let prime = prime.or_else(|| self.0.factors().pop()).unwrap_or(0);
        work::run(py, work::cost(&self.0), || {
            self.0.without_prime(prime).cloned()
        })?
        .map(Self)
        .or_raise()
    }

    /// The `Matrix` of integers of shape (k, l, n) or (l, n), or of nested lists of `Poly`.
    fn matrix(&self, entries: &Bound<'_, PyAny>) -> PyResult<Matrix> {
        shapes::matrix(&self.0, entries).map(Matrix)
    }

    /// Undoes `residues` of a `Poly` or a `Matrix`.
    #[pyo3(name = "from_residues")]
    fn with_residues(&self, residues: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let (py, ring, count) = (residues.py(), self.0.clone(), self.0.factors().len());
        if count == 0 {
            ring.poly_from_residues(&[]).or_raise()?;
        }
        let (list, first) = shapes::split(&ring, "residues", residues, 0, &[count, ring.degree()])?;
        let shape = shapes::of(&first);
        let words = match list.read(0, list.len, &u64::MAX.into(), 1)? {
            Integers::Signed(values) => {
                Zeroizing::new(Vec::from_iter(values.iter().map(|&x| x as u64)))
            }
            Integers::Unsigned(words) => words,
            Integers::Residues(_) => Zeroizing::new(vec![u64::MAX; list.len]),
        };
        match shape {
            Some(shape) => work::on_matrix(py, &self.0, shape, move || {
                quincunx::Matrix::from_residues(&ring, shape, &words)
            })?
            .map(Matrix)
            .or_raise()?
            .into_py_any(py),
            None => work::run(py, work::cost(&ring), || ring.poly_from_residues(&words))?
                .map(Poly)
                .or_raise()?
                .into_py_any(py),
        }
    }

    /// The element whose `slots` are these n integers.
    #[pyo3(name = "from_slots")]
    fn with_slots(&self, values: &Bound<'_, PyAny>) -> PyResult<Poly> {
        IntegerList::new("values", values)?;
        let slots = self.__call__(values)?.0;
        work::run(values.py(), work::cost(&self.0), || {
            slots.slots_to_coefficients()
        })?
        .map(Poly)
        .or_raise()
    }

    /// The identity matrix of `rank` rows.
    fn identity(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = shapes::rank)] rank: usize,
    ) -> PyResult<Matrix> {
        let ring = self.0.clone();
        work::on_matrix(py, &self.0, Shape::Matrix(rank, rank), move || {
            quincunx::Matrix::identity(&ring, rank)
        })?
        .map(Matrix)
        .or_raise()
    }

    /// The gadget matrix for `prime_digits`: each weight is 1 modulo one group of primes, and 0 modulo the rest.
    #[pyo3(signature = (group = 1, rank = 1))]
    fn prime_gadget(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = shapes::group)] group: usize,
        #[pyo3(from_py_with = shapes::rank)] rank: usize,
    ) -> PyResult<Matrix> {
        let (ring, groups) = (self.0.clone(), self.0.primes().len().div_ceil(group.max(1)));
        let shape = Shape::Matrix(rank, rank.saturating_mul(groups));
        work::on_matrix(py, &self.0, shape, move || {
            quincunx::Matrix::prime_gadget(&ring, rank, group)
        })?
        .map(Matrix)
        .or_raise()
    }

    /// Reads what `Matrix.to_bytes` wrote.
    fn matrix_from_bytes(&self, data: Bytes, size: &Bound<'_, PyAny>) -> PyResult<Matrix> {
        let shape = shapes::parse(size)?;
        memory::ask("the matrix", work::matrix_bytes(&self.0, shape)?)?;
        size.py()
            .detach(|| quincunx::Matrix::from_bytes(&self.0, shape, &data))
            .map(Matrix)
            .or_raise()
    }

    fn __call__(&self, coefficients: &Bound<'_, PyAny>) -> PyResult<Poly> {
        if arithmetic::scalar(coefficients, &self.0)?.is_some() {
            return constant(&self.0, "the constant", coefficients);
        }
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

    /// The element 0, or a `Matrix` of zeros.
    #[pyo3(signature = (size = None))]
    fn zero(&self, py: Python<'_>, size: Option<&Bound<'_, PyAny>>) -> PyResult<Py<PyAny>> {
        let Some(shape) = size.map(shapes::parse).transpose()? else {
            return Poly(work::run(py, work::cost(&self.0), || self.0.zero())?).into_py_any(py);
        };
        let ring = self.0.clone();
        Matrix(
            work::on_matrix(py, &self.0, shape, move || {
                quincunx::Matrix::zero(&ring, shape)
            })?
            .or_raise()?,
        )
        .into_py_any(py)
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
    /// The ring of `poly` has the same degree, and any modulus. It may be a `Matrix`.
    fn lift(&self, py: Python<'_>, poly: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.switch(py, poly, quincunx::Ring::lift, quincunx::Matrix::lift)
    }

    /// `poly` times self.q / poly.ring.q, with each coefficient rounded, and a half rounded up.
    ///
    /// This switches a modulus, compresses, and encodes or decodes a message, in constant time.
    fn rescale(&self, py: Python<'_>, poly: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.switch(py, poly, quincunx::Ring::rescale, quincunx::Matrix::rescale)
    }

    /// A uniform element.
    #[pyo3(signature = (rng = None, size = None))]
    fn uniform(&self, py: Python<'_>, rng: Option<&Rng>, size: Size) -> PyResult<Py<PyAny>> {
        self.draw(py, rng, size, Distribution::Uniform)
    }

    /// An element whose coefficients are -1, 0 and 1, with equal probability.
    #[pyo3(signature = (rng = None, size = None))]
    fn ternary(&self, py: Python<'_>, rng: Option<&Rng>, size: Size) -> PyResult<Py<PyAny>> {
        self.draw(py, rng, size, Distribution::Ternary)
    }

    /// An element whose coefficients are uniform in [-bound, bound]. `bound` is from 1 to 2^62.
    #[pyo3(signature = (bound, rng = None, size = None))]
    fn bounded(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::bound)] bound: u64,
        rng: Option<&Rng>,
        size: Size,
    ) -> PyResult<Py<PyAny>> {
        self.draw(py, rng, size, Distribution::Bounded(bound))
    }

    /// An element with centered binomial coefficients in [-eta, eta].
    #[pyo3(signature = (eta, rng = None, size = None))]
    fn binomial(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::eta)] eta: u32,
        rng: Option<&Rng>,
        size: Size,
    ) -> PyResult<Py<PyAny>> {
        self.draw(py, rng, size, Distribution::Binomial(eta))
    }

    /// An element with discrete Gaussian coefficients, of standard deviation `sigma`, from 1 to 2^4096.
    #[pyo3(signature = (sigma, rng = None, size = None))]
    fn gaussian(
        &self,
        sigma: &Bound<'_, PyAny>,
        rng: Option<&Rng>,
        size: Size,
    ) -> PyResult<Py<PyAny>> {
        let gaussian = argument::gaussian(sigma)?;
        let law = match &gaussian {
            AnyGaussian::Narrow(narrow) => Distribution::Gaussian(narrow),
            AnyGaussian::Wide(wide) => {
                let entries = size
                    .map(shapes::parse)
                    .transpose()?
                    .map_or(1, Shape::entries);
                let bytes = entries.saturating_mul(8 * wide.words() * self.n());
                memory::check_limit("the noise", bytes)?;
                memory::ask("the noise", bytes)?;
                Distribution::WideGaussian(wide)
            }
        };
        self.draw(sigma.py(), rng, size, law)
    }

    /// The uniform element, or `Matrix`, that `data` hashes to. It is the same in every release.
    ///
    /// `domain` names the use, and keeps two uses apart.
    #[pyo3(signature = (data, domain = None, size = None), text_signature = "($self, data, domain=b'', size=None)")]
    fn hash(
        &self,
        py: Python<'_>,
        data: Bytes,
        domain: Option<Bytes>,
        size: Size,
    ) -> PyResult<Py<PyAny>> {
        self.uniform(py, Some(&Rng::from_hash(py, data, domain)?), size)
    }

    /// An element with the coefficients of `Rng.fixed_weight`.
    #[pyo3(signature = (weight, rng = None, size = None, *, method = "repeated-and", negatives = 0, random_signs = false))]
    #[expect(clippy::too_many_arguments)]
    fn fixed_weight(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::weight)] weight: usize,
        rng: Option<&Rng>,
        size: Size,
        method: &str,
        #[pyo3(from_py_with = argument::negatives)] negatives: usize,
        random_signs: bool,
    ) -> PyResult<Py<PyAny>> {
        let method = argument::weight_method(method)?;
        let signs = argument::signs(random_signs, negatives)?;
        self.draw(
            py,
            rng,
            size,
            Distribution::FixedWeight(weight, signs, method),
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, Bound<'py, PyTuple>> {
        let (restore, n, q) = (
            py.get_type::<Self>().getattr("_restore")?,
            self.n(),
            self.q(py)?,
        );
        Ok((
            restore,
            match is_cyclotomic(&self.0) {
                true => (n, q, factors(&self.0)).into_pyobject(py)?,
                false => (n, q, factors(&self.0), self.modulus(py)?).into_pyobject(py)?,
            },
        ))
    }

    /// Each pickled element names its ring, so the last ring is kept, and its tables are shared.
    #[classmethod]
    #[pyo3(signature = (n, q, primes, polynomial = None))]
    fn _restore(
        class: &Bound<'_, PyType>,
        #[pyo3(from_py_with = argument::n)] n: usize,
        q: &Bound<'_, PyAny>,
        primes: &Bound<'_, PyAny>,
        polynomial: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        static LAST: Mutex<Option<quincunx::Ring>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        // A statement of its own, so that no Python code runs under the lock.
        let known = last().clone();
        let modulus = integers::modulus(q, 4096)?;
        let has_it = |ring: &quincunx::Ring| match polynomial {
            Some(polynomial) => polynomial.eq(polynomial::to_python(q.py(), ring)?),
            None => Ok(is_cyclotomic(ring)),
        };
        let ring = match known.filter(|ring| ring.degree() == n && *ring.modulus() == modulus) {
            Some(ring) if primes.eq(factors(&ring))? && has_it(&ring)? => Self(ring),
            _ if primes.is_empty()? => Self::new(n, q, polynomial)?,
            _ => Self::from_primes(class, n, primes)?,
        };
        *last() = Some(ring.0.clone());
        Ok(ring)
    }

    fn __repr__(&self) -> String {
        describe(&self.0)
    }
}

/// The `size` of a sampler.
type Size<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

impl Ring {
    fn switch(
        &self,
        py: Python<'_>,
        value: &Bound<'_, PyAny>,
        of_element: fn(&quincunx::Ring, &quincunx::Poly) -> Result<quincunx::Poly, Error>,
        of_matrix: fn(&quincunx::Matrix, &quincunx::Ring) -> Result<quincunx::Matrix, Error>,
    ) -> PyResult<Py<PyAny>> {
        if let Ok(poly) = value.cast::<Poly>() {
            let poly = &poly.get().0;
            let cost = work::cost(&self.0).max(work::cost(poly.ring()));
            return Poly(work::run(py, cost, || of_element(&self.0, poly))?.or_raise()?)
                .into_py_any(py);
        }
        let (matrix, ring) = (Matrix::operand("poly", value)?, self.0.clone());
        let larger = std::cmp::max_by_key(&self.0, matrix.ring(), |ring| work::cost(ring)).clone();
        Matrix(
            work::on_matrix(py, &larger, matrix.shape(), move || {
                of_matrix(&matrix, &ring)
            })?
            .or_raise()?,
        )
        .into_py_any(py)
    }

    fn draw(
        &self,
        py: Python<'_>,
        rng: Option<&Rng>,
        size: Size,
        law: Distribution,
    ) -> PyResult<Py<PyAny>> {
        let (ring, cost) = (&self.0, work::cost(&self.0));
        let Some(shape) = size.map(shapes::parse).transpose()? else {
            work::ask_for_elements(cost)?;
            return Poly(rng::or_system(rng, |rng| {
                rng.draw(py, cost, |rng| ring.sample(law, rng))
            })?)
            .into_py_any(py);
        };
        memory::ask("the matrix", work::matrix_bytes(ring, shape)?)?;
        let sample = |rng: &mut _| quincunx::Matrix::sample(ring, shape, law, rng);
        Matrix(rng::or_system(rng, |rng| {
            rng.draw(py, cost.saturating_mul(shape.entries()), sample)
        })?)
        .into_py_any(py)
    }
}

/// The element that an integer stands for.
pub fn constant(ring: &quincunx::Ring, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Poly> {
    let scalar = arithmetic::scalar(value, ring)?;
    let scalar = scalar.ok_or_else(|| integers::wrong_type(name, "a Poly or an integer", value))?;
    work::run(value.py(), work::cost(ring), || Poly(ring.one() * &scalar))
}

/// Raises ValueError with both names, unless their elements mix.
pub fn check_same(a: &quincunx::Ring, b: &quincunx::Ring) -> PyResult<()> {
    if a != b {
        let message = format!(
            "the operands belong to different rings: {} and {}",
            describe(a),
            describe(b)
        );
        return Err(PyValueError::new_err(message));
    }
    Ok(())
}

pub fn is_cyclotomic(ring: &quincunx::Ring) -> bool {
    ring.degree().is_power_of_two() && ring.polynomial() == Some(Polynomial::PlusOne)
}

/// Past its limits, the library refuses a ring before it allocates.
fn ask_for_tables(n: usize, words: usize) -> PyResult<()> {
    if n > MAX_DEGREE {
        return Ok(());
    }
    // No more than 256 primes that are 1 modulo a large 2n fit the largest modulus.
    memory::ask("the ring", work::RING_BYTES * n * words.min(256))
}

/// The factors of the modulus, if the ring works on them, since they may be hard to find again.
fn factors(ring: &quincunx::Ring) -> Vec<u64> {
    match ring.method() {
        Method::Residues { .. } => ring.primes(),
        _ => Vec::new(),
    }
}

pub fn describe(ring: &quincunx::Ring) -> String {
    let (n, q) = (ring.degree(), ring.modulus());
    match ring.method() {
        Method::Residues { .. } => format!("Ring.from_primes({n}, {:?})", ring.primes()),
        _ if is_cyclotomic(ring) => format!("Ring({n}, {q})"),
        _ => format!("Ring({n}, {q}, modulus={})", polynomial::describe(ring)),
    }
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
