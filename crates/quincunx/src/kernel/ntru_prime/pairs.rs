//! One level of Encode and of Decode, on pairs of digits that share a radix.
//!
//! Both work in place, and may run on to the end of a vector.

use super::field::Divisor;
use crate::kernel::ct::opaque;
use crate::kernel::lanes16::Lanes16;
#[cfg(has_vectors)]
use crate::kernel::simd::Vector;

/// A level's radix. A pair is below `2^(16 + scale)`.
#[derive(Clone, Copy)]
pub struct Radix {
    pub divisor: Divisor,
    scale: u32,
    /// `2^(16 + scale + shift)` over the radix, rounded down.
    reciprocal: u16,
    shift: u32,
}

impl Radix {
    pub const fn new(radix: u32) -> Self {
        let bits = radix.next_power_of_two().ilog2();
        let scale = (2 * bits).saturating_sub(16);
        Self {
            divisor: Divisor::new(radix),
            scale,
            reciprocal: ((1u32 << (15 + bits)) / radix) as u16,
            shift: bits - 1 - scale,
        }
    }
}

pub trait Pairs: Lanes16 {
    /// Joins `count` pairs, and moves the low `BYTES` bytes of each to `bytes`.
    fn join<const BYTES: usize>(digits: &mut [i16], bytes: &mut [u8], count: usize, radix: &Radix);
    /// The inverse. A high digit that is too large, as Encode never makes it, is reduced once.
    fn split<const BYTES: usize>(digits: &mut [i16], bytes: &[u8], count: usize, radix: &Radix);
}

impl Pairs for i16 {
    #[inline(always)]
    fn join<const BYTES: usize>(digits: &mut [i16], bytes: &mut [u8], count: usize, radix: &Radix) {
        for i in 0..count {
            let pair = (digits[2 * i + 1] as u32)
                .wrapping_mul(radix.divisor.value)
                .wrapping_add(digits[2 * i] as u32);
            bytes[BYTES * i..][..BYTES].copy_from_slice(&pair.to_le_bytes()[..BYTES]);
            digits[i] = (pair >> (8 * BYTES)) as i16;
        }
    }

    #[inline(always)]
    fn split<const BYTES: usize>(digits: &mut [i16], bytes: &[u8], count: usize, radix: &Radix) {
        let value = radix.divisor.value as i16;
        for i in (0..count).rev() {
            let mut pair = ((digits[i] as u32) << (8 * BYTES)).to_le_bytes();
            pair[..BYTES].copy_from_slice(&bytes[BYTES * i..][..BYTES]);
            let (high, low) = radix.divisor.divide(u32::from_le_bytes(pair));
            let less = (high as i16).wrapping_sub(value);
            digits[2 * i] = low as i16;
            digits[2 * i + 1] = less.wrapping_add(opaque((less >> 15) as usize) as i16 & value);
        }
    }
}

#[cfg(has_vectors)]
impl<V: Vector> Pairs for V {
    #[inline(always)]
    fn join<const BYTES: usize>(digits: &mut [i16], bytes: &mut [u8], count: usize, radix: &Radix) {
        let weights = V::splat32((radix.divisor.value << 16 | 1) as i32);
        let (bits, half) = (8 * BYTES as u32, V::splat32(0xffff));
        let shed = V::splat32((1 << bits) - 1);
        for i in 0..count.div_ceil(V::LANES16) {
            let (a, b) = (
                V::load(digits, 2 * i).mul_add_pairs16(weights),
                V::load(digits, 2 * i + 1).mul_add_pairs16(weights),
            );
            let low = a.and(shed).narrow32(b.and(shed));
            match BYTES {
                0 => {}
                1 => low.pack16::<8>(bytes, i),
                _ => low.store(bytes, i),
            }
            let (a, b) = (
                a.shift_right_unsigned32(bits),
                b.shift_right_unsigned32(bits),
            );
            a.and(half).narrow32(b.and(half)).store(digits, i);
        }
    }

    #[inline(always)]
    fn split<const BYTES: usize>(digits: &mut [i16], bytes: &[u8], count: usize, radix: &Radix) {
        let (value, reciprocal) = (
            V::splat16(radix.divisor.value as i16),
            V::splat16(radix.reciprocal as i16),
        );
        let bits = 8 * BYTES as u32;
        for i in (0..count.div_ceil(V::LANES16)).rev() {
            let top = V::load(digits, i);
            // The pair's last 16 bits, and the bits that were shed.
            let (word, shed) = match BYTES {
                0 => (top, V::splat16(0)),
                1 => {
                    let shed = V::unpack16::<8>(bytes, i);
                    (top.shift_left16(8).or(shed), shed)
                }
                _ => (V::load(bytes, i), V::load(bytes, i)),
            };
            // From the pair's first 16 bits, the quotient is right or 1 too small.
            let leading = top
                .shift_left16(bits - radix.scale)
                .or(shed.shift_right_unsigned16(radix.scale));
            let estimate = leading
                .mul_high_unsigned16(reciprocal)
                .shift_right_unsigned16(radix.shift);
            let remainder = word.sub16(estimate.mul_low16(value));
            let less = remainder.sub16(value);
            let high = estimate
                .add16(V::splat16(1))
                .sub16(less.shift_right_unsigned16(15));
            let (even, odd) = remainder
                .min_unsigned16(less)
                .transpose(high.min_unsigned16(high.sub16(value)), 2);
            let (first, second) = even.zip32(odd);
            first.store(digits, 2 * i);
            second.store(digits, 2 * i + 1);
        }
    }
}
