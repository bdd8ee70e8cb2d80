//! `Gadget`.

use super::arrays::{self, CHUNK, IntegerList, Integers, Samples, Shape};
use super::classes::{Matrix, Ring};
use super::rng::{self, Rng};
use super::{Recipe, argument, integers, shapes, work};
use crate::errors::OrRaise;
use crate::memory;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use quincunx::matrix;
use quincunx::ring::Natural;
use std::hash::{Hash, Hasher};
use zeroize::Zeroizing;

/// The gadget (1, base, ..., base^(k-1)) modulo q, where base^(k-1) < q <= base^k.
///
/// q is from 2 to 2^4096, and the base from 2 to 2^32. To sample, they are at most 2^1024 and 2^16.
#[pyclass(frozen, eq, hash, module = "quincunx")]
pub struct Gadget {
    q: Natural,
    base: u64,
    k: usize,
    /// Its limits are narrower than those of matrices.
    sampler: Result<quincunx::Gadget, quincunx::Error>,
}

impl From<&quincunx::Gadget> for Gadget {
    fn from(gadget: &quincunx::Gadget) -> Self {
        Self {
            q: gadget.modulus().clone(),
            base: gadget.base(),
            k: gadget.digit_count(),
            sampler: Ok(gadget.clone()),
        }
    }
}

impl PartialEq for Gadget {
    fn eq(&self, other: &Self) -> bool {
        (&self.q, self.base) == (&other.q, other.base)
    }
}

impl Hash for Gadget {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.q, self.base).hash(state);
    }
}

#[pymethods]
impl Gadget {
    #[new]
    #[pyo3(signature = (q, base = 2))]
    fn new(
        q: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = argument::base)] base: u64,
    ) -> PyResult<Self> {
        crate::memory::ask("a gadget", 40 << 10)?;
        let (py, q) = (q.py(), integers::modulus(q, 4096)?);
        if !(2..=1 << 32).contains(&base) {
            return Err(PyValueError::new_err("the base must be from 2 to 2^32"));
        }
        let (mut rest, mut k) = (integers::from_natural(py, &q)?.sub(1)?, 0);
        while rest.is_truthy()? {
            (rest, k) = (rest.floor_div(base)?, k + 1);
        }
        let sampler = quincunx::Gadget::with_modulus(&q, base);
        Ok(Self {
            q,
            base,
            k,
            sampler,
        })
    }

    /// The modulus.
    #[getter]
    fn q<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integers::from_natural(py, &self.q)
    }

    /// The base.
    #[getter]
    fn base(&self) -> u64 {
        self.base
    }

    /// The number of digits.
    #[getter]
    fn k(&self) -> usize {
        self.k
    }

    /// The standard deviation of each entry of a sample: 1.4 (base + 1).
    #[getter]
    fn sigma(&self) -> PyResult<f64> {
        Ok(self.sampler()?.sigma())
    }

    /// A Gaussian int64 array t of shape (k, len(values)), with sum(base^i t[i]) = values modulo q.
    #[pyo3(signature = (values, rng = None))]
    fn sample<'py>(
        &self,
        values: &Bound<'py, PyAny>,
        rng: Option<&Rng>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, list) = (values.py(), IntegerList::new("values", values)?);
        let sampler = self.sampler()?;
        let (k, q, len) = (self.k(), &self.q, list.len);
        let shape = Shape::new(vec![k, len])?;
        let mut samples = Samples::new(py, shape.len, |_, _| Ok(()))?;
        let columns = (4 * CHUNK / k).next_power_of_two();
        rng::or_system(rng, |rng| {
            (0..len).step_by(columns).try_for_each(|start| {
                py.check_signals()?;
                let count = columns.min(len - start);
                memory::ask("the samples", 64 * k * count)?;
                let words = self.to_words(list.read(start, count, q, q.words().len())?);
                rng.draw(py, k * count, |rng| {
                    let part = Samples(sampler.sample(&words, rng)?);
                    for (row, part) in samples.0.chunks_mut(len).zip(part.0.chunks(count)) {
                        row[start..][..part.len()].copy_from_slice(part);
                    }
                    Ok(())
                })
            })
        })?;
        shape.reshape(arrays::from_vec(py, samples.keep())?)
    }

    /// G: the `Matrix` of `rank` rows that has the gadget along its diagonal.
    #[pyo3(signature = (ring, rank = 1))]
    fn matrix(
        &self,
        py: Python<'_>,
        ring: &Ring,
        #[pyo3(from_py_with = shapes::rank)] rank: usize,
    ) -> PyResult<Matrix> {
        let (owned, base) = (self.check(&ring.0)?.clone(), self.base());
        let shape = matrix::Shape::Matrix(rank, rank.saturating_mul(self.k()));
        work::on_matrix(py, &ring.0, shape, move || {
            quincunx::Matrix::gadget(&owned, rank, base)
        })?
        .map(Matrix)
        .or_raise()
    }

    /// The X with G @ X == `matrix`. Its coefficients are at most ceil(base / 2) in size, or if not
    /// `signed`, in [0, base). A `Poly` gives a vector.
    #[pyo3(signature = (matrix, signed = true))]
    fn decompose(&self, matrix: &Bound<'_, PyAny>, signed: bool) -> PyResult<Matrix> {
        let (py, matrix, base) = (matrix.py(), Matrix::operand("matrix", matrix)?, self.base());
        let (ring, shape) = (
            self.check(matrix.ring())?.clone(),
            matrix::Shape::Vector(matrix.shape().entries().saturating_mul(self.k())),
        );
        work::on_matrix(py, &ring, shape, move || matrix.decompose(base, signed))?
            .map(Matrix)
            .or_raise()
    }

    /// `a @ decompose(b, signed)`, without ever holding all the digits.
    #[pyo3(signature = (a, b, signed = true))]
    fn multiply(&self, a: &Matrix, b: &Bound<'_, PyAny>, signed: bool) -> PyResult<Py<PyAny>> {
        let (py, b, base) = (b.py(), Matrix::operand("b", b)?, self.base());
        super::ring::check_same(a.0.ring(), self.check(b.ring())?)?;
        let (left, shapes) = (a.0.clone(), [a.0.shape(), b.shape()]);
        // The library holds one column of digits, or about 32 MiB of them.
        let column =
            matrix::Shape::Vector(shapes::dimensions(b.shape())[0].saturating_mul(self.k()));
        let digits =
            work::matrix_bytes(b.ring(), column)?.saturating_add(column.bytes(b.ring())[1]);
        memory::ask(
            "the digits",
            digits
                .saturating_add(a.0.shape().bytes(b.ring())[1])
                .saturating_add(160 << 20),
        )?;
        let product = work::on_product(py, &a.0, shapes[1], move || {
            left.mul_decomposed(&b, base, signed)
        })?;
        super::matrix::unwrap_product(py, product.or_raise()?, shapes)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (Bound<'py, PyAny>, u64)> {
        Ok((py.get_type::<Self>().into_any(), (self.q(py)?, self.base())))
    }

    fn __repr__(&self) -> String {
        format!("Gadget({}, base={})", self.q, self.base())
    }
}

impl Gadget {
    fn sampler(&self) -> PyResult<&quincunx::Gadget> {
        self.sampler.as_ref().map_err(Clone::clone).or_raise()
    }

    fn check<'a>(&self, ring: &'a quincunx::Ring) -> PyResult<&'a quincunx::Ring> {
        if ring.modulus().words() != self.q.words() {
            let message = format!(
                "the moduli of {} and {} differ",
                self.__repr__(),
                super::ring::describe(ring)
            );
            return Err(PyValueError::new_err(message));
        }
        Ok(ring)
    }

    /// Unsigned numbers as wide as q, congruent to `values`, with no branch on a value.
    fn to_words(&self, values: Integers) -> Zeroizing<Vec<u64>> {
        let q = self.q.words();
        let zeros = |count: usize| Zeroizing::new(vec![0; count * q.len()]);
        match values {
            Integers::Residues(words) => words,
            Integers::Unsigned(values) => {
                let mut words = zeros(values.len());
                for (out, &value) in words.chunks_mut(q.len()).zip(&*values) {
                    out[0] = value;
                }
                words
            }
            Integers::Signed(values) => {
                // A multiple of q, from 2^63 up and no wider than q, lifts any negative value.
                let lift = match *q {
                    [q] => &[(1u64 << 63).next_multiple_of(q)],
                    _ => q,
                };
                let mut words = zeros(values.len());
                for (out, &value) in words.chunks_mut(q.len()).zip(&*values) {
                    let sign = std::hint::black_box((value >> 63).cast_unsigned());
                    let (mut word, mut carry) = (value.cast_unsigned(), 0);
                    for (out, &lift) in out.iter_mut().zip(lift) {
                        let sum = u128::from(word) + u128::from(lift & sign) + carry;
                        (*out, word, carry) = (sum as u64, sign, sum >> 64);
                    }
                }
                words
            }
        }
    }
}
