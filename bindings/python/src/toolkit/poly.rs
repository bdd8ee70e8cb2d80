//! `Poly`: a ring element, by its coefficients.

use super::arithmetic::{self, Operator};
use super::classes::{Matrix, NttPoly, Poly, Ring};
use super::ring;
use super::{Recipe, argument, arrays, coefficients, indexing, integers, shapes, work};
use crate::errors::OrRaise;
use crate::{bytes, memory};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quincunx::ring::Method;
use std::borrow::Cow;
use zeroize::Zeroizing;

element_methods!(impl Poly {
    /// The coefficients in [0, q): int64 if q is below 2^63, and otherwise Python ints.
    fn coefficients<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        coefficients::to_array(py, self.0.ring(), self.run(py, quincunx::Poly::coefficients)?, false)
    }

    /// The coefficients in (-q/2, q/2]: int64 if q is below 2^63, and otherwise Python ints.
    ///
    /// `dtype=np.int64` asks for int64 in any ring, and raises ValueError if one does not fit.
    #[pyo3(signature = (dtype = None))]
    fn centered<'py>(&self, py: Python<'py>, dtype: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyAny>> {
        if coefficients::is_int64(self.0.ring(), dtype)? {
            return coefficients::from_short(py, self.run(py, quincunx::Poly::centered)?);
        }
        let words = self.run(py, quincunx::Poly::centered_words)?;
        coefficients::to_array(py, self.0.ring(), words, true)
    }

    /// The coefficients modulo each of `ring.primes`, as an int64 array of shape (primes, n).
    fn residues<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let residues = self.run(py, quincunx::Poly::residues)?.or_raise()?;
        coefficients::from_unsigned(py, residues)?.call_method1("reshape", (-1, self.0.ring().degree()))
    }

    /// Its values at the points `ring.x.slots()`, in a ring whose primes are 1 modulo 2n.
    fn slots<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Self(self.run(py, quincunx::Poly::coefficients_to_slots)?.or_raise()?).coefficients(py)
    }

    /// This element divided by the last of `ring.primes` and rounded, in the ring without that prime.
    fn drop_prime(&self, py: Python<'_>) -> PyResult<Self> {
        self.run(py, quincunx::Poly::drop_prime)?.map(Self).or_raise()
    }

    /// (high, low), where this is alpha * high + low, and low is in (-alpha/2, alpha/2].
    ///
    /// That is ML-DSA's Power2Round. With `wrap` it is its Decompose, in which q - 1 has the high part 0.
    #[pyo3(signature = (alpha, *, wrap = false))]
    fn high_low(&self, alpha: &Bound<'_, PyAny>, wrap: bool) -> PyResult<(Self, Self)> {
        let value = argument::unsigned("alpha", alpha)?;
        Ok(self.run(alpha.py(), |poly| poly.high_low(value, wrap))?.or_raise()?.map(Self).into())
    }

    /// The vector of its centered residues modulo each group of `group` primes, in the ring `into`.
    #[pyo3(signature = (group = 1, into = None))]
    fn prime_digits(&self, py: Python<'_>, #[pyo3(from_py_with = shapes::group)] group: usize, into: Option<&Ring>) -> PyResult<Matrix> {
        Matrix(self.copy()?.into()).prime_digits(py, group, into)
    }

    /// The inner product of its centered coefficients with those of `other`, over the integers.
    fn integer_inner_product<'py>(&self, py: Python<'py>, other: &Self) -> PyResult<Bound<'py, PyAny>> {
        Matrix(self.copy()?.into()).integer_inner_product(py, &Matrix(other.copy()?.into()))
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if key.is_instance_of::<pyo3::types::PySlice>() {
            return self.coefficients(key.py())?.get_item(key);
        }
        let coefficient = self.0.coefficient(indexing::position(key, self.0.ring().degree())?);
        integers::from_natural(key.py(), &coefficient.expect("the index is in range"))
    }

    /// The largest size of a centered coefficient.
    fn max_norm<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integers::from_natural(py, &self.run(py, quincunx::Poly::max_norm)?)
    }

    /// The exact sum of the squares of the centered coefficients.
    fn norm_squared<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integers::from_natural(py, &self.run(py, quincunx::Poly::norm_squared)?)
    }

    /// The values of its centered polynomial at exp(pi i (2j + 1) / n), for j below n, as complex128.
    fn embedding<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let values = self.run(py, quincunx::Poly::embedding)?.or_raise()?;
        arrays::from_vec(py, values.into_flattened())?.call_method1("view", ("complex128",))
    }

    /// The most that a product with it stretches a vector: the largest size in its `embedding`.
    fn operator_norm(&self, py: Python<'_>) -> PyResult<f64> {
        self.run(py, quincunx::Poly::operator_norm)?.or_raise()
    }

    /// Its transform, in which products are cheap.
    fn ntt(&self, py: Python<'_>) -> PyResult<NttPoly> {
        self.run(py, quincunx::Poly::ntt).map(NttPoly)
    }

    /// The element whose product with this one is 1, or ValueError if there is none.
    fn inverse(&self, py: Python<'_>) -> PyResult<Self> {
        arithmetic::inverse(py, self.copy()?).map(Self)
    }

    /// The elements d_i, with coefficients in [0, base), for which this is the sum of base^i d_i.
    fn digits(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::base)] base: u64,
    ) -> PyResult<Vec<Self>> {
        let (poly, ring) = (self.copy()?, self.0.ring());
        let count = ring.modulus().bits() as f64 / (base.max(2) as f64).log2();
        let cost = work::cost(ring).saturating_mul(count.ceil() as usize);
        memory::check_limit("the digits", cost.saturating_mul(8))?;
        let bytes = list_size(ring, count.ceil() as usize) + work::ELEMENT_BYTES * work::cost(ring);
        let digits = work::interruptible(py, cost, bytes, move || poly.digits(base))?;
        Ok(wrap(digits.or_raise()?))
    }

    /// a[0] * b[0] + a[1] * b[1] + ..., with one inverse transform.
    #[staticmethod]
    fn inner_product(a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> PyResult<Self> {
        let sum = arithmetic::inner_product::<Self>(a, b, |poly| Cow::Owned(poly.0.ntt()))?;
        NttPoly(sum).inverse_ntt(a.py())
    }

    /// The coefficients in [0, q), packed as one little-endian string of bits.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes::to_python(py, &Zeroizing::new(self.run(py, quincunx::Poly::to_bytes)?))
    }

    fn __pow__(
        &self,
        exponent: &Bound<'_, PyAny>,
        modulus: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let power = arithmetic::power(&self.ntt(exponent.py())?.0, exponent, modulus)?;
        NttPoly(power).inverse_ntt(exponent.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (Ring, Bound<'py, PyBytes>)> {
        let from_bytes = py.get_type::<Ring>().getattr("poly_from_bytes")?;
        Ok((from_bytes, (self.ring(), self.to_bytes(py)?)))
    }
});

impl Poly {
    pub fn copy(&self) -> PyResult<quincunx::Poly> {
        memory::ask("a ring element", list_size(self.0.ring(), 1))?;
        Ok(self.0.clone())
    }
}

/// The most memory that `count` elements hold, with their objects.
fn list_size(ring: &quincunx::Ring, count: usize) -> usize {
    let rows = match ring.method() {
        Method::Residues { .. } => ring.primes().len(),
        _ => ring.modulus().words().len(),
    };
    count.saturating_mul(8 * rows * ring.degree() + 256)
}

pub fn wrap(polys: Vec<quincunx::Poly>) -> Vec<Poly> {
    polys.into_iter().map(Poly).collect()
}

/// Copies of the elements of an iterable, which must all be of `ring`.
pub fn copies(
    name: &str,
    items: &Bound<'_, PyAny>,
    ring: &quincunx::Ring,
) -> PyResult<Vec<quincunx::Poly>> {
    let items = arithmetic::elements::<Poly>(name, items)?;
    items
        .iter()
        .try_for_each(|item| ring::check_same(ring, item.get().0.ring()))?;
    memory::check_limit(name, items.len().saturating_mul(8 * work::cost(ring)))?;
    memory::ask(name, list_size(ring, items.len()))?;
    Ok(items.iter().map(|item| item.get().0.clone()).collect())
}
