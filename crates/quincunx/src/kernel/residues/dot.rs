//! Sums of products that accumulate in wide lanes, and reduce once for many terms.

use super::arithmetic::{Arithmetic, Splat};
use super::vector::{accumulate, splat_factor};
use super::{Line, Modulus, Terms};
use crate::kernel::simd::Vector;

/// Adds the products of the lanes to three sums, whose places are `Modulus::places`.
#[inline(always)]
fn add_products<V: Vector, A: Arithmetic<V>>(sums: &mut [V; 3], a: V, b: V, half_bits: u32) {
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
    let (q, zero) = (Splat::new::<A>(modulus), V::splat64(0));
    let mut places = [[zero; 2]; 3];
    unroll!(i in 3 {
        places[i] = splat_factor::<V, A>(modulus.places[i]);
    });
    for (line, out) in sum.iter_mut().enumerate() {
        let mut done = 0;
        while done < count {
            let (end, mut sums) = (count.min(done + modulus.lazy_terms), [[zero; 3]; 2]);
            for term in done..end {
                let (a, b) = (
                    &a.lines[term * a.stride + line].0,
                    &b.lines[term * b.stride + line].0,
                );
                unroll!(part in 2 {
                    if part * V::BYTES < size_of::<Line>() {
                        add_products::<V, A>(&mut sums[part], V::load(a, part), V::load(b, part), modulus.half_bits);
                    }
                });
            }
            unroll!(part in 2 {
                if part * V::BYTES < size_of::<Line>() {
                    let (mut pieces, mut total) = (sums[part], V::load(&out.0, part));
                    if A::WIDTH < 8 {
                        // The sums of the even and the odd lanes become low and high halves.
                        (pieces[0], pieces[1]) = pieces[0].transpose(pieces[1], A::WIDTH);
                    }
                    unroll!(i in 3 {
                        if i < 2 || A::WIDTH == 8 {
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
