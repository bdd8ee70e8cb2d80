//! Sums of products that accumulate in wide lanes, and reduce once for many terms.

use super::arithmetic::{Arithmetic, Splat};
use super::vector::{accumulate, splat_factor};
use super::{Line, Modulus, Terms};
use crate::kernel::simd::Vector;

/// Adds the products of the lanes to three sums, whose places are `Modulus::places`.
#[inline(always)]
fn add_products<V: Vector, A: Arithmetic<V>, const IS_SHORT: bool>(
    sums: &mut [V; 3],
    a: V,
    b: V,
    half_bits: u32,
) {
    match A::WIDTH {
        2 => {
            sums[0] = sums[0].add32(a.and(V::splat32(0xffff)).mul_add_pairs16(b));
            sums[1] = sums[1].add32(a.and(V::splat32(!0xffff)).mul_add_pairs16(b));
        }
        4 => {
            sums[0] = sums[0].add64(a.mul_even_unsigned32(b));
            sums[1] = sums[1].add64(a.odd32().mul_even_unsigned32(b.odd32()));
        }
        _ => {
            let (low, shift) = (
                V::splat64((1 << half_bits) - 1),
                V::splat64(half_bits.into()),
            );
            let (a0, a1) = (a.and(low), a.shift_right_each64(shift));
            if IS_SHORT {
                sums[0] = sums[0].add64(a0.mul_even_unsigned32(b));
                sums[1] = sums[1].add64(a1.mul_even_unsigned32(b));
                return;
            }
            let (b0, b1) = (b.and(low), b.shift_right_each64(shift));
            let middle = a0.mul_even_unsigned32(b1).add64(a1.mul_even_unsigned32(b0));
            sums[0] = sums[0].add64(a0.mul_even_unsigned32(b0));
            sums[1] = sums[1].add64(middle);
            sums[2] = sums[2].add64(a1.mul_even_unsigned32(b1));
        }
    }
}

#[inline(always)]
pub fn dot<V: Vector, A: Arithmetic<V>>(
    modulus: &Modulus,
    sum: &mut [Line],
    a: &Terms,
    b: &Terms,
    count: usize,
) {
    if A::WIDTH == 8 && modulus.q <= 1 << 32 {
        // Halves of at most 17 bits, times 32 bits, leave 15 bits of room.
        in_groups::<V, A, true>(modulus, sum, a, b, count, 1 << 14);
    } else {
        in_groups::<V, A, false>(modulus, sum, a, b, count, modulus.lazy_terms);
    }
}

/// Reduces once for each `group` of terms. If `IS_SHORT`, residues have 32 bits in lanes of 64.
#[inline(always)]
fn in_groups<V: Vector, A: Arithmetic<V>, const IS_SHORT: bool>(
    modulus: &Modulus,
    sum: &mut [Line],
    a: &Terms,
    b: &Terms,
    count: usize,
    group: usize,
) {
    let (q, zero) = (Splat::new::<A>(modulus), V::splat64(0));
    let mut places = [[zero; 2]; 3];
    unroll!(i in 3 {
        places[i] = splat_factor::<V, A>(modulus.places[i]);
    });
    for (line, out) in sum.iter_mut().enumerate() {
        let mut done = 0;
        while done < count {
            let (end, mut sums) = (count.min(done + group), [[zero; 3]; 2]);
            for term in done..end {
                let (a, b) = (
                    &a.lines[term * a.stride + line].0,
                    &b.lines[term * b.stride + line].0,
                );
                unroll!(part in 2 {
                    if part * V::BYTES < size_of::<Line>() {
                        add_products::<V, A, IS_SHORT>(&mut sums[part], V::load(a, part), V::load(b, part), modulus.half_bits);
                    }
                });
            }
            unroll!(part in 2 {
                if part * V::BYTES < size_of::<Line>() {
                    let (mut pieces, mut total) = (sums[part], V::load(&out.0, part));
                    if A::WIDTH < 8 {
                        // The sums of the even and the odd lanes become low and high halves.
                        (pieces[0], pieces[1]) = pieces[0].transpose(pieces[1], A::WIDTH);
                    } else {
                        // The outer sums are below 2^63, so they have room for the middle one.
                        let (bits, middle) = (V::splat64(modulus.half_bits.into()), pieces[1]);
                        let low = middle.and(V::splat64((1 << modulus.half_bits) - 1));
                        pieces[0] = pieces[0].add64(low.mul_even_unsigned32(V::splat64(1 << modulus.half_bits)));
                        pieces[2] = pieces[2].add64(middle.shift_right_each64(bits));
                    }
                    unroll!(i in 3 {
                        if i != if A::WIDTH == 8 { 1 } else { 2 } {
                            total = accumulate::<V, A>(&q, total, A::times(&q, pieces[i], places[i]));
                        }
                    });
                    total.store(&mut out.0, part);
                }
            });
            done = end;
        }
    }
}
