//! An element as its transform, and its arithmetic.

use super::basis::HEADROOM;
use super::poly::first_of_pair;
use super::rows::Rows;
use super::values::{Scalar, Values};
use super::{Poly, Ring, STACK, WIDE_STACK};
use crate::Error;
use crate::kernel::residues::{Line, Modulus};
use crate::kernel::wipe::scope;
use core::{fmt, ops::Range};

/// An element of a [`Ring`], transformed so that it multiplies in linear time.
///
/// It has the operators and the in-place methods of [`Poly`], and obeys the ring's laws under every
/// [`Method`](super::Method). Its contents are private, and differ between back ends. It is wiped
/// when dropped, and never printed.
///
/// ```
/// use quincunx::{NttPoly, Ring};
///
/// let ring = Ring::new(2, 1 << 32)?;
/// let (a, s) = (ring.poly(&[3, -1])?, ring.poly(&[0, 2])?);
/// let (mut product, mut result) = (a.ntt(), ring.zero());
/// product.mul_in_place(&s.ntt())?;
/// result.assign_inverse_ntt(&product)?;
/// assert_eq!(result.coefficients(), [2, 6]);
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone)]
pub struct NttPoly {
    ring: Ring,
    pub(super) rows: Rows,
    bound: Bound,
}

/// Over auxiliary primes, the rows stand for integers that are not yet reduced modulo `q`. They are
/// at most `multiple` times `q` in size, or times `n q^2` once there has been a product.
#[derive(Clone, Copy)]
struct Bound {
    multiple: u64,
    has_product: bool,
}

impl Bound {
    const FRESH: Self = Self {
        multiple: 1,
        has_product: false,
    };

    fn plus(self, other: Self) -> Self {
        Self {
            multiple: self.multiple + other.multiple,
            has_product: self.has_product | other.has_product,
        }
    }

    fn times(self, other: Self) -> Self {
        Self {
            multiple: self.multiple * other.multiple,
            has_product: true,
        }
    }

    /// Whether a product of two such factors stays within the headroom.
    fn can_multiply(self) -> bool {
        !self.has_product && self.multiple * self.multiple <= HEADROOM
    }
}

impl NttPoly {
    pub(crate) fn zero(ring: &Ring) -> Self {
        Self {
            ring: ring.clone(),
            rows: Rows::zero(ring.basis().transformed_lines()),
            bound: Bound::FRESH,
        }
    }

    /// The transform of `poly`, for use within one operation.
    pub(super) fn scratch_of(poly: &Poly) -> Self {
        let rows = Rows::scratch(poly.ring().basis().transformed_lines());
        let mut transformed = Self {
            ring: poly.ring().clone(),
            rows,
            bound: Bound::FRESH,
        };
        transformed.load(poly);
        transformed
    }

    /// The ring that it belongs to.
    pub fn ring(&self) -> &Ring {
        &self.ring
    }

    /// The element that it stands for.
    pub fn inverse_ntt(&self) -> Poly {
        let mut poly = self.ring.zero();
        self.store(&mut poly);
        poly
    }

    /// Becomes the transform of `poly`.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn assign_ntt(&mut self, poly: &Poly) -> Result<(), Error> {
        self.ring.check_same(poly.ring())?;
        self.load(poly);
        Ok(())
    }

    /// Becomes the transform of integers that are at most `bound` in size. `bound` is public.
    pub(crate) fn assign_small(&mut self, coefficients: &[i64], bound: u64) {
        let basis = self.ring.basis();
        if bound >= basis.primes()[0].q || basis.planes.first().is_some_and(|q| bound >= q.q) {
            return self.load(&self.ring.small_poly(coefficients, bound));
        }
        scope::<STACK, _>(|| {
            for (plan, place) in basis.rows() {
                plan.modulus
                    .lift(&mut self.rows[place.clone()], coefficients);
                plan.forward(&mut self.rows[place], None);
            }
        });
        self.bound = Bound::FRESH;
    }

    pub(super) fn zero_with_its_bound(&self) -> Self {
        Self {
            bound: self.bound,
            ..Self::zero(&self.ring)
        }
    }

    #[inline]
    pub(super) fn load(&mut self, Poly(values): &Poly) {
        scope::<STACK, _>(|| {
            self.ring
                .basis()
                .forward(&mut self.rows, &values.rows, values.stride, values.len)
        });
        self.bound = Bound::FRESH;
    }

    #[inline]
    pub(super) fn store(&self, poly: &mut Poly) {
        let basis = self.ring.basis();
        scope::<STACK, _>(|| {
            if basis.auxiliary.is_none() {
                return basis.inverse(&mut poly.0.rows, poly.0.stride, &self.rows);
            }
            let mut rows = Rows::scratch(self.rows.len());
            rows.copy_from_slice(&self.rows);
            poly.0.assign_inverse(&mut rows);
        });
    }

    /// [`store`](Self::store), which may overwrite the transform.
    pub(super) fn drain(&mut self, poly: &mut Poly) {
        scope::<STACK, _>(|| poly.0.assign_inverse(&mut self.rows));
    }

    pub(super) fn sum(&self, other: &Self) -> Result<Self, Error> {
        self.ring.check_same(&other.ring)?;
        let mut sum = Self::zero(&self.ring);
        sum.update(self.bound.plus(other.bound), |q, row, place| {
            q.add_into(row, &self.rows[place.clone()], &other.rows[place])
        });
        Ok(sum)
    }

    pub(super) fn difference(&self, other: &Self) -> Result<Self, Error> {
        self.clone() - other
    }

    pub(super) fn product(&self, other: &Self) -> Result<Self, Error> {
        self.clone() * other
    }

    /// `self += other`.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn add_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.ring.check_same(&other.ring)?;
        self.update(self.bound.plus(other.bound), |q, row, place| {
            q.add(row, &other.rows[place])
        });
        Ok(())
    }

    /// `self -= other`.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn sub_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.ring.check_same(&other.ring)?;
        self.update(self.bound.plus(other.bound), |q, row, place| {
            q.subtract(row, &other.rows[place])
        });
        Ok(())
    }

    /// `self *= other`.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn mul_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.ring.check_same(&other.ring)?;
        if !self.bound.can_multiply() {
            self.reduce();
        }
        let reduced = other.reduced_for_product();
        let other = reduced.as_ref().unwrap_or(other);
        self.update(self.bound.times(other.bound), |q, row, place| {
            q.multiply(row, &other.rows[place])
        });
        Ok(())
    }

    /// `self += a * b`.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn add_product_in_place(&mut self, a: &Self, b: &Self) -> Result<(), Error> {
        self.ring.check_same(&a.ring)?;
        self.ring.check_same(&b.ring)?;
        let reduced = (a.reduced_for_product(), b.reduced_for_product());
        let (a, b) = (
            reduced.0.as_ref().unwrap_or(a),
            reduced.1.as_ref().unwrap_or(b),
        );
        self.update(self.bound.plus(a.bound.times(b.bound)), |q, row, place| {
            q.add_product(row, &a.rows[place.clone()], &b.rows[place]);
        });
        Ok(())
    }

    pub(super) fn scale(&mut self, scalar: &Scalar) {
        let scale = |this: &mut Self, scalar: &Scalar| {
            this.update(this.bound.times(Bound::FRESH), |q, row, _| {
                q.scale(row, q.factor(scalar.modulo(q)), 0)
            });
        };
        if self.ring.basis().auxiliary.is_none() {
            return scale(self, scalar);
        }
        if self.bound.has_product {
            self.reduce();
        }
        scope::<WIDE_STACK, _>(|| {
            let residue = scalar.residue(&self.ring);
            scale(
                self,
                &Scalar {
                    size: &residue[..self.ring.width()],
                    sign: 0,
                },
            );
        });
    }

    pub(super) fn negated(&self) -> Self {
        let mut negated = Self::zero(&self.ring);
        negated.update(self.bound, |q, row, place| {
            q.subtract(row, &self.rows[place])
        });
        negated
    }

    /// `a[0] * b[0] + a[1] * b[1] + ...`.
    ///
    /// # Errors
    ///
    /// If the vectors are empty or differ in length, or the rings differ.
    pub fn inner_product(a: &[Self], b: &[Self]) -> Result<Self, Error> {
        let mut sum = Self::zero(&first_of_pair(a, b)?.ring);
        for (a, b) in a.iter().zip(b) {
            sum.add_product_in_place(a, b)?;
        }
        Ok(sum)
    }

    /// Runs `kernel` on each row. `bound` is the result's, and at most twice the headroom.
    #[inline]
    fn update(&mut self, bound: Bound, kernel: impl Fn(&Modulus, &mut [Line], Range<usize>)) {
        let basis = self.ring.basis();
        scope::<STACK, _>(|| {
            for (plan, place) in basis.rows() {
                kernel(&plan.modulus, &mut self.rows[place.clone()], place);
            }
        });
        if basis.auxiliary.is_some() {
            self.bound = bound;
            if bound.multiple > HEADROOM {
                self.reduce();
            }
        }
    }

    /// Reduces the integers that it stands for modulo `q`.
    fn reduce(&mut self) {
        let mut poly = Poly(Values::scratch(&self.ring, self.ring.degree()));
        self.drain(&mut poly);
        self.load(&poly);
    }

    /// A reduced copy, if it is too large to multiply as it is.
    fn reduced_for_product(&self) -> Option<Self> {
        (!self.bound.can_multiply()).then(|| {
            let mut copy = Self {
                ring: self.ring.clone(),
                rows: Rows::scratch(self.rows.len()),
                ..*self
            };
            copy.rows.copy_from_slice(&self.rows);
            copy.reduce();
            copy
        })
    }
}

impl Values {
    /// Becomes the element whose transform is `rows`, which it may overwrite. Inside a scope.
    pub fn assign_inverse(&mut self, rows: &mut [Line]) {
        let basis = self.ring.basis();
        if basis.auxiliary.is_none() {
            return basis.inverse(&mut self.rows, self.stride, rows);
        }
        basis
            .rows()
            .for_each(|(plan, place)| plan.inverse(&mut rows[place], None));
        let Some(quotient) = &self.ring.0.quotient else {
            return basis.join(&mut self.rows, rows, basis.row_lines, self.len);
        };
        let mut full = Self::scratch(&quotient.carrier, 2 * self.len);
        basis.join(&mut full.rows, rows, basis.row_lines, full.len);
        *self = quotient.fold(&self.ring, &full);
    }
}

/// In constant time; only the answer becomes public.
impl PartialEq for NttPoly {
    fn eq(&self, other: &Self) -> bool {
        self.ring == other.ring && self.inverse_ntt() == other.inverse_ntt()
    }
}

impl Eq for NttPoly {}

impl fmt::Debug for NttPoly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "NttPoly(n = {}, q = {}, ..)",
            self.ring.degree(),
            self.ring.modulus()
        )
    }
}
