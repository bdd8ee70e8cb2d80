//! Preimages of single elements, at rank 1.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::call::{Call, STREAMS};
use super::{Options, Trapdoor, Workers};
use crate::toolkit::buffers::Wiped;
use crate::{Error, Matrix, Poly, Rng};
use alloc::{vec, vec::Vec};

impl Trapdoor {
    /// A short x with A x = u: an element for each column of A, whose coefficients are Gaussian of
    /// deviation [`sigma`](Self::sigma), whatever T is.
    ///
    /// It takes 32 bytes from `rng`, and hashes them with the trapdoor and `u`. So a repeated seed
    /// never repeats a perturbation on another target. **Two different preimages of one target give
    /// a short vector of A's kernel,** so a scheme must salt its targets, or fix its seed.
    ///
    /// # Errors
    ///
    /// If the rank is not 1, or `u` is of another ring.
    pub fn preimage(&self, u: &Poly, rng: &mut Rng) -> Result<Vec<Poly>, Error> {
        self.preimage_on(&[], u, &coins(rng), Workers::One)
    }

    /// A short x with \[A | B\] x = u: the elements for A, then one for each of B.
    ///
    /// # Errors
    ///
    /// If the rank is not 1, or `u` or an element of B is of another ring.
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
    /// If the rank is not 1, or `u` is of another ring.
    #[cfg(feature = "rayon")]
    pub fn preimage_parallel(&self, u: &Poly, rng: &mut Rng) -> Result<Vec<Poly>, Error> {
        self.preimage_on(&[], u, &coins(rng), Workers::Pool)
    }

    /// [`preimage`](Self::preimage) of each target in turn, with the targets shared among the threads
    /// of the current rayon pool.
    ///
    /// # Errors
    ///
    /// If the rank is not 1, or a target is of another ring.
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
        self.public.check_rank_one()?;
        self.ring().check_same(u.ring())?;
        let extension = (!b.is_empty()).then(|| Matrix::from_entries(self.ring(), b.len(), b));
        let options = Options {
            extension: extension.transpose()?,
            ..Options::new()
        };
        let call = Call::new(self, &options, STREAMS)?;
        let mut x = vec![None; call.rows];
        call.sample(self, &u.0, &call.key(&u.0, coins, 0), workers, &mut x[..])?;
        Ok(x.into_iter().flatten().collect())
    }

    /// The `(k + 2) n` coefficients of the preimage of `u` under the caller's `coins`, and its own
    /// label for the streams.
    pub(crate) fn preimage_coefficients(
        &self,
        u: &Poly,
        streams: u8,
        coins: &[u8; 32],
    ) -> Result<Wiped<i64>, Error> {
        self.ring().check_same(u.ring())?;
        let call = Call::new(self, &Options::new(), streams)?;
        let mut x = Wiped::zeros(call.rows * self.ring().degree());
        call.sample(
            self,
            &u.0,
            &call.key(&u.0, coins, 0),
            Workers::One,
            &mut x[..],
        )?;
        Ok(x)
    }
}

pub(super) fn coins(rng: &mut Rng) -> Wiped<u8> {
    let mut coins = Wiped::zeros(32);
    rng.fill_bytes(&mut coins);
    coins
}
