//! The public row A.

use super::Gadget;
use crate::{Error, NttPoly, Poly, Ring};
use alloc::vec::Vec;
use core::fmt;

/// A = \[1, a, b^i - (a r_i + e_i)\], with the base b and the deviation s of its preimages.
#[derive(Clone)]
pub struct PublicRow {
    pub(super) gadget: Gadget,
    pub(super) sigma: f64,
    /// The `k + 1` elements after the first.
    pub(super) transformed: Vec<NttPoly>,
}

impl PublicRow {
    /// From the `k + 1` elements after the first, which the caller has counted.
    pub(crate) fn new(gadget: Gadget, sigma: f64, elements: &[Poly]) -> Self {
        Self {
            gadget,
            sigma,
            transformed: elements.iter().map(Poly::ntt).collect(),
        }
    }

    /// The ring of its elements.
    pub fn ring(&self) -> &Ring {
        self.transformed[0].ring()
    }

    /// The gadget, which gives b and k.
    pub fn gadget(&self) -> &Gadget {
        &self.gadget
    }

    /// s: the deviation of each coefficient of a preimage.
    pub fn sigma(&self) -> f64 {
        self.sigma
    }

    /// Its `k + 2` elements. The first is 1.
    pub fn elements(&self) -> Vec<Poly> {
        let rest = self.transformed.iter().map(NttPoly::inverse_ntt);
        core::iter::once(self.ring().one()).chain(rest).collect()
    }

    /// A x. **This does not check that x is short**, and anyone can find a long x for any target.
    ///
    /// # Errors
    ///
    /// If `x` is not `k + 2` elements of the ring.
    pub fn apply(&self, x: &[Poly]) -> Result<Poly, Error> {
        Error::check_count("ring elements in x", x.len(), self.transformed.len() + 1)?;
        if self.ring().basis().auxiliary.is_none() {
            return NttPoly::inner_product_with(&self.transformed, &x[1..])? + &x[0];
        }
        self.sum_of_products(|i, x_hat| x_hat.assign_ntt(&x[i + 1]))? + &x[0]
    }

    /// `A_1 x_1 + ... + A_(k+1) x_(k+1)`, where `load(i, ·)` gives x_(i+1).
    pub(crate) fn sum_of_products(
        &self,
        mut load: impl FnMut(usize, &mut NttPoly) -> Result<(), Error>,
    ) -> Result<Poly, Error> {
        let (mut sum, mut x_hat) = (NttPoly::zero(self.ring()), NttPoly::zero(self.ring()));
        for (i, a_hat) in self.transformed.iter().enumerate() {
            load(i, &mut x_hat)?;
            sum.add_product_in_place(a_hat, &x_hat)?;
        }
        Ok(sum.inverse_ntt())
    }

    /// The transforms of the `k + 1` elements after the first.
    pub(crate) fn transformed(&self) -> &[NttPoly] {
        &self.transformed
    }
}

impl PartialEq for PublicRow {
    fn eq(&self, other: &Self) -> bool {
        (self.gadget.base(), self.sigma, &self.transformed)
            == (other.gadget.base(), other.sigma, &other.transformed)
    }
}

/// s is never NaN.
impl Eq for PublicRow {}

impl fmt::Debug for PublicRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = f.debug_struct("PublicRow");
        row.field("n", &self.ring().degree())
            .field("gadget", &self.gadget)
            .field("sigma", &self.sigma)
            .finish()
    }
}
