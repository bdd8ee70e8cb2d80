//! The two transforms, on blocks of vectors that stay in registers.
//!
//! A polynomial is eight rows of 128 coefficients. The three widest layers run down the columns,
//! and the others along the rows. The forward transform starts with the narrowest layer, so it
//! takes the shape that `layers` calls inverse, and the inverse takes the forward one.

use super::constants::{BARRETT, FORWARD, INVERSE, Twiddles, UNSCALE_OVER_N, layer_start};
use super::{N, NttPoly, Poly, PublicPoly, Q, reduces};
use crate::kernel::montgomery16::{Multiplier, Multipliers};
use crate::kernel::simd::layers::{self, Butterflies};
use crate::kernel::simd::{Vector, align_frame};

const ROWS: usize = 8;
/// The vectors taken at once along the rows: enough whole rows to hide a butterfly's latency.
const RUN: usize = ROWS;

/// A representative below `REDUCED_BOUND` in size.
#[inline(always)]
pub fn reduce<V: Vector>(x: V) -> V {
    let quotient = x.mul_round16(V::splat16(BARRETT));
    x.sub16(quotient.mul_low16(V::splat16(Q)))
}

/// The representative in `[0, Q)` of a reduced value.
#[inline(always)]
pub fn lift<V: Vector>(x: V) -> V {
    x.min_unsigned16(x.add16(V::splat16(Q)))
}

/// Vector `i` of `a s scale / 2^16`.
#[inline(always)]
pub fn product<V: Vector>(a: &PublicPoly, s: &NttPoly, scale: &Multipliers<Q, 1>, i: usize) -> V {
    let product = Multiplier::<Q, V>::unscaled(V::load(&a.0, i)).times(V::load(&s.0, i));
    Multiplier::splat(scale).times(product)
}

#[inline(always)]
fn twiddles<V: Vector>(table: &Twiddles, len: usize, position: usize) -> Multiplier<Q, V> {
    let within = position & (len.div_ceil(V::LANES16) - 1);
    Multiplier::load(table, layer_start(len) / V::LANES16 + within)
}

struct Forward;

impl<V: Vector> Butterflies<V> for Forward {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn apply(&self, low: V, high: V, len: usize, position: usize) -> (V, V) {
        let low = if reduces(len) { reduce(low) } else { low };
        let product = twiddles(&FORWARD, len, position).times(high);
        (low.add16(product), low.sub16(product))
    }
}

struct Inverse;

impl<V: Vector> Butterflies<V> for Inverse {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn apply(&self, low: V, high: V, len: usize, position: usize) -> (V, V) {
        let difference = twiddles(&INVERSE, len, position).times(low.sub16(high));
        (reduce(low.add16(high)), difference)
    }
}

#[inline(always)]
pub fn ntt<V: Vector>(out: &mut NttPoly, noise: &Poly) {
    align_frame();
    match V::LANES16 {
        16 => forward::<V, 8>(&mut out.0, &noise.0),
        _ => forward::<V, 4>(&mut out.0, &noise.0),
    }
}

#[inline(always)]
pub fn add_product<V: Vector>(sum: &mut Poly, a: &PublicPoly, s: &NttPoly) {
    match V::LANES16 {
        16 => inverse::<V, 8>(&mut sum.0, a, s),
        _ => inverse::<V, 4>(&mut sum.0, a, s),
    }
}

#[inline(always)]
fn forward<V: Vector, const COLUMNS: usize>(out: &mut [i16; N], input: &[i16; N]) {
    for run in 0..COLUMNS {
        let mut v: [V; RUN] = layers::load(input, RUN * run, 1);
        // This parts the even coefficients of each pair of vectors from the odd ones.
        unroll!(layer in 5 {
            exchange(&mut v, 16 >> layer, 1);
        });
        layers::inverse_narrow(&Forward, &mut v, 0);
        unroll!(layer in 3 {
            if 1 << layer < COLUMNS {
                layers::wide_layer(&Forward, &mut v, 1 << layer, 0, 1);
            }
        });
        layers::store(&v, out, RUN * run, 1);
    }
    for column in 0..COLUMNS {
        let mut v: [V; ROWS] = layers::load(out, column, COLUMNS);
        layers::inverse_wide(&Forward, &mut v, column, COLUMNS);
        layers::store(&v, out, column, COLUMNS);
    }
}

/// The layers would leave the coefficients in bit-reversed order. But a narrow layer must anyway
/// exchange a bit of the lane's number with one of the vector's, and picking the mirror bit each
/// time restores the natural order for nothing.
#[inline(always)]
fn inverse<V: Vector, const COLUMNS: usize>(sum: &mut [i16; N], a: &PublicPoly, s: &NttPoly) {
    let mut f = Poly::ZERO;
    for column in 0..COLUMNS {
        let mut v = [V::splat16(0); ROWS];
        unroll!(row in 8 {
            v[row] = product(a, s, &UNSCALE_OVER_N, COLUMNS * row + column);
        });
        layers::forward_wide(&Inverse, &mut v, column, COLUMNS);
        layers::store(&v, &mut f.0, column, COLUMNS);
    }
    for run in 0..COLUMNS {
        let mut v: [V; RUN] = layers::load(&f.0, RUN * run, 1);
        unroll!(layer in 3 {
            if 4 >> layer < COLUMNS {
                layers::wide_layer(&Inverse, &mut v, 4 >> layer, 0, 1);
            }
        });
        mirrored_layer(&mut v, 16, COLUMNS / 4);
        mirrored_layer(&mut v, 8, COLUMNS / 2);
        layers::store(&v, &mut f.0, RUN * run, 1);
    }
    for column in 0..COLUMNS {
        // With 16 lanes, the two middle bits both number vectors, and are exchanged by address.
        let source = match V::LANES16 {
            16 => column & 4 | (column & 1) << 1 | (column & 2) >> 1,
            _ => column,
        };
        let mut v: [V; ROWS] = layers::load(&f.0, source, COLUMNS);
        unroll!(layer in 3 {
            mirrored_layer(&mut v, 4 >> layer, 1 << layer);
        });
        unroll!(row in 8 {
            let i = COLUMNS * row + column;
            lift(v[row].add16(V::load(sum, i))).store(sum, i);
        });
    }
}

/// The number of the first vector in pair `pair`, among pairs that are `distance` apart.
#[inline(always)]
const fn first_of(pair: usize, distance: usize) -> usize {
    2 * pair - (pair & (distance - 1))
}

/// Transposes runs of `len` lanes between vectors `distance` apart, if a vector has two such runs.
#[inline(always)]
fn exchange<V: Vector, const COUNT: usize>(v: &mut [V; COUNT], len: usize, distance: usize) {
    unroll!(pair in 4 {
        if len < V::LANES16 && pair < COUNT / 2 {
            let i = first_of(pair, distance);
            (v[i], v[i + distance]) = v[i].transpose(v[i + distance], 2 * len);
        }
    });
}

/// The inverse layer of length `len`, if it is narrow, across vectors `distance` apart.
#[inline(always)]
fn mirrored_layer<V: Vector, const COUNT: usize>(v: &mut [V; COUNT], len: usize, distance: usize) {
    exchange(v, len, distance);
    unroll!(pair in 4 {
        if len < V::LANES16 && pair < COUNT / 2 {
            let i = first_of(pair, distance);
            (v[i], v[i + distance]) = Inverse.apply(v[i], v[i + distance], len, 0);
        }
    });
}
