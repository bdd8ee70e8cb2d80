//! From uniform words to Gaussians: tables of tails, the rejection trial, and normals.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::functions::*;
use alloc::vec::Vec;
use core::f64::consts::{LOG2_E, PI};

/// One side of a discrete Gaussian: the probability of reaching 1, 2, 3 and so on.
///
/// Each is right to 2^-45 of itself, or to an absolute 2^-63 within four deviations and
/// 2^-75 beyond. The table ends where they fall below 2^-75.
#[derive(Clone)]
pub struct Tails {
    /// The first `near` are times 2^63. The rest are below 2^-12, and are times 2^75.
    pub entries: Vec<u64>,
    pub near: usize,
}

impl Tails {
    /// The sums of `exp(-(j - centre)^2 / 2 sigma^2)` over `j >= 1`, `j >= 2` and so on, for a
    /// centre from -1/2 to 1/2, which may be secret.
    pub fn weights(sigma: f64, centre: f64) -> Vec<f64> {
        let mut sums = alloc::vec![0.0; (10.25 * sigma) as usize + 1];
        let mut sum = 0.0;
        for (j, entry) in sums.iter_mut().enumerate().rev() {
            sum += density(sigma, (j + 1) as f64 - centre);
            *entry = sum;
        }
        sums
    }

    /// From `weights`, each times `scale`. The weights are wiped.
    pub fn new(sigma: f64, mut weights: Vec<f64>, scale: f64) -> Self {
        let near = (4.0 * sigma) as usize + 1;
        let fixed_point = |(j, weight): (usize, &f64)| {
            let upper = weight * scale * two_to(if j < near { 31 } else { 43 });
            ((to_integer(upper) << 32) + to_integer((upper - nearest(upper)) * two_to(32))) as u64
        };
        let entries = weights.iter().enumerate().map(fixed_point).collect();
        crate::kernel::wipe::wipe(&mut weights);
        Self { entries, near }
    }

    /// The size of a sample centred on zero, or with `half` a sample of the half Gaussian on 0, 1, ...
    pub fn centred(sigma: f64, half: bool) -> Self {
        let (weights, sides) = (Self::weights(sigma, 0.0), if half { 1.0 } else { 2.0 });
        let scale = sides / (1.0 + sides * weights[0]);
        Self::new(sigma, weights, scale)
    }

    /// From probabilities times 2^72. Those of 2^-12 or more lose their last nine bits.
    #[cfg(feature = "falcon")]
    pub fn from_72_bits(table: &[u128]) -> Self {
        let is_near = |entry: &u128| entry >> 60 != 0;
        let scaled = |entry: &u128| if is_near(entry) { entry >> 9 } else { entry << 3 } as u64;
        Self {
            entries: table.iter().map(scaled).collect(),
            near: table.partition_point(is_near),
        }
    }

    /// The entries times 2^63, and those times 2^75.
    #[inline(always)]
    pub(super) fn parts(&self) -> (&[u64], &[u64]) {
        self.entries.split_at(self.near)
    }
}

impl Drop for Tails {
    fn drop(&mut self) {
        crate::kernel::wipe::wipe(&mut self.entries);
    }
}

/// `exp(-x^2 / 2 sigma^2)`.
pub fn density(sigma: f64, x: f64) -> f64 {
    exp2(x * x * (-0.5 * LOG2_E / (sigma * sigma)))
}

/// What a rejection trial proposes, for one width.
///
/// A half Gaussian x of deviation `sigma / stride` and a uniform y below `stride` make
/// `m = stride x + y`. The candidate is `-m` or `m + 1` from the centre's floor, at a distance
/// `stride x + d` with `d >= 0`. Accepting it with probability `exp(-d (d + 2 stride x) / 2 sigma^2)`
/// leaves exactly the discrete Gaussian. That exponent has no cancellation at any width.
#[derive(Clone)]
pub struct Proposal {
    pub half: Tails,
    /// A power of two that leaves the half Gaussian's deviation from 1.25 to 2.5, or else 1.
    pub stride: u64,
    /// `-log2(e) / 2 sigma^2`.
    pub decay: f64,
    /// The Gaussian's mass varies with its centre c as `1 + ripple cos(2 π c)`. Below a deviation
    /// of 1.4 that exceeds a double's precision, so trials cancel it, lest their number depend on c.
    pub ripple: f64,
}

impl Proposal {
    pub fn new(sigma: f64) -> Self {
        let stride = 1 << ((sigma * 0.8) as u64).max(1).ilog2();
        let ripple = if sigma < 1.4 {
            2.0 * density(1.0, 2.0 * PI * sigma)
        } else {
            0.0
        };
        let decay = -0.5 * LOG2_E / (sigma * sigma);
        Self {
            half: Tails::centred(sigma / stride as f64, true),
            stride,
            decay,
            ripple,
        }
    }
}

#[inline(always)]
pub fn apply_signs(out: &mut [i64], counts: &[u64], fine: &[u64]) {
    for ((out, &count), &word) in out.iter_mut().zip(counts).zip(fine) {
        *out = to_integer(with_sign(to_real(count as i64), word));
    }
}

#[inline(always)]
pub fn trial(
    candidates: &mut [f64],
    counts: &mut [u64],
    proposal: &Proposal,
    centres: &[f64],
    [coarse, fine, offsets]: [&[u64]; 3],
) {
    let len = candidates.len();
    let (counts, centres) = (&mut counts[..len], &centres[..len]);
    let (coarse, fine, offsets) = (&coarse[..len], &fine[..len], &offsets[..len]);
    let (stride, decay, ripple) = (proposal.stride, proposal.decay, proposal.ripple);
    // Measured from the midpoint above the floor, both sides look alike.
    let middle = |centre: f64| nearest(centre - 0.5) + 0.5;
    // Short loops overlap better than one long chain would. Between them, `counts` holds doubles.
    for i in 0..len {
        let x = to_real(counts[i] as i64) * stride as f64;
        let y = to_real((offsets[i] & (stride - 1)) as i64) + 0.5;
        candidates[i] = middle(centres[i]) + with_sign(x + y, fine[i]);
        let d = y - with_sign(centres[i] - middle(centres[i]), fine[i]);
        counts[i] = (d * (d + (x + x)) * decay).to_bits();
    }
    for probability in &mut *counts {
        *probability = exp2(f64::from_bits(*probability)).to_bits();
    }
    if ripple != 0.0 {
        for i in 0..len {
            let level =
                (1.0 - ripple) + ripple * cos_sin(4.0 * (centres[i] - middle(centres[i]))).0;
            counts[i] = (f64::from_bits(counts[i]) * level).to_bits();
        }
    }
    for i in 0..len {
        counts[i] = !(fraction(coarse[i]) - f64::from_bits(counts[i])).to_bits() >> 63;
    }
}

/// Box and Muller's method. The radius has 64 bits, so it reaches 9.49 deviations.
#[inline(always)]
pub fn normals(out: &mut [f64], words: &[u64], sigma: f64) {
    let half = out.len() / 2;
    let (first, second) = out.split_at_mut(half);
    let (second, radii, angles) = (&mut second[..half], &words[..half], &words[half..][..half]);
    // Hidden, so that the optimiser cannot see a choice, and branch on it.
    let one = crate::kernel::ct::opaque_word(1);
    // Short loops overlap better than one long chain would.
    for i in 0..half {
        first[i] = uniform(radii[i]);
    }
    for i in 0..half {
        (first[i], second[i]) = start_ln(first[i]);
    }
    for i in 0..half {
        first[i] = -2.0 * finish_ln((first[i], second[i]));
        // A quarter of the circle; a reflection and an exchange of the outputs give the rest.
        second[i] = fraction(angles[i]) - (0.5 - two_to(-53));
    }
    for i in 0..half {
        let (radius, (cos, sin)) = (sigma * sqrt(first[i]), cos_sin_near_zero(second[i]));
        (first[i], second[i]) = (radius * cos, radius * sin);
    }
    for i in 0..half {
        let (x, y) = (with_sign(first[i], angles[i]), second[i]);
        let exchange = (x.to_bits() ^ y.to_bits()) & (angles[i] >> 62 & one).wrapping_neg();
        first[i] = f64::from_bits(x.to_bits() ^ exchange);
        second[i] = f64::from_bits(y.to_bits() ^ exchange);
    }
}
