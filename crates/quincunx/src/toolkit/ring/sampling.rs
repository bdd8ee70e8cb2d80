//! Random elements.

use super::rows::Rows;
use super::wide::{self, MAX_WORDS, Number, Weight, WideModulus};
use super::{Poly, Ring};
use crate::Error;
use crate::hash::stream::Stream;
use crate::kernel::ct::declassify_bit;
use crate::kernel::wipe::scope;
use crate::retries::Retries;
use crate::sample::{FixedWeight, Rng, Signs, WeightMethod, draw};
use crate::toolkit::buffers::Wiped;
use alloc::vec::Vec;

impl Ring {
    /// A uniform element. If `q < 2^64`, its coefficients are those that [`Rng::uniform`] would give.
    ///
    /// ```
    /// use quincunx::{Ring, Rng};
    ///
    /// let (ring, mut rng) = (Ring::new(1024, 12289)?, Rng::from_seed(&[7; 32]));
    /// let (a, s, e) = (ring.uniform(&mut rng), ring.ternary(&mut rng), ring.binomial(16, &mut rng)?);
    /// let b = (&a * &s + &e)?;
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    pub fn uniform(&self, rng: &mut Rng) -> Poly {
        let (n, mut poly) = (self.degree(), self.zero());
        let rows = &mut poly.rows;
        scope::<{ draw::STACK }, _>(|| {
            let stream = rng.stream();
            match (self.wide().q(), self.lane_bytes()) {
                (&[q], 2) => draw::uniform(stream, &mut rows.lanes_mut()[..n], q, |x| x as u16),
                (&[q], 4) => draw::uniform(stream, &mut rows.lanes_mut()[..n], q, |x| x as u32),
                (&[q], _) => draw::uniform(stream, &mut rows.lanes_mut()[..n], q, |x| x),
                (q, _) => uniform_wide(stream, &mut rows.lanes_mut()[..n * q.len()], self.wide()),
            }
        });
        poly
    }

    /// An element with the coefficients of [`Rng::binomial`], modulo `q`.
    ///
    /// # Errors
    ///
    /// If `eta` is not from 1 to 32.
    pub fn binomial(&self, eta: u32, rng: &mut Rng) -> Result<Poly, Error> {
        draw::check_eta(eta)?;
        Ok(self.draw_small(eta.into(), |out| draw::binomial(rng.stream(), out, eta)))
    }

    /// An element with the coefficients of [`Rng::ternary`], modulo `q`.
    pub fn ternary(&self, rng: &mut Rng) -> Poly {
        self.draw_small(1, |out| draw::bounded(rng.stream(), out, 1))
    }

    /// An element whose coefficients are uniform in `[-bound, bound]`, modulo `q`.
    ///
    /// # Errors
    ///
    /// If `bound` is not from 1 to 2^62.
    pub fn bounded(&self, bound: u64, rng: &mut Rng) -> Result<Poly, Error> {
        if !(1..=1 << 62).contains(&bound) {
            return Err(Error::Parameter {
                cause: "the bound must be from 1 to 2^62",
            });
        }
        Ok(self.draw_small(bound, |out| draw::bounded(rng.stream(), out, bound)))
    }

    /// An element whose coefficients are drawn from `gaussian`, around zero.
    pub fn gaussian(&self, gaussian: &crate::sample::Gaussian, rng: &mut Rng) -> Poly {
        self.draw_small(gaussian.bound(), |out| gaussian.fill(out, rng))
    }

    /// An element with the coefficients of [`FixedWeight::ternary`], modulo `q`.
    ///
    /// # Errors
    ///
    /// If `weight` is over the degree, `signs` asks for more negatives than that, or the degree is
    /// past the limit of `method`.
    pub fn fixed_weight(
        &self,
        weight: usize,
        signs: Signs,
        method: WeightMethod,
        rng: &mut Rng,
    ) -> Result<Poly, Error> {
        let sampler = FixedWeight::new(self.degree(), weight, method)?;
        let mut values = Wiped::<i8>::zeros(self.degree());
        sampler.fill_ternary(&mut values, signs, rng)?;
        Ok(self.draw_small(1, |out| {
            for (coefficient, &value) in out.iter_mut().zip(&*values) {
                *coefficient = value.into();
            }
        }))
    }

    /// The element whose coefficients `fill` writes, each at most `bound` in size.
    fn draw_small(&self, bound: u64, fill: impl FnOnce(&mut [i64])) -> Poly {
        let mut scratch = Rows::scratch_words(self.degree());
        let coefficients = &mut scratch.lanes_mut()[..self.degree()];
        scope::<{ draw::STACK }, _>(|| fill(coefficients));
        self.small_poly(coefficients, bound)
    }
}

/// Candidates take as many words as `q`, and are accepted below its largest multiple.
#[inline(never)]
fn uniform_wide(stream: &mut Stream, mut out: &mut [u64], q: &WideModulus) {
    let width = q.words();
    let weights: Vec<Weight> = q.weights(&[1]).take(width + 1).collect();
    // 2^(64 width) mod q: adding it carries exactly for the candidates past the largest multiple.
    let (weights, excess) = (&weights[..width], weights[width].value());
    let (mut bytes, mut sum): (_, Number) = ([[0; 8]; MAX_WORDS], [0; _]);
    let mut retries = Retries::NEW;
    while !out.is_empty() {
        retries.spend_or_panic();
        stream.fill(bytes[..width].as_flattened_mut());
        let candidate = bytes[..width].iter().map(|&word| u64::from_le_bytes(word));
        sum.iter_mut()
            .zip(candidate.clone())
            .for_each(|(sum, word)| *sum = word);
        if declassify_bit(wide::add(&mut sum[..width], excess, !0) == 0) {
            let (residue, rest) = out.split_at_mut(width);
            q.combine(residue, candidate, weights);
            (out, retries) = (rest, Retries::NEW);
        }
    }
}
