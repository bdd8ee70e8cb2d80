//! Gadget trapdoors over any [`Ring`]: short Gaussian preimages under a public matrix A.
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

mod assemble;
mod call;
mod columns;
mod complete;
mod derive;
mod encoding;
#[cfg(all(test, feature = "ibe"))]
mod frozen_tests;
mod gadget;
mod gadget_matrices;
mod generate;
mod gram;
mod head;
mod integers;
#[cfg(test)]
mod module_tests;
#[cfg(all(feature = "std", feature = "getrandom"))]
mod offline;
mod output;
mod parameters;
mod perturb;
mod preimage;
mod public;
mod secret;
mod security;
mod slots;
#[cfg(test)]
mod tests;
mod width;
mod workers;

pub use call::Options;
pub use columns::Preimages;
pub use gadget::Gadget;
pub(crate) use head::Head;
#[cfg(all(feature = "std", feature = "getrandom"))]
pub use offline::Perturbation;
pub use parameters::{MAX_SIZE, Noise, Parameters};
pub use public::PublicRow;
pub(crate) use workers::Workers;

use crate::kernel::mode;
use crate::kernel::reals::ETA;
use crate::kernel::wipe::wipe;
use crate::matrix::Shape;
use crate::ring::values::Values;
use crate::{Matrix, Poly, Ring};
use alloc::vec::Vec;
use core::fmt;

/// A public matrix A = \[A0 | G - A0 T\] of d rows, with the secret T that finds short preimages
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

    /// d: the number of A's rows.
    pub fn rank(&self) -> usize {
        self.public.rank()
    }

    /// A.
    pub fn matrix(&self) -> &Matrix {
        self.public.matrix()
    }

    /// T, which has a row for each column of A0, and `d k` columns.
    pub fn secret_matrix(&self) -> Matrix {
        // No coefficient is larger than s1(T), which is below s.
        let (mut t, bound) = (
            self.secret_coefficients(),
            mode::standard(|| self.sigma() as u64),
        );
        let values = Values::from_small(self.ring(), &t, bound);
        wipe(&mut t);
        Matrix::new(
            values,
            Shape::Matrix(self.secret.rows(), self.secret.columns.len()),
        )
    }

    /// T = (e; r), as the elements of its first d rows, and those of the rest. At rank 1, element
    /// `i + 2` of a generated A is `b^i - (a r_i + e_i)`.
    pub fn secret(&self) -> [Vec<Poly>; 2] {
        let (t, rows, columns) = (
            self.secret_matrix(),
            self.secret.rows(),
            self.secret.columns.len(),
        );
        [0..self.rank().min(rows), self.rank()..rows].map(|rows| {
            let places = rows.flat_map(|i| (0..columns).map(move |j| (i, j)));
            places
                .map(|(i, j)| t.entry(i, j).expect("it is within the shape"))
                .collect()
        })
    }

    /// T's coefficients, row by row. The caller must wipe them.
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
