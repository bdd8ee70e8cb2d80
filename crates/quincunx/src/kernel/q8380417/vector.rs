//! The kernels, written once over vectors of 32-bit lanes.

use super::constants::Q_INVERSE;
use super::lanewise::{half_byte_limit, store_bounded};
use super::{BOUNDED_STREAM_LEN, NttPoly, Poly, Product, Q, UNIFORM_STREAM_LEN};
use crate::kernel::ct::declassify;
use crate::kernel::simd::Vector;

pub use super::vector_ntt::{inverse_ntt, ntt};

#[inline(always)]
pub fn sample_uniform<V: Vector>(out: &mut NttPoly, stream: &[u8; UNIFORM_STREAM_LEN]) -> usize {
    let mut found = 0;
    each_index!(i in 256 / V::LANES32 => {
        let candidates = V::unpack32::<24>(stream, i).and(V::splat32((1 << 23) - 1));
        let accepted = candidates.below32(V::splat32(Q));
        candidates.compact32(accepted, &mut out.0[found..]);
        found += V::members(accepted);
    });
    found
}

#[inline(always)]
pub fn sample_bounded<V: Vector>(
    out: &mut Poly,
    found: usize,
    eta: i32,
    stream: &[u8; BOUNDED_STREAM_LEN],
) -> usize {
    let (mut kept, mut count) = ([0; 2 * BOUNDED_STREAM_LEN], 0);
    for i in 0..kept.len() / V::LANES16 {
        let candidates = V::unpack16::<4>(stream, i);
        let mut accepted = candidates.below16(V::splat16(half_byte_limit(eta)));
        declassify(&mut accepted); // independent of the values that are kept
        candidates.compact16(accepted, &mut kept[count..]);
        count += V::members(accepted);
        if count >= 256 {
            break;
        }
    }
    store_bounded(out, found, eta, &kept[..count])
}

/// 64-bit sums of products of the lanes, in the order of `mul_wide32`.
#[derive(Clone, Copy)]
struct Sums<V>(V, V);

impl<V: Vector> Sums<V> {
    #[inline(always)]
    fn of(a: &NttPoly, b: &NttPoly, i: usize) -> Self {
        let [first, second] = V::load(&a.0, i).mul_wide32(V::load(&b.0, i));
        Self(first, second)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add64(other.0), self.1.add64(other.1))
    }

    /// Montgomery's reduction.
    #[inline(always)]
    fn reduce(self) -> V {
        V::reduce_wide32([self.0, self.1], V::splat32(Q), V::splat32(Q_INVERSE))
    }
}

#[inline(always)]
pub fn multiply<V: Vector>(out: &mut Product, a: &NttPoly, b: &NttPoly) {
    for i in 0..256 / V::LANES32 {
        Sums::<V>::of(a, b, i).reduce().store(&mut out.0, i);
    }
}

#[inline(always)]
pub fn inner_product<V: Vector>(
    out: &mut Product,
    row: &[NttPoly],
    column: &[NttPoly],
    extra: Option<[&NttPoly; 2]>,
) {
    for block in 0..64 / V::LANES32 {
        let mut sums = [Sums(V::splat32(0), V::splat32(0)); 4];
        if let Some([a, b]) = extra {
            unroll!(j in 4 {
                sums[j] = Sums::of(a, b, 4 * block + j);
            });
        }
        for (a, b) in row.iter().zip(column) {
            unroll!(j in 4 {
                sums[j] = sums[j].add(Sums::of(a, b, 4 * block + j));
            });
        }
        unroll!(j in 4 {
            sums[j].reduce().store(&mut out.0, 4 * block + j);
        });
    }
}

/// `b - x`, or `x` itself: the map between a coefficient and its field, both ways.
#[derive(Clone, Copy)]
struct Reflection<V> {
    flip: V,
    offset: V,
}

impl<V: Vector> Reflection<V> {
    #[inline(always)]
    fn new(b: Option<i32>) -> Self {
        let (flip, offset) = if let Some(b) = b { (-1, b + 1) } else { (0, 0) };
        Self {
            flip: V::splat32(flip),
            offset: V::splat32(offset),
        }
    }

    #[inline(always)]
    fn apply(self, x: V) -> V {
        x.xor(self.flip).add32(self.offset)
    }
}

#[inline(always)]
pub fn pack<V: Vector>(out: &mut [u8], input: &Poly, b: Option<i32>) {
    let reflection = Reflection::<V>::new(b);
    with_width!(out.len(), D in [1 3 4 6 10 13 18 20] => each_index!(i in 256 / V::LANES16 => {
        let out = &mut out[..32 * D];
        let first = reflection.apply(V::load(&input.0, 2 * i));
        let second = reflection.apply(V::load(&input.0, 2 * i + 1));
        if D < 16 {
            first.narrow32(second).pack16::<{ D % 16 }>(out, i);
        } else {
            first.pack32::<{ D.div_ceil(2) }>(out, 2 * i);
            second.pack32::<{ D.div_ceil(2) }>(out, 2 * i + 1);
        }
    }));
}

#[inline(always)]
pub fn unpack<V: Vector>(out: &mut Poly, bytes: &[u8], b: Option<i32>) {
    let reflection = Reflection::<V>::new(b);
    with_width!(bytes.len(), D in [3 4 10 13 18 20] => each_index!(i in 256 / V::LANES32 => {
        reflection.apply(V::unpack32::<D>(&bytes[..32 * D], i)).store(&mut out.0, i);
    }));
}
