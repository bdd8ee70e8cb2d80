//! Making a matrix from entries and blocks, and taking them out.

use super::{Matrix, Shape};
use crate::kernel::wipe::scope;
use crate::ring::values::Values;
use crate::ring::{Distribution, STACK};
use crate::{Error, Poly, Ring, Rng};
use core::ops::Range;

impl Matrix {
    /// The matrix of zeros.
    ///
    /// # Errors
    ///
    /// If it would be [too large](super::MAX_BYTES). So it is wherever a matrix is made.
    pub fn zero(ring: &Ring, shape: impl Into<Shape>) -> Result<Self, Error> {
        let shape = shape.into();
        Ok(Self::new(Values::zero(ring, shape.check(ring)?), shape))
    }

    /// The identity of `rank` rows.
    ///
    /// # Errors
    ///
    /// If it would be too large.
    pub fn identity(ring: &Ring, rank: usize) -> Result<Self, Error> {
        Self::block_diagonal(&ring.one().into(), rank)
    }

    /// `rank` copies of a vector along the diagonal, each as a row.
    pub(super) fn block_diagonal(row: &Self, rank: usize) -> Result<Self, Error> {
        let (ring, row, len) = (row.ring(), &row.store.values, row.shape.entries());
        let shape = Shape::Matrix(rank, rank.saturating_mul(len));
        let mut values = Values::zero(ring, shape.check(ring)?);
        (0..rank).for_each(|i| values.copy(i * (rank + 1) * row.len, row, 0..row.len));
        Ok(Self::new(values, shape))
    }

    /// A random matrix.
    ///
    /// # Errors
    ///
    /// If it would be too large, or a parameter of the distribution is out of range.
    pub fn sample(
        ring: &Ring,
        shape: impl Into<Shape>,
        distribution: Distribution,
        rng: &mut Rng,
    ) -> Result<Self, Error> {
        let shape = shape.into();
        Ok(Self::new(
            Values::sample(ring, shape.check(ring)?, distribution, rng)?,
            shape,
        ))
    }

    /// The matrix of these entries, row by row.
    ///
    /// # Errors
    ///
    /// If their number does not fit the shape, or one is of another ring.
    pub fn from_entries<'a>(
        ring: &Ring,
        shape: impl Into<Shape>,
        entries: impl IntoIterator<Item = &'a Poly>,
    ) -> Result<Self, Error> {
        let (shape, n) = (shape.into(), ring.degree());
        let (mut values, mut count) = (Values::zero(ring, shape.check(ring)?), 0);
        scope::<STACK, _>(|| {
            for entry in entries {
                ring.check_same(entry.ring())?;
                if count < shape.entries() {
                    values.copy(count * n, &entry.0, 0..n);
                }
                count += 1;
            }
            Error::check_count("entries", count, shape.entries())
        })?;
        Ok(Self::new(values, shape))
    }

    /// The matrix whose blocks are these, row by row. A vector counts as a row.
    ///
    /// # Errors
    ///
    /// If there is no block, the rings differ, or the blocks do not make a rectangle.
    pub fn block(blocks: &[&[&Self]]) -> Result<Self, Error> {
        const EMPTY: Error = Error::Parameter {
            cause: "there is no block; expected at least one in each row",
        };
        let ring = blocks
            .first()
            .and_then(|row| row.first())
            .ok_or(EMPTY)?
            .ring();
        let mut whole = None;
        for row in blocks {
            let first = row.first().ok_or(EMPTY)?.shape;
            let (height, mut width) = (first.as_row().0, 0usize);
            for block in *row {
                ring.check_same(block.ring())?;
                if block.shape.as_row().0 != height {
                    return Err(first.mismatch(block.shape, "blocks of one height side by side"));
                }
                width = width.saturating_add(block.shape.as_row().1);
            }
            let (rows, columns): (usize, usize) = whole.unwrap_or((0, width));
            if width != columns {
                return Err(Shape::Matrix(rows, columns)
                    .mismatch(Shape::Matrix(height, width), "rows of blocks of one width"));
            }
            whole = Some((rows.saturating_add(height), columns));
        }
        let (rows, columns) = whole.ok_or(EMPTY)?;
        let (mut values, mut top) = (
            Values::zero(ring, Shape::Matrix(rows, columns).check(ring)?),
            0,
        );
        for row in blocks {
            let (height, mut left) = (row[0].shape.as_row().0, 0);
            for block in *row {
                let width = block.shape.as_row().1;
                paste(
                    &mut values,
                    columns,
                    &block.values(),
                    top..top + height,
                    left..left + width,
                );
                left += width;
            }
            top += height;
        }
        Ok(Self::new(values, Shape::Matrix(rows, columns)))
    }

    /// One entry. A vector counts as a column.
    ///
    /// # Errors
    ///
    /// If there is no such entry.
    pub fn entry(&self, row: usize, column: usize) -> Result<Poly, Error> {
        self.check_place((row, column))?;
        Ok(Poly(self.gather(1, [(row, column)].into_iter())))
    }

    /// A matrix of `shape`, made of the entries at these rows and columns. A vector counts as a column.
    ///
    /// # Errors
    ///
    /// If there is no such entry, or their number does not fit the shape.
    pub fn select(
        &self,
        shape: impl Into<Shape>,
        places: impl Iterator<Item = (usize, usize)> + Clone,
    ) -> Result<Self, Error> {
        let shape = shape.into();
        shape.check(self.ring())?;
        let count = places
            .clone()
            .take(shape.entries() + 1)
            .try_fold(0, |count, place| {
                self.check_place(place).map(|()| count + 1)
            })?;
        Error::check_count("entries", count, shape.entries())?;
        Ok(Self::new(self.gather(count, places), shape))
    }

    /// The block at these rows and columns. A vector counts as a column.
    ///
    /// # Errors
    ///
    /// If they reach past the matrix.
    pub fn slice(&self, rows: Range<usize>, columns: Range<usize>) -> Result<Self, Error> {
        let shape = match self.shape {
            Shape::Vector(_) if columns.len() == 1 => Shape::Vector(rows.len()),
            _ => Shape::Matrix(rows.len(), columns.len()),
        };
        let places = rows.flat_map(|i| columns.clone().map(move |j| (i, j)));
        self.select(shape, places.take(shape.entries()))
    }

    /// The same entries, row by row, in another shape.
    ///
    /// # Errors
    ///
    /// If that has another number of entries.
    pub fn reshape(&self, shape: impl Into<Shape>) -> Result<Self, Error> {
        let shape = shape.into();
        if shape.entries() != self.shape.entries() {
            return Err(self.shape.mismatch(shape, "the same number of entries"));
        }
        Ok(Self::new(
            self.values().part(0..shape.check(self.ring())?),
            shape,
        ))
    }

    fn check_place(&self, (row, column): (usize, usize)) -> Result<(), Error> {
        let (rows, columns) = self.shape.as_column();
        if row >= rows || column >= columns {
            let reach = Shape::Matrix(row.saturating_add(1), column.saturating_add(1));
            return Err(self.shape.mismatch(
                reach,
                "the second, which reaches to the entry, to lie within the first",
            ));
        }
        Ok(())
    }
}

/// Writes `block` at these rows and columns of a matrix that has `width` columns.
pub(super) fn paste(
    whole: &mut Values,
    width: usize,
    block: &Values,
    rows: Range<usize>,
    columns: Range<usize>,
) {
    let n = whole.ring.degree();
    let run = columns.len() * n;
    if run == 0 {
        return;
    }
    scope::<STACK, _>(|| {
        for (i, row) in rows.enumerate() {
            whole.copy(
                (row * width + columns.start) * n,
                block,
                i * run..(i + 1) * run,
            );
        }
    });
}
