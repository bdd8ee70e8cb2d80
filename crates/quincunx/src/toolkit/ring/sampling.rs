//! Random elements.

use super::rows::runs;
use super::values::Values;
use super::wide::{self, MAX_WORDS, Number, Weight, WideModulus};
use super::{Poly, Ring};
use crate::Error;
use crate::hash::stream::Stream;
use crate::kernel::ct::declassify_bit;
use crate::kernel::residues::Lane;
use crate::kernel::wipe::scope;
use crate::retries::Retries;
use crate::sample::{FixedWeight, Gaussian, Rng, Signs, WeightMethod, WideGaussian, draw};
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
        Poly(Values::uniform(self, self.degree(), rng))
    }

    /// The uniform element that `data` hashes to, which is the same in every release. `domain` names
    /// the use, and keeps two uses apart. For a matrix or a short element, sample from [`Rng::from_hash`].
    pub fn hash(&self, data: &[u8], domain: &[u8]) -> Poly {
        self.uniform(&mut Rng::from_hash(data, domain))
    }

    /// An element with the coefficients of [`Rng::binomial`], modulo `q`.
    ///
    /// # Errors
    ///
    /// If `eta` is not from 1 to 32.
    pub fn binomial(&self, eta: u32, rng: &mut Rng) -> Result<Poly, Error> {
        self.sample(Distribution::Binomial(eta), rng)
    }

    /// An element with the coefficients of [`Rng::ternary`], modulo `q`.
    pub fn ternary(&self, rng: &mut Rng) -> Poly {
        Poly(Values::draw_small(self, self.degree(), 1, |out| {
            draw::bounded(rng.stream(), out, 1)
        }))
    }

    /// An element whose coefficients are uniform in `[-bound, bound]`, modulo `q`.
    ///
    /// # Errors
    ///
    /// If `bound` is not from 1 to 2^62.
    pub fn bounded(&self, bound: u64, rng: &mut Rng) -> Result<Poly, Error> {
        self.sample(Distribution::Bounded(bound), rng)
    }

    /// An element whose coefficients are drawn from `gaussian`, around zero.
    pub fn gaussian(&self, gaussian: &Gaussian, rng: &mut Rng) -> Poly {
        Poly(Values::draw_small(
            self,
            self.degree(),
            gaussian.bound(),
            |out| gaussian.fill(out, rng),
        ))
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
        self.sample(Distribution::FixedWeight(weight, signs, method), rng)
    }

    /// An element from any distribution.
    ///
    /// # Errors
    ///
    /// If a parameter of the distribution is out of range.
    pub fn sample(&self, distribution: Distribution, rng: &mut Rng) -> Result<Poly, Error> {
        Values::sample(self, self.degree(), distribution, rng).map(Poly)
    }
}

/// The law of an element's coefficients. Each is that of the ring's method of the same name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Distribution<'a> {
    /// Uniform modulo `q`.
    Uniform,
    /// -1, 0 and 1.
    Ternary,
    /// Uniform up to this bound in size.
    Bounded(u64),
    /// Centered binomial, with this η.
    Binomial(u32),
    /// Around zero.
    Gaussian(&'a Gaussian),
    /// Around zero, and wide enough for flooding.
    WideGaussian(&'a WideGaussian),
    /// So many nonzero coefficients in each element.
    FixedWeight(usize, Signs, WeightMethod),
}

impl Values {
    /// One call draws them all, but for a fixed weight, which takes one for each entry.
    pub fn sample(
        ring: &Ring,
        len: usize,
        distribution: Distribution,
        rng: &mut Rng,
    ) -> Result<Self, Error> {
        Ok(match distribution {
            Distribution::Uniform => Self::uniform(ring, len, rng),
            Distribution::Ternary => Self::sample(ring, len, Distribution::Bounded(1), rng)?,
            Distribution::Bounded(bound @ 1..=0x4000_0000_0000_0000) => {
                Self::draw_small(ring, len, bound, |out| {
                    draw::bounded(rng.stream(), out, bound)
                })
            }
            Distribution::Bounded(_) => {
                return Err(Error::Parameter {
                    cause: "the bound must be from 1 to 2^62",
                });
            }
            Distribution::Binomial(eta) => {
                draw::check_eta(eta)?;
                Self::draw_small(ring, len, eta.into(), |out| {
                    draw::binomial(rng.stream(), out, eta)
                })
            }
            Distribution::Gaussian(gaussian) => {
                Self::draw_small(ring, len, gaussian.bound(), |out| gaussian.fill(out, rng))
            }
            Distribution::WideGaussian(gaussian) => {
                let width = gaussian.words();
                let mut words = Wiped::zeros(len * width);
                gaussian.fill(&mut words, rng);
                Self::from_signed_words(ring, len, &words, width)?
            }
            Distribution::FixedWeight(weight, signs, method) => {
                let (sampler, mut values) = (
                    FixedWeight::new(ring.degree(), weight, method)?,
                    Wiped::<i8>::zeros(len),
                );
                for entry in runs(0..len, ring.degree()) {
                    sampler.fill_ternary(&mut values[entry], signs, rng)?;
                }
                Self::draw_small(ring, len, 1, |out| {
                    out.iter_mut()
                        .zip(&*values)
                        .for_each(|(out, &value)| *out = value.into())
                })
            }
        })
    }

    fn uniform(ring: &Ring, len: usize, rng: &mut Rng) -> Self {
        let basis = ring.basis();
        if let ([_, _, ..], &[q]) = (&basis.planes[..], &basis.q[..]) {
            let mut words = Wiped::zeros(len);
            scope::<{ draw::STACK }, _>(|| draw::uniform(rng.stream(), &mut words, q, |x| x));
            return Self::from_words(ring, len, |i, out| out[0] = words[i]);
        }
        let mut values = Self::zero(ring, len);
        scope::<{ draw::STACK }, _>(|| {
            let stream = rng.stream();
            for (i, q) in basis.planes.iter().enumerate() {
                with_lanes!(basis.lane_bytes, T => {
                    draw::uniform(stream, &mut bytemuck::cast_slice_mut(values.plane_mut(i))[..len], q.q, T::narrow);
                });
            }
            match basis.q[..] {
                _ if !basis.planes.is_empty() => {}
                [q] => draw::uniform(stream, &mut values.rows.lanes_mut()[..len], q, |x| x),
                _ => uniform_wide(
                    stream,
                    &mut values.rows.lanes_mut()[..len * ring.width()],
                    basis.wide(),
                ),
            }
        });
        values
    }

    /// The values that `fill` writes, each at most `bound` in size.
    fn draw_small(ring: &Ring, len: usize, bound: u64, fill: impl FnOnce(&mut [i64])) -> Self {
        let mut small = Wiped::zeros(len);
        scope::<{ draw::STACK }, _>(|| fill(&mut small));
        Self::from_small(ring, &small, bound)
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
