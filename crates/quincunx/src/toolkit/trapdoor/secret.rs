//! T, kept as its FFT, and products with it.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::Workers;
use super::gram::Triangle;
use super::slots::Slots;
use crate::Error;
use crate::kernel::reals::Kernels;
use crate::kernel::wipe::scope;
use crate::toolkit::buffers::Wiped;
use alloc::{vec, vec::Vec};

pub struct Secret {
    pub slots: Slots,
    /// The transforms in each column.
    pub columns: Vec<Wiped<f64>>,
    pub gram: Triangle,
}

/// The transforms of one column's coefficients. Inside a scope.
pub fn transform(slots: &Slots, column: &[i64], scratch: &mut [f64]) -> Wiped<f64> {
    let mut transforms = Wiped::zeros(column.len());
    Kernels::selected().to_reals(scratch, column);
    slots.forward(&mut transforms, scratch);
    transforms
}

impl Secret {
    pub fn new(
        slots: Slots,
        columns: Vec<Wiped<f64>>,
        rows: usize,
        workers: Workers,
    ) -> Result<Self, Error> {
        let gram = Triangle::gram(&slots, &columns, rows, workers)?;
        Ok(Self {
            slots,
            columns,
            gram,
        })
    }

    pub fn rows(&self) -> usize {
        self.gram.rows
    }

    /// Zeros for each row.
    pub fn zero_column(&self) -> Wiped<f64> {
        Wiped::zeros(self.rows() * self.slots.n)
    }

    /// Adds column `i` times `polynomial` to the transforms in `sum`.
    pub fn add_column_times(
        &self,
        sum: &mut [f64],
        i: usize,
        polynomial: &[f64],
        scratch: &mut [f64],
    ) {
        self.slots.forward(scratch, polynomial);
        self.slots
            .add_product(sum, &self.columns[i], scratch, false);
    }

    /// Row by row. The FFT's error is far below a half, so rounding restores them.
    pub fn coefficients(&self) -> Vec<i64> {
        let (n, width) = (self.slots.n, self.columns.len());
        let mut all = vec![0; self.rows() * width * n];
        scope::<{ super::workers::TASK_STACK }, _>(|| {
            for (i, column) in self.columns.iter().enumerate() {
                let mut column = column.clone();
                self.slots.inverse(&mut column);
                for row in 0..self.rows() {
                    let out = &mut all[(row * width + i) * n..][..n];
                    Kernels::selected().round(out, &column[row * n..], 1.0);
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
    sum.expect("T has a column")
}
