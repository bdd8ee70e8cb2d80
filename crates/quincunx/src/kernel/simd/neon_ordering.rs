//! [`Ordering`] on NEON.

use super::neon::{cast, on_both};
use super::{Neon, Ordering, Vector};
use core::arch::aarch64::*;

impl Ordering for Neon {
    #[inline(always)]
    fn order_unsigned32(self, other: Self) -> (Self, Self) {
        let (a, b) = (self, other);
        (a.min_unsigned32(b), on_both!(a, b => vmaxq_u32(a, b)))
    }

    #[inline(always)]
    fn order64(self, other: Self) -> (Self, Self) {
        let (a, b) = (self, other);
        let misplaced = on_both!(a, b => vcgtq_s64(a, b));
        (misplaced.choose(b, a), misplaced.choose(a, b))
    }

    #[inline(always)]
    fn swap_lanes32(self, pattern: usize) -> Self {
        let mut a = if pattern & 4 == 0 {
            self
        } else {
            Self(self.1, self.0)
        };
        if pattern & 2 != 0 {
            a = on_both!(a => vextq_u32::<2>(a, a));
        }
        if pattern & 1 != 0 {
            a = on_both!(a => vrev64q_u32(a));
        }
        a
    }

    #[inline(always)]
    fn blend_lanes32(self, other: Self, bit: usize) -> Self {
        let (a, b) = (self, other);
        match bit {
            1 => on_both!(a, b => vbslq_u32(cast(vdupq_n_u64(0xffff_ffff)), a, b)),
            2 => on_both!(a, b => vcopyq_laneq_u64::<1, 1>(a, b)),
            _ => Self(a.0, b.1),
        }
    }

    #[inline(always)]
    fn where_equal32(self, a: Self, b: Self) -> Self {
        self.and(on_both!(a, b => vceqq_u32(a, b)).opaque())
    }

    #[inline(always)]
    fn total64(self) -> u64 {
        // SAFETY: registers only.
        unsafe { vaddvq_u64(vaddq_u64(cast(self.0), cast(self.1))) }
    }

    #[inline(always)]
    fn spread_bits8(bits: u64) -> Self {
        const SOURCES: [u8; 32] = table!(i => (i / 8) as u8);
        let bytes = Self::splat32(bits as i32).pick_bytes(Self::load(&SOURCES, 0));
        let own_bit = Self::splat64(0x8040_2010_0804_0201);
        on_both!(bytes, own_bit => vtstq_u8(bytes, own_bit)).opaque()
    }
}
