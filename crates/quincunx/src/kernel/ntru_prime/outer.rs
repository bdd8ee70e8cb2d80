//! The outer steps of a product: to and from the values at x^512, and from the primes to the ring.
//!
//! Bounds are in multiples of the larger prime, of which a word holds 4.26.

use super::field::{Factor, Field, freeze_mod_3};
use super::primes::{FIRST, PRIMES, Prime, SECOND, inverse};
use super::{BLOCK, Block};
use crate::kernel::lanes16::{Lanes16, each_vector};

#[inline(always)]
pub fn evaluate<L: Lanes16>(out: &mut [Block], input: &[i16], prime: &Prime) {
    match out.len() {
        3 => evaluate_at::<L, 3>(out, input, prime),
        4 => evaluate_at::<L, 4>(out, input, prime),
        _ => evaluate_at::<L, 5>(out, input, prime),
    }
}

#[inline(always)]
fn evaluate_at<L: Lanes16, const K: usize>(out: &mut [Block], input: &[i16], prime: &Prime) {
    let (out, input) = (&mut out[..K], &input[..K * BLOCK / 2]);
    let (m, i) = (prime.modulus.spread::<L>(), prime.i.spread());
    let (t, t2) = (
        prime.fifth_powers[0].spread(),
        prime.fifth_powers[1].spread(),
    );
    unroll!(half in 2 {
        each_vector!(offset in BLOCK / 2, L => {
            let j = half * BLOCK / 2 + offset;
            let mut values = [L::read(input, j); 5];
            if 2 + half < K {
                let a1 = L::read(input, BLOCK + j);
                let ia1 = m.times(a1, i);
                let [a0, ..] = values;
                values = [a0.plus(a1), a0.minus(a1), a0.plus(ia1), a0.minus(ia1), a0.plus(m.times(a1, t))];
            }
            if 4 + half < K {
                let a2 = L::read(input, 2 * BLOCK + j);
                let [u, v, w, z, y] = values;
                values = [u.plus(a2), v.plus(a2), w.minus(a2), z.minus(a2), y.plus(m.times(a2, t2))];
            }
            unroll!(k in 5 {
                if k < K {
                    // With four blocks or fewer, q is at most 7177, and the sums stay below 1.
                    let value = if K == 5 { m.reduce(values[k]) } else { values[k] };
                    value.write(&mut out[k], j);
                }
            });
        });
    });
}

#[inline(always)]
pub fn interpolate<L: Lanes16>(out: &mut [i16], blocks: &mut [Block], p: usize, prime: &Prime) {
    match blocks.len() {
        3 => interpolate_from::<L, 3>(blocks, prime),
        4 => interpolate_from::<L, 4>(blocks, prime),
        _ => interpolate_from::<L, 5>(blocks, prime),
    }
    // x^(p + j) = x^j + x^(j + 1). The sums are below 3.7.
    let c = blocks.as_flattened_mut();
    c[0] = c[0].wrapping_sub(c[p - 1]);
    let len = out.len();
    let (low, high, shifted) = (&c[..len], &c[p..][..len], &c[p - 1..][..len]);
    each_vector!(j in len, L => {
        L::read(low, j).plus(L::read(high, j)).plus(L::read(shifted, j)).write(out, j);
    });
}

/// From the values of `c` at x^512 to its coefficients times 4: the first below 1.5, the rest reduced.
#[inline(always)]
fn interpolate_from<L: Lanes16, const K: usize>(blocks: &mut [Block], prime: &Prime) {
    let blocks = &mut blocks[..K];
    let (m, i) = (prime.modulus.spread::<L>(), prime.i.spread());
    each_vector!(j in BLOCK, L => {
        let (u, v, w) = (L::read(&blocks[0], j), L::read(&blocks[1], j), L::read(&blocks[2], j));
        // Twice c0 + c2 and c1 + c3, then twice c0 - c2 and c1 - c3.
        let (even, odd) = (u.plus(v), u.minus(v));
        let (even_difference, odd_difference) = if K == 3 {
            (w.plus(w).minus(m.times(odd, i)), odd)
        } else {
            let z = L::read(&blocks[3], j);
            (w.plus(z), m.times(z.minus(w), i))
        };
        let mut c = [
            m.reduce(even.plus(even_difference)),
            m.reduce(odd.plus(odd_difference)),
            m.reduce(even.minus(even_difference)),
            m.reduce(odd.minus(odd_difference)),
            u,
        ];
        if K == 5 {
            // So far c is reduced modulo y^4 - 1. The fifth value tells the quotient.
            let mut top = m.times(L::read(&blocks[4], j), prime.fifth_weights[4].spread());
            unroll!(k in 4 {
                top = top.minus(m.times(c[k], prime.fifth_weights[k].spread()));
            });
            c[4] = m.reduce(top);
            c[0] = c[0].minus(c[4]);
        }
        unroll!(k in 5 {
            if k < K {
                c[k].write(&mut blocks[k], j);
            }
        });
    });
}

#[inline(always)]
pub fn lift_to_field<L: Lanes16>(first: &mut [i16], second: &[i16], field: &Field) {
    let second = &second[..first.len()];
    let (m1, m2) = (
        PRIMES[0].modulus.spread::<L>(),
        PRIMES[1].modulus.spread::<L>(),
    );
    let (unscale1, unscale2) = (PRIMES[0].unscale.spread(), PRIMES[1].unscale.spread());
    let over_first = const { Factor::new(inverse(FIRST, SECOND), SECOND) }.spread();
    let (m, times_first) = (field.modulus.spread::<L>(), field.first_prime.spread());
    each_vector!(j in first.len(), L => {
        let x1 = m1.times(L::read(first, j), unscale1);
        let x2 = m2.times(L::read(second, j), unscale2);
        // The integer is x1 + 7681 t. It is at most p q, so |t| <= 1311; and this is at most 1875
        // and congruent to t modulo 3329, so it is t.
        let t = m2.times(x2.minus(x1), over_first);
        m.freeze(x1.plus(m.times(t, times_first))).write(first, j);
    });
}

#[inline(always)]
pub fn lift_to_trits<L: Lanes16>(values: &mut [i16]) {
    let (m, unscale) = (PRIMES[0].modulus.spread::<L>(), PRIMES[0].unscale.spread());
    each_vector!(j in values.len(), L => {
        // The integer is at most 2 p.
        freeze_mod_3(m.freeze(m.times(L::read(values, j), unscale))).write(values, j);
    });
}

#[inline(always)]
pub fn triple_mod_3<L: Lanes16>(values: &mut [i16], field: &Field) {
    let m = field.modulus.spread::<L>();
    each_vector!(j in values.len(), L => {
        freeze_mod_3(m.freeze(L::read(values, j).low(L::all(3)))).write(values, j);
    });
}
