//! The kernels, written once over vectors of 16-bit lanes.

use super::constants::UNSCALE;
use super::reconciliation::{self, GROUPS};
use super::vector_ntt::{lift, product, reduce};
use super::{ENCODED_LEN, HINTS_LEN, N, NOISE_LEN, NttPoly, Poly, PublicPoly};
use crate::kernel::simd::{Plain, Vector};

pub use super::vector_ntt::{add_product, ntt};

/// Vector `i` of the noise plus 16, in 32-bit lanes.
#[inline(always)]
fn weights<V: Vector>(bytes: &[u8; NOISE_LEN], i: usize) -> V {
    V::load(bytes, i).xor(V::splat32(!0xffff)).count_bits32()
}

#[inline(always)]
pub fn sample_noise<V: Vector>(out: &mut Poly, bytes: &[u8; NOISE_LEN]) {
    for i in 0..N / V::LANES16 {
        let raised = weights::<V>(bytes, 2 * i).narrow32(weights(bytes, 2 * i + 1));
        raised.sub16(V::splat16(16)).store(&mut out.0, i);
    }
}

#[inline(always)]
pub fn encode_sample<V: Vector>(
    out: &mut [u8; ENCODED_LEN],
    a: &PublicPoly,
    s: &NttPoly,
    e: &NttPoly,
) {
    for i in 0..N / V::LANES16 {
        let sum = product::<V>(a, s, &UNSCALE, i).add16(reduce(V::load(&e.0, i)));
        lift(reduce(sum)).pack16::<14>(out, i);
    }
}

#[inline(always)]
fn unpack<V: Vector, const D: usize, T: Plain>(out: &mut [T], bytes: &[u8]) {
    for i in 0..out.len() / V::LANES16 {
        V::unpack16::<D>(bytes, i).store(out, i);
    }
}

#[inline(always)]
fn pack<V: Vector, const D: usize>(out: &mut [u8], values: &[i16]) {
    for i in 0..values.len() / V::LANES16 {
        V::load(values, i).pack16::<D>(out, i);
    }
}

#[inline(always)]
pub fn decode<V: Vector>(out: &mut PublicPoly, bytes: &[u8; ENCODED_LEN]) {
    unpack::<V, 14, _>(&mut out.0, bytes);
}

#[inline(always)]
pub fn help_rec<V: Vector>(hints: &mut [u8; HINTS_LEN], v: &Poly, coins: &[u8; 32]) {
    let mut bits = [0; GROUPS];
    unpack::<V, 1, _>(&mut bits, coins);
    pack::<V, 2>(hints, &reconciliation::hints(v, &bits));
}

#[inline(always)]
pub fn rec<V: Vector>(key: &mut [u8; 32], v: &Poly, hints: &[u8; HINTS_LEN]) {
    let mut unpacked = [0; N];
    unpack::<V, 2, _>(&mut unpacked, hints);
    pack::<V, 1>(key, &reconciliation::key_bits(v, &unpacked));
}
