//! Real polynomials as their values in the complex FFT's slots. At degree 1 there is one real slot.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use crate::kernel::reals::{Fft, Kernels};
use crate::ring::rows::runs;

/// A transform takes `n` doubles: the slots' real parts, then their imaginary parts.
pub struct Slots {
    pub n: usize,
    pub fft: Fft,
}

/// Each works on a list of polynomials, or of transforms.
impl Slots {
    pub fn new(n: usize) -> Self {
        Self {
            n,
            fft: Fft::new(n),
        }
    }

    pub fn count(&self) -> usize {
        self.n.div_ceil(2)
    }

    pub fn forward(&self, out: &mut [f64], polynomials: &[f64]) {
        if self.n == 1 {
            return out.copy_from_slice(polynomials);
        }
        for run in runs(0..out.len(), self.n) {
            Kernels::selected().fft(&self.fft, &mut out[run.clone()], &polynomials[run]);
        }
    }

    pub fn inverse(&self, transforms: &mut [f64]) {
        if self.n > 1 {
            for run in runs(0..transforms.len(), self.n) {
                Kernels::selected().inverse_fft(&self.fft, &mut transforms[run]);
            }
        }
    }

    /// Adds to each entry of `sum` that of `column` times `factor`, or times its conjugate.
    pub fn add_product(&self, sum: &mut [f64], column: &[f64], factor: &[f64], conjugate: bool) {
        let kernels = Kernels::selected();
        if self.n == 1 {
            return kernels.add_scaled(sum, column, factor[0]);
        }
        for run in runs(0..sum.len(), self.n) {
            kernels.add_product(&mut sum[run.clone()], &column[run], factor, conjugate);
        }
    }
}
