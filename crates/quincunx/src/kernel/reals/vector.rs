//! The table scan in vectors.

use super::Tails;
use crate::kernel::simd::{Vector, layers};

pub use super::vector_fft::{fft, inverse_fft, reorder};

#[inline(always)]
pub fn count_below<V: Vector>(
    counts: &mut [u64],
    tails: &Tails,
    coarse: &[u64],
    fine: &[u64],
    flip: bool,
) {
    let (flip, vectors) = (
        V::splat64(u64::from(flip).wrapping_neg()),
        counts.len() / V::LANES64,
    );
    let mut first = 0;
    while first + 4 <= vectors {
        scan::<V, 4>(counts, tails, [coarse, fine], flip, first);
        first += 4;
    }
    // Sixteen lanes are only two vectors on AVX-512.
    if V::LANES64 == 8 && first < vectors {
        scan::<V, 2>(counts, tails, [coarse, fine], flip, first);
    }
}

#[inline(always)]
fn scan<V: Vector, const N: usize>(
    counts: &mut [u64],
    tails: &Tails,
    [coarse, fine]: [&[u64]; 2],
    flip: V,
    first: usize,
) {
    let (mut near_numbers, mut far_numbers): ([V; N], [V; N]) =
        (layers::load(coarse, first, 1), layers::load(fine, first, 1));
    for (near, far) in near_numbers.iter_mut().zip(&mut far_numbers) {
        let (top, low) = (
            near.xor(flip).shift_right_unsigned64(52),
            far.xor(flip).and(V::splat64(u64::MAX >> 1)),
        );
        *near = top.shift_left64(51).or(low.shift_right_unsigned64(12));
        *far = V::splat64(0).sub64(top).shift_right_unsigned64(1).or(low);
    }
    let (mut sums, (near, far)) = ([V::splat64(0); N], tails.parts());
    tally(&mut sums, &near_numbers, near);
    tally(&mut sums, &far_numbers, far);
    layers::store(&sums, counts, first, 1);
}

#[inline(always)]
fn tally<V: Vector, const N: usize>(sums: &mut [V; N], numbers: &[V; N], entries: &[u64]) {
    for &entry in entries {
        for (sum, &number) in sums.iter_mut().zip(numbers) {
            *sum = sum.increment_if_less64(number, V::splat64(entry));
        }
    }
}
