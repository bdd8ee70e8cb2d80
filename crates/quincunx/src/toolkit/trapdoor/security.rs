//! What the known attacks on a trapdoor cost.

use super::workers::TASK_STACK;
use super::{PublicRow, Trapdoor};
use crate::estimate::{self, Estimate, Norm};
use crate::kernel::ct::declassify;
use crate::kernel::mode;
use crate::kernel::reals::functions::{sqrt, to_real};
use crate::kernel::wipe::{scope, wipe};

const IN_RANGE: &str = "a trapdoor's parameters are in range";

impl PublicRow {
    /// The cost of finding, without T, a preimage of the usual norm: Euclidean SIS with the bound
    /// `s √(m n)`, for A's m columns. A scheme whose bound is looser, or whose s is wider, has less.
    pub fn estimate_forgery(&self) -> Estimate {
        let (n, q) = (self.ring().degree(), self.ring().modulus());
        let bound = mode::standard(|| self.sigma * sqrt((self.columns() * n) as f64));
        estimate::sis(
            self.rank() * n,
            q,
            self.columns() * n,
            bound,
            Norm::Euclidean,
        )
        .expect(IN_RANGE)
    }
}

impl Trapdoor {
    /// [`PublicRow::estimate_forgery`].
    pub fn estimate_forgery(&self) -> Estimate {
        self.public.estimate_forgery()
    }

    /// The cost of finding a column of T from A: LWE with `d n` samples, where T's deviation is that of
    /// its coefficients, to within 1%. That deviation becomes public.
    ///
    /// It takes A0 for uniform. It is infinite if A says nothing of T, as in a delegated trapdoor, whose
    /// figure is then its parent's.
    pub fn estimate_key_recovery(&self) -> Estimate {
        let (n, mut t) = (self.ring().degree(), self.secret_coefficients());
        let sigma = scope::<TASK_STACK, _>(|| {
            let squares: f64 = t.iter().map(|&x| to_real(x) * to_real(x)).sum();
            // Rounding keeps seven bits.
            let mut bits = sqrt(squares / t.len() as f64)
                .to_bits()
                .wrapping_add(1 << 45)
                >> 46
                << 46;
            declassify(&mut bits);
            f64::from_bits(bits).max(f64::MIN_POSITIVE)
        });
        wipe(&mut t);
        let unknowns = self.secret.rows().saturating_sub(self.rank()) * n;
        estimate::lwe(
            unknowns.max(1),
            self.ring().modulus(),
            sigma,
            Some(self.rank() * n),
        )
        .expect(IN_RANGE)
    }
}
