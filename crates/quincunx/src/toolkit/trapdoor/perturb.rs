//! SampleP: an integer p whose covariance is what `(T t; t)` lacks of a sphere.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::integers::{Wide, round_at_eta};
use super::parameters::s1_squared_limit;
use super::secret::{Pair, sum_in_order};
use super::workers::{Purpose, TASK_STACK, bands, stream};
use super::{ETA, Trapdoor, Workers};
use crate::kernel::ct::declassify_bit;
use crate::kernel::reals::Kernels;
use crate::kernel::reals::functions::{sqrt, two_to};
use crate::kernel::wipe::scope;
use crate::sample::fill_normals;
use crate::toolkit::buffers::Wiped;
use crate::{Error, NttPoly, Poly};
use alloc::vec::Vec;

/// The square root of the covariance of y_top, given p_low.
pub struct Covariance {
    /// Three transformed polynomials: what multiplies w0 in y0, w1 in y0, and w1 in y1 (step 2).
    pub root: Wiped<f64>,
    /// The law of p_low, and what multiplies T p_low in y_top.
    pub low: Wide,
    pub pull: f64,
    /// Whether T p_low, and SampleG on digits as large as p, are exact in doubles.
    pub is_narrow: bool,
}

impl Covariance {
    /// From E, R and X, if T fits s. That bit is declassified: a key that fails is thrown away.
    pub fn new(gram: &[f64], sigma: f64, alpha: f64) -> Option<Self> {
        let (n, limit) = (gram.len() / 3, s1_squared_limit(sigma, alpha));
        let slots = n / 2;
        let slot = |j: usize| {
            (
                gram[j],
                gram[n + j],
                gram[2 * n + j],
                gram[2 * n + slots + j],
            )
        };
        // s1² is within the limit if the limit, less T T*, is positive semidefinite in every slot.
        let signs = (0..slots).map(slot).fold(0, |signs, (e, r, x_re, x_im)| {
            let determinant = (limit - e) * (limit - r) - (x_re * x_re + x_im * x_im);
            signs | (limit - e).to_bits() | (limit - r).to_bits() | determinant.to_bits()
        });
        if declassify_bit(signs >> 63 == 1) {
            return None;
        }

        let (s, alpha_squared) = (sigma * sigma - ETA * ETA, alpha * alpha);
        let low_variance = sigma * sigma - alpha_squared;
        let zeta = alpha_squared * sigma * sigma / low_variance;
        let mut root = Wiped::zeros(3 * n);
        for j in 0..slots {
            let (e, r, x_re, x_im) = slot(j);
            let root_d = sqrt(s - zeta * r);
            let scale = -zeta / root_d;
            let (b_re, b_im) = (scale * x_re, scale * x_im);
            root[j] = sqrt(s - zeta * e - (b_re * b_re + b_im * b_im));
            (root[n + j], root[n + slots + j], root[2 * n + j]) = (b_re, b_im, root_d);
        }
        // T p_low is near s1 s, and its FFT is off by less than 2^-45 of that. SampleG reaches 12 b s.
        let is_narrow = sigma * sqrt(limit).max(alpha) < two_to(42);
        Some(Self {
            root,
            low: Wide::new(sqrt(low_variance)),
            pull: -alpha_squared / low_variance,
            is_narrow,
        })
    }
}

/// `k + 2` integer polynomials.
pub struct Vector {
    pub top: Pair,
    pub low: Vec<Wiped<f64>>,
}

impl Vector {
    /// Polynomial `i`.
    pub fn polynomial(&self, i: usize) -> &[f64] {
        let n = self.top.len() / 2;
        if i < 2 {
            &self.top[i * n..][..n]
        } else {
            &self.low[i - 2]
        }
    }
}

/// A perturbation p, with all that can be computed before the target is known.
pub struct Perturbed {
    pub p: Vector,
    /// A p, less `g p_low` if the covariance `is_narrow`: SampleG then takes that from the digits.
    pub image: Poly,
}

impl Trapdoor {
    /// No coefficient of a perturbation or a preimage comes near this size.
    pub(super) fn coefficient_bound(&self) -> u64 {
        (15.0 * self.sigma()) as u64
    }

    pub(super) fn perturb(&self, key: &[u8; 32], workers: Workers) -> Result<Perturbed, Error> {
        let (kernels, secret, covariance) = (Kernels::selected(), &self.secret, &self.covariance);
        let n = secret.n;
        let parts = workers.map(bands(secret.k()), |band, columns| {
            let stream = &mut stream(key, Purpose::LowPerturbation, band);
            let (mut t_p, mut scratch) = (Wiped::zeros(2 * n), Wiped::zeros(n));
            let draw = |i: usize| {
                let mut row = Wiped::zeros(n);
                covariance.low.fill(&mut row, stream)?; // step 1
                secret.add_column_times(&mut t_p, i, &row, &mut scratch);
                Ok(row)
            };
            Ok((columns.map(draw).collect::<Result<Vec<_>, Error>>()?, t_p))
        })?;
        let (low, t_p): (Vec<_>, Vec<_>) = parts.into_iter().unzip();

        scope::<TASK_STACK, _>(|| {
            let stream = &mut stream(key, Purpose::TopPerturbation, 0);
            let [mut y, mut normals, mut w] = [(); 3].map(|()| Wiped::zeros(2 * n));
            fill_normals(&mut normals, 1.0, stream);
            for start in [0, n] {
                kernels.fft(&secret.fft, &mut w[start..], &normals[start..]);
            }
            for (entry, (into, from)) in [(0, 0), (0, n), (n, n)].into_iter().enumerate() {
                kernels.add_product(
                    &mut y[into..][..n],
                    &covariance.root[entry * n..],
                    &w[from..],
                    false,
                ); // step 2
            }
            let t_p = sum_in_order(t_p);
            kernels.add_scaled(&mut y, &t_p, covariance.pull);
            let mut top = secret.inverse_fft(y); // step 3
            round_at_eta(&mut top, stream); // step 4

            let p = Vector {
                top,
                low: low.into_iter().flatten().collect(),
            };
            let image = match covariance.is_narrow {
                true => self.image_without_low(&p, t_p),
                false => self.image(&p),
            };
            Ok(Perturbed { p, image })
        })
    }

    /// `A p - g p_low = [1, a] (p_top - T p_low)`, which takes one product modulo q in place of k.
    fn image_without_low(&self, p: &Vector, t_p: Pair) -> Poly {
        let (kernels, ring, n) = (Kernels::selected(), self.ring(), self.secret.n);
        let (mut difference, mut integers) = (self.secret.inverse_fft(t_p), Wiped::zeros(2 * n));
        kernels.add_scaled(&mut difference, &p.top, -1.0);
        kernels.round(&mut integers, &difference, -1.0);
        let mut product = ring.small_poly(&integers[n..], 1 << 50).ntt();
        product
            .mul_in_place(&self.public.transformed[0])
            .expect("there is one ring");
        (product.inverse_ntt() + ring.small_poly(&integers[..n], 1 << 50))
            .expect("there is one ring")
    }

    /// A p.
    fn image(&self, p: &Vector) -> Poly {
        let mut integers = Wiped::zeros(self.secret.n);
        let load = |i: usize, p_hat: &mut NttPoly| {
            Kernels::selected().round(&mut integers, p.polynomial(i + 1), 1.0);
            p_hat.assign_small(&integers, self.coefficient_bound());
            Ok(())
        };
        (self.public.sum_of_products(load) + self.to_poly(p.polynomial(0)))
            .expect("there is one ring")
    }

    pub(super) fn to_poly(&self, coefficients: &[f64]) -> Poly {
        let mut integers = Wiped::zeros(coefficients.len());
        Kernels::selected().round(&mut integers, coefficients, 1.0);
        self.ring().small_poly(&integers, self.coefficient_bound())
    }
}
