//! Digits of coefficients, in any base.

use super::rows::Rows;
use super::wide::Divisor;
use super::{Natural, Poly};
use crate::Error;
use alloc::vec::Vec;

/// The most memory that the digits of one element may take.
const MAX_BYTES: usize = 1 << 31;

impl Natural {
    /// The least `k` with `base^k` at least this number. `base` is from 2 to 2^32.
    pub(crate) fn digit_count(&self, base: u64) -> usize {
        // The digits of one less than it. This is public, so it may stop when it is done.
        let (mut rest, divisor) = (self.trimmed(), Divisor::new(base));
        let mut borrow = true;
        for word in &mut rest.0 {
            (*word, borrow) = word.overflowing_sub(borrow.into());
        }
        let mut count = 0;
        while !rest.words().is_empty() {
            divisor.divide(&mut rest.0);
            count += 1;
        }
        count
    }
}

impl Poly {
    /// The elements `d_0, ..., d_(k-1)` with coefficients in `[0, base)` for which this element is
    /// the sum of `base^i d_i`. `k` is the least with `base^k >= q`.
    ///
    /// ```
    /// let ring = quincunx::Ring::new(2, 97)?;
    /// let digits = ring.poly(&[42, -1])?.digits(10)?;
    /// assert_eq!([digits[0].coefficients(), digits[1].coefficients()], [[2, 6], [4, 9]]);
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `base` is not from 2 to 2^32, or the digits would take over 2 GiB.
    pub fn digits(&self, base: u64) -> Result<Vec<Self>, Error> {
        if !(2..=1 << 32).contains(&base) {
            return Err(Error::Parameter {
                cause: "the base must be from 2 to 2^32",
            });
        }
        let (ring, divisor) = (self.ring(), Divisor::new(base));
        let count = ring.modulus().digit_count(base);
        let bytes = count.saturating_mul(size_of_val(&*self.rows));
        Error::check_limit("size of the digits in bytes", bytes, MAX_BYTES)?;
        let (n, width) = (ring.degree(), ring.wide().words());
        let mut rest = Rows::scratch_words(n * width);
        let rest = rest.lanes_mut();
        self.for_each_coefficient(|i, words| rest[i * width..][..width].copy_from_slice(words));
        let next = |_| {
            ring.poly_from_residues(|i, digit| {
                digit[0] = divisor.divide(&mut rest[i * width..][..width])
            })
        };
        Ok((0..count).map(next).collect())
    }
}
