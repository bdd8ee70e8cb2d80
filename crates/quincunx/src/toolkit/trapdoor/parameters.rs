//! What a caller chooses for a trapdoor, and the checks and defaults that follow from it.
//!
//! Version 1 of IBE's sampler depends on `s1_squared_limit`; see `schemes/ibe/sampler.rs`.

use super::{ETA, Gadget};
use crate::Error;
use crate::kernel::reals::functions::{exp2, sqrt, to_integer, two_to};
use crate::ring::Natural;
use crate::sample::{Gaussian, draw::check_eta};
use core::f64::consts::LOG2_E;

/// The largest trapdoor or public row, measured as `k n w`, where q takes `w` 64-bit words. One of
/// that size takes up to 2 GiB.
pub const MAX_SIZE: usize = 1 << 26;

/// The law of T's coefficients.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Noise {
    /// The discrete Gaussian.
    Gaussian {
        /// Its deviation.
        sigma: f64,
    },
    /// The centred binomial, of variance `eta / 2`.
    Binomial {
        /// From 1 to 32.
        eta: u32,
    },
}

/// How to make a [`Trapdoor`](super::Trapdoor).
///
/// ```
/// use quincunx::trapdoor::{Noise, Parameters};
///
/// let parameters = Parameters::new(16).with_noise(Noise::Binomial { eta: 4 }).with_sigma(4600.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Parameters {
    pub(super) base: u64,
    pub(super) noise: Noise,
    sigma: Option<f64>,
    checks_modulus: bool,
}

impl Parameters {
    /// The gadget's base, from 2 to 2^16. T is Gaussian of deviation 4.578, and s is the least that
    /// 99% of keys fit.
    pub const fn new(base: u64) -> Self {
        Self {
            base,
            noise: Noise::Gaussian { sigma: 4.578 },
            sigma: None,
            checks_modulus: true,
        }
    }

    /// Sets the law of T.
    pub const fn with_noise(self, noise: Noise) -> Self {
        Self { noise, ..self }
    }

    /// Sets s, the deviation of a preimage. Keys are drawn until one fits it.
    pub const fn with_sigma(self, sigma: f64) -> Self {
        Self {
            sigma: Some(sigma),
            ..self
        }
    }

    /// Allows preimages that are not short, for the statistical tests.
    #[cfg(any(test, quincunx_internals))]
    pub const fn allow_any_modulus(self) -> Self {
        Self {
            checks_modulus: false,
            ..self
        }
    }

    /// s, checked.
    pub(super) fn choose_sigma(&self, n: usize, gadget: &Gadget) -> Result<f64, Error> {
        let variance = match self.noise {
            Noise::Gaussian { sigma } => Gaussian::new(sigma).map(|_| sigma * sigma)?,
            Noise::Binomial { eta } => check_eta(eta).map(|()| f64::from(eta) / 2.0)?,
        };
        let (k, alpha, slot_variance) = (gadget.digit_count(), gadget.sigma(), n as f64 * variance);
        let misfits =
            |s1_squared: f64| (n / 2) as f64 * eigenvalues_above(k, s1_squared / slot_variance);
        let sigma = self.sigma.unwrap_or_else(|| {
            // A little under 1%, since T's slots are only nearly Gaussian.
            let (mut s1_squared, mut step) = (0.0, (4 * k + 100) as f64 * slot_variance);
            for _ in 0..14 {
                step /= 2.0;
                s1_squared += if misfits(s1_squared + step) > 0.008 {
                    step
                } else {
                    0.0
                };
            }
            s1_squared += step;
            let least = alpha * alpha * sqrt((s1_squared + 1.0) / (alpha * alpha - ETA * ETA));
            to_integer(least.min(two_to(50)) + 0.5) as f64
        });
        check_precision(sigma)?;
        check_room(sigma, gadget)?;
        // Past three expected misfits, fewer than one key in twenty fits.
        if misfits(s1_squared_limit(sigma, alpha)) > 3.0 {
            return Err(SIGMA_TOO_SMALL);
        }
        if self.checks_modulus {
            check_modulus(sigma, gadget)?;
        }
        Ok(sigma)
    }
}

pub(super) const SIGMA_TOO_SMALL: Error = Error::Parameter {
    cause: "sigma is too small for this trapdoor; raise it, leave it to the default, or use narrower \
            noise or a smaller base",
};

/// A base that is out of range is left for the gadget to refuse.
pub(super) fn check_size(n: usize, q: &Natural, base: u64) -> Result<(), Error> {
    let k = q.digit_count(base.clamp(2, 1 << 32));
    let size = n.saturating_mul(k * q.words().len());
    Error::check_limit(
        "trapdoor's size (digits * degree * words of q)",
        size,
        MAX_SIZE,
    )
}

/// Centres are off by about `s 2^-49`, which this keeps below 2^-15.
pub(super) fn check_precision(sigma: f64) -> Result<(), Error> {
    if !(0.0..=two_to(34)).contains(&sigma) {
        let cause = "a preimage's sigma must be a positive number of at most 2^34, the precision of \
                     doubles; lower it, or use narrower noise or a smaller base";
        return Err(Error::Parameter { cause });
    }
    Ok(())
}

/// Below a limit of 1 only T = 0 fits, and `s² - α²`, a divisor in SampleP, loses its precision.
pub(super) fn check_room(sigma: f64, gadget: &Gadget) -> Result<(), Error> {
    if s1_squared_limit(sigma, gadget.sigma()) < 1.0 {
        return Err(SIGMA_TOO_SMALL);
    }
    Ok(())
}

pub(super) fn check_modulus(sigma: f64, gadget: &Gadget) -> Result<(), Error> {
    if 16.0 * sigma >= gadget.modulus().to_f64() {
        let cause = "preimages would not be short: 16 sigma must be below q; use a larger modulus, a \
                     smaller base or narrower noise";
        return Err(Error::Parameter { cause });
    }
    Ok(())
}

/// The largest s1(T)² with `α⁴ (s1² + 1) <= s² (α² - η²)`.
pub(super) fn s1_squared_limit(sigma: f64, alpha: f64) -> f64 {
    let alpha_squared = alpha * alpha;
    sigma * sigma * (alpha_squared - ETA * ETA) / (alpha_squared * alpha_squared) - 1.0
}

/// The expected number of eigenvalues above `x` of M M*, for a 2 by `k` matrix M of standard complex
/// normals: `2 P(N < k) + (x - k) P(N = k - 1)`, for a Poisson N of mean `x`.
fn eigenvalues_above(k: usize, x: f64) -> f64 {
    // Outside these bounds the sums below could overflow, and the answer is near 2 or 0.
    if x < k as f64 / 2.0 {
        return 2.0;
    }
    let x = x.min(4.0 * k as f64 + 100.0);
    // Spreading e^-x over the factors keeps each partial product in range.
    let share = exp2(-LOG2_E * x / k as f64);
    let at_last = (1..k).fold(share, |product, j| product * (share * x / j as f64));
    let up_to_last = (1..k).fold(1.0, |sum, j| 1.0 + sum * j as f64 / x);
    at_last * (2.0 * up_to_last + x - k as f64)
}
