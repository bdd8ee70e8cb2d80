//! From words to residues modulo many primes, and from those to the digits of Garner's mixed radix.
//!
//! The residues are a row for each prime, `stride` lines apart.

use super::rows::{CHUNK, Rows, runs};
use crate::kernel::residues::{Factor, Line, Modulus, Width};
use alloc::vec::Vec;

/// Digits whose places are 1, p0, p0 p1 and so on, for primes in ascending order.
pub struct MixedRadix {
    pub primes: Vec<Modulus>,
    steps: Vec<Step>,
}

/// With `P_j` the place of digit `j`, what gives digit `i`.
struct Step {
    /// `-P_j / P_i`, for each earlier digit.
    earlier: Vec<Factor>,
    /// For the prime's own residue.
    own: Factor,
    /// `(P - 1) / 2 / P_i`, where `P` is the product of all.
    half: u64,
}

/// The place of each digit modulo `q`, and then the product of all the primes.
pub fn places(primes: &[Modulus], q: &Modulus) -> Vec<u64> {
    let mut places = alloc::vec![1];
    for (j, prime) in primes.iter().enumerate() {
        places.push(q.product(places[j], prime.q));
    }
    places
}

impl MixedRadix {
    pub fn new(primes: Vec<Modulus>) -> Self {
        let step = |(i, q): (usize, &Modulus)| {
            let places = places(&primes[..i], q);
            let inverse = if i == 0 { 1 } else { q.invert(places[i]) };
            let earlier = places[..i]
                .iter()
                .map(|&place| q.factor(q.product(place, q.q - inverse)));
            Step {
                earlier: earlier.collect(),
                own: q.factor(inverse),
                half: q.product(q.q / 2, inverse),
            }
        };
        let steps = primes.iter().enumerate().map(step).collect();
        Self { primes, steps }
    }

    /// Makes it give the digits of each number times the product of `multipliers`.
    pub fn times(mut self, multipliers: &[Modulus]) -> Self {
        for (q, step) in self.primes.iter().zip(&mut self.steps) {
            step.own = q.factor(q.times(places(multipliers, q)[multipliers.len()], step.own));
        }
        self
    }

    /// Turns the first `lines` of each row into digits. If `is_centered`, they are those of the centered
    /// number plus `(P - 1) / 2`, each of whose own digits is half of its prime.
    pub fn to_digits(&self, rows: &mut [Line], stride: usize, lines: usize, is_centered: bool) {
        for (i, (q, step)) in self.primes.iter().zip(&self.steps).enumerate() {
            let (digits, row) = rows.split_at_mut(i * stride);
            let row = &mut row[..lines];
            q.scale(row, step.own, if is_centered { step.half } else { 0 });
            for (j, &factor) in step.earlier.iter().enumerate() {
                q.add_scaled(row, &digits[j * stride..], factor);
            }
        }
    }

    /// Writes the number that has these digits.
    #[inline]
    pub fn to_words(&self, out: &mut [u64], digit: impl Fn(usize) -> u64) {
        for (used, (i, prime)) in self.primes.iter().enumerate().rev().enumerate() {
            let (mut carry, used) = (u128::from(digit(i)), used.min(out.len()));
            for word in &mut out[..used] {
                carry += u128::from(*word) * u128::from(prime.q);
                (*word, carry) = (carry as u64, carry >> 64);
            }
            if let Some(top) = out.get_mut(used) {
                *top = carry as u64;
            }
        }
    }
}

/// The places of a number's limbs, modulo each of some primes that have 64-bit lanes.
pub struct Limbs {
    width: usize,
    /// The widest limb that divides a word and fits the lanes of every prime.
    bits: usize,
    /// By limb, and then by prime.
    places: Vec<Vec<Factor>>,
    /// What a set top bit adds, in two's complement.
    signs: Option<Vec<Factor>>,
}

impl Limbs {
    pub fn new(primes: &[Modulus], width: usize, is_signed: bool) -> Self {
        let is_full = primes.iter().all(|q| q.width == Width::Bits64);
        let (bits, count) = if is_full {
            (64, width)
        } else {
            (32, 2 * width)
        };
        let (mut places, mut place) = (Vec::new(), Vec::from_iter(primes.iter().map(|q| q.one)));
        for _ in 0..count {
            let shifted = |(q, place): (&Modulus, &Factor)| {
                let value = u128::from(place.value) << bits;
                q.factor(q.reduce(&[value as u64, (value >> 64) as u64]))
            };
            let next = primes.iter().zip(&place).map(shifted).collect();
            places.push(core::mem::replace(&mut place, next));
        }
        let negated = primes
            .iter()
            .zip(place)
            .map(|(q, place)| q.factor(q.difference(0, place.value)));
        Self {
            width,
            bits,
            places,
            signs: is_signed.then(|| negated.collect()),
        }
    }

    /// Adds `count` numbers to the front of every prime's row, one limb of them all at a time.
    pub fn add(
        &self,
        primes: &[Modulus],
        rows: &mut [Line],
        stride: usize,
        words: &[u64],
        count: usize,
    ) {
        let mut limbs = Rows::scratch(CHUNK);
        for run in runs(0..count, 8 * CHUNK) {
            let (lines, words) = (run.len().div_ceil(8), &words[run.start * self.width..]);
            limbs[lines - 1] = Line::default();
            let mut add = |bit: usize, mask: u64, places: &[Factor]| {
                for (j, limb) in limbs.lanes_mut::<u64>()[..run.len()].iter_mut().enumerate() {
                    *limb = words[j * self.width + bit / 64] >> (bit % 64) & mask;
                }
                for (i, (q, &place)) in primes.iter().zip(places).enumerate() {
                    q.add_scaled(
                        &mut rows[i * stride + run.start / 8..][..lines],
                        &limbs,
                        place,
                    );
                }
            };
            for (i, places) in self.places.iter().enumerate() {
                add(i * self.bits, u64::MAX >> (64 - self.bits), places);
            }
            if let Some(signs) = &self.signs {
                add(64 * self.width - 1, 1, signs);
            }
        }
    }
}
