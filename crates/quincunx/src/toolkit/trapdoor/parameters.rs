//! What a caller chooses for a trapdoor.

use super::Gadget;
use super::width::Law;
use crate::Error;
use crate::ring::Natural;
use crate::sample::{Gaussian, draw::check_eta};

/// The largest trapdoor or public row. One of that size takes up to 2 GiB.
///
/// Let q take `w` 64-bit words, and A0 be d by m. The size is `n` times the largest of `d² k w`,
/// `m d k / 2`, `m d w / 2`, `m²` and `m³ / 1024`. At rank 1 that is `k n w`.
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
    pub(super) rank: usize,
    sigma: Option<f64>,
    checks_modulus: bool,
}

impl Parameters {
    /// The gadget's base, from 2 to 2^16. The rank is 1, T is Gaussian of deviation 4.578, and s is
    /// the least that 99% of keys fit.
    pub const fn new(base: u64) -> Self {
        Self {
            base,
            noise: Noise::Gaussian { sigma: 4.578 },
            rank: 1,
            sigma: None,
            checks_modulus: true,
        }
    }

    /// Sets d, the number of A's rows.
    pub const fn with_rank(self, rank: usize) -> Self {
        Self { rank, ..self }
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
        let law = Law {
            n,
            rows: 2 * self.rank,
            columns: self.rank * gadget.digit_count(),
            variance,
        };
        law.choose_sigma(self.sigma, gadget, self.checks_modulus)
    }
}

/// For an A0 of that shape. A base that is out of range is left for the gadget to refuse.
pub(super) fn check_size(
    n: usize,
    q: &Natural,
    base: u64,
    (d, m): (usize, usize),
) -> Result<(), Error> {
    if d == 0 || m == 0 {
        let cause = "a trapdoor's rank, and the number of A0's columns, must be at least 1";
        return Err(Error::Parameter { cause });
    }
    let (k, w) = (q.digit_count(base.clamp(2, 1 << 32)), q.words().len());
    let product = |factors: &[usize]| {
        factors
            .iter()
            .fold(n, |product, &x| product.saturating_mul(x))
    };
    let sizes = [
        product(&[d, d, k, w]),
        product(&[m, d, k.max(w)]) / 2,
        product(&[m, m]),
        // A factorisation takes cubic time.
        product(&[m, m, m]) >> 10,
    ];
    let what = "trapdoor's size (rank^2 * digits * degree * words of q, or more for a wide A0)";
    Error::check_limit(what, sizes.into_iter().fold(0, usize::max), MAX_SIZE)
}
