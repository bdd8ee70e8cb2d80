//! Digits of coefficients in any base, and their high and low parts.

use super::rows::runs;
use super::values::Values;
use super::wide::{self, Divisor, mask};
use super::{Natural, Poly};
use crate::Error;
use crate::toolkit::buffers::Wiped;
use alloc::vec::Vec;

/// The most memory that the digits of one element may take.
const MAX_BYTES: usize = 1 << 31;

impl Natural {
    /// The least `k` with `base^k` at least this number. `base` is from 2 to 2^32.
    pub(crate) fn digit_count(&self, base: u64) -> usize {
        // The digits of one less than it. This is public, so it may stop when it is done.
        let (mut rest, divisor) = (self.less_one(), Divisor::new(base));
        let mut count = 0;
        while !rest.words().is_empty() {
            divisor.divide(&mut rest.0);
            count += 1;
        }
        count
    }

    fn less_one(&self) -> Self {
        let (mut rest, mut borrow) = (self.trimmed(), true);
        for word in &mut rest.0 {
            (*word, borrow) = word.overflowing_sub(borrow.into());
        }
        rest
    }
}

impl super::Ring {
    /// The digits in a coefficient.
    pub(crate) fn digit_count(&self, base: u64) -> Result<usize, Error> {
        if !(2..=1 << 32).contains(&base) {
            return Err(Error::Parameter {
                cause: "the base must be from 2 to 2^32",
            });
        }
        Ok(self.modulus().digit_count(base))
    }
}

/// Takes `value` from `[0, base]` to `(-base / 2, base / 2]`, and gives the carry.
#[inline]
fn balance(value: u64, base: u64) -> (u64, u64) {
    let over = mask((base / 2).wrapping_sub(value) >> 63);
    (value.wrapping_sub(over & base), over & 1)
}

impl Values {
    /// In place of each `run` values, the `count` runs of their digits, from the lowest.
    ///
    /// Signed digits are the balanced ones of a centered value's size, with its sign.
    pub fn digits(&self, run: usize, base: u64, count: usize, is_signed: bool) -> Self {
        let (divisor, mut small) = (Divisor::new(base), Wiped::<i64>::zeros(self.len * count));
        let (bits, mut start) = (base.is_power_of_two().then(|| base.ilog2() as usize), 0);
        let mut split = |i: usize, size: &mut [u64], sign: u64| {
            start += if i == start + run { run } else { 0 };
            let mut carry = 0;
            for t in 0..count {
                let mut digit = carry
                    + match bits {
                        Some(bits) => {
                            let word = |index: usize| {
                                u128::from(size.get(t * bits / 64 + index).copied().unwrap_or(0))
                            };
                            ((word(0) | word(1) << 64) >> (t * bits % 64)) as u64 & (base - 1)
                        }
                        None => divisor.divide(size),
                    };
                if is_signed && t + 1 < count {
                    (digit, carry) = balance(digit, base);
                }
                small[start * count + t * run + i - start] =
                    (digit ^ sign).wrapping_sub(sign) as i64;
            }
        };
        match is_signed {
            true => self.for_each_size(split),
            false => self.for_each(|i, words| split(i, words, 0)),
        }
        Self::from_small(
            &self.ring,
            &small,
            if is_signed {
                base.div_ceil(2)
            } else {
                base - 1
            },
        )
    }

    /// See [`Poly::high_low`].
    pub fn high_low(&self, alpha: u64, wraps: bool) -> Result<[Self; 2], Error> {
        if !(2..=1 << 32).contains(&alpha) {
            return Err(Error::Parameter {
                cause: "alpha must be from 2 to 2^32",
            });
        }
        let (ring, width, divisor) = (&self.ring, self.ring.width(), Divisor::new(alpha));
        let mut top = ring.modulus().less_one();
        if divisor.divide(&mut top.0) != 0 && wraps {
            return Err(Error::Parameter {
                cause: "for the high part to wrap, alpha must divide q - 1",
            });
        }
        let wraps = u64::from(wraps);
        let (words, mut low) = (self.scratch_words(false), Wiped::<i64>::zeros(self.len));
        let high = Self::from_words(ring, self.len, |i, high| {
            high.copy_from_slice(&words.lanes()[i * width..][..width]);
            let (rest, carry) = balance(divisor.divide(high), alpha);
            wide::add_product(high, &[1], carry);
            let is_top = mask(wraps & !wide::is_less(high, &top.0));
            high.iter_mut().for_each(|word| *word &= !is_top);
            low[i] = rest.wrapping_add(is_top) as i64;
        });
        Ok([high, Self::from_small(ring, &low, alpha / 2 + 1)])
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
        let (ring, count) = (self.ring(), self.ring().digit_count(base)?);
        let bytes = count.saturating_mul(size_of_val(&*self.0.rows));
        Error::check_limit("size of the digits in bytes", bytes, MAX_BYTES)?;
        let (divisor, mut rest) = (Divisor::new(base), self.0.scratch_words(false));
        let mut small = Wiped::<i64>::zeros(ring.degree());
        let next = |_| {
            crate::kernel::wipe::scope::<{ super::STACK }, _>(|| {
                for (digit, place) in small.iter_mut().zip(runs(0..usize::MAX, ring.width())) {
                    *digit = divisor.divide(&mut rest.lanes_mut()[place]) as i64;
                }
            });
            ring.small_poly(&small, base - 1)
        };
        Ok((0..count).map(next).collect())
    }

    /// `[high, low]`, where this element is `alpha high + low`, and the coefficients of `low` are in
    /// `(-alpha / 2, alpha / 2]`. That is ML-DSA's Power2Round.
    ///
    /// If `wraps`, a high part for which `alpha high` is `q - 1` becomes 0, and takes 1 from its low
    /// part. That is ML-DSA's Decompose.
    ///
    /// # Errors
    ///
    /// If `alpha` is not from 2 to 2^32, or if it `wraps` and `alpha` does not divide `q - 1`.
    pub fn high_low(&self, alpha: u64, wraps: bool) -> Result<[Self; 2], Error> {
        Ok(self.0.high_low(alpha, wraps)?.map(Self))
    }
}
