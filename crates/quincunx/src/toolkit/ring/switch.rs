//! Moving an element to a ring of another modulus.

use super::rows::Rows;
use super::wide::{Number, add_long_product, add_product};
use super::{Poly, Ring};
use crate::Error;
use alloc::{vec, vec::Vec};

impl Ring {
    /// The element of this ring that has the centered coefficients of `poly`, reduced.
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
        self.check_count(poly.ring.degree())?;
        let (from, width) = (poly.ring.wide(), poly.ring.wide().words());
        // One word more holds the sign, since q / 2 might fill the others.
        let mut centered = Rows::scratch_words(self.degree() * (width + 1));
        let centered = centered.lanes_mut();
        poly.for_each_coefficient(|i, words| {
            let out = &mut centered[i * (width + 1)..];
            out[width] = from.center(words);
            out[..width].copy_from_slice(words);
        });
        self.poly_from_words(&centered[..self.degree() * (width + 1)], width + 1)
    }

    /// `poly` times p / q, where q is its modulus and p is this ring's. Each coefficient is rounded
    /// to the nearest integer, and a half is rounded up.
    ///
    /// This switches a modulus, compresses, and encodes or decodes a message.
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
        self.check_count(poly.ring.degree())?;
        let (q, p) = (poly.ring.wide(), self.wide());
        // With this many words after the point, x p / q comes out too large by less than 1 / 2q,
        // which is the least distance from below to a rounding boundary.
        let point = 2 * q.words() + p.words() + 1;
        let mut reciprocal: Vec<u64> = q.reciprocal().take(point).collect();
        reciprocal.reverse();
        add_product(&mut reciprocal, &[1], 1);
        let mut ratio = vec![0; point + p.words()];
        add_long_product(&mut ratio, &reciprocal, p.q());

        let mut coefficients = Rows::scratch_words(self.degree() * q.words());
        let coefficients = coefficients.lanes_mut();
        poly.for_each_coefficient(|i, x| coefficients[i * x.len()..][..x.len()].copy_from_slice(x));
        let mut product = Rows::scratch_words(ratio.len());
        let product = &mut product.lanes_mut()[..ratio.len()];
        const ZERO: Number = [0; _];
        Ok(self.poly_from_residues(|i, out| {
            product.fill(0);
            product[point - 1] = 1 << 63;
            add_long_product(product, &ratio, &coefficients[i * q.words()..][..q.words()]);
            out.copy_from_slice(&product[point..]);
            // Rounding up can give p itself, which a sum reduces.
            p.add(out, &ZERO);
        }))
    }
}
