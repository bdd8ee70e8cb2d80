//! Work prime by prime: residues in and out, and exact moves between products of friendly primes.
//!
//! Each move takes Garner's digits over some of the primes, and sums them modulo the others.

use super::radix::{MixedRadix, places};
use super::rows::{CHUNK, Rows, runs};
use super::values::Values;
use super::{Poly, Ring, STACK, primes};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::residues::{Factor, Lane, Line, Modulus, Width};
use crate::kernel::wipe::scope;
use alloc::vec::Vec;
use bytemuck::{cast_slice, cast_slice_mut};
use core::ops::Range;

const NO_FACTORS: Error = Error::Parameter {
    cause: "the ring has no residues; expected a prime modulus below 2^62, or a product of friendly primes",
};

impl Ring {
    /// The primes that [residues](Poly::residues) are taken modulo, in ascending order: the friendly
    /// factors of `q`, or `q` itself if it is a prime below 2^62. Any other ring has none.
    pub fn factors(&self) -> Vec<u64> {
        let planes = self.basis().planes.iter().map(|q| q.q);
        planes
            .filter(|&q| self.basis().auxiliary.is_none() || primes::is_prime(q))
            .collect()
    }

    /// Undoes [`Poly::residues`].
    ///
    /// # Errors
    ///
    /// If the ring has no [factors](Self::factors), the length is wrong, or a residue is not below its prime.
    pub fn poly_from_residues(&self, residues: &[u64]) -> Result<Poly, Error> {
        Values::from_residues(self, 1, residues).map(Poly)
    }

    /// The ring whose modulus lacks one of the friendly primes of this one's. They share their tables.
    /// [`rescale`](Self::rescale) then drops that prime with rounding, and [`lift`](Self::lift) without.
    ///
    /// # Errors
    ///
    /// If `prime` is not one of at least two such factors.
    pub fn without_prime(&self, prime: u64) -> Result<&Self, Error> {
        let planes = &self.basis().planes;
        let place = planes
            .iter()
            .position(|q| q.q == prime)
            .filter(|_| planes.len() > 1);
        let place = place.ok_or(Error::Parameter {
            cause: "the prime cannot be dropped; expected one of at least two friendly factors of the modulus",
        })?;
        Ok(self.0.smaller[place].get_or_init(|| {
            let kept = Vec::from_iter(planes.iter().map(|q| q.q).filter(|&q| q != prime));
            Self::of_factors(self.degree(), &kept, &self.basis().plans)
        }))
    }

    /// Whether its planes are friendly primes in 64-bit lanes.
    pub(crate) fn has_word_residues(&self) -> bool {
        self.basis().auxiliary.is_none() && self.basis().lane_bytes == 8
    }

    fn plane_of(&self, prime: &Modulus) -> Option<usize> {
        self.basis().planes.iter().position(|q| q.q == prime.q)
    }
}

impl Poly {
    /// The coefficients modulo each of the ring's [factors](Ring::factors), one prime after another.
    ///
    /// # Errors
    ///
    /// If the ring has none.
    pub fn residues(&self) -> Result<Vec<u64>, Error> {
        self.0.residues()
    }

    /// This element divided by its ring's largest prime and rounded, in the ring without that prime.
    ///
    /// # Errors
    ///
    /// If the modulus is no product of several friendly primes.
    pub fn drop_prime(&self) -> Result<Self, Error> {
        let largest = self.ring().basis().planes.last().map_or(0, |q| q.q);
        self.ring().without_prime(largest)?.rescale(self)
    }
}

/// `scale` times the centered number that some digits stand for, modulo one prime.
struct Sum {
    q: Modulus,
    constant: u64,
    places: Vec<Factor>,
}

impl Sum {
    fn new(digits: &[Modulus], q: &Modulus, places: &[u64], scale: u64) -> Self {
        let places = Vec::from_iter(
            places[..digits.len()]
                .iter()
                .map(|&place| q.factor(q.product(place, scale))),
        );
        let halves = digits
            .iter()
            .zip(&places)
            .map(|(prime, &place)| q.times(prime.q / 2, place));
        Self {
            q: wide_enough(q, digits),
            constant: halves.fold(0, |sum, half| q.difference(sum, half)),
            places,
        }
    }

    fn write(&self, out: &mut [Line], digits: &[Line]) {
        cast_slice_mut(out).fill(self.constant);
        for (j, &place) in self.places.iter().enumerate() {
            self.q.add_scaled(out, &digits[j * CHUNK..], place);
        }
    }
}

/// `q`, at a width whose lanes take the digits of these primes.
fn wide_enough(q: &Modulus, digits: &[Modulus]) -> Modulus {
    let is_full = digits.iter().any(|prime| prime.width == Width::Bits64);
    if is_full { q.at_full_width() } else { *q }
}

impl Values {
    /// Entry by entry, and within each, prime by prime.
    pub fn residues(&self) -> Result<Vec<u64>, Error> {
        let (n, count) = (self.ring.degree(), self.ring.factors().len());
        if count == 0 {
            return Err(NO_FACTORS);
        }
        let mut all = Vec::with_capacity(count * self.len);
        scope::<STACK, _>(|| {
            for entry in runs(0..self.len, n) {
                for i in 0..count {
                    with_lanes!(self.ring.basis().lane_bytes, T => {
                        all.extend(cast_slice::<_, T>(self.plane(i))[entry.clone()].iter().map(|&lane| Into::<u64>::into(lane)));
                    });
                }
            }
        });
        Ok(all)
    }

    pub fn from_residues(ring: &Ring, entries: usize, residues: &[u64]) -> Result<Self, Error> {
        let (n, factors) = (ring.degree(), ring.factors());
        if factors.is_empty() {
            return Err(NO_FACTORS);
        }
        Error::check_count("residues", residues.len(), entries * factors.len() * n)?;
        let mut values = Self::zero(ring, entries * n);
        let is_canonical = scope::<STACK, _>(|| {
            let (mut rest, mut excess) = (residues, 0);
            for entry in runs(0..values.len, n) {
                for (i, prime) in factors.iter().enumerate() {
                    with_lanes!(ring.basis().lane_bytes, T => {
                        for (lane, &residue) in cast_slice_mut(values.plane_mut(i))[entry.clone()].iter_mut().zip(rest) {
                            excess |= residue | (prime - 1).wrapping_sub(residue);
                            *lane = T::narrow(residue);
                        }
                    });
                    rest = &rest[n..];
                }
            }
            // Every real list of residues passes, so the bit says nothing about one.
            declassify_bit(excess >> 63 == 0)
        });
        is_canonical.then_some(values).ok_or(Error::Parameter {
            cause: "a residue is out of range; expected each to be from 0 to below its prime",
        })
    }

    /// Has `work` take the centered digits over some `planes`, a run of lines at a time.
    fn with_digits(
        &self,
        planes: &[usize],
        radix: &MixedRadix,
        mut work: impl FnMut(Range<usize>, &[Line]),
    ) {
        let mut digits = Rows::scratch(planes.len() * CHUNK);
        scope::<STACK, _>(|| {
            for run in runs(0..self.stride, CHUNK) {
                for (j, &i) in planes.iter().enumerate() {
                    digits[j * CHUNK..][..run.len()].copy_from_slice(&self.plane(i)[run.clone()]);
                }
                radix.to_digits(&mut digits, CHUNK, run.len(), true);
                work(run, &digits);
            }
        });
    }

    /// The values modulo the product of some of their primes, centered, in the ring `to`. Both rings
    /// have [word residues](Ring::has_word_residues).
    pub fn extend(&self, planes: Range<usize>, to: &Ring) -> Self {
        let (own, mut out) = (
            &self.ring.basis().planes[planes.clone()],
            Self::zero(to, self.len),
        );
        let mut sums = Vec::new();
        for (i, q) in to.basis().planes.iter().enumerate() {
            match self
                .ring
                .plane_of(q)
                .filter(|shared| planes.contains(shared))
            {
                Some(shared) => {
                    scope::<STACK, _>(|| out.plane_mut(i).copy_from_slice(self.plane(shared)))
                }
                None => sums.push((i, Sum::new(own, q, &places(own, q), 1))),
            }
        }
        if !sums.is_empty() {
            self.with_digits(
                &Vec::from_iter(planes),
                &MixedRadix::new(own.to_vec()),
                |run, digits| {
                    for (i, sum) in &sums {
                        sum.write(&mut out.plane_mut(*i)[run.clone()], digits);
                    }
                },
            );
        }
        out
    }

    /// The values times `p / q`, rounded, for two rings that have [word residues](Ring::has_word_residues).
    ///
    /// With `G` the product of the primes that `to` gains and `D` of those that it drops, that is
    /// `(x G - [x G]_D) / D`. The bracket is centered, and `D` is odd, so there is no tie.
    pub fn rescale_by_primes(&self, to: &Ring) -> Self {
        let (from, mut out) = (&self.ring.basis().planes, Self::zero(to, self.len));
        let planes = Vec::from_iter((0..from.len()).filter(|&i| to.plane_of(&from[i]).is_none()));
        let dropped = Vec::from_iter(planes.iter().map(|&i| from[i]));
        let gained = Vec::from_iter(
            to.basis()
                .planes
                .iter()
                .filter(|q| self.ring.plane_of(q).is_none())
                .copied(),
        );
        let prepare = |q: &Modulus| {
            let weights = places(&dropped, q);
            let over_d = q.invert(weights[dropped.len()]);
            let own = q.factor(q.product(places(&gained, q)[gained.len()], over_d));
            (
                self.ring.plane_of(q),
                own,
                Sum::new(&dropped, q, &weights, q.q - over_d),
            )
        };
        let targets = Vec::from_iter(to.basis().planes.iter().map(prepare));
        let radix = MixedRadix::new(dropped.clone()).times(&gained);
        self.with_digits(&planes, &radix, |run, digits| {
            for (i, (shared, own, sum)) in targets.iter().enumerate() {
                let (out, q) = (&mut out.plane_mut(i)[run.clone()], &sum.q);
                let x = shared.map(|shared| &self.plane(shared)[run.clone()]);
                if let (Some(x), [d], []) = (x, &dropped[..], &gained[..]) {
                    // One product does it all. A multiple of q above d keeps the difference positive.
                    let above = q.q << (d.q.ilog2() + 1).saturating_sub(q.q.ilog2());
                    q.scale_difference(out, [x, digits], above + q.reduce(&[d.q / 2]), *own);
                    continue;
                }
                sum.write(out, digits);
                if let Some(x) = x {
                    q.add_scaled(out, x, *own);
                }
            }
        });
        out
    }
}
