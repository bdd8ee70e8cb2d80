//! s, the deviation of a preimage: its default, and its limits.
//!
//! Version 1 of IBE's sampler depends on `s1_squared_limit`; see `schemes/ibe/sampler.rs`.

use super::{ETA, Gadget};
use crate::Error;
use crate::kernel::reals::functions::{exp2, sqrt, to_integer, two_to};
use core::f64::consts::LOG2_E;

/// Centres are off by about `s 2^-49`, which this keeps below 2^-15.
pub const MAX_SIGMA: u64 = 1 << 34;

/// The largest s1(T)² with `α⁴ (s1² + 1) <= s² (α² - η²)`.
pub fn s1_squared_limit(sigma: f64, alpha: f64) -> f64 {
    let alpha_squared = alpha * alpha;
    sigma * sigma * (alpha_squared - ETA * ETA) / (alpha_squared * alpha_squared) - 1.0
}

/// Its inverse, rounded up.
pub fn least_sigma(s1_squared: f64, alpha: f64) -> f64 {
    let least = alpha * alpha * sqrt((s1_squared + 1.0) / (alpha * alpha - ETA * ETA));
    to_integer(least.min(two_to(50)) + 0.5) as f64
}

/// `least` is an s that T fits.
fn refuse(cause: &'static str, least: f64, gadget: &Gadget) -> Error {
    let below_q = gadget
        .modulus()
        .to_u128()
        .map_or(u128::MAX, |q| (q - 1) / 16);
    Error::Width {
        cause,
        least: to_integer(least + 0.499) as u64,
        most: below_q.min(MAX_SIGMA.into()) as u64,
    }
}

pub fn too_small(least: f64, gadget: &Gadget) -> Error {
    let cause = "sigma is too small for this trapdoor; raise it, leave it to the default, or use a \
                 smaller secret or base";
    refuse(cause, least, gadget)
}

/// The limits that hold for any T. Only an error calls `least`, which gives an s that T fits.
pub fn check_sigma(
    sigma: f64,
    gadget: &Gadget,
    checks_modulus: bool,
    least: impl FnOnce() -> f64,
) -> Result<(), Error> {
    if !(0.0..=MAX_SIGMA as f64).contains(&sigma) {
        let cause = "a preimage's sigma must be a positive number of at most 2^34, the precision of \
                     doubles; lower it, or use a smaller secret or base";
        return Err(refuse(cause, least(), gadget));
    }
    // Below a limit of 1 only T = 0 fits, and `s² - α²`, a divisor in SampleP, loses its precision.
    if s1_squared_limit(sigma, gadget.sigma()) < 1.0 {
        return Err(too_small(least(), gadget));
    }
    if checks_modulus && 16.0 * sigma >= gadget.modulus().to_f64() {
        let cause = "preimages would not be short: 16 sigma must be below q; use a larger modulus, or a \
                     smaller secret or base";
        return Err(refuse(cause, least(), gadget));
    }
    Ok(())
}

/// A random T, whose coefficients are independent.
pub struct Law {
    pub n: usize,
    pub rows: usize,
    pub columns: usize,
    pub variance: f64,
}

impl Law {
    /// The caller's s, or else the default; checked.
    pub fn choose_sigma(
        &self,
        given: Option<f64>,
        gadget: &Gadget,
        checks_modulus: bool,
    ) -> Result<f64, Error> {
        let default = || self.default_sigma(gadget.sigma());
        let sigma = given.unwrap_or_else(default);
        check_sigma(sigma, gadget, checks_modulus, default)?;
        // Past three expected misfits, fewer than one key in twenty fits.
        if self.misfits(s1_squared_limit(sigma, gadget.sigma())) > 3.0 {
            return Err(too_small(default(), gadget));
        }
        Ok(sigma)
    }

    /// The least that 99% of keys fit.
    fn default_sigma(&self, alpha: f64) -> f64 {
        let most =
            (4 * (self.rows + self.columns - 2) + 100) as f64 * (self.n as f64 * self.variance);
        let (mut s1_squared, mut step) = (0.0, most);
        for _ in 0..14 {
            step /= 2.0;
            // A little under 1%, since T's slots are only nearly Gaussian.
            if self.misfits(s1_squared + step) > 0.008 {
                s1_squared += step;
            }
        }
        least_sigma(s1_squared + step, alpha)
    }

    /// About how many slots of T T* have an eigenvalue above `s1_squared`.
    fn misfits(&self, s1_squared: f64) -> f64 {
        let x = s1_squared / (self.n as f64 * self.variance);
        let in_one_slot = match (self.rows, self.n) {
            (2, 2..) => eigenvalues_above(self.columns, x),
            _ => self.tracy_widom_tail(x),
        };
        self.n.div_ceil(2) as f64 * in_one_slot
    }

    /// The chance that a matrix of standard normals has a squared singular value above `x`. It is a
    /// fit to the tail of Tracy and Widom's law, which overstates it for small matrices. Within the
    /// bulk of the spectrum it is infinite.
    fn tracy_widom_tail(&self, x: f64) -> f64 {
        let (rows, columns) = (sqrt(self.rows as f64), sqrt(self.columns as f64));
        let cube = 1.0 / rows + 1.0 / columns;
        // Newton's method, for the cube root.
        let scale = (0..12).fold(1.0, |root, _| (2.0 * root + cube / (root * root)) / 3.0) / 2.0;
        let t = ((sqrt(x) - rows - columns) / scale).min(50.0);
        if t < 0.0 {
            return f64::INFINITY;
        }
        let power = t * sqrt(t);
        match self.n {
            1 => 0.168 * exp2(-LOG2_E * 2.0 / 3.0 * power) / (1.0 + 0.75 * sqrt(power)),
            _ => 0.031 * exp2(-LOG2_E * 4.0 / 3.0 * power) / (1.0 + 2.2 * power),
        }
    }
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
