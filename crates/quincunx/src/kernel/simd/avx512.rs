//! [`Vector`] on 512-bit registers.

use super::{Plain, Vector, span};
use core::arch::x86_64::*;

/// An AVX-512 register.
#[derive(Clone, Copy)]
pub struct Avx512(pub(in crate::kernel) __m512i);

impl Vector for Avx512 {
    const BYTES: usize = 64;
    const REGISTERS: usize = 32;

    #[inline(always)]
    fn load<T: Plain>(values: &[T], index: usize) -> Self {
        let values = &values[span::<Self, T>(index)];
        // SAFETY: the slice is one vector long.
        Self(unsafe { _mm512_loadu_si512(values.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store<T: Plain>(self, values: &mut [T], index: usize) {
        let values = &mut values[span::<Self, T>(index)];
        // SAFETY: the slice is one vector long, and any bits are a valid `T`.
        unsafe { _mm512_storeu_si512(values.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn splat16(value: i16) -> Self {
        // SAFETY: registers only.
        Self(unsafe { _mm512_set1_epi16(value) })
    }

    #[inline(always)]
    fn splat32(value: i32) -> Self {
        // SAFETY: registers only.
        Self(unsafe { _mm512_set1_epi32(value) })
    }

    #[inline(always)]
    fn splat64(value: u64) -> Self {
        // SAFETY: registers only.
        Self(unsafe { _mm512_set1_epi64(value as i64) })
    }

    #[inline(always)]
    fn first64(self) -> u64 {
        // SAFETY: registers only.
        unsafe { _mm_cvtsi128_si64(_mm512_castsi512_si128(self.0)) as u64 }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: registers only.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) != 0 }
    }

    lanewise! {
        opaque(a) = opaque(a);

        and(a, b) = _mm512_and_si512(a, b);
        or(a, b) = _mm512_or_si512(a, b);
        xor(a, b) = _mm512_xor_si512(a, b);
        xor3(a, b, c) = _mm512_ternarylogic_epi64::<XOR3>(a, b, c);
        xor_and_not(a, b, c) = _mm512_ternarylogic_epi64::<XOR_AND_NOT>(a, b, c);

        add16(a, b) = _mm512_add_epi16(a, b);
        sub16(a, b) = _mm512_sub_epi16(a, b);
        min_unsigned16(a, b) = _mm512_min_epu16(a, b);
        mul_low16(a, b) = _mm512_mullo_epi16(a, b);
        mul_high16(a, b) = _mm512_mulhi_epi16(a, b);
        mul_high_reused16(a, b) = mul_high16(a, b);
        mul_high_unsigned16(a, b) = mul_high_unsigned16(a, b);
        mul_round16(a, b) = _mm512_mulhrs_epi16(a, b);
        mul_add_pairs16(a, b) = _mm512_madd_epi16(a, b);
        shift_left16(a; bits: u32) = _mm512_sll_epi16(a, _mm_cvtsi32_si128(bits as i32));
        shift_right_unsigned16(a; bits: u32) = _mm512_srl_epi16(a, _mm_cvtsi32_si128(bits as i32));
        count_low_bits16(a) = _mm512_popcnt_epi16(a);

        window16(a, next; start: usize) = byte_window!(_mm512_alignr_epi8, a, next, start);
        pick_bytes(a, sources) = _mm512_shuffle_epi8(a, sources);
        choose(mask, a, b) = _mm512_ternarylogic_epi64::<CHOOSE>(mask, a, b);

        add32(a, b) = _mm512_add_epi32(a, b);
        swap_halves32(a) = _mm512_rol_epi32::<16>(a);
        sub32(a, b) = _mm512_sub_epi32(a, b);
        min_unsigned32(a, b) = _mm512_min_epu32(a, b);
        mul_low32(a, b) = _mm512_mullo_epi32(a, b);
        shift_left32(a; bits: u32) = _mm512_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
        shift_right_unsigned32(a; bits: u32) = _mm512_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
        mul_even32(a, b) = _mm512_mul_epi32(a, b);
        mul_even_unsigned32(a, b) = _mm512_mul_epu32(a, b);
        odd32(a) = _mm512_shuffle_epi32::<0xf5>(a);
        high_halves32(a, b) = _mm512_mask_shuffle_epi32::<0xf5>(b, even_lanes(), a);
        narrow32(a, b) = _mm512_permutexvar_epi64(
            _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
            _mm512_packus_epi32(a, b),
        );

        add_real(a, b) = _mm512_castpd_si512(_mm512_add_pd(_mm512_castsi512_pd(a), _mm512_castsi512_pd(b)));
        sub_real(a, b) = _mm512_castpd_si512(_mm512_sub_pd(_mm512_castsi512_pd(a), _mm512_castsi512_pd(b)));
        mul_real(a, b) = _mm512_castpd_si512(_mm512_mul_pd(_mm512_castsi512_pd(a), _mm512_castsi512_pd(b)));

        add64(a, b) = _mm512_add_epi64(a, b);
        sub64(a, b) = _mm512_sub_epi64(a, b);
        reduce_once64(a, bound) = _mm512_min_epu64(a, _mm512_sub_epi64(a, bound));
        increment_if_less64(sum, a, b) =
            _mm512_mask_add_epi64(sum, _mm512_cmplt_epi64_mask(a, b), sum, opaque(_mm512_set1_epi64(1)));
        shift_left64(a; bits: u32) = _mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32));
        shift_right_unsigned64(a; bits: u32) = _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32));
        shift_right_each64(a, bits) = _mm512_srlv_epi64(a, bits);
        count_bits8(a) = _mm512_popcnt_epi8(a);
        count_bits32(a) = _mm512_popcnt_epi32(a);
        count_bits64(a) = _mm512_popcnt_epi64(a);
        rotate_left64(a; bits: u32) = _mm512_rolv_epi64(a, _mm512_set1_epi64(bits.into()));
    }

    #[inline(always)]
    fn transpose(self, other: Self, bytes: usize) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        // SAFETY: registers only.
        let (even, odd) = unsafe {
            match bytes {
                2 => (
                    _mm512_mask_blend_epi16(0xaaaa_aaaa, a, _mm512_slli_epi32::<16>(b)),
                    _mm512_mask_blend_epi16(0xaaaa_aaaa, _mm512_srli_epi32::<16>(a), b),
                ),
                4 => (
                    _mm512_mask_shuffle_epi32::<0xa0>(a, !even_lanes(), b),
                    _mm512_mask_shuffle_epi32::<0xf5>(b, even_lanes(), a),
                ),
                8 => (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)),
                16 => (
                    _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), b),
                    _mm512_permutex2var_epi64(a, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15), b),
                ),
                32 => (
                    _mm512_shuffle_i64x2::<0x44>(a, b),
                    _mm512_shuffle_i64x2::<0xee>(a, b),
                ),
                _ => unreachable!("blocks are 2 to 32 bytes"),
            }
        };
        (Self(even), Self(odd))
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        self.permute32(other, &const { table!(i => (i / 2 + i % 2 * 16) as i32) })
    }

    #[inline(always)]
    fn unzip32(self, other: Self) -> (Self, Self) {
        self.permute32(other, &const { table!(i => (i % 16 * 2 + i / 16) as i32) })
    }
}

impl Avx512 {
    /// Reorders the 32 lanes of a pair of vectors: lane `i` comes from lane `sources[i]`.
    #[inline(always)]
    fn permute32(self, other: Self, sources: &[i32; 32]) -> (Self, Self) {
        let (low, high) = (Self::load(sources, 0), Self::load(sources, 1));
        // SAFETY: registers only.
        unsafe {
            (
                Self(_mm512_permutex2var_epi32(self.0, low.0, other.0)),
                Self(_mm512_permutex2var_epi32(self.0, high.0, other.0)),
            )
        }
    }
}

/// Hidden, or the optimiser turns each masked in-lane shuffle into a slower full permute.
#[inline(always)]
fn even_lanes() -> __mmask16 {
    crate::kernel::ct::opaque(0x5555) as __mmask16
}

// The truth tables of `vpternlog`'s three operands.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;
const CHOOSE: i32 = A & B | !A & C;
pub const XOR3: i32 = A ^ B ^ C;
pub const XOR_AND_NOT: i32 = A ^ (!B & C);

#[inline]
#[target_feature(enable = "avx512f")]
fn opaque(mut value: __m512i) -> __m512i {
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!("/* {} */", inout(zmm_reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}

high_multiply!(mul_high16, "vpmulhw", "avx512bw", __m512i, zmm_reg);
high_multiply!(
    mul_high_unsigned16,
    "vpmulhuw",
    "avx512bw",
    __m512i,
    zmm_reg
);
