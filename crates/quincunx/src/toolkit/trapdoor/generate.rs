//! Making a trapdoor: drawing T until it fits s, and deriving A and the sampler's tables from it.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::encoding::coefficient_len;
use super::parameters::{SIGMA_TOO_SMALL, check_size};
use super::perturb::Covariance;
use super::preimage::coins;
use super::secret::{Pair, Secret, sum_in_order};
use super::workers::{Purpose, TASK_STACK, bands, stream};
use super::{Gadget, Noise, Parameters, PublicRow, Trapdoor, Workers};
use crate::hash::{Function, Job, Schedule, Sponge};
use crate::kernel::ct::declassify;
use crate::kernel::keccak::MAX_LANES;
use crate::kernel::mode;
use crate::kernel::reals::{Fft, Kernels};
use crate::kernel::wipe::scope;
use crate::ring::Natural;
use crate::sample::Gaussian;
use crate::toolkit::buffers::Wiped;
use crate::{Error, NttPoly, Poly, Ring, Rng};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use core::ops::Range;

/// At least one key in twenty fits, so this many all fail with probability below 2^-70.
const MAX_ATTEMPTS: usize = 1000;

impl Trapdoor {
    /// Makes a trapdoor over `ring`.
    ///
    /// # Errors
    ///
    /// If the base or the noise is out of range, if `16 s >= q`, if s is too small for T or over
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
        ring.check_cyclotomic_from(2, NEEDS_RING)?;
        check_size(ring.degree(), ring.modulus(), parameters.base)?;
        let key = coins(rng);
        Self::from_key(
            &ring.uniform(rng),
            parameters,
            &key.as_chunks().0[0],
            workers,
        )
    }

    /// The trapdoor over the public `a` whose T is the first that fits, among those of `key`.
    pub(crate) fn from_key(
        a: &Poly,
        parameters: &Parameters,
        key: &[u8; 32],
        workers: Workers,
    ) -> Result<Self, Error> {
        let (ring, n) = (a.ring(), a.ring().degree());
        let gadget = Gadget::with_modulus(ring.modulus(), parameters.base)?;
        let (k, sigma) = (
            gadget.digit_count(),
            mode::standard(|| parameters.choose_sigma(n, &gadget))?,
        );
        let (gaussian, eta) = match parameters.noise {
            Noise::Gaussian { sigma } => (Some(Gaussian::new(sigma)?), 0),
            Noise::Binomial { eta } => (None, eta),
        };
        let bound = gaussian.as_ref().map_or(eta.into(), Gaussian::bound);
        for attempt in 0..MAX_ATTEMPTS {
            let draw = |i: usize, column: &mut [i64]| {
                let stream = &mut stream(key, Purpose::Secret, attempt * k + i);
                match &gaussian {
                    Some(gaussian) => gaussian.fill_from(column, stream)?,
                    None => crate::sample::draw::binomial(stream, column, eta),
                }
                Ok(())
            };
            if let Some(trapdoor) = Self::from_columns(a, &gadget, sigma, bound, workers, draw)? {
                return Ok(trapdoor);
            }
        }
        Err(SIGMA_TOO_SMALL)
    }

    /// The trapdoor for which `column(i, ·)` writes e_i and then r_i, if that T fits s.
    ///
    /// The coefficients are at most `bound` in size, which is public and below 2^50.
    pub(crate) fn from_columns(
        a: &Poly,
        gadget: &Gadget,
        sigma: f64,
        bound: u64,
        workers: Workers,
        column: impl Fn(usize, &mut [i64]) -> Result<(), Error> + Sync,
    ) -> Result<Option<Self>, Error> {
        let (n, k) = (a.ring().degree(), gadget.digit_count());
        let maker = mode::standard(|| Maker {
            a_hat: a.ntt(),
            fft: Fft::new(n),
            base: gadget.base(),
            bound,
            coefficient_len: coefficient_len(sigma, gadget),
        });
        let parts = workers.map(bands(k), |_, columns| maker.band(columns, &column))?;

        Ok(scope::<TASK_STACK, _>(|| {
            let mut digest = Sponge::new(Function::SHAKE256);
            let q = a.ring().modulus().words();
            digest.absorb(b"quincunx trapdoor digest");
            for word in [n as u64, gadget.base(), sigma.to_bits(), q.len() as u64]
                .iter()
                .chain(q)
            {
                digest.absorb(&word.to_le_bytes());
            }
            let mut a_bytes = a.to_bytes();
            declassify(&mut a_bytes[..]); // It is part of the public row.
            digest.absorb(&a_bytes);

            let (mut transformed, mut columns, mut grams) =
                (Vec::from([maker.a_hat]), Vec::new(), Vec::new());
            for part in parts {
                part.digests
                    .iter()
                    .for_each(|digests| digest.absorb(digests));
                transformed.extend(part.public);
                columns.extend(part.columns);
                grams.push(part.gram);
            }
            let covariance = Covariance::new(&sum_in_order(grams), sigma, gadget.sigma())?;
            let (public, secret) = (
                PublicRow {
                    gadget: gadget.clone(),
                    sigma,
                    transformed,
                },
                Secret {
                    fft: maker.fft,
                    n,
                    columns,
                },
            );
            let mut trapdoor = Self {
                public,
                secret,
                covariance,
                digest: Wiped::zeros(32),
            };
            digest.squeeze(&mut trapdoor.digest);
            Some(trapdoor)
        }))
    }
}

/// What every band of columns needs.
struct Maker {
    a_hat: NttPoly,
    fft: Fft,
    base: u64,
    bound: u64,
    coefficient_len: usize,
}

/// What one band of columns gives.
struct Part {
    columns: Vec<Pair>,
    /// Its share of E, R and X, each as a transformed polynomial.
    gram: Wiped<f64>,
    public: Vec<NttPoly>,
    /// 32 bytes for each polynomial.
    digests: Vec<Wiped<u8>>,
}

/// The columns whose polynomials are hashed side by side.
const HASHED_TOGETHER: usize = MAX_LANES / 2;

impl Maker {
    fn band(
        &self,
        columns: Range<usize>,
        column: &impl Fn(usize, &mut [i64]) -> Result<(), Error>,
    ) -> Result<Part, Error> {
        let n = self.a_hat.ring().degree();
        let mut part = Part {
            columns: Vec::new(),
            gram: Wiped::zeros(3 * n),
            public: Vec::new(),
            digests: Vec::new(),
        };
        let (mut integers, mut r_hat) = (Wiped::zeros(2 * n), NttPoly::zero(self.a_hat.ring()));
        let mut unhashed = ArrayVec::<_, HASHED_TOGETHER>::new();
        let mut power =
            (0..columns.start).fold(Natural::from(1), |power, _| power.mul_add(self.base, 0));
        for i in columns.clone() {
            column(i, &mut integers)?;
            part.columns.push(self.transform(&integers, &mut part.gram));

            // b^i - (a r_i + e_i)
            let mut element = NttPoly::zero(self.a_hat.ring());
            element.assign_small(&integers[..n], self.bound);
            r_hat.assign_small(&integers[n..], self.bound);
            element
                .add_product_in_place(&self.a_hat, &r_hat)
                .expect("there is one ring");
            element.subtract_from_constant(&power);
            part.public.push(element);
            power = power.mul_add(self.base, 0);

            unhashed.push(self.to_bytes(&integers));
            if unhashed.is_full() || i + 1 == columns.end {
                part.digests.push(digests(&unhashed.take()));
            }
        }
        Ok(part)
    }

    /// The transforms of one column. Adds its share to `gram`.
    fn transform(&self, column: &[i64], gram: &mut [f64]) -> Pair {
        let (kernels, n) = (Kernels::selected(), column.len() / 2);
        let (mut transforms, mut reals) = (Wiped::zeros(2 * n), Wiped::zeros(n));
        for start in [0, n] {
            kernels.to_reals(&mut reals, &column[start..]);
            kernels.fft(&self.fft, &mut transforms[start..], &reals);
        }
        let (e, r) = transforms.split_at(n);
        for (entry, (left, right)) in [(e, e), (r, r), (e, r)].into_iter().enumerate() {
            kernels.add_product(&mut gram[entry * n..][..n], left, right, true);
        }
        transforms
    }

    /// The width follows from s alone: the digest must not depend on how a key was drawn.
    fn to_bytes(&self, column: &[i64]) -> Wiped<u8> {
        fn narrow<const N: usize>(column: &[i64]) -> Wiped<u8> {
            let mut bytes = Wiped::zeros(N * column.len());
            for (out, x) in bytes.as_chunks_mut::<N>().0.iter_mut().zip(column) {
                out.copy_from_slice(&x.to_le_bytes()[..N]);
            }
            bytes
        }
        if self.coefficient_len == 2 {
            narrow::<2>(column)
        } else {
            narrow::<5>(column)
        }
    }
}

/// The digests of both halves of each column, in lanes of their own.
fn digests(columns: &[Wiped<u8>]) -> Wiped<u8> {
    let halves = columns
        .iter()
        .flat_map(|bytes| <[_; 2]>::from(bytes.split_at(bytes.len() / 2)));
    let mut jobs: ArrayVec<Job, MAX_LANES> = halves
        .map(|half| Job::new(Function::SHAKE128, &[], half))
        .collect();
    Schedule::new().finish(&mut jobs).run();
    let mut digests = Wiped::zeros(32 * jobs.len());
    for (out, job) in digests.as_chunks_mut::<32>().0.iter_mut().zip(&jobs) {
        *out = *job.output();
    }
    digests
}

pub(super) const NEEDS_RING: &str =
    "a trapdoor needs a ring modulo x^n + 1, whose degree is a power of two from 2";
