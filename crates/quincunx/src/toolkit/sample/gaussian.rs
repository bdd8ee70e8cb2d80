//! Discrete Gaussians over the integers.
//!
//! Version 1 of IBE's sampler depends on `new`, `round` and the order in which they read words; see `schemes/ibe/sampler.rs`.

use super::Rng;
use super::reals::{BATCH, fill_normals, fill_words};
use crate::Error;
use crate::hash::stream::Stream;
use crate::kernel::ct::{declassify, declassify_bit};
use crate::kernel::mode;
use crate::kernel::reals::functions::{nearest, to_integer, two_to};
use crate::kernel::reals::{Kernels, LANES, Proposal, Tails, density};
use crate::kernel::wipe::scope;
use crate::retries::{Retries, fault};
use alloc::vec::Vec;
use core::fmt;

/// The stack that these samplers use in an optimised build, the stream's included.
pub(crate) const GAUSSIAN_STACK: usize = 24 << 10;

/// A table is scanned whole, so rejection is faster once it has more entries than this deviation's.
const MAX_TABLE_SIGMA: f64 = 8.0;

/// The discrete Gaussian of deviation `sigma`: an integer z has weight `exp(-(z - c)² / 2 sigma²)`.
///
/// No branch or address depends on a centre c or on a sample. Each probability is within a factor
/// of 1 ± 2^-40 of the true one, or within 2^-63 of it; samples stop at about ten deviations.
/// `docs/sampling.md` gives the methods. A seed gives the same samples in every release.
///
/// ```
/// use quincunx::{Rng, sample::Gaussian};
///
/// let (gaussian, mut rng) = (Gaussian::new(3.2)?, Rng::from_seed(&[7; 32]));
/// let noise = gaussian.sample(1000, &mut rng)?;
/// assert!(noise.iter().all(|z| z.abs() < 35));
///
/// let mut rounded = [0; 2];
/// gaussian.fill_around(&mut rounded, &[1000.25, -5e9], &mut rng)?;
/// assert!((rounded[0] - 1000).abs() < 35 && (rounded[1] + 5_000_000_000).abs() < 35);
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone)]
pub struct Gaussian {
    sigma: f64,
    bound: u64,
    pub(crate) proposal: Proposal,
    /// The sizes of samples around zero, if they come from a table.
    sizes: Option<Tails>,
}

impl Gaussian {
    /// The sampler of deviation `sigma`.
    ///
    /// # Errors
    ///
    /// If `sigma` is not from 1 to 2^46, past which samples would not be exact in doubles.
    /// [`WideGaussian`](super::WideGaussian) goes on from there.
    pub fn new(sigma: f64) -> Result<Self, Error> {
        mode::standard(|| {
            check_sigma(sigma)?;
            Ok(Self {
                sizes: (sigma <= MAX_TABLE_SIGMA).then(|| Tails::centred(sigma, false)),
                ..Self::without_table(sigma)
            })
        })
    }

    /// All that rejection needs.
    fn without_table(sigma: f64) -> Self {
        let proposal = Proposal::new(sigma);
        Self {
            sigma,
            bound: (11.25 * sigma) as u64 + 2 * proposal.stride + 2,
            proposal,
            sizes: None,
        }
    }

    /// Its deviation.
    pub fn sigma(&self) -> f64 {
        self.sigma
    }

    /// `len` samples around zero.
    ///
    /// # Errors
    ///
    /// If `len` is over [`MAX_SAMPLES`](super::MAX_SAMPLES).
    pub fn sample(&self, len: usize, rng: &mut Rng) -> Result<Vec<i64>, Error> {
        super::integers::new_list(len, |samples| {
            scope::<GAUSSIAN_STACK, _>(|| self.fill_from(samples, rng.stream()))
        })
    }

    /// Fills `out` with samples around zero.
    pub fn fill(&self, out: &mut [i64], rng: &mut Rng) {
        scope::<GAUSSIAN_STACK, _>(|| self.fill_from(out, rng.stream()))
            .unwrap_or_else(|_| fault());
    }

    /// Fills `out` with samples around one centre.
    ///
    /// # Errors
    ///
    /// If the centre is not a number of at most 2^50 in size.
    pub fn fill_at(&self, out: &mut [i64], center: f64, rng: &mut Rng) -> Result<(), Error> {
        scope::<GAUSSIAN_STACK, _>(|| {
            check_centres(&[center])?;
            match self.sizes {
                Some(_) => self.fill_from_two_tails(out, center, rng.stream()),
                None => self.fill_by_rejection(out, |_| center, rng.stream())?,
            }
            Ok(())
        })
    }

    /// Fills `out` with one sample around each centre.
    ///
    /// # Errors
    ///
    /// If the lengths differ, or a centre is not a number of at most 2^50 in size.
    pub fn fill_around(
        &self,
        out: &mut [i64],
        centers: &[f64],
        rng: &mut Rng,
    ) -> Result<(), Error> {
        Error::check_count("centers", centers.len(), out.len())?;
        scope::<GAUSSIAN_STACK, _>(|| {
            check_centres(centers)?;
            self.fill_by_rejection(out, |i| centers[i], rng.stream())
        })
    }

    /// No sample is this far from its centre.
    pub(crate) fn bound(&self) -> u64 {
        self.bound
    }

    /// `fill`, inside a scope.
    pub(crate) fn fill_from(&self, out: &mut [i64], stream: &mut Stream) -> Result<(), Error> {
        match &self.sizes {
            Some(sizes) => Self::fill_from_sizes(out, sizes, stream),
            None => self.fill_by_rejection(out, |_| 0.0, stream)?,
        }
        Ok(())
    }

    // Never inlined, or its buffers would lie on the stack above those of rejection.
    #[inline(never)]
    fn fill_from_sizes(out: &mut [i64], sizes: &Tails, stream: &mut Stream) {
        let (kernels, mut words, mut counts) = (Kernels::selected(), Words::ZERO, [0; BATCH]);
        for out in out.chunks_mut(BATCH) {
            let [coarse, fine, _] = words.draw(out.len(), false, stream);
            kernels.count_below(&mut counts[..fine.len()], sizes, coarse, fine, false);
            kernels.apply_signs(out, &counts, fine);
        }
    }

    /// A uniform number picks the upper tail if it is small, and the lower one if it is large.
    #[inline(never)]
    fn fill_from_two_tails(&self, out: &mut [i64], centre: f64, stream: &mut Stream) {
        // Passing through 1 turns a subnormal offset, which would be slow, into zero.
        let (middle, offset) = (to_integer(centre), (centre - nearest(centre) + 1.0) - 1.0);
        let weights = [offset, -offset].map(|offset| Tails::weights(self.sigma, offset));
        let scale = 1.0 / (weights[0][0] + density(self.sigma, offset) + weights[1][0]);
        let [upper, lower] = weights.map(|weights| Tails::new(self.sigma, weights, scale));

        let (kernels, mut words, mut up, mut down) =
            (Kernels::selected(), Words::ZERO, [0; BATCH], [0; BATCH]);
        for out in out.chunks_mut(BATCH) {
            let [coarse, fine, _] = words.draw(out.len(), false, stream);
            kernels.count_below(&mut up[..fine.len()], &upper, coarse, fine, false);
            kernels.count_below(&mut down[..fine.len()], &lower, coarse, fine, true);
            for ((out, up), down) in out.iter_mut().zip(&up).zip(&down) {
                *out = middle.wrapping_add(up.wrapping_sub(*down) as i64);
            }
        }
    }

    fn fill_by_rejection(
        &self,
        out: &mut [i64],
        centre: impl Fn(usize) -> f64,
        stream: &mut Stream,
    ) -> Result<(), Error> {
        let values: &mut [f64] = bytemuck::cast_slice_mut(out);
        values
            .iter_mut()
            .enumerate()
            .for_each(|(i, value)| *value = centre(i));
        self.round(values, stream)?;
        out.iter_mut()
            .for_each(|out| *out = to_integer(f64::from_bits(*out as u64)));
        Ok(())
    }

    /// Replaces each centre, of at most 2^50 in size, by a sample around it. Inside a scope.
    ///
    /// Each round gives one trial to every value in a queue. The rejected stay in it, in order, and
    /// new values fill the room behind them, so every lane works until the very end.
    pub(crate) fn round(&self, values: &mut [f64], stream: &mut Stream) -> Result<(), Error> {
        let (kernels, mut words) = (Kernels::selected(), Words::ZERO);
        let (mut places, mut centres) = ([0; BATCH], [0.0; BATCH]);
        let (mut candidates, mut verdicts) = ([0.0; BATCH], [0; BATCH]);
        let (mut queued, mut next, mut retries) = (0, 0, Retries::NEW);
        loop {
            let added = (BATCH - queued).min(values.len() - next);
            centres[queued..][..added].copy_from_slice(&values[next..][..added]);
            places[queued..][..added]
                .iter_mut()
                .zip(next..)
                .for_each(|(place, i)| *place = i);
            (queued, next) = (queued + added, next + added);
            if queued == 0 {
                return Ok(());
            }
            retries.spend()?;
            let words = words.draw(queued, self.proposal.stride > 1, stream);
            let lanes = words[0].len();
            kernels.count_below(
                &mut verdicts[..lanes],
                &self.proposal.half,
                words[0],
                words[1],
                false,
            );
            kernels.trial(
                &mut candidates[..lanes],
                &mut verdicts,
                &self.proposal,
                &centres,
                words,
            );
            // A trial's chance is the same at every centre, and independent of the sample in the end.
            declassify(&mut verdicts[..queued]);

            let mut kept = 0;
            for i in 0..queued.min(BATCH) {
                values[places[i]] = candidates[i];
                (places[kept % BATCH], centres[kept % BATCH]) = (places[i], centres[i]);
                kept += verdicts[i] as usize;
            }
            retries.renew_if(kept < queued);
            queued = kept;
        }
    }
}

/// Room for the uniform words of one batch.
struct Words([u64; 3 * BATCH]);

impl Words {
    const ZERO: Self = Self([0; 3 * BATCH]);

    /// The coarse, fine and offset words of `count` values, rounded up to whole groups of lanes.
    /// The offsets are drawn only if they are wanted.
    fn draw(&mut self, count: usize, with_offsets: bool, stream: &mut Stream) -> [&[u64]; 3] {
        let lanes = count.next_multiple_of(LANES);
        fill_words(
            stream,
            &mut self.0[..(2 + usize::from(with_offsets)) * lanes],
        );
        [0, 1, 2].map(|part| &self.0[part * lanes..][..lanes])
    }
}

fn check_sigma(sigma: f64) -> Result<(), Error> {
    if !(1.0..=two_to(46)).contains(&sigma) {
        return Err(Error::Parameter {
            cause: "sigma, a standard deviation, must be from 1 to 2^46",
        });
    }
    Ok(())
}

fn check_centres(centres: &[f64]) -> Result<(), Error> {
    // As integers, the sizes of doubles are in order, with NaN above them all.
    let excess = |centre: &f64| {
        two_to(50)
            .to_bits()
            .wrapping_sub(centre.to_bits() & !(1 << 63))
    };
    if declassify_bit(centres.iter().fold(0, |any, centre| any | excess(centre)) >> 63 == 1) {
        return Err(Error::Parameter {
            cause: "a center must be a number of at most 2^50 in size",
        });
    }
    Ok(())
}

impl fmt::Debug for Gaussian {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gaussian")
            .field("sigma", &self.sigma)
            .finish()
    }
}

impl Rng {
    /// Fills `out` with discrete Gaussians, each with a deviation and a centre of its own.
    ///
    /// The centres may be secret, but **the deviations are public**. Each run of equal ones is one
    /// call of [`Gaussian::fill_around`], so long runs are faster.
    ///
    /// # Errors
    ///
    /// If the lengths differ, a deviation is not from 1 to 2^46, or a centre is not a number of at
    /// most 2^50 in size.
    pub fn fill_gaussians(
        &mut self,
        out: &mut [i64],
        sigmas: &[f64],
        centers: &[f64],
    ) -> Result<(), Error> {
        Error::check_count("sigmas", sigmas.len(), out.len())?;
        Error::check_count("centers", centers.len(), out.len())?;
        scope::<GAUSSIAN_STACK, _>(|| {
            sigmas.iter().try_for_each(|&sigma| check_sigma(sigma))?;
            check_centres(centers)?;
            let mut start = 0;
            for run in sigmas.chunk_by(|a, b| a == b) {
                let (gaussian, out) = (
                    Gaussian::without_table(run[0]),
                    &mut out[start..][..run.len()],
                );
                gaussian.fill_by_rejection(out, |i| centers[start + i], self.stream())?;
                start += run.len();
            }
            Ok(())
        })
    }

    /// Fills `out` with real standard normals, in constant time. They stop at 9.49 in size.
    ///
    /// Rounding one does not give a discrete Gaussian; [`Gaussian`] does.
    pub fn fill_normal(&mut self, out: &mut [f64]) {
        scope::<GAUSSIAN_STACK, _>(|| fill_normals(out, 1.0, self.stream()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trials_that_never_succeed_end_in_an_error() {
        let (mut gaussian, rng) = (Gaussian::new(1.0).unwrap(), &mut Rng::from_seed(&[0; 32]));
        // Midway between integers, each trial's chance is then 2^-500.
        (gaussian.proposal.decay, gaussian.proposal.ripple) = (-2000.0, 0.0);
        gaussian.proposal.half.entries.fill(0);
        assert_eq!(
            gaussian.fill_around(&mut [0], &[0.5], rng),
            Err(Error::Fault)
        );
    }
}
