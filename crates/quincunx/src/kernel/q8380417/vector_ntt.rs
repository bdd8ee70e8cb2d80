//! Algorithms 41 and 42 in vectors.
//!
//! AVX-512 holds the whole polynomial in 16 registers for all eight layers. AVX2 works on quarters
//! of eight registers, and the two layers that join the quarters go through memory.

use super::constants::{FORWARD, INVERSE, Multipliers, SCALE};
use super::{NttPoly, Poly, Product, Q};
use crate::kernel::simd::Vector;
use crate::kernel::simd::layers::{self, Butterflies, twiddle_vector};

/// Shoup's product, in `(-Q / 4, 5 Q / 4)`. `paired` says that each two lanes share a constant.
#[cfg(has_sse)]
#[inline(always)]
fn times<V: Vector>(x: V, value: V, ratio: V, paired: bool) -> V {
    let odd_ratio = if paired { ratio } else { ratio.odd32() };
    let quotient = x
        .mul_even32(ratio)
        .high_halves32(x.odd32().mul_even32(odd_ratio));
    x.mul_low32(value).sub32(quotient.mul_low32(V::splat32(Q)))
}

/// The same with a rounded quotient, in `(-Q, Q)`: three instructions.
#[cfg(has_neon)]
#[inline(always)]
fn times<V: Vector>(x: V, value: V, half_ratio: V, _paired: bool) -> V {
    x.mul_low32(value)
        .sub32(x.mul_round32(half_ratio).mul_low32(V::splat32(Q)))
}

/// The ratios that `times` takes.
#[inline(always)]
fn ratios<const N: usize>(constants: &Multipliers<N>) -> &[i32; N] {
    #[cfg(has_neon)]
    return &constants.half_ratio;
    #[cfg(not(has_neon))]
    &constants.ratio
}

#[inline(always)]
fn twiddle<V: Vector>(x: V, table: &[Multipliers<128>; 8], len: usize, position: usize) -> V {
    let (table, index) = (
        &table[len.ilog2() as usize],
        twiddle_vector(len, position, V::LANES32),
    );
    let ratio = V::load(ratios(table), index);
    // Only in the narrowest layer do neighbouring lanes have different twiddles.
    times(x, V::load(&table.value, index), ratio, len > 1)
}

/// The representative in `[0, Q)` of a value in `(-Q, 2 Q)`.
#[inline(always)]
fn canonical<V: Vector>(x: V) -> V {
    x.min_unsigned32(x.add32(V::splat32(Q)))
        .min_unsigned32(x.sub32(V::splat32(Q)))
}

struct Forward;

impl<V: Vector> Butterflies<V> for Forward {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn apply(&self, low: V, high: V, len: usize, position: usize) -> (V, V) {
        let t = twiddle(high, &FORWARD, len, position); // Algorithm 41, line 12
        (low.add32(t), low.sub32(t))
    }
}

struct Inverse;

impl<V: Vector> Butterflies<V> for Inverse {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn apply(&self, low: V, high: V, len: usize, position: usize) -> (V, V) {
        // Algorithm 42, lines 12-15
        let (sum, difference) = (
            low.add32(high),
            twiddle(high.sub32(low), &INVERSE, len, position),
        );
        if len < 128 {
            return (sum, difference);
        }
        let (scale, ratio) = (V::splat32(SCALE.value[0]), V::splat32(ratios(&SCALE)[0]));
        (
            canonical(times(sum, scale, ratio, true)),
            canonical(difference),
        ) // lines 21-24
    }
}

#[inline(always)]
pub fn ntt<V: Vector>(out: &mut NttPoly, input: &Poly) {
    if V::LANES32 == 16 {
        return forward_block::<V, 16>(layers::load(&input.0, 0, 1), out, 0);
    }
    for first in 0..8 {
        let mut v: [V; 4] = layers::load(&input.0, first, 8);
        layers::forward_wide(&Forward, &mut v, first, 8);
        layers::store(&v, &mut out.0, first, 8);
    }
    for block in 0..4 {
        forward_block::<V, 8>(layers::load(&out.0, 8 * block, 1), out, 8 * block);
    }
}

#[inline(always)]
fn forward_block<V: Vector, const N: usize>(mut v: [V; N], out: &mut NttPoly, first: usize) {
    layers::forward_wide(&Forward, &mut v, first, 1);
    layers::forward_narrow(&Forward, &mut v, first);
    layers::zip_pairs(&mut v);
    layers::store(&v, &mut out.0, first, 1);
}

#[inline(always)]
pub fn inverse_ntt<V: Vector>(out: &mut Poly, input: &Product) {
    if V::LANES32 == 16 {
        return inverse_block::<V, 16>(out, input, 0);
    }
    for block in 0..4 {
        inverse_block::<V, 8>(out, input, 8 * block);
    }
    for first in 0..8 {
        let mut v: [V; 4] = layers::load(&out.0, first, 8);
        layers::inverse_wide(&Inverse, &mut v, first, 8);
        layers::store(&v, &mut out.0, first, 8);
    }
}

#[inline(always)]
fn inverse_block<V: Vector, const N: usize>(out: &mut Poly, input: &Product, first: usize) {
    let mut v: [V; N] = layers::load(&input.0, first, 1);
    layers::unzip_pairs(&mut v);
    layers::inverse_narrow(&Inverse, &mut v, first);
    layers::inverse_wide(&Inverse, &mut v, first, 1);
    layers::store(&v, &mut out.0, first, 1);
}
