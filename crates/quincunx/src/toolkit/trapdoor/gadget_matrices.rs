//! A gadget's matrix G, and its inverse.

use super::Gadget;
use crate::{Error, Matrix, Ring};

impl Gadget {
    fn check_ring(&self, ring: &Ring) -> Result<(), Error> {
        if ring.modulus().words() != self.modulus().words() {
            let cause = "the ring's modulus is not the gadget's; expected the same q";
            return Err(Error::Parameter { cause });
        }
        Ok(())
    }

    /// [`Matrix::gadget`], at this base.
    ///
    /// # Errors
    ///
    /// If the ring has another modulus, or G would be too large.
    pub fn matrix(&self, ring: &Ring, rank: usize) -> Result<Matrix, Error> {
        self.check_ring(ring)?;
        Matrix::gadget(ring, rank, self.base())
    }

    /// [`Matrix::decompose`], at this base.
    ///
    /// # Errors
    ///
    /// If the ring has another modulus, or the digits would be too large.
    pub fn decompose(&self, matrix: &Matrix, is_signed: bool) -> Result<Matrix, Error> {
        self.check_ring(matrix.ring())?;
        matrix.decompose(self.base(), is_signed)
    }

    /// `a` times G⁻¹(`b`), by [`Matrix::mul_decomposed`].
    ///
    /// # Errors
    ///
    /// If the rings differ or have another modulus, or the shapes do not fit.
    pub fn multiply(&self, a: &Matrix, b: &Matrix, is_signed: bool) -> Result<Matrix, Error> {
        self.check_ring(b.ring())?;
        a.mul_decomposed(b, self.base(), is_signed)
    }
}
