//! The maps f(x) to f(x^k), and the slots of a transform, which they permute.

use super::basis::Basis;
use super::values::Values;
use super::{NttPoly, Poly, Ring, STACK};
use crate::Error;
use crate::kernel::residues::{Lane, Line};
use crate::kernel::wipe::scope;
use crate::support::once::Once;
use alloc::{borrow::Cow, vec, vec::Vec};
use bytemuck::{cast_slice, cast_slice_mut};

/// The order of a transform's lanes, which is the back end's own. Slot `i` is the value at ψ^(2 i + 1).
pub struct Slots {
    of_lane: Vec<u32>,
    lane_of: Vec<u32>,
    /// The first automorphisms that were used: each exponent, and the source of each lane.
    sources: [Once<(usize, Vec<u32>)>; 32],
}

impl Slots {
    /// Finds each power of ψ in the transform of x.
    fn new(basis: &Basis, n: usize) -> Self {
        let (plan, mut row) = (&basis.plans[0], vec![Line::default(); basis.row_lines]);
        let q = &plan.modulus;
        let values: Vec<u64> = with_lanes!(basis.lane_bytes, T => {
            cast_slice_mut(&mut row)[usize::from(n > 1)] = T::narrow(if n > 1 { 1 } else { q.q - 1 });
            plan.forward(&mut row, None);
            cast_slice::<_, T>(&row)[..n].iter().map(|&lane| Into::<u64>::into(lane)).collect()
        });
        // An open hash table of the lanes, half full.
        let probes = |value: u64| {
            (value.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40..).map(|i| i as usize & (2 * n - 1))
        };
        let mut table = vec![None; 2 * n];
        for (lane, &value) in values.iter().enumerate() {
            let free = probes(value)
                .find(|&i| table[i].is_none())
                .expect("it has no end");
            table[free] = Some(lane as u32);
        }
        let (mut of_lane, mut lane_of) = (vec![0; n], Vec::with_capacity(n));
        let (mut power, square) = (plan.root, q.factor(q.product(plan.root, plan.root)));
        for slot in 0..n as u32 {
            let lane = probes(power)
                .map_while(|i| table[i])
                .find(|&lane| values[lane as usize] == power);
            let lane = lane.expect("x takes each odd power of the root");
            of_lane[lane as usize] = slot;
            lane_of.push(lane);
            power = q.times(power, square);
        }
        Self {
            of_lane,
            lane_of,
            sources: [const { Once::new() }; _],
        }
    }

    fn sources(&self, k: i64) -> Cow<'_, [u32]> {
        let mask = 2 * self.of_lane.len() - 1;
        let k = k as usize & mask;
        let source =
            |&slot: &u32| self.lane_of[((2 * slot as usize + 1).wrapping_mul(k) & mask) >> 1];
        let build = || Vec::from_iter(self.of_lane.iter().map(source));
        let mut kept = self
            .sources
            .iter()
            .map(|place| place.get_or_init(|| (k, build())));
        kept.find(|(known, _)| *known == k)
            .map_or_else(|| build().into(), |(_, sources)| sources.into())
    }
}

/// Lane `i` of each row comes from lane `sources[i]`.
fn permute(basis: &Basis, out: &mut [Line], rows: &[Line], sources: &[u32]) {
    scope::<STACK, _>(|| {
        for (_, place) in basis.rows() {
            with_lanes!(basis.lane_bytes, T => {
                let row = &cast_slice::<_, T>(&rows[place.clone()])[..sources.len()];
                let Some(last) = row.len().checked_sub(1) else { return };
                for (out, &source) in cast_slice_mut(&mut out[place]).iter_mut().zip(sources) {
                    *out = row[source as usize & last];
                }
            });
        }
    });
}

impl Ring {
    fn slots(&self) -> &Slots {
        self.basis()
            .slots
            .get_or_init(|| Slots::new(self.basis(), self.degree()))
    }

    fn check_exponent(&self, k: i64) -> Result<(), Error> {
        self.check_cyclotomic_from(
            1,
            "an automorphism needs a ring modulo x^n + 1, whose degree is a power of two",
        )?;
        if k & 1 == 0 {
            return Err(Error::Parameter {
                cause: "an automorphism's exponent must be odd",
            });
        }
        Ok(())
    }

    fn check_split(&self) -> Result<(), Error> {
        if self.basis().auxiliary.is_some() {
            return Err(Error::Parameter {
                cause: "the ring has no slots; expected x^n + 1 for a power of two n, modulo primes that are 1 modulo 2n",
            });
        }
        Ok(())
    }
}

impl Values {
    /// Of each entry. Coefficient `i` moves to place `i k`, and is negated where that passes x^n.
    pub fn automorphism(&self, k: i64) -> Result<Self, Error> {
        self.ring.check_exponent(k)?;
        let (negated, mut image) = (self.negated(), Self::zero(&self.ring, self.len));
        let (n, basis) = (self.ring.degree(), self.ring.basis());
        let width = if basis.planes.is_empty() {
            self.ring.width()
        } else {
            1
        };
        scope::<STACK, _>(|| {
            for plane in 0..basis.planes.len().max(1) {
                with_lanes!(basis.lane_bytes, T => {
                    let image: &mut [T] = cast_slice_mut(image.plane_mut(plane));
                    let sources = [self, &negated].map(|values| cast_slice::<_, T>(values.plane(plane)));
                    for i in 0..self.len {
                        let power = (i & (n - 1)).wrapping_mul(k as usize);
                        let (source, place) = (sources[usize::from(power & n != 0)], i & !(n - 1) | power & (n - 1));
                        match width {
                            1 => image[place] = source[i],
                            _ => image[place * width..][..width].copy_from_slice(&source[i * width..][..width]),
                        }
                    }
                });
            }
        });
        Ok(image)
    }
}

impl Poly {
    /// f(x^k), where f is this element. `k = -1` gives the conjugate. `k` is taken to be public.
    ///
    /// # Errors
    ///
    /// If `k` is even, for then the map is no automorphism, or the ring is no power-of-two cyclotomic.
    pub fn automorphism(&self, k: i64) -> Result<Self, Error> {
        self.0.automorphism(k).map(Self)
    }

    /// The element whose coefficient `i` is this one's value at ψ^(2 i + 1). Modulo each prime p, ψ is
    /// g^((p - 1) / 2n) for the least g that is no square. Sums and products work slot by slot.
    ///
    /// # Errors
    ///
    /// If the ring's method is [`Auxiliary`](super::Method::Auxiliary).
    pub fn coefficients_to_slots(&self) -> Result<Self, Error> {
        self.ring().check_split()?;
        let (ring, mut slots) = (self.ring(), self.ring().zero());
        permute(
            ring.basis(),
            &mut slots.0.rows,
            &NttPoly::scratch_of(self).rows,
            &ring.slots().lane_of,
        );
        Ok(slots)
    }

    /// Undoes [`coefficients_to_slots`](Self::coefficients_to_slots).
    ///
    /// # Errors
    ///
    /// If the ring's method is [`Auxiliary`](super::Method::Auxiliary).
    pub fn slots_to_coefficients(&self) -> Result<Self, Error> {
        self.ring().check_split()?;
        let (ring, mut transformed) = (self.ring(), NttPoly::zero(self.ring()));
        permute(
            ring.basis(),
            &mut transformed.rows,
            &self.0.rows,
            &ring.slots().of_lane,
        );
        Ok(transformed.inverse_ntt())
    }
}

impl NttPoly {
    /// [`Poly::automorphism`], which here is a permutation.
    ///
    /// # Errors
    ///
    /// If `k` is even, or the ring is no power-of-two cyclotomic.
    pub fn automorphism(&self, k: i64) -> Result<Self, Error> {
        self.ring().check_exponent(k)?;
        let mut image = self.zero_with_its_bound();
        permute(
            self.ring().basis(),
            &mut image.rows,
            &self.rows,
            &self.ring().slots().sources(k),
        );
        Ok(image)
    }
}
