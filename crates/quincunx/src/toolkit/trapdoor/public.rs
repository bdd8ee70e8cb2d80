//! The public matrix A.

use super::Gadget;
use super::head::Head;
use crate::matrix::Shape;
use crate::{Error, Matrix, Poly, Ring};
use alloc::vec::Vec;
use core::fmt;

/// A = \[A0 | G - A0 T\], with the base b and the deviation s of its preimages. At rank 1 it is one row.
#[derive(Clone)]
pub struct PublicRow {
    pub(super) gadget: Gadget,
    pub(super) sigma: f64,
    pub(super) head: Head,
    pub(super) matrix: Matrix,
}

impl PublicRow {
    /// The ring of its elements.
    pub fn ring(&self) -> &Ring {
        self.matrix.ring()
    }

    /// The gadget, which gives b and k.
    pub fn gadget(&self) -> &Gadget {
        &self.gadget
    }

    /// s: the deviation of each coefficient of a preimage.
    pub fn sigma(&self) -> f64 {
        self.sigma
    }

    /// d: the number of rows.
    pub fn rank(&self) -> usize {
        self.matrix.shape().as_row().0
    }

    /// The number of columns: those of A0, and `d k` more.
    pub fn columns(&self) -> usize {
        self.matrix.shape().as_row().1
    }

    /// A.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// \[A0 | H G - A0 T\], for the tag H.
    ///
    /// # Errors
    ///
    /// If the tag is of another ring, or is not d by d.
    pub fn tagged(&self, tag: &Matrix) -> Result<Matrix, Error> {
        let (ring, rank) = (self.ring(), self.rank());
        let change = (self.check_tag(tag)? - Matrix::identity(ring, rank))?;
        let change = (change * self.gadget.matrix(ring, rank))?;
        &self.matrix + Matrix::block(&[&[&Matrix::zero(ring, self.head.matrix.shape())?, &change]])
    }

    /// The tag as a matrix. At rank 1 it may be a vector.
    pub(super) fn check_tag(&self, tag: &Matrix) -> Result<Matrix, Error> {
        let (rank, square) = (self.rank(), Shape::Matrix(self.rank(), self.rank()));
        self.ring().check_same(tag.ring())?;
        if tag.shape().as_row() != (rank, rank) {
            return Err(tag.shape().mismatch(
                square,
                "the tag to have the second, which is the trapdoor's rank",
            ));
        }
        tag.reshape(square)
    }

    /// Its elements, row by row. A generated trapdoor of rank 1 has `k + 2`, and the first is 1.
    pub fn elements(&self) -> Vec<Poly> {
        let places = (0..self.rank()).flat_map(|i| (0..self.columns()).map(move |j| (i, j)));
        let entry = |(i, j)| self.matrix.entry(i, j).expect("it is within the shape");
        places.map(entry).collect()
    }

    /// A x, at rank 1. **This does not check that x is short**, and anyone can find a long x for any target.
    ///
    /// # Errors
    ///
    /// If the rank is not 1, or `x` is not one element of the ring for each column.
    pub fn apply(&self, x: &[Poly]) -> Result<Poly, Error> {
        self.check_rank_one()?;
        Error::check_count("ring elements in x", x.len(), self.columns())?;
        self.matrix.times_elements(x).map(Poly)
    }

    pub(super) fn check_rank_one(&self) -> Result<(), Error> {
        if self.rank() > 1 {
            let cause = "this call takes single elements, and so needs a trapdoor of rank 1; at a higher \
                         rank, targets and preimages are matrices";
            return Err(Error::Parameter { cause });
        }
        Ok(())
    }
}

impl PartialEq for PublicRow {
    fn eq(&self, other: &Self) -> bool {
        (self.gadget.base(), self.sigma, &self.matrix)
            == (other.gadget.base(), other.sigma, &other.matrix)
    }
}

/// s is never NaN.
impl Eq for PublicRow {}

impl fmt::Debug for PublicRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = f.debug_struct("PublicRow");
        row.field("n", &self.ring().degree())
            .field("shape", &self.matrix.shape())
            .field("gadget", &self.gadget)
            .finish_non_exhaustive()
    }
}
