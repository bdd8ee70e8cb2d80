//! SampleP: an integer p whose covariance is what `(T t; t)` lacks of a sphere.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::gram::Triangle;
use super::integers::{Wide, round_at_eta};
use super::secret::{Secret, sum_in_order};
use super::width::s1_squared_limit;
use super::workers::{Purpose, TASK_STACK, bands, draw_len, stream};
use super::{ETA, PublicRow, Trapdoor, Workers};
use crate::Error;
use crate::kernel::reals::Kernels;
use crate::kernel::reals::functions::{sqrt, two_to};
use crate::kernel::wipe::scope;
use crate::ring::rows::runs;
use crate::ring::values::{Scalar, Values};
use crate::sample::fill_normals;
use crate::toolkit::buffers::Wiped;
use alloc::vec::Vec;

/// What SampleP needs for one s.
pub struct Covariance {
    /// The square root of the covariance of y_top, given p_low (step 2).
    pub root: Triangle,
    /// The law of p_low, and what multiplies T p_low in y_top.
    pub low: Wide,
    pub pull: f64,
    /// Whether T p_low, and SampleG on digits as large as p, are exact in doubles.
    pub is_narrow: bool,
    /// No coefficient of a perturbation or a preimage comes near this size.
    pub bound: u64,
}

impl Covariance {
    /// For an s at or above the trapdoor's own, which T fits. Inside a scope.
    pub fn new(secret: &Secret, public: &PublicRow, sigma: f64) -> Self {
        let alpha = public.gadget.sigma();
        let (s, alpha_squared) = (sigma * sigma - ETA * ETA, alpha * alpha);
        let low_variance = sigma * sigma - alpha_squared;
        let zeta = alpha_squared * sigma * sigma / low_variance;
        let s1 = sqrt(s1_squared_limit(public.sigma, alpha));
        Self {
            root: secret.gram.cholesky(&secret.slots, s, zeta).0,
            low: Wide::new(sqrt(low_variance)),
            pull: -alpha_squared / low_variance,
            // T p_low is near s1 s, and its FFT is off by less than 2^-45 of that. SampleG reaches 12 b s.
            is_narrow: sigma * s1.max(alpha) < two_to(42),
            bound: (15.0 * sigma) as u64,
        }
    }
}

/// Integer polynomials: one for each row of T, and then one for each column, band by band.
pub struct Vector {
    pub top: Wiped<f64>,
    pub low: Vec<Wiped<f64>>,
}

impl Vector {
    /// Each of the low polynomials, which have degree `n`.
    pub fn low_polynomials(&self, n: usize) -> Vec<&[f64]> {
        let bands = self.low.iter();
        bands
            .flat_map(|band| runs(0..band.len(), n).map(|run| &band[run]))
            .collect()
    }
}

/// A perturbation p, with all that can be computed before the target is known.
pub struct Perturbed {
    pub p: Vector,
    /// A p, less `G p_low` if the covariance `is_narrow`: SampleG then takes that from the digits.
    pub image: Values,
}

impl Trapdoor {
    pub(super) fn perturb(
        &self,
        covariance: &Covariance,
        key: &[u8; 32],
        workers: Workers,
    ) -> Result<Perturbed, Error> {
        let (secret, slots, n) = (&self.secret, &self.secret.slots, self.secret.slots.n);
        let parts = workers.map(bands(secret.columns.len()), |band, columns| {
            let stream = &mut stream(key, Purpose::LowPerturbation, band);
            let mut low = Wiped::zeros(columns.len() * n);
            for run in runs(0..low.len(), draw_len(n, low.len())) {
                covariance.low.fill(&mut low[run], stream)?; // step 1
            }
            let (mut t_p, mut scratch) = (secret.zero_column(), Wiped::zeros(n));
            for (i, run) in columns.zip(runs(0..low.len(), n)) {
                secret.add_column_times(&mut t_p, i, &low[run], &mut scratch);
            }
            Ok((low, t_p))
        })?;
        let (low, t_p): (Vec<_>, Vec<_>) = parts.into_iter().unzip();

        scope::<TASK_STACK, _>(|| {
            let stream = &mut stream(key, Purpose::TopPerturbation, 0);
            let [mut top, mut normals, mut w] = [(); 3].map(|()| secret.zero_column());
            fill_normals(&mut normals, 1.0, stream);
            slots.forward(&mut w, &normals);
            for c in 0..secret.rows() {
                let root = covariance.root.column(c);
                slots.add_product(&mut top[..root.len()], root, &w[c * n..], false); // step 2
            }
            let t_p = sum_in_order(t_p);
            Kernels::selected().add_scaled(&mut top, &t_p, covariance.pull);
            slots.inverse(&mut top); // step 3
            round_at_eta(&mut top, stream); // step 4

            let p = Vector { top, low };
            let image = match covariance.is_narrow {
                true => self.image_without_low(&p, t_p)?,
                false => self.image(&p, covariance.bound)?,
            };
            Ok(Perturbed { p, image })
        })
    }

    /// `A p - G p_low = A0 (p_top - T p_low)`, which takes far fewer products modulo q.
    fn image_without_low(&self, p: &Vector, mut t_p: Wiped<f64>) -> Result<Values, Error> {
        let (kernels, mut integers) = (Kernels::selected(), Wiped::zeros(t_p.len()));
        self.secret.slots.inverse(&mut t_p);
        kernels.add_scaled(&mut t_p, &p.top, -1.0);
        kernels.round(&mut integers, &t_p, -1.0);
        let mut image = Values::zero(self.ring(), self.rank() * self.ring().degree());
        self.public
            .head
            .assign_product(&mut image, &integers, 1 << 50)?;
        Ok(image)
    }

    /// A p.
    fn image(&self, p: &Vector, bound: u64) -> Result<Values, Error> {
        let mut integers = Wiped::zeros(self.public.columns() * self.secret.slots.n);
        let mut rest = &mut integers[..];
        for part in [&p.top].into_iter().chain(&p.low) {
            let out = rest.split_off_mut(..part.len()).expect("p has A's columns");
            Kernels::selected().round(out, part, 1.0);
        }
        self.public.matrix.times_small(&integers, bound)
    }

    /// `G p_low`, by Horner's rule. Inside a scope.
    pub(super) fn gadget_image(&self, p: &Vector, bound: u64) -> Values {
        let (ring, n, k) = (
            self.ring(),
            self.secret.slots.n,
            self.gadget().digit_count(),
        );
        let (low, mut integers) = (p.low_polynomials(n), Wiped::zeros(self.rank() * n));
        let mut sum = Values::zero(ring, integers.len());
        for digit in (0..k).rev() {
            for row in 0..self.rank() {
                Kernels::selected().round(&mut integers[row * n..][..n], low[row * k + digit], 1.0);
            }
            sum.scale(&Scalar {
                size: &[self.gadget().base()],
                sign: 0,
            });
            sum.add(&Values::from_small(ring, &integers, bound));
        }
        sum
    }
}
