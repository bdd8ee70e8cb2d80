//! Vectors and matrices over a [`Ring`].
//!
//! ```
//! use quincunx::ring::Distribution::{Binomial, Uniform};
//! use quincunx::{Matrix, Ring, Rng};
//!
//! let (ring, rng) = (Ring::new(256, 3329)?, &mut Rng::from_seed(&[7; 32]));
//! let a = Matrix::sample(&ring, (3, 3), Uniform, rng)?;
//! let (s, e) = (Matrix::sample(&ring, 3, Binomial(2), rng)?, Matrix::sample(&ring, 3, Binomial(2), rng)?);
//! let t = (&a * &s + &e)?;
//! assert_eq!((t - &s * a.transpose())?, e);
//! # Ok::<(), quincunx::Error>(())
//! ```

mod blocks;
mod coefficients;
mod digits;
mod integers;
mod inverse;
mod norms;
mod product;
#[cfg(feature = "ml-kem")]
mod q3329;
#[cfg(feature = "trapdoor")]
mod streamed;

use crate::ring::rows::Rows;
use crate::ring::values::{Scalar, Values};
use crate::support::once::Once;
use crate::{Error, Poly, Ring};
use alloc::{borrow::Cow, sync::Arc};
use core::fmt;

/// The most bytes that a matrix's coefficients may take, and likewise its transform.
pub const MAX_BYTES: usize = u32::MAX as usize;

/// The most rows, and the most columns.
const MAX_LEN: usize = 1 << 30;

/// A `usize` converts to a vector's shape, and a pair of them to a matrix's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// So many entries. In a product it is a row on the left, and a column on the right.
    Vector(usize),
    /// So many rows and columns.
    Matrix(usize, usize),
}

impl From<usize> for Shape {
    fn from(len: usize) -> Self {
        Self::Vector(len)
    }
}

impl From<(usize, usize)> for Shape {
    fn from((rows, columns): (usize, usize)) -> Self {
        Self::Matrix(rows, columns)
    }
}

impl Shape {
    /// The number of entries, or `usize::MAX` if there are more.
    pub fn entries(self) -> usize {
        let (rows, columns) = self.as_column();
        rows.saturating_mul(columns)
    }

    /// The memory that the coefficients of a matrix of this shape take, and what a product adds to it.
    pub fn bytes(self, ring: &Ring) -> [usize; 2] {
        let basis = ring.basis();
        let own = ring.degree() * basis.step() * basis.planes.len().max(1);
        let transformed = match ring.degree() {
            1 => 2 * basis.plans.len() * basis.lane_bytes,
            _ => 64 * product::entry_lines(ring),
        };
        // At degree 1, each row and each column is padded to whole lines.
        let (rows, columns) = self.as_column();
        let padding = if ring.degree() == 1 {
            rows.saturating_add(columns)
                .saturating_mul(64 * basis.plans.len())
        } else {
            0
        };
        [
            own.saturating_mul(self.entries()),
            transformed
                .saturating_mul(self.entries())
                .saturating_add(padding),
        ]
    }

    pub(crate) fn as_column(self) -> (usize, usize) {
        match self {
            Self::Vector(len) => (len, 1),
            Self::Matrix(rows, columns) => (rows, columns),
        }
    }

    pub(crate) fn as_row(self) -> (usize, usize) {
        match self {
            Self::Vector(len) => (1, len),
            Self::Matrix(rows, columns) => (rows, columns),
        }
    }

    /// The number of coefficients, if a matrix may have this shape.
    pub(crate) fn check(self, ring: &Ring) -> Result<usize, Error> {
        let (rows, columns) = self.as_column();
        Error::check_limit("number of rows or columns", rows.max(columns), MAX_LEN)?;
        Error::check_limit(
            "size of the matrix in bytes",
            self.bytes(ring)[0],
            MAX_BYTES - 1,
        )?;
        Ok(self.entries() * ring.degree())
    }

    pub(crate) fn mismatch(self, other: Self, cause: &'static str) -> Error {
        let narrow = |len: usize| len.min(u32::MAX as usize - 1) as u32;
        let shapes = [self, other].map(|shape| match shape {
            Self::Vector(len) => [narrow(len), u32::MAX],
            Self::Matrix(rows, columns) => [narrow(rows), narrow(columns)],
        });
        Error::Shapes { cause, shapes }
    }
}

/// A vector or a matrix of ring elements, in one block of memory. It is wiped when its last clone is
/// dropped, and is never printed.
///
/// It has the operators of a [`Poly`], where `*` is the product of matrices. A factor is transformed
/// when it is first used, and keeps its transform, which its clones and its transpose share.
#[derive(Clone)]
pub struct Matrix {
    store: Arc<Store>,
    shape: Shape,
    /// Whether the store goes column by column.
    is_transposed: bool,
}

struct Store {
    values: Values,
    /// At degree 1 there are two: of the stored rows, and of the stored columns. ML-KEM's ring has one for
    /// each side of a product.
    transforms: [Once<Rows>; 2],
}

impl Matrix {
    /// From entries in row-major order.
    pub(crate) fn new(values: Values, shape: Shape) -> Self {
        let store = Arc::new(Store {
            values,
            transforms: [Once::new(), Once::new()],
        });
        Self {
            store,
            shape,
            is_transposed: false,
        }
    }

    /// From entries that go column by column.
    pub(crate) fn from_columns(values: Values, shape: Shape) -> Self {
        let (rows, columns) = shape.as_column();
        Self {
            is_transposed: rows > 1 && columns > 1,
            ..Self::new(values, shape)
        }
    }

    /// A vector counts as a column.
    pub(crate) fn column(&self, column: usize) -> Values {
        let (rows, _) = self.shape.as_column();
        self.gather(rows, (0..rows).map(|row| (row, column)))
    }

    /// One of its shape, whose values are in the order of its store.
    fn like(&self, values: Values) -> Self {
        Self {
            is_transposed: self.is_transposed,
            ..Self::new(values, self.shape)
        }
    }

    /// The ring of its entries.
    pub fn ring(&self) -> &Ring {
        &self.store.values.ring
    }

    /// Its shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its transpose, which copies nothing. That of a vector is the vector.
    pub fn transpose(&self) -> Self {
        match self.shape {
            Shape::Vector(_) => self.clone(),
            Shape::Matrix(rows, columns) => Self {
                store: self.store.clone(),
                shape: Shape::Matrix(columns, rows),
                is_transposed: !self.is_transposed,
            },
        }
    }

    /// Which stored entry that is. A vector counts as a column.
    #[inline]
    fn place(&self, row: usize, column: usize) -> usize {
        let (rows, columns) = self.shape.as_column();
        if self.is_transposed {
            column * rows + row
        } else {
            row * columns + column
        }
    }

    /// Its values in row-major order.
    pub(crate) fn values(&self) -> Cow<'_, Values> {
        let (rows, columns) = self.shape.as_column();
        match self.is_transposed {
            false => Cow::Borrowed(&self.store.values),
            true => Cow::Owned(self.gather(
                rows * columns,
                (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))),
            )),
        }
    }

    /// `count` of its entries, by row and column.
    fn gather(&self, count: usize, entries: impl Iterator<Item = (usize, usize)>) -> Values {
        let n = self.ring().degree();
        let runs = entries
            .map(|(row, column)| self.place(row, column) * n)
            .map(|start| start..start + n);
        self.store.values.gather(self.ring(), count * n, runs)
    }

    fn check_alike(&self, other: &Self) -> Result<(), Error> {
        self.ring().check_same(other.ring())?;
        if self.shape != other.shape {
            return Err(self.shape.mismatch(other.shape, "the same shape"));
        }
        Ok(())
    }

    pub(crate) fn sum(&self, other: &Self) -> Result<Self, Error> {
        self.check_alike(other)?;
        Ok(Self::new(self.values().sum(&other.values()), self.shape))
    }

    pub(crate) fn difference(&self, other: &Self) -> Result<Self, Error> {
        self.check_alike(other)?;
        Ok(Self::new(
            self.values().difference(&other.values()),
            self.shape,
        ))
    }

    pub(crate) fn negated(&self) -> Self {
        self.like(self.store.values.negated())
    }

    pub(crate) fn scale(&mut self, scalar: &Scalar) {
        let mut values = self.store.values.clone();
        values.scale(scalar);
        *self = self.like(values);
    }

    pub(crate) fn add_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.sum(other).map(|sum| *self = sum)
    }

    pub(crate) fn sub_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.difference(other).map(|difference| *self = difference)
    }

    pub(crate) fn mul_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.product(other).map(|product| *self = product)
    }
}

/// A vector of one entry.
impl From<Poly> for Matrix {
    fn from(poly: Poly) -> Self {
        Self::new(poly.0, Shape::Vector(1))
    }
}

/// In constant time; only the answer becomes public.
impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        self.check_alike(other).is_ok() && self.values().equals(&other.values())
    }
}

impl Eq for Matrix {}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (n, q) = (self.ring().degree(), self.ring().modulus());
        write!(f, "Matrix({:?}, n = {n}, q = {q}, ..)", self.shape)
    }
}
