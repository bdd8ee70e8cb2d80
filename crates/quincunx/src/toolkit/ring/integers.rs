//! Between elements and integers: coefficients in, coefficients and norms out.

use super::rows::Rows;
use super::wide::{self, Number, mask};
use super::{Natural, Poly, Ring, WIDE_STACK};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::wipe::scope;
use alloc::{vec, vec::Vec};

impl Ring {
    /// The element whose coefficient `i` is the signed number that `read` writes into `width` words.
    pub(crate) fn reduce_each(
        &self,
        width: usize,
        mut read: impl FnMut(usize, &mut [u64]),
    ) -> Poly {
        let q = self.wide();
        let weights: Vec<_> = q.weights(&[1]).take(width + 1).collect();
        // A negative number reads as 2^(64 width) too much.
        let (weights, excess) = (&weights[..width], weights[width].value());
        let mut input = Rows::scratch_words(width);
        let input = &mut input.lanes_mut()[..width];
        self.poly_from_residues(|i, out| {
            read(i, input);
            let negative = mask(input[width - 1] >> 63);
            match &self.0.basis.word {
                Some(q) => out[0] = q.difference(q.reduce(input), negative & excess[0]),
                None => {
                    q.combine(out, input.iter().copied(), weights);
                    q.subtract(out, excess, negative);
                }
            }
        })
    }

    /// The element whose coefficient `i` is the residue that `write` makes of zeros.
    pub(crate) fn poly_from_residues(&self, mut write: impl FnMut(usize, &mut [u64])) -> Poly {
        fn narrow<T: bytemuck::Pod>(rows: &mut Rows, words: &[u64], convert: impl Fn(u64) -> T) {
            rows.lanes_mut()
                .iter_mut()
                .zip(words)
                .for_each(|(lane, &word)| *lane = convert(word));
        }
        let (n, width, mut poly) = (self.degree(), self.wide().words(), self.zero());
        scope::<WIDE_STACK, _>(|| {
            let mut words = Rows::scratch_words(n * width);
            let words = &mut words.lanes_mut()[..n * width];
            (0..n).for_each(|i| write(i, &mut words[i * width..][..width]));
            match self.lane_bytes() {
                2 => narrow(&mut poly.rows, words, |word| word as u16),
                4 => narrow(&mut poly.rows, words, |word| word as u32),
                _ => narrow(&mut poly.rows, words, |word| word),
            }
        });
        poly
    }

    /// The element with these `n` coefficients, each at most `bound` in size. `bound` is public.
    pub(crate) fn small_poly(&self, coefficients: &[i64], bound: u64) -> Poly {
        if self.0.basis.word.is_none() && bound >> 62 == 0 {
            return self.small_wide_poly(coefficients, bound);
        }
        let Some(q) = self.0.basis.word.as_ref().filter(|q| bound < q.q) else {
            return self.reduce_each(1, |i, word| word[0] = coefficients[i] as u64);
        };
        let mut poly = self.zero();
        scope::<{ super::STACK }, _>(|| q.lift(&mut poly.rows, coefficients));
        poly
    }

    /// For a `q` that fits no lane, and coefficients below it in size.
    fn small_wide_poly(&self, coefficients: &[i64], bound: u64) -> Poly {
        let (q, mut poly) = (self.wide().q(), self.zero());
        scope::<{ super::STACK }, _>(|| {
            let words = poly.rows.lanes_mut::<u64>();
            // Nearly always no borrow can leave the first word.
            match *q {
                [low, _] if bound <= low => return lift_words::<2>(words, coefficients, q),
                [low, _, _] if bound <= low => return lift_words::<3>(words, coefficients, q),
                [low, _, _, _] if bound <= low => return lift_words::<4>(words, coefficients, q),
                _ => {}
            }
            for (i, &x) in coefficients.iter().enumerate() {
                // The sign-extended coefficient, plus q if it is negative.
                let (negative, mut addend, mut carry) = (mask(x as u64 >> 63), x as u64, false);
                for (word, q) in words[i * q.len()..][..q.len()].iter_mut().zip(q) {
                    let sum = u128::from(addend) + u128::from(q & negative) + u128::from(carry);
                    (*word, carry, addend) = (sum as u64, sum >> 64 != 0, negative);
                }
            }
        });
        poly
    }

    /// The bytes in each lane of a `Poly`'s row.
    pub(super) fn lane_bytes(&self) -> usize {
        self.0.basis.word.map_or(8, |q| q.width.bytes())
    }

    /// Inside a scope.
    pub(super) fn residue_of(&self, value: i64) -> Number {
        let (q, negative) = (self.wide(), mask(value as u64 >> 63));
        let (mut positive, mut size): (Number, Number) = ([0; _], [0; _]);
        let one = [q.weight(&[1]).0];
        q.combine(&mut positive[..q.words()], [value as u64 & !negative], &one);
        q.combine(
            &mut size[..q.words()],
            [(value as u64 & negative).wrapping_neg()],
            &one,
        );
        q.subtract(&mut positive[..q.words()], &size, !0);
        positive
    }

    /// Inside a scope.
    pub(super) fn residue_of_natural(&self, value: &Natural) -> Number {
        let q = self.wide();
        let (mut sum, mut term): (Number, Number) = ([0; _], [0; _]);
        for (&word, weight) in value.0.iter().zip(q.weights(&[1])) {
            q.combine(&mut term[..q.words()], [word], &[weight]);
            q.add(&mut sum[..q.words()], &term);
        }
        sum
    }
}

impl Poly {
    /// Gives `visit` a copy of each coefficient in turn, inside a scope.
    pub(crate) fn for_each_coefficient(&self, mut visit: impl FnMut(usize, &mut [u64])) {
        let width = self.ring.wide().words();
        scope::<WIDE_STACK, _>(|| {
            let mut copy: Number = [0; _];
            let (short, medium, long) = (
                self.rows.lanes::<u16>(),
                self.rows.lanes::<u32>(),
                self.rows.lanes(),
            );
            for i in 0..self.ring.degree() {
                match self.ring.lane_bytes() {
                    2 => copy[0] = short[i].into(),
                    4 => copy[0] = medium[i].into(),
                    _ if width == 1 => copy[0] = long[i],
                    _ => copy[..width].copy_from_slice(&long[i * width..][..width]),
                }
                visit(i, &mut copy[..width]);
            }
        });
    }

    /// The coefficients in `[0, q)`, constant term first.
    ///
    /// Each takes as many words as the modulus, least significant first: one, if `q < 2^64`.
    pub fn coefficients(&self) -> Vec<u64> {
        let mut words = Vec::with_capacity(self.ring.degree() * self.ring.wide().words());
        self.for_each_coefficient(|_, coefficient| words.extend(coefficient.iter().copied()));
        words
    }

    /// The coefficients in `(-q/2, q/2]`.
    ///
    /// # Errors
    ///
    /// If one does not fit an `i64`, which takes a modulus of 2^64 or more. See
    /// [`centered_words`](Self::centered_words).
    pub fn centered(&self) -> Result<Vec<i64>, Error> {
        let (mut values, mut overflow) = (Vec::with_capacity(self.ring.degree()), 0);
        self.for_each_coefficient(|_, coefficient| {
            let negative = self.ring.wide().center(coefficient);
            overflow |= (coefficient[0] ^ negative) >> 63;
            overflow |= coefficient[1..]
                .iter()
                .fold(0, |any, word| any | (word ^ negative));
            values.push(coefficient[0] as i64);
        });
        if self.ring.wide().words() > 1 && declassify_bit(overflow != 0) {
            crate::kernel::wipe::wipe(&mut values);
            return Err(Error::Parameter {
                cause: "a centered coefficient does not fit 64 bits; use centered_words",
            });
        }
        Ok(values)
    }

    /// The coefficients in `(-q/2, q/2]`, each in as many words as the modulus, in two's complement.
    pub fn centered_words(&self) -> Vec<u64> {
        let mut words = Vec::with_capacity(self.ring.degree() * self.ring.wide().words());
        self.for_each_coefficient(|_, coefficient| {
            self.ring.wide().center(coefficient);
            words.extend(coefficient.iter().copied());
        });
        words
    }

    /// The largest size of a centered coefficient.
    pub fn max_norm(&self) -> Natural {
        let mut largest = vec![0; self.ring.wide().words()];
        self.for_each_size(|size| {
            let larger = mask(wide::is_less(&largest, size));
            largest
                .iter_mut()
                .zip(size)
                .for_each(|(old, new)| *old ^= larger & (*old ^ new));
        });
        Natural(largest)
    }

    /// The sum of the squares of the centered coefficients.
    pub fn norm_squared(&self) -> Natural {
        let mut sum = vec![0; 2 * self.ring.wide().words() + 1];
        self.for_each_size(|size| wide::add_long_product(&mut sum, size, size));
        Natural(sum)
    }

    fn for_each_size(&self, mut visit: impl FnMut(&[u64])) {
        self.for_each_coefficient(|_, coefficient| {
            let negative = self.ring.wide().center(coefficient);
            wide::negate_if(coefficient, negative);
            visit(coefficient);
        });
    }
}

/// The residues of coefficients that are no larger than the first of the `N` words of `q`.
fn lift_words<const N: usize>(words: &mut [u64], coefficients: &[i64], q: &[u64]) {
    let q: [u64; N] = core::array::from_fn(|i| q[i]);
    for (out, &x) in words.as_chunks_mut::<N>().0.iter_mut().zip(coefficients) {
        let negative = mask(x as u64 >> 63);
        *out = q.map(|word| word & negative);
        out[0] = out[0].wrapping_add(x as u64);
    }
}
