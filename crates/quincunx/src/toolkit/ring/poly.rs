//! An element as its coefficients, and its arithmetic.

use super::rows::Rows;
use super::{NttPoly, Ring, STACK};
use crate::Error;
use crate::kernel::ct::Mask;
use crate::kernel::wipe::scope;
use core::fmt;

/// An element of a [`Ring`], as its coefficients. It is wiped when dropped, and never printed.
///
/// `+`, `-` and `*` take elements. `*` and `*=` also take a scalar: an `i64`, or a
/// [`&Natural`](super::Natural). A left operand given by value lends its memory to the result.
///
/// `*=` and the `_in_place` and `assign_` methods do not allocate. Those that need scratch space (products
/// of `Poly`s, and transforms over several primes) reuse what the thread's first such call
/// allocated; without `std` they allocate it each time.
#[derive(Clone)]
pub struct Poly {
    pub(super) ring: Ring,
    pub(super) rows: Rows,
}

impl Poly {
    pub(super) fn zero(ring: &Ring) -> Self {
        Self {
            ring: ring.clone(),
            rows: Rows::zero(ring.0.basis.coefficient_lines),
        }
    }

    pub(super) fn scratch(ring: &Ring) -> Self {
        Self {
            ring: ring.clone(),
            rows: Rows::scratch(ring.0.basis.coefficient_lines),
        }
    }

    /// The ring that it belongs to.
    pub fn ring(&self) -> &Ring {
        &self.ring
    }

    /// Its transform.
    pub fn ntt(&self) -> NttPoly {
        let mut transformed = NttPoly::zero(&self.ring);
        transformed.load(self);
        transformed
    }

    /// Becomes the element that `transformed` stands for.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn assign_inverse_ntt(&mut self, transformed: &NttPoly) -> Result<(), Error> {
        self.ring.check_same(transformed.ring())?;
        transformed.store(self);
        Ok(())
    }

    /// `self += other`.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn add_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.ring.check_same(&other.ring)?;
        scope::<STACK, _>(|| match &self.ring.0.basis.word {
            Some(q) => q.add(&mut self.rows, &other.rows),
            None => self.update_wide(|ring, a, i| ring.wide().add(a, other.wide_coefficient(i))),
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
        scope::<STACK, _>(|| match &self.ring.0.basis.word {
            Some(q) => q.subtract(&mut self.rows, &other.rows),
            None => self
                .update_wide(|ring, a, i| ring.wide().subtract(a, other.wide_coefficient(i), !0)),
        });
        Ok(())
    }

    /// `self *= other`. To use one factor many times, multiply [`NttPoly`]s instead.
    ///
    /// # Errors
    ///
    /// If the rings differ.
    pub fn mul_in_place(&mut self, other: &Self) -> Result<(), Error> {
        self.ring.check_same(&other.ring)?;
        let mut product = NttPoly::scratch_of(self);
        product.mul_in_place(&NttPoly::scratch_of(other))?;
        product.store(self);
        Ok(())
    }

    /// Inside a scope.
    pub(super) fn scale_by_residue(&mut self, scalar: &[u64]) {
        if let Some(q) = &self.ring.0.basis.word {
            return q.scale(&mut self.rows, q.factor(scalar[0]), 0);
        }
        let multiplier = self.ring.wide().multiplier(scalar);
        self.update_wide(|ring, a, _| ring.wide().multiply(a, &multiplier));
    }

    /// `a[0] * b[0] + a[1] * b[1] + ...`, with one inverse transform.
    ///
    /// # Errors
    ///
    /// If the vectors are empty or differ in length, or the rings differ.
    pub fn inner_product(a: &[Self], b: &[Self]) -> Result<Self, Error> {
        let mut sum = NttPoly::zero(&first_of_pair(a, b)?.ring);
        for (a, b) in a.iter().zip(b) {
            sum.add_product_in_place(&NttPoly::scratch_of(a), &NttPoly::scratch_of(b))?;
        }
        Ok(sum.inverse_ntt())
    }

    /// f(x^k), where f is this element. `k = -1` gives the conjugate. `k` is taken to be public.
    ///
    /// # Errors
    ///
    /// If `k` is even, for then the map is no automorphism.
    pub fn automorphism(&self, k: i64) -> Result<Self, Error> {
        if k & 1 == 0 {
            return Err(Error::Parameter {
                cause: "an automorphism's exponent must be odd",
            });
        }
        let (negated, mut image) = (-self, self.ring.zero());
        let (n, sources) = (self.ring.degree(), [&self.rows, &negated.rows]);
        scope::<STACK, _>(|| match self.ring.0.basis.word.map(|q| q.width.bytes()) {
            Some(2) => permute::<u16>(&mut image.rows, sources, n, k, 1),
            Some(4) => permute::<u32>(&mut image.rows, sources, n, k, 1),
            Some(_) => permute::<u64>(&mut image.rows, sources, n, k, 1),
            None => permute::<u64>(&mut image.rows, sources, n, k, self.ring.wide().words()),
        });
        Ok(image)
    }

    /// Coefficient `i`, when `q` does not fit a lane.
    fn wide_coefficient(&self, i: usize) -> &[u64] {
        let width = self.ring.wide().words();
        &self.rows.lanes()[i * width..][..width]
    }

    fn update_wide(&mut self, update: impl Fn(&Ring, &mut [u64], usize)) {
        let width = self.ring.wide().words();
        for i in 0..self.ring.degree() {
            update(
                &self.ring,
                &mut self.rows.lanes_mut()[i * width..][..width],
                i,
            );
        }
    }

    /// The bytes of its coefficients, without the row's padding.
    fn live_bytes(&self) -> &[u8] {
        let each = self
            .ring
            .0
            .basis
            .word
            .map_or(8 * self.ring.wide().words(), |q| q.width.bytes());
        &self.rows.lanes()[..each * self.ring.degree()]
    }
}

/// Moves coefficient `i` to place `i k`, from the negated source where that passes x^n.
#[inline(always)]
fn permute<T: bytemuck::Pod>(
    image: &mut Rows,
    sources: [&Rows; 2],
    n: usize,
    k: i64,
    width: usize,
) {
    let (image, sources) = (image.lanes_mut::<T>(), sources.map(Rows::lanes::<T>));
    for i in 0..n {
        let power = i.wrapping_mul(k as usize);
        let source = &sources[usize::from(power & n != 0)][i * width..][..width];
        image[(power & (n - 1)) * width..][..width].copy_from_slice(source);
    }
}

/// The first entry of two vectors that have one length.
pub(super) fn first_of_pair<'a, T>(a: &'a [T], b: &[T]) -> Result<&'a T, Error> {
    Error::check_count("entries in the second vector", b.len(), a.len())?;
    a.first().ok_or(Error::Parameter {
        cause: "an inner product needs at least one pair of elements",
    })
}

/// In constant time; only the answer becomes public.
impl PartialEq for Poly {
    fn eq(&self, other: &Self) -> bool {
        self.ring == other.ring
            && scope::<STACK, _>(|| Mask::equal(self.live_bytes(), other.live_bytes()).declassify())
    }
}

impl Eq for Poly {}

impl fmt::Debug for Poly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Poly(n = {}, q = {}, ..)",
            self.ring.degree(),
            self.ring.modulus()
        )
    }
}
