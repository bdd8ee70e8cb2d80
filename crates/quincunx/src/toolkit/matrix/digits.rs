//! Gadget matrices and their inverses: by powers of a base, and by groups of primes.

use super::blocks::paste;
use super::{Matrix, Shape};
use crate::ring::rows::runs;
use crate::ring::values::Values;
use crate::{Error, Ring};
use alloc::vec::Vec;
use core::ops::Range;

/// About the most memory that the digits take at a time, where they are not all kept.
const BLOCK_BYTES: usize = 16 << 20;

impl Shape {
    /// With `count` rows in place of each.
    fn stretched(self, count: usize) -> Self {
        match self {
            Self::Vector(len) => Self::Vector(len.saturating_mul(count)),
            Self::Matrix(rows, columns) => Self::Matrix(rows.saturating_mul(count), columns),
        }
    }
}

impl Matrix {
    /// G, which has `(1, base, ..., base^(k-1))` in each of `rank` places along its diagonal. `k` is the
    /// least with `base^k >= q`.
    ///
    /// # Errors
    ///
    /// If `base` is not from 2 to 2^32, or G would be too large.
    pub fn gadget(ring: &Ring, rank: usize, base: u64) -> Result<Self, Error> {
        let (shape, n) = (Shape::Vector(ring.digit_count(base)?), ring.degree());
        let (mut powers, mut power) = (
            Values::zero(ring, shape.check(ring)?),
            Values::from_small(ring, &[1], 1),
        );
        for t in 0..shape.entries() {
            powers.copy(t * n, &power, 0..1);
            power.scale(&crate::ring::values::Scalar {
                size: &[base],
                sign: 0,
            });
        }
        Self::block_diagonal(&Self::new(powers, shape), rank)
    }

    /// G⁻¹ of it: the X for which [G](Self::gadget) X is this matrix. Its coefficients are in `[0, base)`,
    /// or if `is_signed`, at most `ceil(base / 2)` in size.
    ///
    /// # Errors
    ///
    /// If `base` is not from 2 to 2^32, or X would be too large.
    pub fn decompose(&self, base: u64, is_signed: bool) -> Result<Self, Error> {
        let (ring, count) = (self.ring(), self.ring().digit_count(base)?);
        let shape = self.shape.stretched(count);
        Error::check_limit(
            "size of the digits in bytes",
            shape.check(ring)?.saturating_mul(8),
            super::MAX_BYTES - 1,
        )?;
        let row = self.shape.as_column().1 * ring.degree();
        Ok(Self::new(
            self.values().digits(row, base, count, is_signed),
            shape,
        ))
    }

    /// `self * other.decompose(base, is_signed)`, a few columns of digits at a time.
    ///
    /// # Errors
    ///
    /// If `base` is not from 2 to 2^32, the rings differ, or the shapes do not fit.
    pub fn mul_decomposed(&self, other: &Self, base: u64, is_signed: bool) -> Result<Self, Error> {
        let ring = self.ring();
        ring.check_same(other.ring())?;
        let digits = other.shape.stretched(ring.digit_count(base)?);
        let shape = self.shape.times(digits)?;
        let ((rows, _), (inner, columns)) = (self.shape.as_row(), other.shape.as_column());
        let mut product = Values::zero(ring, shape.check(ring)?);
        let [own, transformed] = Shape::Vector(digits.as_column().0).bytes(ring);
        let width = (BLOCK_BYTES >> own.saturating_add(transformed).max(1).ilog2().min(31)).max(1);
        for block in runs(0..columns, width) {
            let digits = other
                .slice(0..inner, block.clone())?
                .decompose(base, is_signed)?;
            paste(
                &mut product,
                columns,
                &self.product(&digits)?.store.values,
                0..rows,
                block,
            );
        }
        Ok(Self::new(product, shape))
    }

    /// The gadget for groups of `size` primes of the ring, in ascending order. Its row has, for each
    /// group, the constant that is 1 modulo those primes and 0 modulo the others.
    ///
    /// # Errors
    ///
    /// If the modulus is no product of several friendly primes, or `size` is 0.
    pub fn prime_gadget(ring: &Ring, rank: usize, size: usize) -> Result<Self, Error> {
        let (groups, n) = (groups(ring, size)?, ring.degree());
        let shape = Shape::Vector(groups.len());
        let mut weights = Values::zero(ring, shape.check(ring)?);
        for (t, group) in groups.into_iter().enumerate() {
            group
                .for_each(|prime| bytemuck::cast_slice_mut(weights.plane_mut(prime))[t * n] = 1u64);
        }
        Self::block_diagonal(&Self::new(weights, shape), rank)
    }

    /// The digits for [that gadget](Self::prime_gadget): each coefficient modulo the product of each
    /// group, centered. They lie in the ring `into`, which may have more primes than this one.
    ///
    /// # Errors
    ///
    /// If either modulus is no product of friendly primes, the degrees differ, or `size` is 0.
    pub fn prime_digits(&self, size: usize, into: &Ring) -> Result<Self, Error> {
        let (groups, (rows, columns)) = (groups(self.ring(), size)?, self.shape.as_column());
        into.check_degree_of(self.ring())?;
        if !into.has_word_residues() {
            return Err(NEEDS_PRIMES);
        }
        let (shape, values) = (self.shape.stretched(groups.len()), self.values());
        let mut digits = Values::zero(into, shape.check(into)?);
        for (t, group) in groups.iter().enumerate() {
            let place = t * columns..(t + 1) * columns;
            paste(
                &mut digits,
                groups.len() * columns,
                &values.extend(group.clone(), into),
                0..rows,
                place,
            );
        }
        Ok(Self::new(digits, shape))
    }
}

const NEEDS_PRIMES: Error = Error::Parameter {
    cause: "digits by primes need a modulus that is a product of several friendly primes",
};

fn groups(ring: &Ring, size: usize) -> Result<Vec<Range<usize>>, Error> {
    if !ring.has_word_residues() {
        return Err(NEEDS_PRIMES);
    }
    if size == 0 {
        return Err(Error::Parameter {
            cause: "the size of a group must be at least 1",
        });
    }
    Ok(runs(0..ring.basis().planes.len(), size).collect())
}
