//! Falcon's work on doubles, in plain loops that each back end compiles for its own vectors.
//!
//! A spectrum is real parts, then imaginary parts. Slots `2 k` and `2 k + 1` are the values at w and
//! -w, where w² is the root of slot `k` in a spectrum of half the size.

use super::MAX_N;
use crate::kernel::reals::functions::{ln, to_integer, to_real, uniform, with_sign};
use crate::kernel::reals::twiddle;
use alloc::vec::Vec;

/// Fewer roots than this are repeated, so that a level of small nodes still fills vectors.
const PERIOD: usize = 32;

/// The roots w of spectra of every size.
pub struct Turns(Vec<[Vec<f64>; 2]>);

/// The cosines and sines of the roots w for one size.
pub type Turn<'a> = [&'a [f64]; 2];

impl Turns {
    pub fn new() -> Self {
        let turn = |pairs: usize| {
            let roots = (0..pairs.max(PERIOD)).map(|k| twiddle(pairs + (k & (pairs - 1))));
            roots.map(<(f64, f64)>::from).unzip().into()
        };
        Self(
            (0..MAX_N.ilog2() - 1)
                .map(|level| turn(1 << level))
                .collect(),
        )
    }

    /// For spectra of `2 pairs` slots.
    #[inline(always)]
    pub fn of(&self, pairs: usize) -> Turn<'_> {
        let [cos, sin] = &self.0[pairs.ilog2() as usize];
        [cos, sin]
    }
}

#[inline(always)]
fn parts(values: &[f64], slots: usize) -> (&[f64], &[f64]) {
    (&values[..slots], &values[slots..][..slots])
}

#[inline(always)]
fn parts_mut(values: &mut [f64], slots: usize) -> (&mut [f64], &mut [f64]) {
    let (re, im) = values.split_at_mut(slots);
    (re, &mut im[..slots])
}

#[inline(always)]
pub fn to_reals(out: &mut [f64], integers: &[i16], scale: f64) {
    for (out, &integer) in out.iter_mut().zip(integers) {
        *out = to_real(integer.into()) * scale;
    }
}

#[inline(always)]
pub fn round(out: &mut [i16], values: &[f64]) {
    for (out, &value) in out.iter_mut().zip(values) {
        *out = to_integer(value) as i16;
    }
}

#[inline(always)]
pub fn divide(values: &mut [f64], divisors: &[f64]) {
    for (value, divisor) in values.iter_mut().zip(divisors) {
        *value /= divisor;
    }
}

#[inline(always)]
pub fn split(even: &mut [f64], odd: &mut [f64], t: &[f64], [cos, sin]: Turn<'_>) {
    let pairs = even.len() / 2;
    let ((even_re, even_im), (odd_re, odd_im)) = (parts_mut(even, pairs), parts_mut(odd, pairs));
    let (t, cos, sin) = (t.as_chunks::<2>().0, &cos[..pairs], &sin[..pairs]);
    let (t_re, t_im) = (&t[..pairs], &t[pairs..][..pairs]);
    for k in 0..pairs {
        let ([a_re, b_re], [a_im, b_im]) = (t_re[k], t_im[k]);
        (even_re[k], even_im[k]) = (0.5 * (a_re + b_re), 0.5 * (a_im + b_im));
        let (re, im, cos, sin) = (a_re - b_re, a_im - b_im, 0.5 * cos[k], 0.5 * sin[k]);
        (odd_re[k], odd_im[k]) = (re * cos + im * sin, im * cos - re * sin);
    }
}

#[inline(always)]
pub fn merge(t: &mut [f64], even: &[f64], shift: &[f64], odd: &[f64], [cos, sin]: Turn<'_>) {
    let pairs = even.len() / 2;
    let (even, shift, odd) = (parts(even, pairs), parts(shift, pairs), parts(odd, pairs));
    let (t_re, t_im) = t.as_chunks_mut::<2>().0.split_at_mut(pairs);
    let (t_im, cos, sin) = (&mut t_im[..pairs], &cos[..pairs], &sin[..pairs]);
    for k in 0..pairs {
        let (a_re, a_im) = (even.0[k] - shift.0[k], even.1[k] - shift.1[k]);
        let b_re = odd.0[k] * cos[k] - odd.1[k] * sin[k];
        let b_im = odd.0[k] * sin[k] + odd.1[k] * cos[k];
        (t_re[k], t_im[k]) = ([a_re + b_re, a_re - b_re], [a_im + b_im, a_im - b_im]);
    }
}

#[inline(always)]
pub fn shift(even: &mut [f64], shift: &mut [f64], odd: &[f64], [l_re, l_im]: [&[f64]; 2]) {
    let slots = even.len() / 2;
    let (even, shift, odd) = (
        parts_mut(even, slots),
        parts_mut(shift, slots),
        parts(odd, slots),
    );
    let (l_re, l_im) = (&l_re[..slots], &l_im[..slots]);
    for k in 0..slots {
        shift.0[k] = odd.0[k] * l_re[k] - odd.1[k] * l_im[k];
        shift.1[k] = odd.0[k] * l_im[k] + odd.1[k] * l_re[k];
        even.0[k] += shift.0[k];
        even.1[k] += shift.1[k];
    }
}

/// A diagonal is real. From its values a and b at ±w, D00 is their mean, D11 their harmonic mean,
/// and L10 is `w (a - b) / (a + b)`.
#[inline(always)]
pub fn branch(l: &mut [f64], below: &mut [f64], diagonals: &[f64], [cos, sin]: Turn<'_>) {
    let (pairs, period) = (diagonals.as_chunks::<2>().0, cos.len());
    let ((l_re, l_im), (d00, d11)) = (parts_mut(l, pairs.len()), parts_mut(below, pairs.len()));
    let mut start = 0;
    while start < pairs.len() {
        let (l_re, l_im) = (&mut l_re[start..][..period], &mut l_im[start..][..period]);
        let (d00, d11) = (&mut d00[start..][..period], &mut d11[start..][..period]);
        let (pairs, sin) = (&pairs[start..][..period], &sin[..period]);
        for k in 0..period {
            let [a, b] = pairs[k];
            let inverse = 1.0 / (a + b);
            (d00[k], d11[k]) = (0.5 * (a + b), 2.0 * a * b * inverse);
            (l_re[k], l_im[k]) = ((a - b) * inverse * cos[k], (a - b) * inverse * sin[k]);
        }
        start += period;
    }
}

#[inline(always)]
pub fn half_logarithms(out: &mut [f64], x: &[f64], scale: f64) {
    for (out, x) in out.iter_mut().zip(x) {
        *out = -0.5 * ln(x * scale);
    }
}

#[inline(always)]
pub fn trials(
    candidates: &mut [f64],
    limits: &mut [f64],
    z0: &[u64],
    signs: &[u64],
    words: &[u64],
    decay: f64,
) {
    let len = candidates.len();
    let (limits, z0, signs, words) = (&mut limits[..len], &z0[..len], &signs[..len], &words[..len]);
    for i in 0..len {
        let z0 = to_real(z0[i] as i64);
        candidates[i] = 0.5 + with_sign(z0 + 0.5, signs[i]);
        limits[i] = z0 * z0 * decay - ln(uniform(words[i]));
    }
}
