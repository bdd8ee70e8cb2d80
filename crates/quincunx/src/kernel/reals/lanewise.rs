//! Sums, products and conversions of whole arrays.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::functions::{to_integer, to_real};

#[inline(always)]
pub fn add_product(sum: &mut [f64], a: &[f64], b: &[f64], conjugate: bool) {
    let slots = sum.len() / 2;
    let (sum_re, sum_im) = sum[..2 * slots].split_at_mut(slots);
    let ((a_re, a_im), (b_re, b_im)) = (
        a[..2 * slots].split_at(slots),
        b[..2 * slots].split_at(slots),
    );
    let sign = if conjugate { -1.0 } else { 1.0 };
    for j in 0..slots {
        let b_im = sign * b_im[j];
        sum_re[j] += a_re[j] * b_re[j] - a_im[j] * b_im;
        sum_im[j] += a_re[j] * b_im + a_im[j] * b_re[j];
    }
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f64], a: &[f64], scale: f64) {
    for (sum, a) in sum.iter_mut().zip(a) {
        *sum += a * scale;
    }
}

#[inline(always)]
pub fn round(out: &mut [i64], values: &[f64], sign: f64) {
    for (out, value) in out.iter_mut().zip(values) {
        *out = to_integer(value * sign);
    }
}

#[inline(always)]
pub fn to_reals(out: &mut [f64], integers: &[i64]) {
    for (out, &integer) in out.iter_mut().zip(integers) {
        *out = to_real(integer);
    }
}
