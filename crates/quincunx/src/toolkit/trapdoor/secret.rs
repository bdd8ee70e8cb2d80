//! T = (e; r), kept as its FFT, and products with it.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use crate::kernel::reals::{Fft, Kernels};
use crate::kernel::wipe::scope;
use crate::toolkit::buffers::Wiped;
use alloc::{vec, vec::Vec};

/// Two polynomials, or their transforms, joined.
pub type Pair = Wiped<f64>;

pub struct Secret {
    pub fft: Fft,
    pub n: usize,
    /// The transforms of e_i and r_i, for each i.
    pub columns: Vec<Pair>,
}

impl Secret {
    pub fn k(&self) -> usize {
        self.columns.len()
    }

    /// Adds column `i` times `polynomial` to the transforms in `sum`.
    pub fn add_column_times(
        &self,
        sum: &mut Pair,
        i: usize,
        polynomial: &[f64],
        scratch: &mut [f64],
    ) {
        let kernels = Kernels::selected();
        kernels.fft(&self.fft, scratch, polynomial);
        for start in [0, self.n] {
            kernels.add_product(
                &mut sum[start..][..self.n],
                &self.columns[i][start..],
                scratch,
                false,
            );
        }
    }

    /// From both transforms to both polynomials.
    pub fn inverse_fft(&self, mut pair: Pair) -> Pair {
        for start in [0, self.n] {
            Kernels::selected().inverse_fft(&self.fft, &mut pair[start..]);
        }
        pair
    }

    /// All of e, then all of r. The FFT's error is far below a half, so rounding restores them.
    pub fn coefficients(&self) -> Vec<i64> {
        let (n, k) = (self.n, self.k());
        let mut all = vec![0; 2 * k * n];
        scope::<{ super::workers::TASK_STACK }, _>(|| {
            for (i, column) in self.columns.iter().enumerate() {
                let column = self.inverse_fft(column.clone());
                for row in 0..2 {
                    Kernels::selected().round(
                        &mut all[(row * k + i) * n..][..n],
                        &column[row * n..],
                        1.0,
                    );
                }
            }
        });
        all
    }
}

/// The sum of buffers of one length, taken in order so that threads cannot change its rounding.
pub fn sum_in_order(parts: impl IntoIterator<Item = Wiped<f64>>) -> Wiped<f64> {
    let sum = parts.into_iter().reduce(|mut sum, part| {
        Kernels::selected().add_scaled(&mut sum, &part, 1.0);
        sum
    });
    sum.expect("k is at least 1")
}
