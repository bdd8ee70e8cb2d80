//! T, and its geometry.

use super::ETA;
use super::fourier::{Values, adjoint, inner_product, inverse, reals, transform_each};
use num_complex::Complex64;

/// A matrix of polynomials. A ring's trapdoor has the two rows e and r.
#[derive(Clone)]
pub struct Secret {
    pub(super) n: usize,
    pub(super) rows: Vec<Vec<Values>>,
}

impl Secret {
    /// From its coefficients, row by row.
    pub fn new(coefficients: &[i64], rows: usize, n: usize) -> Self {
        let rows = coefficients.chunks(coefficients.len() / rows);
        Self {
            n,
            rows: rows.map(|row| transform_each(&reals(row), n)).collect(),
        }
    }

    /// The s at which `α⁴ (s1(T)² + 1) = s² (α² - η²)`.
    pub fn least_sigma(&self, alpha: f64) -> f64 {
        let gram = |slot: usize| {
            let entry = |a: &[Values], b: &[Values]| {
                a.iter().zip(b).map(|(a, b)| a[slot] * b[slot].conj()).sum()
            };
            let pairs = self
                .rows
                .iter()
                .flat_map(|a| self.rows.iter().map(move |b| entry(a, b)));
            largest_eigenvalue(pairs.collect(), self.rows.len())
        };
        // The other slots are the conjugates of these.
        let s1_squared = (0..self.n.div_ceil(2)).map(gram).fold(0.0, f64::max);
        alpha * alpha * ((s1_squared + 1.0) / (alpha * alpha - ETA * ETA)).sqrt()
    }

    /// The entries 00, 01 and 11 of T T*.
    pub(super) fn gram(&self) -> [Values; 3] {
        [(0, 0), (0, 1), (1, 1)].map(|(i, j)| {
            let adjoints: Vec<_> = self.rows[j].iter().map(|f| adjoint(f)).collect();
            inner_product(&self.rows[i], &adjoints)
        })
    }

    /// Its first two rows times `k` polynomials.
    pub(super) fn times(&self, low: &[f64]) -> [Vec<f64>; 2] {
        let low = transform_each(low, self.n);
        [0, 1].map(|row| inverse(&inner_product(&self.rows[row], &low)))
    }

    /// T* times a polynomial for each row.
    pub(super) fn adjoint_times(&self, top: &[f64]) -> Vec<f64> {
        let top = transform_each(top, self.n);
        let column = |i: usize| Vec::from_iter(self.rows.iter().map(|row| adjoint(&row[i])));
        (0..self.rows[0].len())
            .flat_map(|i| inverse(&inner_product(&column(i), &top)))
            .collect()
    }
}

/// Of a positive semidefinite matrix, as the 2^26-th root of the trace of that power.
fn largest_eigenvalue(mut matrix: Vec<Complex64>, size: usize) -> f64 {
    let (mut logarithm, mut square) = (0.0, matrix.clone());
    for squarings in 0..=26 {
        let trace: f64 = (0..size).map(|i| matrix[i * size + i].re).sum();
        if trace == 0.0 {
            return 0.0;
        }
        logarithm += trace.ln() / f64::from(1 << squarings);
        for (place, entry) in square.iter_mut().enumerate() {
            let terms = (0..size)
                .map(|t| matrix[place / size * size + t] * matrix[t * size + place % size]);
            *entry = terms.sum::<Complex64>() / (trace * trace);
        }
        std::mem::swap(&mut matrix, &mut square);
    }
    logarithm.exp()
}
