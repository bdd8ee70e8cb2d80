//! Drawing T until it fits s.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::head::Head;
use super::parameters::check_size;
use super::preimage::coins;
use super::workers::{Purpose, stream};
use super::{Gadget, Noise, Parameters, Trapdoor, Workers};
use crate::kernel::mode;
use crate::ring::Distribution;
use crate::sample::Gaussian;
use crate::{Error, Matrix, Ring, Rng};

/// At least one key in twenty fits, so this many all fail with probability below 2^-70.
pub const MAX_ATTEMPTS: usize = 1000;

impl Trapdoor {
    /// Makes a trapdoor over `ring`, with A0 = \[I | Â\] for a uniform d by d matrix Â.
    ///
    /// # Errors
    ///
    /// If the base, the rank or the noise is out of range, if `16 s >= q`, if s is too small for T or over
    /// 2^34, or if the size is over [`MAX_SIZE`](super::MAX_SIZE). The message says what to change.
    pub fn generate(ring: &Ring, parameters: &Parameters, rng: &mut Rng) -> Result<Self, Error> {
        Self::generate_on(ring, parameters, rng, Workers::One)
    }

    /// [`generate`](Self::generate) on the threads of the current rayon pool, with the same result.
    ///
    /// # Errors
    ///
    /// Those of `generate`.
    #[cfg(feature = "rayon")]
    pub fn generate_parallel(
        ring: &Ring,
        parameters: &Parameters,
        rng: &mut Rng,
    ) -> Result<Self, Error> {
        Self::generate_on(ring, parameters, rng, Workers::Pool)
    }

    fn generate_on(
        ring: &Ring,
        parameters: &Parameters,
        rng: &mut Rng,
        workers: Workers,
    ) -> Result<Self, Error> {
        let (n, rank) = (ring.degree(), parameters.rank);
        ring.check_cyclotomic_from(1, NEEDS_RING)?;
        check_size(
            n,
            ring.modulus(),
            parameters.base,
            (rank, rank.saturating_mul(2)),
        )?;
        let key = coins(rng);
        let a = Matrix::sample(ring, (rank, rank), Distribution::Uniform, rng)?;
        Self::from_key(a, parameters, &key.as_chunks().0[0], workers)
    }

    /// The trapdoor over \[I | `a`\] whose T is the first that fits, among those of `key`.
    pub(crate) fn from_key(
        a: Matrix,
        parameters: &Parameters,
        key: &[u8; 32],
        workers: Workers,
    ) -> Result<Self, Error> {
        let (n, gadget) = (
            a.ring().degree(),
            Gadget::with_modulus(a.ring().modulus(), parameters.base)?,
        );
        let sigma = mode::standard(|| parameters.choose_sigma(n, &gadget))?;
        let (head, columns) = (
            Head::after_identity(a)?,
            parameters.rank * gadget.digit_count(),
        );
        let (gaussian, eta) = match parameters.noise {
            Noise::Gaussian { sigma } => (Some(Gaussian::new(sigma)?), 0),
            Noise::Binomial { eta } => (None, eta),
        };
        let bound = gaussian.as_ref().map_or(eta.into(), Gaussian::bound);
        for attempt in 0..MAX_ATTEMPTS {
            let draw = |i: usize, column: &mut [i64]| {
                let stream = &mut stream(key, Purpose::Secret, attempt * columns + i);
                match &gaussian {
                    Some(gaussian) => gaussian.fill_from(column, stream)?,
                    None => crate::sample::draw::binomial(stream, column, eta),
                }
                Ok(())
            };
            if let Some(trapdoor) = Self::from_columns(&head, &gadget, sigma, bound, workers, draw)?
            {
                return Ok(trapdoor);
            }
        }
        Err(Error::Fault)
    }
}

pub(super) const NEEDS_RING: &str =
    "a trapdoor needs a ring modulo x^n + 1, whose degree is a power of two";
