//! A matrix times a vector that is used once, and so is never held whole as a transform.

use super::product::{entry_lines, line_of};
use super::{Matrix, Shape};
use crate::kernel::residues::{Line, Plan, Terms};
use crate::kernel::wipe::scope;
use crate::ring::STACK;
use crate::ring::rows::{Rows, runs};
use crate::ring::values::Values;
use crate::toolkit::workers::Workers;
use crate::{Error, Poly};

/// The terms that are summed before a reduction.
const TERMS: usize = 16;

/// The caller has matched the lengths. A vector counts as a row.
impl Matrix {
    /// Times the vector with these coefficients, which are at most `bound` in size. `bound` is public.
    pub(crate) fn times_small(&self, small: &[i64], bound: u64) -> Result<Values, Error> {
        let (ring, n) = (self.ring(), self.ring().degree());
        if !self.can_stream() || bound >= ring.basis().primes()[0].q {
            return self.times_values(Values::from_small(ring, small, bound));
        }
        self.times_terms(|term, _, plan, out| {
            plan.modulus.lift(out, &small[term * n..][..n]);
            plan.forward(out, None);
        })
    }

    pub(crate) fn times_elements(&self, x: &[Poly]) -> Result<Values, Error> {
        x.iter()
            .try_for_each(|x| self.ring().check_same(x.ring()))?;
        if !self.can_stream() {
            let x = Self::from_entries(self.ring(), x.len(), x)?;
            return self.product(&x).map(Self::into_values);
        }
        self.times_terms(|term, prime, plan, out| plan.forward(out, Some(x[term].0.plane(prime))))
    }

    pub(crate) fn times_values(&self, x: Values) -> Result<Values, Error> {
        let x = Self::new(x, Shape::Vector(self.shape.as_row().1));
        self.product(&x).map(Self::into_values)
    }

    /// Of a product, which nothing else holds.
    fn into_values(self) -> Values {
        let store = alloc::sync::Arc::into_inner(self.store);
        store.expect("a product is not shared").values
    }

    fn can_stream(&self) -> bool {
        self.ring().basis().auxiliary.is_none() && line_of(&self.store.values, 1).is_some()
    }

    /// `load(term, prime, its plan, ·)` transforms. Going prime by prime keeps the twiddles in the cache.
    fn times_terms(
        &self,
        load: impl Fn(usize, usize, &Plan, &mut [Line]),
    ) -> Result<Values, Error> {
        self.check_transform()?;
        let (ring, rows, transform) = (
            self.ring(),
            self.vectors(false),
            self.transform(Workers::One),
        );
        let (basis, lines, [outer, inner]) = (ring.basis(), entry_lines(ring), rows.steps);
        // An odd stride spreads the terms over the cache's sets.
        let (len, stride) = (basis.row_lines, basis.row_lines | 1);
        let mut x_hats = Rows::scratch(TERMS.min(rows.len) * stride);
        let mut product = Values::scratch(ring, rows.count * ring.degree());
        scope::<STACK, _>(|| {
            for (prime, (plan, place)) in basis.rows().enumerate() {
                let sums = product.plane_mut(prime);
                for terms in runs(0..rows.len, TERMS) {
                    for (t, term) in terms.clone().enumerate() {
                        load(term, prime, plan, &mut x_hats[t * stride..][..len]);
                    }
                    let x = Terms {
                        lines: &x_hats,
                        stride,
                    };
                    for i in 0..rows.count {
                        let first = (i * outer + terms.start * inner) * lines + place.start;
                        let a = Terms {
                            lines: &transform[first..],
                            stride: inner * lines,
                        };
                        basis.primes()[prime].dot(&mut sums[i * len..][..len], &a, &x, terms.len());
                    }
                }
                (0..rows.count).for_each(|i| plan.inverse(&mut sums[i * len..][..len], None));
            }
        });
        Ok(product)
    }
}
