//! A list of integers modulo `q`: the coefficients of an element, or of all of a matrix.

use super::rows::Rows;
use super::wide::{Number, mask};
use super::{Ring, STACK, WIDE_STACK};
use crate::kernel::ct::Mask;
use crate::kernel::residues::{Line, Modulus};
use crate::kernel::wipe::scope;
use core::ops::Range;

/// The two operands of each method have one ring and one length, which the caller has checked.
#[derive(Clone)]
pub struct Values {
    pub ring: Ring,
    pub len: usize,
    /// The lines in each plane, or in all the words.
    pub stride: usize,
    pub rows: Rows,
}

/// An integer of any size.
pub struct Scalar<'a> {
    pub size: &'a [u64],
    /// All ones if it is negative.
    pub sign: u64,
}

impl Scalar<'_> {
    /// Inside a scope.
    pub fn of<R>(value: i64, work: impl FnOnce(&Scalar) -> R) -> R {
        let sign = mask(value as u64 >> 63);
        work(&Scalar {
            size: &[(value as u64 ^ sign).wrapping_sub(sign)],
            sign,
        })
    }

    pub fn modulo(&self, q: &Modulus) -> u64 {
        let size = q.reduce(self.size);
        q.difference(size & !self.sign, size & self.sign)
    }

    /// Its residue, in a ring of auxiliary primes.
    pub fn residue(&self, ring: &Ring) -> Number {
        let (mut sum, mut term): (Number, Number) = ([0; _], [0; _]);
        if let [q] = &ring.basis().planes[..] {
            sum[0] = self.modulo(q);
            return sum;
        }
        let (q, live) = (ring.basis().wide(), ..ring.width());
        for (&word, weight) in self.size.iter().zip(q.weights(&[1])) {
            q.combine(&mut term[live], [word], &[weight]);
            q.subtract(&mut sum[live], &term, self.sign);
            term.iter_mut().for_each(|word| *word &= !self.sign);
            q.add(&mut sum[live], &term);
        }
        sum
    }
}

impl Values {
    pub fn zero(ring: &Ring, len: usize) -> Self {
        Self::with(
            ring,
            len,
            if len > ring.degree() {
                Rows::of_matrix
            } else {
                Rows::zero
            },
        )
    }

    /// For use within one operation.
    pub fn scratch(ring: &Ring, len: usize) -> Self {
        Self::with(ring, len, Rows::scratch)
    }

    #[inline]
    fn with(ring: &Ring, len: usize, zeros: fn(usize) -> Rows) -> Self {
        let basis = ring.basis();
        let stride = (len * basis.step()).div_ceil(size_of::<Line>());
        Self {
            ring: ring.clone(),
            len,
            stride,
            rows: zeros(basis.planes.len().max(1) * stride),
        }
    }

    #[inline]
    pub fn plane(&self, i: usize) -> &[Line] {
        &self.rows[i * self.stride..][..self.stride]
    }

    #[inline]
    pub fn plane_mut(&mut self, i: usize) -> &mut [Line] {
        &mut self.rows[i * self.stride..][..self.stride]
    }

    /// Runs `kernel` on each plane, given its number.
    #[inline]
    pub fn update_planes(&mut self, kernel: impl Fn(&Modulus, &mut [Line], usize)) {
        for (i, q) in self.ring.basis().planes.iter().enumerate() {
            kernel(q, &mut self.rows[i * self.stride..][..self.stride], i);
        }
    }

    /// Runs `update` on each coefficient, given its number, if there are no planes.
    #[inline]
    fn update_words(&mut self, update: impl Fn(&Ring, &mut [u64], usize)) {
        if self.ring.basis().planes.is_empty() {
            let width = self.ring.width();
            for i in 0..self.len {
                update(
                    &self.ring,
                    &mut self.rows.lanes_mut()[i * width..][..width],
                    i,
                );
            }
        }
    }

    fn words(&self, i: usize) -> &[u64] {
        &self.rows.lanes()[i * self.ring.width()..][..self.ring.width()]
    }

    pub fn add(&mut self, other: &Self) {
        scope::<STACK, _>(|| {
            self.update_planes(|q, plane, i| q.add(plane, other.plane(i)));
            self.update_words(|ring, a, i| ring.basis().wide().add(a, other.words(i)));
        });
    }

    pub fn subtract(&mut self, other: &Self) {
        scope::<STACK, _>(|| {
            self.update_planes(|q, plane, i| q.subtract(plane, other.plane(i)));
            self.update_words(|ring, a, i| ring.basis().wide().subtract(a, other.words(i), !0));
        });
    }

    pub fn sum(&self, other: &Self) -> Self {
        let mut out = Self::zero(&self.ring, self.len);
        scope::<STACK, _>(|| {
            out.update_planes(|q, plane, i| q.add_into(plane, self.plane(i), other.plane(i)));
            out.update_words(|ring, a, i| {
                a.copy_from_slice(self.words(i));
                ring.basis().wide().add(a, other.words(i));
            });
        });
        out
    }

    pub fn difference(&self, other: &Self) -> Self {
        let mut out = Self::zero(&self.ring, self.len);
        scope::<STACK, _>(|| {
            out.update_planes(|q, plane, i| q.subtract_into(plane, self.plane(i), other.plane(i)));
            out.update_words(|ring, a, i| {
                a.copy_from_slice(self.words(i));
                ring.basis().wide().subtract(a, other.words(i), !0);
            });
        });
        out
    }

    pub fn negated(&self) -> Self {
        let mut out = Self::zero(&self.ring, self.len);
        out.subtract(self);
        out
    }

    pub fn scale(&mut self, scalar: &Scalar) {
        if !self.ring.basis().planes.is_empty() {
            let scale =
                |q: &Modulus, plane: &mut [Line], _| q.scale(plane, q.factor(scalar.modulo(q)), 0);
            return scope::<STACK, _>(|| self.update_planes(scale));
        }
        scope::<WIDE_STACK, _>(|| {
            let multiplier = self
                .ring
                .basis()
                .wide()
                .multiplier(&scalar.residue(&self.ring));
            self.update_words(|ring, a, _| ring.basis().wide().multiply(a, &multiplier));
        });
    }

    /// Overwrites the coefficients from `to` on. `source` has the same modulus and planes. The caller's
    /// scope wipes the registers.
    #[inline]
    pub fn copy(&mut self, to: usize, source: &Self, from: Range<usize>) {
        let (step, planes) = (
            self.ring.basis().step(),
            self.ring.basis().planes.len().max(1),
        );
        debug_assert!(to + from.len() <= self.len && from.end <= source.len);
        for i in 0..planes {
            let bytes: &[u8] =
                &bytemuck::cast_slice(source.plane(i))[from.start * step..from.end * step];
            bytemuck::cast_slice_mut(self.plane_mut(i))[to * step..][..bytes.len()]
                .copy_from_slice(bytes);
        }
    }

    /// `len` values of `ring`, which are those of these `runs` in turn, and then zeros.
    pub fn gather(
        &self,
        ring: &Ring,
        len: usize,
        runs: impl IntoIterator<Item = Range<usize>>,
    ) -> Self {
        let (mut out, mut to) = (Self::zero(ring, len), 0);
        scope::<STACK, _>(|| {
            for run in runs {
                out.copy(to, self, run.clone());
                to += run.len();
            }
        });
        out
    }

    pub fn part(&self, run: Range<usize>) -> Self {
        self.gather(&self.ring, run.len(), [run])
    }

    /// In constant time; only the answer becomes public.
    pub fn equals(&self, other: &Self) -> bool {
        let (live, planes) = (
            self.len * self.ring.basis().step(),
            self.ring.basis().planes.len().max(1),
        );
        scope::<STACK, _>(|| {
            let mut differs = [0];
            for i in 0..planes {
                let [a, b] =
                    [self, other].map(|values| &bytemuck::cast_slice(values.plane(i))[..live]);
                differs = Mask::equal(a, b).select(&differs, &[1]);
            }
            Mask::equal(&differs, &[0]).declassify()
        })
    }
}
