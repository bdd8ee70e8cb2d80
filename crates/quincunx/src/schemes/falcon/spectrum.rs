//! Real polynomials in the FFT domain, on the heap.

use super::parameters::Parameters;
use crate::kernel::{falcon, reals};
use crate::toolkit::buffers::Wiped;

/// Real parts, then imaginary parts, in bit-reversed order.
#[derive(Clone)]
pub struct Spectrum(pub Wiped<f64>);

impl Spectrum {
    pub fn of_reals(coefficients: &[f64], set: &Parameters) -> Self {
        let (kernels, mut values) = (reals::Kernels::selected(), Wiped::zeros(set.n));
        kernels.fft(&set.tables().fft, &mut values, coefficients);
        kernels.reorder(&mut values, true);
        Self(values)
    }

    /// Of `scale` times the first n of `coefficients`.
    pub fn of(coefficients: &[i16], scale: f64, set: &Parameters) -> Self {
        let mut reals = Wiped::zeros(set.n);
        falcon::Kernels::selected().to_reals(&mut reals, coefficients, scale);
        Self::of_reals(&reals, set)
    }

    pub fn coefficients(mut self, set: &Parameters) -> Wiped<f64> {
        let kernels = reals::Kernels::selected();
        kernels.reorder(&mut self.0, false);
        kernels.inverse_fft(&set.tables().fft, &mut self.0);
        self.0
    }

    pub fn round(self, out: &mut [i16], set: &Parameters) {
        falcon::Kernels::selected().round(out, &self.coefficients(set));
    }

    /// `Σ a b`.
    pub fn products(terms: &[[&Self; 2]]) -> Self {
        Self::sum(terms, false)
    }

    /// `Σ a b*`.
    pub fn inner_product(terms: &[[&Self; 2]]) -> Self {
        Self::sum(terms, true)
    }

    fn sum(terms: &[[&Self; 2]], conjugate: bool) -> Self {
        let mut sum = Wiped::zeros(terms[0][0].0.len());
        for [a, b] in terms {
            reals::Kernels::selected().add_product(&mut sum, &a.0, &b.0, conjugate);
        }
        Self(sum)
    }

    pub fn adjoint(mut self) -> Self {
        let slots = self.0.len() / 2;
        self.0[slots..].iter_mut().for_each(|im| *im = -*im);
        self
    }

    pub fn real_parts(&self) -> &[f64] {
        &self.0[..self.0.len() / 2]
    }

    /// Divides by a self-adjoint polynomial.
    pub fn over(mut self, divisor: &Self) -> Self {
        let (re, im) = self.0.split_at_mut(divisor.0.len() / 2);
        falcon::Kernels::selected().divide(re, divisor.real_parts());
        falcon::Kernels::selected().divide(im, divisor.real_parts());
        self
    }

    pub fn add_scaled(&mut self, other: &[f64], scale: f64) {
        reals::Kernels::selected().add_scaled(&mut self.0, other, scale);
    }
}
