//! T T* in each slot, and the Cholesky factors that follow from it.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::Workers;
use super::slots::Slots;
use super::workers::bands;
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::reals::Kernels;
use crate::kernel::reals::functions::{sqrt, two_to};
use crate::ring::rows::runs;
use crate::toolkit::buffers::Wiped;
use core::ops::Range;

/// The transforms on and above the diagonal of a square matrix, column by column.
pub struct Triangle {
    pub entries: Wiped<f64>,
    pub rows: usize,
    n: usize,
}

/// Where column `c` lies, for transforms of `n` doubles.
fn place(c: usize, n: usize) -> Range<usize> {
    c * (c + 1) / 2 * n..(c + 1) * (c + 2) / 2 * n
}

impl Triangle {
    /// T T*, from the transformed columns of T.
    pub fn gram(
        slots: &Slots,
        t: &[Wiped<f64>],
        rows: usize,
        workers: Workers,
    ) -> Result<Self, Error> {
        let n = slots.n;
        let mut entries = Wiped::zeros(place(rows, n).start);
        let mut rest = &mut entries[..];
        // Narrow columns share a pass over T.
        let tasks = runs(0..rows, (32 >> n.ilog2()).max(2)).map(|group| {
            let len = place(group.end, n).start - place(group.start, n).start;
            (
                group,
                rest.split_off_mut(..len)
                    .expect("each column has its place"),
            )
        });
        workers.map(tasks, |_, (group, sum)| {
            let mut part = Wiped::zeros(sum.len());
            for band in bands(t.len()) {
                for t in &t[band] {
                    let mut rest = &mut part[..];
                    for c in group.clone() {
                        let column = rest.split_off_mut(..(c + 1) * n).expect("it has its place");
                        slots.add_product(column, t, &t[c * n..], true);
                    }
                }
                Kernels::selected().add_scaled(sum, &part, 1.0);
                part.fill(0.0);
            }
            Ok(())
        })?;
        Ok(Self { entries, rows, n })
    }

    pub fn column(&self, c: usize) -> &[f64] {
        &self.entries[place(c, self.n)]
    }

    /// Whether no eigenvalue in any slot is over `limit`. That becomes public. Inside a scope.
    pub fn is_within(&self, slots: &Slots, limit: f64) -> bool {
        let signs = match (self.rows, self.n) {
            (2, 2..) => self.signs_of_minors(limit),
            _ => self.cholesky(slots, limit, 1.0).1,
        };
        !declassify_bit(signs >> 63 == 1)
    }

    /// Of the limit, less a 2 by 2 matrix. It could round otherwise than the pivots do.
    fn signs_of_minors(&self, limit: f64) -> u64 {
        let (gram, n) = (&self.entries, self.n);
        (0..n / 2).fold(0, |signs, j| {
            let (e, r) = (limit - gram[j], limit - gram[2 * n + j]);
            let (x_re, x_im) = (gram[n + j], gram[n + n / 2 + j]);
            let determinant = e * r - (x_re * x_re + x_im * x_im);
            signs | e.to_bits() | r.to_bits() | determinant.to_bits()
        })
    }

    /// The upper triangular U with `U U* = diagonal I - scale self`, and a word whose top bit is set
    /// if there is none. Inside a scope.
    pub fn cholesky(&self, slots: &Slots, diagonal: f64, scale: f64) -> (Self, u64) {
        let (n, count, mut signs) = (self.n, slots.count(), 0);
        let (mut entries, mut factor) = (self.entries.clone(), Wiped::<f64>::zeros(n));
        // The entries above the diagonal keep their own scale until their column's turn.
        for c in 0..self.rows {
            for x in &mut entries[place(c, n).end - n..][..count] {
                *x = diagonal - scale * *x;
            }
        }
        for c in (0..self.rows).rev() {
            let (before, column) = entries[..place(c, n).end].split_at_mut(place(c, n).start);
            let (above, pivot) = column.split_at_mut(c * n);
            for (pivot, factor) in pivot[..count].iter_mut().zip(&mut *factor) {
                // A zero counts as negative, since what it divides could hide a later sign.
                signs |= (*pivot - two_to(-200)).to_bits();
                *pivot = sqrt(pivot.abs());
                *factor = -scale / *pivot;
            }
            pivot[count..].fill(0.0);
            for part in runs(0..above.len(), count) {
                above[part]
                    .iter_mut()
                    .zip(&*factor)
                    .for_each(|(x, factor)| *x *= factor);
            }
            for r in 0..c {
                let (entry, (off, on)) = (
                    &above[r * n..][..n],
                    before[place(r, n)].split_at_mut(r * n),
                );
                assign_scaled(&mut factor, entry, 1.0 / scale);
                slots.add_product(off, above, &factor, true);
                assign_scaled(&mut factor, entry, -1.0);
                slots.add_product(on, &factor, entry, true);
            }
        }
        (Self { entries, ..*self }, signs)
    }
}

fn assign_scaled(out: &mut [f64], values: &[f64], scale: f64) {
    out.iter_mut()
        .zip(values)
        .for_each(|(out, x)| *out = x * scale);
}
