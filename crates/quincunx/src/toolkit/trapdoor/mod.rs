//! Gadget trapdoors over any [`Ring`]: short Gaussian preimages under a public row A.
//!
//! This is Micciancio and Peikert's trapdoor, with Genise and Micciancio's samplers.
//! `docs/trapdoors.md` gives the algorithms, with the names and the step numbers
//! that the code uses, and says how to choose parameters.
//!
//! ```
//! use quincunx::trapdoor::Parameters;
//! use quincunx::{Ring, Rng, Trapdoor};
//!
//! let (ring, mut rng) = (Ring::new(64, 134_215_681)?, Rng::from_seed(&[7; 32]));
//! let trapdoor = Trapdoor::generate(&ring, &Parameters::new(2), &mut rng)?;
//!
//! let u = ring.uniform(&mut rng);
//! let x = trapdoor.preimage(&u, &mut rng)?;
//! assert_eq!(trapdoor.public_row().apply(&x)?, u);
//! assert!(x.iter().all(|x| x.max_norm().to_f64() < 10.0 * trapdoor.sigma()));
//! # Ok::<(), quincunx::Error>(())
//! ```

mod encoding;
#[cfg(all(test, feature = "ibe"))]
mod frozen_tests;
mod gadget;
mod gadget_matrices;
mod generate;
mod integers;
#[cfg(all(feature = "std", feature = "getrandom"))]
mod offline;
mod parameters;
mod perturb;
mod preimage;
mod public;
mod secret;
#[cfg(test)]
mod tests;
mod workers;

pub use gadget::Gadget;
#[cfg(all(feature = "std", feature = "getrandom"))]
pub use offline::Perturbation;
pub use parameters::{MAX_SIZE, Noise, Parameters};
pub use public::PublicRow;
pub(crate) use workers::Workers;

use crate::kernel::mode;
use crate::kernel::reals::ETA;
use crate::kernel::wipe::wipe;
use crate::{Poly, Ring};
use alloc::vec::Vec;
use core::fmt;

/// A public row A of `k + 2` ring elements, with the secret T = (e; r) that finds short preimages
/// under it. The secret is wiped when dropped, and never printed.
///
/// A later release may draw another trapdoor, or another preimage, from a seed.
pub struct Trapdoor {
    public: PublicRow,
    secret: secret::Secret,
    covariance: perturb::Covariance,
    /// A digest of T and of all the public values, which keys every preimage's stream.
    digest: crate::toolkit::buffers::Wiped<u8>,
}

impl Trapdoor {
    /// A, and its parameters.
    pub fn public_row(&self) -> &PublicRow {
        &self.public
    }

    /// The ring of A's elements.
    pub fn ring(&self) -> &Ring {
        self.public.ring()
    }

    /// The gadget, which gives b and k.
    pub fn gadget(&self) -> &Gadget {
        self.public.gadget()
    }

    /// s: the deviation of each coefficient of a preimage.
    pub fn sigma(&self) -> f64 {
        self.public.sigma()
    }

    /// T: the `k` elements of e, and those of r. Element `i + 2` of A is `b^i - (a r_i + e_i)`.
    pub fn secret(&self) -> [Vec<Poly>; 2] {
        let (ring, k) = (self.ring(), self.gadget().digit_count());
        // No coefficient is larger than s1(T), which is below s.
        let (mut t, n, bound) = (
            self.secret_coefficients(),
            ring.degree(),
            mode::standard(|| self.sigma() as u64),
        );
        let element = |i: usize| ring.small_poly(&t[i * n..][..n], bound);
        let rows = [0..k, k..2 * k].map(|row| row.map(element).collect());
        wipe(&mut t);
        rows
    }

    /// The `k n` coefficients of e, and then those of r. The caller must wipe them.
    pub(crate) fn secret_coefficients(&self) -> Vec<i64> {
        self.secret.coefficients()
    }
}

impl fmt::Debug for Trapdoor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trapdoor")
            .field("public", &self.public)
            .finish_non_exhaustive()
    }
}
