//! Between coefficients and integers: words in, and words and norms out.

use super::radix::Limbs;
use super::rows::{CHUNK, Rows, runs};
use super::values::Values;
use super::wide::{self, mask};
use super::{MAX_BITS, Natural, Poly, Ring, STACK, WIDE_STACK};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::residues::Lane;
use crate::kernel::wipe::{scope, wipe};
use alloc::{vec, vec::Vec};
use bytemuck::{cast_slice, cast_slice_mut};

/// Room for a coefficient of any ring.
type Words = [u64; MAX_BITS / 64];

impl Values {
    /// Value `i` is the residue that `write` makes of zeros, inside a scope.
    pub fn from_words(ring: &Ring, len: usize, mut write: impl FnMut(usize, &mut [u64])) -> Self {
        let (basis, width, mut values) = (ring.basis(), ring.width(), Self::zero(ring, len));
        scope::<WIDE_STACK, _>(|| match (&basis.planes[..], &basis.limbs) {
            ([], _) => {
                (0..len).for_each(|i| write(i, &mut values.rows.lanes_mut()[i * width..][..width]))
            }
            ([_, _, ..], Some(limbs)) => values.add_limbs(limbs, width, write),
            _ => with_lanes!(basis.lane_bytes, T => {
                for (i, lane) in values.rows.lanes_mut::<T>()[..len].iter_mut().enumerate() {
                    let mut word = [0];
                    write(i, &mut word);
                    *lane = T::narrow(word[0]);
                }
            }),
        });
        values
    }

    fn add_limbs(&mut self, limbs: &Limbs, width: usize, mut write: impl FnMut(usize, &mut [u64])) {
        let mut words = Rows::scratch(CHUNK * width);
        for run in runs(0..self.len, 8 * CHUNK) {
            let words = &mut words.lanes_mut()[..run.len() * width];
            words.fill(0);
            run.clone()
                .enumerate()
                .for_each(|(j, i)| write(i, &mut words[j * width..][..width]));
            limbs.add(
                self.ring.basis().primes(),
                &mut self.rows[run.start / 8..],
                self.stride,
                words,
                run.len(),
            );
        }
    }

    /// Value `i` is the signed number that `read` writes into `width` words, reduced.
    pub fn from_signed(
        ring: &Ring,
        len: usize,
        width: usize,
        mut read: impl FnMut(usize, &mut [u64]),
    ) -> Self {
        let basis = ring.basis();
        if let planes @ [_, _, ..] = &basis.planes[..] {
            let (limbs, mut values) = (Limbs::new(planes, width, true), Self::zero(ring, len));
            scope::<WIDE_STACK, _>(|| values.add_limbs(&limbs, width, read));
            return values;
        }
        let mut input = Rows::scratch_words(width);
        let input = &mut input.lanes_mut()[..width];
        // A negative number reads as 2^(64 width) too much.
        if let [q] = &basis.planes[..] {
            let excess = (0..width).fold(1, |power, _| q.reduce(&[0, power]));
            return Self::from_words(ring, len, |i, out| {
                read(i, input);
                out[0] = q.difference(q.reduce(input), mask(input[width - 1] >> 63) & excess);
            });
        }
        let q = basis.wide();
        let weights: Vec<_> = q.weights(&[1]).take(width + 1).collect();
        Self::from_words(ring, len, |i, out| {
            read(i, input);
            q.combine(out, input.iter().copied(), &weights[..width]);
            q.subtract(out, weights[width].value(), mask(input[width - 1] >> 63));
        })
    }

    pub fn from_integers<T: Copy + Into<i128>>(ring: &Ring, integers: &[T]) -> Self {
        // A type this narrow fits one signed word, unless it is `u64`.
        let width = if size_of::<T>() < 8 { 1 } else { 2 };
        Self::from_signed(ring, integers.len(), width, |i, words| {
            let value: i128 = integers[i].into();
            words.copy_from_slice(&[value as u64, (value >> 64) as u64][..width]);
        })
    }

    /// From `len` signed numbers of `width` words.
    pub fn from_signed_words(
        ring: &Ring,
        len: usize,
        words: &[u64],
        width: usize,
    ) -> Result<Self, Error> {
        if !(1..=1024).contains(&width) {
            return Err(Error::Parameter {
                cause: "a coefficient must take from 1 to 1024 words",
            });
        }
        Error::check_count("words", words.len(), len.saturating_mul(width))?;
        Ok(Self::from_signed(ring, len, width, |i, out| {
            out.copy_from_slice(&words[i * width..][..width])
        }))
    }

    /// From integers that are at most `bound` in size. `bound` is public.
    pub fn from_small(ring: &Ring, small: &[i64], bound: u64) -> Self {
        let mut values = Self::zero(ring, small.len());
        values.assign_small(small, bound);
        values
    }

    /// [`from_small`](Self::from_small), in place.
    pub fn assign_small(&mut self, small: &[i64], bound: u64) {
        let basis = self.ring.basis();
        if bound >= basis.planes.first().map_or(1 << 62, |least| least.q) {
            *self = Self::from_signed(&self.ring, small.len(), 1, |i, word| {
                word[0] = small[i] as u64
            });
        } else if basis.planes.is_empty() {
            scope::<STACK, _>(|| lift_wide(self.rows.lanes_mut(), small, &basis.q, bound));
        } else {
            scope::<STACK, _>(|| self.update_planes(|q, plane, _| q.lift(plane, small)));
        }
    }

    /// Gives `visit` a copy of each value in turn, inside a scope.
    pub fn for_each(&self, mut visit: impl FnMut(usize, &mut [u64])) {
        let (basis, width) = (self.ring.basis(), self.ring.width());
        scope::<WIDE_STACK, _>(|| {
            let mut room: Words = [0; _];
            let copy = &mut room[..width];
            match basis.planes.len() {
                0 => (0..self.len).for_each(|i| {
                    copy.copy_from_slice(&self.rows.lanes()[i * width..][..width]);
                    visit(i, copy);
                }),
                1 => with_lanes!(basis.lane_bytes, T => {
                    for (i, &lane) in self.rows.lanes::<T>()[..self.len].iter().enumerate() {
                        visit(i, &mut [Into::<u64>::into(lane)]);
                    }
                }),
                count => {
                    let mut digits = Rows::scratch(count * CHUNK);
                    for run in runs(0..self.stride, CHUNK) {
                        for i in 0..count {
                            digits[i * CHUNK..][..run.len()]
                                .copy_from_slice(&self.plane(i)[run.clone()]);
                        }
                        basis.radix.to_digits(&mut digits, CHUNK, run.len(), false);
                        let digits: &[u64] = cast_slice(&digits);
                        for (j, i) in (8 * run.start..self.len.min(8 * run.end)).enumerate() {
                            basis
                                .radix
                                .to_words(copy, |prime| digits[8 * CHUNK * prime + j]);
                            visit(i, copy);
                        }
                    }
                }
            }
        });
    }

    /// The values' words, in memory that is wiped. If `is_centered`, each has one more, for its sign.
    pub fn scratch_words(&self, is_centered: bool) -> Rows {
        let (own, width) = (
            self.ring.width(),
            self.ring.width() + usize::from(is_centered),
        );
        let mut scratch = Rows::of_matrix((self.len * width).div_ceil(8));
        self.for_each(|i, words| {
            let out = &mut cast_slice_mut(&mut scratch)[i * width..][..width];
            if is_centered {
                out[own] = self.ring.basis().center(words);
            }
            out[..own].copy_from_slice(words);
        });
        scratch
    }

    pub fn to_words(&self, is_centered: bool) -> Vec<u64> {
        let mut all = Vec::with_capacity(self.len * self.ring.width());
        self.for_each(|_, words| {
            if is_centered {
                self.ring.basis().center(words);
            }
            all.extend(words.iter().copied());
        });
        all
    }

    pub fn centered(&self) -> Result<Vec<i64>, Error> {
        let (mut values, mut overflow) = (Vec::with_capacity(self.len), 0);
        self.for_each(|_, words| {
            let negative = self.ring.basis().center(words);
            overflow |= (words[0] ^ negative) >> 63;
            overflow |= words[1..]
                .iter()
                .fold(0, |any, word| any | (word ^ negative));
            values.push(words[0] as i64);
        });
        if self.ring.width() > 1 && declassify_bit(overflow != 0) {
            wipe(&mut values);
            return Err(Error::Parameter {
                cause: "a centered coefficient does not fit 64 bits; use centered_words",
            });
        }
        Ok(values)
    }

    pub fn max_norm(&self) -> Natural {
        let mut largest = vec![0; self.ring.width()];
        self.for_each_size(|_, size, _| {
            let larger = mask(wide::is_less(&largest, size));
            largest
                .iter_mut()
                .zip(size)
                .for_each(|(old, new)| *old ^= larger & (*old ^ *new));
        });
        Natural(largest)
    }

    pub fn norm_squared(&self) -> Natural {
        let mut sum = vec![0; 2 * self.ring.width() + 1];
        self.for_each_size(|_, size, _| wide::add_long_product(&mut sum, size, size));
        Natural(sum)
    }

    /// The sum of the products of the centered values, in two's complement.
    pub fn integer_product(&self, other: &Self) -> Vec<u64> {
        let (width, others) = (self.ring.width(), other.scratch_words(true));
        let (mut sum, mut term) = (vec![0; 2 * width + 1], Natural(vec![0; 2 * width + 1]));
        self.for_each_size(|i, size, sign| {
            let (other, mut room): (&[u64], Words) = (&others.lanes()[i * (width + 1)..], [0; _]);
            room[..width].copy_from_slice(&other[..width]);
            wide::negate_if(&mut room[..width], other[width]);
            term.0.fill(0);
            wide::add_long_product(&mut term.0, size, &room[..width]);
            wide::negate_if(&mut term.0, sign ^ other[width]);
            wide::add(&mut sum, &term.0, !0);
        });
        sum
    }

    /// Gives `visit` the size of each centered value, and its sign as a mask.
    pub fn for_each_size(&self, mut visit: impl FnMut(usize, &mut [u64], u64)) {
        self.for_each(|i, words| {
            let negative = self.ring.basis().center(words);
            wide::negate_if(words, negative);
            visit(i, words, negative);
        });
    }
}

/// The residues of small integers, modulo a `q` that fits no lane.
fn lift_wide(words: &mut [u64], small: &[i64], q: &[u64], bound: u64) {
    /// Where no borrow can leave the first word, as is nearly always so.
    fn within_a_word<const N: usize>(words: &mut [u64], small: &[i64], q: &[u64]) {
        let q: [u64; N] = core::array::from_fn(|i| q[i]);
        for (out, &x) in words.as_chunks_mut::<N>().0.iter_mut().zip(small) {
            let negative = mask(x as u64 >> 63);
            *out = q.map(|word| word & negative);
            out[0] = out[0].wrapping_add(x as u64);
        }
    }
    match *q {
        [low, _] if bound <= low => return within_a_word::<2>(words, small, q),
        [low, _, _] if bound <= low => return within_a_word::<3>(words, small, q),
        [low, _, _, _] if bound <= low => return within_a_word::<4>(words, small, q),
        _ => {}
    }
    for (i, &x) in small.iter().enumerate() {
        // The sign-extended coefficient, plus q if it is negative.
        let (negative, mut addend, mut carry) = (mask(x as u64 >> 63), x as u64, false);
        for (word, q) in words[i * q.len()..][..q.len()].iter_mut().zip(q) {
            let sum = u128::from(addend) + u128::from(q & negative) + u128::from(carry);
            (*word, carry, addend) = (sum as u64, sum >> 64 != 0, negative);
        }
    }
}

impl Ring {
    /// The element with these `n` coefficients, constant term first. They are reduced modulo `q`.
    ///
    /// # Errors
    ///
    /// If there are not `n`.
    pub fn poly<T: Copy + Into<i128>>(&self, coefficients: &[T]) -> Result<Poly, Error> {
        Error::check_count("coefficients", coefficients.len(), self.degree())?;
        Ok(Poly(Values::from_integers(self, coefficients)))
    }

    /// The same from signed integers of any size. Each takes `width` words, least significant
    /// first, in two's complement.
    ///
    /// # Errors
    ///
    /// If `width` is not from 1 to 1024, or there are not `n * width` words.
    pub fn poly_from_words(&self, words: &[u64], width: usize) -> Result<Poly, Error> {
        Values::from_signed_words(self, self.degree(), words, width).map(Poly)
    }

    /// The element with these `n` coefficients, each at most `bound` in size. `bound` is public.
    pub(crate) fn small_poly(&self, coefficients: &[i64], bound: u64) -> Poly {
        Poly(Values::from_small(self, coefficients, bound))
    }
}

impl Poly {
    /// The coefficients in `[0, q)`, constant term first.
    ///
    /// Each takes as many words as the modulus, least significant first: one, if `q < 2^64`.
    pub fn coefficients(&self) -> Vec<u64> {
        self.0.to_words(false)
    }

    /// The coefficient of x^`power`, in `[0, q)`, if that is below the degree.
    pub fn coefficient(&self, power: usize) -> Option<Natural> {
        (power < self.0.len).then(|| Natural(self.0.part(power..power + 1).to_words(false)))
    }

    /// The coefficients in `(-q/2, q/2]`.
    ///
    /// # Errors
    ///
    /// If one does not fit an `i64`, which takes a modulus of 2^64 or more. See
    /// [`centered_words`](Self::centered_words).
    pub fn centered(&self) -> Result<Vec<i64>, Error> {
        self.0.centered()
    }

    /// The coefficients in `(-q/2, q/2]`, each in as many words as the modulus, in two's complement.
    pub fn centered_words(&self) -> Vec<u64> {
        self.0.to_words(true)
    }

    /// The largest size of a centered coefficient.
    pub fn max_norm(&self) -> Natural {
        self.0.max_norm()
    }

    /// The sum of the squares of the centered coefficients.
    pub fn norm_squared(&self) -> Natural {
        self.0.norm_squared()
    }
}
