//! [`Ordering`] on AVX2 and AVX-512.

use super::{Avx512, Ordering, Vector, Ymm};
use core::arch::x86_64::*;

impl<const TERNARY: bool> Ordering for Ymm<TERNARY> {
    lanewise! {
        swap_lanes32(a; pattern: usize) = {
            let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            _mm256_permutevar8x32_epi32(a, _mm256_xor_si256(lanes, _mm256_set1_epi32(pattern as i32)))
        };
        blend_lanes32(a, b; bit: usize) = match bit {
            1 => _mm256_blend_epi32::<0xaa>(a, b),
            2 => _mm256_blend_epi32::<0xcc>(a, b),
            _ => _mm256_blend_epi32::<0xf0>(a, b),
        };
        where_equal32(value, a, b) = _mm256_and_si256(value, Self(_mm256_cmpeq_epi32(a, b)).opaque().0);
    }

    #[inline(always)]
    fn order_unsigned32(self, other: Self) -> (Self, Self) {
        // SAFETY: registers only.
        let greater = unsafe { _mm256_max_epu32(self.0, other.0) };
        (self.min_unsigned32(other), Self(greater))
    }

    #[inline(always)]
    fn order64(self, other: Self) -> (Self, Self) {
        // SAFETY: registers only.
        let misplaced = Self(unsafe { _mm256_cmpgt_epi64(self.0, other.0) });
        // Hidden, or this becomes two variable blends, which are slower on Intel's cores.
        let change = misplaced.opaque().and(self.xor(other));
        (self.xor(change), other.xor(change))
    }

    #[inline(always)]
    fn total64(self) -> u64 {
        let halves = self.add64(self.swap_lanes32(4));
        halves.add64(halves.swap_lanes32(2)).first64()
    }

    #[inline(always)]
    fn spread_bits8(bits: u64) -> Self {
        const SOURCES: [u8; 32] = table!(i => (i / 8) as u8);
        let own_bit = Self::splat64(0x8040_2010_0804_0201);
        // SAFETY: registers only.
        unsafe {
            let bytes =
                _mm256_shuffle_epi8(Self::splat32(bits as i32).0, Self::load(&SOURCES, 0).0);
            Self(_mm256_cmpeq_epi8(Self(bytes).and(own_bit).0, own_bit.0))
        }
    }
}

impl Ordering for Avx512 {
    lanewise! {
        swap_lanes32(a; pattern: usize) = match pattern {
            0 => a,
            1 => _mm512_shuffle_epi32::<0xb1>(a),
            2 => _mm512_shuffle_epi32::<0x4e>(a),
            3 => _mm512_shuffle_epi32::<0x1b>(a),
            _ => {
                const LANES: [u32; 16] = table!(i => i as u32);
                _mm512_permutexvar_epi32(Self::load(&LANES, 0).xor(Self::splat32(pattern as i32)).0, a)
            }
        };
        blend_lanes32(a, b; bit: usize) = {
            let lanes = match bit {
                1 => 0xaaaa,
                2 => 0xcccc,
                4 => 0xf0f0,
                _ => 0xff00,
            };
            _mm512_mask_blend_epi32(lanes, a, b)
        };
        where_equal32(value, a, b) = _mm512_maskz_mov_epi32(_mm512_cmpeq_epi32_mask(a, b), value);
    }

    #[inline(always)]
    fn order_unsigned32(self, other: Self) -> (Self, Self) {
        // SAFETY: registers only.
        let greater = unsafe { _mm512_max_epu32(self.0, other.0) };
        (self.min_unsigned32(other), Self(greater))
    }

    #[inline(always)]
    fn order64(self, other: Self) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        // SAFETY: registers only.
        unsafe { (Self(_mm512_min_epi64(a, b)), Self(_mm512_max_epi64(a, b))) }
    }

    #[inline(always)]
    fn total64(self) -> u64 {
        // SAFETY: registers only.
        unsafe { _mm512_reduce_add_epi64(self.0) as u64 }
    }

    #[inline(always)]
    fn spread_bits8(bits: u64) -> Self {
        // SAFETY: registers only.
        Self(unsafe { _mm512_movm_epi8(bits) }).opaque()
    }
}
