//! Inverses modulo any polynomial, in quadratic time.
//!
//! Bernstein and Yang's divsteps invert modulo each prime of `q`, and Newton's method lifts that to `q`.

#![allow(
    clippy::single_range_in_vec_init,
    reason = "the arrays are lists of runs"
)]

use super::inverse::swap_if;
use super::quotient::{Quotient, reversed};
use super::values::{Scalar, Values};
use super::wide::mask;
use super::{Natural, Poly, Ring, STACK, primes};
use crate::Error;
use crate::kernel::ct::opaque_word;
use crate::kernel::wipe::scope;
use alloc::vec::Vec;

pub struct Factors {
    /// The integers modulo each distinct prime of `q`.
    fields: Vec<Ring>,
    /// Whether the last modulus is only taken for a prime.
    pub has_unknown: bool,
}

impl Quotient {
    pub fn factors(&self) -> &Factors {
        self.factors.get_or_init(|| {
            let (known, unknown) = primes::distinct_factors(self.carrier.modulus());
            let has_unknown = unknown.is_some();
            let moduli = known.into_iter().map(Natural::from).chain(unknown);
            let fields = moduli
                .map(|q| Ring::auxiliary(1, &q).expect("it divides q"))
                .collect();
            Factors {
                fields,
                has_unknown,
            }
        })
    }

    /// The inverse of `a` if it has one, and otherwise some element.
    pub fn invert(&self, a: &Poly) -> Result<Poly, Error> {
        let (ring, fields) = (a.ring(), &self.factors().fields);
        let mut inverse = ring.zero();
        for (i, field) in fields.iter().enumerate() {
            // The product c of the other primes gives the term c / (c a), which is zero modulo them.
            let others = fields.iter().enumerate().filter(|&(j, _)| j != i);
            let times_others = |poly: Poly| {
                others
                    .clone()
                    .fold(poly, |poly, (_, other)| poly * other.modulus())
            };
            let term = divsteps(
                &self.polynomial.lift(field),
                &times_others(a.clone()).0.lift(field),
            );
            inverse.add_in_place(&times_others(Poly(term.lift(ring))))?;
        }
        // Each step squares 1 - a x, and no prime divides q more often than it has bits.
        for _ in 0..ring.modulus().bits().next_power_of_two().ilog2() {
            inverse = (&inverse * (ring.one() * 2 - a * &inverse))?;
        }
        Ok(inverse)
    }
}

fn constant_term(values: &Values) -> Natural {
    Natural(values.part(0..1).to_words(false))
}

/// `x = f0 x - g0 y`.
fn eliminate(x: &mut Values, y: &Values, [f0, g0]: [&Natural; 2]) {
    let mut other = y.clone();
    x.scale(&Scalar {
        size: &f0.0,
        sign: 0,
    });
    other.scale(&Scalar {
        size: &g0.0,
        sign: 0,
    });
    x.subtract(&other);
}

/// `1 / a` modulo the polynomial, over a field. Both are reversed, so each step clears a leading term.
fn divsteps(polynomial: &Values, a: &Values) -> Values {
    let (field, n) = (&a.ring, a.len);
    let (mut f, mut g) = (
        polynomial.gather(field, n + 1, reversed(0..n + 1)),
        a.gather(field, n + 1, reversed(0..n)),
    );
    let (mut v, mut r) = (
        Values::zero(field, n + 1),
        field.one().0.gather(field, n + 1, [0..1]),
    );
    scope::<{ 8 * STACK }, _>(|| {
        let mut delta = 1u64;
        for _ in 0..2 * n - 1 {
            let mut shifted = Values::zero(field, n + 1);
            shifted.copy(1, &v, 0..n);
            v = shifted;
            let (mut f0, mut g0) = (constant_term(&f), constant_term(&g));
            let any = opaque_word(g0.0.iter().fold(0, |any, word| any | word));
            let swap = mask((delta.wrapping_neg() & (any | any.wrapping_neg())) >> 63);
            delta = (delta ^ swap).wrapping_sub(swap).wrapping_add(1);
            swap_if(f.rows.lanes_mut(), g.rows.lanes_mut(), swap);
            swap_if(v.rows.lanes_mut(), r.rows.lanes_mut(), swap);
            swap_if(&mut f0.0, &mut g0.0, swap);
            eliminate(&mut g, &f, [&f0, &g0]);
            eliminate(&mut r, &v, [&f0, &g0]);
            g = g.gather(field, n + 1, [1..n + 1]);
        }
        let mut inverse = v.gather(field, n, reversed(0..n));
        let scale = Poly(f.part(0..1)).inverse_by_norms().expect("one ring");
        inverse.scale(&Scalar {
            size: &constant_term(&scale.0).0,
            sign: 0,
        });
        inverse
    })
}
