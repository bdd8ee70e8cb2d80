//! `Matrix`: a vector or a matrix of ring elements.

use super::arithmetic::{self, Operator};
use super::classes::{Matrix, Poly, Ring};
use super::{Recipe, argument, broadcast, coefficients, indexing, integers, ring, shapes, work};
use crate::errors::OrRaise;
use crate::{bytes, memory};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use quincunx::matrix::Shape;
use zeroize::Zeroizing;

#[pymethods]
impl Matrix {
    /// Its ring.
    #[getter]
    fn ring(&self) -> Ring {
        Ring(self.0.ring().clone())
    }

    /// (rows, columns), or (length,) for a vector.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, shapes::dimensions(self.0.shape()))
    }

    /// Its transpose, which copies nothing.
    #[getter(T)]
    fn transpose(&self) -> Self {
        Self(self.0.transpose())
    }

    /// The same entries, row by row, in another shape. One length may be -1, for what is left.
    #[pyo3(signature = (*size))]
    fn reshape(&self, size: &Bound<'_, PyTuple>) -> PyResult<Self> {
        let size = if size.len() == 1 {
            size.get_item(0)?
        } else {
            size.as_any().clone()
        };
        let shape = shapes::parse_for(self.0.shape().entries(), &size)?;
        self.make(size.py(), move |matrix| matrix.reshape(shape))
    }

    /// `Poly.coefficients` of each entry, in an array whose shape ends in n.
    fn coefficients<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let words = self.run(py, quincunx::Matrix::coefficients)?;
        self.arrange(
            coefficients::to_array(py, self.0.ring(), words, false)?,
            &[],
        )
    }

    /// `Poly.centered` of each entry, in an array whose shape ends in n.
    #[pyo3(signature = (dtype = None))]
    fn centered<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let flat = match coefficients::is_int64(self.0.ring(), dtype)? {
            true => coefficients::from_short(py, self.run(py, quincunx::Matrix::centered)?),
            false => coefficients::to_array(
                py,
                self.0.ring(),
                self.run(py, quincunx::Matrix::centered_words)?,
                true,
            ),
        };
        self.arrange(flat?, &[])
    }

    /// `Poly.residues` of each entry, in an int64 array whose shape ends in (primes, n).
    fn residues<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let residues = self.run(py, quincunx::Matrix::residues)?.or_raise()?;
        self.arrange(
            coefficients::from_unsigned(py, residues)?,
            &[self.0.ring().factors().len()],
        )
    }

    /// The largest size of a centered coefficient.
    fn max_norm<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integers::from_natural(py, &self.run(py, quincunx::Matrix::max_norm)?)
    }

    /// The exact sum of the squares of the centered coefficients.
    fn norm_squared<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integers::from_natural(py, &self.run(py, quincunx::Matrix::norm_squared)?)
    }

    /// Its largest singular value, as a matrix of centered integers.
    fn operator_norm(&self, py: Python<'_>) -> PyResult<f64> {
        let (matrix, shape) = (self.0.clone(), self.0.shape());
        let reals = shape.entries().saturating_mul(matrix.ring().degree());
        let steps = reals.saturating_mul(shapes::dimensions(shape).into_iter().min().unwrap_or(1));
        let bytes =
            work::matrix_bytes(matrix.ring(), shape)?.saturating_add(reals.saturating_mul(40));
        work::interruptible(py, steps, bytes, move || matrix.operator_norm())?.or_raise()
    }

    /// The inner product of its centered coefficients with those of `other`, over the integers.
    pub fn integer_inner_product<'py>(
        &self,
        py: Python<'py>,
        other: &Self,
    ) -> PyResult<Bound<'py, PyAny>> {
        ring::check_same(self.0.ring(), other.0.ring())?;
        let other = other.0.clone();
        let words = Zeroizing::new(
            self.run(py, move |matrix| matrix.integer_inner_product(&other))?
                .or_raise()?,
        );
        Ok(integers::split(py, &words, words.len(), true)?.remove(0))
    }

    /// The inverse of a square matrix. Its time shows which candidates for a pivot are units.
    fn inverse(&self, py: Python<'_>) -> PyResult<Self> {
        let (matrix, shape, ring) = (self.0.clone(), self.0.shape(), self.0.ring());
        let steps = shape
            .entries()
            .saturating_mul(shapes::dimensions(shape)[0] * work::cost(ring));
        let bytes = work::matrix_bytes(ring, shape)?.saturating_mul(4);
        work::interruptible(py, steps, bytes, move || matrix.inverse().map(Self))?.or_raise()
    }

    /// `Poly.automorphism` of each entry.
    fn automorphism(&self, k: &Bound<'_, PyAny>) -> PyResult<Self> {
        let exponent = arithmetic::exponent(k, self.0.ring())?;
        self.make(k.py(), move |matrix| matrix.automorphism(exponent))
    }

    /// `Poly.drop_prime` of each entry.
    fn drop_prime(&self, py: Python<'_>) -> PyResult<Self> {
        let smaller = self.ring().without_prime(py, None)?.0;
        self.make(py, move |matrix| matrix.rescale(&smaller))
    }

    /// `Poly.high_low` of each entry.
    #[pyo3(signature = (alpha, *, wrap = false))]
    fn high_low(&self, alpha: &Bound<'_, PyAny>, wrap: bool) -> PyResult<(Self, Self)> {
        let value = argument::unsigned("alpha", alpha)?;
        let parts = self.run(alpha.py(), move |matrix| matrix.high_low(value, wrap))?;
        Ok(parts.or_raise()?.map(Self).into())
    }

    /// Each row becomes its centered residues modulo each group of `group` primes, in the ring `into`.
    ///
    /// `ring.prime_gadget(group, rank) @ digits` is this matrix again.
    #[pyo3(signature = (group = 1, into = None))]
    pub fn prime_digits(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = shapes::group)] group: usize,
        into: Option<&Ring>,
    ) -> PyResult<Self> {
        let into = into.map_or(self.0.ring(), |ring| &ring.0).clone();
        let groups = self.0.ring().primes().len().div_ceil(group.max(1));
        let room = Shape::Vector(self.0.shape().entries().saturating_mul(groups + 1));
        let matrix = self.0.clone();
        work::on_matrix(py, &into.clone(), room, move || {
            matrix.prime_digits(group, &into)
        })?
        .map(Self)
        .or_raise()
    }

    /// All its coefficients, packed as in `Poly.to_bytes`. `Ring.matrix_from_bytes` reads them.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes::to_python(
            py,
            &Zeroizing::new(self.run(py, quincunx::Matrix::to_bytes)?),
        )
    }

    /// `self @ other`. If `parallel`, it runs on all the machine's threads, with the same result.
    #[pyo3(signature = (other, *, parallel = false))]
    fn matmul(&self, py: Python<'_>, other: &Self, parallel: bool) -> PyResult<Py<PyAny>> {
        ring::check_same(self.0.ring(), other.0.ring())?;
        let (a, b) = (self.0.clone(), other.0.clone());
        let multiply = move || {
            if parallel {
                a.mul_in_parallel(&b)
            } else {
                &a * &b
            }
        };
        let product = work::on_product(py, &self.0, other.0.shape(), multiply)?.or_raise()?;
        unwrap_product(py, product, [self.0.shape(), other.0.shape()])
    }

    fn __matmul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let py = other.py();
        if let Ok(other) = other.cast::<Self>() {
            return self.matmul(py, other.get(), false);
        }
        // numpy would refuse it next, in words about its own internals.
        if other.hasattr("__array_interface__")? {
            return Err(PyTypeError::new_err(
                "cannot multiply a Matrix by an array with @; expected a Matrix, which Ring.matrix makes from an array",
            ));
        }
        Ok(py.NotImplemented())
    }

    fn __add__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        broadcast::apply(&self.0, Operator::Add, other)
    }

    fn __radd__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.__add__(other)
    }

    fn __sub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        broadcast::apply(&self.0, Operator::Subtract, other)
    }

    fn __rsub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        broadcast::apply(&self.0, Operator::SubtractFrom, other)
    }

    fn __mul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        broadcast::apply(&self.0, Operator::Multiply, other)
    }

    fn __rmul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        self.__mul__(other)
    }

    fn __neg__(&self, py: Python<'_>) -> PyResult<Self> {
        self.make(py, |matrix| Ok(-matrix))
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        broadcast::equals(&self.0, other)
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        self.run(py, |matrix| {
            quincunx::Matrix::zero(matrix.ring(), matrix.shape()).as_ref() != Ok(matrix)
        })
    }

    fn __len__(&self) -> usize {
        shapes::dimensions(self.0.shape())[0]
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let builtins = this.py().import("builtins")?;
        let places = builtins.call_method1("range", (this.get().__len__(),))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, places))
    }

    fn __getitem__(&self, key: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        indexing::index(&self.0, key)
    }

    /// Makes numpy's integers leave `3 * matrix` to this class.
    #[classattr]
    fn __array_ufunc__() -> Option<u8> {
        None
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Recipe<'py, (Ring, Bound<'py, PyBytes>, Bound<'py, PyTuple>)> {
        let from_bytes = py.get_type::<Ring>().getattr("matrix_from_bytes")?;
        Ok((
            from_bytes,
            (self.ring(), self.to_bytes(py)?, self.shape(py)?),
        ))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "<quincunx.Matrix of shape {} over {}>",
            self.shape(py)?,
            ring::describe(self.0.ring())
        ))
    }
}

impl Matrix {
    /// A `Matrix` as it is, or a `Poly` as a vector of one entry.
    pub fn operand(name: &str, value: &Bound<'_, PyAny>) -> PyResult<quincunx::Matrix> {
        match (value.cast::<Self>(), value.cast::<Poly>()) {
            (Ok(matrix), _) => Ok(matrix.get().0.clone()),
            (_, Ok(poly)) => Ok(poly.get().copy()?.into()),
            _ => Err(integers::wrong_type(name, "a Matrix or a Poly", value)),
        }
    }

    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        task: impl FnOnce(&quincunx::Matrix) -> T + Send + 'static,
    ) -> PyResult<T> {
        let matrix = self.0.clone();
        work::on_matrix(py, self.0.ring(), self.0.shape(), move || task(&matrix))
    }

    fn make(
        &self,
        py: Python<'_>,
        task: impl FnOnce(&quincunx::Matrix) -> Result<quincunx::Matrix, quincunx::Error>
        + Send
        + 'static,
    ) -> PyResult<Self> {
        self.run(py, task)?.map(Self).or_raise()
    }

    /// Gives a flat array its shape, then `middle`, and then n.
    fn arrange<'py>(
        &self,
        flat: Bound<'py, PyAny>,
        middle: &[usize],
    ) -> PyResult<Bound<'py, PyAny>> {
        let dimensions = [
            &shapes::dimensions(self.0.shape()),
            middle,
            &[self.0.ring().degree()],
        ]
        .concat();
        flat.call_method1("reshape", (dimensions,))
    }
}

/// As in numpy, the product of two vectors is an element.
pub fn unwrap_product(
    py: Python<'_>,
    product: quincunx::Matrix,
    factors: [Shape; 2],
) -> PyResult<Py<PyAny>> {
    match factors {
        [Shape::Vector(_), Shape::Vector(_)] => {
            Poly(product.entry(0, 0).or_raise()?).into_py_any(py)
        }
        _ => Matrix(product).into_py_any(py),
    }
}

/// Joins blocks, as numpy's `block` does. A vector counts as a row, and a `Poly` as one entry.
///
/// `block([[A, B], [C, D]])` is a matrix. `block([u, v])` joins vectors into a vector, and matrices side by side.
#[pyfunction]
pub fn block(blocks: &Bound<'_, PyAny>) -> PyResult<Matrix> {
    let (py, items) = (
        blocks.py(),
        shapes::items(blocks).ok_or_else(|| PyTypeError::new_err("blocks must be a list"))??,
    );
    let row = |items: &[Bound<'_, PyAny>]| -> PyResult<Vec<_>> {
        items
            .iter()
            .map(|item| Matrix::operand("each block", item))
            .collect()
    };
    let nested: Option<PyResult<Vec<_>>> = items.iter().map(shapes::items).collect();
    let (rows, is_flat) = match nested.transpose()? {
        Some(rows) => (
            rows.iter()
                .map(|items| row(items))
                .collect::<PyResult<_>>()?,
            false,
        ),
        None => (vec![row(&items)?], true),
    };
    let (all, mut entries) = (Vec::from_iter(rows.iter().flatten()), 0usize);
    for matrix in &all {
        ring::check_same(all[0].ring(), matrix.ring())?;
        entries = entries.saturating_add(matrix.shape().entries());
    }
    if let Some(first) = all.first() {
        memory::ask(
            "the matrix",
            work::matrix_bytes(first.ring(), Shape::Vector(entries))?,
        )?;
    }
    let is_vector = is_flat
        && all
            .iter()
            .all(|matrix| matches!(matrix.shape(), Shape::Vector(_)));
    let join = || {
        let rows = Vec::from_iter(rows.iter().map(Vec::from_iter));
        let whole = quincunx::Matrix::block(&Vec::from_iter(rows.iter().map(Vec::as_slice)))?;
        if is_vector {
            whole.reshape(entries)
        } else {
            Ok(whole)
        }
    };
    py.detach(join).map(Matrix).or_raise()
}
