//! The shape of an NTT on a block of vectors that stays in registers, for any modulus.
//!
//! In a *wide* layer a butterfly joins two vectors. Before a *narrow* one, each pair of vectors is
//! transposed so that it does too; lane `j` of pair `p` then holds the layer's butterfly number
//! `p * lanes + j`, so one table of twiddles serves every register width.

use super::{Plain, Vector};

/// The butterflies of one transform, in one direction.
pub trait Butterflies<V: Vector> {
    /// The bytes in a coefficient.
    const WIDTH: usize;
    /// The distance between the coefficients of a butterfly in the narrowest layer.
    const NARROWEST: usize = 1;
    /// The coefficients in a vector.
    const LANES: usize = V::BYTES / Self::WIDTH;

    /// A vector of butterflies between coefficients `len` apart. `position` is the number, within
    /// the polynomial, of the vector that `low` was loaded from.
    fn apply(&self, low: V, high: V, len: usize, position: usize) -> (V, V);
}

/// The wide layers among `N <= 16` vectors, widest first. `v[i]` is vector `first + i * stride`.
#[inline(always)]
pub fn forward_wide<V: Vector, B: Butterflies<V>, const N: usize>(
    butterflies: &B,
    v: &mut [V; N],
    first: usize,
    stride: usize,
) {
    unroll!(layer in 4 {
        wide_layer(butterflies, v, 8 >> layer, first, stride);
    });
}

/// The same layers, narrowest first.
#[inline(always)]
pub fn inverse_wide<V: Vector, B: Butterflies<V>, const N: usize>(
    butterflies: &B,
    v: &mut [V; N],
    first: usize,
    stride: usize,
) {
    unroll!(layer in 4 {
        wide_layer(butterflies, v, 1 << layer, first, stride);
    });
}

/// The layer that joins `v[i]` and `v[i + distance]`, if there is one.
#[inline(always)]
pub fn wide_layer<V: Vector, B: Butterflies<V>, const N: usize>(
    butterflies: &B,
    v: &mut [V; N],
    distance: usize,
    first: usize,
    stride: usize,
) {
    unroll!(pair in 8 {
        if distance < N && pair < N / 2 {
            let i = 2 * pair - (pair & (distance - 1));
            let len = distance * stride * B::LANES;
            (v[i], v[i + distance]) = butterflies.apply(v[i], v[i + distance], len, first + i * stride);
        }
    });
}

/// The narrow layers of consecutive vectors, widest first. Each pair of vectors is left with the
/// butterflies' low outputs in its first, and their high outputs in its second.
#[inline(always)]
pub fn forward_narrow<V: Vector, B: Butterflies<V>, const N: usize>(
    butterflies: &B,
    v: &mut [V; N],
    first: usize,
) {
    unroll!(layer in 5 {
        narrow_layer::<V, B, N, false>(butterflies, v, 16 >> layer, first);
    });
}

/// The same layers, narrowest first, from the order that `forward_narrow` leaves.
#[inline(always)]
pub fn inverse_narrow<V: Vector, B: Butterflies<V>, const N: usize>(
    butterflies: &B,
    v: &mut [V; N],
    first: usize,
) {
    unroll!(layer in 5 {
        narrow_layer::<V, B, N, true>(butterflies, v, 1 << layer, first);
    });
}

/// The narrow layer that joins coefficients `len` apart, if there is one.
#[inline(always)]
pub fn narrow_layer<V: Vector, B: Butterflies<V>, const N: usize, const INVERSE: bool>(
    butterflies: &B,
    v: &mut [V; N],
    len: usize,
    first: usize,
) {
    unroll!(pair in 8 {
        if len < B::LANES && len >= B::NARROWEST && pair < N / 2 {
            let i = 2 * pair;
            (v[i], v[i + 1]) = if INVERSE {
                let (low, high) = butterflies.apply(v[i], v[i + 1], len, first + i);
                low.transpose(high, len * B::WIDTH)
            } else {
                let (low, high) = v[i].transpose(v[i + 1], len * B::WIDTH);
                butterflies.apply(low, high, len, first + i)
            };
        }
    });
}

/// From the order that `forward_narrow` leaves to the natural one, when its last layer joined runs
/// of 32 bits.
#[inline(always)]
pub fn zip_pairs<V: Vector, const N: usize>(v: &mut [V; N]) {
    unroll!(pair in 8 {
        if pair < N / 2 {
            (v[2 * pair], v[2 * pair + 1]) = v[2 * pair].zip32(v[2 * pair + 1]);
        }
    });
}

/// The inverse of [`zip_pairs`].
#[inline(always)]
pub fn unzip_pairs<V: Vector, const N: usize>(v: &mut [V; N]) {
    unroll!(pair in 8 {
        if pair < N / 2 {
            (v[2 * pair], v[2 * pair + 1]) = v[2 * pair].unzip32(v[2 * pair + 1]);
        }
    });
}

/// Vectors `first`, `first + stride` and so on.
#[inline(always)]
pub fn load<V: Vector, T: Plain, const N: usize>(
    values: &[T],
    first: usize,
    stride: usize,
) -> [V; N] {
    let mut v = [V::splat64(0); N];
    for (i, v) in v.iter_mut().enumerate() {
        *v = V::load(values, first + i * stride);
    }
    v
}

/// The inverse of [`load`].
#[inline(always)]
pub fn store<V: Vector, T: Plain, const N: usize>(
    v: &[V; N],
    values: &mut [T],
    first: usize,
    stride: usize,
) {
    for (i, v) in v.iter().enumerate() {
        v.store(values, first + i * stride);
    }
}

/// Which vector of a layer's table of one twiddle per butterfly serves `position`.
#[inline(always)]
pub const fn twiddle_vector(len: usize, position: usize, lanes: usize) -> usize {
    // All vectors of one wide group have the same twiddle, so they share its first copy.
    (position / 2) & !(len.div_ceil(lanes) - 1)
}
