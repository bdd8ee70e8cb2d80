//! The inverse of a square matrix, by Gauss and Jordan's elimination.

use super::{Matrix, Shape};
use crate::ring::Distribution;
use crate::{Error, Poly, Rng};
use alloc::vec::Vec;

/// In a power-of-two cyclotomic one element in 25 or more is a unit, so this many sums all miss one
/// with probability below 2^-88.
const MAX_SUMS: usize = 1500;

/// Up to this rank a determinant, which takes a quartic number of products, is quicker than those sums.
const SMALL_RANK: usize = 16;

const SINGULAR: Error = Error::NotInvertible {
    what: "matrix",
    cause: "it is singular; expected a determinant that is a unit of the ring",
};

impl Matrix {
    /// The matrix whose product with this one is the identity.
    ///
    /// Its time shows which candidates for a pivot are units, so it suits matrices that are public or uniform.
    ///
    /// # Errors
    ///
    /// If it is not square, or is singular.
    pub fn inverse(&self) -> Result<Self, Error> {
        let (rank, _) = self.shape.as_row();
        if self.shape != Shape::Matrix(rank, rank) {
            return Err(self
                .shape
                .mismatch(Shape::Matrix(rank, rank), "the first to be square"));
        }
        if rank == 0 {
            return Ok(self.clone());
        }
        let columns = Self::block(&[&[self, &Self::identity(self.ring(), rank)?]])?.transpose();
        let row = |i| Self::new(columns.column(i), Shape::Vector(2 * rank));
        // Each step clears the first column, and drops it.
        let mut rows = Vec::from_iter((0..rank).map(row));
        for step in 0..rank {
            let pivot = (&make_pivot(&mut rows[step..])? * rows[step].after_first())?;
            for (i, row) in rows.iter_mut().enumerate() {
                *row = match i == step {
                    true => pivot.clone(),
                    false => (row.after_first() - &row.entry(0, 0)? * &pivot)?,
                };
            }
        }
        stack(&rows)
    }

    /// Of a vector.
    fn after_first(&self) -> Self {
        let values = &self.store.values;
        let rest = values.part(self.ring().degree()..values.len);
        Self::new(rest, Shape::Vector(self.shape.entries() - 1))
    }
}

/// Up to its sign, by Bird's method, which never divides.
fn determinant(a: &Matrix, rank: usize) -> Result<Poly, Error> {
    let (ring, mut x) = (a.ring(), a.clone());
    for _ in 1..rank {
        // The upper triangle of x. On the diagonal, each entry is minus the sum of the later ones.
        let (mut entries, mut later) = (alloc::vec![ring.zero(); rank * rank], ring.zero());
        for i in (0..rank).rev() {
            entries[i * rank + i] = later.clone();
            later.sub_in_place(&x.entry(i, i)?)?;
            for j in i + 1..rank {
                entries[i * rank + j] = x.entry(i, j)?;
            }
        }
        x = (Matrix::from_entries(ring, (rank, rank), &entries)? * a)?;
    }
    x.entry(0, 0)
}

fn stack(rows: &[Matrix]) -> Result<Matrix, Error> {
    let blocks = Vec::from_iter(rows.iter().map(|row| [row]));
    Matrix::block(&Vec::from_iter(blocks.iter().map(|block| &block[..])))
}

/// Makes the first entry of the first row a unit, and returns its inverse.
///
/// The ring is no field, so an invertible matrix may have no unit in a column. Random multiples of the
/// later rows then make one.
fn make_pivot(rows: &mut [Matrix]) -> Result<Poly, Error> {
    let (ring, own, rank) = (rows[0].ring().clone(), rows[0].entry(0, 0)?, rows.len());
    if let Ok(inverse) = own.inverse() {
        return Ok(inverse);
    }
    if rank <= SMALL_RANK
        && determinant(&stack(rows)?.slice(0..rank, 0..rank)?, rank)?
            .inverse()
            .is_err()
    {
        return Err(SINGULAR);
    }
    let (first, later) = rows.split_first_mut().expect("there is a row");
    let below = later.iter().map(|row| row.entry(0, 0));
    let below = Matrix::from_entries(&ring, later.len(), &below.collect::<Result<Vec<_>, _>>()?)?;
    if below == Matrix::zero(&ring, later.len())? {
        return Err(SINGULAR);
    }
    let rng = &mut Rng::from_seed(&[0; 32]);
    for _ in 0..MAX_SUMS {
        let weights = Matrix::sample(&ring, later.len(), Distribution::Uniform, rng)?;
        if let Ok(inverse) = (&own + (&weights * &below)?.entry(0, 0))?.inverse() {
            *first = (&*first + weights * stack(later)?)?;
            return Ok(inverse);
        }
    }
    Err(SINGULAR)
}
