//! What works on each coefficient of a matrix. Lists go entry by entry, and the entries row by row.

use super::{Matrix, Shape};
use crate::ring::Natural;
use crate::ring::values::Values;
use crate::{Error, Ring};
use alloc::vec::Vec;

impl Matrix {
    fn of(
        ring: &Ring,
        shape: Shape,
        make: impl FnOnce(usize) -> Result<Values, Error>,
    ) -> Result<Self, Error> {
        Ok(Self::new(make(shape.check(ring)?)?, shape))
    }

    /// The matrix with these coefficients, entry by entry and row by row. They are reduced modulo `q`.
    ///
    /// # Errors
    ///
    /// If their number does not fit the shape.
    pub fn from_coefficients<T: Copy + Into<i128>>(
        ring: &Ring,
        shape: impl Into<Shape>,
        coefficients: &[T],
    ) -> Result<Self, Error> {
        Self::of(ring, shape.into(), |len| {
            Error::check_count("coefficients", coefficients.len(), len)?;
            Ok(Values::from_integers(ring, coefficients))
        })
    }

    /// The same from signed integers of `width` words, as in [`Ring::poly_from_words`].
    ///
    /// # Errors
    ///
    /// If `width` is not from 1 to 1024, or the number of words does not fit the shape.
    pub fn from_words(
        ring: &Ring,
        shape: impl Into<Shape>,
        words: &[u64],
        width: usize,
    ) -> Result<Self, Error> {
        Self::of(ring, shape.into(), |len| {
            Values::from_signed_words(ring, len, words, width)
        })
    }

    /// Undoes [`residues`](Self::residues).
    ///
    /// # Errors
    ///
    /// Those of [`Ring::poly_from_residues`].
    pub fn from_residues(
        ring: &Ring,
        shape: impl Into<Shape>,
        residues: &[u64],
    ) -> Result<Self, Error> {
        let shape = shape.into();
        Self::of(ring, shape, |_| {
            Values::from_residues(ring, shape.entries(), residues)
        })
    }

    /// Undoes [`to_bytes`](Self::to_bytes).
    ///
    /// # Errors
    ///
    /// Those of [`Ring::poly_from_bytes`].
    pub fn from_bytes(ring: &Ring, shape: impl Into<Shape>, bytes: &[u8]) -> Result<Self, Error> {
        Self::of(ring, shape.into(), |len| {
            Values::from_bytes(ring, len, "matrix", bytes)
        })
    }

    /// [`Poly::coefficients`](crate::Poly::coefficients), of each entry.
    pub fn coefficients(&self) -> Vec<u64> {
        self.values().to_words(false)
    }

    /// [`Poly::centered`](crate::Poly::centered), of each entry.
    ///
    /// # Errors
    ///
    /// If a coefficient does not fit an `i64`.
    pub fn centered(&self) -> Result<Vec<i64>, Error> {
        self.values().centered()
    }

    /// [`Poly::centered_words`](crate::Poly::centered_words), of each entry.
    pub fn centered_words(&self) -> Vec<u64> {
        self.values().to_words(true)
    }

    /// [`Poly::residues`](crate::Poly::residues), of each entry.
    ///
    /// # Errors
    ///
    /// If the ring has no [factors](Ring::factors).
    pub fn residues(&self) -> Result<Vec<u64>, Error> {
        self.values().residues()
    }

    /// All the coefficients as one string of bits, as in [`Poly::to_bytes`](crate::Poly::to_bytes).
    pub fn to_bytes(&self) -> Vec<u8> {
        self.values().to_bytes()
    }

    /// The largest size of a centered coefficient.
    pub fn max_norm(&self) -> Natural {
        self.store.values.max_norm()
    }

    /// The sum of the squares of the centered coefficients.
    pub fn norm_squared(&self) -> Natural {
        self.store.values.norm_squared()
    }

    /// The inner product of the centered coefficients over the integers, as words in two's complement.
    ///
    /// # Errors
    ///
    /// If the rings or the shapes differ.
    pub fn integer_inner_product(&self, other: &Self) -> Result<Vec<u64>, Error> {
        self.check_alike(other)?;
        Ok(self.values().integer_product(&other.values()))
    }

    /// [`Ring::lift`], of each entry.
    ///
    /// # Errors
    ///
    /// If the degrees differ, or the result would be too large.
    pub fn lift(&self, ring: &Ring) -> Result<Self, Error> {
        ring.check_degree_of(self.ring())
            .and(self.shape.check(ring))?;
        Ok(self.like(self.store.values.lift(ring)))
    }

    /// [`Ring::rescale`], of each entry.
    ///
    /// # Errors
    ///
    /// If the degrees differ, or the result would be too large.
    pub fn rescale(&self, ring: &Ring) -> Result<Self, Error> {
        ring.check_degree_of(self.ring())
            .and(self.shape.check(ring))?;
        Ok(self.like(self.store.values.rescale(ring)))
    }

    /// [`Poly::automorphism`](crate::Poly::automorphism), of each entry.
    ///
    /// # Errors
    ///
    /// If `k` is even, or the ring is no power-of-two cyclotomic.
    pub fn automorphism(&self, k: i64) -> Result<Self, Error> {
        Ok(self.like(self.store.values.automorphism(k)?))
    }

    /// [`Poly::high_low`](crate::Poly::high_low), of each entry.
    ///
    /// # Errors
    ///
    /// If `alpha` is not from 2 to 2^32.
    pub fn high_low(&self, alpha: u64, wraps: bool) -> Result<[Self; 2], Error> {
        Ok(self
            .store
            .values
            .high_low(alpha, wraps)?
            .map(|part| self.like(part)))
    }
}
