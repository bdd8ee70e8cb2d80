//! From a perturbation to a preimage: SampleG, then x = p + (T t; t).
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::output::Output;
use super::perturb::{Covariance, Vector};
use super::secret::sum_in_order;
use super::workers::{Purpose, TASK_STACK, bands, stream};
use super::{Trapdoor, Workers};
use crate::Error;
use crate::kernel::reals::{COLUMNS, Kernels};
use crate::kernel::wipe::scope;
use crate::ring::rows::runs;
use crate::ring::values::Values;
use crate::toolkit::buffers::Wiped;
use alloc::vec::Vec;

/// The values that one SampleG task takes, in blocks of `COLUMNS`.
const SPAN: usize = 4 * COLUMNS;

impl Trapdoor {
    /// Writes p + (T t; t), for a t from `sample_gadget`.
    pub(super) fn complete(
        &self,
        Vector { mut top, low }: Vector,
        t: &[Wiped<f64>],
        covariance: &Covariance,
        workers: Workers,
        mut out: impl Output,
    ) -> Result<(), Error> {
        let (kernels, secret, ring) = (Kernels::selected(), &self.secret, self.ring());
        let (n, k) = (ring.degree(), self.gadget().digit_count());
        let mut top_out = out.split_off(secret.rows(), n);
        let places = (0..self.rank()).flat_map(|row| (0..k).map(move |digit| (row, digit)));
        let tasks = bands(secret.columns.len()).zip(low);
        let tasks = tasks.map(|(band, low)| (out.split_off(band.len(), n), band, low));
        let t_t = workers.map(tasks, |_, (mut out, band, mut low)| {
            let (mut t_t, mut t_i, mut scratch) =
                (secret.zero_column(), Wiped::zeros(n), Wiped::zeros(n));
            for (i, (row, digit)) in places.clone().skip(band.start).take(band.len()).enumerate() {
                for run in runs(0..n, COLUMNS) {
                    let value = row * n + run.start;
                    let first = (value % SPAN / COLUMNS * k + digit) * COLUMNS + value % COLUMNS;
                    t_i[run.clone()].copy_from_slice(&t[value / SPAN][first..][..run.len()]);
                }
                secret.add_column_times(&mut t_t, band.start + i, &t_i, &mut scratch);
                kernels.add_scaled(&mut low[i * n..][..n], &t_i, 1.0);
            }
            out.append_rounded(ring, &low, covariance.bound);
            Ok(t_t)
        })?;
        scope::<TASK_STACK, _>(|| {
            let mut t_t = sum_in_order(t_t);
            secret.slots.inverse(&mut t_t);
            kernels.add_scaled(&mut top, &t_t, 1.0);
            top_out.append_rounded(ring, &top, covariance.bound);
        });
        Ok(())
    }

    /// t = SampleG(v), or SampleG(v - G p_low) if the covariance `is_narrow`. For each span of the
    /// `d n` values, it has k rows for each block.
    pub(super) fn sample_gadget(
        &self,
        v: &Values,
        p: &Vector,
        covariance: &Covariance,
        key: &[u8; 32],
        workers: Workers,
    ) -> Result<Vec<Wiped<f64>>, Error> {
        let (gadget, n, width) = (self.gadget(), self.ring().degree(), self.ring().width());
        let (k, low, words) = (
            gadget.digit_count(),
            p.low_polynomials(n),
            v.scratch_words(false),
        );
        workers.map(runs(0..v.len, SPAN), |task, span| {
            let stream = &mut stream(key, Purpose::Gadget, task);
            let mut t = Wiped::zeros(span.len().div_ceil(COLUMNS) * k * COLUMNS);
            for (i, block) in runs(span, COLUMNS).enumerate() {
                let digits = &mut t.as_chunks_mut().0[i * k..][..k];
                gadget.split_into_digits(
                    digits,
                    &words.lanes()[block.start * width..block.end * width],
                );
                // Below degree 64, a block has the coefficients of several rows.
                for run in runs(block, n).filter(|_| covariance.is_narrow) {
                    let (row, first) = (run.start >> n.ilog2(), run.start & (n - 1));
                    for (digit, p) in digits.iter_mut().zip(&low[row * k..]) {
                        let digit = &mut digit[run.start % COLUMNS..];
                        Kernels::selected().add_scaled(digit, &p[first..][..run.len()], -1.0);
                    }
                }
                gadget.sample_coset(digits, stream)?;
            }
            Ok(t)
        })
    }
}
