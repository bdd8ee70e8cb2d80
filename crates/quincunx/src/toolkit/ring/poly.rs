//! An element as its coefficients, and its arithmetic.

use super::rows::Rows;
use super::values::{Scalar, Values};
use super::{NttPoly, Ring, STACK};
use crate::Error;
use crate::kernel::wipe::scope;
use core::fmt;

/// An element of a [`Ring`], as its coefficients. It is wiped when dropped, and never printed.
///
/// `+`, `-` and `*` take elements. `*` and `*=` also take a scalar: an `i64`, or a
/// [`&Natural`](super::Natural). A left operand given by value lends its memory to the result.
///
/// `*=` and the `_in_place` and `assign_` methods do not allocate in a power-of-two cyclotomic. Those
/// that need scratch space (products of `Poly`s, and transforms over auxiliary primes) reuse what the
/// thread's first such call allocated; without `std` they allocate it each time.
#[derive(Clone)]
pub struct Poly(pub(crate) Values);

impl Poly {
    /// The ring that it belongs to.
    #[inline]
    pub fn ring(&self) -> &Ring {
        &self.0.ring
    }

    /// Its transform.
    pub fn ntt(&self) -> NttPoly {
        let mut transformed = NttPoly::zero(self.ring());
        transformed.load(self);
        transformed
    }

    /// Becomes the element that `transformed` stands for.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn assign_inverse_ntt(&mut self, transformed: &NttPoly) -> Result<(), Error> {
        self.ring().check_same(transformed.ring())?;
        transformed.store(self);
        Ok(())
    }

    /// `self += other`.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn add_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.ring().check_same(other.ring())?;
        self.0.add(&other.0);
        Ok(())
    }

    /// `self -= other`.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn sub_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.ring().check_same(other.ring())?;
        self.0.subtract(&other.0);
        Ok(())
    }

    /// `self *= other`. To use one factor many times, multiply [`NttPoly`]s instead.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn mul_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.ring().check_same(other.ring())?;
        if self.ring().basis().auxiliary.is_none() {
            self.multiply_planes(None, other);
            return Ok(());
        }
        let mut product = NttPoly::scratch_of(self);
        product.mul_in_place(&NttPoly::scratch_of(other))?;
        product.drain(self);
        Ok(())
    }

    /// Becomes `a * b`, or `self * b`, one prime at a time, so that its rows stay in the cache.
    fn multiply_planes(&mut self, a: Option<&Self>, b: &Self) {
        let basis = b.ring().basis();
        let mut b_hat = Rows::scratch(basis.row_lines);
        scope::<STACK, _>(|| {
            for (i, plan) in basis.plans.iter().enumerate() {
                let row = self.0.plane_mut(i);
                plan.forward(row, a.map(|a| a.0.plane(i)));
                plan.forward(&mut b_hat, Some(b.0.plane(i)));
                plan.modulus.multiply(row, &b_hat);
                plan.inverse(row, None);
            }
        });
    }

    pub(super) fn sum(&self, other: &Self) -> Result<Self, Error> {
        self.ring().check_same(other.ring())?;
        Ok(Self(self.0.sum(&other.0)))
    }

    pub(super) fn difference(&self, other: &Self) -> Result<Self, Error> {
        self.ring().check_same(other.ring())?;
        Ok(Self(self.0.difference(&other.0)))
    }

    pub(super) fn product(&self, other: &Self) -> Result<Self, Error> {
        self.ring().check_same(other.ring())?;
        if self.ring().basis().auxiliary.is_some() {
            return self.clone() * other;
        }
        let mut product = self.ring().zero();
        product.multiply_planes(Some(self), other);
        Ok(product)
    }

    pub(super) fn negated(&self) -> Self {
        Self(self.0.negated())
    }

    pub(super) fn scale(&mut self, scalar: &Scalar) {
        self.0.scale(scalar);
    }

    /// `a[0] * b[0] + a[1] * b[1] + ...`, with one inverse transform.
    ///
    /// # Errors
    ///
    /// If the vectors are empty or differ in length, or the rings differ.
    pub fn inner_product(a: &[Self], b: &[Self]) -> Result<Self, Error> {
        let mut sum = NttPoly::zero(first_of_pair(a, b)?.ring());
        for (a, b) in a.iter().zip(b) {
            sum.add_product_in_place(&NttPoly::scratch_of(a), &NttPoly::scratch_of(b))?;
        }
        Ok(sum.inverse_ntt())
    }
}

/// The first entry of two vectors that have one length.
pub(super) fn first_of_pair<'a, T, U>(a: &'a [T], b: &[U]) -> Result<&'a T, Error> {
    Error::check_count("entries in the second vector", b.len(), a.len())?;
    a.first().ok_or(Error::Parameter {
        cause: "an inner product needs at least one pair of elements",
    })
}

/// In constant time; only the answer becomes public.
impl PartialEq for Poly {
    fn eq(&self, other: &Self) -> bool {
        self.ring() == other.ring() && self.0.equals(&other.0)
    }
}

impl Eq for Poly {}

impl fmt::Debug for Poly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Poly(n = {}, q = {}, ..)",
            self.ring().degree(),
            self.ring().modulus()
        )
    }
}
