//! Moving an element to a ring of another modulus.

use super::rows::Rows;
use super::values::Values;
use super::wide::{self, add_long_product, add_product};
use super::{Poly, Ring};
use crate::Error;
use alloc::{vec, vec::Vec};

impl Ring {
    /// The element of this ring that has the centered coefficients of `poly`, reduced. Between products
    /// of friendly primes, this extends to more primes exactly, and touches no big integer.
    ///
    /// ```
    /// use quincunx::Ring;
    ///
    /// let small = Ring::new(2, 17)?.poly(&[3, 16])?;
    /// assert_eq!(Ring::new(2, 1000)?.lift(&small)?.coefficients(), [3, 999]);
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the degrees differ.
    pub fn lift(&self, poly: &Poly) -> Result<Poly, Error> {
        self.check_degree_of(poly.ring())?;
        Ok(Poly(poly.0.lift(self)))
    }

    /// `poly` times p / q, where q is its modulus and p is this ring's. Each coefficient is rounded
    /// to the nearest integer, and a half is rounded up.
    ///
    /// This switches a modulus, compresses, and encodes or decodes a message. Between products of
    /// friendly primes, it touches no big integer.
    ///
    /// ```
    /// use quincunx::Ring;
    ///
    /// let (bits, ring) = (Ring::new(2, 2)?, Ring::new(2, 3329)?);
    /// let encoded = ring.rescale(&bits.poly(&[1, 0])?)?;
    /// assert_eq!(encoded.coefficients(), [1665, 0]);
    /// let noisy = (encoded + ring.poly(&[800, -800])?)?;
    /// assert_eq!(bits.rescale(&noisy)?.coefficients(), [1, 0]);
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the degrees differ.
    pub fn rescale(&self, poly: &Poly) -> Result<Poly, Error> {
        self.check_degree_of(poly.ring())?;
        Ok(Poly(poly.0.rescale(self)))
    }

    pub(crate) fn check_degree_of(&self, other: &Self) -> Result<(), Error> {
        Error::check_count("coefficients", other.degree(), self.degree())
    }
}

impl Values {
    pub fn lift(&self, to: &Ring) -> Self {
        if self.ring.has_word_residues() && to.has_word_residues() {
            return self.extend(0..self.ring.basis().planes.len(), to);
        }
        let (words, width) = (self.scratch_words(true), self.ring.width() + 1);
        Self::from_signed(to, self.len, width, |i, out| {
            out.copy_from_slice(&words.lanes()[i * width..][..width])
        })
    }

    pub fn rescale(&self, to: &Ring) -> Self {
        if self.ring.has_word_residues() && to.has_word_residues() {
            return self.rescale_by_primes(to);
        }
        let (q, p) = (&self.ring.basis().q, &to.basis().q);
        // With this many words after the point, x p / q comes out too large by less than 1 / 2q,
        // which is the least distance from below to a rounding boundary.
        let point = 2 * q.len() + p.len() + 1;
        let mut ratio = vec![0; point + p.len()];
        add_long_product(&mut ratio, &reciprocal_above(q, point), p);

        let (words, mut product) = (self.scratch_words(false), Rows::scratch_words(ratio.len()));
        let product = &mut product.lanes_mut()[..ratio.len()];
        Self::from_words(to, self.len, |i, out| {
            product.fill(0);
            product[point - 1] = 1 << 63;
            add_long_product(product, &ratio, &words.lanes()[i * q.len()..][..q.len()]);
            out.copy_from_slice(&product[point..]);
            // Rounding up can give p itself.
            wide::subtract(out, p, wide::mask(1 - wide::is_less(out, p)));
        })
    }
}

/// `floor(2^(64 len) / q) + 1`, by long division.
fn reciprocal_above(q: &[u64], len: usize) -> Vec<u64> {
    let q = [q, &[0]].concat();
    let (mut quotient, mut remainder) = (vec![0; len], vec![0; q.len()]);
    remainder[0] = 1;
    for bit in (0..64 * len).rev() {
        remainder.iter_mut().fold(0, |carry, word| {
            core::mem::replace(word, *word << 1 | carry) >> 63
        });
        let fits = 1 - wide::is_less(&remainder, &q);
        wide::subtract(&mut remainder, &q, wide::mask(fits));
        quotient[bit / 64] |= fits << (bit % 64);
    }
    add_product(&mut quotient, &[1], 1);
    quotient
}
