//! The FFT in vectors: passes of two layers, and then blocks of four complex vectors that do their
//! last layers in registers.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::Fft;
use super::fft::{self, Complex, NARROW_LAYERS, Real, butterfly};
use crate::kernel::simd::Vector;

impl<V: Vector> Real for V {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.add_real(other)
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.sub_real(other)
    }
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.mul_real(other)
    }
}

/// The `count` complex vectors being transformed, read from `source` and written to `target`.
#[derive(Clone, Copy)]
struct Values<'a, V> {
    plan: &'a Fft,
    source: *const V,
    target: *mut V,
    count: usize,
}

impl<'a, V: Vector> Values<'a, V> {
    /// None if they are too few for a pass and a block.
    #[inline(always)]
    fn new(plan: &'a Fft, out: &'a mut [f64], input: Option<&'a [f64]>) -> Option<Self> {
        let (n, count) = (2 * plan.slots(), plan.slots() / V::LANES64);
        let target = out[..n].as_mut_ptr().cast::<V>();
        let source = if let Some(input) = input {
            input[..n].as_ptr().cast()
        } else {
            target.cast_const()
        };
        if count >= 8 {
            Some(Self {
                plan,
                source,
                target,
                count,
            })
        } else {
            None
        }
    }

    #[inline(always)]
    fn load<const N: usize>(self, first: usize, stride: usize) -> [Complex<V>; N] {
        assert!(first + (N - 1) * stride < self.count);
        let mut v = [[V::splat64(0); 2]; N];
        for (i, v) in v.iter_mut().enumerate() {
            // SAFETY: there are `count` vectors of real parts, and then `count` of imaginary parts.
            *v = unsafe {
                let re = self.source.add(first + i * stride);
                [re.read_unaligned(), re.add(self.count).read_unaligned()]
            };
        }
        v
    }

    #[inline(always)]
    fn store<const N: usize>(self, v: &[Complex<V>; N], first: usize, stride: usize) {
        assert!(first + (N - 1) * stride < self.count);
        for (i, v) in v.iter().enumerate() {
            // SAFETY: as in `load`.
            unsafe {
                let re = self.target.add(first + i * stride);
                re.write_unaligned(v[0]);
                re.add(self.count).write_unaligned(v[1]);
            }
        }
    }

    #[inline(always)]
    fn twiddle(self, group: usize) -> Complex<V> {
        let [cos, sin] = self.plan.by_group[group];
        [V::splat64(cos.to_bits()), V::splat64(sin.to_bits())]
    }

    /// The twiddles of a group and of its halves.
    #[inline(always)]
    fn twiddles(self, group: usize) -> [Complex<V>; 3] {
        [
            self.twiddle(group),
            self.twiddle(2 * group),
            self.twiddle(2 * group + 1),
        ]
    }

    /// The widest layer alone.
    #[inline(always)]
    fn single_pass<const INVERSE: bool>(self) {
        let (twiddle, stride) = (self.twiddle(1), self.count / 2);
        for first in 0..stride {
            let [a, b] = self.load(first, stride);
            self.store(&butterfly::<V, INVERSE>(a, b, twiddle), first, stride);
        }
    }

    /// Layers `depth` and `depth + 1`.
    #[inline(always)]
    fn double_pass<const INVERSE: bool>(self, depth: u32) {
        let stride = self.count >> (depth + 2);
        for group in 0..1 << depth {
            let twiddles = self.twiddles((1 << depth) + group);
            for first in 4 * stride * group..4 * stride * group + stride {
                let mut v = self.load(first, stride);
                two_layers::<V, INVERSE>(&mut v, &twiddles);
                self.store(&v, first, stride);
            }
        }
    }

    #[inline(always)]
    fn blocks<const INVERSE: bool>(self) {
        for block in 0..self.count / 4 {
            let (mut v, twiddles) = (
                self.load(4 * block, 1),
                self.twiddles(self.count / 4 + block),
            );
            if !INVERSE {
                two_layers::<V, INVERSE>(&mut v, &twiddles);
            }
            unroll!(step in 3 {
                let layer = if INVERSE { step } else { NARROW_LAYERS - 1 - step };
                if 1 << layer < V::LANES64 {
                    [v[0], v[1]] = self.narrow::<INVERSE>([v[0], v[1]], layer, 2 * block);
                    [v[2], v[3]] = self.narrow::<INVERSE>([v[2], v[3]], layer, 2 * block + 1);
                }
            });
            if INVERSE {
                two_layers::<V, INVERSE>(&mut v, &twiddles);
            }
            self.store(&v, 4 * block, 1);
        }
    }

    /// The butterflies `2^layer` apart in pair number `pair`, transposed as in `simd::layers`.
    #[inline(always)]
    fn narrow<const INVERSE: bool>(
        self,
        v: [Complex<V>; 2],
        layer: usize,
        pair: usize,
    ) -> [Complex<V>; 2] {
        let (table, cos) = (&self.plan.by_butterfly, layer * self.count + pair);
        let twiddle = [V::load(table, cos), V::load(table, cos + self.count / 2)];
        let [a, b] = if INVERSE {
            butterfly::<V, INVERSE>(v[0], v[1], twiddle)
        } else {
            v
        };
        let (re, im) = (
            a[0].transpose(b[0], 8 << layer),
            a[1].transpose(b[1], 8 << layer),
        );
        let (a, b) = ([re.0, im.0], [re.1, im.1]);
        if INVERSE {
            [a, b]
        } else {
            butterfly::<V, INVERSE>(a, b, twiddle)
        }
    }
}

#[inline(always)]
fn two_layers<V: Vector, const INVERSE: bool>(v: &mut [Complex<V>; 4], twiddles: &[Complex<V>; 3]) {
    unroll!(step in 2 {
        if (step == 1) == INVERSE {
            [v[0], v[2]] = butterfly::<V, INVERSE>(v[0], v[2], twiddles[0]);
            [v[1], v[3]] = butterfly::<V, INVERSE>(v[1], v[3], twiddles[0]);
        } else {
            [v[0], v[1]] = butterfly::<V, INVERSE>(v[0], v[1], twiddles[1]);
            [v[2], v[3]] = butterfly::<V, INVERSE>(v[2], v[3], twiddles[2]);
        }
    });
}

#[inline(always)]
pub fn fft<V: Vector>(plan: &Fft, out: &mut [f64], input: &[f64]) {
    let Some(mut values) = Values::<V>::new(plan, out, Some(input)) else {
        return fft::fft(plan, out, input);
    };
    let layers = values.count.ilog2() - 2;
    if layers % 2 == 1 {
        values.single_pass::<false>();
        values.source = values.target;
    }
    for pass in 0..layers / 2 {
        values.double_pass::<false>(layers % 2 + 2 * pass);
        values.source = values.target;
    }
    values.blocks::<false>();
}

#[inline(always)]
pub fn inverse_fft<V: Vector>(plan: &Fft, out: &mut [f64]) {
    let Some(values) = Values::<V>::new(plan, out, None) else {
        return fft::inverse_fft(plan, out);
    };
    let layers = values.count.ilog2() - 2;
    values.blocks::<true>();
    for pass in (0..layers / 2).rev() {
        values.double_pass::<true>(layers % 2 + 2 * pass);
    }
    if layers % 2 == 1 {
        values.single_pass::<true>();
    }
    fft::normalise(plan, out);
}

/// Each transposition of the narrow layers is its own inverse.
#[inline(always)]
pub fn reorder<V: Vector>(values: &mut [f64], to_bit_reversed: bool) {
    for pair in 0..values.len() / (2 * V::LANES64) {
        let (mut a, mut b) = (V::load(values, 2 * pair), V::load(values, 2 * pair + 1));
        unroll!(layer in 3 {
            if to_bit_reversed && 1 << layer < V::LANES64 {
                (a, b) = a.transpose(b, 8 << layer);
            }
        });
        unroll!(step in 3 {
            if !to_bit_reversed && 4 >> step < V::LANES64 {
                (a, b) = a.transpose(b, 32 >> step);
            }
        });
        a.store(values, 2 * pair);
        b.store(values, 2 * pair + 1);
    }
}
