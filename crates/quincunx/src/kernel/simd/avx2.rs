//! [`Vector`] on 256-bit registers.

use super::avx512::{XOR_AND_NOT, XOR3};
use super::{Plain, Vector, span};
use core::arch::x86_64::*;

/// A 256-bit register, with or without AVX-512's three-input logic.
#[derive(Clone, Copy)]
pub struct Ymm<const TERNARY: bool>(pub(in crate::kernel) __m256i);

/// An AVX2 register.
pub type Avx2 = Ymm<false>;

/// Half of an AVX-512 register.
pub type HalfAvx512 = Ymm<true>;

impl<const TERNARY: bool> Vector for Ymm<TERNARY> {
    const BYTES: usize = 32;
    const REGISTERS: usize = if TERNARY { 32 } else { 16 };

    #[inline(always)]
    fn load<T: Plain>(values: &[T], index: usize) -> Self {
        let values = &values[span::<Self, T>(index)];
        // SAFETY: the slice is one vector long.
        Self(unsafe { _mm256_loadu_si256(values.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store<T: Plain>(self, values: &mut [T], index: usize) {
        let values = &mut values[span::<Self, T>(index)];
        // SAFETY: the slice is one vector long, and any bits are a valid `T`.
        unsafe { _mm256_storeu_si256(values.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn splat16(value: i16) -> Self {
        // SAFETY: registers only.
        Self(unsafe { _mm256_set1_epi16(value) })
    }

    #[inline(always)]
    fn splat32(value: i32) -> Self {
        // SAFETY: registers only.
        Self(unsafe { _mm256_set1_epi32(value) })
    }

    #[inline(always)]
    fn splat64(value: u64) -> Self {
        // SAFETY: registers only.
        Self(unsafe { _mm256_set1_epi64x(value as i64) })
    }

    #[inline(always)]
    fn first64(self) -> u64 {
        // SAFETY: registers only.
        unsafe { _mm256_extract_epi64::<0>(self.0) as u64 }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: registers only.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    lanewise! {
        opaque(a) = opaque(a);

        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        xor(a, b) = _mm256_xor_si256(a, b);
        xor3(a, b, c) = match TERNARY {
            true => _mm256_ternarylogic_epi64::<XOR3>(a, b, c),
            false => _mm256_xor_si256(a, _mm256_xor_si256(b, c)),
        };
        xor_and_not(a, b, c) = match TERNARY {
            true => _mm256_ternarylogic_epi64::<XOR_AND_NOT>(a, b, c),
            false => _mm256_xor_si256(a, _mm256_andnot_si256(b, c)),
        };

        add16(a, b) = _mm256_add_epi16(a, b);
        sub16(a, b) = _mm256_sub_epi16(a, b);
        min_unsigned16(a, b) = _mm256_min_epu16(a, b);
        mul_low16(a, b) = _mm256_mullo_epi16(a, b);
        mul_high16(a, b) = _mm256_mulhi_epi16(a, b);
        mul_high_reused16(a, b) = mul_high16(a, b);
        mul_high_unsigned16(a, b) = mul_high_unsigned16(a, b);
        mul_round16(a, b) = _mm256_mulhrs_epi16(a, b);
        mul_add_pairs16(a, b) = _mm256_madd_epi16(a, b);
        shift_left16(a; bits: u32) = _mm256_sll_epi16(a, _mm_cvtsi32_si128(bits as i32));
        shift_right_unsigned16(a; bits: u32) = _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits as i32));
        count_low_bits16(a) = _mm256_shuffle_epi8(Self::load(&NIBBLE_WEIGHTS, 0).0, a);

        window16(a, next; start: usize) = byte_window!(_mm256_alignr_epi8, a, next, start);
        pick_bytes(a, sources) = _mm256_shuffle_epi8(a, sources);
        choose(mask, a, b) = _mm256_blendv_epi8(b, a, opaque(mask));

        add32(a, b) = _mm256_add_epi32(a, b);
        swap_halves32(a) = _mm256_or_si256(_mm256_slli_epi32::<16>(a), _mm256_srli_epi32::<16>(a));
        sub32(a, b) = _mm256_sub_epi32(a, b);
        min_unsigned32(a, b) = _mm256_min_epu32(a, b);
        mul_low32(a, b) = _mm256_mullo_epi32(a, b);
        shift_left32(a; bits: u32) = _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
        shift_right_unsigned32(a; bits: u32) = _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
        mul_even32(a, b) = _mm256_mul_epi32(a, b);
        mul_even_unsigned32(a, b) = _mm256_mul_epu32(a, b);
        odd32(a) = _mm256_shuffle_epi32::<0xf5>(a);
        high_halves32(a, b) = _mm256_blend_epi32::<0xaa>(_mm256_shuffle_epi32::<0xf5>(a), b);
        narrow32(a, b) = _mm256_permute4x64_epi64::<0xd8>(_mm256_packus_epi32(a, b));

        add_real(a, b) = _mm256_castpd_si256(_mm256_add_pd(_mm256_castsi256_pd(a), _mm256_castsi256_pd(b)));
        sub_real(a, b) = _mm256_castpd_si256(_mm256_sub_pd(_mm256_castsi256_pd(a), _mm256_castsi256_pd(b)));
        mul_real(a, b) = _mm256_castpd_si256(_mm256_mul_pd(_mm256_castsi256_pd(a), _mm256_castsi256_pd(b)));

        add64(a, b) = _mm256_add_epi64(a, b);
        sub64(a, b) = _mm256_sub_epi64(a, b);
        reduce_once64(a, bound) = {
            let less = _mm256_castsi256_pd(_mm256_sub_epi64(a, bound));
            _mm256_castpd_si256(_mm256_blendv_pd(less, _mm256_castsi256_pd(a), less))
        };
        increment_if_less64(sum, a, b) = _mm256_sub_epi64(sum, _mm256_cmpgt_epi64(b, a));
        shift_left64(a; bits: u32) = _mm256_sll_epi64(a, _mm_cvtsi32_si128(bits as i32));
        shift_right_unsigned64(a; bits: u32) = _mm256_srl_epi64(a, _mm_cvtsi32_si128(bits as i32));
        shift_right_each64(a, bits) = _mm256_srlv_epi64(a, bits);
        count_bits8(a) = {
            let (weights, nibble) = (Self::load(&NIBBLE_WEIGHTS, 0).0, _mm256_set1_epi8(15));
            _mm256_add_epi8(
                _mm256_shuffle_epi8(weights, _mm256_and_si256(a, nibble)),
                _mm256_shuffle_epi8(weights, _mm256_and_si256(_mm256_srli_epi16::<4>(a), nibble)),
            )
        };
        count_bits64(a) = _mm256_sad_epu8(Self(a).count_bits8().0, _mm256_setzero_si256());
        rotate_left64(a; bits: u32) = _mm256_or_si256(
            _mm256_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
            _mm256_srl_epi64(a, _mm_cvtsi32_si128(64 - bits as i32)),
        );
    }

    #[inline(always)]
    fn transpose(self, other: Self, bytes: usize) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        // SAFETY: registers only.
        let (even, odd) = unsafe {
            match bytes {
                2 => (
                    _mm256_blend_epi16::<0xaa>(a, _mm256_slli_epi32::<16>(b)),
                    _mm256_blend_epi16::<0xaa>(_mm256_srli_epi32::<16>(a), b),
                ),
                // Hidden, or a following sum becomes the slow `vphaddd`.
                4 => (
                    opaque(_mm256_blend_epi32::<0xaa>(
                        a,
                        _mm256_shuffle_epi32::<0xa0>(b),
                    )),
                    _mm256_blend_epi32::<0xaa>(_mm256_shuffle_epi32::<0xf5>(a), b),
                ),
                8 => (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)),
                16 => (
                    _mm256_permute2x128_si256::<0x20>(a, b),
                    _mm256_permute2x128_si256::<0x31>(a, b),
                ),
                _ => unreachable!("blocks are 2 to 16 bytes"),
            }
        };
        (Self(even), Self(odd))
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        // SAFETY: registers only.
        let (low, high) = unsafe { (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)) };
        Self(low).transpose(Self(high), 16)
    }

    #[inline(always)]
    fn unzip32(self, other: Self) -> (Self, Self) {
        let (a, b) = self.transpose(other, 16);
        // SAFETY: registers only.
        unsafe {
            let (a, b) = (_mm256_castsi256_ps(a.0), _mm256_castsi256_ps(b.0));
            (
                // Hidden, or a following sum becomes the slow `vphaddd`.
                Self(_mm256_castps_si256(_mm256_shuffle_ps::<0x88>(a, b))).opaque(),
                Self(_mm256_castps_si256(_mm256_shuffle_ps::<0xdd>(a, b))).opaque(),
            )
        }
    }
}

/// The number of set bits in each nibble, once per 128-bit half.
const NIBBLE_WEIGHTS: [u8; 32] = table!(i => (i % 16).count_ones() as u8);

#[inline]
#[target_feature(enable = "avx")]
fn opaque(mut value: __m256i) -> __m256i {
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!("/* {} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}

high_multiply!(mul_high16, "vpmulhw", "avx2", __m256i, ymm_reg);
high_multiply!(mul_high_unsigned16, "vpmulhuw", "avx2", __m256i, ymm_reg);
