//! SamplerZ (Algorithms 12 to 15), with all that does not depend on the centre done in bulk.
//!
//! BerExp accepts when `u < ccs exp(-x)`, for a uniform u. Taking logarithms, that is
//! `(z - r)² / 2σ² - ln ccs < z0² / 2σ_max² - ln u`, whose right side is known in advance.

use super::parameters::SIGMA_MAX;
use crate::Error;
use crate::hash::stream::Stream;
use crate::kernel::cpu::Backend;
use crate::kernel::ct::{declassify, opaque};
use crate::kernel::falcon::Kernels;
use crate::kernel::reals::{self, Tails, functions::nearest};
use crate::retries::Retries;

/// The trials that are prepared at a time.
pub const BATCH: usize = 128;
/// The trials that are judged at once, so that few branches are mispredicted.
const AHEAD: usize = 4;

/// Table 3.1's RCDT.
pub fn base_table() -> Tails {
    Tails::from_72_bits(&[
        3024686241123004913666,
        1564742784480091954050,
        636254429462080897535,
        199560484645026482916,
        47667343854657281903,
        8595902006365044063,
        1163297957344668388,
        117656387352093658,
        8867391802663976,
        496969357462633,
        20680885154299,
        638331848991,
        14602316184,
        247426747,
        3104126,
        28824,
        198,
        1,
    ])
}

/// A deviation σ, in the form that a trial uses.
#[derive(Clone, Copy)]
pub struct Width {
    /// `1 / 2σ²`.
    pub decay: f64,
    /// `ln(σ / σ_min)`. It makes a trial's chance the same at every σ.
    pub penalty: f64,
}

/// A queue of trials.
#[repr(align(64))]
pub struct Trials {
    candidates: [f64; BATCH],
    limits: [f64; BATCH],
    next: usize,
}

impl Trials {
    pub const EMPTY: Self = Self {
        candidates: [0.0; BATCH],
        limits: [0.0; BATCH],
        next: BATCH,
    };

    /// Starts again. z0 and the sign come from `coarse` and `fine`, and u from `uniform`.
    pub fn prepare(
        &mut self,
        [coarse, fine, uniform]: &[[u64; BATCH]; 3],
        base: &Tails,
        backend: Backend,
    ) {
        let mut z0 = [0; BATCH];
        reals::Kernels::of(backend).count_below(&mut z0, base, coarse, fine, false);
        let decay = 0.5 / (SIGMA_MAX * SIGMA_MAX);
        Kernels::of(backend).trials(
            &mut self.candidates,
            &mut self.limits,
            &z0,
            fine,
            uniform,
            decay,
        );
        self.next = 0;
    }

    /// `centre - z` for the first trial that is accepted, or None if the queue runs out.
    #[inline(always)]
    pub fn residual(&mut self, centre: f64, width: Width) -> Option<f64> {
        // At an integer centre r may be 1 instead of 0, which gives the same law.
        let r = centre - nearest(centre - 0.5);
        loop {
            let candidates: &[f64; AHEAD] = self.candidates.get(self.next..)?.first_chunk()?;
            let (limits, mut accepted) = (&self.limits[self.next..][..AHEAD], 1 << AHEAD);
            for (i, (z, limit)) in candidates.iter().zip(limits).enumerate() {
                let excess = (z - r) * (z - r) * width.decay - (limit - width.penalty);
                accepted |= (excess.to_bits() >> 63) << i;
            }
            // Only the number of rejections becomes public. Later trials stay for the next centre.
            let mut rejected = opaque(accepted as usize).trailing_zeros() as u8;
            declassify(&mut rejected);
            if let Some(z) = candidates.get(usize::from(rejected)) {
                self.next += usize::from(rejected) + 1;
                return Some(r - z);
            }
            self.next += AHEAD;
        }
    }
}

pub struct SamplerZ<'a> {
    trials: Trials,
    stream: &'a mut Stream,
    base: &'a Tails,
    /// One attempt at a signature takes under 40 refills, and one in a hundred fails at most.
    refills: Retries,
}

impl<'a> SamplerZ<'a> {
    pub fn new(stream: &'a mut Stream, base: &'a Tails) -> Self {
        Self {
            trials: Trials::EMPTY,
            stream,
            base,
            refills: Retries::NEW,
        }
    }

    /// `centre - z`, for a Gaussian integer z around `centre`, unless [`check`](Self::check) then fails.
    #[inline(always)]
    pub fn residual(&mut self, centre: f64, width: Width) -> f64 {
        loop {
            if let Some(residual) = self.trials.residual(centre, width) {
                return residual;
            }
            if self.refill().is_err() {
                return 0.0;
            }
        }
    }

    /// `Ok` if all residuals so far are samples. Each call counts as a refill, which bounds the attempts.
    pub fn check(&mut self) -> Result<(), Error> {
        self.refills.spend()
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) -> Result<(), Error> {
        self.refills.spend()?;
        let mut words = [[0; BATCH]; 3];
        crate::sample::fill_words(self.stream, words.as_flattened_mut());
        self.trials.prepare(&words, self.base, Backend::selected());
        Ok(())
    }
}
