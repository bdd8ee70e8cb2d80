//! Perturbations that are made before their target is known.

use super::perturb::Perturbed;
use super::{Trapdoor, Workers};
use crate::kernel::{ct::Mask, fork};
use crate::toolkit::buffers::Wiped;
use crate::{Error, Poly};
use alloc::{vec, vec::Vec};
use core::fmt;

/// The part of one preimage that does not depend on its target: about half of the work.
///
/// Preimages that share a perturbation reveal the trapdoor. So this is drawn from the system's
/// randomness, cannot be cloned or stored, is consumed by its one use, and is refused in a process
/// that was forked after it was made.
///
/// ```
/// # use quincunx::{Ring, Rng, Trapdoor, trapdoor::Parameters};
/// # let (ring, mut rng) = (Ring::new(64, 134_215_681)?, Rng::from_seed(&[7; 32]));
/// # let trapdoor = Trapdoor::generate(&ring, &Parameters::new(2), &mut rng)?;
/// let perturbation = trapdoor.perturbation()?;
/// let u = ring.uniform(&mut rng);
/// let x = trapdoor.preimage_with(perturbation, &u)?;
/// assert_eq!(trapdoor.public_row().apply(&x)?, u);
/// # Ok::<(), quincunx::Error>(())
/// ```
pub struct Perturbation {
    perturbed: Perturbed,
    key: Wiped<u8>,
    /// The digest of its trapdoor.
    owner: Wiped<u8>,
    generation: usize,
}

impl Trapdoor {
    /// Does ahead of time the part of a preimage that needs no target.
    ///
    /// # Errors
    ///
    /// If the rank is not 1, or the system gives no randomness.
    pub fn perturbation(&self) -> Result<Perturbation, Error> {
        self.public.check_rank_one()?;
        let (generation, mut key) = (fork::generation(), Wiped::zeros(32));
        crate::support::secret::fill_random(&mut key)?;
        let perturbed = self.perturb(&self.covariance, &key.as_chunks().0[0], Workers::One)?;
        Ok(Perturbation {
            perturbed,
            key,
            owner: self.digest.clone(),
            generation,
        })
    }

    /// [`preimage`](Self::preimage), from a perturbation made earlier.
    ///
    /// # Errors
    ///
    /// If the perturbation belongs to another trapdoor or was made before a fork, or `u` is of
    /// another ring. The perturbation is used up either way.
    pub fn preimage_with(&self, perturbation: Perturbation, u: &Poly) -> Result<Vec<Poly>, Error> {
        let Perturbation {
            perturbed,
            key,
            owner,
            generation,
        } = perturbation;
        if generation != fork::generation() {
            let cause = "the perturbation was made before a fork, so another process may use it; make a new one";
            return Err(Error::Parameter { cause });
        }
        if !crate::kernel::wipe::scope::<1024, _>(|| Mask::equal(&owner, &self.digest).declassify())
        {
            return Err(Error::Parameter {
                cause: "the perturbation belongs to another trapdoor",
            });
        }
        self.ring().check_same(u.ring())?;
        let (Perturbed { p, image }, key) = (perturbed, &key.as_chunks().0[0]);
        let t = self.sample_gadget(
            &u.0.difference(&image),
            &p,
            &self.covariance,
            key,
            Workers::One,
        )?;
        let mut x = vec![None; self.public.columns()];
        self.complete(p, &t, &self.covariance, Workers::One, &mut x[..])?;
        Ok(x.into_iter().flatten().collect())
    }
}

impl fmt::Debug for Perturbation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perturbation").finish_non_exhaustive()
    }
}
