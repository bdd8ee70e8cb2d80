//! Polynomials with long coefficients, in digits of 60 bits. Only the last digit is signed.
//!
//! The spare bits let 128 products of digits add up in an `i128`, with no carry in between.

use crate::toolkit::buffers::Wiped;
use core::ops::Range;

pub const BITS: u32 = 60;
pub const MASK: i64 = (1 << BITS) - 1;

pub struct Wide {
    pub n: usize,
    /// Digit `j` of coefficient `i` is at `j n + i`.
    pub digits: Wiped<i64>,
}

#[inline(always)]
pub fn product(a: i64, b: i64) -> i128 {
    i128::from(a).wrapping_mul(b.into())
}

/// Column `k` of a schoolbook product. Both have `n` digits in each place, and `reversed` has its
/// places from the highest down.
#[inline(always)]
pub fn column(a: &[i64], reversed: &[i64], n: usize, k: usize) -> i128 {
    let reach = (k + 1) * n;
    let a = a
        .get(reach.saturating_sub(reversed.len())..)
        .unwrap_or_default();
    let pairs = a
        .iter()
        .zip(&reversed[reversed.len().saturating_sub(reach)..]);
    pairs.fold(0, |sum, (&a, &b)| sum.wrapping_add(product(a, b)))
}

/// A last digit, from its low bits.
pub fn signed(digit: i64) -> i64 {
    digit << (64 - BITS) >> (64 - BITS)
}

impl Wide {
    /// The digits in a coefficient.
    pub fn width(&self) -> usize {
        self.digits.len() >> self.n.ilog2()
    }

    /// The digits `places` of `self(x^s) b(-x)`, where s stretches `self` to the degree of `b`. If `n`
    /// is half that degree, only the even coefficients.
    ///
    /// Lower places are left out, so the lowest digit may be off by 128.
    pub fn times_conjugate(&self, b: &Self, n: usize, places: Range<usize>) -> Self {
        debug_assert!(self.n * self.width().min(b.width()) <= 128);
        let (stride, stretch) = (b.n >> n.ilog2(), b.n >> self.n.ilog2());
        let (mut digits, mut partners) = (
            Wiped::zeros(n * places.len()),
            Wiped::zeros(self.n * b.width()),
        );
        for out in 0..n {
            for i in 0..self.n {
                // Both -x and wrapping around x^n = -1 change a sign.
                let exponent = (out * stride).wrapping_sub(i * stretch);
                let is_negated = (exponent & 1 != 0) != (exponent & b.n != 0);
                for (j, place) in (0..b.width()).rev().enumerate() {
                    let digit = b.digits[place * b.n + (exponent & (b.n - 1))];
                    partners[j * self.n + i] = if is_negated {
                        digit.wrapping_neg()
                    } else {
                        digit
                    };
                }
            }
            let mut sum = 0i128;
            for k in places.start.saturating_sub(1)..places.end {
                sum = (sum >> BITS).wrapping_add(column(&self.digits, &partners, self.n, k));
                if let Some(place) = k.checked_sub(places.start) {
                    digits[place * n + out] = if k + 1 == places.end {
                        signed(sum as i64)
                    } else {
                        sum as i64 & MASK
                    };
                }
            }
        }
        Self { n, digits }
    }
}
