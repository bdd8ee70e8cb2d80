//! A0: the columns of A that T multiplies.

use crate::ring::values::Values;
use crate::{Error, Matrix};

#[derive(Clone)]
pub struct Head {
    pub matrix: Matrix,
    /// What follows a leading identity, whose products are free. Without one it is all of A0.
    pub rest: Matrix,
    identity_columns: usize,
}

impl Head {
    /// Whether A0 starts with the identity becomes public, as A0 is.
    pub fn new(matrix: Matrix) -> Result<Self, Error> {
        let (rank, columns) = matrix.shape().as_row();
        let has_identity = columns > rank
            && matrix.slice(0..rank, 0..rank)? == Matrix::identity(matrix.ring(), rank)?;
        let identity_columns = if has_identity { rank } else { 0 };
        let rest = matrix.slice(0..rank, identity_columns..columns)?;
        Ok(Self {
            matrix,
            rest,
            identity_columns,
        })
    }

    /// A0 = \[I | `rest`\].
    pub fn after_identity(rest: Matrix) -> Result<Self, Error> {
        let (rank, _) = rest.shape().as_row();
        let matrix = Matrix::block(&[&[&Matrix::identity(rest.ring(), rank)?, &rest]])?;
        Ok(Self {
            matrix,
            rest,
            identity_columns: rank,
        })
    }

    /// Whether it is \[1, a\], at a degree from 2, as in version 1 of the encodings and of IBE's sampler.
    pub fn is_one_and_a(&self) -> bool {
        let shape = self.matrix.shape().as_row();
        (shape, self.identity_columns) == ((1, 2), 1) && self.matrix.ring().degree() > 1
    }

    /// `out` becomes A0 times the vector with these coefficients, which are at most `bound` in size.
    pub fn assign_product(&self, out: &mut Values, small: &[i64], bound: u64) -> Result<(), Error> {
        let (top, rest) = small.split_at(self.identity_columns * out.ring.degree());
        let product = self.rest.times_small(rest, bound)?;
        match top.is_empty() {
            true => *out = product,
            false => {
                out.assign_small(top, bound);
                out.add(&product);
            }
        }
        Ok(())
    }
}
