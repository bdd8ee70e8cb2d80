//! Modular arithmetic on vectors, at each width.

use super::{Factor, Modulus};
use crate::kernel::simd::Vector;

/// The modulus, in every lane.
#[derive(Clone, Copy)]
pub struct Splat<V> {
    pub q: V,
    pub twice_q: V,
    /// `1 / q` modulo the lane's size.
    pub inverse: V,
}

impl<V: Vector> Splat<V> {
    #[inline(always)]
    pub fn new<A: Arithmetic<V>>(modulus: &Modulus) -> Self {
        Self {
            q: A::splat(modulus.q),
            twice_q: A::splat(2 * modulus.q),
            inverse: A::splat(modulus.inverse),
        }
    }
}

/// The lane operations of one width. Lanes are unsigned.
pub trait Arithmetic<V: Vector> {
    /// The bytes in a lane.
    const WIDTH: usize;
    /// `product` divides by 2 to this power.
    const RADIX_BITS: u32 = 8 * Self::WIDTH as u32;

    /// The words that `times` takes.
    #[inline(always)]
    fn encode(factor: Factor) -> [u64; 2] {
        [
            repeat(factor.value, Self::WIDTH),
            repeat(factor.ratio >> (64 - Self::RADIX_BITS), Self::WIDTH),
        ]
    }

    /// Shoup's product with an encoded factor, in `[0, 2 q)`, for any `x` that fits the width.
    fn times(q: &Splat<V>, x: V, factor: [V; 2]) -> V;

    /// `a b` over the radix, in `[0, 2 q)`, for both in `[0, q)`.
    fn product(q: &Splat<V>, a: V, b: V) -> V;

    #[inline(always)]
    fn splat(value: u64) -> V {
        V::splat64(repeat(value, Self::WIDTH))
    }

    #[inline(always)]
    fn add(a: V, b: V) -> V {
        match Self::WIDTH {
            2 => a.add16(b),
            4 => a.add32(b),
            _ => a.add64(b),
        }
    }

    #[inline(always)]
    fn sub(a: V, b: V) -> V {
        match Self::WIDTH {
            2 => a.sub16(b),
            4 => a.sub32(b),
            _ => a.sub64(b),
        }
    }

    /// From `[0, 2 bound)` to `[0, bound)`.
    #[inline(always)]
    fn reduce_once(x: V, bound: V) -> V {
        match Self::WIDTH {
            2 => x.min_unsigned16(x.sub16(bound)),
            4 => x.min_unsigned32(x.sub32(bound)),
            _ => x.reduce_once64(bound),
        }
    }
}

/// The low `bytes` bytes of `value`, over and over.
#[inline(always)]
fn repeat(value: u64, bytes: usize) -> u64 {
    match bytes {
        2 => (value & 0xffff) * 0x0001_0001_0001_0001,
        4 => (value & 0xffff_ffff) * 0x0000_0001_0000_0001,
        _ => value,
    }
}

/// What each instruction set does its own way.
pub trait WideProducts: Vector {
    type Bits52: Arithmetic<Self>;

    /// `a b - c d` modulo 2^64.
    fn cross64(a: Self, b: Self, c: Self, d: Self) -> Self;
}

pub struct Bits16;

impl<V: Vector> Arithmetic<V> for Bits16 {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn times(q: &Splat<V>, x: V, [value, ratio]: [V; 2]) -> V {
        x.mul_low16(value)
            .sub16(x.mul_high_unsigned16(ratio).mul_low16(q.q))
    }

    #[inline(always)]
    fn product(q: &Splat<V>, a: V, b: V) -> V {
        let multiple = a.mul_low16(b).mul_low16(q.inverse).mul_high_unsigned16(q.q);
        a.mul_high_unsigned16(b).add16(q.q).sub16(multiple)
    }
}

pub struct Bits32;

impl<V: Vector> Arithmetic<V> for Bits32 {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn times(q: &Splat<V>, x: V, [value, ratio]: [V; 2]) -> V {
        x.mul_low32(value)
            .sub32(x.mul_high_unsigned32(ratio).mul_low32(q.q))
    }

    #[inline(always)]
    fn product(q: &Splat<V>, a: V, b: V) -> V {
        if cfg!(has_neon) {
            // A low product is one instruction for all lanes there, and cheaper than a wide one.
            let multiplier = a.mul_low32(b).mul_low32(q.inverse);
            return a.mul_high_difference32(b, multiplier, q.q).add32(q.q);
        }
        let mut halves = [
            a.mul_even_unsigned32(b),
            a.odd32().mul_even_unsigned32(b.odd32()),
        ];
        for half in &mut halves {
            *half = half.sub32(
                half.mul_even_unsigned32(q.inverse)
                    .opaque()
                    .mul_even_unsigned32(q.q),
            );
        }
        halves[0].high_halves32(halves[1]).add32(q.q)
    }
}

pub struct Bits64;

impl<V: WideProducts> Arithmetic<V> for Bits64 {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn times(q: &Splat<V>, x: V, [value, ratio]: [V; 2]) -> V {
        // Leaving out the low product and its carries makes the quotient short by at most two more.
        let (x_high, ratio_high) = (x.odd32(), ratio.odd32());
        let quotient = (x_high.mul_even_unsigned32(ratio_high))
            .add64(x_high.mul_even_unsigned32(ratio).shift_right_unsigned64(32))
            .add64(x.mul_even_unsigned32(ratio_high).shift_right_unsigned64(32));
        V::cross64(x, value, quotient, q.q).reduce_once64(q.twice_q)
    }

    #[inline(always)]
    fn product(q: &Splat<V>, a: V, b: V) -> V {
        let zero = V::splat64(0);
        let multiplier = V::cross64(V::cross64(a, b, zero, zero), q.inverse, zero, zero);
        high64(a, b).add64(q.q).sub64(high64(multiplier, q.q))
    }
}

/// The high halves of the 128-bit products.
#[inline(always)]
fn high64<V: Vector>(a: V, b: V) -> V {
    let (a_high, b_high) = (a.odd32(), b.odd32());
    let first = a_high
        .mul_even_unsigned32(b)
        .add64(a.mul_even_unsigned32(b).shift_right_unsigned64(32));
    let second = a
        .mul_even_unsigned32(b_high)
        .add64(first.and(V::splat64(0xffff_ffff)));
    let carries = first
        .shift_right_unsigned64(32)
        .add64(second.shift_right_unsigned64(32));
    a_high.mul_even_unsigned32(b_high).add64(carries)
}
