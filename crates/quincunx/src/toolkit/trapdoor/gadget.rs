//! SampleG: short Gaussian solutions of `sum(base^i t_i) = v` modulo any q.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::ETA;
use super::integers::round_at_eta;
use crate::hash::stream::Stream;
use crate::kernel::mode;
use crate::kernel::reals::functions::{sqrt, to_real, two_to};
use crate::kernel::reals::{COLUMNS, Digit, Kernels, Row};
use crate::kernel::wipe::scope;
use crate::ring::Natural;
use crate::ring::wide::{Divisor, MAX_WORDS, WideModulus};
use crate::sample::{Gaussian, MAX_SAMPLES, fill_normals};
use crate::toolkit::buffers::Wiped;
use crate::{Error, Rng};
use alloc::{vec, vec::Vec};
use core::fmt;

/// The gadget g = (1, b, ..., b^(k-1)) modulo q, where b^(k-1) < q <= b^k.
///
/// ```
/// use quincunx::{Gadget, Rng};
///
/// let gadget = Gadget::new(1000, 10)?;
/// let t = gadget.sample(&[42], &mut Rng::from_seed(&[7; 32]))?;
/// assert_eq!((t[0] + 10 * t[1] + 100 * t[2]).rem_euclid(1000), 42);
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone)]
pub struct Gadget {
    q: Natural,
    base: u64,
    sigma: f64,
    divisor: Divisor,
    pub(super) digits: Vec<Digit>,
    /// Z(η / d_(k-1), ·).
    pub(super) last: Gaussian,
}

impl Gadget {
    /// The gadget of `base` modulo `q`.
    ///
    /// # Errors
    ///
    /// If `q` is below 2, or `base` is not from 2 to 2^16.
    pub fn new(q: u64, base: u64) -> Result<Self, Error> {
        Self::with_modulus(&q.into(), base)
    }

    /// The same, for any `q` up to 2^1024.
    ///
    /// # Errors
    ///
    /// If `q` is not from 2 to 2^1024, or `base` is not from 2 to 2^16.
    pub fn with_modulus(q: &Natural, base: u64) -> Result<Self, Error> {
        WideModulus::new(q)?;
        if !(2..=1 << 16).contains(&base) {
            return Err(Error::Parameter {
                cause: "a gadget's base must be from 2 to 2^16",
            });
        }
        mode::standard(|| Self::tabulate(q, base))
    }

    fn tabulate(q: &Natural, base: u64) -> Result<Self, Error> {
        let (k, b, divisor) = (q.digit_count(base), base as f64, Divisor::new(base));
        let (mut rest, mut d) = (q.words().to_vec(), 0.0);
        // Step 1.
        let digit = |i: usize| {
            // The top digit takes all that is left, which is b itself if q = b^k.
            let q = if i < k - 1 {
                divisor.divide(&mut rest)
            } else {
                rest[0]
            } as f64;
            // A long run of zero digits would make d subnormal, and so slow.
            d = Some((d + q) / b)
                .filter(|&d| d > two_to(-200))
                .unwrap_or(0.0);
            let share = 1.0 / (k - i) as f64;
            Digit {
                l: sqrt(b * (1.0 + share) + f64::from(i == 0)),
                h: sqrt(b * (1.0 - share)),
                d,
                q,
            }
        };
        let digits: Vec<_> = (0..k).map(digit).collect();
        let last = Gaussian::new(ETA / digits[k - 1].d)?;
        Ok(Self {
            q: Natural::from_words(q.words()),
            base,
            sigma: (base + 1) as f64 * ETA,
            divisor,
            digits,
            last,
        })
    }

    /// q.
    pub fn modulus(&self) -> &Natural {
        &self.q
    }

    /// b.
    pub fn base(&self) -> u64 {
        self.base
    }

    /// k: the number of digits.
    pub fn digit_count(&self) -> usize {
        self.digits.len()
    }

    /// α = 1.4 (b + 1): the deviation of each entry of a sample.
    pub fn sigma(&self) -> f64 {
        self.sigma
    }

    /// For each value v, a Gaussian t with `sum(b^i t_i) = v` modulo q. The result has `k` rows,
    /// each with one entry per value. No branch or address depends on a value or on the result.
    ///
    /// Each value takes as many words as q, least significant first, and is reduced modulo q.
    ///
    /// # Errors
    ///
    /// If the words are not a whole number of values, or the result would have over 2^28 entries.
    pub fn sample(&self, values: &[u64], rng: &mut Rng) -> Result<Vec<i64>, Error> {
        let (q, k) = (WideModulus::new(&self.q)?, self.digit_count());
        // Doubling both makes the divisor at least 2.
        let mut quotient = [2 * values.len() as u64];
        if Divisor::new(2 * q.words() as u64).divide(&mut quotient) != 0 {
            return Err(Error::Parameter {
                cause: "each value must take as many words as the modulus",
            });
        }
        let (count, width) = (quotient[0] as usize, q.words());
        Error::check_limit(
            "number of entries to sample",
            count.saturating_mul(k),
            MAX_SAMPLES,
        )?;

        let (weights, mut samples) = (q.multiplier(&[1]), vec![0; k * count]);
        scope::<{ super::workers::TASK_STACK }, _>(|| {
            let (mut residues, mut t) = (Wiped::zeros(COLUMNS * width), Wiped::zeros(k * COLUMNS));
            for first in (0..count.div_ceil(COLUMNS)).map(|block| block * COLUMNS) {
                let columns = COLUMNS.min(count - first);
                for j in 0..columns {
                    let value = values[(first + j) * width..][..width].iter().copied();
                    q.combine(&mut residues[j * width..][..width], value, &weights);
                }
                let t = t.as_chunks_mut().0;
                self.split_into_digits(t, &residues[..columns * width]);
                self.sample_coset(t, rng.stream())?;
                for (i, row) in t.iter().enumerate() {
                    Kernels::selected().round(
                        &mut samples[i * count + first..][..columns],
                        row,
                        1.0,
                    );
                }
            }
            Ok(samples)
        })
    }

    /// The digits of up to `COLUMNS` residues. Spare columns get zeros.
    pub(super) fn split_into_digits(&self, v: &mut [Row], residues: &[u64]) {
        let width = self.q.words().len();
        let word = |column: usize, i: usize| {
            residues
                .get(column * width + i)
                .copied()
                .filter(|_| i < width)
                .unwrap_or(0)
        };
        if self.base.is_power_of_two() {
            let (bits, mut loaded) = (self.base.ilog2() as usize, usize::MAX);
            // Each window of 64 bits serves every digit that starts in its lower half.
            let mut windows = [0; COLUMNS];
            for (i, v) in v.iter_mut().enumerate() {
                let half = i * bits / 32;
                if half != loaded {
                    let both =
                        |j| u128::from(word(j, half / 2)) | u128::from(word(j, half / 2 + 1)) << 64;
                    (windows, loaded) = (
                        core::array::from_fn(|j| (both(j) >> (half % 2 * 32)) as u64),
                        half,
                    );
                }
                for (v, window) in v.iter_mut().zip(&windows) {
                    *v = to_real((window >> (i * bits % 32) & (self.base - 1)) as i64);
                }
            }
            return;
        }
        for column in 0..COLUMNS {
            let mut rest: [u64; MAX_WORDS] = core::array::from_fn(|i| word(column, i));
            for v in &mut *v {
                v[column] = to_real(self.divisor.divide(&mut rest[..width]) as i64);
            }
        }
    }

    /// Steps 2 to 4. `v` may hold any integers that stand for the values, not only their digits; it
    /// is replaced by t. Inside a scope.
    pub(super) fn sample_coset(&self, v: &mut [Row], stream: &mut Stream) -> Result<(), Error> {
        let (kernels, k, b) = (Kernels::selected(), self.digit_count(), self.base as f64);
        let mut rows = Wiped::zeros(k * COLUMNS);
        fill_normals(&mut rows, ETA, stream);
        let rows = rows.as_chunks_mut().0;
        kernels.gadget_centres(rows, v, &self.digits, b); // step 2

        let (z, last) = rows.split_at_mut(k - 1);
        let (w, scale) = (&mut last[0], -1.0 / self.digits[k - 1].d);
        w.iter_mut().for_each(|c| *c *= scale);
        #[cfg(all(test, feature = "ibe"))]
        super::frozen_tests::record(w);
        self.last.round(w, stream)?; // step 3
        kernels.gadget_shift(z, w, &self.digits);
        round_at_eta(z.as_flattened_mut(), stream);
        kernels.gadget_output(v, z, w, &self.digits, b); // step 4
        Ok(())
    }
}

impl fmt::Debug for Gadget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gadget")
            .field("q", &self.q)
            .field("base", &self.base)
            .finish()
    }
}
