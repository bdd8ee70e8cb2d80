//! Gaussian noise of many words, for flooding.

use super::reals::{BATCH, fill_words};
use super::{GAUSSIAN_STACK, Gaussian, Rng};
use crate::Error;
use crate::kernel::wipe::scope;
use crate::retries::fault;
use crate::ring::Natural;
use core::fmt;

/// The bits before the point in the deviation of a sample's upper part.
const UPPER_BITS: usize = 45;
/// The bits that hold an upper part: it is within 12 deviations, and has a sign.
const UPPER_FIELD: usize = UPPER_BITS + 5;
const MAX_LOG_SIGMA: usize = 4096;
const MANTISSA: u64 = (1 << 52) - 1;

const OUT_OF_RANGE: Error = Error::Parameter {
    cause: "a wide Gaussian's sigma must be from 2^46 to 2^4096",
};

/// The discrete Gaussian around zero, for a deviation `sigma` from 2^46 to 2^4096.
///
/// A sample is within a statistical distance of 2^-40 of the true one, and below 12 `sigma` in size.
/// That distance does not limit flooding: adding an integer e moves the sampler's own distribution
/// by at most |e| / `sigma`. No branch or address depends on a sample; `sigma` is public. A seed
/// gives the same samples in every release.
///
/// ```
/// use quincunx::{Rng, sample::WideGaussian};
///
/// let gaussian = WideGaussian::new(1e30)?;
/// let mut noise = vec![0; 1000 * gaussian.words()];
/// gaussian.fill(&mut noise, &mut Rng::from_seed(&[7; 32]));
/// let first = i128::from(noise[1] as i64) << 64 | i128::from(noise[0]);
/// assert!((first as f64).abs() < 12e30);
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone)]
pub struct WideGaussian {
    /// Of deviation `sigma / 2^low_bits`.
    upper: Gaussian,
    /// The density is all but flat across these bits, so they are uniform.
    low_bits: usize,
}

impl WideGaussian {
    /// The sampler of deviation `sigma`.
    ///
    /// # Errors
    ///
    /// If `sigma` is not a finite number of at least 2^46.
    pub fn new(sigma: f64) -> Result<Self, Error> {
        if !sigma.is_finite() || sigma < (1u64 << 46) as f64 {
            return Err(OUT_OF_RANGE);
        }
        let bits = sigma.to_bits();
        Self::from_parts((bits >> 52) as usize - 1023, bits & MANTISSA)
    }

    /// The sampler whose deviation is the leading 53 bits of `sigma`.
    ///
    /// # Errors
    ///
    /// If `sigma` is not from 2^46 to 2^4096.
    pub fn from_natural(sigma: &Natural) -> Result<Self, Error> {
        let (words, log) = (sigma.words(), sigma.bits().saturating_sub(1));
        let is_power_of_two = || words.iter().map(|word| word.count_ones()).sum::<u32>() == 1;
        if !((46..MAX_LOG_SIGMA).contains(&log) || log == MAX_LOG_SIGMA && is_power_of_two()) {
            return Err(OUT_OF_RANGE);
        }
        let mut downward = words.iter().rev().map(|&word| u128::from(word));
        let leading = downward.next().unwrap_or(0) << 64 | downward.next().unwrap_or(0);
        Self::from_parts(log, (leading >> (12 + log % 64)) as u64 & MANTISSA)
    }

    /// For `sigma = 2^log (1 + mantissa / 2^52)`.
    fn from_parts(log: usize, mantissa: u64) -> Result<Self, Error> {
        let upper_log = UPPER_BITS - 1;
        Ok(Self {
            upper: Gaussian::new(f64::from_bits((1023 + upper_log as u64) << 52 | mantissa))?,
            low_bits: log - upper_log,
        })
    }

    /// The 64-bit words in each sample.
    pub fn words(&self) -> usize {
        (self.low_bits + UPPER_FIELD).div_ceil(64)
    }

    /// Fills `out` with samples in two's complement, each of [`words`](Self::words) words, least
    /// significant first. Any words after the last whole sample become zero.
    pub fn fill(&self, mut out: &mut [u64], rng: &mut Rng) {
        let width = self.words();
        scope::<{ GAUSSIAN_STACK + 8 * BATCH }, _>(|| {
            let (stream, mut uppers) = (rng.stream(), [0; BATCH]);
            while out.len() >= width {
                // A search, since the library divides by no variable.
                let fits = |count: &usize| count * width <= out.len();
                let count = (1..=BATCH).rfind(fits).unwrap_or(1);
                let (batch, rest) = core::mem::take(&mut out).split_at_mut(count * width);
                self.upper
                    .fill_from(&mut uppers[..count], stream)
                    .unwrap_or_else(|_| fault());
                fill_words(stream, batch);
                for (i, &upper) in uppers[..count].iter().enumerate() {
                    self.join(&mut batch[i * width..][..width], upper);
                }
                out = rest;
            }
            out.fill(0);
        });
    }

    /// Replaces `sample` by its low bits, as a signed number, plus `upper 2^low_bits`.
    #[inline]
    fn join(&self, sample: &mut [u64], upper: i64) {
        let sign_at = self.low_bits - 1;
        let sign = sample[sign_at / 64] >> (sign_at % 64) & 1;
        let (word, shift) = (self.low_bits / 64, self.low_bits % 64);
        let top = i128::from(upper.wrapping_sub(sign as i64)) << shift;
        sample[word] = sample[word] & ((1 << shift) - 1) | top as u64;
        if let Some(last) = sample.get_mut(word + 1) {
            *last = (top >> 64) as u64;
        }
    }
}

impl fmt::Debug for WideGaussian {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sigma = format_args!("{} * 2^{}", self.upper.sigma(), self.low_bits);
        f.debug_struct("WideGaussian")
            .field("sigma", &sigma)
            .finish()
    }
}
