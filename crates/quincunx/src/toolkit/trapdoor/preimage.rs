//! Preimages: a perturbation, then SampleG, then x = p + (T t; t).
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::perturb::Perturbed;
use super::secret::sum_in_order;
use super::workers::{Purpose, TASK_STACK, bands, stream};
use super::{Trapdoor, Workers};
use crate::hash::{Function, Sponge};
use crate::kernel::reals::{COLUMNS, Kernels};
use crate::kernel::wipe::{scope, wipe};
use crate::sample::Gaussian;
use crate::toolkit::buffers::Wiped;
use crate::{Error, Poly, Rng};
use alloc::vec::Vec;

/// Hashed into the streams of the public calls. A change to what they draw from a seed changes it, so
/// that no seed repeats a perturbation across releases.
const STREAMS: u8 = 1;

/// The coefficients that one SampleG task takes, in blocks of `COLUMNS`.
const SPAN: usize = 4 * COLUMNS;

impl Trapdoor {
    /// A short x with A x = u: `k + 2` elements whose coefficients are Gaussian of deviation
    /// [`sigma`](Self::sigma), whatever T is.
    ///
    /// It takes 32 bytes from `rng`, and hashes them with the trapdoor and `u`. So a repeated seed
    /// never repeats a perturbation on another target. **Two different preimages of one target give
    /// a short vector of A's kernel,** so a scheme must salt its targets, or fix its seed.
    ///
    /// # Errors
    ///
    /// If `u` is of another ring.
    pub fn preimage(&self, u: &Poly, rng: &mut Rng) -> Result<Vec<Poly>, Error> {
        self.preimage_on(&[], u, &coins(rng), Workers::One)
    }

    /// A short x with \[A | B\] x = u: the `k + 2` elements for A, then one for each of B.
    ///
    /// # Errors
    ///
    /// If `u` or an element of B is of another ring.
    pub fn preimage_extended(
        &self,
        b: &[Poly],
        u: &Poly,
        rng: &mut Rng,
    ) -> Result<Vec<Poly>, Error> {
        self.preimage_on(b, u, &coins(rng), Workers::One)
    }

    /// [`preimage`](Self::preimage) on the threads of the current rayon pool, with the same result.
    /// Below degree 2048 it is slower than on one thread.
    ///
    /// # Errors
    ///
    /// If `u` is of another ring.
    #[cfg(feature = "rayon")]
    pub fn preimage_parallel(&self, u: &Poly, rng: &mut Rng) -> Result<Vec<Poly>, Error> {
        self.preimage_on(&[], u, &coins(rng), Workers::Pool)
    }

    /// [`preimage`](Self::preimage) of each target in turn, with the targets shared among the threads
    /// of the current rayon pool.
    ///
    /// # Errors
    ///
    /// If a target is of another ring.
    #[cfg(feature = "rayon")]
    pub fn preimage_batch(&self, targets: &[Poly], rng: &mut Rng) -> Result<Vec<Vec<Poly>>, Error> {
        targets
            .iter()
            .try_for_each(|u| self.ring().check_same(u.ring()))?;
        let mut all_coins = Wiped::zeros(32 * targets.len());
        rng.fill_bytes(&mut all_coins);
        let sample =
            |i: usize, coins: &[u8; 32]| self.preimage_on(&[], &targets[i], coins, Workers::One);
        Workers::Pool.map(all_coins.as_chunks().0.iter(), sample)
    }

    fn preimage_on(
        &self,
        b: &[Poly],
        u: &Poly,
        coins: &[u8],
        workers: Workers,
    ) -> Result<Vec<Poly>, Error> {
        let key = self.stream_key(STREAMS, b, u, coins)?;
        let key = &key.as_chunks().0[0];
        let (mut target, mut extension) = (u.clone(), Vec::new());
        if !b.is_empty() {
            // The entries for B are plain Gaussians, and the trapdoor answers for what is left of u.
            let gaussian = Gaussian::new(self.sigma())?;
            extension = workers.map(b.iter(), |i, _| {
                let mut x = Wiped::zeros(self.secret.n);
                gaussian.fill_from(&mut x, &mut stream(key, Purpose::Extension, i))?;
                Ok(self.ring().small_poly(&x, gaussian.bound()))
            })?;
            target.sub_in_place(&Poly::inner_product(b, &extension)?)?;
        }
        let p = self.perturb(key, workers)?;
        let mut x = self.complete(p, &target, key, workers, |x| self.to_poly(x))?;
        x.extend(extension);
        Ok(x)
    }

    /// The `(k + 2) n` coefficients of the preimage of `u` under the caller's `coins`, and its own
    /// label for the streams.
    pub(crate) fn preimage_coefficients(
        &self,
        u: &Poly,
        streams: u8,
        coins: &[u8; 32],
    ) -> Result<Wiped<i64>, Error> {
        let key = self.stream_key(streams, &[], u, coins)?;
        let (key, n) = (&key.as_chunks().0[0], self.secret.n);
        let round = |x: &[f64]| {
            let mut integers = Wiped::zeros(n);
            Kernels::selected().round(&mut integers, x, 1.0);
            integers
        };
        let x = self.complete(
            self.perturb(key, Workers::One)?,
            u,
            key,
            Workers::One,
            round,
        )?;
        let mut coefficients = Wiped::zeros(x.len() * n);
        scope::<TASK_STACK, _>(|| {
            for (i, x) in x.iter().enumerate() {
                coefficients[i * n..][..n].copy_from_slice(x);
            }
        });
        Ok(coefficients)
    }

    /// The key of all of a preimage's streams, on the heap so that no move copies it.
    /// The digest fixes the length of an element.
    fn stream_key(
        &self,
        streams: u8,
        b: &[Poly],
        u: &Poly,
        coins: &[u8],
    ) -> Result<Wiped<u8>, Error> {
        b.iter()
            .chain([u])
            .try_for_each(|element| self.ring().check_same(element.ring()))?;
        scope::<TASK_STACK, _>(|| {
            let mut sponge = Sponge::new(Function::SHAKE256);
            let count = (b.len() as u64).to_le_bytes();
            for field in [&b"quincunx preimage"[..], &[streams], &self.digest, &count] {
                sponge.absorb(field);
            }
            for element in b.iter().chain([u]) {
                let mut bytes = element.to_bytes();
                sponge.absorb(&bytes);
                wipe(&mut bytes);
            }
            sponge.absorb(coins);
            let mut key = Wiped::zeros(32);
            sponge.squeeze(&mut key);
            Ok(key)
        })
    }

    /// Turns p into the preimage of `u`. `finish` gets each polynomial while it is still in the cache,
    /// within a rounding error of integers.
    pub(super) fn complete<R: Send>(
        &self,
        perturbed: Perturbed,
        u: &Poly,
        key: &[u8; 32],
        workers: Workers,
        finish: impl Fn(&[f64]) -> R + Sync,
    ) -> Result<Vec<R>, Error> {
        let Perturbed { mut p, image } = perturbed;
        let leaves_low = self.covariance.is_narrow;
        let (kernels, secret, gadget) = (Kernels::selected(), &self.secret, &self.public.gadget);
        let (n, k, width) = (secret.n, secret.k(), self.ring().width());
        let mut v = Wiped::zeros(n * width);
        (u - image)?
            .0
            .for_each(|j, words| v[j * width..][..width].copy_from_slice(words));

        // t = SampleG(u - A p), for each span of coefficients: k rows for each block of columns.
        let (columns, blocks) = (COLUMNS.min(n), SPAN.min(n).div_ceil(COLUMNS));
        let t = workers.map(0..n.div_ceil(SPAN), |span, _| {
            let (stream, mut t) = (
                &mut stream(key, Purpose::Gadget, span),
                Wiped::zeros(blocks * k * COLUMNS),
            );
            for block in 0..blocks {
                let (first, rows) = (
                    span * SPAN + block * COLUMNS,
                    &mut t.as_chunks_mut().0[block * k..][..k],
                );
                gadget.split_into_digits(rows, &v[first * width..][..columns * width]);
                for (i, row) in rows.iter_mut().enumerate().filter(|_| leaves_low) {
                    kernels.add_scaled(row, &p.polynomial(i + 2)[first..][..columns], -1.0);
                }
                gadget.sample_coset(rows, stream)?;
            }
            Ok(t)
        })?;

        let mut low = p.low.into_iter().enumerate();
        let tasks = bands(k).map(|band| Vec::from_iter(low.by_ref().take(band.len())));
        let parts = workers.map(tasks, |_, rows| {
            let (mut t_t, mut t_i, mut scratch) =
                (Wiped::zeros(2 * n), Wiped::zeros(n), Wiped::zeros(n));
            let add_t = |(i, mut p_i): (usize, Wiped<f64>)| {
                for first in (0..n.div_ceil(COLUMNS)).map(|block| block * COLUMNS) {
                    let row = first % SPAN / COLUMNS * k + i;
                    t_i[first..][..columns]
                        .copy_from_slice(&t[first / SPAN][row * COLUMNS..][..columns]);
                }
                secret.add_column_times(&mut t_t, i, &t_i, &mut scratch);
                kernels.add_scaled(&mut p_i, &t_i, 1.0);
                finish(&p_i)
            };
            Ok((Vec::from_iter(rows.into_iter().map(add_t)), t_t))
        })?;
        let (low, t_t): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        scope::<TASK_STACK, _>(|| {
            kernels.add_scaled(&mut p.top, &secret.inverse_fft(sum_in_order(t_t)), 1.0);
            let top = [0, n].map(|start| finish(&p.top[start..][..n]));
            Ok(top.into_iter().chain(low.into_iter().flatten()).collect())
        })
    }
}

pub(super) fn coins(rng: &mut Rng) -> Wiped<u8> {
    let mut coins = Wiped::zeros(32);
    rng.fill_bytes(&mut coins);
    coins
}
