//! The kernels, written once over vectors of 16-bit lanes.

use super::constants::*;
use super::vector_ntt::{
    BLOCK, Multiplier, blocks, forward_block, forward_top, inverse_block, inverse_top, reduce,
};
use super::{ENCODED_LEN, Factor, NttPoly, Poly, Q, UNIFORM_STREAM_LEN};
use crate::kernel::simd::Vector;

/// The representative in `[0, Q)`.
#[inline(always)]
fn canonical<V: Vector>(x: V) -> V {
    let x = reduce(x);
    x.min_unsigned16(x.add16(V::splat16(Q)))
}

/// Every candidate is tested and the survivors are compacted, a vector at a time, with no branch
/// to mispredict (Gueron and Schlieker's method).
#[inline(always)]
pub fn sample_uniform<V: Vector>(out: &mut NttPoly, stream: &[u8; UNIFORM_STREAM_LEN]) -> usize {
    const CANDIDATES: usize = UNIFORM_STREAM_LEN / 3 * 2;
    let vectors = CANDIDATES.div_ceil(V::LANES16);
    let mut kept = [0i16; CANDIDATES.next_multiple_of(32)];
    let mut found = 0;
    each_index!(i in vectors => {
        let candidates = V::unpack16::<12>(stream, i);
        let accepted = candidates.below16(V::splat16(Q));
        candidates.compact16(accepted, &mut kept[found..]);
        found += V::members(accepted);
    });
    each_index!(i in 256 / V::LANES16 => {
        V::load(&kept, i).store(&mut out.0, i);
    });
    // The zeros past the end of the stream were all kept, last.
    (found - (vectors * V::LANES16 - CANDIDATES)).min(256)
}

/// Vector `i` of Algorithm 8, from fields of `D = 2 η` bits.
#[inline(always)]
fn cbd<V: Vector, const D: usize>(bytes: &[u8], i: usize) -> V {
    let fields = V::unpack16::<D>(&bytes[..32 * D], i);
    let x = fields
        .and(V::splat16((1 << (D / 2)) - 1))
        .count_low_bits16();
    let y = fields
        .shift_right_unsigned16(D as u32 / 2)
        .count_low_bits16();
    x.sub16(y)
}

#[inline(always)]
fn store_cbd<V: Vector, const D: usize>(out: &mut Poly, bytes: &[u8], accumulate: bool) {
    each_index!(i in 256 / V::LANES16 => {
        let before = if accumulate { V::load(&out.0, i) } else { V::splat16(0) };
        before.add16(cbd::<V, D>(bytes, i)).store(&mut out.0, i);
    });
}

#[inline(always)]
pub fn sample_cbd<V: Vector>(out: &mut Poly, bytes: &[u8]) {
    match bytes.len() {
        128 => store_cbd::<V, 4>(out, bytes, false),
        _ => store_cbd::<V, 6>(out, bytes, false),
    }
}

#[inline(always)]
pub fn add_cbd<V: Vector>(sum: &mut Poly, bytes: &[u8]) {
    match bytes.len() {
        128 => store_cbd::<V, 4>(sum, bytes, true),
        _ => store_cbd::<V, 6>(sum, bytes, true),
    }
}

#[inline(always)]
pub fn ntt<V: Vector>(out: &mut NttPoly, input: &Poly) {
    forward_top::<V>(&mut out.0, &input.0);
    for block in 0..blocks::<V>() {
        let v = forward_block::<V>(&out.0, block);
        unroll!(i in 8 {
            canonical(v[i]).store(&mut out.0, BLOCK * block + i);
        });
    }
}

#[inline(always)]
fn store_factor<V: Vector>(out: &mut Factor, b: V, i: usize) {
    Multiplier::load(&STRAIGHT, i)
        .times(b)
        .store(&mut out.straight, i);
    Multiplier::splat(&CROSSED)
        .times(b)
        .swap_halves32()
        .store(&mut out.crossed, i);
}

#[inline(always)]
pub fn factor<V: Vector>(out: &mut Factor, input: &NttPoly) {
    for i in 0..256 / V::LANES16 {
        store_factor(out, V::load(&input.0, i), i);
    }
}

#[inline(always)]
pub fn ntt_factor<V: Vector>(out: &mut Factor, input: &Poly) {
    forward_top::<V>(&mut out.straight, &input.0);
    for block in 0..blocks::<V>() {
        let v = forward_block::<V>(&out.straight, block);
        unroll!(i in 8 {
            store_factor(out, v[i], BLOCK * block + i);
        });
    }
}

/// One block of the inner product, over 128. Products accumulate in 32 bits and are reduced once.
#[inline(always)]
fn inner_product<V: Vector>(row: &[NttPoly], column: &[Factor], block: usize) -> [V; BLOCK] {
    let mut result = [V::splat16(0); BLOCK];
    // Four vectors at a time need eight accumulators, which fit AVX2's registers.
    unroll!(half in 2 {
        let mut sums = [[V::splat16(0); 2]; 4];
        for (a, b) in row.iter().zip(column) {
            unroll!(j in 4 {
                let i = BLOCK * block + 4 * half + j;
                let a = V::load(&a.0, i);
                sums[j][0] = sums[j][0].add32(a.mul_add_pairs16(V::load(&b.straight, i)));
                sums[j][1] = sums[j][1].add32(a.mul_add_pairs16(V::load(&b.crossed, i)));
            });
        }
        unroll!(j in 4 {
            let (low, high) = sums[j][0].transpose(sums[j][1], 2);
            let correction = low.mul_low16(V::splat16(Q_INVERSE)).mul_high16(V::splat16(Q));
            result[4 * half + j] = high.sub16(correction);
        });
    });
    result
}

#[inline(always)]
pub fn add_inner_product<V: Vector>(sum: &mut NttPoly, row: &[NttPoly], column: &[Factor]) {
    for block in 0..blocks::<V>() {
        let product = inner_product::<V>(row, column, block);
        unroll!(j in 8 {
            let i = BLOCK * block + j;
            let unscaled = Multiplier::splat(&UNSCALE).times(product[j]);
            canonical(unscaled.add16(V::load(&sum.0, i))).store(&mut sum.0, i);
        });
    }
}

#[inline(always)]
pub fn inverse_inner_product<V: Vector>(out: &mut Poly, row: &[NttPoly], column: &[Factor]) {
    for block in 0..blocks::<V>() {
        inverse_block(&mut out.0, inner_product::<V>(row, column, block), block);
    }
    inverse_top::<V>(&mut out.0);
}

#[inline(always)]
pub fn compress<V: Vector>(out: &mut [u8], input: &Poly) {
    with_width!(out.len(), D in [1 4 5 10 11] => each_index!(i in 256 / V::LANES16 => {
        let x = canonical(V::load(&input.0, i));
        let estimate = x.mul_round16(V::splat16(const { compression_ratio(D) }));
        let remainder = x.shift_left16(D as u32).sub16(estimate.mul_low16(V::splat16(Q)));
        let short = V::splat16(Q / 2).sub16(remainder).shift_right_unsigned16(15);
        estimate.add16(short).and(V::splat16((1 << D) - 1)).pack16::<D>(&mut out[..32 * D], i);
    }));
}

#[inline(always)]
pub fn decompress<V: Vector>(out: &mut Poly, bytes: &[u8]) {
    with_width!(bytes.len(), D in [1 4 5 10 11] => each_index!(i in 256 / V::LANES16 => {
        let y = V::unpack16::<D>(&bytes[..32 * D], i).shift_left16(15 - D as u32);
        y.mul_round16(V::splat16(Q)).store(&mut out.0, i);
    }));
}

#[inline(always)]
pub fn encode<V: Vector>(out: &mut [u8; ENCODED_LEN], input: &NttPoly) {
    each_index!(i in 256 / V::LANES16 => {
        V::load(&input.0, i).pack16::<12>(out, i);
    });
}

#[inline(always)]
pub fn decode<V: Vector>(out: &mut NttPoly, bytes: &[u8; ENCODED_LEN]) -> bool {
    let mut signs = V::splat16(0);
    each_index!(i in 256 / V::LANES16 => {
        let x = V::unpack16::<12>(bytes, i);
        signs = signs.or(V::splat16(Q - 1).sub16(x));
        x.store(&mut out.0, i);
    });
    !signs.shift_right_unsigned16(15).any()
}
