//! The transforms modulo 12289: the widest layers in memory, and the rest on blocks in registers.

use super::MAX_N;
use super::modular::{
    GROUPS, INVERSE_ZETAS, Twiddles, ZETAS, butterfly, group_twiddle, layer, normalise,
};
use crate::kernel::montgomery16::Multipliers;
use crate::kernel::simd::Vector;
use crate::kernel::simd::layers::{self, Butterflies};

/// The vectors in a block.
const BLOCK: usize = 8;

/// For the layers of length 2 to 16: the twiddle of butterfly `j`, at `n / 2 + j`.
const fn narrow(zetas: &[i64; MAX_N]) -> [Twiddles; 4] {
    table!(layer => Multipliers::new(table!(j => zetas[j >> (layer + 1)])))
}

static NARROW: [[Twiddles; 4]; 2] = [narrow(&ZETAS), narrow(&INVERSE_ZETAS)];

struct Transform<const INVERSE: bool> {
    n: usize,
}

impl<V: Vector, const INVERSE: bool> Butterflies<V> for Transform<INVERSE> {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn apply(&self, low: V, high: V, len: usize, position: usize) -> (V, V) {
        let zeta = if len >= V::LANES16 {
            group_twiddle::<V, INVERSE>(self.n, position * V::LANES16, len)
        } else {
            let table = match len {
                1 => &GROUPS[usize::from(INVERSE)],
                _ => &NARROW[usize::from(INVERSE)][len.ilog2() as usize - 1],
            };
            let index = (self.n / V::LANES16 + position) / 2;
            (V::load(&table.value, index), V::load(&table.over_q, index))
        };
        butterfly::<V, INVERSE>(low, high, zeta, len)
    }
}

#[inline(always)]
pub fn ntt<V: Vector>(f: &mut [i16]) {
    let (n, block_len) = (f.len(), BLOCK * V::LANES16);
    for level in (block_len.ilog2()..n.ilog2()).rev() {
        layer::<V, false>(f, 1 << level);
    }
    for block in 0..n >> block_len.ilog2() {
        let mut v: [V; BLOCK] = layers::load(f, BLOCK * block, 1);
        layers::forward_wide(&Transform::<false> { n }, &mut v, BLOCK * block, 1);
        layers::forward_narrow(&Transform::<false> { n }, &mut v, BLOCK * block);
        layers::store(&v, f, BLOCK * block, 1);
    }
}

#[inline(always)]
pub fn inverse_ntt<V: Vector>(f: &mut [i16]) {
    let (n, block_len) = (f.len(), BLOCK * V::LANES16);
    for block in 0..n >> block_len.ilog2() {
        let mut v: [V; BLOCK] = layers::load(f, BLOCK * block, 1);
        layers::inverse_narrow(&Transform::<true> { n }, &mut v, BLOCK * block);
        layers::inverse_wide(&Transform::<true> { n }, &mut v, BLOCK * block, 1);
        layers::store(&v, f, BLOCK * block, 1);
    }
    for level in block_len.ilog2()..n.ilog2() {
        layer::<V, true>(f, 1 << level);
    }
    normalise::<V>(f);
}
