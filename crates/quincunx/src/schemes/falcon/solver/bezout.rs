//! The last level, where f and g are integers and `F = -q / g` modulo f.
//!
//! With R a power of two, let `r = F R` modulo f. The Q below R that makes `r + Q f` a multiple of R
//! is `R F / f` modulo R, to within `r / f`. So Montgomery's reduction gives the digits of `F / f`,
//! and needs no division and no knowledge of f's length.

use super::digits::{BITS, MASK, column, product};
use crate::kernel::ct::{declassify_bit, opaque_word};
use crate::kernel::falcon::Q;
use crate::toolkit::buffers::Wiped;

/// An odd, positive modulus with a few bits to spare in its last digit.
struct Modulus<'a> {
    digits: &'a [i64],
    /// `-1 / f` modulo 2^64.
    factor: i64,
}

/// `F / f` modulo 1, in `precision` digits. None unless f and g are coprime.
pub fn fraction(f: &[i64], g: &[i64], precision: usize) -> Option<Wiped<i64>> {
    // Newton's iteration doubles the number of correct low bits, from 3.
    let newton = |x: i64, _| x.wrapping_mul(2i64.wrapping_sub(f[0].wrapping_mul(x)));
    let f = Modulus {
        digits: f,
        factor: (0..5).fold(f[0], newton).wrapping_neg(),
    };
    let (_, g_over_r) = f.montgomery(g, precision);
    let r = f.divide(-i64::from(Q), g_over_r)?;
    Some(f.montgomery(&r, precision).0)
}

impl Modulus<'_> {
    /// Q, and `(value + Q f) / R`, where R has `places` digits.
    fn montgomery(&self, value: &[i64], places: usize) -> (Wiped<i64>, Wiped<i64>) {
        let width = self.digits.len();
        let (mut quotient, mut rest, mut reversed) = (
            Wiped::zeros(places),
            Wiped::zeros(width),
            Wiped::zeros(width),
        );
        reversed.copy_from_slice(self.digits);
        reversed.reverse();
        let mut sum = 0i128;
        for k in 0..places + width {
            sum = (sum >> BITS).wrapping_add(column(&quotient, &reversed, 1, k));
            sum = sum.wrapping_add(value.get(k).map_or(0, |&digit| digit.into()));
            if k < places {
                quotient[k] = (sum as i64).wrapping_mul(self.factor) & MASK;
                sum = sum.wrapping_add(product(quotient[k], self.digits[0]));
            } else {
                rest[k - places] = sum as i64 & MASK;
            }
        }
        (quotient, rest)
    }

    /// `numerator / g`, below 2^9 f in size, by Bernstein and Yang's division steps.
    fn divide(&self, numerator: i64, mut g: Wiped<i64>) -> Option<Wiped<i64>> {
        let width = self.digits.len();
        let (mut f, mut d, mut e) = (
            Wiped::zeros(width),
            Wiped::zeros(width),
            Wiped::zeros(width),
        );
        f.copy_from_slice(self.digits);
        e[0] = numerator;
        let mut twice_delta = 1;
        // From δ = 1/2, 2.304 steps for each bit are always enough.
        for _ in 0..(37 * width).div_ceil(16) {
            let matrix = jump(&mut twice_delta, f[0], g[0]);
            self.apply::<false>(&matrix, &mut f, &mut g);
            self.apply::<true>(&matrix, &mut d, &mut e);
        }
        // Now f is the greatest common divisor or its negative, and d is f times the quotient.
        let sign = opaque_word((f[width - 1] >> 63) as u64) as i64;
        let difference = f[1..]
            .iter()
            .fold(f[0] ^ (sign | 1), |all, digit| all | digit ^ sign);
        d.iter_mut()
            .for_each(|digit| *digit = (*digit ^ sign).wrapping_sub(sign));
        declassify_bit(difference & MASK == 0).then_some(d)
    }

    /// `(x, y) = matrix (x, y) / 2^60`: exactly, or else modulo f, which adds at most f to their size.
    fn apply<const MODULAR: bool>(&self, matrix: &[[i64; 2]; 2], x: &mut [i64], y: &mut [i64]) {
        let (f, y) = (&self.digits[..x.len()], &mut y[..x.len()]);
        let low = |[u, v]: [i64; 2]| u.wrapping_mul(x[0]).wrapping_add(v.wrapping_mul(y[0]));
        let multiples = matrix.map(|row| low(row).wrapping_mul(self.factor) & MASK);
        let mut sums = [0i128; 2];
        for j in 0..x.len() {
            for ((sum, &[u, v]), multiple) in sums.iter_mut().zip(matrix).zip(multiples) {
                *sum = (*sum >> BITS)
                    .wrapping_add(product(u, x[j]))
                    .wrapping_add(product(v, y[j]));
                if MODULAR {
                    *sum = sum.wrapping_add(product(multiple, f[j]));
                }
            }
            if j > 0 {
                [x[j - 1], y[j - 1]] = sums.map(|sum| sum as i64 & MASK);
            }
        }
        let last = x.len() - 1;
        [x[last], y[last]] = sums.map(|sum| (sum >> BITS) as i64);
    }
}

/// The matrix of 60 division steps, times 2^60, from the low digits alone.
fn jump(twice_delta: &mut i64, f: i64, g: i64) -> [[i64; 2]; 2] {
    let (mut kept, mut halved) = ([f, 1, 0], [g, 0, 1]);
    for _ in 0..BITS {
        let is_odd = opaque_word((halved[0] & 1).wrapping_neg() as u64) as i64;
        let is_positive = opaque_word((twice_delta.wrapping_neg() >> 63) as u64) as i64;
        let swaps = is_odd & is_positive;
        for (kept, halved) in kept.iter_mut().zip(&mut halved) {
            let term = (*kept ^ is_positive).wrapping_sub(is_positive) & is_odd;
            (*kept, *halved) = (
                *kept ^ (swaps & (*kept ^ *halved)),
                halved.wrapping_add(term),
            );
        }
        *twice_delta = (*twice_delta ^ swaps).wrapping_sub(swaps).wrapping_add(2);
        (halved[0], kept[1], kept[2]) = (halved[0] >> 1, kept[1] << 1, kept[2] << 1);
    }
    [[kept[1], kept[2]], [halved[1], halved[2]]]
}
